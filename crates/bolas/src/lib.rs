//! Things that games throw and things that dangle.

#![forbid(unsafe_code)]

mod aim;
mod engine;
mod error;
mod fields;
mod fit;
mod flight;
mod math;
mod obstacles;
mod predict;
mod shape;

pub use aim::*;
pub use engine::*;
pub use error::{Error, ErrorKind, Result};
pub use fields::*;
pub use fit::*;
pub use flight::*;
pub use math::Real;
pub use obstacles::*;
pub use predict::*;
pub use shape::*;
