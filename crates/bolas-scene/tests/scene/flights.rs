//! Each key of a shot's world reaches the library, in the right unit.

use crate::{assert_near, report};
use serde_json::Value;

/// One second of a shot along x at 10, with no gravity.
fn shot(keys: &str, world: &str) -> Value {
    let shot = format!(
        "[[shot]]\nfrom = [0, 0]\nvelocity = [10, 0]\nrestitution = 1\nfriction = 0\n{keys}"
    );
    report(format!("gravity = [0, 0]\nsteps = 60\n{world}\n{shot}"))["shots"][0].take()
}

#[test]
fn gravity_and_step_default_to_the_engines_own() {
    let defaults = |engine: &str, from: &str| {
        let report = report(format!("{engine}\nshot = [{{ from = {from}, velocity = {from} }}]"));
        (report["gravity"].to_string(), 1.0 / report["dt"].as_f64().unwrap())
    };
    assert_eq!(defaults("", "[0, 0]"), ("[0.0,-9.81]".into(), 60.0));
    assert_eq!(defaults("engine = 'godot'", "[0, 0]"), ("[0.0,980.0]".into(), 60.0));
    assert_eq!(defaults("engine.name = 'godot'", "[0, 0, 0]"), ("[0.0,-9.8,0.0]".into(), 60.0));
    assert_eq!(defaults("engine = 'avian'", "[0, 0]").1, 64.0);
    assert_eq!(defaults("engine = 'avian'\ndt = ' 1 / 50 '", "[0, 0]").1, 50.0);
}

#[test]
fn a_shots_own_engine_keeps_the_scenes_gravity_and_step() {
    let own = "{ order = 'accelerate-damp-move', damping_law = 'reciprocal' }";
    for (engine, height) in [("'avian'", -1.0 / 36.0), (own, -1.0 / 6.0)] {
        let shot = format!("shot = [{{ engine = {engine}, from = [0, 0], velocity = [10, 10] }}]");
        let report = report(format!("gravity = [0, -10]\n{shot}"));
        assert_near(&report["shots"][0]["positions"][120], &[20.0, height], 1e-9);
    }
}

#[test]
fn every_shape_is_hit_where_it_stands() {
    let shapes = [
        "shape = 'box', center = [6, 0], half_extents = [1, 2]",
        "shape = 'box', center = [7, 0], half_extents = [1, 2], angle = 90",
        "shape = 'box', center = [6.5, 0], half_extents = [1, 2], radius = 0.5",
        "shape = 'circle', center = [6, 0], radius = 1",
        "shape = 'capsule', from = [5.5, -1], to = [5.5, 1], radius = 0.5",
        "shape = 'plane', point = [5, 9], normal = [-3, 0]",
        "shape = 'polygon', points = [[5, -1], [8, 0], [5, 1]]",
        "shape = 'chain', points = [[9, 9], [5, 1], [5, -1]]",
        "shape = 'circle', center = [6, 1], radius = 1, velocity = [0, -2]",
        "shape = 'circle', center = [6, 4], radius = 1, track = [{ time = 0, position = [6, 4] }, { time = 0.2, position = [6, 0] }]",
        "shape = 'circle', center = [8, 2], radius = 1, pivot = [8, 0], spin = 180",
    ];
    for shape in shapes {
        let far = "{ shape = 'circle', center = [0, 50], radius = 1 }";
        let hit = &shot("", &format!("collider = [{far}, {{ {shape} }}]"))["hits"][0];
        assert_eq!(hit["collider"], 1, "{shape}");
        assert_near(&hit["point"], &[5.0, 0.0], 1e-4);
        assert_near(&hit["normal"], &[-1.0, 0.0], 1e-4);
    }
}

#[test]
fn a_box_turns_about_its_axis_in_three_dimensions() {
    let report = report(
        "gravity = [0, 0, 0]\nshot = [{ from = [0, 0, 0], velocity = [10, 0, 0] }]
        collider = [{ shape = 'box', center = [8, 0, 0], half_extents = [1, 2, 3], axis = [0, 5, 0], angle = 90 }]",
    );
    assert_near(&report["shots"][0]["hits"][0]["point"], &[5.0, 0.0, 0.0], 1e-9);
}

#[test]
fn layers_choose_the_wall() {
    let wall = |x, layer| {
        format!("{{ shape = 'plane', point = [{x}, 0], normal = [-1, 0], layer = {layer} }}")
    };
    let walls = format!("collider = [{}, {}]", wall(3, 2), wall(6, 1));
    assert_near(&shot("", &walls)["hits"][0]["time"], &[0.3], 1e-9);
    assert_near(&shot("layers = [1]", &walls)["hits"][0]["time"], &[0.6], 1e-9);
}

#[test]
fn a_path_stops_where_it_is_told_and_says_why() {
    let planet = "planet = [{ position = [6, 0], gm = 0, radius = 1 }]";
    let stopped = shot("max_bounces = 0", planet);
    assert_eq!((&stopped["ending"], &stopped["hits"][0]["planet"]), (&"hit".into(), &0.into()));
    assert_eq!(stopped["positions"].as_array().unwrap().len(), 31);
    assert_eq!(shot("max_length = 2", planet)["ending"], "length");
    assert_eq!(shot("stop_at_rest = true\ndamping = 50", "engine = 'box2d-3.1'")["ending"], "rest");
}

#[test]
fn a_bounce_without_the_engines_rule_is_flagged_and_ends_trust() {
    let wall = "collider = [{ shape = 'plane', point = [5.05, 0], normal = [-1, 0] }]";
    let [exact, ideal] = ["rapier", "bullet"]
        .map(|name| shot("radius = 0.5", &format!("engine = '{name}'\n{wall}")));
    assert_eq!((&exact["ideal_bounce"], &ideal["ideal_bounce"]), (&false.into(), &true.into()));
    assert_eq!(ideal["doubt"], "ideal_bounce");
    assert!(ideal["trusted_steps"].as_u64() <= ideal["hits"][0]["step"].as_u64());
}

#[test]
fn a_spinning_shot_curves_into_a_circle() {
    // It turns at magnus × spin, which is one radian a second, on a radius of 10.
    let end = shot("radius = 0.1\nmagnus = 0.1\nspin = 572.9578", "")["positions"][60].take();
    assert_near(&end, &[10.0 * 1f64.sin(), 10.0 * (1.0 - 1f64.cos())], 1e-4);
}

#[test]
fn fields_push_as_their_keys_say() {
    let end = |keys, world| shot(keys, world)["positions"][60].take();
    assert_near(
        &end("", "region = [{ center = [0, 0], radius = 99, acceleration = [0, 4] }]"),
        &[10.0, 2.0],
        1e-9,
    );
    assert_near(&end("", "planet = [{ position = [99, 0], pull = 4 }]"), &[12.0, 0.0], 1e-9);
    assert_near(
        &end("", "planet = [{ position = [99, 0], pull = 4, range = 9 }]"),
        &[10.0, 0.0],
        1e-9,
    );
    // x = ln(1 + k v t) / k, and no drag at all on a shot that keeps up with the wind.
    assert_near(&end("drag = 0.1", ""), &[10.0 * 2f64.ln(), 0.0], 1e-6);
    assert_near(&end("drag = 0.1", "wind = [10, 0]"), &[10.0, 0.0], 1e-9);
}
