//! How a body will move, taken as steady.

use super::rapier::prelude::*;
use super::{D, about_axes, grown};
use bolas::Obstacle;

/// A velocity, and a spin about a centre.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub(super) center: Vector,
    pub(super) velocity: Vector,
    pub(super) spin: [f32; 3],
}

impl Motion {
    /// The motion in Rapier's next step. A body that the game places has none until it is given
    /// its next position, unless it `carries_on` as it last moved.
    pub(super) fn of(body: &RigidBody, settings: &IntegrationParameters, carries_on: bool) -> Self {
        let (position, next_position) = (*body.position(), *body.next_position());
        let (local_center, is_placed) = (
            body.local_center_of_mass(),
            body.body_type() == RigidBodyType::KinematicPositionBased,
        );
        let rates = if is_placed && position != next_position {
            RigidBodyPosition { position, next_position }
                .interpolate_velocity(settings.inv_dt(), local_center)
        } else if body.is_fixed() || !body.is_enabled() || (is_placed && !carries_on) {
            RigidBodyVelocity::zero()
        } else {
            *body.vels()
        };
        Self {
            center: position * local_center,
            velocity: rates.linvel,
            spin: about_axes(rates.angvel),
        }
    }

    pub(super) fn is_still(&self) -> bool {
        self.velocity == Vector::ZERO && self.spin == [0.0; 3]
    }

    /// No less than the speed at which the spin moves any point of a box.
    pub(super) fn swirl(&self, bounds: &Aabb) -> f32 {
        if self.spin == [0.0; 3] {
            return 0.0;
        }
        let arm = (bounds.mins - self.center).abs().max((bounds.maxs - self.center).abs());
        self.spin.iter().map(|rate| rate * rate).sum::<f32>().sqrt() * arm.length()
    }

    /// Holds, as they are now, the points of the body that are in a region during a span of time.
    pub(super) fn sources(&self, region: &Aabb, [start, end]: [f32; 2]) -> Aabb {
        let (early, late) = (self.velocity * start, self.velocity * end);
        let passed = Aabb::new(region.mins - early.max(late), region.maxs - early.min(late));
        grown(&passed, self.swirl(&passed) * start.abs().max(end.abs()))
    }

    pub(super) fn carry(&self, shape: Obstacle<D>) -> Obstacle<D> {
        if self.is_still() {
            return shape;
        }
        shape.pivot::<f32>(self.center).velocity::<f32>(self.velocity).angular_velocity(self.spin)
    }
}
