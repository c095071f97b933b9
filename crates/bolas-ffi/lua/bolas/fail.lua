-- Errors that point at the caller's own line.

local SOURCE = debug.getinfo(1, "S").source

---@param message string A format for the rest.
---@param ... any
local function fail(message, ...)
    local level = 2
    while (debug.getinfo(level, "S") or {}).source == SOURCE do
        level = level + 1
    end
    error("bolas: " .. message:format(...), level)
end

return fail
