-- The real ball, and how far it strays from the dots that were shown when it was thrown.

local guide = require("guide")
local level = require("level")

local ball = { steps = 0, trusted_steps = 0, gap = 0 }

local promised = {}

function ball.throw()
    if ball.body then
        ball.body:destroy()
    end
    ball.body = level.throw(guide.shot.from, guide.shot.velocity)
    ball.steps, ball.trusted_steps, ball.gap = 0, guide.state.trusted_steps, 0
    for index, number in ipairs(guide.positions) do
        promised[index] = number
    end
end

---Takes one step of love.physics.
function ball.step()
    level.physics:update(level.DT)
    ball.steps = ball.steps + 1
    if ball.body and ball.steps <= ball.trusted_steps then
        local x, y = ball.body:getPosition()
        local dx, dy = x - promised[2 * ball.steps + 1], y - promised[2 * ball.steps + 2]
        ball.gap = math.max(ball.gap, math.sqrt(dx * dx + dy * dy))
    end
end

function ball.draw()
    if ball.body then
        love.graphics.setColor(0.35, 0.8, 0.95)
        love.graphics.circle("fill", ball.body:getX(), ball.body:getY(), level.BALL.radius, 24)
    end
end

return ball
