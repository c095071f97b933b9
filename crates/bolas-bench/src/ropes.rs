//! The `ropes` benchmarks.

pub(crate) fn run() {}
