-- From Lua values to what the library takes. Only their form is checked here: it checks the rest.

local bit = require("bit")
local ffi = require("ffi")
local C = require("bolas.library")
local call = require("bolas.call")
local fail = require("bolas.fail")
local memory = require("bolas.memory")
local single = require("bolas.scalars")
local types = require("bolas.types")

local scalars, refuse, is_whole = single.kinds, single.refuse, single.is_whole

local MOST_DOTS = 1e7
local STORED_AS = { id = "uint64_t", enum = "int32_t", text = "const void *", handle = "const void *" }

---Each writes a value that has parts.
---@type table<string, fun(item: bolas.Type, value: any, field: string, dimension: integer, buffer: bolas.Buffer, offset: integer)>
local compounds = {}

---@param item bolas.Type
---@param value any
---@param field string
---@param dimension integer
---@param buffer bolas.Buffer
---@param offset integer
local function put(item, value, field, dimension, buffer, offset)
    if scalars[item.kind] then
        local scalar = scalars[item.kind](item, value, field)
        buffer:as(STORED_AS[item.kind] or item.name)[offset / item.size] = scalar
    else
        compounds[item.kind](item, value, field, dimension, buffer, offset)
    end
end

---@param value any
---@param key any
---@return any
local function index(value, key)
    return value[key]
end

---A part by its name or its place. The vector types of other libraries raise an error for a part that they lack.
---@param value any
---@param name string
---@param place integer?
---@return any
local function part_of(value, name, place)
    if type(value) == "table" then
        return place and rawget(value, place) or value[name]
    end
    local present, part = pcall(index, value, name)
    return present and part or nil
end

function compounds.vector(item, value, field, dimension, buffer, offset)
    local fields = item.fields
    local needed = #fields == 3 and dimension or #fields
    for place, part in ipairs(fields) do
        local number = part_of(value, part.name, place) or place > needed and 0
        if type(number) ~= "number" or type(value) == "table" and #value > #fields then
            refuse(field, ("%d numbers"):format(needed), value)
        end
        buffer:as(part.type.name)[(offset + part.offset) / part.type.size] = number
    end
end

---@param value any
---@param field string
local function check_list(value, field)
    if type(value) ~= "table" or #value == 0 and next(value) ~= nil then
        refuse(field, "a list", value)
    end
end

function compounds.range(_, value, field, _, buffer, offset)
    if type(value) ~= "table" or #value ~= 2 then
        refuse(field, "a list of 2 numbers", value)
    end
    for place = 1, 2 do
        buffer:as("double")[offset / 8 + place - 1] = scalars.real(types.double, value[place], field)
    end
end

function compounds.layers(_, value, field, _, buffer, offset)
    check_list(value, field)
    local words = buffer:as("int32_t")
    words[offset / 4], words[offset / 4 + 1] = 0, 0
    for _, layer in ipairs(value) do
        if not is_whole(layer, 0, 63) then
            refuse(field, "numbers from 0 to 63", layer)
        end
        local word = offset / 4 + math.floor(layer / 32)
        words[word] = bit.bor(words[word], bit.lshift(1, layer % 32))
    end
end

---@param item bolas.Type
---@param list any
---@param field string
---@param dimension integer
---@return ffi.cdata* pointer
---@return integer count
local function array(item, list, field, dimension)
    check_list(list, field)
    if item.kind ~= "vector" or type(list[1]) ~= "number" then
        local buffer = memory.take(#list * item.size)
        for place = 1, #list do
            put(item, list[place], field, dimension, buffer, (place - 1) * item.size)
        end
        return buffer.pointer, #list
    end
    local parts, part = #item.fields, item.fields[1].type
    local width = math.min(parts, dimension)
    if #list % width ~= 0 then
        fail("`%s` must have %d numbers for each point, but has %d in all", field, width, #list)
    end
    local count = #list / width
    local buffer = memory.take(count * item.size)
    local numbers = buffer:as(part.name)
    for point = 0, count - 1 do
        for axis = 1, parts do
            local number = axis > width and 0 or scalars.real(part, list[point * width + axis], field)
            numbers[point * parts + axis - 1] = number
        end
    end
    return buffer.pointer, count
end

---@param item bolas.Type
---@param value any
---@param field string
local function check_keys(item, value, field)
    for key in pairs(type(value) == "table" and value or refuse(field, "a table", value)) do
        if not item.known[key] then
            local names = {}
            for place, known in ipairs(item.fields) do
                names[place] = known.name
            end
            fail("`%s` has no setting `%s`. It has: %s", field, tostring(key), table.concat(names, ", "))
        end
    end
end

function compounds.record(item, value, field, dimension, buffer, offset)
    check_keys(item, value, field)
    for _, part in ipairs(item.fields) do
        put(part.type, value[part.name], part.name, dimension, buffer, offset + part.offset)
    end
end

---Writes the fields that are given, over the defaults.
---@type fun(item: bolas.Type, value: table, dimension: integer, buffer: bolas.Buffer, offset: integer)
local function put_given(item, value, dimension, buffer, offset)
    local last_list, last_count
    for _, part in ipairs(item.fields) do
        local given = value[part.name]
        if given ~= nil and part.count_offset then
            local pointer, count = array(part.type, given, part.name, dimension)
            if last_list and last_list.count_offset == part.count_offset and last_count ~= count then
                fail("`%s` has %d items, but `%s` has %d", part.name, count, last_list.name, last_count)
            end
            last_list, last_count = part, count
            buffer:as("const void *")[(offset + part.offset) / types.size_t.size] = pointer
            buffer:as("size_t")[(offset + part.count_offset) / types.size_t.size] = count
        elseif given ~= nil then
            put(part.type, given, part.name, dimension, buffer, offset + part.offset)
        end
    end
end

function compounds.definition(item, value, field, dimension, buffer, offset)
    check_keys(item, value, field)
    call.check(C[item.init](offset == 0 and buffer.pointer or ffi.cast("void *", buffer:as("char") + offset), item.size))
    put_given(item, value, dimension, buffer, offset)
end

function compounds.placement(item, value, field, dimension, buffer, offset)
    for word = offset / 4, (offset + item.size) / 4 - 1 do
        buffer:as("float")[word] = 0
    end
    if type(value) ~= "table" or part_of(value, "x", 1) then
        return put(item.fields[1].type, value, field, dimension, buffer, offset)
    end
    check_keys(item, value, field)
    put_given(item, value, dimension, buffer, offset)
end

local write = {}

---What to pass for an argument: a number, a handle's pointer, or a struct.
---@param name string
---@param value any
---@param field string
---@param dimension integer
---@return any
function write.value(name, value, field, dimension)
    local item = types[name]
    if scalars[item.kind] then
        return scalars[item.kind](item, value, field)
    end
    local buffer = memory.take(item.size)
    put(item, value, field, dimension, buffer, 0)
    return item.kind == "vector" and buffer:struct(name) or buffer.pointer
end

---@param name string
---@param list any
---@param field string
---@param dimension integer
---@return ffi.cdata* pointer
---@return integer count
function write.list(name, list, field, dimension)
    return array(types[name], list, field, dimension)
end

---@param value any
---@param field string
---@return string bytes
---@return integer count
function write.bytes(value, field)
    if type(value) ~= "string" then
        refuse(field, "a string", value)
    end
    return value, #value
end

---Makes room for as many results as the caller asks for.
---@param count any
---@param size integer
function write.room(count, size)
    if not is_whole(count, 0, MOST_DOTS) then
        refuse("count", ("a whole number from 0 to %d"):format(MOST_DOTS), count)
    end
    memory.result:reserve(count * size)
end

return write
