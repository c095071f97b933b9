//! Particles and ropes, against closed forms and against what goes wrong in games.

mod anchors;
mod bodies;
mod budget;
mod collisions;
mod cost;
#[path = "../support/dice.rs"]
mod dice;
mod editing;
mod geometry;
mod hanging;
mod hosting;
mod levels;
mod networks;
mod particles;
mod quality;
mod rods;
mod sleeping;
mod splices;
mod stiffness;

use bolas::{RopeId, World};
use dice::Dice;

const G: f32 = 9.81;
const DT: f64 = 1.0 / 60.0;

fn world() -> World<2> {
    World::new([0.0, -G]).unwrap()
}

fn run<const D: usize>(world: &mut World<D>, steps: usize) {
    (0..steps).for_each(|_| world.step(DT).unwrap());
}

fn distance<const D: usize>(a: [f32; D], b: [f32; D]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

fn positions<const D: usize>(world: &World<D>, rope: RopeId) -> Vec<[f32; D]> {
    world.rope(rope).unwrap().positions().collect()
}

fn tip<const D: usize>(world: &World<D>, rope: RopeId) -> [f32; D] {
    world.rope(rope).unwrap().positions().last().unwrap()
}

fn end<const D: usize>(world: &World<D>, rope: RopeId, index: i32) -> bolas::ParticleId {
    world.rope(rope).unwrap().particle(index).unwrap()
}

fn stretch<const D: usize>(world: &World<D>, rope: RopeId) -> f32 {
    let rope = world.rope(rope).unwrap();
    (rope.length() / rope.rest_length() - 1.0).abs()
}

fn top_speed<const D: usize>(world: &World<D>, rope: RopeId) -> f32 {
    world.rope(rope).unwrap().velocities().map(|v| distance(v, [0.0; D])).fold(0.0, f32::max)
}

/// The largest distance between matching points.
fn apart<const D: usize>(a: &[[f32; D]], b: &[[f32; D]]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| distance(*a, *b)).fold(0.0, f32::max)
}

/// The mean time between upward crossings of zero, from samples `dt` apart.
fn period(samples: &[f32], dt: f64) -> f32 {
    let rises = samples.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<f32> =
        rises.map(|(step, pair)| step as f32 + pair[0] / (pair[0] - pair[1])).collect();
    assert!(times.len() >= 2, "it did not swing");
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f32 * dt as f32
}

#[track_caller]
fn assert_close(got: f32, wanted: f32, share: f32) {
    assert!(
        (got - wanted).abs() <= share * wanted.abs(),
        "{got} is not within {share} of {wanted}"
    );
}
