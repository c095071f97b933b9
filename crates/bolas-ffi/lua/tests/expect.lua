local expect = {}

function expect.near(found, wanted, tolerance)
    if type(wanted) == "table" then
        assert(#found == #wanted, ("%d items, not %d"):format(#found, #wanted))
        for key, value in pairs(wanted) do
            expect.near(found[key], value, tolerance)
        end
    elseif not (found == wanted or math.abs(found - wanted) <= (tolerance or 0)) then
        error(("%s is not %s"):format(found, wanted), 2)
    end
end

function expect.refused(words, action, ...)
    local ok, message = pcall(action, ...)
    assert(not ok, "accepted, where it should say: " .. words)
    assert(message:find(words, 1, true), message)
    return message
end

return expect
