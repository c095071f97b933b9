//! Changes to what exists, each of which keeps the whole state consistent.

mod bodies;
mod cut;
mod finish;
mod links;
mod parts;
mod pins;
mod reel;
mod remesh;
mod root_axes;
mod skinned;
mod tear;
mod teleport;

pub use teleport::Teleport;

pub(crate) use cut::can_cut;
pub(crate) use finish::{clear_fault, finish_rope};
