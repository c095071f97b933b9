//! Engines, flights, fields, volleys and fits.

mod closed_form;
mod dots;
mod fields;
mod fit;
mod recordings;
mod settings;

use bolas::Engine;
use proptest::test_runner::{Config, RngSeed};

fn engine<const D: usize>(name: &str) -> Engine<D> {
    Engine::named(name).unwrap()
}

fn distance<const D: usize>(a: [f64; D], b: [f64; D]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

#[track_caller]
fn assert_near<const D: usize>(actual: [f64; D], expected: [f64; D], tolerance: f64) {
    assert!(distance(actual, expected) <= tolerance, "{actual:?} is not {expected:?}");
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
