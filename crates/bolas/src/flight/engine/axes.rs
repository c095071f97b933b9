//! Phaser's Arcade physics, which slows and limits each axis separately.

use crate::common::error::{Error, Result, check};
use glam::DVec3;

/// Phaser's default `maxVelocity`.
const CAP: f64 = 10_000.0;

/// The settings that a shot gives for each axis, unchecked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct AxisSettings {
    pub(crate) damping: Option<DVec3>,
    pub(crate) deceleration: Option<DVec3>,
    pub(crate) max_velocity: Option<DVec3>,
}

impl AxisSettings {
    /// The name of the first setting that is given.
    #[inline]
    pub(crate) fn first_given(&self) -> Option<&'static str> {
        (self.damping.map(|_| "axis_damping"))
            .or(self.deceleration.map(|_| "axis_deceleration"))
            .or(self.max_velocity.map(|_| "max_velocity"))
    }
}

/// What a sub-step does to each axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axes {
    kept: DVec3,
    /// The speed lost to plain drag.
    pub(super) loss: DVec3,
    cap: DVec3,
}

impl Axes {
    /// The same on every axis.
    #[inline]
    pub(super) fn even(kept: f64, loss: f64, length_unit: f64) -> Self {
        let [kept, loss, cap] = [kept, loss, CAP * length_unit].map(DVec3::splat);
        Self { kept, loss, cap }
    }

    /// With the values that are given for each axis, for a sub-step `h`.
    pub(super) fn with(mut self, given: &AxisSettings, h: f64, dimensions: usize) -> Result<Self> {
        for axis in 0..dimensions {
            if let Some(damping) = given.damping {
                // Phaser takes a drag of 0 as none.
                let damping = check::within("axis_damping", damping[axis], 0.0, 1.0)?;
                self.kept[axis] = if damping == 0.0 { 1.0 } else { libm::pow(damping, h) };
            }
            if let Some(deceleration) = given.deceleration {
                self.loss[axis] = check::non_negative("axis_deceleration", deceleration[axis])? * h;
            }
            if let Some(most) = given.max_velocity {
                self.cap[axis] = check::non_negative("max_velocity", most[axis])?;
            }
        }
        if self.loss != DVec3::ZERO && self.kept != DVec3::ONE {
            let field = if given.damping.is_some() { "axis_damping" } else { "axis_deceleration" };
            let problem = "mixes damping with plain drag: Phaser applies one or the other";
            return Err(Error::invalid(field, problem));
        }
        Ok(self)
    }

    /// Under this speed a step is the linear map that keeps `kept` of the velocity. Zero if it
    /// never is.
    #[inline]
    pub(super) fn linear_below(&self, kept: f64) -> f64 {
        let is_linear = self.loss == DVec3::ZERO && self.kept == DVec3::splat(kept);
        if is_linear { self.cap.min_element() } else { 0.0 }
    }

    /// The velocity after a sub-step, given one that already has the sub-step's gravity. `pushed`
    /// is what the caller's force adds: an axis that it acts on gets no drag.
    pub(super) fn slowed(&self, velocity: DVec3, pushed: DVec3, length_unit: f64) -> DVec3 {
        let fuzz = 0.01 * length_unit;
        DVec3::from_array(std::array::from_fn(|axis| {
            let (speed, loss) = (velocity[axis], self.loss[axis]);
            let speed = if pushed[axis] != 0.0 {
                speed + pushed[axis]
            } else if loss == 0.0 {
                speed * self.kept[axis]
            } else if speed == 0.0 {
                0.0
            } else if speed - loss > -fuzz {
                speed - loss
            } else if speed + loss < fuzz {
                speed + loss
            } else {
                0.0
            };
            speed.clamp(-self.cap[axis], self.cap[axis])
        }))
    }
}
