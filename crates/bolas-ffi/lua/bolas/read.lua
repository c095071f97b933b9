-- From what the library wrote to Lua values. Tables that the caller gives are filled again.

local ffi = require("ffi")
local fail = require("bolas.fail")
local memory = require("bolas.memory")
local types = require("bolas.types")

local result = memory.result

---@type table<string, fun(item: bolas.Type, offset: integer, old: any): any>
local readers = {}

function readers.real(item, offset)
    return result:as(item.name)[offset / item.size]
end

function readers.whole(item, offset)
    return result:as(item.name == "int32_t" and "int32_t" or "uint32_t")[offset / 4]
end

readers.switch = readers.real

function readers.id(_, offset)
    local low, high = result:as("uint32_t")[offset / 4], result:as("uint32_t")[offset / 4 + 1]
    -- An id is a plain number, and so a table key, unless a double cannot hold it.
    if high >= 2 ^ 21 then
        return result:as("uint64_t")[offset / 8]
    end
    return low + high > 0 and low + high * 2 ^ 32 or nil
end

function readers.enum(item, offset)
    return item.names[result:as("int32_t")[offset / 4]]
end

function readers.text(item, offset)
    return ffi.string(result:as("const char *")[offset / item.size])
end

function readers.record(item, offset, old)
    local record = type(old) == "table" and old or {}
    for _, field in ipairs(item.fields) do
        record[field.name] = readers[field.type.kind](field.type, offset + field.offset, record[field.name])
    end
    return record
end

readers.vector = readers.record
readers.placement = readers.record

---@param out any
local function check_table(out)
    if out ~= nil and type(out) ~= "table" then
        fail("`out` must be a table to fill, not %s", tostring(out))
    end
end

local read = {}

---@param name string
---@param out table?
---@return any
function read.value(name, out)
    check_table(out)
    return readers[types[name].kind](types[name], 0, out)
end

---@param name string
---@param count integer
---@param dimension integer How many parts of each vector to give. Vectors make one flat list.
---@param out table?
---@return table
function read.list(name, count, dimension, out)
    check_table(out)
    local item, list, length = types[name], out or {}, count
    if item.kind == "vector" then
        local parts = #item.fields
        local numbers, width = result:as(item.fields[1].type.name), math.min(parts, dimension)
        for index = 0, count - 1 do
            for axis = 1, width do
                list[index * width + axis] = numbers[index * parts + axis - 1]
            end
        end
        length = count * width
    else
        for index = 1, count do
            list[index] = readers[item.kind](item, (index - 1) * item.size, list[index])
        end
    end
    for index = #list, length + 1, -1 do
        list[index] = nil
    end
    return list
end

return read
