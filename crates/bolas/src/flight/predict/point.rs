//! A contact point as Godot and Jolt keep it: a point fixed on each body, and a normal.
//!
//! The ball's point turns with the ball, so once the ball has rolled, an impulse along the normal
//! also spins it.

use super::body::{MassProperties, Velocity};
use super::event::ContactEvent;
use super::part::{Key, PairMaterial, Part};
use crate::common::shape::{Closest, Pose};
use crate::flight::engine::shortened;
use glam::{DQuat, DVec3};

#[derive(Clone, Debug)]
pub(super) struct Point {
    pub(super) key: Key,
    pub(super) pair: PairMaterial,
    /// The surface's velocity.
    pub(super) surface: DVec3,
    pub(super) normal: DVec3,
    /// Where the ball's centre was when the point was found, and how the ball has turned since.
    pub(super) center: DVec3,
    pub(super) turn: DQuat,
    /// From the centre to the ball's point, before that turn.
    rim: DVec3,
    /// The surface's point.
    pub(super) foot: DVec3,
    /// From the centre to where impulses act in this step.
    pub(super) arm: DVec3,
    pub(super) impulses: Impulses,
    /// The speed along the normal that the solve aims for.
    pub(super) target: f64,
    /// Whether it was found in this step, and whether the last step had no point on this part.
    pub(super) is_current: bool,
    pub(super) is_new: bool,
    /// Whether it is being solved.
    pub(super) is_active: bool,
}

/// The accumulated impulses, which a new point takes over from an old one nearby.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Impulses {
    pub(super) normal: f64,
    pub(super) friction: DVec3,
    /// Godot's impulses against overlap: at the point, and at the centre.
    pub(super) bias: [f64; 2],
}

impl Point {
    /// The point at which a ball is nearest to a part, across `gap`. `rim` leads from the ball's
    /// centre to its own point.
    pub(super) fn new(
        part: &Part,
        center: DVec3,
        gap: Closest,
        rim: DVec3,
        span: [f64; 2],
    ) -> Self {
        let normal = gap.normal;
        let foot = center + rim - normal * gap.distance;
        Self {
            key: part.key,
            pair: part.pair,
            surface: part.velocity_during(foot, span, span[0]),
            normal,
            center,
            turn: DQuat::IDENTITY,
            rim,
            foot,
            arm: rim,
            impulses: Impulses::default(),
            target: 0.0,
            is_current: true,
            is_new: true,
            is_active: false,
        }
    }

    /// From the centre to the ball's point.
    pub(super) fn rim(&self) -> DVec3 {
        self.turn * self.rim
    }

    /// From the surface's point to the ball's.
    pub(super) fn offset(&self, center: DVec3) -> DVec3 {
        center + self.rim() - self.foot
    }

    /// Whether the two are on the same part, and within `distance` of each other on both bodies.
    pub(super) fn is_near(&self, other: &Self, distance: f64) -> bool {
        self.key == other.key
            && self.foot.distance(other.foot) < distance
            && self.rim().distance(other.rim()) < distance
    }

    /// The velocity of the ball at `arm`, relative to the surface.
    pub(super) fn relative(&self, velocity: &Velocity) -> DVec3 {
        velocity.linear + velocity.spin.cross(self.arm) - self.surface
    }

    /// The part of the relative velocity that is along the surface.
    pub(super) fn slip(&self, velocity: &Velocity) -> DVec3 {
        self.relative(velocity).reject_from_normalized(self.normal)
    }

    /// The impulse that changes the speed at `arm` by 1 along a direction.
    pub(super) fn effective_mass(&self, direction: DVec3, body: &MassProperties) -> f64 {
        1.0 / (1.0 + self.arm.cross(direction).length_squared() * body.inverse_inertia)
    }

    pub(super) fn apply(&self, impulse: DVec3, velocity: &mut Velocity, body: &MassProperties) {
        velocity.linear += impulse;
        velocity.spin += self.arm.cross(impulse) * body.inverse_inertia;
    }

    /// Warm starting: applies the stored impulses before the solve.
    pub(super) fn warm_start(&self, velocity: &mut Velocity, body: &MassProperties) {
        self.apply(self.normal * self.impulses.normal + self.impulses.friction, velocity, body);
    }

    /// Pushes until the gap opens at `target`, with a total impulse that never pulls.
    pub(super) fn push_to_target(&mut self, velocity: &mut Velocity, body: &MassProperties) {
        let wanted = self.target - self.relative(velocity).dot(self.normal);
        let impulse = wanted * self.effective_mass(self.normal, body);
        let change = accumulate(&mut self.impulses.normal, impulse);
        self.apply(self.normal * change, velocity, body);
    }

    /// Stops `slip`, as far as Coulomb's limit allows.
    pub(super) fn solve_friction(
        &mut self,
        slip: DVec3,
        velocity: &mut Velocity,
        body: &MassProperties,
    ) {
        let wanted =
            self.impulses.friction - slip * self.effective_mass(slip.normalize_or_zero(), body);
        let wanted = shortened(wanted, self.pair.friction * self.impulses.normal);
        self.apply(wanted - self.impulses.friction, velocity, body);
        self.impulses.friction = wanted;
    }

    /// The event of this point pushing on the ball, which is at `center`.
    pub(super) fn event(&self, time: f64, center: DVec3, velocities: [DVec3; 2]) -> ContactEvent {
        let event = ContactEvent::new(self.key, time, [center, self.foot], self.normal, velocities);
        ContactEvent {
            closing: event.closing + self.surface.dot(self.normal),
            fresh: self.is_new,
            ..event
        }
    }
}

/// Adds to a total that may not go below zero, and returns how much it changed by.
pub(super) fn accumulate(total: &mut f64, more: f64) -> f64 {
    let before = std::mem::replace(total, (*total + more).max(0.0));
    *total - before
}

/// Turns the ball's points with the ball, about an axis whose length is the angle.
pub(super) fn turn_all(points: &mut [Point], angle: DVec3) {
    if !points.is_empty() {
        let turn = Pose::rotation_by(angle);
        points.iter_mut().for_each(|point| point.turn = turn * point.turn);
    }
}

/// Orders points by their parts, which the twin takes in the opposite order, and then by age. An
/// insertion sort suits so few.
pub(super) fn sort(points: &mut [Point], is_twin: bool) {
    for end in 1..points.len() {
        let key = points[end].key;
        let is_later = |point: &Point| if is_twin { point.key < key } else { point.key > key };
        let place = points[..end].iter().position(is_later).unwrap_or(end);
        points[place..=end].rotate_right(1);
    }
}
