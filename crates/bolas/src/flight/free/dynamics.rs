//! One step of free motion under every force: planets, regions, drag and the caller's own.

use super::shot::ShotDef;
use super::spin::{SpinForce, Spinning};
use crate::common::error::{Error, Result, check};
use crate::common::fields::{FieldSet, Force};
use crate::flight::engine::{State, StepMap, Stepper};
use glam::DVec3;
use std::cell::Cell;

/// The ideal engine cuts a step into at most this many pieces where the force changes quickly.
const MOST_PIECES: f64 = 64.0;

/// A body's equations of motion: its engine and the forces on it. The fields must have been
/// checked.
pub(crate) struct Dynamics<'a> {
    pub(crate) stepper: &'a Stepper,
    pub(crate) fields: &'a FieldSet,
    pub(crate) drag: f64,
    /// Never `None` for a body that is `spinning`, whose forces allow no shortcuts either.
    pub(crate) own_force: Option<Force<'a>>,
    /// Set if any force depends on the spin.
    pub(crate) spinning: Option<Spinning<'a>>,
    own_force_failed: Cell<bool>,
}

impl<'a> Dynamics<'a> {
    #[inline]
    pub(crate) fn new(
        stepper: &'a Stepper,
        drag: f64,
        fields: &'a FieldSet,
        own_force: Option<Force<'a>>,
    ) -> Self {
        Self {
            stepper,
            fields,
            drag,
            own_force,
            spinning: None,
            own_force_failed: Cell::new(false),
        }
    }

    /// Adds the shot's curve from spin, and the caller's force that depends on spin.
    #[inline]
    pub(crate) fn with_spin(
        mut self,
        shot: &ShotDef,
        own_force: Option<SpinForce<'a>>,
        dimensions: usize,
    ) -> Self {
        if shot.magnus != 0.0 || own_force.is_some() {
            self.spinning = Some(Spinning::new(shot, self.stepper, own_force, dimensions));
            self.own_force = self.own_force.or(Some(&|_, _, _| DVec3::ZERO));
        }
        self
    }

    /// Whether gravity is the only acceleration.
    #[inline]
    pub(crate) fn is_uniform(&self) -> bool {
        self.drag == 0.0 && self.fields.is_empty() && self.own_force.is_none()
    }

    /// The acceleration besides gravity, `time` seconds after launch.
    #[inline(always)]
    pub(crate) fn force(&self, state: State, time: f64) -> DVec3 {
        let mut total = self.fields.acceleration(state.position);
        if self.drag != 0.0 {
            let airspeed = state.velocity - self.fields.wind;
            total -= airspeed * (self.drag * airspeed.length());
        }
        if let Some(force) = self.own_force {
            total += self.checked(force(state.position, state.velocity, time));
            if let Some(spinning) = &self.spinning {
                total += self.spin_force(spinning, state.copied(), time);
            }
        }
        total
    }

    #[inline(never)]
    fn spin_force(&self, spinning: &Spinning, state: State, time: f64) -> DVec3 {
        let spin = spinning.at(time);
        let own = spinning.own_force.map(|force| self.checked(force(state, spin, time)));
        spin.cross(state.velocity - self.fields.wind) * spinning.magnus + own.unwrap_or_default()
    }

    #[inline(never)]
    fn checked(&self, own: DVec3) -> DVec3 {
        let is_sound = own.abs().cmple(DVec3::splat(check::LARGEST)).all();
        self.own_force_failed.set(self.own_force_failed.get() || !is_sound);
        if is_sound { own } else { DVec3::ZERO }
    }

    /// Reports a bad value from the caller's closure, which `force` took as zero.
    pub(crate) fn check(&self) -> Result<()> {
        if self.own_force_failed.get() {
            return Err(Error::invalid("force", "returned a value that is huge or not finite"));
        }
        Ok(())
    }

    /// The step that begins at `time`.
    #[inline(always)]
    pub(crate) fn step(&self, state: State, time: f64) -> State {
        if self.stepper.is_continuous() && !self.is_uniform() {
            return self.integrate(state.copied(), time, self.stepper.dt).copied();
        }
        self.stepper.step(state, self.force(state, time))
    }

