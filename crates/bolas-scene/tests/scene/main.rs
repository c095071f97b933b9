//! Tests of the scene and log readers.

mod aims;
mod boards;
mod characters;
mod cloths;
mod flights;
mod format;
mod levels;
mod logs;
mod refusals;
mod ropes;
mod runner;
mod timeline;

use bolas_scene::{RunOptions, Scene};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn report_with(text: impl AsRef<[u8]>, options: &RunOptions) -> Value {
    let report = Scene::read("scene.toml", text.as_ref()).and_then(|scene| scene.run(options));
    let mut json = Vec::new();
    report.unwrap_or_else(|error| panic!("{error}")).write_json(&mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}

#[track_caller]
fn report(text: impl AsRef<[u8]>) -> Value {
    report_with(text, &RunOptions::new())
}

#[track_caller]
fn assert_near(found: &Value, expected: &[f64], tolerance: f64) {
    let found: Vec<f64> = match found.as_f64() {
        Some(number) => vec![number],
        None => serde_json::from_value(found.clone()).unwrap(),
    };
    let near = found.len() == expected.len()
        && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near, "{found:?} is not {expected:?}");
}
