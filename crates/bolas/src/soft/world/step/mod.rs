//! What happens in a frame and in each of its steps.

mod breaking;
mod cloth_poses;
mod drive;
mod frames;
mod pace;
mod sleep;
mod snags;
mod stages;

pub use frames::Advance;
