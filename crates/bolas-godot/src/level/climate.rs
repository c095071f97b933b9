//! The gravity and damping of an area, or those of a whole space.

use crate::convert::{number_in, vector_in};
use godot::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Climate {
    strength: f32,
    /// The direction of gravity, or the point that it pulls toward.
    vector: Vector3,
    pub(crate) is_point: bool,
    /// The distance at which a point pulls with its strength, or 0 if it does so everywhere.
    unit_distance: f32,
    pub(crate) linear_damping: f32,
    pub(crate) angular_damping: f32,
}

impl Climate {
    /// `rid` is an area, which is at `transform`, or a space.
    pub(crate) fn read<const D: usize>(rid: Rid, transform: Transform3D) -> Self {
        with_server!(D, |server| {
            use api::AreaParameter as Parameter;
            let get = |parameter| server.area_get_param(rid, parameter);
            let (vector, is_point) = (
                vector_in(&get(Parameter::GRAVITY_VECTOR)),
                get(Parameter::GRAVITY_IS_POINT).booleanize(),
            );
            Self {
                strength: number_in(&get(Parameter::GRAVITY)),
                vector: if is_point { transform * vector } else { vector },
                is_point,
                unit_distance: number_in(&get(Parameter::GRAVITY_POINT_UNIT_DISTANCE)),
                linear_damping: number_in(&get(Parameter::LINEAR_DAMP)),
                angular_damping: number_in(&get(Parameter::ANGULAR_DAMP)),
            }
        })
    }

    pub(crate) fn of_space<const D: usize>(space: Rid) -> Self {
        Self::read::<D>(space, Transform3D::IDENTITY)
    }

    pub(crate) fn gravity_at(&self, point: Vector3) -> Vector3 {
        if !self.is_point {
            return self.vector * self.strength;
        }
        let toward = self.vector - point;
        let Some(direction) = toward.try_normalized() else { return Vector3::ZERO };
        let falloff = if self.unit_distance > 0.0 {
            self.unit_distance.powi(2) / toward.length_squared()
        } else {
            1.0
        };
        direction * self.strength * falloff
    }
}
