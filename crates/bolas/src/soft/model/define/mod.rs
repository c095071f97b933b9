//! The definitions that a game writes, and how each is checked and built.

mod anchor;
mod body;
mod bone_runs;
mod build_chain;
mod build_cloth;
mod build_rope;
mod chain;
mod chain_material;
mod character;
mod cloth;
mod hang;
mod particle;
mod placed;
mod placement;
mod polygons;
mod rope;
mod stick;
mod weld;

pub use anchor::Anchor;
pub use body::Body;
pub use chain::{BoneChain, ChainPreset, Linking};
pub use character::Character;
pub use cloth::{Cloth, ClothPreset};
pub use particle::Particle;
pub use placement::Placement;
pub use rope::Rope;
pub use stick::Stick;

pub(crate) use cloth::ClothDef;
pub(crate) use rope::RopeDef;
