//! Bounces recorded in the real engines at 60 Hz, with every eighth step kept.

use crate::{distance, engine, fly};
use bolas::{Obstacle, Shot};
use serde_json::Value;

fn vector<const D: usize>(value: &Value) -> [f64; D] {
    std::array::from_fn(|axis| value[axis].as_f64().unwrap())
}

fn worst_miss<const D: usize>(case: &Value) -> f64 {
    let number = |key: &str| case[key].as_f64().unwrap();
    let shape = &case["obstacle"];
    let obstacle = match shape["radius"].as_f64() {
        Some(radius) => Obstacle::ball(vector::<D>(&shape["center"]), radius),
        None => Obstacle::cuboid(vector::<D>(&shape["center"]), vector(&shape["half_extents"])),
    };
    let shot = Shot::new(vector::<D>(&case["from"]), vector(&case["velocity"]))
        .radius(number("radius"))
        .restitution(number("restitution"))
        .friction(number("friction"));
    let engine = engine(case["engine"].as_str().unwrap(), vector(&case["gravity"]));
    let (seen, every) = (case["positions"].as_array().unwrap(), number("every") as usize);
    let path = fly(&engine, &[obstacle], shot, (seen.len() - 1) * every);
    assert!(!path.hits().is_empty() && path.hits().iter().all(|hit| hit.exact));
    let misses = path.positions().iter().step_by(every).zip(seen);
    misses.map(|(predicted, seen)| distance(*predicted, vector(seen))).fold(0.0, f64::max)
}

#[test]
fn every_recorded_bounce_is_followed_to_a_millimetre() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("bounces.json")).unwrap();
    assert_eq!(cases.len(), 24);
    for case in cases {
        let miss =
            if case["from"][2].is_null() { worst_miss::<2>(&case) } else { worst_miss::<3>(&case) };
        println!("{} {} {miss:.1e}", case["engine"], case["case"]);
        assert!(miss < 1e-3, "{} {} is off by {miss}", case["engine"], case["case"]);
    }
}
