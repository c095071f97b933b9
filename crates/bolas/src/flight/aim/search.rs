//! The search within a budget: refines the lattice's close approaches, and restarts from near
//! misses.

use super::lattice::{Approach, Survey};
use super::launch::{Candidate, Launch, pushed};
use super::linear::Linear;
use super::problem::Problem;
use super::refine::{Refinement, Refiner};
use super::results::Results;
use super::settings::Mode;
use super::simulate::Model;
use crate::common::sort::sort_by;
use std::ops::ControlFlow::Break;

/// Among planets and pegs there can be any number of hits, so a search stops at this many.
const MOST_HITS: usize = 64;

/// A search refines at most this many approaches that went through a planet. They serve only to
/// report which planet blocks the shot.
const MOST_BURIED: usize = 6;

/// How many restarts a near miss gets. `WIDEST_RETRY` is the size of the last one's perturbation,
/// as a fraction of the speed.
const RETRIES: u32 = 32;
const WIDEST_RETRY: f64 = 0.05;

/// A search that advances by one flight, or by one round of a refinement, at a time.
#[derive(Clone, Debug)]
pub(super) struct Search {
    pub(super) model: Model,
    /// The steps of the budget that it leaves unspent.
    kept_back: usize,
    most_hits: usize,
    phase: Phase,
    refining: Option<Refinement>,
    near_misses: Vec<Candidate>,
}

#[derive(Clone, Debug)]
enum Phase {
    Flying(Survey),
    /// The approaches that are left, and how many buried ones have been taken.
    Refining(Vec<Approach>, usize),
    /// The near misses that have been taken up, and how many restarts the last one has had.
    Retrying(Vec<Candidate>, u32),
}

impl Search {
    pub(super) fn new(linear: &Linear, model: Model, kept_back: usize, results: &Results) -> Self {
        let steps = linear.problem.steps_left().saturating_sub(kept_back) / 2;
        let phase = Phase::Flying(Survey::new(linear, model, steps));
        let most_hits = results.hits.len() + MOST_HITS;
        Self { model, kept_back, most_hits, phase, refining: None, near_misses: Vec::new() }
    }

    /// Does the next piece of work. Returns whether there is more.
    pub(super) fn advance(&mut self, problem: &Problem, results: &mut Results) -> bool {
        if let Some(refinement) = &mut self.refining {
            let refiner = Refiner::new(problem, self.model, refinement.time());
            if let Break(found) = refiner.round(refinement, &results.hits) {
                self.refining = None;
                found.into_iter().for_each(|found| self.keep(&refiner, found, results));
            }
            return true;
        }
        let goes_on = problem.steps_left() > self.kept_back && results.hits.len() < self.most_hits;
        let seed = match &mut self.phase {
            Phase::Flying(survey) => {
                if !survey.fly_next(problem) {
                    self.phase = Phase::Refining(survey.seeds(), 0);
                }
                return true;
            }
            Phase::Refining(seeds, buried) => {
                let next = seeds.pop().inspect(|approach| *buried += usize::from(approach.buried));
                let Some(approach) = next.filter(|_| goes_on && *buried <= MOST_BURIED) else {
                    sort_by(&mut self.near_misses, |a, b| b.error().total_cmp(&a.error()));
                    self.phase = Phase::Retrying(Vec::new(), RETRIES);
                    return true;
                };
                approach.launch
            }
            Phase::Retrying(retried, retries) => {
                while *retries == RETRIES {
                    let Some(miss) = self.near_misses.pop().filter(|_| goes_on) else {
                        return false;
                    };
                    if !results.hits.iter().chain(&*retried).any(|other| resembles(&miss, other)) {
                        retried.push(miss);
                        *retries = 0;
                    }
                }
                *retries += 1;
                perturbed(problem, &retried[retried.len() - 1].launch, *retries)
            }
        };
        self.refining = Refiner::new(problem, self.model, seed.time).start(seed, None);
        true
    }

    /// Records a launch. For a hit, the Jacobian is measured again, since the margins come from it.
    fn keep(&mut self, refiner: &Refiner, mut found: Candidate, results: &mut Results) {
        let (problem, hits) = (refiner.problem, refiner.problem.hits(&found));
        if hits {
            found.jacobian =
                refiner.jacobian(&found.launch, &found.arrival).unwrap_or(found.jacobian);
        }
        results.record(problem, found);
        match &mut self.phase {
            Phase::Retrying(_, retries) if hits => *retries = RETRIES,
            Phase::Refining(..) if !hits && is_within_a_jump(problem, &found) => {
                self.near_misses.push(found);
            }
            _ => {}
        }
    }
}

/// Whether the two bounce off the same things after much the same launch.
fn resembles(miss: &Candidate, other: &Candidate) -> bool {
    const FRACTION: f64 = 0.015;
    let (one, two) = (&miss.launch, &other.launch);
    miss.arrival.route == other.arrival.route
        && one.velocity().distance(two.velocity()) <= FRACTION * one.speed
        && (one.time - two.time).abs() <= 3.0 * FRACTION * one.time
}

/// One of the evenly spread perturbations of a launch, each wider than the last.
fn perturbed(problem: &Problem, launch: &Launch, retry: u32) -> Launch {
    // An additive low-discrepancy sequence. Its increments are the first three negative powers of
    // the positive root of x⁴ = x + 1.
    const SPREAD: [f64; 3] = [0.819_172_513_396_164, 0.671_043_606_703_789, 0.549_700_477_901_970];
    let (axes, retry) = (problem.axes(launch.direction), f64::from(retry));
    let reach = launch.speed * WIDEST_RETRY * (0.15 + 0.85 * retry / f64::from(RETRIES));
    let parts = axes.iter().zip(SPREAD).take(problem.dimensions);
    let push = parts.map(|(axis, step)| *axis * (2.0 * (retry * step).fract() - 1.0));
    pushed(launch, push.sum::<glam::DVec3>() * reach)
}

/// Whether a miss is small enough to come from a discontinuity. An engine bounces a ball, and
/// crosses the edge of a region or of a planet's range, in whole steps. So the path jumps a little
/// as the launch varies, and refinement can stall at a jump with a hit just past it.
fn is_within_a_jump(problem: &Problem, found: &Candidate) -> bool {
    let fields = problem.dynamics.fields;
    let has_edges =
        !fields.regions.is_empty() || fields.planets.iter().any(|it| it.range.is_finite());
    let bounces = !problem.dynamics.stepper.is_continuous() && found.arrival.route.bounces > 0;
    let speed = found.launch.speed.max(found.arrival.closing.length());
    (has_edges || bounces)
        && problem.mode != Mode::LeastSpeed
        && found.error() <= 3.0 * speed * problem.dt
}
