//! The shipped scenes do what they say, with no solver settings.

use crate::{read, report};
use serde_json::Value;

/// Runs a scene, and checks that no rope in it stretches by 0.5% or is set aside.
fn taut(name: &str) -> Value {
    let report = report(&read(format!("scenes/{name}.toml")));
    for rope in report["ropes"].as_array().unwrap() {
        assert!(rope["worst_stretch"].as_f64().unwrap() < 0.005, "{}", rope["worst_stretch"]);
    }
    assert!(report["events"].as_array().unwrap().iter().all(|event| event["kind"] != "set_aside"));
    report
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= tolerance, "{found} is not {expected}");
}

fn path(mover: &Value) -> Vec<[f64; 2]> {
    serde_json::from_value(mover["frames"].clone()).unwrap()
}

#[test]
fn the_tail_trails_its_runner_through_the_portal() {
    let report = taut("tail");
    for (frame, [x, _]) in path(&report["anchors"][0]).into_iter().enumerate() {
        assert_near(&report["ropes"][0]["frames"][frame][12][0], x - 0.9, 0.5);
    }
}

#[test]
fn the_ball_gets_across_the_bridge() {
    let [x, y] = path(&taut("rolling-ball")["bodies"][0]).pop().unwrap();
    assert!(x > 10.5 && (y + 0.5).abs() < 0.02, "{x}, {y}");
}

#[test]
fn the_sweet_follows_its_dots_into_the_bowl() {
    let report = taut("cut-the-rope");
    assert_near(&report["predictions"][0]["worst_miss"], 0.0, 0.01);
    let [x, y] = path(&report["particles"][0]).pop().unwrap();
    assert!((4.5..6.5).contains(&x) && (0.3..1.5).contains(&y), "{x}, {y}");
}

#[test]
fn the_winch_lifts_its_crate_by_what_it_winds_in() {
    assert_near(&taut("winch")["bodies"][0]["frames"][200][1], 3.6, 0.1);
}

#[test]
fn the_runner_swings_to_the_far_ledge() {
    let [x, y] = path(&taut("grapple")["particles"][0]).pop().unwrap();
    assert!(x > 16.5 && (y - 5.4).abs() < 0.02, "{x}, {y}");
}

#[test]
fn the_hammock_keeps_its_ball_and_does_not_throw_it() {
    let mut report = report(&read("scenes/hammock.toml"));
    // Ropes that are solved with a cloth give more than others under a blow.
    let mut ropes = report["ropes"].as_array().unwrap().iter();
    assert!(ropes.all(|rope| rope["worst_stretch"].as_f64().unwrap() < 0.01));
    let frames = report["bodies"][0]["frames"].take();
    let frames: Vec<[f64; 3]> = serde_json::from_value(frames).unwrap();
    assert!(frames[60..].iter().all(|[x, y, z]| (0.5..1.0).contains(y) && x.hypot(*z) < 0.3));
}
