//! Predictions beside the real engines. Add `-- --nocapture` to see the tables.

mod boards;
mod levels;
mod situations;

use bolas::{Prediction, Predictor};
use bolas_live::{Level, LiveEngine};

/// One shot, predicted and flown.
struct Trial<const D: usize> {
    path: Prediction<f64, D>,
    /// The distance between the two at each step.
    misses: Vec<f64>,
}

impl<const D: usize> Trial<D> {
    fn new(live: &LiveEngine<D>, level: &Level<D>, steps: usize) -> Self {
        let (engine, obstacles) = (live.engine(level), level.obstacles());
        let mut path = Prediction::new();
        let predictor = Predictor::new(&engine).obstacles(&obstacles).steps(steps);
        predictor.predict_into(&live.shot(&level.ball), &mut path).unwrap();
        Self::of(path, &live.fly(level, steps))
    }

    fn of(path: Prediction<f64, D>, real: &[[f64; D]]) -> Self {
        let distance = |(a, b): (&[f64; D], &[f64; D])| {
            a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
        };
        Self { misses: path.positions().iter().zip(real).map(distance).collect(), path }
    }

    fn worst_until(&self, step: usize) -> f64 {
        self.misses.iter().take(step + 1).fold(0.0, |worst, miss| miss.max(worst))
    }

    fn trust_held(&self) -> bool {
        self.worst_until(self.path.trusted_steps()) <= self.path.tolerance()
    }

    /// The bounces that the ball has come out of by a step.
    fn bounces_before(&self, step: usize) -> usize {
        self.path.hits().iter().filter(|hit| hit.step + 1 < step).count()
    }
}

/// The value that this share of them are at or under.
fn quantile<T: Copy + PartialOrd>(values: impl IntoIterator<Item = T>, share: f64) -> T {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap());
    values[((values.len() - 1) as f64 * share) as usize]
}
