local bolas = require("bolas")
local near = require("expect").near

local tests = {}

local function run(world, steps)
    for _ = 1, steps do
        world:step(1 / 60)
    end
end

function tests.a_rope_bears_its_weight()
    local world = bolas.new_world(2, { 0, -10 })
    local lamp = world:add_rope({ from = { 0, 3 }, to = { 0, 1 }, segments = 4, mass = 0.2, weights = { { at = -1, mass = 5 } } })
    run(world, 10)
    near(world:rope_tensions(lamp), { 51.75, 51.25, 50.75, 50.25 }, 0.01)
    near(world:rope_positions(lamp), { 0, 3, 0, 2.5, 0, 2, 0, 1.5, 0, 1 }, 1e-3)
    local top = world:particle_state(world:rope_particle(lamp, 0))
    assert(top.is_pinned == true and top.rope == lamp and top.cloth == nil)
end

function tests.no_pins_is_not_the_default_pin()
    local world = bolas.new_world(2, { 0, -10 })
    local loose = world:add_rope({ from = { 0, 0 }, to = { 1, 0 }, pins = {} })
    local held = world:add_rope({ from = { 0, 0 }, to = { 1, 0 } })
    run(world, 60)
    assert(world:rope_positions(loose)[2] < -4 and world:rope_positions(held)[2] == 0)
end

function tests.a_list_grows_and_shrinks_in_the_callers_table()
    local world, out = bolas.new_world(3, { 0, -10, 0 }), {}
    local long = world:add_rope({ from = { 0, 0, 0 }, to = { 3000, 0, 7 }, segments = 3000 })
    assert(world:rope_positions(long, out) == out and #out == 9003 and out[9003] == 7)
    assert(#world:rope_frames(long, 8) == 24001)
    local short = world:add_rope({ points = { 1, 2, 3, 4, 5, 6 } })
    near(world:rope_positions(short, out), { 1, 2, 3, 4, 5, 6 })
end

function tests.a_place_is_a_vector_or_has_a_turn()
    local world = bolas.new_world(2, { 0, 0 })
    local hips = world:add_anchor({ placement = { 1, 0 } })
    local tail = world:add_rope({ from = { 2, 0 }, to = { 3, 0 }, segments = 1, anchor = hips })
    world:teleport(hips, { position = { 10, 0 }, angle = math.pi / 2 }, "reset")
    near(world:rope_positions(tail), { 10, 1, 10, 2 }, 1e-5)
    world:teleport(hips, { x = 0, y = 5, health = 100 }, "reset")
    near(world:rope_positions(tail), { 1, 5, 2, 5 }, 1e-5)
end

function tests.a_vector_may_be_of_another_librarys_type()
    local vector = require("ffi").new("struct { float x, y; }", 3, 4)
    near(bolas.new_world(2, vector):state().gravity, { x = 3, y = 4, z = 0 })
end

function tests.breaks_and_cuts_are_reported()
    local world = bolas.new_world(2, { 0, -10 })
    local weak = world:add_rope({ from = { 0, 0 }, to = { 0, -1 }, break_force = 5 })
    assert(world:advance(1 / 59, {}).steps == 1)
    local event = world:events()[1]
    assert(event.kind == "rope_broke" and event.rope == weak and event.stick == nil)
    local strong = world:add_rope({ from = { 5, 0 }, to = { 5, -1 } })
    assert(world:swipe({ from = { 4, -0.52 }, to = { 6, -0.52 } }) == 1 and world:cuts()[1].rope == strong)
    assert(world:nearest({ 5.1, -0.1 }, math.huge).rope == strong and world:nearest({ 9, 9 }, 1) == nil)
end

function tests.a_cloth_makes_a_mesh()
    local world = bolas.new_world(2, { 0, -10 })
    local flag = world:add_cloth({ across = { 2, 0 }, down = { 0, -1 }, columns = 3, rows = 2, pin_top_edge = true, fabric = "silk" })
    local mesh = world:cloth_surface(flag)
    near(mesh:positions(), { 0, 0, 1, 0, 2, 0, 0, -1, 1, -1, 2, -1 })
    near(mesh:uvs(), { 0, 0, 0.5, 0, 1, 0, 0, 1, 0.5, 1, 1, 1 })
    assert(#mesh:indices() == 12 and #mesh:normals() == 18 and math.abs(mesh:normals()[3]) == 1)
    world:move_pose(flag, { 1, 0, 2, 0, 3, 0, 1, -1, 2, -1, 3, -1 })
    run(world, 1)
    near(world:cloth_positions(flag)[1], 1)
end

function tests.a_restored_world_goes_on_to_the_bit_on_any_threads()
    local world, twin = bolas.new_world(3, { 0, -10, 0 }), bolas.new_world(3, { 0, 0, 0 })
    local obstacles = twin:obstacles()
    world:obstacles():add({ shape = "ball", center = { 1, -1, 0 }, radius = 0.5 })
    local rope = world:add_rope({ from = { 0, 0, 0 }, to = { 3, 0, 0.2 }, segments = 100 })
    run(world, 20)
    twin:restore(world:save())
    twin:set_threads(2)
    run(world, 30)
    run(twin, 30)
    near(twin:rope_positions(rope), world:rope_positions(rope))
    assert(obstacles:state().obstacle_count == 1)
end

local function an_id_outgrows_a_double_and_still_works()
    local obstacles, id = bolas.new_obstacles(2), nil
    local ball = { shape = "ball", center = { 4, 2 }, radius = 1 }
    for _ = 1, 2 ^ 21 + 2 do
        id = obstacles:add(ball)
        if type(id) ~= "number" then
            break
        end
        obstacles:remove(id)
    end
    assert(type(id) == "cdata")
    assert(obstacles:sweep({ from = { 0, 2 }, to = { 9, 2 } }).obstacle == id and obstacles:center(id).x == 4)
end

-- It takes two million calls, so once is enough.
tests.an_id_outgrows_a_double_and_still_works = jit.status() and an_id_outgrows_a_double_and_still_works or nil

return tests
