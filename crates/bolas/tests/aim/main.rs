//! Aiming. Solutions are checked by flying them with a `Predictor`, which knows nothing of aims.

mod degenerate;
#[path = "../support/dice.rs"]
mod dice;
mod frames;
mod known;
mod obstacles;
mod reach;
mod round_trip;

use bolas::{Engine, Fields, Prediction, Predictor, Shot, Solution};

fn engine(name: &str) -> Engine<2> {
    Engine::named(name).unwrap().gravity([0.0, -10.0])
}

fn origin() -> Shot<f64, 2> {
    Shot::at([0.0, 0.0])
}

fn distance<const D: usize>(a: [f64; D], b: [f64; D]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

#[track_caller]
fn assert_near<const D: usize>(actual: [f64; D], expected: [f64; D], tolerance: f64) {
    assert!(distance(actual, expected) <= tolerance, "{actual:?} is not {expected:?}");
}

/// Where a solution is at its own time of arrival.
fn flown<const D: usize>(
    engine: &Engine<D>,
    fields: &Fields<D>,
    shot: &Shot<f64, D>,
    solution: &Solution<f64, D>,
) -> [f64; D] {
    let mut path = Prediction::new();
    let steps = (solution.time / engine.current_dt()) as usize + 2;
    let predictor = Predictor::new(engine).fields(fields).steps(steps);
    predictor.predict_into(&solution.launch(shot), &mut path).unwrap();
    path.at_time(solution.time).unwrap().position
}
