//! How an engine damps spin, and the forces that depend on it.

use super::shot::ShotDef;
use crate::flight::engine::{Family, State, Stepper};
use glam::DVec3;
use std::cell::Cell;

/// The caller's own acceleration, from position, velocity, spin and seconds since launch.
pub(crate) type SpinForce<'a> = &'a dyn Fn(State, DVec3, f64) -> DVec3;

/// The fraction of spin kept each time the engine damps, and over a whole step.
pub(crate) fn spin_damping(shot: &ShotDef, stepper: &Stepper, dimensions: usize) -> (f64, f64) {
    let damping = shot.angular_damping.unwrap_or(stepper.info.angular_damping(dimensions));
    let (dt, h, substeps) = (stepper.dt, stepper.h, stepper.substeps);
    let (kept, times) = match stepper.info.family {
        Family::Chipmunk | Family::Matter => (stepper.kept, substeps),
        _ if damping == 0.0 => (1.0, 1),
        Family::Rapier => (1.0 / (1.0 + dt * damping), 1),
        Family::Box2d24 | Family::Box2d31 | Family::Box2d32 => {
            (1.0 / (1.0 + h * damping), substeps)
        }
        Family::GodotPhysics | Family::GodotJolt | Family::Jolt => {
            ((1.0 - h * damping).max(0.0), substeps)
        }
        _ => (libm::exp(-damping * dt), 1),
    };
    (kept, (0..times).fold(1.0, |all, _| all * kept))
}

/// The forces that depend on a body's spin, and that spin as time goes on.
pub(crate) struct Spinning<'a> {
    pub(super) magnus: f64,
    pub(super) own_force: Option<SpinForce<'a>>,
    launch: DVec3,
    kept_per_step: f64,
    dt: f64,
    /// The spin when it was last known, and that time. It has only been damped since.
    known: Cell<(DVec3, f64)>,
}

impl<'a> Spinning<'a> {
    pub(super) fn new(
        shot: &ShotDef,
        stepper: &Stepper,
        own_force: Option<SpinForce<'a>>,
        dimensions: usize,
    ) -> Self {
        let (launch, kept_per_step) =
            (shot.launch_spin(), spin_damping(shot, stepper, dimensions).1);
        let known = Cell::new((launch, 0.0));
        Self { magnus: shot.magnus, own_force, launch, kept_per_step, dt: stepper.dt, known }
    }

    /// Records the spin that contacts have left the body with.
    pub(crate) fn set(&self, spin: DVec3, time: f64) {
        self.known.set((spin, time));
    }

    /// Goes back to the launch, for the next flight.
    pub(crate) fn reset(&self) {
        self.set(self.launch, 0.0);
    }

    pub(super) fn at(&self, time: f64) -> DVec3 {
        let (spin, then) = self.known.get();
        if time <= then || self.kept_per_step == 1.0 {
            return spin;
        }
        spin * libm::pow(self.kept_per_step, (time - then) / self.dt)
    }
}
