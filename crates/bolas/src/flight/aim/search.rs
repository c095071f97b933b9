//! The search within a budget: refines the lattice's close approaches, and restarts from near
//! misses.

use super::lattice;
use super::launch::{Candidate, Launch, pushed};
use super::linear::Linear;
use super::problem::Problem;
use super::refine::Refiner;
use super::settings::Mode;
use super::simulate::Model;
use crate::common::sort::sort_by;

/// Among planets and pegs there can be any number of hits, so a search stops at this many.
const MOST_HITS: usize = 64;

/// A search refines at most this many approaches that went through a planet. They serve only to
/// report which planet blocks the shot.
const MOST_BURIED: usize = 6;

/// How many restarts a near miss gets. `WIDEST_RETRY` is the size of the last one's perturbation,
/// as a fraction of the speed.
const RETRIES: u32 = 32;
const WIDEST_RETRY: f64 = 0.05;

/// The launches that have been refined and flown.
pub(super) struct Results<'a> {
    /// Those that hit, though perhaps blocked or outside the limits.
    pub(super) hits: &'a mut Vec<Candidate>,
    /// The best of those that miss.
    pub(super) nearest: Option<Candidate>,
}

impl Candidate {
    fn error(&self) -> f64 {
        self.arrival.error.length()
    }

    /// Whether the two bounce off the same things after much the same launch.
    fn resembles(&self, other: &Self, fraction: f64) -> bool {
        let (one, two) = (&self.launch, &other.launch);
        self.arrival.route == other.arrival.route
            && one.velocity().distance(two.velocity()) <= fraction * one.speed
            && (one.time - two.time).abs() <= 3.0 * fraction * one.time
    }
}

impl Results<'_> {
    #[inline]
    pub(super) fn record(&mut self, problem: &Problem, found: Candidate) {
        if !problem.hits(&found) {
            if self.nearest.as_ref().is_none_or(|nearest| found.error() < nearest.error()) {
                self.nearest = Some(found);
            }
        } else if !self.hits.iter().any(|hit| problem.are_alike(&hit.launch, &found.launch))
            && !problem.is_noise(&found)
        {
            self.hits.push(found);
        }
    }

    /// Searches with `model`, leaving `kept_back` steps of the budget unspent.
    pub(super) fn search(&mut self, linear: &Linear, model: Model, kept_back: usize) {
        let problem = linear.problem;
        let most_hits = self.hits.len() + MOST_HITS;
        let goes_on =
            |hits: &[Candidate]| problem.steps_left() > kept_back && hits.len() < most_hits;
        let (mut buried, mut near_misses) = (0, Vec::new());
        for approach in
            lattice::search(linear, model, problem.steps_left().saturating_sub(kept_back) / 2)
        {
            buried += usize::from(approach.buried);
            if !goes_on(self.hits) || buried > MOST_BURIED {
                break;
            }
            let refiner = Refiner::new(problem, model, approach.launch.time);
            let Some(found) = refiner.refine(approach.launch, None, self.hits) else { continue };
            self.record_measured(&refiner, found);
            if !problem.hits(&found) && is_within_a_jump(problem, &found) {
                near_misses.push(found);
            }
        }
        sort_by(&mut near_misses, |a, b| a.error().total_cmp(&b.error()));
        let mut retried: Vec<Candidate> = Vec::new();
        for miss in near_misses {
            let covered =
                self.hits.iter().chain(&retried).any(|other| miss.resembles(other, 0.015));
            if goes_on(self.hits) && !covered {
                self.retry(&Refiner::new(problem, model, miss.launch.time), &miss);
                retried.push(miss);
            }
        }
    }

    /// Records a launch. For a hit, the Jacobian is measured again, since the margins come from it.
    fn record_measured(&mut self, refiner: &Refiner, mut found: Candidate) {
        if refiner.problem.hits(&found) {
            found.jacobian =
                refiner.jacobian(&found.launch, &found.arrival).unwrap_or(found.jacobian);
        }
        self.record(refiner.problem, found);
    }

    /// Restarts from evenly spread perturbations of a near miss, each wider than the last, until
    /// one leads to a hit.
    fn retry(&mut self, refiner: &Refiner, miss: &Candidate) {
        // An additive low-discrepancy sequence. Its increments are the first three negative powers
        // of the positive root of x⁴ = x + 1.
        const SPREAD: [f64; 3] =
            [0.819_172_513_396_164, 0.671_043_606_703_789, 0.549_700_477_901_970];
        let (problem, launch) = (refiner.problem, &miss.launch);
        let axes = problem.axes(launch.direction);
        for retry in (1..=RETRIES).map(f64::from) {
            let reach = launch.speed * WIDEST_RETRY * (0.15 + 0.85 * retry / f64::from(RETRIES));
            let parts = axes.iter().zip(SPREAD).take(problem.dimensions);
            let push = parts.map(|(axis, step)| *axis * (2.0 * (retry * step).fract() - 1.0));
            let seed: Launch = pushed(launch, push.sum::<glam::DVec3>() * reach);
            let Some(found) = refiner.refine(seed, None, self.hits) else { continue };
            self.record_measured(refiner, found);
            if problem.hits(&found) {
                return;
            }
        }
    }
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
