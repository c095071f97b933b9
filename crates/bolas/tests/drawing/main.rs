//! What a game draws of its ropes, and what the player points at and cuts.

mod allocation;
mod frames;
mod meshes;
mod picking;
mod swipes;

use bolas::{Rope, RopeId, World};
use proptest::test_runner::{Config, RngSeed};

const DT: f64 = 1.0 / 60.0;

fn seeded() -> Config {
    Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A world with no gravity, and one rope in it.
fn afloat<const D: usize>(rope: &Rope<D>) -> (World<D>, RopeId) {
    let mut world = World::new([0.0; D]).unwrap();
    let rope = world.add_rope(rope).unwrap();
    (world, rope)
}

/// A coil of radius 1 that rises `pitch` for each radian.
fn helix(pitch: f32, segments: usize) -> Rope<3> {
    let angles = (0..=segments).map(|index| 0.3 * index as f32);
    Rope::through(angles.map(|angle| [angle.cos(), angle.sin(), pitch * angle]))
}

fn minus<const D: usize>(a: [f32; D], b: [f32; D]) -> [f32; D] {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

fn dot<const D: usize>(a: [f32; D], b: [f32; D]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn cross(a: [f32; 3], b: [f32; 3]) -> [f32; 3] {
    [[1, 2], [2, 0], [0, 1]].map(|[i, j]| a[i] * b[j] - a[j] * b[i])
}

fn distance<const D: usize>(a: [f32; D], b: [f32; D]) -> f32 {
    dot(minus(a, b), minus(a, b)).sqrt()
}

#[track_caller]
fn assert_near<const D: usize>(got: [f32; D], wanted: [f32; D], within: f32) {
    assert!(distance(got, wanted) <= within, "{got:?} is not within {within} of {wanted:?}");
}
