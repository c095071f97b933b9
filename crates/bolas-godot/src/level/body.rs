//! What the physics server knows of a body.

use crate::convert::{number_in, transform_in, vector_in};
use godot::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Static,
    /// Moved by the game, as a platform or a character is.
    Kinematic,
    Rigid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyState {
    pub(crate) rid: Rid,
    pub(crate) mode: Mode,
    pub(crate) layer: u32,
    pub(crate) transform: Transform3D,
    /// On a static body, this and the spin are those of a conveyor's surface.
    pub(crate) velocity: Vector3,
    pub(crate) spin: Vector3,
    /// Negative if the material is absorbent.
    pub(crate) bounce: f32,
    /// Negative if the material is rough.
    pub(crate) friction: f32,
}

impl BodyState {
    pub(crate) fn read<const D: usize>(rid: Rid) -> Self {
        with_server!(D, |server| Self {
            rid,
            mode: match server.body_get_mode(rid) {
                api::BodyMode::STATIC => Mode::Static,
                api::BodyMode::KINEMATIC => Mode::Kinematic,
                _ => Mode::Rigid,
            },
            layer: server.body_get_collision_layer(rid),
            transform: transform_in(&server.body_get_state(rid, api::BodyState::TRANSFORM)),
            velocity: vector_in(&server.body_get_state(rid, api::BodyState::LINEAR_VELOCITY)),
            spin: vector_in(&server.body_get_state(rid, api::BodyState::ANGULAR_VELOCITY)),
            bounce: number_in(&server.body_get_param(rid, api::BodyParameter::BOUNCE)),
            friction: number_in(&server.body_get_param(rid, api::BodyParameter::FRICTION)),
        })
    }

    pub(crate) fn has_motion(&self) -> bool {
        self.velocity != Vector3::ZERO || self.spin != Vector3::ZERO
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.mode != Mode::Static && self.has_motion()
    }
}
