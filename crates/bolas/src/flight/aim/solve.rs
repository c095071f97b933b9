//! Choosing how to solve an aim, and turning what was found into an answer.

use super::answer::{Answer, Blocked, Solution, Unreachable};
use super::launch::{Candidate, Jacobian, Launch};
use super::least_speed;
use super::linear::{Linear, TimedMap};
use super::problem::Problem;
use super::refine::Refiner;
use super::search::Results;
use super::settings::Mode;
use super::simulate::Model;
use crate::common::math::{Real, from_dvec};
use crate::common::sort::sort_by;
use glam::DVec3;

/// The search for the least speed starts from this many of the slowest hits.
const MOST_CURVES: usize = 4;

struct Solver<'a> {
    problem: &'a Problem<'a>,
    linear: Linear<'a>,
    results: Results<'a>,
}

#[inline]
pub(super) fn solve<T: Real, const D: usize>(problem: &Problem, answer: &mut Answer<T, D>) {
    let mut hits = std::mem::take(&mut answer.scratch);
    let mut solver = Solver {
        problem,
        linear: Linear::new(problem),
        results: Results { hits: &mut hits, nearest: None },
    };
    answer.complete = solver.find();
    let mut outside_limits = false;
    for found in solver.results.hits.iter() {
        if !problem.is_within_limits(&found.launch) {
            outside_limits = true;
            continue;
        }
        match problem.obstruction(found) {
            Some(_) if found.arrival.route.bounces > 0 => {}
            None => answer.solutions.push(Solution::new(problem, found, problem.margins(found))),
            Some(stop) => answer.blocked.push(Blocked {
                solution: Solution::new(problem, found, [0.0; 2]),
                struck: stop.by,
                time: T::from_f64(stop.time),
                position: from_dvec(stop.position),
            }),
        }
    }
    if answer.solutions.is_empty() {
        let reason = if !answer.complete && problem.steps_left() == 0 {
            Unreachable::BudgetSpent
        } else if !answer.blocked.is_empty() {
            Unreachable::Blocked
        } else if outside_limits {
            Unreachable::OutsideLimits
        } else {
            Unreachable::OutOfRange
        };
        answer.failure = Some((reason, Solution::new(problem, &solver.closest(), [0.0; 2])));
    }
    answer.steps_flown = problem.steps_flown.get();
    answer.scratch = hits;
}

