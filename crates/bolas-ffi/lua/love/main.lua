-- An aim guide for love.physics, and a tail on a character. `--check` measures both and leaves.

local ball = require("ball")
local fox = require("fox")
local guide = require("guide")
local level = require("level")

local HELP = "Mouse: aim    Click: throw    Shift: lob through the pointer    Arrows: run    Space: jump"
local LONGEST_FRAME = 0.1

local unstepped = 0

---@param words string[]
function love.load(words)
    love.graphics.setBackgroundColor(0.09, 0.11, 0.16)
    guide.update()
    if words[1] == "--check" then
        require("check")
        love.event.quit()
    end
end

---@param dt number
function love.update(dt)
    dt = math.min(dt, LONGEST_FRAME)
    local held = love.keyboard.isDown
    fox.update(dt, (held("right", "d") and 1 or 0) - (held("left", "a") and 1 or 0), held("space"))

    local from, velocity = guide.shot.from, guide.shot.velocity
    local x, y = love.mouse.getPosition()
    from[1], from[2] = fox.x + 27 * fox.facing, fox.y - 50
    if not (held("lshift", "rshift") and guide.lob(x, y)) then
        velocity[1], velocity[2] = 2 * (x - from[1]), 2 * (y - from[2])
    end
    guide.update()

    unstepped = unstepped + dt
    while unstepped >= level.DT do
        unstepped = unstepped - level.DT
        ball.step()
    end
end

function love.mousepressed()
    ball.throw()
end

function love.draw()
    level.draw()
    fox.draw()
    guide.draw()
    ball.draw()
    love.graphics.setColor(0.75, 0.8, 0.88)
    love.graphics.print(HELP, 24, 14)
    if ball.body then
        love.graphics.print(("Widest gap between the ball and the bright dots: %.3f px"):format(ball.gap), 24, 34)
    end
end
