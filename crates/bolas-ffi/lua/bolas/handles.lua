-- What the library makes and the collector frees: engines, worlds, paths and the like.

local ffi = require("ffi")
local C = require("bolas.library")
local fail = require("bolas.fail")
local memory = require("bolas.memory")

---@class bolas.Handle
---@field dimension integer 2 or 3.
---@field package _pointer ffi.cdata*?
---@field package _owner bolas.Handle? The world that it is part of, and keeps alive.
---@field package _destroy string The C function that frees it.
local Handle = {}

---Frees it now. Otherwise the collector does, which cannot tell how much memory it holds.
function Handle:destroy()
    local pointer = self._pointer
    if pointer and not self._owner then
        self._pointer = nil
        C[self._destroy](ffi.gc(pointer, nil))
    end
end

local handles = {}
local classes = {}

---@param name string Its C type.
---@param destroy string
---@return table class
function handles.class(name, destroy)
    local class = { _destroy = destroy, destroy = Handle.destroy }
    class.__index = class
    classes[name] = class
    return class
end

---The handle that a call has just left in `memory.result`.
---@param name string
---@param dimension integer
---@param owner bolas.Handle?
---@return any
function handles.adopt(name, dimension, owner)
    local class, pointer = classes[name], memory.result:as("void *")[0]
    if not owner then
        ffi.gc(pointer, C[class._destroy])
    end
    return setmetatable({ dimension = dimension, _pointer = pointer, _owner = owner }, class)
end

---@param name string
---@param handle bolas.Handle
---@param field string
---@return ffi.cdata*
function handles.pointer(name, handle, field)
    if getmetatable(handle) ~= classes[name] then
        local hint = field == "self" and ": call a method with a colon" or ""
        fail("`%s` must be a bolas.%s%s", field, name:sub(#"Bolas" + 1), hint)
    elseif not (handle._owner or handle)._pointer then
        fail("`%s` has been destroyed", field)
    end
    return memory.keep(handle)._pointer
end

return handles
