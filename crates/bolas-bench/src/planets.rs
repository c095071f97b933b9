//! The `planets` benchmarks.

pub(crate) fn run() {}
