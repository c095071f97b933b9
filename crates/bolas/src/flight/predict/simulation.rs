//! The loop over the steps that makes a prediction.

use super::ball::{Ball, Errors};
use super::ballistic::Ballistic;
use super::event::{ContactEvent, Supports, sort_by_time};
use super::nearby::Nearby;
use super::outcome::{Doubt, Ending};
use super::planar::{flat, flat_state, square};
use super::prediction::{Prediction, Scratch};
use super::setup::{Limits, Setup};
use super::trajectory::Trajectory;
use super::trust::{Rounding, SleepTimer, add_errors, default_tolerance};
use crate::common::error::{Error, Result};
use crate::common::math::{Real, to_dvec};
use crate::common::shape::Closest;
use crate::flight::engine::State;
use crate::flight::free::Dynamics;
use glam::DVec3;

impl<const D: usize> Setup<'_, D> {
    /// Fills the prediction, or empties it if the caller's force or geometry gave a bad answer.
    pub(crate) fn fly<T: Real>(
        &self,
        start: State,
        limits: &Limits,
        prediction: &mut Prediction<T, D>,
    ) -> Result<()> {
        prediction.has_struck = false;
        let Prediction { path, scratch, .. } = prediction;
        let mut fly = |is_mirrored| {
            let flown = Simulation::new(self, limits, start, path, scratch).fly(is_mirrored);
            self.dynamics.spinning.iter().for_each(|spinning| spinning.reset());
            (flown, path.doubt, scratch.twin.ties)
        };
        let (mut flown, first_doubt, ties) = fly(false);
        if self.needs_mirror(limits, ties) {
            flown = fly(true).0;
            if let Some((step, doubt @ Doubt::Rounding)) = first_doubt {
                path.doubt(step, doubt);
            }
        }
        flown.and_then(|()| self.dynamics.check()).inspect_err(|_| path.clear())
    }

    /// Whether the shot is flown again with a mirrored twin, after the first has met these ties.
    #[inline]
    fn needs_mirror(&self, limits: &Limits, ties: u32) -> bool {
        self.rule.needs_two_twins(ties) && limits.tolerance != Some(f64::INFINITY)
    }
}

/// A prediction in progress.
pub(super) struct Simulation<'a, T, const D: usize> {
    setup: &'a Setup<'a, D>,
    limits: &'a Limits,
    pub(super) nearby: Nearby<'a, D>,
    rounding: Rounding,
    sleep_timer: SleepTimer,
    /// Whether the twin is still simulated, which it is until trust ends.
    pub(super) has_twin: bool,
    /// How far it may stray from the ball.
    leeway: f64,
    pub(super) ball: &'a mut Ball,
    pub(super) twin: &'a mut Ball,
    pub(super) events: &'a mut Vec<ContactEvent>,
    supports: &'a mut Supports,
    pub(super) path: &'a mut Trajectory<T, D>,
}

impl<'a, T: Real, const D: usize> Simulation<'a, T, D> {
    pub(super) fn new(
        setup: &'a Setup<'a, D>,
        limits: &'a Limits,
        start: State,
        path: &'a mut Trajectory<T, D>,
        scratch: &'a mut Scratch,
    ) -> Self {
        let Scratch { cache, ball, twin, events, supports } = scratch;
        let (stepper, spin) = (
            setup.dynamics.stepper,
            setup.tuning.launch_spin(setup.shot.launch_spin(), &setup.body),
        );
        let usual_tolerance = default_tolerance(setup.shot.inner_radius::<D>(), start, stepper);
        path.clear();
        (path.dt, path.continuous) = (stepper.dt, stepper.is_continuous());
        path.tolerance = limits.tolerance.unwrap_or(usual_tolerance);
        path.push(start);
        ball.launch(start, spin, setup.shot.orientation);
        twin.launch(start, spin, setup.shot.orientation);
        events.clear();
        supports.clear();
        Self {
            setup,
            limits,
            nearby: Nearby::new(setup.environment(start), cache),
            rounding: Rounding::new(stepper, setup.rule),
            sleep_timer: SleepTimer::new::<D>(stepper, setup.rule, &setup.body, usual_tolerance),
            has_twin: path.tolerance < f64::INFINITY,
            leeway: path.tolerance,
            ball,
            twin,
            events,
            supports,
            path,
        }
    }

