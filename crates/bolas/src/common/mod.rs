//! What both halves of the library use: geometry, obstacles, force fields and errors.

pub(crate) mod arena;
pub(crate) mod buckets;
pub(crate) mod error;
pub(crate) mod fields;
pub(crate) mod lanes;
pub(crate) mod math;
pub(crate) mod min_max;
pub(crate) mod obstacles;
pub(crate) mod pairs;
pub(crate) mod precompiled;
pub(crate) mod reuse;
pub(crate) mod shape;
pub(crate) mod shared;
pub(crate) mod simd;
pub(crate) mod sort;

pub use error::{Error, ErrorKind, Result};
pub use fields::*;
pub use math::Real;
pub use obstacles::*;
