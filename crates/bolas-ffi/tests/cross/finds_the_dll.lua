-- Checks that the module installed for Windows looks where its DLL was put. This LuaJIT cannot load
-- the DLL, so a stand-in for its FFI ends the program once it is asked for a file that exists.

package.loaded.ffi = {
    os = "Windows",
    abi = require("ffi").abi,
    typeof = function() end,
    load = function(place)
        assert(io.open(place))
        os.exit(0)
    end,
}
dofile(arg[1])
error("the module loaded no library")
