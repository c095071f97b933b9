-- Ropes among obstacles.

local CFrame = require("./support/engine").CFrame
local Kit = require("./support/kit")
local Scenes = require("./support/scenes")

local Bolas, test, v, G = Kit.Bolas, Kit.test, vector.create, Kit.G

local FLOOR = { shape = "plane", point = vector.zero, normal = v(0, 1, 0) }
-- Each shape is round the origin, with its distance from a point.
local SHAPES = {
	{
		{ shape = "ball", center = vector.zero, radius = 2 },
		function(point)
			return vector.magnitude(point) - 2
		end,
	},
	{
		{ shape = "capsule", from = v(0, 0, 9), to = v(0, 0, -9), radius = 0.1 },
		function(point)
			return vector.magnitude(point - v(0, 0, math.clamp(point.z, -9, 9))) - 0.1
		end,
	},
	{
		{ shape = "cuboid", center = CFrame.Angles(0, 0, math.pi / 2), halfExtents = v(1, 2, 9) },
		function(point)
			return vector.magnitude(vector.max(vector.abs(point) - v(2, 1, 9), vector.zero))
		end,
	},
}

local function clearance(points, distance)
	local least = math.huge
	for i = 2, #points do
		for share = 0, 1, 1 / 16 do
			least = math.min(least, distance(points[i - 1] + (points[i] - points[i - 1]) * share))
		end
	end
	return least
end

local function worldWith(obstacle, options)
	local world = Bolas.world(options)
	world:addObstacle(obstacle)
	return world
end

test("a rope lands on a floor or a thin slab at any speed, without a bounce, and rests", function()
	for _, floor in { FLOOR, { shape = "cuboid", center = v(0, -0.05, 0), halfExtents = v(50, 0.05, 50) } } do
		for _, height in { 1, 30, 300 } do
			local world, hasLanded = worldWith(floor), false
			local rope = world:addRope({ from = v(0, height, 0), to = v(10, height, 0), pins = {}, radius = 0.1 })
			Kit.run(world, 2.5, function()
				local y = rope:positions()[7].y
				hasLanded = hasLanded or y < 0.11
				Kit.near(if hasLanded then y else 0.1, 0.1, 0.01, `the height after a fall of {height}`)
			end)
			assert(hasLanded)
			Kit.near(rope:positions()[1], v(0, 0.1, 0), 0.01)
		end
	end
end)

test("a loaded rope hangs over each shape, along its whole length, and does not stretch", function()
	for _, shape in SHAPES do
		for _, segments in { 15, 24 } do
			for _, mass in { 0, 100 } do
				local world = worldWith(shape[1])
				local weights = { { at = 1, mass = mass }, { at = -1, mass = mass } }
				local options = { from = v(-8, 2.5, 0), to = v(8, 2.5, 0), segments = segments, radius = 0.1 }
				options.pins, options.weights, options.damping = {}, weights, 3
				local rope, what = world:addRope(options), `{shape[1].shape}, {segments} segments, {mass}`
				Kit.run(world, 1.5, function()
					-- It may sink in by half of its radius.
					Kit.below(0.05 - clearance(rope:positions(), shape[2]), 0, `the overlap ({what})`)
					Kit.below(Scenes.stretch(rope:positions(), 16), 1e-3, `the stretch ({what})`)
				end)
				Kit.below(clearance(rope:positions(), shape[2]), 0.11, `the last gap ({what})`)
			end
		end
	end
end)

test("friction holds a rope on a gentle slope, and lets it slide on a steep one as Coulomb's law says", function()
	for _, slope in { 0.2, 0.35, 0.6, 1.5 } do
		local normal, down = vector.normalize(v(slope, 1, 0)), vector.normalize(v(1, -slope, 0))
		local world = worldWith({ shape = "plane", point = normal * -0.1, normal = normal })
		local rope = world:addRope({ from = vector.zero, to = down * 5, pins = {}, radius = 0.1, damping = 0 })
		Kit.run(world, 1)
		local slide = math.max(G * normal.y * (slope - 0.4) / 2, 0)
		Kit.near(rope:positions()[1], down * slide, 0.05 + 0.1 * slide, `the place on a slope of {slope}`)
	end
end)

test("an obstacle on an anchor pushes a rope aside, and carries one that lies on it", function()
	for _, speed in { 8, 90, 100, 110 } do
		local world = Bolas.world()
		local anchor = world:addAnchor(v(-4, 0, 0))
		world:addObstacle({ shape = "capsule", from = v(-4, 0, -9), to = v(-4, 0, 9), radius = 0.5, anchor = anchor })
		local rope = world:addRope({ from = v(0, 8, 0), to = v(0, -12, 0), radius = 0.1, damping = 4 })
		-- A fast bar whips the rope round itself, and the rope may take seconds to unwind.
		Kit.run(world, 8, function(time)
			anchor:move(v(math.min(speed * time - 4, 3), 0, 0))
		end)
		Kit.near(rope:positions()[21].x, 3.6, 0.5)
	end
	local world = Bolas.world()
	local anchor = world:addAnchor(vector.zero)
	world:addObstacle({ shape = "cuboid", center = v(0, -1, 0), halfExtents = v(9, 1, 9), anchor = anchor })
	local rope = world:addRope({ from = v(0, 0.1, 0), to = v(5, 0.1, 0), pins = {}, radius = 0.1 })
	Kit.run(world, 1, function(time)
		anchor:move(v(0, 2, 5) * time ^ 2)
	end)
	Kit.near(rope:positions()[1], v(0, 2, 5) * (59 / 60) ^ 2 + v(0, 0.1, 0), 0.05)
end)

test("a rope inside an obstacle comes out gently, but not next to a pin", function()
	local world = worldWith(FLOOR, { gravity = vector.zero })
	local rope = world:addRope({ from = v(0, -1, 0), to = v(10, -1, 0), pins = {} })
	Kit.run(world, 1)
	Kit.near(rope:positions()[1].y, 0.04, 0.05)

	world = worldWith(SHAPES[1][1])
	rope = world:addRope({ from = vector.zero, to = v(6, 0, 0), damping = 6, segments = 12 })
	Kit.run(world, 4)
	Kit.near(rope:positions()[13], v(0, -6, 0), 1)
	Kit.near(rope:length(), 6, 0.006)
end)

test("random ropes that fall among obstacles stay out of them, and gain no energy", function()
	for case = 1, 18 do
		local shape, segments = SHAPES[case % 3 + 1], math.random(8, 24)
		local world = worldWith(shape[1])
		world:addObstacle({ shape = "plane", point = v(0, -5, 0), normal = v(0, 1, 0) })
		local from, to = v(-5, 5, 0) + Kit.within(2), v(5, 5, 0) + Kit.within(2)
		local options =
			{ from = from, to = to, segments = segments, radius = 0.15, bend = math.max(0, Kit.between(-2, 2)) }
		options.pins = if case % 2 == 0 then {} else { 1 }
		local rope = world:addRope(options)
		Kit.run(world, 1.5, function(time)
			local points, height = rope:positions(), 0
			for _, point in points do
				Kit.below(-5 - point.y, 0, "the depth in the floor")
				height += point.y / #points
			end
			Kit.below(height, (from.y + to.y) / 2, "the mean height")
			Kit.below(0.075 - clearance(points, shape[2]), 0, `the overlap in case {case} at {time} s`)
			Kit.below(Scenes.stretch(points, rope:restLength()), 1e-3, `the stretch in case {case}`)
		end)
	end
end)
