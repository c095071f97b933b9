//! The solid things that shots bounce off and ropes lie on.

mod cast;
mod collection;
mod combine;
mod definition;
mod erased;
mod geometry;
mod id;
mod index;
mod level;
mod obstacle;
mod outline;
mod points;
mod query;
mod set;
mod solid;
mod sweep;
mod tree;
mod variant;
pub(crate) mod whole;

pub use collection::Obstacles;
pub use combine::Combine;
pub use geometry::{Geometry, Vicinity};
pub use id::ObstacleId;
pub use obstacle::Obstacle;
pub use sweep::{Sweep, Touch};

pub(crate) use erased::ErasedGeometry;
pub(crate) use id::PieceId;
pub(crate) use outline::faces;
pub(crate) use set::ObstacleSet;
pub(crate) use solid::{Layers, Material, Solid};
pub(crate) use tree::Tree;
