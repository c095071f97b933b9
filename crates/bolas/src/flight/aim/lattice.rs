//! A grid search: flies a lattice of launches, and picks out the close approaches to the target
//! that may lie next to a hit.

use super::launch::{Launch, Route};
use super::linear::Linear;
use super::problem::Problem;
use super::settings::Mode;
use super::simulate::Model;
use crate::common::sort::sort_by;
use crate::flight::engine::State;
use glam::{DVec3, DVec4};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// An orbit passes its target again and again, so only this many approaches of one flight are kept.
const MOST_APPROACHES: usize = 24;

/// A close approach: a local minimum of the distance from a shot to the target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Approach {
    pub(super) launch: Launch,
    /// As in `Arrival::error`.
    gap: DVec4,
    route: Route,
    /// Whether the shot had gone through a planet by then.
    pub(super) buried: bool,
}

/// Launches by elevation, heading and speed.
#[derive(Clone, Debug)]
struct Lattice {
    /// Whether the headings go all the way round, as they do in 3D.
    round: bool,
    counts: [usize; 3],
    toward: DVec3,
    /// The least speed, and the logarithm of the ratio of the greatest to it. When aiming by apex
    /// with one layer, these are upward speeds.
    speeds: (f64, f64),
    /// Whether the mode leaves both the speed and the direction open.
    layered: bool,
}

impl Lattice {
    /// About `size` launches, as fine as that allows.
    fn new(linear: &Linear, size: usize, layered: bool) -> Self {
        let problem = linear.problem;
        let flat = problem.dimensions == 2;
        let layers = if layered { (size / 24).clamp(1, if flat { 16 } else { 6 }) } else { 1 };
        let each = (size / layers).max(2);
        let rows = if flat { each / 2 } else { ((each as f64 / 1.6).sqrt() as usize).max(1) };
        let headings = each / rows;
        let counts = match problem.mode {
            Mode::Angle(_) => [1, headings, rows],
            _ => [rows, headings, layers],
        };
        let usual = usual_speed(linear);
        let [least, greatest] = problem.speed_limits;
        let span = |low: f64, high: f64| {
            let [low, high] = [low, high].map(|factor| (factor * usual).clamp(least, greatest));
            (low.min(0.5 * greatest).max(least).max(1e-30), high.max(4.0 * least).min(greatest))
        };
        let (low, high) = match problem.mode {
            Mode::Speed(speed) => (speed, speed),
            Mode::Apex(height) if !layered => {
                let rise = linear.rise_to(height, 2.0 * problem.max_steps() as f64).value;
                let rise = (rise - problem.shooter_velocity.dot(problem.up)).max(0.01 * usual);
                (rise, rise)
            }
            Mode::Angle(_) => span(0.1, 12.0),
            _ => span(0.25, 4.0),
        };
        let speeds = (low, if high > low { libm::log(high / low) } else { 0.0 });
        Self { round: !flat, counts, toward: problem.heading(problem.up), speeds, layered }
    }

    fn len(&self) -> usize {
        self.counts.iter().product()
    }

    fn place(&self, index: usize) -> [usize; 3] {
        let [rows, headings, _] = self.counts;
        [index % rows, index / rows % headings, index / rows / headings]
    }

    fn launch(&self, problem: &Problem, index: usize) -> Launch {
        let place = self.place(index);
        let fraction = |axis: usize| (place[axis] as f64 + 0.5) / self.counts[axis] as f64;
        let (sine, cosine) = libm::sincos(TAU * place[1] as f64 / self.counts[1] as f64);
        let sine = if problem.dimensions == 2 { 0.0 } else { sine };
        let heading = self.toward * cosine + self.toward.cross(problem.up) * sine;
        let speed = self.speeds.0 * libm::exp(self.speeds.1 * fraction(2));
        let (elevation, speed) = match problem.mode {
            Mode::Angle(angle) => (angle, speed),
            Mode::Apex(_) if !self.layered => {
                (FRAC_PI_2 * fraction(0), speed / libm::sin(FRAC_PI_2 * fraction(0)))
            }
            _ => (PI * fraction(0) - FRAC_PI_2, speed),
        };
        Launch { direction: problem.elevated(heading, elevation), speed, time: problem.max_time }
    }

    fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        let ([rows, headings, layers], [row, heading, layer]) = (self.counts, self.place(index));
        let turned = |by: usize| index - heading * rows + (heading + by) % headings * rows;
        let round = self.round;
        [
            (row > 0).then(|| index - 1),
            (row + 1 < rows).then(|| index + 1),
            round.then(|| turned(1)),
            round.then(|| turned(headings - 1)),
            (layer > 0).then(|| index - rows * headings),
            (layer + 1 < layers).then(|| index + rows * headings),
        ]
        .into_iter()
        .flatten()
    }
}

/// A speed of the size that the shot will need, from the distance and the pulls at both ends.
fn usual_speed(linear: &Linear) -> f64 {
    let problem = linear.problem;
    let (from, to) = (problem.from, problem.target(0.0));
    let pull = |position| {
        let state = State { position, velocity: DVec3::ZERO };
        (linear.gravity + problem.dynamics.force(state, 0.0)).length()
    };
    let distance = from.distance(to);
    let lifted = (distance * pull(from).min(pull(to)).max(0.25 * pull(from))).sqrt();
    let steps = match problem.mode {
        Mode::Time(time) => time / problem.dt,
        _ => linear.usual_steps().min(problem.max_steps() as f64).max(1.0),
    };
    lifted.max(linear.launch(&linear.timed_map(steps)).speed).clamp(1e-20, 1e20)
}

/// A lattice, and the approaches of those of its launches that have been flown.
#[derive(Clone, Debug)]
pub(super) struct Survey {
    lattice: Lattice,
    model: Model,
    approaches: Vec<Approach>,
    /// Where each launch's approaches start, and where the last one's end.
    starts: Vec<usize>,
}

impl Survey {
    /// The lattice takes up to `steps` of the budget.
    pub(super) fn new(linear: &Linear, model: Model, steps: usize) -> Self {
        let problem = linear.problem;
        let simple = model == Model::Free && problem.has_uniform_forces();
        let layered = match problem.mode {
            Mode::Time(_) | Mode::LeastSpeed => true,
            Mode::Apex(_) => {
                !simple || problem.dynamics.drag + problem.dynamics.stepper.deceleration > 0.0
            }
            Mode::Speed(_) | Mode::Angle(_) => false,
        };
        let finest = match (problem.dimensions, simple) {
            (2, true) => 72,
            (2, false) => 720,
            (_, true) => 240,
            (_, false) => 3000,
        };
        let size = (steps / problem.max_steps()).min(finest * if layered { 3 } else { 1 });
        let lattice = Lattice::new(linear, size.max(8), layered);
        Self { lattice, model, approaches: Vec::new(), starts: vec![0] }
    }

    /// Flies the next launch. Returns `false` if none was left.
    pub(super) fn fly_next(&mut self, problem: &Problem) -> bool {
        let index = self.starts.len() - 1;
        if index < self.lattice.len() {
            let launch = self.lattice.launch(problem, index);
            collect_approaches(problem, self.model, launch, &mut self.approaches);
            self.starts.push(self.approaches.len());
        }
        index < self.lattice.len()
    }

    /// The approaches worth refining, best last. Every launch must have been flown.
    pub(super) fn seeds(&self) -> Vec<Approach> {
        let of = |index: usize| &self.approaches[self.starts[index]..self.starts[index + 1]];
        // Direct arcs have been found already, and more cheaply, through empty space.
        let is_new = |approach: &&Approach| self.model == Model::Free || approach.route.bounces > 0;
        let mut seeds = Vec::new();
        for index in 0..self.lattice.len() {
            for approach in of(index).iter().filter(is_new) {
                let neighbours = self.lattice.neighbours(index);
                let counterparts = neighbours.filter_map(|other| counterpart(approach, of(other)));
                seeds.extend(
                    priority(approach, counterparts).map(|rank| (rank, seeds.len(), approach)),
                );
            }
        }
        sort_by(&mut seeds, |(rank, place, approach), (other_rank, other_place, other)| {
            let nearer = approach.gap.length_squared().total_cmp(&other.gap.length_squared());
            (approach.buried, rank)
                .cmp(&(other.buried, other_rank))
                .then(nearer)
                .then(place.cmp(other_place))
        });
        seeds.into_iter().rev().map(|(.., approach)| *approach).collect()
    }
}

