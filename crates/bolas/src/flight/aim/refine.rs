//! Turning a near miss into a hit, by Levenberg-Marquardt on the launch and its time.

use super::launch::{Arrival, Candidate, Jacobian, Launch, pushed};
use super::problem::Problem;
use super::settings::Mode;
use super::simulate::Model;
use glam::{DMat4, DVec4};
use std::ops::ControlFlow::{self, Break, Continue};

/// The step of the finite differences that measure the Jacobian, as a fraction of the speed.
const NUDGE: f64 = 1e-6;

const MOST_ROUNDS: usize = 40;

/// Each failed step is tried again with the next of these dampings.
const DAMPINGS: [f64; 6] = [1e-12, 1e-4, 3e-3, 0.05, 0.7, 10.0];

pub(super) struct Refiner<'a> {
    pub(super) problem: &'a Problem<'a>,
    model: Model,
    mode: Mode,
    /// Whether to give up at the first sign that there may be no hit.
    hasty: bool,
}

/// A refinement between two of its rounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Refinement {
    best: Candidate,
    /// Whether the Jacobian was measured at this very launch.
    fresh: bool,
    stalls: usize,
    rounds: usize,
}

impl Refinement {
    pub(super) fn time(&self) -> f64 {
        self.best.launch.time
    }
}

impl<'a> Refiner<'a> {
    /// The least speed is a minimum and not an equation, so for that aim the flight time is held at
    /// `time`.
    pub(super) fn new(problem: &'a Problem<'a>, model: Model, time: f64) -> Self {
        let mode = if problem.mode == Mode::LeastSpeed { Mode::Time(time) } else { problem.mode };
        Self { problem, model, mode, hasty: false }
    }

    pub(super) fn in_haste(self, hasty: bool) -> Self {
        Self { hasty, ..self }
    }

    /// The best launch found from `seed`, which need not hit. Returns `None` early if it converges
    /// on a launch that is `known`. `guess` is a Jacobian to use, in place of measuring one, for as
    /// long as it makes good progress.
    pub(super) fn refine(
        &self,
        seed: Launch,
        guess: Option<Jacobian>,
        known: &[Candidate],
    ) -> Option<Candidate> {
        let mut refinement = self.start(seed, guess)?;
        loop {
            if let Break(found) = self.round(&mut refinement, known) {
                return found;
            }
        }
    }

    /// The start of [`Self::refine`].
    pub(super) fn start(&self, seed: Launch, guess: Option<Jacobian>) -> Option<Refinement> {
        let launch = self.problem.constrained(self.mode, seed);
        let arrival = self.problem.arrive(self.model, &launch)?;
        let jacobian = guess.or_else(|| self.jacobian(&launch, &arrival))?;
        let best = Candidate { launch, arrival, jacobian };
        Some(Refinement { best, fresh: guess.is_none(), stalls: 0, rounds: 0 })
    }

    /// One round of [`Self::refine`], which breaks with its result.
    pub(super) fn round(
        &self,
        Refinement { best, fresh, stalls, rounds }: &mut Refinement,
        known: &[Candidate],
    ) -> ControlFlow<Option<Candidate>> {
        if self.is_done(best) || *stalls == 3 || *rounds == MOST_ROUNDS {
            return Break(Some(*best));
        }
        if known.iter().any(|other| self.problem.are_alike(&other.launch, &best.launch)) {
            return Break(None);
        }
        let better = self.improve(best, if *fresh { &DAMPINGS } else { &DAMPINGS[..1] });
        let left = better.map_or(1.0, |better| better.error() / best.error());
        if better.is_none() && *fresh {
            return Break(Some(*best));
        }
        *stalls += usize::from(*fresh && left > 0.97);
        (*best, *rounds) = (better.unwrap_or(*best), *rounds + 1);
        if self.hasty && *fresh && left > 0.7 {
            return Break(Some(*best));
        }
        *fresh = left > 0.1 && !self.is_done(best);
        if *fresh {
            match self.jacobian(&best.launch, &best.arrival) {
                Some(jacobian) => best.jacobian = jacobian,
                None => return Break(Some(*best)),
            }
        }
        Continue(())
    }

