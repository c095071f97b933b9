//! Flies shots in real physics engines, to check the predictions against.
//!
//! It needs a C++ compiler, Box2D 2.4 and Chipmunk 7: on Debian, `libbox2d-dev` and
//! `libchipmunk-dev`. The folder `box2d-3.1` runs the same checks against Box2D 3.1.1.
//! The folder `hosted` holds the scripts for the engines that run in Node or in Godot.

mod box2d_2;
mod box2d_3;
mod chipmunk;
mod hosted;
mod level;
mod rapier;

use box2d::ffi as b2;
pub use hosted::*;
pub use level::*;

/// Rapier 0.36 in 2D.
pub const RAPIER_2D: LiveEngine<2> = LiveEngine { name: "rapier", build: rapier::flat::build };
/// Rapier 0.36 in 3D.
pub const RAPIER_3D: LiveEngine<3> = LiveEngine { name: "rapier", build: rapier::solid::build };
/// The snapshot of Box2D 3.2.
pub const BOX2D_3: LiveEngine<2> = LiveEngine { name: "box2d-3.2", build: box2d_3::build };
/// The system's Box2D 2.4.
pub const BOX2D_2: LiveEngine<2> = LiveEngine { name: "box2d-2.4", build: box2d_2::build };
/// The system's Chipmunk 7.
pub const CHIPMUNK: LiveEngine<2> = LiveEngine { name: "chipmunk", build: chipmunk::build };

/// Every 2D engine.
pub const ENGINES_2D: &[LiveEngine<2>] = &[RAPIER_2D, BOX2D_3, BOX2D_2, CHIPMUNK];
/// Every 3D engine.
pub const ENGINES_3D: &[LiveEngine<3>] = &[RAPIER_3D];
