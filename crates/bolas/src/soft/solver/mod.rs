//! Moves particles through one step.
//!
//! [`schedule`] sorts the parts into islands and gives each to a kernel. [`chain`] solves eight
//! plain ropes at a time, [`network`] anything that is joined, stiff or holds a body, [`lines`]
//! cloth and large nets, and [`free`] a particle on its own. [`laws`] has the rules that they
//! share.

mod chain;
mod free;
mod island;
mod laws;
mod lines;
mod network;
mod rod_terms;
mod schedule;

pub(crate) use schedule::{Islands, Schedule};