    /// Whether a launch is as near as this model can tell.
    pub(super) fn is_done(&self, found: &Candidate) -> bool {
        let slack = match self.model {
            Model::Coarse if self.problem.dynamics.stepper.is_continuous() => 100.0,
            Model::Coarse => 2e4,
            Model::Free | Model::Bouncing => 1.0,
        };
        found.error() <= slack * self.problem.tolerance(found.launch.time)
    }

    /// The scale for changes to a launch's velocity. It is positive even if the launch's speed is
    /// 0.
    fn usual_speed(&self, launch: &Launch) -> f64 {
        let problem = self.problem;
        let direct =
            problem.target(launch.time).distance(problem.from) / launch.time.max(problem.dt);
        launch.speed.max(0.1 * direct).max(1e-20)
    }

    /// Measures how the error changes with the muzzle velocity along each axis.
    pub(super) fn jacobian(&self, launch: &Launch, arrival: &Arrival) -> Option<Jacobian> {
        let problem = self.problem;
        // A caller's force may be rounded to `f32`, and that noise would swamp a smaller step.
        let coarseness = if problem.dynamics.own_force.is_some() { 100.0 } else { 1.0 };
        let nudge = NUDGE * coarseness * self.usual_speed(launch);
        let mut jacobian = [DVec4::ZERO; 3];
        let axes = problem.axes(launch.direction);
        for (column, axis) in jacobian.iter_mut().zip(axes).take(problem.dimensions) {
            *column = [nudge, -nudge].into_iter().find_map(|nudge| {
                let nudged = problem.arrive(self.model, &pushed(launch, axis * nudge))?;
                (nudged.route == arrival.route).then(|| (nudged.error - arrival.error) / nudge)
            })?;
        }
        Some(Jacobian::Measured(jacobian))
    }

    fn improve(&self, best: &Candidate, dampings: &[f64]) -> Option<Candidate> {
        let error = best.arrival.error.length_squared();
        dampings.iter().find_map(|&damping| {
            let launch = self.step(best, damping)?;
            let arrival = self.problem.arrive(self.model, &launch)?;
            (arrival.error.length_squared() < error).then_some(Candidate {
                launch,
                arrival,
                ..*best
            })
        })
    }

    /// Solves `(JᵀJ + damping) x = -Jᵀ error`, with `J`'s columns scaled to length 1.
    fn step(
        &self,
        Candidate { launch, arrival, jacobian }: &Candidate,
        damping: f64,
    ) -> Option<Launch> {
        let problem = self.problem;
        let later = arrival.closing.extend(0.0);
        let out_of_time = launch.time >= problem.max_time && later.dot(arrival.error) < 0.0;
        let free = [
            !matches!(self.mode, Mode::Speed(_)),
            !matches!(self.mode, Mode::Angle(_)),
            true,
            !matches!(self.mode, Mode::Time(_)) && !out_of_time,
        ];
        let [along, above, side] = problem.axes(launch.direction);
        let [faster, higher, aside] = jacobian.columns([along, above, side]);
        let columns = [faster, higher, aside * (problem.dimensions - 2) as f64, later];
        let scale = DVec4::from_array(std::array::from_fn(|k| {
            Some(columns[k].length_recip())
                .filter(|scale| free[k] && scale.is_finite())
                .unwrap_or(0.0)
        }));
        let jacobian =
            DMat4::from_cols_array_2d(&[0, 1, 2, 3].map(|k| (columns[k] * scale[k]).to_array()));
        let normal = jacobian.transpose() * jacobian + DMat4::IDENTITY * damping;
        let change = -(normal.inverse() * (jacobian.transpose() * arrival.error)) * scale;

        let push = along * change.x + above * change.y + side * change.z;
        let fraction = (0.5 * self.usual_speed(launch) / push.length())
            .min(0.5 * (launch.time + problem.dt) / change.w.abs())
            .min(1.0);
        let time = (launch.time + change.w * fraction).max(0.1 * launch.time).min(problem.max_time);
        let next = Launch { time, ..pushed(launch, push * fraction) };
        change.is_finite().then(|| problem.constrained(self.mode, next))
    }
}
