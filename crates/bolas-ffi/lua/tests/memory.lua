local bolas = require("bolas")

local tests = {}

function tests.a_warm_frame_makes_no_garbage()
    local engine, world = bolas.new_engine(2, { name = "box2d-2.4" }), bolas.new_world(2, { 0, -10 })
    local obstacles, place = world:obstacles(), { position = { 0, 2 }, angle = 0 }
    local floor = { shape = "chain", points = { -50, 0, 50, 0 } }
    local floor_id, hips = obstacles:add(floor), world:add_anchor({ placement = place })
    local tail = world:add_rope({ from = { 0, 2 }, to = { 1, 2 }, anchor = hips, bend = 1 })
    local shot = { from = { 0, 1 }, velocity = { x = 3, y = 5 }, radius = 0.1, layers = { 0, 40 } }
    local predictor, aim, wind = { obstacles = obstacles, steps = 90 }, { to = { 5, 1 }, speed = 12 }, { 1, 0 }
    local path, answer, mesh = bolas.new_prediction(2), bolas.new_answer(2), bolas.new_mesh(2)
    local dots, positions, state, hits, solutions, points, bones, events = {}, {}, {}, {}, {}, {}, {}, {}
    local function frame(number)
        place.angle = math.sin(number / 20)
        obstacles:replace(floor_id, floor)
        engine:dots_by_step(shot, 3, 30, dots)
        engine:predict(shot, predictor, path):positions(positions)
        path:state(state)
        path:hits(hits)
        engine:aim_solve(shot, aim, answer):solutions(solutions)
        world:set_wind(wind)
        world:move_anchor(hips, place)
        world:advance(1 / 50)
        world:events(events)
        world:rope_bones(tail, true, bones)
        mesh:clear()
        world:rope_ribbon(tail, nil, mesh):positions(points)
    end
    -- The compiler's own traces count as garbage, and it goes on making a few.
    local least = math.huge
    collectgarbage("stop")
    for _ = 1, 20 do
        local before = collectgarbage("count")
        for number = 1, 50 do
            frame(number)
        end
        least = math.min(least, collectgarbage("count") - before)
    end
    collectgarbage("restart")
    assert(least == 0, least .. " KB in 50 frames")
    assert(#hits == 1 and #solutions == 2 and #bones == 20)
end

function tests.a_world_lasts_as_long_as_its_obstacles_and_no_longer()
    local watch = setmetatable({ bolas.new_world(2, { 0, -10 }) }, { __mode = "v" })
    local held = { watch[1]:obstacles() }
    local function collect()
        bolas.new_fields(2)
        collectgarbage()
        collectgarbage()
    end
    collect()
    assert(watch[1] and held[1]:add({ shape = "ball", radius = 1 }))
    held[1] = nil
    collect()
    assert(watch[1] == nil)
end

function tests.the_module_can_be_loaded_again()
    package.loaded.bolas = nil
    local again = require("bolas")
    assert(again ~= bolas and again.new_world(2, { 0, -1 }):state().gravity.y == -1)
end

return tests
