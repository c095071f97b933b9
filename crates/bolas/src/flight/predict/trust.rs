//! How long the real ball stays near the predicted one.
//!
//! The engine has rounding errors, and bounces off curved surfaces magnify them. So a perturbed
//! copy of the ball, the twin, is simulated beside it. Every step adds the worst rounding error to
//! the twin, in the direction in which it has already diverged. Where the engine's choice cannot be
//! known, the twin takes the other one. Trust ends when the two are further apart than the
//! tolerance.

use super::ball::{Errors, SAFETY_FACTOR};
use super::body::MassProperties;
use super::planar::flat_state;
use super::rules::Rule;
use crate::flight::engine::{Series, State, Stepper};
use glam::DVec3;

/// The default for [`Predictor::tolerance`](crate::Predictor::tolerance).
pub(super) fn default_tolerance(radius: f64, start: State, stepper: &Stepper) -> f64 {
    if radius > 0.0 {
        return 0.04 * radius;
    }
    let one_second = start.velocity.length() + stepper.gravity.length() / 2.0;
    1e-3 * one_second.max(stepper.length_unit)
}

/// The worst error of one step, as fractions of the position and the velocity.
pub(super) struct Rounding {
    position: f64,
    velocity: f64,
    has_safety_factor: bool,
}

impl Rounding {
    pub(super) fn new(stepper: &Stepper, rule: Rule) -> Self {
        // Half a unit in the last place, for a number in the middle of its binade.
        let (sum, substeps) =
            (0.35 * stepper.epsilon() * rule.rounding_factor(), stepper.substeps as f64);
        let moves = if rule.sums_its_moves() { 1.0 } else { substeps };
        Self { position: sum * moves, velocity: sum * substeps, has_safety_factor: false }
    }

    /// The twin, with one more step's worth of error. `gained` is what the step added to its
    /// velocity: a component that gained nothing was not rounded.
    #[inline]
    pub(super) fn nudge<const D: usize>(&self, twin: State, ball: State, gained: DVec3) -> State {
        let apart = twin.position - ball.position;
        let rounded = DVec3::select(gained.cmpne(DVec3::ZERO), twin.velocity, DVec3::ZERO);
        flat_state::<D>(&State {
            position: twin.position + (twin.position * self.position).copysign(apart),
            velocity: twin.velocity + (rounded * self.velocity).copysign(apart),
        })
    }

    /// The twin after `steps` free steps, in which the ball went from one state to another.
    #[inline]
    pub(super) fn fly_free<const D: usize>(
        &self,
        twin: &State,
        [from, to]: [&State; 2],
        steps: usize,
        stepper: &Stepper,
    ) -> State {
        let (twin, from, to) = (flat_state::<D>(twin), flat_state::<D>(from), flat_state::<D>(to));
        let (n, map) = (steps as f64, Series::new(stepper.map).after(steps as f64));
        let (apart, parting) = (twin.position - from.position, twin.velocity - from.velocity);
        let apart = apart + parting * map.pv;
        let mean = |a: DVec3, b: DVec3| (a.abs() + b.abs()) / 2.0;
        let changes = (to.velocity - from.velocity).cmpne(DVec3::ZERO);
        let speed = DVec3::select(changes, mean(from.velocity, to.velocity), DVec3::ZERO);
        // An error in every step's velocity acts like a steady acceleration.
        let drift = speed * (self.velocity / stepper.dt);
        let misplaced = mean(from.position, to.position) * (self.position * n) + drift * map.pa;
        flat_state::<D>(&State {
            position: to.position + apart + misplaced.copysign(apart),
            velocity: to.velocity + parting * map.vv + (drift * map.va).copysign(apart),
        })
    }

    /// Multiplies the twin's error, and its future growth, by [`SAFETY_FACTOR`]. Only the first
    /// call has any effect.
    #[inline]
    pub(super) fn apply_safety_factor(&mut self, twin: &mut State, ball: State) {
        if !self.has_safety_factor {
            *twin = ball.lerp(*twin, SAFETY_FACTOR);
            let (position, velocity) =
                (self.position * SAFETY_FACTOR, self.velocity * SAFETY_FACTOR);
            *self = Self { position, velocity, has_safety_factor: true };
        }
    }
}

/// The twin, with errors that a rule has reported.
#[inline(never)]
pub(super) fn add_errors(twin: State, ball: State, errors: Errors) -> State {
    // Where the twin would be, beside the ball, a quarter of a second later.
    let apart = twin.position - ball.position + (twin.velocity - ball.velocity) / 4.0;
    let heading = ball.velocity.normalize_or_zero();
    let aside = apart.reject_from_normalized(heading);
    let across = aside.try_normalize().unwrap_or(DVec3::Z.cross(heading));
    State {
        position: twin.position + errors.position * errors.position.dot(aside).signum(),
        velocity: twin.velocity + across * errors.speed,
    }
}

/// Counts the steps for which the ball has been slow.
pub(super) struct SleepTimer {
    /// The ball is slow if it moves less than this distance in a step.
    pub(super) stride: f64,
    /// How far the rim moves in a step, for each unit of spin, if the engine counts that.
    rim: f64,
    needed: usize,
    slow_steps: usize,
    /// Whether the engine judges by how far the ball has got in that time, as Jolt does.
    by_distance: bool,
    /// Whether the engine freezes the ball after that long.
    pub(super) sleeps: bool,
}

impl SleepTimer {
    pub(super) fn new<const D: usize>(
        stepper: &Stepper,
        rule: Rule,
        body: &MassProperties,
        size: f64,
    ) -> Self {
        let sleep = stepper.info.sleep(D);
        let (speed, time) = sleep.map_or((size, 0.5), |sleep| {
            (sleep.speed * stepper.length_unit * rule.sleep_leniency(), sleep.time)
        });
        Self {
            stride: speed * stepper.dt,
            rim: if rule.spin_keeps_awake() { body.radius * stepper.dt } else { 0.0 },
            needed: ((time / stepper.dt - 1e-3).ceil() as usize).max(1),
            slow_steps: 0,
            by_distance: rule == Rule::Jolt,
            sleeps: sleep.is_some(),
        }
    }

    #[inline]
    pub(super) fn wake(&mut self) {
        self.slow_steps = 0;
    }

    /// Notes a step, and says whether the ball is at rest after it. `stayed` says whether it has
    /// kept within a distance for a number of steps.
    #[inline]
    pub(super) fn rests(
        &mut self,
        moved: DVec3,
        spin: DVec3,
        stayed: impl Fn(usize, f64) -> bool,
    ) -> bool {
        if self.by_distance {
            return stayed(self.needed, self.stride * self.needed as f64);
        }
        let slow = moved.length_squared() < self.stride * self.stride
            && moved.length() + spin.length() * self.rim < self.stride;
        self.slow_steps = if slow { self.slow_steps + 1 } else { 0 };
        self.slow_steps >= self.needed
    }
}
