//! A fan of shots among planets: a `Volley` beside the loop that a game would write.

use crate::timing::per_call;
use bolas::{Engine, Fields, Planet, Prediction, Predictor, Shot, Volley};
use std::hint::black_box;

const SHOTS: usize = 256;
const STEPS: usize = 180;
const GM: f64 = 300.0;

pub(crate) fn run() {
    println!("{SHOTS} shots of {STEPS} steps under Rapier's rule, every position kept.");
    println!("The loop is written for the one case, in f64; `Predictor` is the general route.\n");
    println!(
        "| Axes | Planets | Volley, µs | Plain loop, µs | Ratio | `Predictor`, µs | Ratio | Largest gap |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for planets in [1, 3, 8] {
        compare::<2>(planets);
    }
    compare::<3>(3);
}

fn on_circle<const D: usize>(radius: f64, turns: f64) -> [f64; D] {
    let (sine, cosine) = (turns * std::f64::consts::TAU).sin_cos();
    std::array::from_fn(|axis| radius * [cosine, sine, 0.3 * cosine * sine][axis])
}

fn compare<const D: usize>(count: usize) {
    let engine = Engine::named("rapier").unwrap().gravity([0.0; D]);
    let planets: Vec<[f64; D]> =
        (0..count).map(|k| on_circle(60.0, k as f64 / count as f64)).collect();
    let fields = planets
        .iter()
        .map(|at| Planet::inverse_square(*at, GM))
        .fold(Fields::new(), Fields::planet);
    let fan: Vec<[f64; D]> = (0..SHOTS).map(|k| on_circle(14.0, k as f64 / SHOTS as f64)).collect();
    let shot = Shot::at([0.0; D]);

    let mut volley = Volley::new(STEPS);
    let together =
        per_call(|| volley.fly(&engine, &fields, &shot, black_box(&fan).iter().copied()));

    let coefficients = engine.coefficients(None).unwrap();
    let mut paths = vec![[[0.0; D]; STEPS + 1]; fan.len()];
    let singly = per_call(|| {
        for (path, velocity) in paths.iter_mut().zip(black_box(&fan)) {
            fly_one(coefficients, &planets, *velocity, black_box(path));
        }
    });

    let predictor = Predictor::new(&engine).fields(&fields).steps(STEPS).tolerance(f64::INFINITY);
    let mut path = Prediction::new();
    let predicted = per_call(|| {
        fan.iter().for_each(|velocity| {
            predictor.predict_into(&shot.velocity(*velocity), &mut path).unwrap()
        });
    });

    let pairs = paths.iter().enumerate().flat_map(|(shot, path)| volley.dots(shot).zip(path));
    let gap = pairs.flat_map(|(a, b)| (0..D).map(move |k| (a[k] - b[k]).abs())).fold(0.0, f64::max);
    println!(
        "| {D} | {count} | {:.0} | {:.0} | {:.1}x | {:.0} | {:.1}x | {gap:.0e} |",
        together * 1e6,
        singly * 1e6,
        singly / together,
        predicted * 1e6,
        predicted / together,
    );
}

/// One shot, with no ranges, surfaces, drag or speed cap to look out for.
fn fly_one<const D: usize>(
    [a, b, c, d]: [f64; 4],
    planets: &[[f64; D]],
    mut velocity: [f64; D],
    path: &mut [[f64; D]; STEPS + 1],
) {
    let mut position = path[0];
    for dot in &mut path[1..] {
        let mut pull = [0.0; D];
        for planet in planets {
            let toward: [f64; D] = std::array::from_fn(|axis| planet[axis] - position[axis]);
            let square: f64 = toward.iter().map(|part| part * part).sum();
            let scale = GM / (square * square.sqrt());
            pull = std::array::from_fn(|axis| pull[axis] + toward[axis] * scale);
        }
        position = std::array::from_fn(|k| position[k] + (velocity[k] * c + pull[k] * d));
        velocity = std::array::from_fn(|k| velocity[k] * a + pull[k] * b);
        *dot = position;
    }
}
