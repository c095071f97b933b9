//! The `cloth` benchmarks.

pub(crate) fn run() {}
