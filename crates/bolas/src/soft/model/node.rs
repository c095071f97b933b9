//! One particle.

use crate::common::shape::Pose;
use glam::{DVec3, Vec3};

/// A particle's state. Each vector is followed by a number, so that both load as one SIMD quad.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Node {
    pub(crate) position: Vec3,
    /// This is 0 when the particle is pinned.
    pub(crate) inverse_mass: f32,
    /// The rounding error of `position`, kept for compensated summation. Without it a small step is
    /// lost far from the origin.
    pub(crate) residue: Vec3,
    pub(crate) mass: f32,
    pub(crate) velocity: Vec3,
    pub(crate) radius: f32,
    /// The mean velocity and acceleration over the last sub-step, which are the history that
    /// second-order stepping needs.
    pub(crate) mean_velocity: Vec3,
    pub(crate) acceleration: Vec3,
    /// The position one step ago, for drawing.
    pub(crate) previous: Vec3,
    /// When pinned, the mean force on the pin over the last step.
    pub(crate) pin_force: Vec3,
    /// Mass scaling gives a light particle under a heavy load extra inertia. This is its scaled
    /// mass divided by the squared sub-step, or 0 if it is not scaled. Only the line solver uses
    /// it.
    pub(crate) scaled_mass: f32,
}

impl Node {
    pub(crate) fn new(position: DVec3, mass: f32, radius: f32) -> Self {
        let mut node =
            Self { inverse_mass: Self::inverse_of(mass), mass, radius, ..Self::default() };
        node.place(position);
        node.previous = node.position;
        node
    }

    #[inline]
    pub(crate) fn is_pinned(&self) -> bool {
        self.inverse_mass == 0.0
    }

    #[inline]
    pub(crate) fn exact(&self) -> DVec3 {
        self.position.as_dvec3() + self.residue.as_dvec3()
    }

    #[inline]
    pub(crate) fn place(&mut self, position: DVec3) {
        self.position = position.as_vec3();
        self.residue = (position - self.position.as_dvec3()).as_vec3();
    }

    /// This stays finite however small the mass, since it is carried through sums of whole quads.
    pub(crate) fn inverse_of(mass: f32) -> f32 {
        mass.recip().min(f32::MAX)
    }

    pub(crate) fn set_mass(&mut self, mass: f32) {
        self.mass = mass;
        if !self.is_pinned() {
            self.inverse_mass = Self::inverse_of(mass);
        }
    }

    pub(crate) fn pin(&mut self) {
        self.inverse_mass = 0.0;
        self.set_velocity(Vec3::ZERO);
    }

    pub(crate) fn unpin(&mut self) {
        (self.inverse_mass, self.pin_force) = (Self::inverse_of(self.mass), Vec3::ZERO);
    }

    /// Sets the velocity, and sets the history as if the particle had always moved at it.
    #[inline]
    pub(crate) fn set_velocity(&mut self, velocity: Vec3) {
        (self.velocity, self.mean_velocity, self.acceleration) = (velocity, velocity, Vec3::ZERO);
    }

    /// Changes the velocity suddenly, in such a way that the history does not see an acceleration.
    #[inline]
    pub(crate) fn kick(&mut self, change: Vec3) {
        self.velocity += change;
        self.mean_velocity += change;
    }

    pub(crate) fn stop(&mut self) {
        self.set_velocity(Vec3::ZERO);
        self.previous = self.position;
    }

    /// Moves the whole state rigidly from one frame of reference to another.
    pub(crate) fn change_frame(&mut self, from: &Pose, to: &Pose) {
        self.place(to.world(from.local(self.exact())));
        self.previous = to.world(from.local(self.previous.as_dvec3())).as_vec3();
        for vector in [&mut self.velocity, &mut self.mean_velocity, &mut self.acceleration] {
            *vector = to.turn(from.unturn(vector.as_dvec3())).as_vec3();
        }
    }

    /// A free particle of no mass yet, a fraction of the way to another.
    pub(crate) fn toward(&self, other: &Self, fraction: f32) -> Self {
        let mut node = Self {
            velocity: self.velocity.lerp(other.velocity, fraction),
            mean_velocity: self.mean_velocity.lerp(other.mean_velocity, fraction),
            previous: self.previous.lerp(other.previous, fraction),
            inverse_mass: 1.0,
            ..Self::default()
        };
        node.place(self.exact().lerp(other.exact(), fraction.into()));
        node
    }
}
