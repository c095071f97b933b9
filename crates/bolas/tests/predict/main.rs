//! Predictions through fields and off obstacles.

mod allocation;
mod complaints;
mod declarations;
#[path = "../support/dice.rs"]
mod dice;
mod extremes;
mod geometry;
mod ideal;
mod levels;
mod obstacles;
mod pool;
mod recordings;
mod shortcuts;
mod spin;
mod stops;
mod trust;

use bolas::{Engine, Obstacle, Obstacles, Prediction, Predictor, Shot};
use proptest::test_runner::{Config, RngSeed};

/// The engines whose own rule for contacts is followed.
const RULED: [&str; 5] = ["box2d-2.4", "box2d-3.1", "box2d-3.2", "rapier", "chipmunk"];
/// Those that have a rule too, but count in pixels in 2D or exist only in 3D.
const ALSO_RULED: [&str; 6] =
    ["godot-physics", "godot-move-and-collide", "matter", "phaser-arcade", "jolt", "godot-jolt"];

fn engine<const D: usize>(name: &str, gravity: [f64; D]) -> Engine<D> {
    Engine::named(name).unwrap().gravity(gravity).dt(1.0 / 60.0)
}

/// A `length_unit` that suits a level in metres, in 2D.
fn unit(name: &str) -> f64 {
    if ALSO_RULED[..4].contains(&name) { 1.0 / 64.0 } else { 1.0 }
}

fn set_of<const D: usize>(obstacles: &[Obstacle<D>]) -> Obstacles<D> {
    let mut set = Obstacles::new();
    for obstacle in obstacles {
        set.add(obstacle).unwrap();
    }
    set
}

fn run<const D: usize>(predictor: Predictor<f64, D>, shot: Shot<f64, D>) -> Prediction<f64, D> {
    let mut path = Prediction::new();
    predictor.predict_into(&shot, &mut path).unwrap();
    path
}

fn fly<const D: usize>(
    engine: &Engine<D>,
    obstacles: &[Obstacle<D>],
    shot: Shot<f64, D>,
    steps: usize,
) -> Prediction<f64, D> {
    run(Predictor::new(engine).obstacles(&set_of(obstacles)).steps(steps), shot)
}

fn distance<const D: usize>(a: [f64; D], b: [f64; D]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

#[track_caller]
fn assert_near<const D: usize>(found: [f64; D], wanted: [f64; D], within: f64) {
    assert!(distance(found, wanted) <= within, "{found:?} is not within {within} of {wanted:?}");
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

fn floor() -> Obstacle<2> {
    Obstacle::cuboid([0.0, -1.0], [1000.0, 1.0])
}

/// Eight staggered rows of pegs above a floor.
fn pegs() -> Vec<Obstacle<2>> {
    let peg = |index: u32| {
        let (column, row) = (f64::from(index % 9), index / 9);
        Obstacle::ball([2.0 * column - 8.0 + f64::from(row % 2), 2.0 + 1.5 * f64::from(row)], 0.3)
    };
    (0..72).map(peg).chain([floor()]).collect()
}

fn ball(from: [f64; 2], velocity: [f64; 2]) -> Shot<f64, 2> {
    Shot::new(from, velocity).radius(0.25).restitution(0.6).friction(0.5)
}

/// The furthest that two paths are apart at any step.
fn worst_gap<const D: usize>(a: &[[f64; D]], b: &[[f64; D]]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| distance(*a, *b)).fold(0.0, f64::max)
}
