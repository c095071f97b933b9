//! An engine bound to one body: checked settings, and the step itself.

use super::axes::{Axes, AxisSettings};
use super::info::{EngineInfo, Family};
use super::linear::StepMap;
use super::rule::{DampingLaw, Integrator, StepOrder};
use super::state::State;
use crate::common::error::{Error, Result, check};
use glam::DVec3;

/// The checked settings of an engine and a body. A [`Stepper`] dereferences to them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) info: &'static EngineInfo,
    pub(crate) integrator: Integrator,
    pub(crate) single_precision: bool,
    /// Whether continuous collision detection is on, if the caller said.
    pub(crate) sweeps: Option<bool>,
    /// The slowest closing speed that rebounds.
    pub(crate) rebound_threshold: f64,
    pub(crate) dt: f64,
    pub(crate) substeps: usize,
    pub(crate) length_unit: f64,
    pub(crate) max_speed: f64,
    /// Already multiplied by the body's gravity scale.
    pub(crate) gravity: DVec3,
    pub(crate) damping: f64,
    pub(crate) deceleration: f64,
}

/// Moves one body through the steps of one engine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stepper {
    settings: Settings,
    /// The length of a sub-step.
    pub(crate) h: f64,
    /// The fraction of velocity kept each time the engine damps: every sub-step, or once a step
    /// under [`StepOrder::AccelerateMoveDamp`].
    pub(crate) kept: f64,
    /// The linear map of a whole step, which is valid below the speed cap.
    pub(crate) map: StepMap,
    /// The value of `map.pa` for the caller's force. It differs in Havok, which can apply a force
    /// only as an impulse.
    pub(crate) force_pa: f64,
    /// A body that stays under this speed follows `map`. Zero if none does.
    pub(crate) linear_below: f64,
    /// Only Phaser uses these.
    axes: Axes,
}

impl std::ops::Deref for Stepper {
    type Target = Settings;

    #[inline]
    fn deref(&self) -> &Settings {
        &self.settings
    }
}

impl Stepper {
    #[inline]
    pub(super) fn new(mut settings: Settings) -> Result<Self> {
        // An engine without a cap gets a huge one, so that a runaway force stays finite.
        settings.max_speed = settings.max_speed.min(check::LARGEST);
        let Settings { dt, substeps, damping, max_speed, .. } = settings;
        let h = dt / substeps as f64;
        let (kept, map) = match settings.integrator {
            Integrator::Exact => {
                let kept = DampingLaw::Exponential.factor(damping, dt, substeps, false)?;
                (kept, StepMap::continuous(damping, dt))
            }
            Integrator::Coefficients { map, .. } => (map.vv, map),
            Integrator::Rule(order, law) => {
                let parts = if order == StepOrder::AccelerateMoveDamp { 1 } else { substeps };
                let kept = law.factor(damping, dt, parts, settings.single_precision)?;
                (kept, order.map(kept, h, substeps))
            }
        };
        let family = settings.info.family;
        let axes = Axes::even(kept, settings.deceleration * h, settings.length_unit);
        let linear_below = match family {
            Family::Phaser => max_speed.min(axes.linear_below(kept)),
            _ => max_speed,
        };
        let force_pa = if family == Family::Havok { dt * dt } else { map.pa };
        Ok(Self { settings, h, kept, map, force_pa, linear_below, axes })
    }

    /// Applies the settings that a shot gives for each axis.
    pub(crate) fn set_axes(&mut self, given: &AxisSettings, dimensions: usize) -> Result<()> {
        if let Some(field) = given.first_given().filter(|_| self.info.family != Family::Phaser) {
            return Err(Error::invalid(
                field,
                "is a setting that only Phaser's Arcade physics has",
            ));
        }
        self.axes = self.axes.with(given, self.h, dimensions)?;
        self.linear_below = self.max_speed.min(self.axes.linear_below(self.kept));
        self.settings.deceleration = self.axes.loss.max_element() / self.h;
        Ok(())
    }

    /// Whether the body is on a true curve between steps, rather than on the chord.
    #[inline]
    pub(crate) fn is_continuous(&self) -> bool {
        matches!(self.integrator, Integrator::Exact)
    }

