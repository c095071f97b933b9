//! The live engines' interface, with Box2D 3.1.1 as the only engine.

#[path = "../src/box2d_3.rs"]
mod box2d_3;
#[path = "../src/level.rs"]
mod level;

use box2d as b2;
pub use level::*;

/// Box2D 3.1.1.
pub const ENGINES_2D: &[LiveEngine<2>] = &[LiveEngine { name: "box2d-3.1", build: box2d_3::build }];
/// None.
pub const ENGINES_3D: &[LiveEngine<3>] = &[];
