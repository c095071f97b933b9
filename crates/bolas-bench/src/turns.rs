//! Times solvers in turn, so that a change in the machine's load reaches all of them alike.

use crate::timing;
use glam::Vec3;

/// A solver with its scene. Steps are numbered from 1, and frame 0 is the start.
pub(crate) trait Contender {
    /// Work before a step that is not timed.
    fn prepare(&mut self, _frame: usize) {}
    fn step(&mut self, frame: usize);
    /// See [`mean_stretch`].
    fn stretch(&self) -> f64;
}

/// Builds a contender afresh for each round.
pub(crate) type Entry<'a, 'scene> = &'a dyn Fn() -> Box<dyn Contender + 'scene>;

/// The mean strain of edges, from their ends and rest lengths. A squeezed edge counts as 0.
pub(crate) fn mean_stretch(edges: impl ExactSizeIterator<Item = ([Vec3; 2], f32)>) -> f64 {
    let count = edges.len() as f64;
    let strains = edges.map(|([a, b], rest)| f64::from(a.distance(b) / rest) - 1.0);
    // A NaN must not pass for a good result.
    let stretches = strains.map(|one| if one.is_nan() { f64::INFINITY } else { one.max(0.0) });
    stretches.sum::<f64>() / count
}

pub(crate) struct Record {
    /// Of each step, in its quickest round.
    seconds: Vec<f64>,
    /// The highest after any step.
    pub(crate) stretch: f64,
}

impl Record {
    pub(crate) fn mean(&self) -> f64 {
        self.seconds.iter().sum::<f64>() / self.seconds.len() as f64
    }

    /// The first step is left out, since it sets the solver up.
    pub(crate) fn worst(&self) -> f64 {
        self.seconds[1..].iter().copied().fold(0.0, f64::max)
    }

    /// Table cells: the mean and worst step in milliseconds, and the stretch.
    pub(crate) fn cells(&self) -> String {
        let [mean, worst] = [self.mean() * 1e3, self.worst() * 1e3];
        format!("{mean:.3} | {worst:.3} | {:.4}%", self.stretch * 100.0)
    }

    /// A table cell: the mean and worst step as multiples of another's.
    pub(crate) fn times(&self, other: &Self) -> String {
        format!("{:.2} ({:.2})", self.mean() / other.mean(), self.worst() / other.worst())
    }
}

/// Runs the same steps of each entry, and returns their records in order.
pub(crate) fn in_turn(steps: usize, entries: &[Entry]) -> Vec<Record> {
    const ROUNDS: usize = 3;
    /// Long enough that a solver mostly finds its data in the cache.
    const TURN: usize = 20;
    let blank = |_| Record { seconds: vec![f64::INFINITY; steps], stretch: 0.0 };
    let mut records: Vec<Record> = entries.iter().map(blank).collect();
    for round in 0..ROUNDS {
        let mut contenders: Vec<_> = entries.iter().map(|build| build()).collect();
        for first in (0..steps).step_by(TURN) {
            for (contender, record) in contenders.iter_mut().zip(&mut records) {
                for step in first..steps.min(first + TURN) {
                    contender.prepare(step + 1);
                    let seconds = timing::once(|| contender.step(step + 1));
                    record.seconds[step] = record.seconds[step].min(seconds);
                    if round == 0 {
                        record.stretch = record.stretch.max(contender.stretch());
                    }
                }
            }
        }
    }
    records
}
