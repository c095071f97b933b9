//! An aim's checked settings, in any dimension, and the values that its solvers pass around.

use super::Aim;
use super::terrain::{Paths, Surfaces, Terrain};
use crate::engine::{Engine, State};
use crate::error::{Error, Result, check};
use crate::fields::{Force, adapt_force};
use crate::flight::{Motion, check_vectors};
use crate::math::{Real, to_dvec};
use glam::{DVec3, DVec4};
use std::cell::Cell;
use std::f64::consts::FRAC_PI_2;

/// The longest flight, in steps: over four hours at 60 Hz.
const MOST_STEPS: f64 = 1e6;

const MOST_BOUNCES: usize = 16;

/// A launch hits if it passes within this share of the lengths involved.
const EXACTNESS: f64 = 1e-7;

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
}

/// A way to fire, and when it should arrive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Launch {
    pub(super) direction: DVec3,
    pub(super) speed: f64,
    pub(super) time: f64,
}

/// What a shot has bounced off so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Route {
    pub(super) bounces: usize,
    pub(super) hash: u64,
}

/// A shot at the time that it should arrive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) position: DVec3,
    /// From the target to the shot; then, when aiming by apex, how much too high it rose.
    pub(super) error: DVec4,
    /// How fast that first part changes with time.
    pub(super) closing: DVec3,
    pub(super) route: Route,
}

/// How [`Arrival::error`] changes with the muzzle velocity.
#[derive(Clone, Copy, Debug)]
pub(super) enum Response {
    /// In closed form it follows the change, times one number along the barrel and another across.
    Even { along: f64, across: f64 },
    /// Its change along each of `Problem::axes`.
    Measured([DVec4; 3]),
}

impl Response {
    /// For a launch whose margins are of no interest.
    pub(super) const NONE: Self = Self::Even { along: 0.0, across: 0.0 };

    pub(super) fn columns(&self, axes: [DVec3; 3]) -> [DVec4; 3] {
        match *self {
            Self::Measured(columns) => columns,
            Self::Even { along, across } => {
                [axes[0] * along, axes[1] * across, axes[2] * across].map(|part| part.extend(0.0))
            }
        }
    }
}

/// A launch that has been flown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub(super) launch: Launch,
    pub(super) arrival: Arrival,
    pub(super) response: Response,
}

/// A checked aim. It dereferences to its settings.
pub(super) struct Problem<'a> {
    settings: &'a Settings,
    pub(super) mode: Mode,
    pub(super) dimensions: usize,
    pub(super) motion: &'a Motion<'a>,
    /// `None` if nothing is solid.
    pub(super) terrain: Option<&'a dyn Terrain>,
    pub(super) from: DVec3,
    pub(super) radius: f64,
    pub(super) up: DVec3,
    pub(super) dt: f64,
    pub(super) max_time: f64,
    pub(super) target_path: Option<&'a dyn Fn(f64) -> DVec3>,
    pub(super) steps_flown: Cell<usize>,
}

impl std::ops::Deref for Problem<'_> {
    type Target = Settings;

    #[inline]
    fn deref(&self) -> &Settings {
        self.settings
    }
}

