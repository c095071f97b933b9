//! Aiming at a given speed through drag, when the arcs of a vacuum are too far from the true ones.
//!
//! At each time the shots of one speed lie on a closed surface, the wavefront, around a shot that
//! was only dropped. The distance by which the target lies beyond it falls and then rises again.
//! If its minimum is positive the target is out of range. Otherwise one arc arrives on each side.

use super::launch::{Launch, pushed};
use super::linear::Linear;
use super::problem::Problem;
use super::scan::{self, Sample};
use super::settings::Mode;
use super::simulate::Model;
use glam::{DMat3, DVec3};
use std::cell::Cell;

pub(super) enum Reach {
    /// The target is out of range, by this model, and this launch comes near it.
    Short(Model, Launch),
    /// Launches near the arcs that are not known yet, and the model that found them.
    Crossings(Model, [Option<Launch>; 2]),
}

pub(super) fn applies(problem: &Problem) -> bool {
    let Mode::Speed(speed) = problem.mode else { return false };
    let (stepper, drag) = (problem.dynamics.stepper, problem.dynamics.drag);
    // The coarse model knows nothing of caps, nor of steps that are too long for the drag.
    let (wind, terminal) = (problem.dynamics.fields.wind, stepper.gravity.length() / drag);
    let airspeed = speed + (problem.shooter_velocity - wind).length();
    let fastest = || 1.05 * airspeed.max(terminal.sqrt()) + wind.length();
    problem.has_smooth_air()
        && problem.outruns_drift(speed)
        && problem.to.distance(problem.from) > 2.0 * problem.muzzle_offset.length()
        && fastest() < stepper.linear_below
        && !stepper.force_stops_damping()
        && (stepper.is_continuous() || drag * fastest() * problem.dt < 0.25)
}

/// `known` is the time of an arc that has been found. `None` if the method fails.
pub(super) fn reach(linear: &Linear, known: Option<f64>) -> Option<Reach> {
    let problem = linear.problem;
    let Mode::Speed(speed) = problem.mode else { return None };
    let (lead, last) = (Cell::new(DVec3::ZERO), Cell::new(None));
    let mut front = Wavefront { problem, speed, model: Model::Coarse, lead, last };
    let usual = (linear.usual_steps() * problem.dt).min(problem.max_time);
    let mut deepest = front.descend(known.map_or(usual, |time| 1.5 * time), 1.3)?;
    if deepest.beyond.abs() <= deepest.doubt {
        front.model = Model::Free;
        deepest = front.descend(deepest.launch.time, 1.04)?;
    }
    if deepest.beyond > 0.0 {
        return Some(Reach::Short(front.model, deepest.launch));
    }
    let (mut low, mut high) = (None, None);
    if known.is_none_or(|time| time > deepest.launch.time) {
        let start = Sample { at: 0.0, value: problem.to.distance(problem.from) };
        low = Some(front.crossing(start, deepest.sample())?);
    }
    if known.is_none_or(|time| time < deepest.launch.time) {
        let (mut inner, mut outer) = (deepest, deepest);
        while outer.beyond < 0.0 && outer.launch.time < problem.max_time {
            (inner, outer) = (outer, front.probe(1.6 * outer.launch.time)?);
        }
        high = match outer.beyond > 0.0 {
            true => Some(front.crossing(inner.sample(), outer.sample())?),
            false => (outer.beyond > -outer.doubt).then_some(outer.launch),
        };
    }
    Some(Reach::Crossings(front.model, [low, high]))
}

struct Wavefront<'a> {
    problem: &'a Problem<'a>,
    speed: f64,
    model: Model,
    /// The last launch's direction minus its line of sight, which is a good guess for the next.
    lead: Cell<DVec3>,
    /// The last probe, or `None` if it failed.
    last: Cell<Option<Probe>>,
}

/// The wavefront at one time, where the line from its middle to the target crosses it.
#[derive(Clone, Copy)]
struct Probe {
    launch: Launch,
    /// How far beyond the wavefront the target is.
    beyond: f64,
    /// A bound on the model's error in that.
    doubt: f64,
}

impl Probe {
    fn sample(&self) -> Sample {
        Sample { at: self.launch.time, value: self.beyond }
    }
}

