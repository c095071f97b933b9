//! What the caller asks of an aim, and the checks on it.

use crate::common::error::{Error, Result, check};
use crate::flight::free::check_vectors;
use glam::DVec3;
use std::f64::consts::FRAC_PI_2;

/// The longest flight, in steps: over four hours at 60 Hz.
const MOST_STEPS: f64 = 1e6;

const MOST_BOUNCES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Speed(f64),
    Angle(f64),
    Time(f64),
    Apex(f64),
    LeastSpeed,
}

/// The caller's numbers, unchecked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) mode: Option<Mode>,
    pub(super) to: DVec3,
    pub(super) target_velocity: DVec3,
    pub(super) target_acceleration: DVec3,
    pub(super) target_radius: Option<f64>,
    pub(super) shooter_velocity: DVec3,
    pub(super) muzzle_offset: DVec3,
    pub(super) elevation_limits: Option<[f64; 2]>,
    pub(super) speed_limits: [f64; 2],
    pub(super) up: Option<DVec3>,
    pub(super) max_time: Option<f64>,
    pub(super) bounces: usize,
    pub(super) budget: usize,
    pub(super) warm_start: bool,
}

impl Settings {
    pub(super) fn new(to: DVec3) -> Self {
        Self {
            mode: None,
            to,
            target_velocity: DVec3::ZERO,
            target_acceleration: DVec3::ZERO,
            target_radius: None,
            shooter_velocity: DVec3::ZERO,
            muzzle_offset: DVec3::ZERO,
            elevation_limits: None,
            speed_limits: [0.0, f64::INFINITY],
            up: None,
            max_time: None,
            bounces: 0,
            budget: 4_000_000,
            warm_start: false,
        }
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        check_vectors([
            ("to", self.to),
            ("target_velocity", self.target_velocity),
            ("target_acceleration", self.target_acceleration),
            ("shooter_velocity", self.shooter_velocity),
            ("muzzle_offset", self.muzzle_offset),
        ])?;
        check::non_negative("target_radius", self.target_radius.unwrap_or(0.0))?;
        check::count("bounces", self.bounces, MOST_BOUNCES)?;
        if let Some([lowest, highest]) = self.elevation_limits
            && elevation("elevation_limits", lowest)? > elevation("elevation_limits", highest)?
        {
            return Err(Error::invalid("elevation_limits", "must give the lowest first"));
        }
        let [least, greatest] = self.speed_limits;
        check::non_negative("speed_limits", least)?;
        check::within("speed_limits", greatest, least, f64::INFINITY).map(drop)
    }

    /// The checked mode, and the longest flight in seconds.
    #[inline]
    pub(super) fn mode_and_time(&self, dt: f64) -> Result<(Mode, f64)> {
        let longest = MOST_STEPS * dt;
        let seconds =
            |field, time| check::within(field, check::positive(field, time)?, 0.0, longest);
        let max_time = self.max_time.map(|time| seconds("max_time", time)).transpose()?;
        let mode = match self.mode {
            Some(Mode::Speed(speed)) => Mode::Speed(check::non_negative("speed", speed)?),
            Some(Mode::Angle(angle)) => Mode::Angle(elevation("angle", angle)?),
            Some(Mode::Apex(height)) => Mode::Apex(check::non_negative("apex", height)?),
            Some(Mode::LeastSpeed) => Mode::LeastSpeed,
            Some(Mode::Time(time)) if max_time.is_some_and(|most| time > most) => {
                return Err(Error::invalid("time", "must not be more than `max_time`"));
            }
            Some(Mode::Time(time)) => return Ok((Mode::Time(time), seconds("time", time)?)),
            None => {
                let problem = "is needed, or else one of `angle`, `time`, `apex` and `least_speed`";
                return Err(Error::invalid("speed", problem));
            }
        };
        Ok((mode, max_time.unwrap_or(longest.min(30.0))))
    }

    #[inline]
    pub(super) fn up(&self, gravity: DVec3, mode: Mode) -> Result<DVec3> {
        let up = match self.up {
            None => (-gravity).normalize_or(DVec3::Y),
            Some(up) => (check::vector("up", up)?.try_normalize())
                .ok_or_else(|| Error::invalid("up", "must not be zero"))?,
        };
        if matches!(mode, Mode::Apex(_)) && gravity.dot(up) >= 0.0 {
            return Err(Error::invalid("apex", "needs gravity to bring the shot down"));
        }
        Ok(up)
    }
}

fn elevation(field: &'static str, angle: f64) -> Result<f64> {
    // The slack admits a right angle in `f32`.
    if check::finite(field, angle)?.abs() > FRAC_PI_2 + 1e-6 {
        let problem = "must be an elevation between straight down and straight up (±90°, ±π/2)";
        return Err(Error::invalid(field, problem));
    }
    Ok(angle.clamp(-FRAC_PI_2, FRAC_PI_2))
}
