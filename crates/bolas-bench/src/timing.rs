//! Clocks. They count this thread's CPU time, so other processes disturb them little.

use cpu_time::ThreadTime;
use std::hint::black_box;

/// Seconds that one call of `work` takes.
pub(crate) fn once(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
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
