local bolas = require("bolas")
local refused = require("expect").refused

local tests = {}

function tests.an_error_has_the_librarys_message_and_the_callers_line()
    local world = bolas.new_world(2, { 0, -10 })
    for words, rope in pairs({ ["`mass`"] = { to = { 1, 0 }, mass = -1 }, ["`to`"] = { to = { 1 } } }) do
        local line
        local message = refused(words, function()
            line = debug.getinfo(1, "l").currentline + 1
            world:add_rope(rope)
        end)
        assert(message:find("refusals.lua:" .. line .. ": bolas: ", 1, true), message)
    end
    refused("box2d-2.4", bolas.new_engine, 2, { name = "box2d-24" })
end

function tests.a_value_of_the_wrong_form_is_named()
    local world = bolas.new_world(2, { 0, -10 })
    for words, rope in pairs({
        ["no setting `lenght`"] = { lenght = 2 },
        ["no setting `pin_count`"] = { pin_count = 2 },
        ["`mass` must be a number, not \"2\""] = { mass = "2" },
        ["`mass` must be a number, not false"] = { mass = false },
        ["`segments` must be a whole number"] = { segments = 2.5 },
        ["from 0 to 2147483647, not -1"] = { segments = -1 },
        ["`from` must be 2 numbers, not 3"] = { from = 3 },
        ["`from` must be 2 numbers, not \"xy\""] = { from = "xy" },
        ["`from` must be 2 numbers, not this table"] = { from = { 1, 2, 0, 4 } },
        ["z of 0"] = { from = { 1, 2, 3 } },
        ["`points` must have 2 numbers for each point"] = { points = { 1, 2, 3 } },
        ["`points` must be a list"] = { points = { x = 1, y = 2 } },
        ["`pins` must be a list"] = { pins = 0 },
        ["`mass` must be a number, not nil"] = { weights = { { at = 1 } } },
        ["`layers` must be numbers from 0 to 63"] = { layers = { 64 } },
        ["`layers` must be a list"] = { layers = { [3] = true } },
        ["`sleeps` must be true or false"] = { sleeps = 0 },
        ["`anchor` must be an id"] = { anchor = {} },
    }) do
        refused(words, world.add_rope, world, rope)
    end
    assert(#world:ropes() == 0)
    refused("`gravity` must be 3 numbers", bolas.new_world, 3, { 0, -10 })
    refused("`dimension` must be 2 or 3", bolas.new_world, { 0, -10 })
    refused("`name` must be text", bolas.new_engine, 2, { name = "ideal\0" })
    refused("\"cuboid\"", world:obstacles().add, world:obstacles(), { shape = "box" })
    refused("`snapshot` must be a string", world.restore, world, nil)
    refused("`out` must be a table", world.ropes, world, 1)
    local engine = bolas.new_engine(2, { name = "ideal" })
    refused("`speed_limits` must be a list of 2", engine.aim_solve, engine, {}, { speed_limits = { 1 } })
    refused("`count` must be a whole number", engine.dots_by_step, engine, {}, 1, -1)
end

function tests.arrays_that_share_a_count_must_agree()
    for _, log in ipairs({ { positions = {}, times = { 0, 1 } }, { positions = { 0, 0, 1, 1 }, steps = { 0 } } }) do
        refused("but `positions` has", bolas.engine_fit, 2, { logs = { log } })
    end
end

function tests.a_handle_must_be_alive_and_of_the_right_kind()
    local world, engine = bolas.new_world(2, { 0, -10 }), bolas.new_engine(2, { name = "ideal" })
    local rope, obstacles = world:add_rope({ to = { 1, 0 } }), world:obstacles()
    world:remove_rope(rope)
    refused("no longer exists", world.rope_state, world, rope)
    refused("with a colon", world.step, 1 / 60)
    refused("with a colon", engine.predict, {}, {})
    refused("`obstacles` must be a bolas.Obstacles", engine.predict, engine, {}, { obstacles = world })
    refused("3D", engine.predict, engine, {}, { obstacles = bolas.new_obstacles(3) })
    obstacles:destroy()
    assert(obstacles:state().obstacle_count == 0)
    world:destroy()
    world:destroy()
    refused("destroyed", world.step, world, 1 / 60)
    refused("`obstacles` has been destroyed", engine.predict, engine, {}, { obstacles = obstacles })
end

function tests.no_argument_of_any_method_crashes_it()
    local world, engine = bolas.new_world(2, { 0, -10 }), bolas.new_engine(2, { name = "ideal" })
    local rope = world:add_rope({ to = { 1, 0 } })
    local values = { 0, 1, -1, 0.5, 0 / 0, math.huge, 2 ^ 40, "x", true, false, {}, { 1, 2 }, { {} }, print, rope }
    local handles = { world, engine, world:obstacles(), bolas.new_fields(2), bolas.new_mesh(2), engine:predict({}), bolas.new_answer(2) }
    local seed, calls = 1, 0
    local function any()
        seed = seed * 16807 % 2147483647
        local value = values[seed % (#values + 1)]
        return type(value) == "table" and { unpack(value) } or value
    end
    for _, handle in ipairs(handles) do
        local names = {}
        for name, method in pairs(getmetatable(handle)) do
            names[#names + 1] = type(method) == "function" and name ~= "destroy" and name or nil
        end
        table.sort(names)
        for _, name in ipairs(names) do
            for _ = 1, 150 do
                local ok, message = pcall(handle[name], handle, any(), any(), any(), any())
                assert(ok or message:find("bolas: ", 1, true) and not message:find("a bug"), ("%s: %s"):format(name, message))
                calls = calls + 1
            end
        end
    end
    assert(calls > 15000)
end

return tests
