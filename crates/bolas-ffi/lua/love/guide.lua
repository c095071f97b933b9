-- The aim guide: where love.physics will take the ball.

local bolas = require("bolas")
local level = require("level")

local guide = {}

local engine = bolas.new_engine(2, {
    name = "box2d-2.4",
    gravity = { level.physics:getGravity() },
    dt = level.DT,
    length_unit = love.physics.getMeter(),
})

---Gives bolas the circles and polygons of a body that stays still.
---@param obstacles bolas.Obstacles
---@param body love.Body
function guide.add_fixtures(obstacles, body)
    for _, fixture in ipairs(body:getFixtures()) do
        local shape = fixture:getShape()
        ---@type bolas.ObstacleDef
        local obstacle = { restitution = fixture:getRestitution(), friction = fixture:getFriction() }
        if shape:getType() == "circle" then
            obstacle.shape, obstacle.radius = "ball", shape:getRadius()
            obstacle.center = { body:getWorldPoint(shape:getPoint()) }
        else
            obstacle.shape, obstacle.points = "polygon", { body:getWorldPoints(shape:getPoints()) }
        end
        obstacles:add(obstacle)
    end
end

local obstacles = bolas.new_obstacles(2)
guide.add_fixtures(obstacles, level.scenery)

-- All of these are filled again each frame, so that the guide makes no garbage.
guide.shot = setmetatable({ from = { 0, 0 }, velocity = { 0, 0 } }, { __index = level.BALL })
---x and y after 0, 1, 2... steps.
guide.positions = {}
guide.state = {}
local predictor = { obstacles = obstacles, steps = 200 }
local path, answer, solutions = bolas.new_prediction(2), bolas.new_answer(2), {}
local aim = { to = { 0, 0 }, speed = 850, obstacles = obstacles }

---Sets the shot's velocity to the highest clear arc through a point, if there is one.
---@param x number
---@param y number
---@return boolean reachable
function guide.lob(x, y)
    aim.to[1], aim.to[2] = x, y
    engine:aim_solve(guide.shot, aim, answer):solutions(solutions)
    local highest, velocity = solutions[#solutions], guide.shot.velocity
    if highest then
        velocity[1], velocity[2] = highest.velocity.x, highest.velocity.y
    end
    return highest ~= nil
end

function guide.update()
    engine:predict(guide.shot, predictor, path)
    path:positions(guide.positions)
    path:state(guide.state)
end

function guide.draw()
    for step = 3, guide.state.position_count - 1, 3 do
        love.graphics.setColor(1, 1, 1, step <= guide.state.trusted_steps and 0.95 or 0.25)
        love.graphics.circle("fill", guide.positions[2 * step + 1], guide.positions[2 * step + 2], 2.5, 12)
    end
end

return guide
