//! One module for each table of a scene file: its keys, and what the library makes of them.

pub(crate) mod aim;
pub(crate) mod anchor;
pub(crate) mod chain;
pub(crate) mod character;
pub(crate) mod cloth;
pub(crate) mod collider;
pub(crate) mod edit;
pub(crate) mod engine;
mod environment;
mod launches;
mod level;
pub(crate) mod names;
pub(crate) mod objects;
pub(crate) mod parts;
pub(crate) mod picture;
mod pins;
pub(crate) mod planet;
pub(crate) mod region;
mod resources;
pub(crate) mod rope;
pub(crate) mod shot;
pub(crate) mod top;
mod track;
