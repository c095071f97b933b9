-- A character, with a rope for a tail.

local bolas = require("bolas")
local guide = require("guide")
local level = require("level")

local STANDING = level.GROUND - 34
local RUN, JUMP, GRAVITY = 260, 430, 1100

local fox = { x = 170, y = STANDING, rise = 0, facing = 1, TAIL_LENGTH = 80 }

local rump = { position = { 0, 0 }, angle = 0 }

---The tail starts up and behind. As the fox turns, it swings over the top to the other side.
local function place_rump()
    rump.position[1], rump.position[2] = fox.x - 22 * fox.facing, fox.y - 4
    rump.angle = (1 - fox.facing) * 0.97
    return rump
end

local world = bolas.new_world(2, { level.physics:getGravity() })
guide.add_fixtures(world:obstacles(), level.scenery)
local anchor = world:add_anchor({ placement = place_rump(), motion_share = 0.7 })
local tail = world:add_rope({
    from = rump.position,
    to = { rump.position[1] - fox.TAIL_LENGTH * math.cos(0.6), rump.position[2] - fox.TAIL_LENGTH * math.sin(0.6) },
    segments = 10,
    radius = 5,
    anchor = anchor,
    bend = 1.2,
    internal_damping = 4,
})

---x and y of each point along the tail.
fox.tail = world:rope_smooth_points(tail, 4, true)

---@param dt number
---@param direction number -1, 0 or 1.
---@param jump boolean
function fox.update(dt, direction, jump)
    if jump and fox.y == STANDING then
        fox.rise = JUMP
    end
    fox.rise = fox.rise - GRAVITY * dt
    fox.x = math.min(math.max(fox.x + direction * RUN * dt, 60), 700)
    fox.y = math.min(fox.y - fox.rise * dt, STANDING)
    fox.side = direction ~= 0 and direction or fox.side or 1
    fox.facing = fox.side + (fox.facing - fox.side) * math.exp(-10 * dt)

    world:move_anchor(anchor, place_rump())
    world:advance(dt)
    -- The fox is drawn where it is now, so the tail is shifted to meet it.
    world:rope_smooth_points(tail, 4, true, fox.tail)
end

function fox.draw()
    local graphics, points = love.graphics, #fox.tail / 2
    for point = 1, points do
        local along = point / points
        if along < 0.8 then
            graphics.setColor(0.93, 0.5, 0.2)
        else
            graphics.setColor(1, 0.95, 0.88)
        end
        graphics.circle("fill", fox.tail[2 * point - 1], fox.tail[2 * point], 2 + 8 * math.sin(2.6 * along + 0.35), 16)
    end
    local x, y, facing, stride = fox.x, fox.y, fox.facing, 6 * math.sin(fox.x / 12)
    graphics.setColor(0.45, 0.24, 0.14)
    graphics.rectangle("fill", x - 17 + stride, y + 6, 6, 28, 3)
    graphics.rectangle("fill", x + 11 - stride, y + 6, 6, 28, 3)
    graphics.setColor(0.93, 0.5, 0.2)
    graphics.ellipse("fill", x, y, 28, 16)
    local head = x + 27 * facing
    graphics.circle("fill", head, y - 16, 13)
    graphics.polygon("fill", head - 11, y - 22, head - 3 * facing, y - 42, head + 8, y - 24)
    graphics.polygon("fill", head, y - 24, head + 26 * facing, y - 11, head, y - 4)
    graphics.setColor(0.1, 0.1, 0.12)
    graphics.circle("fill", head + 5 * facing, y - 19, 2)
end

return fox
