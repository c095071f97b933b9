-- The start and the end of each call.

local ffi = require("ffi")
local C = require("bolas.library")
local fail = require("bolas.fail")
local handles = require("bolas.handles")
local memory = require("bolas.memory")

local call = {}

---Starts a method.
---@param name string
---@param handle bolas.Handle
---@return ffi.cdata* pointer
---@return integer dimension
function call.begin(name, handle)
    memory.reset()
    return handles.pointer(name, handle, "self"), handle.dimension
end

---Starts a function that makes a handle.
---@param dimension integer
function call.begin_in(dimension)
    memory.reset()
    if dimension ~= 2 and dimension ~= 3 then
        fail("`dimension` must be 2 or 3, not %s", tostring(dimension))
    end
end

---@param status integer
function call.check(status)
    if status ~= 0 then
        fail("%s", ffi.string(C.bolas_error_message()))
    end
end

---@return integer count The length of the list that a call gave.
function call.count()
    return memory.extra:as("uint32_t")[0]
end

---@return boolean
function call.found()
    return memory.extra:as("bool")[0]
end

---How many items of this size the result has room for.
---@param size integer
---@return integer
function call.capacity(size)
    return math.floor(memory.result.bytes / size)
end

---Whether a list fitted. If not, there is now room for it.
---@param status integer
---@param size integer
---@return boolean
function call.fitted(status, size)
    if status == C.BOLAS_ERROR_SHORT_BUFFER then
        memory.result:reserve(call.count() * size)
        return false
    end
    call.check(status)
    return true
end

return call
