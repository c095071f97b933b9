//! The one pass that makes a prediction.

use super::ball::{Ball, Build};
use super::coast::Coast;
use super::hit::{Press, Supports};
use super::nearby::Nearby;
use super::path::Path;
use super::prediction::Scratch;
use super::rules::{Mixer, Rule, Step, Tuning};
use super::scenery::Scenery;
use super::trust::{Drowsiness, Rounding, default_tolerance};
use super::{Doubt, Ending, Prediction};
use crate::engine::State;
use crate::error::{Error, Result};
use crate::flight::{Motion, ShotDef};
use crate::math::Real;
use crate::obstacles::{Geometry, Layers};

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
pub(crate) struct Run<'a, const D: usize> {
    shot: &'a ShotDef,
    motion: &'a Motion<'a>,
    geometry: &'a dyn Geometry<D>,
    rule: Rule,
    build: Build,
    tuning: Tuning,
}

impl<'a, const D: usize> Run<'a, D> {
    pub(crate) fn new(
        shot: &'a ShotDef,
        motion: &'a Motion<'a>,
        geometry: &'a dyn Geometry<D>,
    ) -> Self {
        let (rule, build) = (Rule::of(motion.stepper), Build::new::<D>(shot, motion.stepper));
        let tuning = rule.tuning(&build, motion.stepper);
        Self { shot, motion, geometry, rule, build, tuning }
    }

    /// Fills the prediction, or empties it if the caller's force or geometry gave a bad answer.
    pub(crate) fn fly<T: Real>(
        &self,
        start: State,
        limits: &Limits,
        prediction: &mut Prediction<T, D>,
    ) -> Result<()> {
        let Prediction { path, scratch } = prediction;
        let stepper = self.motion.stepper;
        let usual = default_tolerance(self.build.radius, start, stepper);
        path.clear();
        (path.dt, path.continuous) = (stepper.dt, stepper.is_continuous());
        path.tolerance = limits.tolerance.unwrap_or(usual);
        path.push(start);

        let Scratch { cache, ball, twin, presses, supports } = scratch;
        let spin = self.tuning.launch_spin(self.shot.spin, &self.build);
        ball.launch(start, spin);
        twin.launch(start, spin);
        presses.clear();
        supports.clear();
        let mut pass = Pass {
            run: self,
            limits,
            nearby: Nearby::new(self.scenery(start), cache),
            rounding: Rounding::new(stepper, self.rule),
            drowsiness: Drowsiness::new::<D>(stepper, self.rule, &self.build, usual),
            has_twin: path.tolerance < f64::INFINITY,
            ball,
            twin,
            presses,
            supports,
            path,
        };
        pass.fly().and_then(|()| self.motion.check()).inspect_err(|_| path.clear())
    }

    /// Moves the ball or its twin through a step. `clear` says that it touches nothing.
    #[inline(always)]
    fn advance(
        &self,
        ball: &mut Ball,
        free: State,
        span: [f64; 2],
        clear: bool,
        nearby: &mut Nearby<D>,
        presses: &mut Vec<Press>,
    ) {
        let step =
            Step { motion: self.motion, build: &self.build, tuning: &self.tuning, span, free };
        if clear {
            step.coast(ball);
        } else {
            nearby.begin(ball.contrary, ball.state.position, span[0]);
            self.rule.step(&step, ball, nearby, presses);
        }
    }

    fn scenery(&self, start: State) -> Scenery<'a, D> {
        let stepper = self.motion.stepper;
        let size = start.position.length() + start.velocity.length() + stepper.gravity.length();
        Scenery {
            geometry: self.geometry,
            planets: &self.motion.fields.planets,
            layers: Layers(self.shot.layers),
            mixer: Mixer::new(self.shot, stepper),
            radius: self.build.radius,
            least_reach: self.rule.least_reach(stepper.length_unit, size),
            touching: self.rule.margins()[0] * stepper.length_unit,
            margin: self.rule.margins()[1] * stepper.length_unit,
            dt: stepper.dt,
            turning_step: self.rule.turning_step::<D>(stepper.h),
        }
    }
}

/// A run in progress.
struct Pass<'a, T, const D: usize> {
    run: &'a Run<'a, D>,
    limits: &'a Limits,
    nearby: Nearby<'a, D>,
    rounding: Rounding,
    drowsiness: Drowsiness,
    /// Whether the twin still flies, which it does until trust ends.
    has_twin: bool,
    ball: &'a mut Ball,
    twin: &'a mut Ball,
    presses: &'a mut Vec<Press>,
    supports: &'a mut Supports,
    path: &'a mut Path<T, D>,
}

