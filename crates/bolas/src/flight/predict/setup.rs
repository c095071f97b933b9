//! A checked shot in its surroundings, and the limits on its flight.

use super::ball::Ball;
use super::body::MassProperties;
use super::environment::Environment;
use super::event::ContactEvent;
use super::materials::MaterialCombiner;
use super::nearby::Nearby;
use super::outcome::Doubt;
use super::rules::{Rule, Step, Tuning};
use crate::common::obstacles::{ErasedGeometry, Layers};
use crate::flight::engine::State;
use crate::flight::free::{Dynamics, ShotDef};
use glam::DVec3;

/// When to stop, and how closely to judge the path. The values must have been checked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) steps: usize,
    /// The path stops at the hit after this many.
    pub(crate) bounces: usize,
    pub(crate) length: f64,
    pub(crate) at_rest: bool,
    /// `None` is the default, and infinity skips the estimate of rounding.
    pub(crate) tolerance: Option<f64>,
}

impl Limits {
    /// No other limit, and no estimate of rounding: the cheapest flight.
    pub(crate) fn steps(steps: usize) -> Self {
        let (length, tolerance) = (f64::INFINITY, Some(f64::INFINITY));
        Self { steps, bounces: usize::MAX, length, at_rest: false, tolerance }
    }
}

/// A checked shot in its surroundings, which can be flown from any start.
pub(crate) struct Setup<'a, const D: usize> {
    pub(super) shot: &'a ShotDef,
    pub(super) dynamics: &'a Dynamics<'a>,
    geometry: &'a dyn ErasedGeometry,
    pub(super) rule: Rule,
    pub(super) body: MassProperties,
    pub(super) tuning: Tuning,
    /// Why no contact at all can be trusted, if none can.
    pub(super) doubt: Option<Doubt>,
}

impl<'a, const D: usize> Setup<'a, D> {
    pub(crate) fn new(
        shot: &'a ShotDef,
        dynamics: &'a Dynamics<'a>,
        geometry: &'a dyn ErasedGeometry,
    ) -> Self {
        let stepper = dynamics.stepper;
        let rule = Rule::of::<D>(shot, stepper);
        // A rule that bounces boxes has its own geometry, and needs only to hear of what is near.
        let radius = if rule.has_boxes() { shot.outer_radius() } else { shot.inner_radius::<D>() };
        let body = MassProperties::new::<D>(shot, radius, stepper);
        let doubt = if shot.is_box() && !rule.has_boxes() {
            Some(Doubt::BodyShape)
        } else {
            (!rule.is_exact(stepper)).then_some(Doubt::IdealBounce)
        };
        Self { shot, dynamics, geometry, rule, body, tuning: rule.tuning(&body, stepper), doubt }
    }

    /// Tells the forces that depend on spin what the ball's is. A point's spin is only a device for
    /// its friction, so they keep that of the launch.
    #[inline(always)]
    pub(super) fn report_spin(&self, ball: &Ball, time: f64) {
        if let Some(spinning) = self.dynamics.spinning.as_ref().filter(|_| self.body.radius > 0.0) {
            spinning.set(ball.spin, time);
        }
    }

    /// The step that follows `index` others.
    #[inline(always)]
    pub(super) fn step(
        &'a self,
        index: usize,
        history: &'a dyn Fn(usize) -> DVec3,
        free: State,
    ) -> Step<'a> {
        let Self { shot, dynamics, body, tuning, .. } = self;
        let span = [index, index + 1].map(|steps| steps as f64 * dynamics.stepper.dt);
        Step { rule: self.rule, shot, dynamics, body, tuning, index, history, span, free }
    }

    /// Moves the ball or its twin through a step. `clear` says that the step is known to touch
    /// nothing.
    #[inline(always)]
    pub(super) fn advance(
        &self,
        step: &Step,
        ball: &mut Ball,
        clear: bool,
        nearby: &mut Nearby<D>,
        events: &mut Vec<ContactEvent>,
    ) {
        if clear {
            step.fly_free::<D>(ball);
        } else {
            nearby.begin(ball.is_twin, ball.state.position, step.span[0]);
            self.rule.step(step, ball, nearby, events);
        }
    }

    pub(super) fn environment(&self, start: State) -> Environment<'a, D> {
        let stepper = self.dynamics.stepper;
        let size = start.position.length() + start.velocity.length() + stepper.gravity.length();
        Environment {
            geometry: self.geometry,
            planets: &self.dynamics.fields.planets,
            skipped: None,
            layers: Layers(self.shot.layers),
            combiner: MaterialCombiner::new(self.shot, stepper),
            radius: self.body.radius,
            least_reach: self.rule.least_reach(stepper.length_unit, size),
            touching: self.rule.margins()[0] * stepper.length_unit,
            margin: self.rule.margins()[1] * stepper.length_unit,
            dt: stepper.dt,
            turning_step: self.rule.turning_step::<D>(stepper.h),
        }
    }
}
