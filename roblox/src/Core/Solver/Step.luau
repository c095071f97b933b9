--!strict
--!native
-- One step of one rope. Each sub-step is implicit, and Newton's method solves all of the rope's
-- lengths and contacts at once, so a pull reaches the far end in a single pass.

local Band = require(script.Parent.Band)
local Chain = require(script.Parent.Chain)
local Contacts = require(script.Parent.Contacts)
local Frame = require(script.Parent.Parent.Frame)
local Integrate = require(script.Parent.Integrate)
local Particles = require(script.Parent.Parent.Particles)
local Reel = require(script.Parent.Parent.Reel)
local Segments = require(script.Parent.Segments)
local Types = require(script.Parent.Parent.Parent.Types)
local Work = require(script.Parent.Work)

local MOST_SUBSTEPS, MOST_PASSES = 16, 24
-- A segment may turn by this many radians in a sub-step. Below the second angle in a whole step, one
-- sub-step loses no visible energy.
local TURN_PER_SUBSTEP, SINGLE_SUBSTEP_TURN = 0.5, 0.03
-- A light rope with a pose loses more energy to that than to a long sub-step.
local DAMPED_SINGLE_SUBSTEP_TURN = 0.3
-- A sub-step whose lengths took this many passes held a shock, such as a rope snapping taut.
-- Carrying that history forward would add energy, so the next sub-step is first-order.
local SHOCK_PASSES = 3
-- A rope is really a stiff spring, on which its whole mass would ring at this many radians a second.
-- So its tension stays finite when it is pulled past its length.
local RIGID_RATE = 8000
local NUDGES = { 1e-3, 0, -7e-4, 2e-4, -5e-4 }