impl<T: Real, const D: usize> Pass<'_, T, D> {
    fn fly(&mut self) -> Result<()> {
        let coast = Coast::new(self.run.motion, self.run.rule, self.drowsiness.stride);
        let (mut step, mut was_stopped, must_ask) = (0, false, self.nearby.has_sweeps());
        while self.goes_on(step) {
            let mut is_near = must_ask || was_stopped || !self.ball.contacts.is_empty();
            let twin_touches = self.has_twin && !self.twin.contacts.is_empty();
            if let Some(coast) = coast.as_ref().filter(|_| !is_near && !twin_touches) {
                let end = self.limits.steps.min(step + Coast::MOST_STEPS);
                (step, is_near) = self.coast(coast, step, end);
                if step == end || !self.goes_on(step) {
                    continue;
                }
            }
            was_stopped = self.take_step(step, is_near, coast.as_ref());
            step += 1;
        }
        if !(self.ball.state.position.is_finite() && self.ball.state.velocity.is_finite()) {
            return Err(Error::invalid("velocity", "grows too large to compute with"));
        }
        self.nearby.error.take().map_or(Ok(()), Err)
    }

    #[inline]
    fn goes_on(&self, step: usize) -> bool {
        step < self.limits.steps && self.path.ending == Ending::Steps && self.nearby.error.is_none()
    }

    /// How far from the ball its twin may be.
    #[inline]
    fn stray(&self) -> f64 {
        if self.has_twin { self.path.tolerance } else { 0.0 }
    }

    /// Takes as many free steps as it can, as [`Coast::fly`] does.
    #[inline]
    fn coast(&mut self, coast: &Coast, first: usize, end: usize) -> (usize, bool) {
        let (before, stray) = (self.ball.state, self.stray());
        let (next, is_near) =
            coast.fly(&mut self.ball.state, first..end, stray, &mut self.nearby, self.path);
        let steps = next - first;
        if steps == 0 {
            return (next, is_near);
        }
        let spin_kept = self.run.build.spin_kept_over(steps);
        self.ball.spin *= spin_kept;
        self.drowsiness.wake();
        if self.has_twin {
            let stepper = self.run.motion.stepper;
            let was = self.twin.state.position.distance(before.position);
            self.twin.state =
                self.rounding.coast(self.twin.state, [before, self.ball.state], steps, stepper);
            self.twin.spin *= spin_kept;
            let apart = self.twin.state.position.distance(self.ball.state.position);
            if apart > stray {
                // The distance grows no faster at first than later, so this errs early.
                let share = (stray - was) / (apart - was);
                self.doubt(first + (share * steps as f64) as usize, Doubt::Rounding);
            }
        }
        self.path.duration = next as f64 * self.path.dt;
        self.path.measure(first..next, self.limits.length);
        (next, is_near)
    }

    /// One step, in which anything may happen. `is_near` if something is known to be.
    /// Returns whether the ball was only stopped short, and has yet to bounce.
    #[inline]
    fn take_step(&mut self, step: usize, is_near: bool, coast: Option<&Coast>) -> bool {
        let Run { motion, rule, .. } = *self.run;
        let (stepper, before) = (motion.stepper, self.ball.state);
        let span = [step as f64 * stepper.dt, (step + 1) as f64 * stepper.dt];
        let free = free_step::<D>(motion, coast, before, span[0]);
        let clear = !is_near
            && self.nearby.is_clear(
                before,
                free,
                span,
                rule.margin(before, free, stepper) + self.stray(),
            );
        if self.has_twin {
            if !clear {
                self.rounding.take_care(&mut self.twin.state, before);
            }
            let free = free_step::<D>(motion, coast, self.twin.state, span[0]);
            let clear = clear && self.twin.contacts.is_empty();
            self.run.advance(self.twin, free, span, clear, &mut self.nearby, self.presses);
            self.presses.clear();
        }
        self.run.advance(self.ball, free, span, clear, &mut self.nearby, self.presses);
        let (after, gained) = (self.ball.state, free.velocity - before.velocity);
        if self.has_twin {
            self.twin.state = self.rounding.nudge(self.twin.state, after, gained);
            if self.twin.state.position.distance_squared(after.position)
                > self.stray() * self.stray()
            {
                self.doubt(step, Doubt::Rounding);
            }
        }
        self.path.push(after);
        self.path.duration = span[1];
        if !self.presses.is_empty() {
            self.note_hits(step, gained.length());
        }
        self.path.measure(step..step + 1, self.limits.length);
        if self.drowsiness.rests(after.position - before.position, self.ball.spin) {
            if self.drowsiness.sleeps {
                self.doubt(step, Doubt::Sleep);
            }
            if self.limits.at_rest && self.path.ending == Ending::Steps {
                self.path.ending = Ending::Rest;
            }
        }
        after.position != free.position && after.velocity == free.velocity
    }

    /// `fall` is the speed that a free step would have added.
    fn note_hits(&mut self, step: usize, fall: f64) {
        let exact = self.run.rule.is_exact(self.run.motion.stepper);
        if self.presses.len() > 1 {
            self.presses.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.key.cmp(&b.key)));
        }
        for press in self.presses.iter() {
            if self.supports.is_hit(press, step, fall) && self.path.ending == Ending::Steps {
                self.path.hit(press, exact, self.limits.bounces);
            }
        }
        self.presses.clear();
        self.has_twin &= self.path.doubt.is_none();
    }

    fn doubt(&mut self, last_trusted: usize, doubt: Doubt) {
        self.path.doubt(last_trusted, doubt);
        self.has_twin = false;
    }
}

#[inline(always)]
fn free_step<const D: usize>(
    motion: &Motion,
    coast: Option<&Coast>,
    from: State,
    time: f64,
) -> State {
    if let Some(coast) = coast
        && let Some(next) = coast.step::<D>(from)
    {
        return next;
    }
    motion.step(from, time)
}
