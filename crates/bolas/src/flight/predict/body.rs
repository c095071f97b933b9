//! The ball as a rigid body: its mass properties and its velocity.

use crate::flight::engine::Stepper;
use crate::flight::free::{ShotDef, spin_damping};
use glam::DVec3;

/// The mass properties and angular damping of a disc or sphere of unit mass.
#[derive(Clone, Copy, Debug)]
pub(super) struct MassProperties {
    pub(super) radius: f64,
    /// The radius that friction acts at. A point behaves as the limit of ever smaller balls, for
    /// which any radius gives the same path.
    pub(super) lever: f64,
    pub(super) inverse_inertia: f64,
    /// The fraction of spin kept each time the engine damps.
    pub(super) spin_kept: f64,
    pub(super) spin_kept_per_step: f64,
    /// The angle turned in a free step for each unit of spin, if the engine damps before it turns.
    turn_per_step: f64,
}

impl MassProperties {
    /// A ball with a smaller radius is treated as a point, since its inertia would underflow.
    const POINT: f64 = 1e-30;

    pub(super) fn new<const D: usize>(shot: &ShotDef, radius: f64, stepper: &Stepper) -> Self {
        let radius = if radius < Self::POINT { 0.0 } else { radius };
        let lever = if radius == 0.0 { 1.0 } else { radius };
        let solid = if D == 2 { 0.5 } else { 0.4 } * lever * lever;
        let inertia = shot.inertia.filter(|_| radius > 0.0).unwrap_or(solid);
        let inverse_inertia = if shot.fixed_rotation { 0.0 } else { 1.0 / inertia };
        let (spin_kept, spin_kept_per_step) = spin_damping(shot, stepper, D);
        let turn_per_step = if spin_kept == 1.0 {
            stepper.dt
        } else {
            stepper.h * spin_kept * (1.0 - spin_kept_per_step) / (1.0 - spin_kept)
        };
        Self { radius, lever, inverse_inertia, spin_kept, spin_kept_per_step, turn_per_step }
    }

    /// The fraction of spin kept over some free steps, and the angle turned for each unit of spin.
    #[inline]
    pub(super) fn spin_over(&self, steps: usize) -> (f64, f64) {
        let (kept, turn) = (self.spin_kept_per_step, self.turn_per_step);
        if kept == 1.0 {
            return (kept, turn * steps as f64);
        }
        (0..steps).fold((1.0, 0.0), |(all, turned), _| (all * kept, turned + all * turn))
    }

    /// The lever of a contact that lies halfway between the two surfaces, as most engines put it.
    #[inline]
    pub(super) fn lever_across(&self, gap: f64) -> f64 {
        if self.radius == 0.0 { self.lever } else { self.radius + gap / 2.0 }
    }
}

/// The ball's linear and angular velocity.
#[derive(Clone, Copy, Debug)]
pub(super) struct Velocity {
    pub(super) linear: DVec3,
    pub(super) spin: DVec3,
}