impl Wavefront<'_> {
    /// Newton's method on the direction, for `position + J turn = middle + radius sight`.
    fn probe(&self, time: f64) -> Option<Probe> {
        const NUDGE: f64 = 1e-5;
        let (problem, speed) = (self.problem, self.speed);
        let time = time.min(problem.max_time);
        let dropped = Launch { direction: problem.up, speed: 0.0, time };
        let barrel = problem.muzzle(problem.up) - problem.from;
        let middle = problem.arrive(Model::Coarse, &dropped)?.position - barrel;
        let (sight, distance) = (problem.target(time) - middle).normalize_and_length();
        let fly = |model, launch: &Launch| Some(problem.arrive(model, launch)?.position - middle);
        let turned = |launch: &Launch, by: DVec3| Launch { speed, ..pushed(launch, by * speed) };
        let mut launch =
            Launch { direction: (sight + self.lead.get()).try_normalize()?, speed, time };
        for _ in 0..12 {
            let (coarse, [_, above, side]) =
                (fly(Model::Coarse, &launch)?, problem.axes(launch.direction));
            let position =
                if self.model == Model::Coarse { coarse } else { fly(self.model, &launch)? };
            let slope = |axis: DVec3| {
                Some((fly(Model::Coarse, &turned(&launch, axis * NUDGE))? - coarse) / NUDGE)
            };
            let sideways = if problem.dimensions == 3 { slope(side)? } else { side };
            let system = DMat3::from_cols(sight, -slope(above)?, -sideways);
            let [radius, higher, aside] = (system.inverse() * position).to_array();
            if !(radius > 0.0 && (radius + higher + aside).is_finite()) {
                return None;
            }
            let turn = above * higher + side * aside;
            launch = turned(&launch, turn.clamp_length_max(0.5));
            let coarseness = match problem.dynamics.stepper.is_continuous() {
                true => 2e-3 * radius,
                false => 0.03 * radius + 2.0 * speed * problem.dt,
            };
            let (beyond, doubt) =
                (distance - radius, if self.model == Model::Coarse { coarseness } else { 0.0 });
            // The radius is that of the next launch. Its error comes from the square of this turn,
            // and from the coarse slopes.
            let error = turn.length() * (turn.length() * radius + coarseness);
            if error
                < (0.02 * beyond.abs().max(doubt)).max(problem.tolerance(time)).min(1e-3 * radius)
            {
                self.lead.set(launch.direction - sight);
                return Some(Probe { launch, beyond, doubt });
            }
        }
        None
    }

    /// Goes downhill from a time until the target is clearly inside, or else to the minimum. The
    /// first stride multiplies the time by `factor`.
    fn descend(&self, time: f64, mut factor: f64) -> Option<Probe> {
        let is_inside = |probe: &Probe| probe.beyond < -probe.doubt;
        let mut best = self.probe(time)?;
        // The nearest higher samples before and after the best one.
        let (mut before, mut after): (Option<Sample>, Option<Sample>) = (None, None);
        for _ in 0..60 {
            let Sample { at, value } = best.sample();
            let time = match (before, after) {
                _ if is_inside(&best) => return Some(best),
                (None, _) => at / factor,
                (_, None) if at < self.problem.max_time => at * factor,
                (Some(before), _) => {
                    let after = after.unwrap_or(Sample { at, value: f64::INFINITY });
                    let (early, late) = (at - before.at, after.at - at);
                    // A convex function stays above the lines through its other samples.
                    let dip = ((before.value - value) / early * late)
                        .max((after.value - value) / late * early);
                    let is_decided = value - dip > best.doubt
                        || value + dip < best.doubt && dip < 0.1 * best.doubt;
                    if is_decided || early + late < 2e-4 * at {
                        return Some(best);
                    }
                    at + 0.382 * if late > early { late } else { -early }
                }
            };
            let mut other = self.probe(time)?;
            if other.beyond < value {
                std::mem::swap(&mut other, &mut best);
                factor = (factor * factor).min(2.0);
            }
            *if other.launch.time < best.launch.time { &mut before } else { &mut after } =
                Some(other.sample());
        }
        None
    }

    /// A launch near the one that hits, between a time with the target inside and one without.
    fn crossing(&self, early: Sample, late: Sample) -> Option<Launch> {
        let near_enough = 0.05 * early.value.abs().min(late.value.abs());
        self.last.set(None);
        // A value of 0 ends the search.
        scan::root_between(early, late, &|time| {
            self.last.set(self.probe(time));
            self.last
                .get()
                .map(|probe| probe.beyond)
                .filter(|gap| gap.abs() > near_enough)
                .unwrap_or(0.0)
        });
        self.last.get().map(|probe| probe.launch)
    }
}