/// The approach of a neighbouring launch that corresponds to this one.
fn counterpart<'a>(approach: &Approach, others: &'a [Approach]) -> Option<&'a Approach> {
    let apart = |other: &Approach| (other.launch.time - approach.launch.time).abs();
    let alike = others.iter().filter(|other| other.route == approach.route);
    let nearest = alike.min_by(|a, b| apart(a).total_cmp(&apart(b)));
    nearest.filter(|other| apart(other) <= 0.5 * approach.launch.time)
}

/// An approach's priority, lowest first, or `None` to skip it. A hit is likely if the gap is no
/// larger than its change from one launch to the next. Two hits can lie in one local minimum, so
/// the launches beside a minimum are tried as well.
fn priority<'a>(
    approach: &Approach,
    counterparts: impl Iterator<Item = &'a Approach>,
) -> Option<u8> {
    let (mut is_lowest, mut change) = (true, 0.0_f64);
    for counterpart in counterparts {
        is_lowest &= approach.gap.length_squared() <= counterpart.gap.length_squared();
        change = change.max(approach.gap.distance(counterpart.gap));
    }
    match (is_lowest, approach.gap.length() <= 1.25 * change) {
        (true, true) => Some(0),
        (true, false) => Some(1),
        (false, true) => Some(2),
        (false, false) => None,
    }
}

fn collect_approaches(
    problem: &Problem,
    model: Model,
    launch: Launch,
    approaches: &mut Vec<Approach>,
) {
    let steps = problem.max_steps().min(problem.steps_left());
    let (first, by_time) = (approaches.len(), matches!(problem.mode, Mode::Time(_)));
    let has_surfaces = model == Model::Free && problem.dynamics.fields.has_surfaces();
    let mut gap = problem.muzzle(launch.direction) - problem.target(0.0);
    let (mut nearing, mut buried, mut highest) = (None::<Approach>, false, 0.0_f64);
    let flown = problem.follow(model, &launch, steps, |leg| {
        let gaps = [gap, leg.to.position - problem.target(leg.until)];
        gap = gaps[1];
        let change = gaps[1] - gaps[0];
        highest = highest.max((leg.to.position - problem.from).dot(problem.up));
        let approach = |(time, gap): (f64, DVec3)| {
            let launch = Launch { time: time.min(problem.max_time), ..launch };
            let too_high =
                if let Mode::Apex(height) = problem.mode { highest - height } else { 0.0 };
            Approach { launch, gap: gap.extend(too_high), route: leg.route, buried }
        };
        if nearing.is_some_and(|approach| approach.route != leg.route) && !by_time {
            approaches.extend(nearing.take());
        }
        if by_time || gaps[1].dot(change) < 0.0 {
            nearing = Some(approach((leg.until, gap)));
        } else if nearing.take().is_some() || gaps[0].dot(change) < 0.0 {
            approaches.push(approach(problem.nearest_in(leg, gaps)));
        } else if model == Model::Free && problem.has_fallen_past(leg.to, gap) {
            return false;
        }
        if has_surfaces && !buried {
            let ends = [leg.from.position, leg.to.position];
            buried =
                problem.dynamics.fields.first_surface(ends[0], ends[1], problem.radius).is_some();
        }
        approaches.len() - first < MOST_APPROACHES && !problem.grazes_a_centre(leg.to.position)
    });
    approaches.extend(
        nearing
            .filter(|approach| !by_time || approach.launch.time >= problem.max_time - problem.dt),
    );
    problem.spend(flown);
}