    /// A mirrored flight has its twin on the other side of the ball. It replaces the first flight,
    /// which therefore ends with its trust.
    fn fly(&mut self, is_mirrored: bool) -> Result<()> {
        if self.setup.body.radius == 0.0 {
            self.choose_side();
        }
        if is_mirrored {
            self.twin.is_mirrored = true;
            self.twin.state.position -= flat::<D>(DVec3::splat(1e-6 * self.leeway));
        }
        let ballistic =
            Ballistic::new(self.setup.dynamics, self.setup.rule, self.sleep_timer.stride);
        let (mut step, mut was_stopped, must_ask) = (0, false, self.nearby.has_sweeps());
        while self.goes_on(step) {
            if !(self.has_twin || is_mirrored)
                && self.setup.needs_mirror(self.limits, self.twin.ties)
            {
                break;
            }
            let mut is_near = must_ask || was_stopped || !self.ball.is_free();
            let twin_touches = self.has_twin && !self.twin.is_free();
            if let Some(ballistic) = ballistic.as_ref().filter(|_| !is_near && !twin_touches) {
                let end = self.limits.steps.min(step + Ballistic::MOST_STEPS);
                (step, is_near) = self.fly_free(ballistic, step, end);
                if step == end || !self.goes_on(step) {
                    continue;
                }
            }
            was_stopped = self.take_step(step, is_near, ballistic.as_ref());
            step += 1;
        }
        self.check()
    }

    /// Reports a path that has overflowed, or a bad answer from the caller's geometry.
    pub(super) fn check(&mut self) -> Result<()> {
        if !(self.ball.state.position.is_finite() && self.ball.state.velocity.is_finite()) {
            return Err(Error::invalid("velocity", "grows too large to compute with"));
        }
        self.nearby.error.take().map_or(Ok(()), Err)
    }

    /// A point that starts on a sheet is on neither side of it. Puts it on the side that it is
    /// thrown toward, or else on top.
    fn choose_side(&mut self) {
        let (State { position, velocity }, stepper) =
            (self.ball.state, self.setup.dynamics.stepper);
        let epsilon = 1e-10 * (position.length() + velocity.length() + stepper.gravity.length());
        self.nearby.cover(position, position, 0.0, [0.0; 2]);
        for part in self.nearby.around(position, epsilon) {
            let Closest { distance, normal, .. } = part.distance::<D>(position, 0.0);
            if part.core.is_sheet::<D>() && distance.abs() < epsilon / 2.0 {
                let side = (velocity - stepper.gravity * 1e-9).dot(normal).signum();
                self.ball.state.position += normal * (side * epsilon - distance);
                self.twin.state = self.ball.state;
                return;
            }
        }
    }

    #[inline]
    pub(super) fn goes_on(&self, step: usize) -> bool {
        step < self.limits.steps && self.path.ending == Ending::Steps && self.nearby.error.is_none()
    }

    /// How far from the ball its twin may be.
    #[inline]
    fn twin_margin(&self) -> f64 {
        if self.has_twin { self.leeway } else { 0.0 }
    }

    /// Takes as many free steps as it can, as [`Ballistic::fly`] does.
    #[inline]
    fn fly_free(&mut self, ballistic: &Ballistic, first: usize, end: usize) -> (usize, bool) {
        let (before, twin_margin) = (flat_state::<D>(&self.ball.state), self.twin_margin());
        let (radius, dt) = (self.setup.body.radius, self.path.dt);
        let unswept_stride =
            self.setup.rule.unswept_stride(radius, self.ball.spin, dt) - twin_margin;
        let (next, is_near) = ballistic.fly(
            &mut self.ball.state,
            first..end,
            [twin_margin, unswept_stride],
            &mut self.nearby,
            self.path,
        );
        let steps = next - first;
        if steps == 0 {
            return (next, is_near);
        }
        self.ball.turn_freely(&self.setup.body, steps);
        self.sleep_timer.wake();
        if self.has_twin {
            let stepper = self.setup.dynamics.stepper;
            let was = square::<D>(self.twin.state.position - before.position);
            self.twin.state = self.rounding.fly_free::<D>(
                &self.twin.state,
                [&before, &self.ball.state],
                steps,
                stepper,
            );
            self.twin.turn_freely(&self.setup.body, steps);
            let apart = square::<D>(self.twin.state.position - self.ball.state.position);
            if apart > twin_margin * twin_margin {
                // The distance grows no faster at first than later, so linear interpolation ends
                // trust early rather than late.
                let fraction = (twin_margin - was.sqrt()) / (apart.sqrt() - was.sqrt());
                self.doubt(first + (fraction * steps as f64) as usize, Doubt::Rounding);
            }
        }
        self.path.duration = next as f64 * self.path.dt;
        self.path.measure(first..next, self.limits.length);
        (next, is_near)
    }

