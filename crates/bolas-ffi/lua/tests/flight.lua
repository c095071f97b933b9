local bolas = require("bolas")
local near = require("expect").near

local tests = {}

local shot = { from = { 0, 1 }, velocity = { x = 8, y = 12 } }

function tests.dots_follow_a_step_written_out_by_hand()
    local engine = bolas.new_engine(3, { name = "box2d-2.4", gravity = { 0, -10, 0 }, precision = "double" })
    local wanted, p, v = {}, { 0, 1, 2 }, { 8, 12, -3 }
    local dots = engine:dots_by_step({ from = p, velocity = v, damping = 0.3 }, 1, 500)
    for _ = 1, 500 do
        for axis = 1, 3 do
            wanted[#wanted + 1] = p[axis]
            v[axis] = (v[axis] - (axis == 2 and 10 / 60 or 0)) / (1 + 0.3 / 60)
            p[axis] = p[axis] + v[axis] / 60
        end
    end
    near(dots, wanted, 1e-9)
end

function tests.moments_match_the_textbook()
    local engine = bolas.new_engine(2, { name = "ideal", gravity = { 0, -10 } })
    near(engine:apex(shot), { time = 1.2, position = { x = 9.6, y = 8.2, z = 0 } }, 1e-9)
    near(engine:at_time(shot, 0.5).velocity, { x = 8, y = 7 }, 1e-9)
    near(engine:height_crossings(shot, 7), { { time = 1 }, { time = 1.4 } }, 1e-9)
    near(engine:plane_crossings(shot, { 16, 0 }, { 1, 0 }), { { time = 2 } }, 1e-9)
    near(engine:dots_by_time(shot, 1, 2), { 0, 1, 8, 8 }, 1e-9)
    local adrift = bolas.new_engine(2, { name = "ideal", gravity = { 0, 0 } })
    near(adrift:dots_by_distance({ velocity = { 3, 4 } }, 5, 3), { 0, 0, 3, 4, 6, 8 }, 1e-6)
    assert(adrift:apex(shot) == nil)
end

function tests.an_aim_has_two_arcs_or_a_reason()
    local engine = bolas.new_engine(2, { name = "ideal", gravity = { 0, -10 } })
    local answer = engine:aim_solve({}, { to = { 20, 0 }, speed = 20 })
    near(answer:solutions(), { { elevation = math.rad(15) }, { elevation = math.rad(75) } }, 1e-9)
    assert(answer:state().reason == nil and answer:closest() == nil)
    assert(engine:aim_solve({}, { to = { 50, 0 }, speed = 20 }, answer) == answer)
    assert(answer:state().reason == "out_of_range" and #answer:solutions() == 0)
    local steep = { to = { 20, 0 }, speed = 20, elevation_limits = { 1, 1.5 } }
    near(engine:aim_solve({}, steep):solutions(), { { elevation = math.rad(75) } }, 1e-9)
    near(engine:aim_longest_range({}, { to = { 50, 0 }, speed = 20 }).position.x, 40, 1e-6)
end

function tests.hits_name_their_obstacle_and_heed_layers()
    local engine, obstacles = bolas.new_engine(2, { name = "ideal" }), bolas.new_obstacles(2)
    local shelf = obstacles:add({ shape = "chain", points = { -5, 2, 5, 2 }, layer = 63 })
    local floor = obstacles:add({ shape = "polygon", points = { { -5, 0 }, { x = 5, y = 0 }, { 0, -1 } }, layer = 31 })
    local names = { [shelf] = "shelf", [floor] = "floor" }
    local function struck(layers)
        local path = engine:predict({ from = { 0, 5 }, layers = layers }, { obstacles = obstacles, max_bounces = 0 })
        return path:state().ending == "hit" and names[path:hits()[1].obstacle]
    end
    assert(struck() == "shelf" and struck({ 63, 31 }) == "shelf" and struck({ 31 }) == "floor")
    assert(struck({}) == false and struck({ 0, 32 }) == false)
end

function tests.an_obstacle_follows_its_track()
    local obstacles = bolas.new_obstacles(2)
    local track = { { time = 0, position = { 0, 0 } }, { time = 2, position = { 4, 6 } } }
    local lift = obstacles:add({ shape = "ball", radius = 1, track = track })
    obstacles:set_time(1)
    near(obstacles:center(lift), { x = 2, y = 3 }, 1e-9)
    near(obstacles:sweep({ from = { 2, 8 }, to = { 2, 0 } }), { fraction = 0.5, obstacle = lift }, 1e-9)
end

function tests.a_volley_flies_each_velocity()
    local engine = bolas.new_engine(2, { name = "ideal", gravity = { 0, -10 } })
    local volley = bolas.new_volley(2, { steps = 60, every = 30 })
    volley:fly(engine, nil, {}, { { 1, 0 }, { 2, 5 } })
    assert(volley:state().shot_count == 2 and volley:crash(1) == nil)
    near(volley:dots(1), { 0, 0, 1, 1.25, 2, 0 }, 1e-9)
    assert(bolas.new_geometry == nil)
end

function tests.a_planet_pulls()
    local fields = bolas.new_fields(3)
    fields:add_planet({ position = { 0, 0, 2 }, gm = 8 })
    near(fields:acceleration({ 0, 0, 0 }), { x = 0, y = 0, z = 2 }, 1e-12)
end

function tests.a_fit_of_two_logs_finds_the_engine_that_flew_them()
    local real, logs = bolas.new_engine(2, { name = "rapier" }), {}
    for index, velocity in ipairs({ { 8, 12 }, { -3, 20 } }) do
        local positions = real:dots_by_step({ velocity = velocity, damping = 0.4 }, 1, 60 * index)
        logs[index] = { positions = positions, launch_velocity = velocity }
    end
    local fitted = bolas.engine_fit(2, { gravity = { 0, -9.81 }, logs = logs })
    near(fitted:coefficients(), real:coefficients(0.4), 1e-8)
    assert(fitted:state().name == "custom")
    local copy = bolas.new_engine(2, { coefficients = fitted:coefficients(), dt = 1 / 60 })
    near(copy:at_step(shot, 100), fitted:at_step(shot, 100))
end

function tests.every_listed_engine_can_be_made()
    assert(#bolas.engines() >= 18 and bolas.version():match("^%d+%.%d+%.%d+"))
    for _, info in ipairs(bolas.engines()) do
        local state = bolas.new_engine(2, { name = info.name }):state()
        assert(state.name == info.name and state.dt == info.dt and state.gravity.y == info.gravity_2d.y)
    end
    local own = bolas.new_engine(2, { order = "move-damp-accelerate", damping_law = "kept-per-second" })
    near(own:coefficients(0.5), bolas.new_engine(2, { name = "chipmunk" }):coefficients(0.5))
end

return tests
