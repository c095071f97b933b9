//! An engine's settings with no dimension, and the checks on them.

use super::info::{EngineInfo, Family};
use super::rule::Integrator;
use super::stepper::{Settings, Stepper};
use crate::common::error::{Error, Result, check};
use glam::DVec3;

/// The limit on sub-steps, which bounds the work in one step. It is far more than any game uses.
const MOST_SUBSTEPS: usize = 1024;

/// An engine's settings as the caller gave them, unchecked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct EngineDef {
    pub(super) info: &'static EngineInfo,
    pub(super) integrator: Integrator,
    pub(super) gravity: DVec3,
    pub(super) dt: f64,
    pub(super) substeps: usize,
    pub(super) max_speed: Option<f64>,
    pub(super) length_unit: f64,
    pub(super) single_precision: bool,
    pub(super) continuous: Option<bool>,
    pub(super) rebound_threshold: Option<f64>,
}

impl EngineDef {
    /// See [`Engine::current_max_speed`](crate::Engine::current_max_speed).
    pub(super) fn speed_cap(&self) -> Option<f64> {
        Some(self.stepper(None, 0.0, 1.0).ok()?.linear_below).filter(|&cap| cap < check::LARGEST)
    }

    /// See [`Engine::coefficients`](crate::Engine::coefficients).
    pub(super) fn coefficients(&self, damping: Option<f64>) -> Result<[f64; 4]> {
        Ok(self.stepper(damping, 0.0, 1.0)?.map.to_array())
    }

    /// Checks the engine's settings, and combines them with those of one body.
    #[inline]
    pub(crate) fn stepper(
        &self,
        damping: Option<f64>,
        deceleration: f64,
        gravity_scale: f64,
    ) -> Result<Stepper> {
        let dt = check::within("dt", check::positive("dt", self.dt)?, 1e-12, 1e6)?;
        if self.substeps == 0 {
            return Err(Error::invalid("substeps", "must be at least 1, not 0"));
        }
        let substeps = check::count("substeps", self.substeps, MOST_SUBSTEPS)?;
        let length_unit = check::positive("length_unit", self.length_unit)?;
        let h = dt / substeps as f64;
        let max_speed = match self.max_speed {
            None => self.info.cap.speed(h) * length_unit,
            Some(f64::INFINITY) => f64::INFINITY,
            Some(speed) => check::positive("max_speed", speed)?,
        };
        let gravity = check::vector("gravity", self.gravity)?
            * check::finite("gravity_scale", gravity_scale)?;
        self.check_coefficients(damping)?;
        let damping = check::non_negative("damping", damping.unwrap_or(self.info.damping))?;
        self.check_deceleration(deceleration, damping)?;
        Stepper::new(Settings {
            info: self.info,
            integrator: self.integrator,
            single_precision: self.single_precision,
            sweeps: self.continuous,
            rebound_threshold: self.checked_rebound_threshold(length_unit)?,
            dt,
            substeps,
            length_unit,
            max_speed,
            gravity,
            damping: if damping == 0.0 && self.info.family == Family::Phaser {
                1.0
            } else {
                damping
            },
            deceleration,
        })
    }

    fn checked_rebound_threshold(&self, length_unit: f64) -> Result<f64> {
        use Family::*;
        match (self.rebound_threshold, self.info.family) {
            (None, Box2d24 | Box2d31 | Box2d32 | Jolt | GodotJolt) => Ok(length_unit),
            (None, _) => Ok(0.0),
            (_, Rapier | Chipmunk | GodotPhysics | GodotScript | Matter | Phaser) => {
                Err(Error::invalid("rebound_threshold", "is a setting that this engine lacks"))
            }
            (Some(speed), _) => check::non_negative("rebound_threshold", speed),
        }
    }

    fn check_coefficients(&self, damping: Option<f64>) -> Result<()> {
        let Integrator::Coefficients { map, dt } = self.integrator else { return Ok(()) };
        if !(0.0..=1.0).contains(&map.vv) {
            let problem = format_args!("must start with a number from 0 to 1, not {:?}", map.vv);
            return Err(Error::invalid("coefficients", problem));
        }
        for value in map.to_array() {
            check::within("coefficients", value, -1e13, 1e13)?;
        }
        if map.va < 0.0 || map.pv < 0.0 {
            return Err(Error::invalid("coefficients", "must not have a negative B or C"));
        }
        // The tolerance accepts 1/60 rounded to `f32` as 1/60.
        if (self.dt - dt).abs() > 1e-6 * dt {
            let problem = format_args!("is {}, but the coefficients hold only for {dt}", self.dt);
            return Err(Error::invalid("dt", problem));
        }
        let included = "cannot be set: the engine's coefficients already include it";
        match (self.substeps, damping) {
            (1, None) => Ok(()),
            (1, Some(_)) => Err(Error::invalid("damping", included)),
            _ => Err(Error::invalid("substeps", included)),
        }
    }

    fn check_deceleration(&self, deceleration: f64, damping: f64) -> Result<()> {
        let problem = if check::non_negative("deceleration", deceleration)? == 0.0 {
            return Ok(());
        } else if self.info.family != Family::Phaser {
            "is Phaser's plain drag, which this engine lacks; use `damping` or `drag`"
        } else if damping != 0.0 {
            "cannot be used with `damping`: Phaser applies one or the other"
        } else {
            return Ok(());
        };
        Err(Error::invalid("deceleration", problem))
    }
}
