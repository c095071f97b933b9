//! A checked aim, in any dimension, and what its solvers ask of it.

use super::launch::{Arrival, Candidate, Launch, Route};
use super::settings::{Mode, Settings};
use super::terrain::Terrain;
use crate::flight::free::Dynamics;
use glam::DVec3;
use std::cell::Cell;

/// A launch hits if it passes within this fraction of the lengths involved.
const EXACTNESS: f64 = 1e-7;

/// A checked aim. It dereferences to its settings.
pub(super) struct Problem<'a> {
    pub(super) settings: &'a Settings,
    pub(super) mode: Mode,
    pub(super) dimensions: usize,
    pub(super) dynamics: &'a Dynamics<'a>,
    /// `None` if nothing is solid.
    pub(super) terrain: Option<&'a dyn Terrain>,
    pub(super) from: DVec3,
    pub(super) radius: f64,
    pub(super) up: DVec3,
    pub(super) dt: f64,
    pub(super) max_time: f64,
    pub(super) target_path: Option<&'a dyn Fn(f64) -> DVec3>,
    /// The steps that have been taken from the budget, in this call and those that it continues.
    pub(super) steps_flown: Cell<usize>,
    /// All the steps of this call, with those that the budget does not pay for.
    pub(super) work: Cell<usize>,
}

impl std::ops::Deref for Problem<'_> {
    type Target = Settings;

    #[inline]
    fn deref(&self) -> &Settings {
        self.settings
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
        let fall = size(self.dynamics.stepper.gravity) * time * time;
        // A closure may round to `f32`; everything else is rounded to `f64`.
        let rounding = if self.target_path.is_some() { 2e-7 } else { 1e-14 };
        EXACTNESS * (size(target - self.from) + 0.01 * fall) + rounding * size(target)
    }

    #[inline]
    pub(super) fn hits(&self, found: &Candidate) -> bool {
        let tolerance = self.tolerance(found.launch.time);
        found.arrival.error.length_squared() <= tolerance * tolerance
    }

    /// Whether two launches differ by no more than the solvers' own error.
    #[inline]
    pub(super) fn are_alike(&self, one: &Launch, other: &Launch) -> bool {
        let slack = 1e-3 * one.speed + 1e-4 * self.dt * self.dynamics.stepper.gravity.length();
        (one.time - other.time).abs() <= 0.5 * self.dt + 2e-3 * one.time
            && one.velocity().distance_squared(other.velocity()) <= slack * slack
    }

    /// Takes `steps` from the budget, and returns whether there were enough. If not, the whole
    /// budget is marked as spent.
    pub(super) fn spend(&self, steps: usize) -> bool {
        let affordable = steps <= self.steps_left();
        self.steps_flown.set(if affordable { self.steps_flown.get() + steps } else { self.budget });
        affordable
    }

    /// Counts steps toward the work of this call, and returns them.
    #[inline]
    pub(super) fn worked(&self, steps: usize) -> usize {
        self.work.set(self.work.get().saturating_add(steps));
        steps
    }

    /// Whether the shot may bounce on its way.
    #[inline]
    pub(super) fn banks(&self) -> bool {
        self.bounces > 0 && self.terrain.is_some()
    }

    pub(super) fn steps_left(&self) -> usize {
        debug_assert!(self.steps_flown.get() <= self.budget, "`spend` never overdraws the budget");
        self.budget - self.steps_flown.get()
    }

    pub(super) fn max_steps(&self) -> usize {
        (self.max_time / self.dt).ceil() as usize
    }
}
