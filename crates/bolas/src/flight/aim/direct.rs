//! The aims that need no search: those in closed form, and arcs that only the air bends.

use super::launch::{Candidate, Jacobian, Launch};
use super::linear::{Linear, TimedMap};
use super::problem::Problem;
use super::refine::Refiner;
use super::results::Results;
use super::settings::Mode;
use super::simulate::Model;
use super::wavefront::{self, Reach};
use glam::DVec3;

impl Results {
    /// Solves the aim in closed form. Returns whether that form was valid for every launch that
    /// matters.
    pub(super) fn in_closed_form(&mut self, linear: &Linear) -> bool {
        let problem = linear.problem;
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
                self.hits.push(found);
            }
            if holds {
                return true;
            }
            self.hits.clear();
        }
        // The muzzle's height counts toward an apex, and is not known until the aim is.
        holds = !matches!(problem.mode, Mode::Apex(_)) || problem.muzzle_offset == DVec3::ZERO;
        let exact = holds;
        let mut fly = |timed_map: TimedMap| {
            let found = linear.fly(&timed_map);
            let valid = exact && linear.stays_under_cap(&found.launch, &timed_map);
            holds &= valid;
            if valid {
                self.record(problem, found);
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
            self.nearest = Some(found);
        }
        holds
    }

    /// Refines each arc of the closed form under the true forces. Returns whether that leaves
    /// nothing to search for.
    pub(super) fn bend_arcs(&mut self, linear: &Linear) -> bool {
        let problem = linear.problem;
        let has_wavefront = wavefront::applies(problem);
        let (mut arcs, mut all_hit) = (0, true);
        let mut bend = |timed_map: TimedMap| {
            arcs += 1;
            if all_hit || !has_wavefront {
                all_hit &= self.bend(problem, linear.launch(&timed_map), has_wavefront);
            }
        };
        match if let Mode::Speed(speed) = problem.mode { linear.both_arcs(speed) } else { None } {
            Some(both) if both[1].steps * problem.dt <= problem.max_time => {
                both.into_iter().for_each(bend)
            }
            _ => linear.times(&mut bend).into_iter().for_each(bend),
        }
        all_hit && arcs == self.hits.len() && self.has_every_arc(problem)
            || has_wavefront && self.follow_wavefront(linear)
    }

    /// Refines a launch, coarsely at first if there is drag. Returns whether it hits. A `hasty`
    /// refinement gives up early, and leaves the arc to the wavefront.
    fn bend(&mut self, problem: &Problem, seed: Launch, hasty: bool) -> bool {
        let refiner = |model| Refiner::new(problem, model, seed.time).in_haste(hasty);
        let is_draggy = problem.has_uniform_forces() && problem.dynamics.drag > 0.0;
        let coarse = is_draggy.then(|| refiner(Model::Coarse).refine(seed, None, &[])).flatten();
        if hasty && let Some(miss) = coarse.filter(|found| !refiner(Model::Coarse).is_done(found)) {
            self.record(problem, miss);
            return false;
        }
        let seed = coarse.map_or(seed, |coarse| coarse.launch);
        let found = refiner(Model::Free).refine(seed, coarse.map(|coarse| coarse.jacobian), &[]);
        found
            .inspect(|&found| self.record(problem, found))
            .is_some_and(|found| problem.hits(&found))
    }

    /// Whether the hits are all that there are in empty space. In smooth and uniform air, with a
    /// target and a wind that are slow compared with the shot, there are two arcs at a given speed
    /// and otherwise one.
    pub(super) fn has_every_arc(&self, problem: &Problem) -> bool {
        let expected = if matches!(problem.mode, Mode::Speed(_)) { 2 } else { 1 };
        let mut level = 1.0;
        if let Mode::Angle(angle) = problem.mode {
            // At a steep angle, only the level part of the speed can make up for a drift.
            let (sine, cosine) = (libm::sin(angle), libm::cos(angle));
            level = 0.7 * cosine;
            // A target that starts above the line of fire and dips under it has a second, slower arc.
            let (ahead, height) = problem.ahead_and_height(problem.target(0.0) - problem.from);
            if height * cosine - ahead * sine > problem.muzzle_offset.y {
                return false;
            }
        }
        problem.has_smooth_air()
            && self.hits.len() == expected
            && self.hits.iter().all(|hit| problem.outruns_drift(level * hit.launch.speed))
    }

    /// Finds the arcs at a given speed that are still missing. Returns whether that succeeded, or
    /// showed that there are none.
    fn follow_wavefront(&mut self, linear: &Linear) -> bool {
        let problem = linear.problem;
        match wavefront::reach(linear, self.hits.first().map(|hit| hit.launch.time)) {
            None => false,
            Some(Reach::Short(model, launch)) => {
                // Near the edge of range, the coarse model would only spoil the launch.
                let refiner = Refiner::new(problem, Model::Coarse, launch.time);
                self.nearest = match model {
                    Model::Coarse => refiner.refine(launch, None, &[]),
                    _ => Some(problem.nearest_approach(launch)),
                };
                self.hits.is_empty()
            }
            Some(Reach::Crossings(model, seeds)) => seeds.into_iter().flatten().all(|seed| {
                let known = self.hits.len();
                if model == Model::Coarse {
                    self.bend(problem, seed, false);
                } else if let Some(found) =
                    Refiner::new(problem, model, seed.time).refine(seed, None, &[])
                {
                    self.record(problem, found);
                }
                // An arc that would arrive just too late is not missing.
                self.hits.len() > known || seed.time == problem.max_time
            }),
        }
    }

    /// A target that is already at the muzzle is hit at once, by any launch.
    pub(super) fn at_the_muzzle(&mut self, problem: &Problem) {
        if !matches!(problem.mode, Mode::Time(_) | Mode::Apex(_))
            && problem.target(0.0) == problem.from
        {
            let still = Launch { direction: problem.up, speed: 0.0, time: 0.0 };
            let launch = problem.constrained(problem.mode, problem.limited(still));
            let start = problem.start(&launch);
            let arrival = problem.arrival(0.0, start.position, start.velocity);
            self.record(problem, Candidate { launch, arrival, jacobian: Jacobian::NONE });
        }
    }

    /// The launch within the limits that comes nearest, of those that were tried.
    #[cold]
    pub(super) fn closest(&self, linear: &Linear) -> Candidate {
        let problem = linear.problem;
        let steps = linear.usual_steps().min(problem.max_time / problem.dt).max(1.0);
        let fallback = problem.constrained(problem.mode, linear.launch(&linear.timed_map(steps)));
        let tried = self.nearest.iter().chain(self.hits.iter()).map(|found| found.launch);
        let flown = tried.map(|launch| problem.nearest_approach(problem.limited(launch)));
        let miss = |found: &Candidate| found.arrival.error.truncate().length_squared();
        let best = flown.min_by(|a, b| miss(a).total_cmp(&miss(b)));
        best.unwrap_or_else(|| problem.nearest_approach(problem.limited(fallback)))
    }
}
