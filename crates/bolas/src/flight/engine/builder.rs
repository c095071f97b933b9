//! The public builder of an engine.

use super::definition::EngineDef;
use super::info::EngineInfo;
use super::linear::StepMap;
use super::rule::{DampingLaw, Integrator, StepOrder};
use super::{catalog, names};
use crate::common::error::Result;
use crate::common::math::{Real, from_dvec, to_dvec};

/// The physics engine that a game runs, with the settings of its world.
///
/// Every setting defaults to the engine's own. [`engines`](crate::engines) lists the names and
/// their defaults.
///
/// ```
/// use bolas::{Engine, Shot};
/// let engine = Engine::named("rapier")?.gravity([0.0, -20.0]).dt(1.0 / 120.0);
/// let flight = Shot::new([0.0, 0.0], [5.0, 5.0]).flight(&engine)?;
/// # Ok::<(), bolas::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Engine<const D: usize> {
    pub(crate) def: EngineDef,
}

impl<const D: usize> Engine<D> {
    /// The engine with this name or alias, in any letter case.
    ///
    /// # Errors
    /// An unknown name is refused, with a suggestion.
    pub fn named(name: &str) -> Result<Self> {
        names::find(name).map(Self::from_info)
    }

    /// Exact continuous motion: the textbook's answer, which no stepped engine follows.
    pub fn ideal() -> Self {
        Self::from_info(catalog::IDEAL)
    }

    /// An engine of your own, described by the order of its step and its damping law.
    pub fn from_rule(order: StepOrder, law: DampingLaw) -> Self {
        let integrator = Integrator::Rule(order, law);
        Self { def: EngineDef { integrator, ..Self::from_info(&catalog::CUSTOM).def } }
    }

    /// An engine whose step of `dt` seconds is `v' = A v + B a` and `p' = p + C v + D a`, where
    /// `a` is the acceleration and `coefficients` is `[A, B, C, D]`.
    ///
    /// The coefficients include the damping and hold for that `dt` alone, so another `dt`,
    /// sub-steps, or a shot with its own damping is refused.
    pub fn from_coefficients<T: Real>(dt: T, coefficients: [T; 4]) -> Self {
        let dt = dt.into();
        let map = StepMap::from_array(coefficients.map(Into::into));
        let integrator = Integrator::Coefficients { map, dt };
        Self { def: EngineDef { integrator, dt, ..Self::from_info(&catalog::CUSTOM).def } }
    }

    fn from_info(info: &'static EngineInfo) -> Self {
        let def = EngineDef {
            info,
            integrator: info.integrator,
            gravity: to_dvec(info.gravity::<D>()),
            dt: info.dt,
            substeps: info.substeps,
            max_speed: None,
            length_unit: 1.0,
            single_precision: info.single_precision,
            continuous: None,
            rebound_threshold: None,
        };
        Self { def }
    }

    /// Acceleration in units/s², in any direction. Default: the engine's own, else `[0, -9.81]`.
    pub fn gravity<T: Real>(mut self, gravity: impl Into<[T; D]>) -> Self {
        self.def.gravity = to_dvec(gravity);
        self
    }

    /// The fixed time step in seconds. Default: the engine's own, else 1/60.
    pub fn dt(mut self, seconds: impl Real) -> Self {
        self.def.dt = seconds.into();
        self
    }

    /// How many parts the engine cuts each step into, from 1 to 1024. Default: the engine's own.
    /// More bring the path closer to the textbook's.
    pub fn substeps(mut self, count: usize) -> Self {
        self.def.substeps = count;
        self
    }

    /// The speed, in units/s, to which the engine slows a faster body. Default: the engine's own
    /// cap, if it has one. Infinity removes it.
    pub fn max_speed(mut self, speed: impl Real) -> Self {
        self.def.max_speed = Some(speed.into());
        self
    }

    /// How many of your units make one of the engine's, such as 32 for a game that gives pixels
    /// here and metres to Box2D. Default 1. It scales the engine's own speed cap, contact
    /// distances and thresholds, but not its default gravity.
    pub fn length_unit(mut self, units: impl Real) -> Self {
        self.def.length_unit = units.into();
        self
    }

    /// Whether the engine computes in `f32`. Default: as the engine's usual build; `false` for one
    /// of your own. If so, its damping factor is rounded as the engine rounds it.
    pub fn single_precision(mut self, single: bool) -> Self {
        self.def.single_precision = single;
        self
    }

    /// Whether the engine sweeps a fast ball so that it cannot pass through a wall. Default: `true`
    /// in Box2D, Planck and Rapier, and `false` elsewhere. Unity's Discrete mode is `false`. The
    /// optional sweeps of Godot and Jolt are not modelled, so `true` leaves their bounces untrusted.
    pub fn continuous(mut self, continuous: bool) -> Self {
        self.def.continuous = Some(continuous);
        self
    }

    /// The closing speed, in units/s, under which a contact does not bounce. Default: the engine's
    /// own, which is 1 m/s in Box2D and Jolt. Engines that have no such setting refuse it.
    pub fn rebound_threshold(mut self, speed: impl Real) -> Self {
        self.def.rebound_threshold = Some(speed.into());
        self
    }

    /// The engine's name, defaults and evidence. An engine of your own is named `custom`.
    pub fn info(&self) -> &'static EngineInfo {
        self.def.info
    }

    /// The time step in use, in seconds.
    pub fn current_dt(&self) -> f64 {
        self.def.dt
    }

    /// The gravity in use.
    pub fn current_gravity(&self) -> [f64; D] {
        from_dvec(self.def.gravity)
    }

    /// The speed cap in use, in units/s, if there is one and the settings are in range.
    /// It limits the whole speed. For Phaser it is at most the default limit on each axis.
    pub fn current_max_speed(&self) -> Option<f64> {
        self.def.speed_cap()
    }

    /// `[A, B, C, D]` of one step below the speed cap, as in [`Engine::from_coefficients`], for a
    /// body with this damping (`None`: the engine's default).
    ///
    /// # Errors
    /// A setting that is out of range is refused by name.
    pub fn coefficients(&self, damping: Option<f64>) -> Result<[f64; 4]> {
        self.def.coefficients(damping)
    }
}
