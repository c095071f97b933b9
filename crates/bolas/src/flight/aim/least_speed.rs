//! The least speed, where there is no closed form or where the slowest arc is not allowed.
//!
//! The launches that hit form curves, with one launch for each flight time. This module follows
//! those curves by numerical continuation.

use super::launch::{Candidate, Launch};
use super::problem::Problem;
use super::refine::Refiner;
use super::simulate::Model;

/// The search for an allowed launch changes the flight time by this factor at each step.
const STRIDE: f64 = 1.04;
const MOST_STRIDES: u32 = 100;
const MOST_ROUNDS: u32 = 120;

/// The search starts from this many of the slowest allowed hits.
const MOST_CURVES: usize = 4;

/// A search for the slowest allowed hit, which advances by one or two launches at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct Descent {
    /// How many of the hits have been looked at, and how many of those were allowed.
    seen: usize,
    curves: usize,
    /// The slowest hit of all, if it is not allowed.
    refused: Option<Candidate>,
    /// The last is in progress.
    walks: Vec<Walk>,
    slowest: Option<Candidate>,
}

/// A place on a curve.
#[derive(Clone, Copy, Debug)]
struct Walk {
    model: Model,
    at: Candidate,
    goal: Goal,
    rounds: u32,
}

#[derive(Clone, Copy, Debug)]
enum Goal {
    /// Multiplies the flight time by this factor until the launch is allowed.
    Allowed(f64),
    /// A pattern search on the flight time: tries one longer and one shorter by this fraction, and
    /// halves the fraction when neither gives a slower launch.
    Slower(f64),
}

impl Descent {
    /// Does the next piece of work on hits that are sorted by speed. Returns whether there is more.
    /// If not, the hits are now the slowest allowed one, and the slowest of all if that differs.
    pub(super) fn advance(&mut self, problem: &Problem, hits: &mut Vec<Candidate>) -> bool {
        if let Some(walk) = self.walks.pop() {
            let next = self.step(problem, walk);
            self.walks.extend(next);
        } else if let Some(&hit) = hits.get(self.seen).filter(|_| self.curves < MOST_CURVES) {
            if is_allowed(problem, &hit) {
                self.curves += 1;
                self.walks.push(Walk::from(hit, Goal::Slower(0.1)));
            } else if self.seen == 0 {
                self.refused = Some(hit);
            }
            self.seen += 1;
        } else if let Some(refused) = self.refused.filter(|_| self.seen != usize::MAX) {
            self.seen = usize::MAX;
            self.walks
                .extend([1.0 / STRIDE, STRIDE].map(|by| Walk::from(refused, Goal::Allowed(by))));
        } else {
            hits.clear();
            hits.extend(self.slowest.into_iter().chain(self.refused));
            return false;
        }
        true
    }

    /// Where a walk is after one more round, unless it has ended.
    fn step(&mut self, problem: &Problem, walk: Walk) -> Option<Walk> {
        let (Launch { time, speed, .. }, rounds) = (walk.at.launch, walk.rounds + 1);
        match walk.goal {
            Goal::Allowed(factor) => {
                let at = walk.hit_at(problem, time * factor)?;
                if is_allowed(problem, &at) {
                    return Some(Walk { at, goal: Goal::Slower(0.1), rounds: 0, ..walk });
                }
                (rounds + 1 < MOST_STRIDES).then_some(Walk { at, rounds, ..walk })
            }
            Goal::Slower(change) => {
                let slower = [change, -change].into_iter().find_map(|change| {
                    let found = walk.hit_at(problem, time * (1.0 + change))?;
                    (found.launch.speed < speed && is_allowed(problem, &found))
                        .then_some((found, change))
                });
                let has_ended = rounds == MOST_ROUNDS || slower.is_none() && change.abs() < 2e-4;
                let (at, change) = slower.unwrap_or((walk.at, 0.5 * change));
                if has_ended
                    && self.slowest.is_none_or(|other| at.launch.speed < other.launch.speed)
                {
                    self.slowest = Some(at);
                }
                (!has_ended).then_some(Walk { at, goal: Goal::Slower(change), rounds, ..walk })
            }
        }
    }
}

impl Walk {
    fn from(at: Candidate, goal: Goal) -> Self {
        Self { model: Model::of(&at), at, goal, rounds: 0 }
    }

    /// The hit on this curve at another time nearby.
    fn hit_at(&self, problem: &Problem, time: f64) -> Option<Candidate> {
        let time = time.min(problem.max_time);
        if time == self.at.launch.time {
            return None;
        }
        let refiner = Refiner::new(problem, self.model, time);
        let found = refiner.refine(Launch { time, ..self.at.launch }, Some(self.at.jacobian), &[]);
        found.filter(|found| problem.hits(found))
    }
}

/// A launch that is only too fast counts as allowed, since it may lead to one that is slow enough.
fn is_allowed(problem: &Problem, hit: &Candidate) -> bool {
    let speed = hit.launch.speed.min(problem.speed_limits[1]);
    problem.is_within_limits(&Launch { speed, ..hit.launch }) && problem.obstruction(hit).is_none()
}
