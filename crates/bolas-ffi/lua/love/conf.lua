---@param settings table
function love.conf(settings)
    settings.version = "11.4"
    settings.window.title = "bolas: an aim guide and a tail"
    settings.window.width, settings.window.height = 960, 540
    settings.window.msaa = 4
    settings.modules.audio, settings.modules.sound = false, false
end

-- A check must end with its error, not wait on LÖVE's blue screen.
for _, word in ipairs(arg) do
    if word == "--check" then
        ---@param message string
        function love.errorhandler(message)
            io.stderr:write(debug.traceback(tostring(message)), "\n")
            os.exit(1)
        end
    end
end
