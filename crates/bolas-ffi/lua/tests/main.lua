-- Runs every test, or with `--no-jit` in the interpreter alone. Start it from this folder.

if arg[1] == "--no-jit" then
    jit.off()
end

local passed, failed = 0, 0
for _, file in ipairs({ "flight", "world", "refusals", "memory" }) do
    local tests, names = require(file), {}
    for name in pairs(tests) do
        names[#names + 1] = name
    end
    table.sort(names)
    for _, name in ipairs(names) do
        local ok, problem = xpcall(tests[name], debug.traceback)
        if not ok then
            print(("FAILED %s.%s: %s"):format(file, name, problem))
        end
        passed, failed = passed + (ok and 1 or 0), failed + (ok and 0 or 1)
    end
end
print(("lua: %d passed, %d failed"):format(passed, failed))
-- Closing the state frees every handle, and then unloads the library.
os.exit(failed == 0, true)
