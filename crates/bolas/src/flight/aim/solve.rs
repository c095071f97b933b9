//! Takes an aim through its stages, and turns what was found into an answer.

use super::answer::{Answer, Blocked, Solution, Unreachable};
use super::launch::{Candidate, Launch};
use super::linear::Linear;
use super::per_axis::TimeScan;
use super::problem::Problem;
use super::progress::{Progress, Stage};
use super::refine::Refiner;
use super::search::Search;
use super::settings::Mode;
use super::simulate::Model;
use crate::common::math::{Real, from_dvec};

/// Works on an aim until it is done, or has flown more than `steps` steps.
#[inline]
pub(super) fn solve<T: Real, const D: usize>(
    problem: &Problem,
    answer: &mut Answer<T, D>,
    steps: usize,
) {
    let linear = Linear::new(problem);
    problem.steps_flown.set(answer.steps_flown);
    while problem.work.get() <= steps {
        let Answer { progress, complete, .. } = answer;
        match progress.stage {
            Stage::Done => break,
            Stage::Reporting(index) => report(&linear, answer, index),
            _ => Solver { linear: &linear, progress, complete }.advance(),
        }
    }
    answer.steps_flown = problem.steps_flown.get();
}

/// Adds one hit to the answer, or after the last one finishes it.
#[inline]
fn report<T: Real, const D: usize>(linear: &Linear, answer: &mut Answer<T, D>, index: usize) {
    let (problem, progress) = (linear.problem, &mut answer.progress);
    let Some(found) = progress.results.hits.get(index) else {
        progress.stage = Stage::Done;
        if answer.solutions.is_empty() {
            explain_failure(linear, answer);
        }
        return;
    };
    progress.stage = Stage::Reporting(index + 1);
    if !problem.is_within_limits(&found.launch) {
        progress.outside_limits = true;
        return;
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

#[cold]
fn explain_failure<T: Real, const D: usize>(linear: &Linear, answer: &mut Answer<T, D>) {
    let (problem, progress) = (linear.problem, &mut answer.progress);
    if progress.is_partial {
        // Only a whole search may call a target unreachable.
        problem.steps_flown.set(0);
        answer.blocked.clear();
        return progress.restart(false);
    }
    let reason = if !answer.complete && problem.steps_left() == 0 {
        Unreachable::BudgetSpent
    } else if !answer.blocked.is_empty() {
        Unreachable::Blocked
    } else if progress.outside_limits {
        Unreachable::OutsideLimits
    } else {
        Unreachable::OutOfRange
    };
    let closest = progress.results.closest(linear);
    answer.failure = Some((reason, Solution::new(problem, &closest, [0.0; 2])));
}

/// The stages that gather hits.
struct Solver<'a> {
    linear: &'a Linear<'a>,
    progress: &'a mut Progress,
    /// Whether there can be no other hits.
    complete: &'a mut bool,
}

impl Solver<'_> {
    /// Does the next piece of work.
    fn advance(&mut self) {
        let (problem, Progress { stage, results, .. }) = (self.linear.problem, &mut *self.progress);
        self.progress.stage = match stage {
            Stage::Starting => self.start(),
            Stage::WarmStarting => self.refine_previous(),
            Stage::Scanning(scan) => match scan.advance(problem, results) {
                true => return,
                false => self.search_for_arcs(),
            },
            Stage::Searching(search) => match (search.advance(problem, results), search.model) {
                (true, _) => return,
                (false, Model::Free) => self.search_for_banks(),
                (false, _) => self.choose(),
            },
            Stage::Descending(descent) => match descent.advance(problem, &mut results.hits) {
                true => return,
                false => self.start_report(),
            },
            Stage::Reporting(_) | Stage::Done => return,
        };
    }

    fn start(&mut self) -> Stage {
        let (problem, Progress { results, previous, .. }) =
            (self.linear.problem, &mut *self.progress);
        let has_arcs = problem.dynamics.is_uniform() && results.in_closed_form(self.linear);
        *self.complete = has_arcs && !problem.banks();
        if *self.complete {
            self.choose()
        } else if !previous.is_empty() {
            Stage::WarmStarting
        } else if has_arcs || results.bend_arcs(self.linear) {
            self.search_for_banks()
        } else if let Some(scan) = TimeScan::new(problem) {
            Stage::Scanning(Box::new(scan))
        } else {
            self.search_for_arcs()
        }
    }

    fn refine_previous(&mut self) -> Stage {
        let (problem, progress) = (self.linear.problem, &mut *self.progress);
        if let Some(hit) = progress.previous.pop() {
            let time = hit.launch.time.min(problem.max_time);
            let refiner = Refiner::new(problem, Model::of(&hit), time);
            let seed = Launch { time, ..hit.launch };
            if let Some(found) = refiner.refine(seed, Some(hit.jacobian), &progress.results.hits) {
                progress.results.record(problem, found);
            }
            return Stage::WarmStarting;
        }
        progress.is_partial = problem.banks() || !progress.results.has_every_arc(problem);
        // Arcs through the air are cheap to find afresh, so none is given up for lost.
        if progress.is_partial && problem.has_smooth_air() && !problem.banks() {
            problem.steps_flown.set(0);
            progress.restart(false);
            return Stage::Starting;
        }
        self.choose()
    }

    fn steps_for_descent(&self) -> usize {
        let problem = self.linear.problem;
        if problem.mode == Mode::LeastSpeed { problem.budget / 4 } else { 0 }
    }

    fn search(&self, model: Model, kept_back: usize) -> Stage {
        Stage::Searching(Box::new(Search::new(
            self.linear,
            model,
            kept_back,
            &self.progress.results,
        )))
    }

    fn search_for_arcs(&self) -> Stage {
        let problem = self.linear.problem;
        let kept_back =
            if problem.banks() { problem.budget / 4 * 3 } else { self.steps_for_descent() };
        self.search(Model::Free, kept_back)
    }

    fn search_for_banks(&mut self) -> Stage {
        match self.linear.problem.banks() {
            true => self.search(Model::Bouncing, self.steps_for_descent()),
            false => self.choose(),
        }
    }

    /// Keeps every hit, unless the aim asks for the slowest.
    fn choose(&mut self) -> Stage {
        let (problem, results) = (self.linear.problem, &mut self.progress.results);
        if results.hits.is_empty() || problem.mode == Mode::LeastSpeed {
            results.at_the_muzzle(problem);
        }
        if problem.mode == Mode::LeastSpeed && !results.hits.is_empty() {
            results.sort(|launch| launch.speed);
            if !is_the_slowest(problem, &results.hits[0], *self.complete) {
                *self.complete = false;
                return Stage::Descending(Box::default());
            }
            results.hits.truncate(1);
        }
        self.start_report()
    }

    fn start_report(&mut self) -> Stage {
        let results = &mut self.progress.results;
        if !results.hits.is_sorted_by_key(|hit| hit.launch.time) {
            results.sort(|launch| launch.time);
        }
        Stage::Reporting(0)
    }
}

/// Whether the slowest hit so far settles the aim. `complete` says that there are no other hits.
fn is_the_slowest(problem: &Problem, hit: &Candidate, complete: bool) -> bool {
    let too_fast = complete && hit.launch.speed > problem.speed_limits[1];
    too_fast || (complete || hit.launch.time == 0.0) && problem.allows(hit)
}
