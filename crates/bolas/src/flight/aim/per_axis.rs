//! Aiming under a drag that slows each axis by itself, as Phaser's Arcade physics does.
//!
//! An axis can stop dead, which leaves corners and flat stretches that defeat a search by
//! refinement. But along each axis a faster launch always gets further. So each flight time has one
//! launch, which bracketing finds, and each aim is again a search in time alone.

use super::launch::{Candidate, Jacobian, Launch};
use super::problem::Problem;
use super::refine::Refiner;
use super::results::Results;
use super::scan::{self, Sample};
use super::settings::Mode;
use super::simulate::Model;
use glam::DVec3;
use std::cell::Cell;

/// Each flight time that is tried is this many times the last.
const STRIDE: f64 = 1.15;

/// A scan over flight times, which advances by one of them at a time.
#[derive(Clone, Debug)]
pub(super) struct TimeScan {
    /// The next time.
    time: f64,
    /// The launch of the last time, if it had one.
    last: Option<Candidate>,
    /// Whether that launch was nearer to what the aim asks than the one before.
    is_nearing: bool,
}

impl TimeScan {
    /// `None` unless such a drag and gravity are all that act.
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let time = if let Mode::Time(time) = problem.mode { time } else { problem.dt };
        let applies = problem.dynamics.is_uniform() && problem.dynamics.stepper.deceleration > 0.0;
        applies.then_some(Self { time: time.min(problem.max_time), last: None, is_nearing: true })
    }

    /// Tries the next time. Returns whether there are more.
    pub(super) fn advance(&mut self, problem: &Problem, results: &mut Results) -> bool {
        let (time, is_last) = (self.time, self.time >= problem.max_time);
        let guess = self.last.map_or(DVec3::ZERO, |last| last.launch.velocity());
        let found = launch_for(problem, time, guess);
        let mut polish = |seed: Launch| {
            let refiner = Refiner::new(problem, Model::Free, seed.time);
            let found = refiner.refine(seed, None, &results.hits);
            found.into_iter().for_each(|found| results.record(problem, found));
        };
        let sample =
            |found: &Candidate| Sample { at: found.launch.time, value: excess(problem, found) };
        match (self.last, found) {
            (_, Some(found)) if sample(&found).value == 0.0 => polish(found.launch),
            (Some(last), Some(found)) => {
                let (before, now) = (sample(&last), sample(&found));
                let is_nearing = now.value.abs() < before.value.abs();
                if before.value * now.value < 0.0 {
                    polish(root(problem, found, [before, now]));
                } else if self.is_nearing && !is_nearing || is_nearing && is_last {
                    // Two hits, or one that only touches, may lie beside this time.
                    polish(if is_nearing { found.launch } else { last.launch });
                }
                self.is_nearing = is_nearing;
            }
            _ => {}
        }
        (self.time, self.last) = ((time * STRIDE).min(problem.max_time), found);
        !is_last
    }
}

/// By how much a launch that hits exceeds the speed, the angle or the apex that is asked for.
fn excess(problem: &Problem, found: &Candidate) -> f64 {
    match problem.mode {
        Mode::Speed(speed) => found.launch.speed / speed.max(1e-30) - 1.0,
        Mode::Angle(angle) => problem.elevation(found.launch.direction) - angle,
        Mode::Apex(height) => found.arrival.error.w / height.max(1e-30),
        Mode::Time(_) | Mode::LeastSpeed => 0.0,
    }
}

/// The launch with no excess, between two times whose excesses differ in sign.
fn root(problem: &Problem, near: Candidate, [early, late]: [Sample; 2]) -> Launch {
    let latest = Cell::new(near.launch);
    // A value of 0 ends the search.
    scan::root_between(early, late, &|time| {
        let Some(found) = launch_for(problem, time, latest.get().velocity()) else { return 0.0 };
        latest.set(found.launch);
        Some(excess(problem, &found)).filter(|excess| excess.abs() > 1e-7).unwrap_or(0.0)
    });
    latest.get()
}

/// The launch that hits at a time, by the secant method on each axis, kept within a bracket.
fn launch_for(problem: &Problem, time: f64, mut velocity: DVec3) -> Option<Candidate> {
    let (mut low, mut high) = (DVec3::NEG_INFINITY, DVec3::INFINITY);
    let (mut slopes, mut before) = (DVec3::splat(time), None::<(DVec3, DVec3)>);
    let tolerance = 0.2 * problem.tolerance(time);
    for _ in 0..48 {
        let direction = velocity.normalize_or(problem.up);
        let launch = Launch { direction, speed: velocity.length(), time };
        let arrival = problem.arrive(Model::Free, &launch)?;
        let error = arrival.error.truncate();
        if error.abs().max_element() <= tolerance {
            return Some(Candidate { launch, arrival, jacobian: Jacobian::NONE });
        }
        let secants =
            before.replace((velocity, error)).map(|old| (error - old.1) / (velocity - old.0));
        for axis in (0..problem.dimensions).filter(|&axis| error[axis].abs() > tolerance) {
            let side = if error[axis] < 0.0 { &mut low } else { &mut high };
            side[axis] = velocity[axis];
            // On a flat stretch each step is four times the last.
            if let Some(secants) = secants {
                slopes[axis] = secants[axis].min(time).max(0.25 * slopes[axis]);
            }
            let next = velocity[axis] - error[axis] / slopes[axis];
            let is_bracketed = low[axis] < next && next < high[axis];
            velocity[axis] = if is_bracketed { next } else { low[axis].midpoint(high[axis]) };
        }
        if !velocity.length_squared().is_finite() {
            break;
        }
    }
    None
}
