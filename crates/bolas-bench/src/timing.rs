//! Clocks. All but [`by_wall`] count this thread's CPU time, which other processes disturb little.

use cpu_time::ThreadTime;
use std::hint::black_box;
use std::time::Instant;

/// Seconds that one call of `work` takes.
pub(crate) fn once(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The same by the wall clock, for work that several threads share.
pub(crate) fn by_wall(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Seconds per call of `work`: the quickest of nine batches of at least 20 ms each.
pub(crate) fn per_call<R>(mut work: impl FnMut() -> R) -> f64 {
    let mut batch = |calls: u32| once(|| (0..calls).for_each(|_| drop(black_box(work()))));
    let mut calls = 1;
    while batch(calls) < 0.02 {
        calls *= 2;
    }
    (0..9).map(|_| batch(calls)).fold(f64::INFINITY, f64::min) / f64::from(calls)
}

/// Runs that all do the same steps, with each stretch of steps counted at its quickest. A busy
/// neighbour then costs a long run no more than a short one.
pub(crate) struct Quickest {
    steps: usize,
    stretches: Vec<f64>,
}

impl Quickest {
    const STRETCH: usize = 20;

    pub(crate) fn new(steps: usize) -> Self {
        Self { steps, stretches: vec![f64::INFINITY; steps.div_ceil(Self::STRETCH)] }
    }

    /// Adds a run. `time` takes that many further steps, and returns their seconds.
    pub(crate) fn run(&mut self, mut time: impl FnMut(usize) -> f64) {
        for (index, best) in self.stretches.iter_mut().enumerate() {
            *best = best.min(time(Self::STRETCH.min(self.steps - index * Self::STRETCH)));
        }
    }

    pub(crate) fn per_step(&self) -> f64 {
        self.stretches.iter().sum::<f64>() / self.steps as f64
    }
}