impl Launch {
    #[inline]
    pub(super) fn velocity(&self) -> DVec3 {
        self.direction * self.speed
    }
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
        }
    }

    #[inline]
    fn check(&self) -> Result<()> {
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
    fn mode_and_time(&self, dt: f64) -> Result<(Mode, f64)> {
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
    fn up(&self, gravity: DVec3, mode: Mode) -> Result<DVec3> {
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

impl<T: Real, const D: usize> Aim<'_, T, D> {
    /// Checks everything, runs `work`, and then reports any bad value from the caller's code.
    #[inline]
    pub(super) fn with_problem<R>(
        &self,
        engine: &Engine<D>,
        paths: &mut Paths<D>,
        work: impl FnOnce(&Problem) -> R,
    ) -> Result<R> {
        let (stepper, start) = self.shot.resolve(engine)?;
        self.settings.check()?;
        self.fields.check()?;
        let (mode, max_time) = self.settings.mode_and_time(stepper.dt)?;
        let force = self.force.map(adapt_force);
        let force = force.as_ref().map(|force| force as Force);
        let motion = Motion::new(&stepper, self.shot.drag, self.fields, force);
        let path_error = Cell::new(None);
        let path = self.target_path.map(|path| {
            let path_error = &path_error;
            move |time| {
                let point = check::vector("target_path", to_dvec(path(T::from_f64(time))));
                point.map_err(|error| path_error.set(Some(error))).unwrap_or_default()
            }
        });
        let surfaces = Surfaces::new(&self.shot, &motion, self.obstacles, paths);
        let result = work(&Problem {
            settings: &self.settings,
            mode,
            dimensions: D,
            motion: &motion,
            terrain: surfaces.as_ref().map(|surfaces| surfaces as &dyn Terrain),
            from: start.position,
            radius: self.shot.radius,
            up: self.settings.up(stepper.gravity, mode)?,
            dt: stepper.dt,
            max_time,
            target_path: path.as_ref().map(|path| path as &dyn Fn(f64) -> DVec3),
            steps_flown: Cell::new(0),
        });
        motion.check()?;
        surfaces.as_ref().map_or(Ok(()), Surfaces::check)?;
        path_error.take().map_or(Ok(result), Err)
    }
}

impl Problem<'_> {
    #[inline]
    pub(super) fn target(&self, time: f64) -> DVec3 {
        match self.target_path {
            Some(path) => path(time),
            None => {
                self.to + (self.target_velocity + self.target_acceleration * (0.5 * time)) * time
            }
        }
    }

    #[inline]
    pub(super) fn target_velocity_at(&self, time: f64) -> DVec3 {
        let Some(path) = self.target_path else {
            return self.target_velocity + self.target_acceleration * time;
        };
        let [before, after] = [(time - 0.1 * self.dt).max(0.0), time + 0.1 * self.dt];
        (path(after) - path(before)) / (after - before)
    }

    /// Whether the target keeps one velocity, which may be zero.
    #[inline]
    pub(super) fn target_is_steady(&self) -> bool {
        self.target_path.is_none() && self.target_acceleration == DVec3::ZERO
    }

    #[inline]
    pub(super) fn start(&self, launch: &Launch) -> State {
        let velocity = self.motion.stepper.launch(launch.velocity() + self.shooter_velocity);
        State { position: self.muzzle(launch.direction), velocity }
    }

    /// A shot at `position`, with this velocity along its path, judged against the target.
    #[inline(always)]
    pub(super) fn arrival(&self, time: f64, position: DVec3, velocity: DVec3) -> Arrival {
        Arrival {
            position,
            error: (position - self.target(time)).extend(0.0),
            closing: velocity - self.target_velocity_at(time),
            route: Route::default(),
        }
    }

    /// The distance within which a flight of `time` seconds counts as hitting.
    #[inline]
    pub(super) fn tolerance(&self, time: f64) -> f64 {
        let (target, size) = (self.target(time), |vector: DVec3| vector.abs().element_sum());
        let fall = size(self.motion.stepper.gravity) * time * time;
        // A closure may round to `f32`; everything else is rounded to `f64`.
        let rounding = if self.target_path.is_some() { 2e-7 } else { 1e-14 };
        EXACTNESS * (size(target - self.from) + 0.01 * fall) + rounding * size(target)
    }

    #[inline]
    pub(super) fn hits(&self, found: &Found) -> bool {
        let tolerance = self.tolerance(found.launch.time);
        found.arrival.error.length_squared() <= tolerance * tolerance
    }

    /// Whether two launches differ by no more than the solvers' own error.
    #[inline]
    pub(super) fn are_alike(&self, one: &Launch, other: &Launch) -> bool {
        let slack = 1e-3 * one.speed + 1e-4 * self.dt * self.motion.stepper.gravity.length();
        (one.time - other.time).abs() <= 0.5 * self.dt + 2e-3 * one.time
            && one.velocity().distance_squared(other.velocity()) <= slack * slack
    }

    /// Takes `steps` from the budget, if it has them. If not, it is all spent.
    pub(super) fn spend(&self, steps: usize) -> bool {
        let affordable = steps <= self.steps_left();
        self.steps_flown.set(if affordable { self.steps_flown.get() + steps } else { self.budget });
        affordable
    }

    pub(super) fn steps_left(&self) -> usize {
        self.budget - self.steps_flown.get()
    }

    pub(super) fn max_steps(&self) -> usize {
        (self.max_time / self.dt).ceil() as usize
    }
}
