-- The game's love.physics world. Nothing here knows of bolas.

love.physics.setMeter(64)

local level = {
    ---love.physics must be stepped by a fixed time, or no guide can know where the ball will go.
    DT = 1 / 60,
    GROUND = 500,
    BALL = { radius = 9, damping = 0.2, restitution = 0.6, friction = 0.4 },
    physics = love.physics.newWorld(0, 9.81 * 64),
}

level.scenery = love.physics.newBody(level.physics, 0, 0, "static")
for _, shape in ipairs({
    love.physics.newRectangleShape(480, level.GROUND + 30, 1100, 60),
    love.physics.newRectangleShape(-20, 0, 60, 1000),
    love.physics.newRectangleShape(980, 0, 60, 1000),
    love.physics.newRectangleShape(610, 330, 170, 18, 0.22),
    love.physics.newPolygonShape(760, level.GROUND, 950, level.GROUND, 950, 400),
    love.physics.newCircleShape(430, 300, 24),
    love.physics.newCircleShape(800, 210, 32),
}) do
    love.physics.newFixture(level.scenery, shape):setFriction(0.5)
end

---@param from number[]
---@param velocity number[]
---@return love.Body
function level.throw(from, velocity)
    local ball = love.physics.newBody(level.physics, from[1], from[2], "dynamic")
    local fixture = love.physics.newFixture(ball, love.physics.newCircleShape(level.BALL.radius))
    fixture:setRestitution(level.BALL.restitution)
    fixture:setFriction(level.BALL.friction)
    ball:setLinearDamping(level.BALL.damping)
    ball:setLinearVelocity(velocity[1], velocity[2])
    return ball
end

local fixtures = level.scenery:getFixtures()
local shapes = {}
for index, fixture in ipairs(fixtures) do
    shapes[index] = fixture:getShape()
end

function level.draw()
    love.graphics.setColor(0.27, 0.33, 0.42)
    for _, shape in ipairs(shapes) do
        if shape:getType() == "circle" then
            local x, y = shape:getPoint()
            love.graphics.circle("fill", x, y, shape:getRadius(), 48)
        else
            love.graphics.polygon("fill", shape:getPoints())
        end
    end
end

return level
