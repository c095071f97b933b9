//! Shots among pegs and turned boxes, recorded in the real engines with every tenth step kept.

use crate::{assert_near, report};
use serde_json::Value;

#[test]
fn no_recorded_ball_strays_from_a_trusted_step_and_most_are_trusted_through_two_bounces() {
    let (mut cases, mut lasting) = (0, 0);
    for line in include_str!("fixtures/boards.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let scene = case["scene"].as_str().unwrap();
        let shot = &report(scene)["shots"][0];
        let trusted = shot["trusted_steps"].as_u64().unwrap() as usize;
        let radius: f64 =
            scene.split("radius=").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
        let seen: Vec<Vec<f64>> = serde_json::from_value(case["positions"].clone()).unwrap();
        println!("{}: trusted to {trusted}", case["engine"]);
        for (step, seen) in (0..=trusted).step_by(10).zip(seen) {
            assert_near(&shot["positions"][step], &seen, 0.04 * radius);
        }
        let bounces: Vec<usize> = serde_json::from_value(case["bounce_steps"].clone()).unwrap();
        cases += 1;
        lasting += usize::from(bounces.iter().take(2).all(|&step| step < trusted));
    }
    assert!(cases == 18 && 2 * lasting > cases, "{lasting} of {cases}");
}
