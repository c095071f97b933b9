//! The one pass that makes a prediction.

use super::ball::{Ball, Build};
use super::hit::Press;
use super::nearby::{Nearby, Scenery};
use super::prediction::{Path, Scratch};
use super::rules::{Mixer, Rule, Step};
use super::trust::{Drowsiness, Rounding, default_tolerance};
use super::{Doubt, Ending, Prediction};
use crate::engine::State;
use crate::error::{Error, Result};
use crate::flight::{Motion, ShotDef};
use crate::math::{Real, from_dvec, to_dvec};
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
}

impl<'a, const D: usize> Run<'a, D> {
    pub(crate) fn new(
        shot: &'a ShotDef,
        motion: &'a Motion<'a>,
        geometry: &'a dyn Geometry<D>,
    ) -> Self {
        let (rule, build) = (Rule::of(motion.stepper), Build::new::<D>(shot, motion.stepper));
        Self { shot, motion, geometry, rule, build }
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
        let drowsiness = Drowsiness::new::<D>(stepper, self.rule, &self.build, usual);
        let result = self.take_steps(start, limits, drowsiness, path, scratch);
        result.and_then(|()| self.motion.check()).inspect_err(|_| path.clear())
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

    fn take_steps<T: Real>(
        &self,
        start: State,
        limits: &Limits,
        mut drowsiness: Drowsiness,
        path: &mut Path<T, D>,
        Scratch { cache, ball, twin, presses, supports }: &mut Scratch,
    ) -> Result<()> {
        let (stepper, tolerance) = (self.motion.stepper, path.tolerance);
        let mut nearby = Nearby::new(self.scenery(start), cache);
        let mut rounding = Rounding::new(stepper, self.rule);
        let mut has_twin = tolerance < f64::INFINITY;
        let mut length = 0.0;
        let spin = self.rule.launch_spin(self.shot.spin, &self.build, stepper);
        ball.launch(start, spin);
        twin.launch(start, spin);
        supports.clear();
        path.push(start);

        for step in 0..limits.steps {
            let span = [step as f64 * stepper.dt, (step + 1) as f64 * stepper.dt];
            let before = ball.state;
            let free = self.motion.step(before, span[0]);
            let stray = if has_twin { tolerance } else { 0.0 };
            let clear = self.is_clear(ball, free, span, stray, &mut nearby);
            if has_twin {
                if !clear {
                    rounding.take_care(&mut twin.state, before);
                }
                let free_twin = self.motion.step(twin.state, span[0]);
                let gained = free_twin.velocity - twin.state.velocity;
                let clear = clear && twin.contacts.is_empty();
                self.advance(twin, free_twin, span, clear, &mut nearby, presses);
                presses.clear();
                self.advance(ball, free, span, clear, &mut nearby, presses);
                twin.state = rounding.nudge(twin.state, ball.state, gained);
                let apart = twin.state.position.distance_squared(ball.state.position);
                if apart > tolerance * tolerance {
                    path.doubt(step, Doubt::Rounding);
                }
            } else {
                self.advance(ball, free, span, clear, &mut nearby, presses);
            }
            path.push(ball.state);
            path.duration = span[1];

            if !presses.is_empty() {
                presses.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.key.cmp(&b.key)));
                let fall = free.velocity.distance(before.velocity);
                for press in presses.drain(..).filter(|press| supports.is_hit(press, step, fall)) {
                    if path.ending == Ending::Steps {
                        path.hit(&press, self.rule.is_exact(stepper), limits.bounces);
                    }
                }
            }
            if limits.length < f64::INFINITY {
                path.measure(step, &mut length, limits.length);
            }
            if drowsiness.rests(ball.state.position - before.position, ball.spin) {
                if drowsiness.sleeps {
                    path.doubt(step, Doubt::Sleep);
                }
                if limits.at_rest && path.ending == Ending::Steps {
                    path.ending = Ending::Rest;
                }
            }
            has_twin &= path.doubt.is_none();
            if path.ending != Ending::Steps || nearby.error.is_some() {
                break;
            }
        }
        if !(ball.state.position.is_finite() && ball.state.velocity.is_finite()) {
            return Err(Error::invalid("velocity", "grows too large to compute with"));
        }
        nearby.error.map_or(Ok(()), Err)
    }

    /// Whether neither the ball nor a twin within `stray` of it can touch anything in this step.
    #[inline]
    fn is_clear(
        &self,
        ball: &Ball,
        free: State,
        span: [f64; 2],
        stray: f64,
        nearby: &mut Nearby<D>,
    ) -> bool {
        let margin = self.rule.margin(ball.state, free, self.motion.stepper) + stray;
        !nearby.has_sweeps()
            && nearby.is_clear(ball.state, free, span, margin)
            && ball.contacts.is_empty()
    }

    #[inline]
    fn advance(
        &self,
        ball: &mut Ball,
        free: State,
        span: [f64; 2],
        clear: bool,
        nearby: &mut Nearby<D>,
        presses: &mut Vec<Press>,
    ) {
        if clear {
            ball.state = free;
            ball.spin *= self.build.spin_kept_per_step;
        } else {
            nearby.begin(ball.contrary, ball.state.position, span[0]);
            let step = Step { motion: self.motion, build: &self.build, span, free };
            self.rule.step(&step, ball, nearby, presses);
        }
    }
}

impl<T: Real, const D: usize> Path<T, D> {
    #[inline]
    fn push(&mut self, state: State) {
        self.positions.push(from_dvec(state.position));
        self.velocities.push(from_dvec(state.velocity));
    }

    /// Keeps the earliest reason for doubt.
    fn doubt(&mut self, last_trusted: usize, doubt: Doubt) {
        if self.doubt.is_none_or(|(step, _)| last_trusted < step) {
            self.doubt = Some((last_trusted, doubt));
        }
    }

    /// Makes `state` the last entry, in place of the end of a step.
    fn stop(&mut self, step: usize, time: f64, state: State, ending: Ending) {
        self.positions.truncate(step);
        self.velocities.truncate(step);
        self.push(state);
        (self.duration, self.ending) = (time, ending);
    }

    fn hit(&mut self, press: &Press, exact: bool, bounces: usize) {
        let hit = press.hit(self.dt, exact);
        self.hits.push(hit);
        if self.hits.len() > bounces {
            let state = State { position: press.center, velocity: press.incoming };
            self.stop(hit.step, press.time, state, Ending::Hit);
        } else if !exact {
            self.doubt(hit.step.saturating_sub(1), Doubt::IdealBounce);
        }
    }

    /// Adds the chord of a step to `length`, and stops the path where that reaches `most`.
    fn measure(&mut self, step: usize, length: &mut f64, most: f64) {
        let state = |step: usize| {
            let velocity = to_dvec(*self.velocities.get(step)?);
            Some(State { position: to_dvec(self.positions[step]), velocity })
        };
        let (Some(from), Some(to)) = (state(step), state(step + 1)) else { return };
        let (chord, left) = (from.position.distance(to.position), most - *length);
        *length += chord;
        if chord >= left {
            let (share, start) =
                (if left > 0.0 { left / chord } else { 0.0 }, step as f64 * self.dt);
            let time = start + share * (self.duration - start);
            self.hits.retain(|hit| hit.time.into() <= time);
            self.stop(step + usize::from(share > 0.0), time, from.lerp(to, share), Ending::Length);
        }
    }
}
