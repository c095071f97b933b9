//! Each key of an aim reaches the library, in the right unit.

use crate::{assert_near, report};
use serde_json::Value;

fn aim(keys: &str) -> Value {
    report(format!("gravity = [0, -10]\n[[aim]]\nfrom = [0, 0]\n{}", keys.replace("; ", "\n")))["aims"][0].take()
}

#[test]
fn every_kind_of_aim_finds_the_same_textbook_throw() {
    for known in
        ["speed = 14.142135623731", "angle = 45", "time = 2", "apex = 5", "least_speed = true"]
    {
        let solution = &aim(&format!("to = [20, 0]; {known}"))["solutions"][0];
        assert_near(&solution["velocity"], &[10.0, 10.0], 1e-3);
        assert_near(&solution["elevation"], &[45.0], 1e-2);
    }
}

#[test]
fn a_target_moves_alike_by_velocity_by_acceleration_and_by_track() {
    let targets = [
        "to = [30, 0]; target_velocity = [-5, 0]",
        "to = [30, 0]; target_acceleration = [-5, 0]",
        "target_track = [{ time = 0, position = [30, 9] }, { time = 1, position = [20, 0] }]",
    ];
    for target in targets {
        assert_near(
            &aim(&format!("{target}; time = 2"))["solutions"][0]["velocity"],
            &[10.0, 10.0],
            1e-9,
        );
    }
}

#[test]
fn the_shooter_and_the_muzzle_change_what_the_body_is_given() {
    let moving = &aim("to = [20, 0]; time = 2; shooter_velocity = [4, 0]")["solutions"][0];
    assert_near(&moving["velocity"], &[10.0, 10.0], 1e-9);
    assert_near(&moving["muzzle_velocity"], &[6.0, 10.0], 1e-9);
    let turret =
        &aim("to = [21, 1]; angle = 45; muzzle_offset = [1.4142135623731, 0]")["solutions"][0];
    assert_near(&turret["from"], &[1.0, 1.0], 1e-9);
    assert_near(&turret["velocity"], &[10.0, 10.0], 1e-6);
}

#[test]
fn limits_are_in_degrees_and_drop_the_arcs_outside_them() {
    let lob = aim("to = [20, 0]; speed = 20; elevation_limits = [20, 80]");
    assert_eq!(lob["solutions"].as_array().unwrap().len(), 1);
    assert_near(&lob["solutions"][0]["elevation"], &[75.0], 1e-6);
    assert_eq!(aim("to = [20, 0]; time = 2; speed_limits = [0, 9]")["reason"], "outside_limits");
    assert_eq!(
        aim("to = [20, 0]; speed = 20; max_time = 2")["solutions"].as_array().unwrap().len(),
        1
    );
}

#[test]
fn a_blocked_line_names_its_collider_and_a_bank_shot_goes_round() {
    let scene = |bounces| {
        format!(
        "gravity = [0, 0]
        collider = [{{ shape = 'plane', point = [0, 5], normal = [0, -1] }}, {{ shape = 'box', center = [5, 0], half_extents = [1, 1] }}]
        aim = [{{ from = [0, 0], to = [10, 0], speed = 10, restitution = 1, friction = 0, max_time = 2, bounces = {bounces} }}]"
    )
    };
    let direct = report(scene(0))["aims"][0].take();
    assert_eq!((&direct["reachable"], &direct["reason"]), (&false.into(), &"blocked".into()));
    assert_eq!(direct["blocked"][0]["collider"], 1);
    assert_near(&direct["blocked"][0]["blocked_at"], &[4.0, 0.0], 1e-6);
    let bank = report(scene(1))["aims"][0]["solutions"][0].take();
    assert_eq!(bank["bounces"], 1);
    assert_near(&bank["elevation"], &[45.0], 1e-4);
}