    /// The state `steps` steps after launch from `state`.
    pub(crate) fn after(&self, state: State, steps: usize) -> State {
        let (mut state, mut step) = (state.copied(), 0);
        let (stepper, wind) = (self.stepper, self.fields.wind);
        let only_drag = self.fields.is_empty() && self.own_force.is_none();
        if only_drag && !stepper.is_continuous() && !stepper.force_stops_damping() {
            // Drag alone is the commonest case. This loop keeps the chain of operations that depend
            // on the square root as short as possible.
            let (map, fall) = (stepper.map, stepper.gravity * stepper.map.pa);
            let gained = stepper.gravity * map.va;
            let limit = stepper.linear_below - stepper.gravity.length() * stepper.dt;
            let calm = (limit - wind.length()).min(1.0 / (self.drag * stepper.dt));
            while step < steps {
                let airspeed = state.velocity - wind;
                let speed = airspeed.length();
                if speed >= calm {
                    break;
                }
                let slowing = airspeed * self.drag;
                state.position +=
                    state.velocity * map.pv + fall - slowing * stepper.force_pa * speed;
                state.velocity = state.velocity * map.vv + gained - slowing * map.va * speed;
                step += 1;
            }
        }
        (step..steps).fold(state.copied(), |state, step| self.step(state, step as f64 * stepper.dt))
    }

    /// The state `fraction` of the way through the step from `state` to `next`, begun at `time`.
    #[inline]
    pub(crate) fn between(&self, state: State, next: State, time: f64, fraction: f64) -> State {
        if self.stepper.is_continuous() && fraction > 0.0 {
            return self.integrate(state, time, fraction * self.stepper.dt);
        }
        state.lerp(next, fraction)
    }

    /// Integrates the ideal engine's continuous motion for `duration`. Unlike a stepped engine, it
    /// does not hold forces constant over a step.
    pub(crate) fn integrate(&self, state: State, time: f64, duration: f64) -> State {
        let stepper = self.stepper;
        if self.is_uniform() {
            let map = StepMap::continuous(stepper.damping, duration);
            return stepper.capped_map(&map, duration, state, stepper.gravity);
        }
        let wanted = (20.0 * duration * self.rate_of_change(state)).ceil();
        let pieces = wanted.clamp(1.0, MOST_PIECES).max(stepper.substeps as f64);
        let h = duration / pieces;
        let maps = self.nystrom_maps(h);
        (0..pieces as usize)
            .fold(state, |state, piece| self.nystrom_step(state, time + piece as f64 * h, h, &maps))
    }

    /// Roughly the reciprocal of the time over which the force changes.
    fn rate_of_change(&self, state: State) -> f64 {
        let speed = state.velocity.length();
        let air = 2.0 * self.drag * (state.velocity - self.fields.wind).length();
        self.fields.planets.iter().fold(air + self.stepper.damping, |rate, planet| {
            let distance = planet.position.distance(state.position).max(1e-15);
            let pull = planet.acceleration(state.position).length();
            if pull == 0.0 { rate } else { rate.max(speed / distance + (pull / distance).sqrt()) }
        })
    }

    /// The linear maps for `h / 2` and for `h` seconds, which [`Self::nystrom_step`] needs.
    #[inline]
    pub(crate) fn nystrom_maps(&self, h: f64) -> [StepMap; 2] {
        [0.5 * h, h].map(|time| StepMap::continuous(self.stepper.damping, time))
    }

    /// One step of `h` seconds by the fourth-order Runge-Kutta-Nyström method. Each stage solves
    /// damping and gravity exactly, so that heavy damping stays stable.
    #[inline]
    pub(crate) fn nystrom_step(
        &self,
        start: State,
        time: f64,
        h: f64,
        [half, whole]: &[StepMap; 2],
    ) -> State {
        let stepper = self.stepper;
        let halfway = |force| stepper.capped_map(half, 0.5 * h, start, stepper.gravity + force);
        let through = |force| stepper.capped_map(whole, h, start, stepper.gravity + force);
        let first = self.force(start, time);
        let early = halfway(first);
        let second = self.force(early, time + 0.5 * h);
        let third =
            self.force(State { velocity: halfway(second).velocity, ..early }, time + 0.5 * h);
        let fourth = self.force(through(third), time + h);
        // A force early in the step counts for more in the position. In the velocity it counts for
        // less, because damping has longer to act on it.
        let tilt = stepper.damping * h / (12.0 + 6.0 * stepper.damping * h);
        let mean = (first + fourth + 2.0 * (second + third)) / 6.0 + (fourth - first) * tilt;
        State {
            position: through((first + second + third) / 3.0).position,
            velocity: through(mean).velocity,
        }
    }
}
