-- The header's types, with the sizes and offsets that they have on this machine.

local ffi = require("ffi")
local declarations = require("bolas.declarations")

---@class bolas.Type
---@field name string
---@field kind string Which reader and writer it takes.
---@field size integer
---@field fields bolas.Field[] A struct's, in order.
---@field known table<string, boolean> Their names.
---@field init string? The function that gives a definition its defaults.
---@field values table<string, integer> An enum's.
---@field names table<integer, string> The reverse.

---@class bolas.Field
---@field name string
---@field type bolas.Type For an array, that of its items.
---@field offset integer
---@field count_offset integer? For an array, where its length goes.

---@type table<string, bolas.Type>
local types = {}

---@param name string
---@param kind string
---@param c_type string?
---@return bolas.Type
local function add(name, kind, c_type)
    local size = ffi.sizeof(c_type or name) --[[@as integer]]
    types[name] = { name = name, kind = kind, size = size, fields = {}, known = {}, values = {}, names = {} }
    return types[name]
end

add("float", "real")
add("double", "real")
add("int32_t", "whole")
add("uint32_t", "whole")
add("size_t", "whole")
add("bool", "switch")
add("id", "id", "uint64_t")
add("layers", "layers", "uint64_t")
add("double[2]", "range")
add("string", "text", "void *")

for _, name in ipairs(declarations.handles) do
    add(name, "handle", "void *")
end

for name, values in pairs(declarations.enums) do
    local enum = add(name, "enum")
    enum.values = values
    for word, value in pairs(values) do
        enum.names[value] = word
    end
end

for _, declared in ipairs(declarations.structs) do
    local struct = add(declared.name, declared.kind)
    struct.init = declared.init
    for index, field in ipairs(declared) do
        local name, item, count = field[1], types[field[2]], field[3]
        assert(item, "bolas: the Lua module has no rule for the type of a field")
        local offset = ffi.offsetof(struct.name, name) --[[@as integer]]
        assert(item.name ~= "double" or offset % 8 == 0, "bolas: the Lua module needs aligned doubles")
        local count_offset = count and ffi.offsetof(struct.name, count)
        struct.fields[index] = { name = name, type = item, offset = offset, count_offset = count_offset }
        struct.known[name] = true
    end
end

return types
