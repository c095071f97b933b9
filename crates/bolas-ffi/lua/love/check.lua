-- Throws real love.physics balls along the guide, and runs the fox about.

local ball = require("ball")
local fox = require("fox")
local guide = require("guide")
local level = require("level")

local THROWS = 500
local random = love.math.newRandomGenerator(9)
local from, velocity = guide.shot.from, guide.shot.velocity

---@param numbers number[]
---@param share number
---@return number
local function quantile(numbers, share)
    table.sort(numbers)
    return numbers[math.ceil(share * #numbers)]
end

local hit
level.physics:setCallbacks(function()
    hit = true
end)

local in_flight, gaps, steps, bounced, within = 0, {}, {}, 0, 0
for throw = 1, THROWS do
    local angle, speed = -math.pi * random:random(), 200 + 700 * random:random()
    from[1], from[2] = 60 + 300 * random:random(), 416
    velocity[1], velocity[2] = speed * math.cos(angle), speed * math.sin(angle)
    guide.update()
    ball.throw()
    hit = false
    for _ = 1, ball.trusted_steps do
        ball.step()
        in_flight = hit and in_flight or math.max(in_flight, ball.gap)
    end
    gaps[throw], steps[throw] = ball.gap, ball.trusted_steps
    bounced = bounced + (hit and 1 or 0)
    within = within + (ball.gap <= guide.state.tolerance and 1 or 0)
end
local major, minor = love.getVersion()
print(("LÖVE %d.%d: %d throws, of which %d bounce while they are trusted"):format(major, minor, THROWS, bounced))
print(("  widest gap before the first hit: %.4f px"):format(in_flight))
print(("  widest gap while trusted, for a median of %d steps: %.3f px"):format(quantile(steps, 0.5), quantile(gaps, 1)))
print(("  within the tolerance of %.2f px: %d"):format(guide.state.tolerance, within))
assert(in_flight < 0.01, "the dots leave the ball in free flight")
assert(bounced >= 0.8 * THROWS, "the trusted dots seldom reach past a bounce")
assert(within >= 0.99 * THROWS, "the dots leave the ball while they are trusted")

from[1], from[2] = 200, 416
assert(guide.lob(700, 200), "the lob finds no arc")
guide.update()
ball.throw()
local nearest = math.huge
for _ = 1, 150 do
    local x0, y0 = ball.body:getPosition()
    ball.step()
    local dx, dy = ball.body:getX() - x0, ball.body:getY() - y0
    local share = math.min(math.max(((700 - x0) * dx + (200 - y0) * dy) / (dx * dx + dy * dy), 0), 1)
    nearest = math.min(nearest, math.sqrt((x0 + share * dx - 700) ^ 2 + (y0 + share * dy - 200) ^ 2))
end
print(("  a lob passes %.4f px from its target"):format(nearest))
assert(nearest < 0.01, "the lob misses")

local stretch, swing = 0, 0
for frame = 1, 600 do
    fox.update(level.DT * (0.5 + random:random()), frame % 160 < 80 and 1 or -1, frame % 100 == 0)
    local tail, length = fox.tail, 0
    for index = 3, #tail, 2 do
        length = length + math.sqrt((tail[index] - tail[index - 2]) ^ 2 + (tail[index + 1] - tail[index - 1]) ^ 2)
    end
    stretch, swing = math.max(stretch, math.abs(length / fox.TAIL_LENGTH - 1)), math.max(swing, tail[#tail - 1] - fox.x)
    assert(math.abs(tail[1] - (fox.x - 22 * fox.facing)) < 0.01, "the tail has come off")
end
print(("  the drawn tail keeps its length to %.1f%%"):format(100 * stretch))
assert(stretch < 0.03 and swing > 40, "the tail stretches, or does not follow a turn")

love.update(level.DT)
love.draw()
