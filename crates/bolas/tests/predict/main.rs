//! Predictions through fields and off obstacles.

mod complaints;
mod recordings;

use bolas::{Engine, Obstacle, Obstacles, Prediction, Predictor, Shot};

/// The engines whose own rule for contacts is followed.
const RULED: [&str; 5] = ["box2d-2.4", "box2d-3.1", "box2d-3.2", "rapier", "chipmunk"];

fn engine<const D: usize>(name: &str, gravity: [f64; D]) -> Engine<D> {
    Engine::named(name).unwrap().gravity(gravity).dt(1.0 / 60.0)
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
    predictor.predict(&shot, &mut path).unwrap();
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
