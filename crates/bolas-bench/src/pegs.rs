//! The `pegs` benchmarks.

pub(crate) fn run() {}
