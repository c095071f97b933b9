//! The `aim` benchmarks.

pub(crate) fn run() {}