    /// Takes one step, with contacts if there are any. `is_near` says that a surface is already
    /// known to be near. Returns whether the ball was only stopped short of a surface, and has yet
    /// to bounce.
    #[inline]
    fn take_step(&mut self, step: usize, is_near: bool, ballistic: Option<&Ballistic>) -> bool {
        let Setup { dynamics, rule, .. } = *self.setup;
        let (stepper, before) = (dynamics.stepper, flat_state::<D>(&self.ball.state));
        let span = [step as f64 * stepper.dt, (step + 1) as f64 * stepper.dt];
        self.setup.report_spin(self.ball, span[0]);
        let free = free_step::<D>(dynamics, ballistic, before, span[0]);
        let clear = !is_near
            && self.nearby.is_clear(
                before,
                free,
                span,
                rule.margin(before, free, stepper) + self.twin_margin(),
            );
        if self.has_twin && !clear {
            self.expect_contacts();
        }
        let history = |index: usize| to_dvec(self.path.positions[index]);
        if self.has_twin {
            self.setup.report_spin(self.twin, span[0]);
            let free =
                free_step::<D>(dynamics, ballistic, flat_state::<D>(&self.twin.state), span[0]);
            let clear = clear && self.twin.is_free();
            self.setup.advance(
                &self.setup.step(step, &history, free),
                self.twin,
                clear,
                &mut self.nearby,
                self.events,
            );
            self.events.clear();
            self.setup.report_spin(self.ball, span[0]);
        }
        self.setup.advance(
            &self.setup.step(step, &history, free),
            self.ball,
            clear,
            &mut self.nearby,
            self.events,
        );
        self.record(step, before, free.velocity - before.velocity);
        let after = flat_state::<D>(&self.ball.state);
        after.velocity == free.velocity && after.position != free.position
    }

    /// Makes the twin allow for what contacts do to an error.
    #[inline]
    pub(super) fn expect_contacts(&mut self) {
        self.leeway = self.path.tolerance * self.setup.rule.twin_share();
        self.rounding.apply_safety_factor(&mut self.twin.state, self.ball.state);
    }

    /// Adds a step that the ball and its twin have taken to the path, and judges it. `gained` is
    /// what a free step would have added to the velocity.
    #[inline(always)]
    pub(super) fn record(&mut self, step: usize, before: State, gained: DVec3) {
        let after = flat_state::<D>(&self.ball.state);
        if self.has_twin {
            self.twin.state = self.rounding.nudge::<D>(self.twin.state, after, gained);
            if self.twin.errors != Errors::NONE {
                let errors = std::mem::replace(&mut self.twin.errors, Errors::NONE);
                self.twin.state = add_errors(self.twin.state, after, errors);
            }
            if square::<D>(self.twin.state.position - after.position)
                > self.twin_margin() * self.twin_margin()
            {
                self.doubt(step, Doubt::Rounding);
            }
        }
        self.path.push(after);
        self.path.duration = (step + 1) as f64 * self.path.dt;
        if !self.events.is_empty() || self.ball.is_guess {
            self.note_hits(step, gained.length());
        }
        self.path.measure(step..step + 1, self.limits.length);
        let stayed = |steps: usize, distance: f64| self.path.has_stayed(steps, distance);
        if self.sleep_timer.rests(after.position - before.position, self.ball.spin, stayed) {
            if self.sleep_timer.sleeps {
                self.doubt(step, Doubt::Sleep);
            }
            if self.limits.at_rest && self.path.ending == Ending::Steps {
                self.path.ending = Ending::Rest;
            }
        }
    }

    /// Adds a step in which the ball has lain still to the path.
    pub(super) fn wait(&mut self, step: usize) {
        self.path.push(self.ball.state);
        self.path.duration = (step + 1) as f64 * self.path.dt;
    }

    /// Records the step's contact events that count as hits. `fall` is the speed that a free step
    /// would have added.
    fn note_hits(&mut self, step: usize, fall: f64) {
        let is_guess = std::mem::take(&mut self.ball.is_guess);
        let doubt = (self.events.iter().find_map(|event| self.nearby.doubt(event.key)))
            .or(self.setup.doubt)
            .or(is_guess.then_some(Doubt::IdealBounce));
        if self.events.len() > 1 {
            sort_by_time(self.events);
        }
        for event in self.events.iter() {
            if self.supports.is_hit(event, step, fall) && self.path.ending == Ending::Steps {
                self.path.hit(event, doubt, self.limits.bounces);
            }
        }
        if let Some(doubt) = doubt.filter(|_| self.path.ending == Ending::Steps) {
            // Rolling does not count as a hit, but the engine's rule for it is unknown too, so
            // trust ends.
            self.path.doubt(step, doubt);
        }
        self.events.clear();
        self.has_twin &= self.path.doubt.is_none();
    }

    pub(super) fn doubt(&mut self, last_trusted: usize, doubt: Doubt) {
        self.path.doubt(last_trusted, doubt);
        self.has_twin = false;
    }
}

#[inline(always)]
fn free_step<const D: usize>(
    dynamics: &Dynamics,
    ballistic: Option<&Ballistic>,
    from: State,
    time: f64,
) -> State {
    match ballistic.filter(|ballistic| ballistic.holds_for::<D>(from.velocity)) {
        Some(ballistic) => ballistic.step::<D>(from),
        None => flat_state::<D>(&dynamics.step(flat_state::<D>(&from), time)),
    }
}
