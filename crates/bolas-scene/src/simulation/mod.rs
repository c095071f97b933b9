//! Builds the scene's world, and steps it while a recorder watches.

mod build;
mod characters;
mod edits;
mod pieces;
mod saving;
mod state;
mod stepping;
mod tracks;

pub(crate) use state::Simulation;
