//! One shot beside the real engine, and the verdict on many.

use bolas::{Prediction, Predictor};
use bolas_live::{Level, LiveEngine};

/// One shot, predicted and flown.
pub(crate) struct Trial<const D: usize> {
    pub(crate) path: Prediction<f64, D>,
    /// The distance between the two at each step.
    pub(crate) misses: Vec<f64>,
}

impl<const D: usize> Trial<D> {
    pub(crate) fn new(live: &LiveEngine<D>, level: &Level<D>, steps: usize) -> Self {
        let (engine, obstacles) = (live.engine(level), level.obstacles());
        let mut path = Prediction::new();
        let predictor = Predictor::new(&engine).obstacles(&obstacles).steps(steps);
        predictor.predict_into(&live.shot(&level.ball), &mut path).unwrap();
        Self::of(path, &live.fly(level, steps))
    }

    pub(crate) fn of(path: Prediction<f64, D>, real: &[[f64; D]]) -> Self {
        let distance = |(a, b): (&[f64; D], &[f64; D])| {
            a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
        };
        Self { misses: path.positions().iter().zip(real).map(distance).collect(), path }
    }

    pub(crate) fn worst_until(&self, step: usize) -> f64 {
        self.misses.iter().take(step + 1).fold(0.0, |worst, miss| miss.max(worst))
    }

    pub(crate) fn trust_held(&self) -> bool {
        self.worst_until(self.path.trusted_steps()) <= self.path.tolerance()
    }

    fn steps_within(&self, distance: f64) -> usize {
        self.misses.iter().take_while(|&&miss| miss <= distance).count() - 1
    }

    /// How a shot went astray.
    fn story(&self) -> String {
        let (tolerance, trusted) = (self.path.tolerance(), self.path.trusted_steps());
        let left = [1e-3, 1e-2, 1e-1, 1.0].map(|share| self.steps_within(share * tolerance));
        let hits: Vec<_> = self
            .path
            .hits()
            .iter()
            .map(|hit| hit.step)
            .take_while(|&step| step <= left[3])
            .collect();
        format!("trusted to {trusted}; within 0.1%, 1%, 10% and 100% to {left:?}; hits at {hits:?}")
    }

    /// The bounces that the ball has come out of by a step.
    pub(crate) fn bounces_before(&self, step: usize) -> usize {
        self.path.hits().iter().filter(|hit| hit.step + 1 < step).count()
    }
}

/// The value that this share of them are at or under.
pub(crate) fn quantile<T: Copy + PartialOrd>(values: impl IntoIterator<Item = T>, share: f64) -> T {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap());
    values[((values.len() - 1) as f64 * share) as usize]
}

/// The seeds of the boards. The margins of trust were tuned on seeds under a million, and those of
/// Box2D 2.4 on some of these too. `SEED` picks others.
pub(crate) fn seeds() -> std::ops::Range<u64> {
    let first = std::env::var("SEED").map_or(1_000_000, |seed| seed.parse().expect("a number"));
    first..first + 1000
}

/// Prints a row of the table. Returns the share of shots that stayed within the tolerance while they
/// were trusted, and the median of their trusted bounces.
pub(crate) fn summarise<const D: usize>(
    name: &str,
    kind: &str,
    trials: &[Trial<D>],
) -> (f64, usize) {
    let held =
        trials.iter().filter(|trial| trial.trust_held()).count() as f64 / trials.len() as f64;
    let median = |of: &dyn Fn(&Trial<D>) -> usize| quantile(trials.iter().map(of), 0.5);
    let bounces = median(&|trial| trial.bounces_before(trial.path.trusted_steps()));
    let steps = median(&|trial| trial.path.trusted_steps());
    let really = median(&|trial| trial.steps_within(trial.path.tolerance()));
    println!("| `{name}` {D}D | {kind} | {:.1}% | {bounces} | {steps} | {really} |", 100.0 * held);
    for (seed, trial) in seeds().zip(trials).filter(|(_, trial)| !trial.trust_held()).take(8) {
        println!("    seed {seed}: {}", trial.story());
    }
    (held, bounces)
}
