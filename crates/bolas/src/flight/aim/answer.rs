//! What an aim returns.

use super::launch::Candidate;
use super::problem::Problem;
use super::progress::Progress;
use super::terrain::Paths;
use crate::common::math::{Real, from_dvec, to_dvec};
use crate::flight::free::Shot;
use crate::flight::predict::Struck;

/// The launches that hit, or why there are none.
#[derive(Clone, Debug)]
pub struct Answer<T, const D: usize> {
    pub(super) solutions: Vec<Solution<T, D>>,
    pub(super) blocked: Vec<Blocked<T, D>>,
    pub(super) failure: Option<(Unreachable, Solution<T, D>)>,
    pub(super) complete: bool,
    pub(super) steps_flown: usize,
    /// Working memory, kept so that the next aim need not allocate and can start from this one.
    pub(super) progress: Progress,
    pub(super) paths: Paths<D>,
}

/// One launch, verified by flying it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution<T, const D: usize> {
    /// Where to put the body: the shot's position plus the muzzle offset.
    pub from: [T; D],
    /// The velocity to give it: the muzzle's plus the shooter's.
    pub velocity: [T; D],
    /// Its velocity relative to the shooter.
    pub muzzle_velocity: [T; D],
    /// Where the barrel points, as a unit vector.
    pub direction: [T; D],
    /// Seconds from launch to arrival.
    pub time: T,
    /// Where the shot is then.
    pub position: [T; D],
    /// Its distance from the target then.
    pub miss: T,
    /// How often it bounces on the way.
    pub bounces: usize,
    /// The largest error in direction, in radians, with which the shot still hits, whichever way it
    /// errs. See [`Aim::target_radius`](crate::Aim::target_radius). 0 for a shot that misses.
    pub angle_margin: T,
    /// The largest error in muzzle speed with which the shot still hits, as a fraction of that
    /// speed.
    pub speed_margin: T,
    /// The sine of the elevation.
    rise: f64,
}

/// A launch that would hit, if something were not in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blocked<T, const D: usize> {
    /// The launch, as it would fly through empty space.
    pub solution: Solution<T, D>,
    /// What it meets first.
    pub struck: Struck,
    /// When, in seconds from launch.
    pub time: T,
    /// Where the shot's centre is then.
    pub position: [T; D],
}

/// Why an aim has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreachable {
    /// No launch of the kind asked for gets there within the longest time allowed.
    OutOfRange,
    /// A launch would hit, but not within the limits on elevation and speed.
    OutsideLimits,
    /// Every launch that would hit is [blocked](Answer::blocked).
    Blocked,
    /// The search spent its budget first.
    BudgetSpent,
}

impl std::fmt::Display for Unreachable {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::OutOfRange => "no such launch reaches the target in the time allowed",
            Self::OutsideLimits => {
                "every launch that hits is outside the elevation or speed limits"
            }
            Self::Blocked => "every launch that hits is blocked",
            Self::BudgetSpent => "the search spent its budget before it found a launch",
        })
    }
}

impl<T, const D: usize> Default for Answer<T, D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, const D: usize> Answer<T, D> {
    /// An empty answer, for [`Aim::solve_into`](crate::Aim::solve_into).
    pub fn new() -> Self {
        let (solutions, blocked, progress) = (Vec::new(), Vec::new(), Progress::default());
        Self {
            solutions,
            blocked,
            failure: None,
            complete: false,
            steps_flown: 0,
            progress,
            paths: None,
        }
    }

    pub(super) fn clear(&mut self, is_warm: bool) {
        self.solutions.clear();
        self.blocked.clear();
        self.progress.restart(is_warm);
        (self.failure, self.complete, self.steps_flown) = (None, false, 0);
    }

    /// The launches that hit, quickest first.
    pub fn solutions(&self) -> &[Solution<T, D>] {
        &self.solutions
    }

    /// Whether there is a solution.
    pub fn is_reachable(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// The arcs that were dropped because something is in their way, quickest first.
    pub fn blocked(&self) -> &[Blocked<T, D>] {
        &self.blocked
    }

    /// Why there is no solution, if there is none.
    pub fn reason(&self) -> Option<Unreachable> {
        self.failure.as_ref().map(|(reason, _)| *reason)
    }

    /// If there is no solution: the launch within the limits that came closest, with its miss.
    pub fn closest(&self) -> Option<&Solution<T, D>> {
        self.failure.as_ref().map(|(_, closest)| closest)
    }

    /// Whether these are all the solutions there are. If not, they are those that a search found.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// How much of the [budget](crate::Aim::budget) was used.
    pub fn steps_flown(&self) -> usize {
        self.steps_flown
    }
}

impl<T: Real, const D: usize> Solution<T, D> {
    #[inline(always)]
    pub(super) fn new(problem: &Problem, found: &Candidate, [angle, speed]: [f64; 2]) -> Self {
        let launch = &found.launch;
        let muzzle_velocity = launch.velocity();
        Self {
            from: from_dvec(problem.muzzle(launch.direction)),
            velocity: from_dvec(muzzle_velocity + problem.shooter_velocity),
            muzzle_velocity: from_dvec(muzzle_velocity),
            direction: from_dvec(launch.direction),
            time: T::from_f64(launch.time),
            position: from_dvec(found.arrival.position),
            miss: T::from_f64(found.arrival.error.truncate().length()),
            bounces: found.arrival.route.bounces,
            angle_margin: T::from_f64(angle),
            speed_margin: T::from_f64(speed),
            rise: launch.direction.dot(problem.up),
        }
    }

    /// The barrel's angle above the level, in radians.
    pub fn elevation(&self) -> T {
        T::from_f64(libm::asin(self.rise.clamp(-1.0, 1.0)))
    }

    /// The muzzle speed, in units/s.
    pub fn speed(&self) -> T {
        T::from_f64(to_dvec(self.muzzle_velocity).length())
    }

    /// `shot`, launched in this way: ready to fly or to predict.
    pub fn launch(&self, shot: &Shot<T, D>) -> Shot<T, D> {
        shot.from(self.from).velocity(self.velocity)
    }
}