impl Solver<'_> {
    /// Gathers the hits, quickest first. Returns whether there can be no others.
    fn find(&mut self) -> bool {
        let problem = self.problem;
        let mut complete = problem.dynamics.is_uniform() && self.in_closed_form();
        let banks = problem.bounces > 0 && problem.terrain.is_some();
        let for_descent = if problem.mode == Mode::LeastSpeed { problem.budget / 4 } else { 0 };
        if !complete && !self.refine_closed_form_arcs() {
            let kept_back = if banks { problem.budget / 4 * 3 } else { for_descent };
            self.results.search(&self.linear, Model::Free, kept_back);
        }
        if banks {
            self.results.search(&self.linear, Model::Bouncing, for_descent);
        }
        if self.results.hits.is_empty() || problem.mode == Mode::LeastSpeed {
            self.at_the_muzzle();
        }
        if problem.mode == Mode::LeastSpeed {
            complete = self.keep_slowest(complete && !banks);
        }
        if !self.results.hits.is_sorted_by_key(|hit| hit.launch.time) {
            sort_hits(self.results.hits, |launch| launch.time);
        }
        complete && !banks
    }

    /// Solves the aim in closed form. Returns whether that form was valid for every launch that
    /// matters.
    fn in_closed_form(&mut self) -> bool {
        let (problem, linear) = (self.problem, self.linear);
        let mut holds = true;
        if let Mode::Speed(speed) = problem.mode
            && let Some(arcs) = linear.both_arcs(speed)
            && arcs[0].steps * problem.dt <= problem.max_time
        {
            for timed_map in
                arcs.iter().filter(|timed_map| timed_map.steps * problem.dt <= problem.max_time)
            {
                let found = linear.fly(timed_map);
                holds &= linear.stays_under_cap(&found.launch, timed_map) && problem.hits(&found);
                self.results.hits.push(found);
            }
            if holds {
                return true;
            }
            self.results.hits.clear();
        }
        // The muzzle's height counts toward an apex, and is not known until the aim is.
        holds = !matches!(problem.mode, Mode::Apex(_)) || problem.muzzle_offset == DVec3::ZERO;
        let exact = holds;
        let mut fly = |timed_map: TimedMap| {
            let found = linear.fly(&timed_map);
            let valid = exact && linear.stays_under_cap(&found.launch, &timed_map);
            holds &= valid;
            if valid {
                self.results.record(problem, found);
            }
        };
        if let Some(nearest) = linear.times(&mut fly) {
            let found = linear.fly_nearest(&nearest);
            let too_fast = !linear.stays_under_cap(&found.launch, &nearest);
            // A cap cannot extend a shot's reach, but it can bend a path onto a moving target.
            let at_rest =
                problem.target_is_steady() && problem.target_velocity == problem.shooter_velocity;
            let capped_only = problem.dynamics.stepper.deceleration == 0.0;
            holds &= !too_fast || at_rest && capped_only && !matches!(problem.mode, Mode::Speed(_));
            self.results.nearest = Some(found);
        }
        holds
    }

    /// Refines each arc of the closed form under the true forces. With uniform forces, and a target
    /// and a wind that are slow compared with the shot, there are no other arcs. Returns whether
    /// those conditions held and every arc hit.
    fn refine_closed_form_arcs(&mut self) -> bool {
        let (problem, linear) = (self.problem, self.linear);
        let (mut arcs, mut all_hit) = (0, true);
        let mut bend = |timed_map: TimedMap| {
            let seed = linear.launch(&timed_map);
            let refiner = |model| Refiner::new(problem, model, seed.time);
            let is_draggy = problem.has_uniform_forces() && problem.dynamics.drag > 0.0;
            let coarse =
                is_draggy.then(|| refiner(Model::Coarse).refine(seed, None, &[])).flatten();
            let seed = coarse.map_or(seed, |coarse| coarse.launch);
            let found =
                refiner(Model::Free).refine(seed, coarse.map(|coarse| coarse.jacobian), &[]);
            let drift = problem.target_velocity.length() + problem.shooter_velocity.length();
            let drift = drift + problem.dynamics.fields.wind.length();
            // At a steep angle, only the level part of the speed can make up for a drift.
            let level =
                if let Mode::Angle(angle) = problem.mode { 0.7 * libm::cos(angle) } else { 1.0 };
            all_hit &= found.is_some_and(|found| {
                problem.hits(&found) && drift < 0.5 * level * found.launch.speed
            });
            arcs += 1;
            found.into_iter().for_each(|found| self.results.record(problem, found));
        };
        match if let Mode::Speed(speed) = problem.mode { linear.both_arcs(speed) } else { None } {
            Some(both) if both[1].steps * problem.dt <= problem.max_time => {
                both.into_iter().for_each(bend)
            }
            _ => linear.times(&mut bend).into_iter().for_each(bend),
        }
        let expected = if matches!(problem.mode, Mode::Speed(_)) { 2 } else { 1 };
        let has_corners =
            problem.dynamics.drag == 0.0 || problem.dynamics.stepper.deceleration > 0.0;
        let simple = problem.has_uniform_forces() && problem.target_is_steady() && !has_corners;
        simple && all_hit && arcs == expected && self.results.hits.len() == expected
    }

    /// A target that is already at the muzzle is hit at once, by any launch.
    fn at_the_muzzle(&mut self) {
        let problem = self.problem;
        if !matches!(problem.mode, Mode::Time(_) | Mode::Apex(_))
            && problem.target(0.0) == problem.from
        {
            let still = Launch { direction: problem.up, speed: 0.0, time: 0.0 };
            let launch = problem.constrained(problem.mode, problem.limited(still));
            let start = problem.start(&launch);
            let arrival = problem.arrival(0.0, start.position, start.velocity);
            self.results.record(problem, Candidate { launch, arrival, jacobian: Jacobian::NONE });
        }
    }

    /// Keeps only the slowest allowed hit, and the slowest of all if that one is not allowed.
    /// `exact` says that the hits are known to be complete. Returns whether that is still so.
    fn keep_slowest(&mut self, exact: bool) -> bool {
        let problem = self.problem;
        let slower = |a: &Candidate, b: &Candidate| a.launch.speed.total_cmp(&b.launch.speed);
        let allowed = |found: &Candidate| problem.allows(found);
        sort_hits(self.results.hits, |launch| launch.speed);
        let Some(&first) = self.results.hits.first() else { return exact };
        let too_fast = exact && first.launch.speed > problem.speed_limits[1];
        if too_fast || (exact || first.launch.time == 0.0) && allowed(&first) {
            self.results.hits.truncate(1);
            return exact;
        }
        let starts = self.results.hits.iter().filter(|hit| allowed(hit)).take(MOST_CURVES);
        let ends = starts.chain((!allowed(&first)).then_some(&first)).filter_map(|hit| {
            let model = if hit.arrival.route.bounces > 0 { Model::Bouncing } else { Model::Free };
            least_speed::slowest_near(problem, model, *hit)
        });
        let slowest = ends.min_by(slower);
        self.results.hits.clear();
        self.results.hits.extend(slowest.into_iter().chain((!allowed(&first)).then_some(first)));
        false
    }

    /// The launch within the limits that comes nearest, of those that were tried.
    #[cold]
    fn closest(&self) -> Candidate {
        let problem = self.problem;
        let steps = self.linear.usual_steps().min(problem.max_time / problem.dt).max(1.0);
        let fallback =
            problem.constrained(problem.mode, self.linear.launch(&self.linear.timed_map(steps)));
        let tried =
            self.results.nearest.iter().chain(self.results.hits.iter()).map(|found| found.launch);
        let flown = tried.map(|launch| problem.nearest_approach(problem.limited(launch)));
        let miss = |found: &Candidate| found.arrival.error.truncate().length_squared();
        let best = flown.min_by(|a, b| miss(a).total_cmp(&miss(b)));
        best.unwrap_or_else(|| problem.nearest_approach(problem.limited(fallback)))
    }
}

/// `key` is a function pointer, so that the sort is compiled once.
fn sort_hits(hits: &mut [Candidate], key: fn(&Launch) -> f64) {
    sort_by(hits, |a, b| key(&a.launch).total_cmp(&key(&b.launch)));
}
