//! Finds the islands, chooses a kernel for each, and shares them among threads.

mod carry;
mod choice;
mod heap_jobs;
mod islands;
mod line_solvers;
#[cfg(feature = "threads")]
mod network_jobs;
mod solve;
mod splices;
mod workers;

pub(crate) use islands::Islands;
pub(crate) use solve::Schedule;
