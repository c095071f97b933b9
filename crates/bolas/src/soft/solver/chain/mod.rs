//! The chain solver, which solves each rope whole, eight at a time in SIMD lanes. `step.rs` lists
//! its stages.
//!
//! Ropes are copied into the lanes for a step and out again, so any eight can share a batch. Each
//! lane has its own sub-steps and passes, and a finished lane waits unchanged for the others.

mod bending;
mod bones;
mod contact_rows;
mod contacts;
mod convergence;
mod crossings;
mod detect;
mod forces;
mod heap;
mod heap_batch;
mod integrate;
mod nearby;
mod other_shapes;
mod pins;
mod rods;
mod rows;
mod segments;
mod step;
mod substep;
mod sweep;
mod taken_rope;
mod transfer;

pub(crate) use heap::Heaps;
pub(crate) use step::Chains;
pub(crate) use taken_rope::TakenRope;
