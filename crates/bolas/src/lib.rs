//! Things that games throw and things that dangle.

#![forbid(unsafe_code)]

// The golden scenarios name the crate as its users do.
#[cfg(test)]
extern crate self as bolas;

mod aim;
mod arena;
mod cloth;
mod engine;
mod error;
mod fields;
mod fit;
mod flight;
mod math;
mod obstacles;
mod particles;
mod predict;
mod reuse;
mod rope;
mod shape;
mod simd;
mod solver;
mod world;

pub use aim::*;
pub use cloth::*;
pub use engine::*;
pub use error::{Error, ErrorKind, Result};
pub use fields::*;
pub use fit::*;
pub use flight::*;
pub use math::Real;
pub use obstacles::*;
pub use particles::*;
pub use predict::*;
pub use rope::*;
pub use world::*;
