-- Checks the form of single values.

local ffi = require("ffi")
local fail = require("bolas.fail")
local handles = require("bolas.handles")
local memory = require("bolas.memory")

local uint64 = ffi.typeof("uint64_t")

---@param field string
---@param wanted string
---@param value any
local function refuse(field, wanted, value)
    local found = type(value) == "string" and ("%q"):format(value:sub(1, 40))
        or type(value) == "table" and "this table"
        or tostring(value)
    fail("`%s` must be %s, not %s", field, wanted, found)
end

---@param value any
---@param least number
---@param most number
---@return boolean
local function is_whole(value, least, most)
    return type(value) == "number" and value >= least and value <= most and value % 1 == 0
end

---Each gives what C takes for a single value.
---@type table<string, fun(item: bolas.Type, value: any, field: string): any>
local scalars = {}

function scalars.real(_, value, field)
    return type(value) == "number" and value or refuse(field, "a number", value)
end

function scalars.whole(item, value, field)
    local least = item.name == "int32_t" and -2 ^ 31 or 0
    if not is_whole(value, least, 2 ^ 31 - 1) then
        refuse(field, ("a whole number from %d to %d"):format(least, 2 ^ 31 - 1), value)
    end
    return value
end

function scalars.switch(_, value, field)
    if value ~= nil and type(value) ~= "boolean" then
        refuse(field, "true or false", value)
    end
    return value == true
end

function scalars.id(_, value, field)
    return (is_whole(value, 1, 2 ^ 53) or ffi.istype(uint64, value)) and value or refuse(field, "an id", value)
end

function scalars.enum(item, value, field)
    if not item.values[value] then
        local words = {}
        for word in pairs(item.values) do
            words[#words + 1] = ("%q"):format(word)
        end
        table.sort(words)
        refuse(field, "one of " .. table.concat(words, ", "), value)
    end
    return item.values[value]
end

function scalars.text(_, value, field)
    if type(value) ~= "string" or value:find("\0", 1, true) then
        refuse(field, "text", value)
    end
    return memory.keep(value)
end

function scalars.handle(item, value, field)
    return handles.pointer(item.name, value, field)
end

return { kinds = scalars, refuse = refuse, is_whole = is_whole }
