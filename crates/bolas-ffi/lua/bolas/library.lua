-- Finds the native library, and declares what is in it.

local ffi = require("ffi")
local declarations = require("bolas.declarations")

local FILE = ({ Windows = "bolas.dll", OSX = "libbolas.dylib" })[ffi.os] or "libbolas.so"
-- Windows keeps shared libraries with the programs.
local INSTALLED_IN = ffi.os == "Windows" and "bin/" or "lib/"

---Where the library may be, the likeliest first.
---@return string[]
local function places()
    local source = debug.getinfo(1, "S").source:gsub("^@", "")
    local folder = source:match("^(.*[/\\])") or "./"
    local love = rawget(_G, "love")
    local files = love and love.filesystem
    -- LÖVE names a file from the game's root, and a packed game's libraries lie beside it.
    local game = files and files.getRealDirectory(source)
    if game then
        return { game .. "/" .. folder .. FILE, files.getSourceBaseDirectory() .. "/" .. FILE, FILE }
    end
    return { folder .. FILE, folder .. "../../../" .. INSTALLED_IN .. FILE, FILE }
end

---@return table
local function load_library()
    local failures = {}
    for _, place in ipairs(places()) do
        local loaded, library = pcall(ffi.load, place)
        if loaded then
            -- If it were collected it would be unloaded, perhaps before the last handle is freed.
            debug.getregistry()[library] = true
            return library --[[@as table]]
        end
        failures[#failures + 1] = tostring(library)
    end
    local advice = "Put it beside bolas.lua, or beside a packed game."
    error(("bolas: cannot load %s. %s\n%s"):format(FILE, advice, table.concat(failures, "\n")), 0)
end

assert(ffi.abi("le"), "bolas: the Lua module needs a little-endian processor")

-- A type can be declared only once, and a game may reload its modules.
if not pcall(ffi.typeof, "BolasVec") then
    ffi.cdef(declarations.text)
end

return load_library()
