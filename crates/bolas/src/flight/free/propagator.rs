//! Advances a free flight to a later state: by the closed form where it holds, and by steps
//! elsewhere.

use super::dynamics::Dynamics;
use super::shot::ShotDef;
use crate::common::error::{Error, Result};
use crate::common::fields::NO_FIELDS;
use crate::flight::engine::{EngineDef, Series, State, Stepper};

/// After this many sub-steps in one call, the velocity is taken as steady. It is over an hour of
/// flight at the cap for any named engine's defaults, and keeps every call short.
const MOST_WORK: usize = 1 << 21;

/// The law of motion in still, empty space. It depends on neither time nor place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Propagator {
    pub(crate) stepper: Stepper,
    series: Series,
    drag: f64,
}

impl Propagator {
    /// Checks a shot and its engine. Returns their law of motion and the state at step 0.
    pub(super) fn launch(
        shot: &ShotDef,
        engine: &EngineDef,
        dimensions: usize,
    ) -> Result<(Self, State)> {
        let (stepper, start) = shot.resolve(engine, dimensions)?;
        if shot.magnus != 0.0 {
            let problem = "curves the flight out of its closed form; predict the path instead";
            return Err(Error::invalid("magnus", problem));
        }
        Ok((Self { stepper, series: Series::new(stepper.map), drag: shot.drag }, start))
    }

    /// The state `time` seconds after `start`.
    pub(super) fn at_time(&self, start: State, time: f64) -> State {
        let steps = time / self.stepper.dt;
        self.within_step(self.advance(start, steps.floor()), steps.fract())
    }

    /// The state `fraction` of the way through the step that begins at `state`.
    pub(super) fn within_step(&self, state: State, fraction: f64) -> State {
        self.between(state, self.step(state), fraction)
    }

    #[inline]
    fn dynamics(&self) -> Dynamics<'_> {
        Dynamics::new(&self.stepper, self.drag, &NO_FIELDS, None)
    }

    #[inline]
    pub(crate) fn step(&self, state: State) -> State {
        self.dynamics().step(state, 0.0)
    }

    /// The state `fraction` of the way through the step from `state` to `next`.
    #[inline]
    pub(crate) fn between(&self, state: State, next: State, fraction: f64) -> State {
        self.dynamics().between(state, next, 0.0, fraction)
    }

    /// The state a whole number of `steps` later.
    #[inline]
    pub(crate) fn advance(&self, state: State, steps: f64) -> State {
        debug_assert!(steps.fract() == 0.0 || !steps.is_finite(), "only whole steps are exact");
        if steps == 0.0 {
            return state;
        }
        // Successive velocities lie on a straight line, so the greatest speed is at one end.
        let end = self.jump(state, steps);
        let limit = self.linear_speed();
        let fastest = state.velocity.length_squared().max(end.velocity.length_squared());
        if limit > 0.0 && fastest <= limit * limit { end } else { self.walk(state, steps) }
    }

    #[inline]
    fn jump(&self, state: State, steps: f64) -> State {
        self.series.after(steps).apply(state, self.stepper.gravity)
    }

    /// A step that starts below this speed follows the closed form.
    #[inline]
    fn linear_speed(&self) -> f64 {
        let gained = self.stepper.gravity.length() * self.stepper.dt;
        if self.drag == 0.0 { self.stepper.linear_below - gained } else { 0.0 }
    }

    /// Advances a flight that leaves the closed form. It takes single steps there, and jumps over
    /// the stretches where the closed form holds.
    fn walk(&self, mut state: State, mut steps: f64) -> State {
        let limit = self.linear_speed();
        let mut work = 0;
        while steps > 0.0 {
            let free = self.steps_below(limit, state).min(steps);
            if free > 1.0 {
                (state, steps) = (self.jump(state, free), steps - free);
            } else {
                let next = self.step(state);
                steps -= 1.0;
                let change = next.velocity.distance_squared(state.velocity);
                if change <= 1e-31 * next.velocity.length_squared() || work > MOST_WORK {
                    let origin = State { position: glam::DVec3::ZERO, ..next };
                    let position = next.position + self.step(origin).position * steps;
                    return State { position, ..next };
                }
                state = next;
            }
            work += self.stepper.substeps;
        }
        state
    }

    /// How many whole steps the speed stays under `limit`: `v_n = v + S1(n) change`.
    fn steps_below(&self, limit: f64, state: State) -> f64 {
        let (map, velocity) = (&self.stepper.map, state.velocity);
        let room = limit * limit - velocity.length_squared();
        if limit <= 0.0 || room <= 0.0 {
            return 0.0;
        }
        let change = self.stepper.gravity * map.va - velocity * (1.0 - map.vv);
        let (along, square) = (velocity.dot(change), change.length_squared());
        if square == 0.0 {
            return f64::INFINITY;
        }
        let root = (along * along + square * room).sqrt();
        let sum = if along > 0.0 { room / (root + along) } else { (root - along) / square };
        self.series.steps_for_sum(sum).floor()
    }
}
