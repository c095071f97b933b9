//! Ropes, cloth and aim guides for Bevy, in 2D and 3D.
//!
//! Components wrap the definitions of [`bolas`], whose points are then in the entity's own frame.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_bolas::prelude::*;
//!
//! fn main() {
//!     App::new()
//!         .add_plugins((DefaultPlugins, BolasPlugin::new(Vec2::NEG_Y * 980.0), BolasGizmoPlugin))
//!         .add_systems(Startup, spawn)
//!         .run();
//! }
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn(Camera2d);
//!     let rope = Rope::new(Vec2::ZERO, Vec2::X * 300.0).weight(-1, 20.0);
//!     commands.spawn((BolasRope(rope), Transform::from_xyz(0.0, 200.0, 0.0)));
//! }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Simulate | [`BolasRope`], [`BolasCloth`], [`BolasObstacle`], [`BolasAnchor`] |
//! | Swing the bones of a skeleton | [`BolasCharacter`], [`BolasChain`] |
//! | Link a particle and another entity | [`HoldsParticle`], [`FollowsParticle`] |
//! | Show where a shot will go | [`AimGuide`] |
//! | Draw | [`RopeMesh`], [`ClothMesh`], [`BolasGizmoPlugin`] |
//! | Cut, reel, blow wind, save | [`BolasWorld`] |
//! | Hear of breaks and of bad input | [`BolasEvent`], [`BolasError`] |

#![forbid(unsafe_code)]

mod characters;
mod components;
mod definitions;
mod draw;
mod frames;
mod guide;
mod links;
mod messages;
mod pieces;
mod playback;
mod plugin;
mod pose;
mod skeletons;
mod world;

pub use bolas;
pub use characters::{BolasChain, BolasCharacter};
pub use components::{BolasAnchor, BolasCloth, BolasObstacle, BolasRope};
pub use draw::{BolasGizmoPlugin, BolasGizmos, ClothMesh, RopeMesh, cloth_from_mesh};
pub use guide::AimGuide;
pub use links::{FollowsParticle, HoldsParticle};
pub use messages::{BolasError, BolasEvent};
pub use plugin::{BolasPlugin, BolasSystems};
pub use world::BolasWorld;

/// This crate, and the definitions that its components wrap. No name clashes with Bevy's prelude.
pub mod prelude {
    pub use crate::{
        AimGuide, BolasAnchor, BolasChain, BolasCharacter, BolasCloth, BolasError, BolasEvent,
        BolasGizmoPlugin, BolasGizmos, BolasObstacle, BolasPlugin, BolasRope, BolasSystems,
        BolasWorld, ClothMesh, FollowsParticle, HoldsParticle, RopeMesh, cloth_from_mesh,
    };
    pub use bolas::{
        BoneChain, ChainPreset, Cloth, Engine, Obstacle, Rope, Shot, Skin, Swipe, Teleport,
    };
}

/// Compiles the manual's snippets.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
mod manual {}
