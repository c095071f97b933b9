-- Memory that is lent to the library for one call, and used again for the next.
--
-- Reading a struct's field through the FFI makes a small object unless the code is compiled. Reading
-- an array of numbers never does, so structs are read and written as arrays, by their offsets.

local ffi = require("ffi")

---@class bolas.Buffer
---@field bytes integer
---@field storage ffi.cdata*
---@field pointer ffi.cdata*
---@field views table<string, any> The same memory as an array of each type that was asked for.
---@field structs table<string, any> Likewise as a single struct.
local Buffer = {}
Buffer.__index = Buffer

---Makes room. If it has to grow, what it held is lost.
---@param bytes integer
---@return bolas.Buffer
function Buffer:reserve(bytes)
    if bytes > self.bytes then
        local doubles = math.max(64, math.ceil(bytes / 4))
        local storage = ffi.new("double[?]", doubles)
        self.storage, self.pointer, self.bytes = storage, ffi.cast("void *", storage), 8 * doubles
        self.views, self.structs = {}, {}
    end
    return self
end

---@param item string A C type.
---@return any array
function Buffer:as(item)
    local view = self.views[item]
    if not view then
        view = ffi.cast(item .. " *", self.pointer)
        self.views[item] = view
    end
    return view
end

---@param name string A C struct, which is passed by value.
---@return any
function Buffer:struct(name)
    self.structs[name] = self.structs[name] or self:as(name)[0]
    return self.structs[name]
end

---@return bolas.Buffer
local function new_buffer()
    return setmetatable({ bytes = 0 }, Buffer):reserve(1)
end

local memory = {
    ---Takes a call's result.
    result = new_buffer(),
    ---Takes its count, or whether it found anything.
    extra = new_buffer(),
}

local pool, taken = {}, 0
local kept, keeping = {}, 0

---Starts a call: all that the last one was lent is free again.
function memory.reset()
    for index = 1, keeping do
        kept[index] = false
    end
    taken, keeping = 0, 0
end

---@param bytes integer
---@return bolas.Buffer
function memory.take(bytes)
    taken = taken + 1
    pool[taken] = pool[taken] or new_buffer()
    return pool[taken]:reserve(bytes)
end

---Hides a value from the collector, which cannot see a pointer to it in a buffer.
---@generic T
---@param value T
---@return T
function memory.keep(value)
    keeping = keeping + 1
    kept[keeping] = value
    return value
end

return memory
