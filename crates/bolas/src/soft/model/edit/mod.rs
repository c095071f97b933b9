//! Changes to what exists, each of which keeps the whole state consistent.

mod bodies;
mod characters;
mod cut;
mod finish;
mod follow_pose;
mod links;
mod parts;
mod pins;
mod reel;
mod remesh;
mod root_axes;
mod scale;
mod skinned;
mod tear;
mod teleport;

pub use teleport::Teleport;

pub(crate) use cut::can_cut;
pub(crate) use finish::{clear_fault, finish_rope};