    /// The engine's machine epsilon.
    #[inline]
    pub(crate) fn epsilon(&self) -> f64 {
        if self.single_precision { f32::EPSILON.into() } else { f64::EPSILON }
    }

    /// Whether a force turns damping off along its axes, as it does in Phaser.
    #[inline]
    pub(crate) fn force_stops_damping(&self) -> bool {
        self.info.family == Family::Phaser && self.kept != 1.0
    }

    /// The velocity that a body has once `velocity` has been assigned to it.
    #[inline]
    pub(crate) fn launch(&self, velocity: DVec3) -> DVec3 {
        match self.info.family {
            Family::Jolt | Family::Havok => self.capped(velocity),
            _ => velocity,
        }
    }

    #[inline]
    pub(crate) fn capped(&self, velocity: DVec3) -> DVec3 {
        shortened(velocity, self.max_speed)
    }

    /// One step without contacts. `force` is the acceleration besides gravity, held for the step.
    #[inline(always)]
    pub(crate) fn step(&self, state: State, force: DVec3) -> State {
        let acceleration = self.gravity + force;
        // (|v| + dt |a|)² is at most this, and no speed within the step is greater.
        let bound =
            2.0 * (state.velocity.length_squared() + (acceleration * self.dt).length_squared());
        if bound >= self.linear_below * self.linear_below || self.force_stops_damping() {
            let force = DVec3::new(force.x, force.y, force.z);
            return self.step_by_stages(state.copied(), force).copied();
        }
        let fall = self.gravity * self.map.pa + force * self.force_pa;
        State {
            position: state.position + (state.velocity * self.map.pv + fall),
            velocity: state.velocity * self.map.vv + acceleration * self.map.va,
        }
    }

    #[inline(never)]
    fn step_by_stages(&self, mut state: State, mut force: DVec3) -> State {
        let acceleration = self.gravity + force;
        let order = match self.integrator {
            Integrator::Rule(order, _) => order,
            Integrator::Coefficients { map, .. } => {
                return self.capped_map(&map, self.dt, state, acceleration);
            }
            Integrator::Exact => {
                let part = StepMap::continuous(self.damping, self.h);
                return (0..self.substeps)
                    .fold(state, |state, _| self.capped_map(&part, self.h, state, acceleration));
            }
        };
        if self.info.family == Family::Havok {
            state.velocity += std::mem::take(&mut force) * self.dt;
        }
        for _ in 0..self.substeps {
            let before = state.velocity;
            state.velocity = self.accelerated(before, force);
            let moves_first = order == StepOrder::MoveDampAccelerate;
            state.position += if moves_first { before } else { state.velocity } * self.h;
        }
        if order == StepOrder::AccelerateMoveDamp {
            state.velocity *= self.kept;
        }
        state
    }

    /// The velocity after one sub-step's acceleration, damping and cap.
    #[inline]
    pub(crate) fn accelerated(&self, velocity: DVec3, force: DVec3) -> DVec3 {
        let gained = (self.gravity + force) * self.h;
        self.capped(match self.integrator {
            _ if self.info.family == Family::Phaser => {
                self.axes.slowed(velocity + self.gravity * self.h, force * self.h, self.length_unit)
            }
            Integrator::Rule(StepOrder::AccelerateDampMove, _) => (velocity + gained) * self.kept,
            Integrator::Rule(StepOrder::AccelerateMoveDamp, _) => velocity + gained,
            _ => velocity * self.kept + gained,
        })
    }

    /// Applies a map under the speed cap. A map has no stages to put the cap between, so the
    /// displacement and the new velocity are each limited.
    #[inline]
    pub(crate) fn capped_map(&self, map: &StepMap, time: f64, from: State, a: DVec3) -> State {
        let moved = from.velocity * map.pv + a * map.pa;
        State {
            position: from.position + shortened(moved, self.max_speed * time),
            velocity: self.capped(from.velocity * map.vv + a * map.va),
        }
    }
}

/// The vector, scaled down if it is longer than `longest`.
#[inline]
pub(crate) fn shortened(vector: DVec3, longest: f64) -> DVec3 {
    let square = vector.length_squared();
    if square > longest * longest { vector * (longest / square.sqrt()) } else { vector }
}