-- Keeps the origin near the rope, and remembers where the step starts.
local function begin(rope: Types.RopeState)
	local position = rope.position
	if vector.magnitude(position[1]) > rope.material.meanLength * #position then
		local origin = rope.origin + position[1]
		for i in position do
			position[i] -= origin - rope.origin
		end
		rope.origin = origin
	end
	table.move(position, 1, #position, 1, rope.previous)
end

-- The fastest that a segment turns, the mass that can move, and whether two pins pull it straight.
local function survey(rope: Types.RopeState): (number, number, boolean)
	local velocity, rests, pins, masses = rope.velocity, rope.rest, rope.pins, rope.mass
	local turning, length, mass, isTaut, lastPin = 0, 0, 0, false, 0
	for i = 1, #pins do
		if i > 1 then
			local near: vector, far: vector, rest: number = velocity[i - 1], velocity[i], rests[i - 1]
			length += rest
			turning = math.max(turning, vector.magnitude(far - near) / rest)
		end
		if pins[i] then
			if lastPin > 0 and i > lastPin + 1 then
				isTaut = isTaut or vector.magnitude(rope.position[i] - rope.position[lastPin]) > length * (1 - 2e-4)
			end
			lastPin, length = i, 0
		else
			mass += masses[i]
		end
	end
	return turning, math.max(mass, 0.5), isTaut
end

-- Below this turn in a step, one sub-step takes under a quarter of what a light rope's damping does.
local function calmTurn(rope: Types.RopeState, dt: number): number
	if rope.anchor ~= nil and rope.material.poseRate > 0 then
		return DAMPED_SINGLE_SUBSTEP_TURN
	end
	return math.clamp((0.5 * rope.material.damping * dt) ^ 0.25, SINGLE_SUBSTEP_TURN, DAMPED_SINGLE_SUBSTEP_TURN)
end

local function chooseSubsteps(before: number, turn: number, single: number): number
	local wanted = if turn < single then 1 else math.max(math.ceil(turn / TURN_PER_SUBSTEP), 2)
	-- BDF2 is unstable if sub-steps lengthen quickly.
	return math.clamp(wanted, if before > 2 then math.ceil(2 * before / 3) else 1, MOST_SUBSTEPS)
end

-- A pinned end of a stiff rope on an anchor keeps the direction that it has in the rest pose.
local function clampEnd(rope: Types.RopeState, at: number, segment: number, rigidity: number, fraction: number)
	local mount, rest = rope.anchor, rope.rest[segment]
	local posed = rope.restPose[segment + 1] - rope.restPose[segment]
	if mount and rope.pins[at] and vector.magnitude(posed) > 1e-6 * rest then
		local wanted = Frame.turn(Frame.between(mount.from, mount.to, fraction), vector.normalize(posed))
		local stiffness = 2 * rigidity / rest ^ 3
		Band.spring(segment, -1, 1, wanted, stiffness, stiffness, wanted * rest - Work.span[segment])
	end
end

-- Newton's method. Returns whether the sub-step held a shock.
local function solve(rope: Types.RopeState, mass: number, b: number, fraction: number, leastPasses: number): boolean
	local material, rests, count = rope.material, rope.rest, #rope.rest
	local compliance = 1 / (mass * count * (RIGID_RATE * b) ^ 2)
	local viscosity, rigidity, strainedPasses = material.viscosity * b, material.rigidity * b * b, 0
	for pass = 1, MOST_PASSES do
		Segments.linearise(rests, compliance, viscosity)
		if rigidity > 0 or Contacts.anyActive() then
			Band.begin(count)
			if rigidity > 0 then
				Band.bend(rests, rigidity)
				clampEnd(rope, 1, 1, rigidity, fraction)
				clampEnd(rope, count + 1, count, rigidity, fraction)
			end
			Contacts.addSprings(material)
			Band.solve(count)
		else
			Chain(count)
		end
		local isStrained = Segments.measure(rests, compliance, viscosity)
		strainedPasses += if isStrained then 1 else 0
		if Contacts.update(rope, pass) and not isStrained and pass >= leastPasses and not Contacts.findLate(rope) then
			break
		end
	end
	return strainedPasses + 1 >= SHOCK_PASSES
end

-- Breaks the symmetry that would let a perfectly straight rope stand like a column. The nudges are
-- uneven, so that it folds and does not zigzag into a stack.
local function buckle(rope: Types.RopeState, dt: number)
	local position, load = rope.position, rope.load
	for i = 2, #load do
		if load[i] < 0 and load[i - 1] < 0 and not rope.pins[i] then
			local along, beyond = position[i] - position[i - 1], position[i + 1] - position[i]
			if vector.magnitude(vector.cross(along, beyond)) < 1e-6 * vector.dot(along, beyond) then
				local kick = vector.create(along.z - along.y, along.x, 0) * (NUDGES[(i - 1) % 5 + 1] / dt)
				rope.velocity[i] += kick
				rope.meanVelocity[i] += kick
			end
		end
	end
end

-- A rope whose numbers have run away is stopped where the step found it.
local function recover(rope: Types.RopeState)
	local size = 0
	for _, velocity in rope.velocity do
		size += vector.dot(velocity, velocity)
	end
	if size ~= size or size > 1e24 then
		table.move(rope.previous, 1, #rope.previous, 1, rope.position)
		Particles.reset(rope)
	end
end

return function(rope: Types.RopeState, world: Types.WorldState, dt: number)
	local reeled, growth = 1, 0
	if rope.winch then
		reeled, growth = Reel(rope, rope.winch, dt)
	end
	begin(rope)
	Integrate.drive(rope, dt)
	local turning, mass, isTaut = survey(rope)
	local single = if mass < 2 * #rope.rest then calmTurn(rope, dt) else SINGLE_SUBSTEP_TURN
	local substeps = chooseSubsteps(rope.substeps, math.max(turning, Contacts.cull(rope, world, dt)) * dt, single)
	local h = dt / substeps
	local last = if h < 2.2 * rope.lastSubstep then rope.lastSubstep else 0

	for index = 1, substeps do
		-- BDF2 would leave a taut rope vibrating, so that takes first-order sub-steps.
		local b = if isTaut or last == 0 then h else h * (last + h) / (last + 2 * h)
		local fraction = index / substeps
		rope.rest[reeled] += growth / substeps
		Integrate.predict(rope, world, h, b, fraction, dt)
		Contacts.find(rope, (index - 1) / substeps, fraction, h, b)
		-- With no history the first tensions are a poor guess, and lengths converge before forces do.
		local shocked = solve(rope, mass, b, fraction, if last == 0 and not isTaut then 3 else 1)
		Integrate.advance(rope, h, b, if index == 1 then 0 else 1, 1 / substeps)
		last = if Contacts.finish(rope, h, b) or shocked then 0 else h
	end

	rope.substeps, rope.lastSubstep = substeps, last
	-- A column touches only at its ends. Friction can squeeze a rope that lies straight on a floor.
	local pressed = 0
	for _ in rope.pressed do
		pressed += 1
	end
	if pressed < 3 and rope.material.rigidity == 0 and rope.material.poseRate == 0 then
		buckle(rope, dt)
	end
	recover(rope)
end
