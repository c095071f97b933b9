//! What every rule is given for one step.

use super::rule::Rule;
use super::soft_engine::Spring;
use crate::flight::engine::{State, shortened};
use crate::flight::free::{Dynamics, ShotDef};
use crate::flight::predict::ball::Ball;
use crate::flight::predict::body::MassProperties;
use crate::flight::predict::planar::flat_state;
use glam::DVec3;

/// Numbers that a rule works out once for a whole prediction.
pub(in crate::flight::predict) struct Tuning {
    pub(super) per_h: f64,
    pub(super) most_spin: f64,
    /// The contact springs for still and for moving surfaces.
    pub(super) springs: [Spring; 2],
}

impl Tuning {
    pub(in crate::flight::predict) fn launch_spin(
        &self,
        spin: DVec3,
        body: &MassProperties,
    ) -> DVec3 {
        // Spin has no effect on a point.
        if body.radius == 0.0 { DVec3::ZERO } else { shortened(spin, self.most_spin) }
    }
}

/// One step of one ball.
pub(in crate::flight::predict) struct Step<'a> {
    pub(in crate::flight::predict) rule: Rule,
    pub(in crate::flight::predict) shot: &'a ShotDef,
    pub(in crate::flight::predict) dynamics: &'a Dynamics<'a>,
    pub(in crate::flight::predict) body: &'a MassProperties,
    pub(in crate::flight::predict) tuning: &'a Tuning,
    /// The number of steps before it, and where the ball was after any number up to that.
    pub(in crate::flight::predict) index: usize,
    pub(in crate::flight::predict) history: &'a dyn Fn(usize) -> DVec3,
    /// Seconds since launch at its start and end.
    pub(in crate::flight::predict) span: [f64; 2],
    /// Where the ball would end up if nothing were there.
    pub(in crate::flight::predict) free: State,
}

impl Step<'_> {
    /// Takes the step as if nothing were there.
    #[inline]
    pub(in crate::flight::predict) fn fly_free<const D: usize>(&self, ball: &mut Ball) {
        ball.state = flat_state::<D>(&self.free);
        ball.turn_freely(self.body, 1);
    }

    /// The acceleration besides gravity, which an engine holds for the whole step.
    pub(super) fn force(&self, state: State) -> DVec3 {
        self.dynamics.force(state, self.span[0])
    }

    /// The engine's error in the direction between two points that are `distance` apart, and have
    /// coordinates of up to `size`.
    pub(super) fn normal_error(&self, size: f64, distance: f64) -> f64 {
        (self.dynamics.stepper.epsilon() * size / distance).min(0.1)
    }

    /// Gravity and every force, which an engine holds for the whole step.
    #[inline(always)]
    pub(super) fn acceleration(&self, state: State) -> DVec3 {
        let gravity = self.dynamics.stepper.gravity;
        if self.dynamics.is_uniform() {
            gravity
        } else {
            gravity + self.dynamics.force(state, self.span[0])
        }
    }
}

/// For engines whose sub-steps are whole steps: the span of each.
pub(super) fn whole_steps(step: &Step) -> impl Iterator<Item = [f64; 2]> {
    let (start, stepper) = (step.span[0], step.dynamics.stepper);
    let (h, count, end) = (stepper.h, stepper.substeps, step.span[1]);
    (0..count).map(move |index| {
        let until = if index + 1 == count { end } else { start + (index + 1) as f64 * h };
        [start + index as f64 * h, until]
    })
}
