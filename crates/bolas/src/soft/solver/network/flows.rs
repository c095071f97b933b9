//! Rope that flows through a particle: off a winch, through an eyelet or round an edge.
//!
//! A flow is one more unknown. It lengthens the segment before its particle and shortens the one
//! after, so the difference of their tensions drives it. Friction or a motor resists that, and an
//! active-set method finds whether it holds or slides.

use super::state::{Bar, Fit, Flow, Seat, Slip};
use super::substep::Substep;
use super::workspace::Network;
use crate::soft::model::{Drive, Reel, Store};
use glam::{DMat3, DVec3};

/// A slack segment comes taut at this strain.
const TAUT: f64 = 1e-6;
/// Less play than this fraction of a segment is only rounding.
const LEAST_PLAY: f64 = 1e-5;
/// A flow leaves this many segment lengths before a particle that cannot pass an eyelet.
const JAMMED: f64 = 0.15;
/// No flow makes a segment shorter than this many segment lengths.
const SHORTEST: f64 = 0.05;
/// A flow has this fraction of a particle's inertia, so that slack rope has a solution.
const INERTIA: f64 = 1e-4;

impl Flow {
    fn has_room(&self, range: usize) -> bool {
        self.stops[range + 1] > self.stops[range]
    }

    /// What a flow that is held at a stop does under a pull, which must win by a margin.
    fn released(&self, stop: usize, pull: f64, margin: f64) -> Slip {
        let (up, down) =
            ((stop..2).find(|&at| self.has_room(at)), (0..stop).rfind(|&at| self.has_room(at)));
        let up = up.filter(|&range| pull > self.forces[range] + margin);
        let down = down.filter(|&range| pull < self.forces[range] - margin);
        up.or(down).map_or(Slip::Held(stop), Slip::Sliding)
    }

    /// The likeliest state under the last sub-step's pull.
    fn likeliest(&self, pull: f64) -> Slip {
        let margin = 0.05 * self.forces[1].abs();
        match self.seat {
            Seat::Winch if pull < self.forces[1] - margin => Slip::Held(1),
            Seat::Winch if pull > self.forces[1] + margin => Slip::Held(2),
            _ if self.friction > 0.0 => self.released(1, pull, -margin),
            _ if self.has_room(1) => Slip::Sliding(1),
            _ => Slip::Held(1),
        }
    }
}

impl Network {
    fn first_flow(&self) -> usize {
        self.points.len() + self.angular_states.len() + self.rods.twists.len()
    }

    /// The segments before and after a flow's particle.
    pub(super) fn bars_at(&self, flow: &Flow) -> [Option<usize>; 2] {
        let member = &self.members[flow.member];
        let index = flow.point - member.first;
        [index.checked_sub(1), Some(index).filter(|_| index + 1 < member.count)]
            .map(|segment| Some(member.first_bar_or_body + segment?))
    }

    fn tensions(&self, flow: &Flow) -> [f64; 2] {
        self.bars_at(flow).map(|bar| bar.map_or(0.0, |bar| self.bars[bar].tension))
    }

    /// The capstan equation, `high = low exp(μθ)`, as a limit on the difference of the tensions.
    fn friction_limit(&self, flow: &Flow) -> f64 {
        let [a, b] = [flow.point - 1, flow.point].map(|at| self.end[at + 1] - self.end[at]);
        let (turn, [before, after]) =
            (libm::atan2(a.cross(b).length(), a.dot(b)), self.tensions(flow));
        (before + after).max(0.0) * libm::tanh(flow.friction * turn / 2.0)
    }

    /// How much of the segment on one side of a flow may pass through it.
    fn supply(&self, flow: &Flow, side: usize) -> f64 {
        let size = f64::from(self.members[flow.member].size);
        let Some(bar) = self.bars_at(flow)[side].map(|bar| &self.bars[bar]) else {
            return f64::INFINITY;
        };
        let neighbour = &self.points[bar.ends[side]];
        let least = match flow.seat {
            _ if neighbour.is_slider => return f64::INFINITY,
            Seat::Eyelet(_) if neighbour.is_held => JAMMED,
            _ => SHORTEST,
        };
        let supply = bar.rest - least * size;
        if supply > 1e-6 * size { supply } else { 0.0 }
    }

    /// How far a winch may turn in a sub-step, as a growth of the rope.
    fn winch_range(&self, flow: &Flow, reel: &Reel, length: f64, now: &Substep<'_>) -> [f64; 2] {
        let [from, to] = now.fractions.map(|fraction| f64::from(reel.planned(fraction as f32)));
        match reel.drive {
            Drive::Spool { .. } => [0.0, (f64::from(reel.length) - length).max(0.0)],
            _ if to >= from => [0.0, to - from],
            // A game's engine may undo what the last step pulled in, so an overloaded winch can too.
            _ => {
                let grown = if reel.at_start { -flow.total } else { flow.total };
                let least = (to - from).max(-self.supply(flow, reel.at_start.into()));
                [least, (-f64::from(reel.growth) - grown.max(0.0)).max(0.0)]
            }
        }
    }

    pub(super) fn begin_flows(&mut self, store: &Store, now: &Substep<'_>) {
        for index in 0..self.flows.len() {
            let mut flow = self.flows[index];
            let member = &self.members[flow.member];
            let reel = member.rope(store).and_then(|rope| rope.reel);
            if let (Seat::Winch, Some(reel)) = (flow.seat, reel) {
                let length = self.bars[member.bars()].iter().map(|bar| bar.rest).sum();
                let [least, most] = self.winch_range(&flow, &reel, length, now);
                let force = f64::from(reel.force);
                (flow.stops, flow.forces) = if reel.at_start {
                    ([-most, -most, -least], [-force; 2])
                } else {
                    ([least, least, most], [force; 2])
                };
            } else {
                let (least, limit) = (-self.supply(&flow, 0), self.friction_limit(&flow));
                let middle = if flow.friction > 0.0 { 0.0 } else { least.max(-1e30) };
                flow.stops = [least.max(-1e30), middle, self.supply(&flow, 1)];
                flow.forces = [-limit, limit];
            }
            let [before, after] = self.tensions(&flow);
            flow.amount = 0.0;
            flow.slip = flow.likeliest(before - after);
            flow.expected = flow.slip;
            self.flows[index] = flow;
        }
        for index in 0..self.flows.len() {
            let bars = self.bars_at(&self.flows[index]);
            for bar in bars.into_iter().flatten() {
                let bar = &mut self.bars[bar];
                let [a, b] = bar.ends;
                let play = bar.rest - self.start[a].distance(self.start[b]);
                if (self.points[a].is_slider || self.points[b].is_slider)
                    && play > LEAST_PLAY * bar.rest
                {
                    (bar.play, bar.fit) =
                        (play, if bar.tension > 0.0 { Fit::Taut } else { Fit::Slack });
                }
            }
            self.flows[index].was_slack =
                bars.map(|bar| bar.is_some_and(|bar| self.bars[bar].is_slack()));
        }
        (0..self.flows.len()).for_each(|index| self.hold_at_stop(index));
    }

    fn pass_through(&mut self, index: usize, amount: f64) {
        self.flows[index].amount += amount;
        for (bar, sign) in self.bars_at(&self.flows[index]).into_iter().zip([1.0, -1.0]) {
            bar.into_iter().for_each(|bar| self.bars[bar].rest += sign * amount);
        }
    }

    fn hold_at_stop(&mut self, index: usize) {
        if let Flow { slip: Slip::Held(stop), stops, amount, .. } = self.flows[index] {
            self.pass_through(index, stops[stop] - amount);
        }
    }

    /// Whether each flow's unknown is fixed.
    pub(super) fn held_flows(flows: &[Flow]) -> impl Iterator<Item = bool> {
        flows.iter().map(|flow| matches!(flow.slip, Slip::Held(_)))
    }

    /// How a segment's extension depends on the flows at its ends. An end with none adds nothing.
    pub(super) fn flow_gradient(&self, bar: &Bar) -> Option<[(usize, DVec3); 2]> {
        let flows = bar.ends.map(|end| self.points[end].flow.filter(|_| bar.link.is_none()));
        let any = flows[0].or(flows[1])?;
        let term = |end: usize, sign: f64| match flows[end] {
            Some(flow) => (self.first_flow() + flow as usize, DVec3::X * sign),
            None => (self.first_flow() + any as usize, DVec3::ZERO),
        };
        Some([term(0, 1.0), term(1, -1.0)])
    }

    pub(super) fn add_flows(&mut self, now: &Substep<'_>) {
        for (unknown, flow) in (self.first_flow()..).zip(&self.flows) {
            if let Slip::Sliding(range) = flow.slip {
                let inertia = INERTIA * f64::from(self.members[flow.member].mass) / (now.b * now.b);
                let force = DVec3::X * -(flow.forces[range] + inertia * flow.amount);
                self.system.add_diagonal(
                    unknown,
                    DMat3::from_diagonal(DVec3::splat(inertia)),
                    force,
                );
            }
        }
    }

    /// A segment's extension if the system's solution were applied.
    fn solved_extension(&self, bar: &Bar) -> f64 {
        let [a, b] = bar.ends.map(|end| self.end[end] + self.system.correction(end));
        let flows = self.flow_gradient(bar).into_iter().flatten();
        let flowed: f64 = flows.map(|(flow, by)| by.dot(self.system.correction(flow))).sum();
        bar.direction.dot(b - a) - bar.free_length() + flowed
    }

    /// Holds the first flow that the solution would take past a stop.
    fn stop_flow(&mut self) -> bool {
        let mut first = (1.0, None);
        for (index, flow) in self.flows.iter().enumerate() {
            let Slip::Sliding(range) = flow.slip else { continue };
            let change = self.system.correction(self.first_flow() + index).x;
            let stop = range + usize::from(change > 0.0);
            let fraction = (flow.stops[stop] - flow.amount) / change;
            if change != 0.0 && fraction < first.0 {
                first = (fraction, Some((index, stop)));
            }
        }
        let Some((index, stop)) = first.1 else { return false };
        self.flows[index].slip = Slip::Held(stop);
        self.hold_at_stop(index);
        true
    }

    /// Lets go of the held flow that the solution pulls hardest.
    fn release_flow(&mut self, now: &Substep<'_>) -> bool {
        let mut hardest = (0.0, None);
        for (index, flow) in self.flows.iter().enumerate() {
            let Slip::Held(stop) = flow.slip else { continue };
            let [before, after] = self.bars_at(flow).map(|bar| {
                let bar = bar.map(|bar| &self.bars[bar]).filter(|bar| !bar.is_slack());
                bar.map_or(0.0, |bar| self.solved_extension(bar) / (bar.compliance + now.rigid))
            });
            let slip = flow.released(stop, before - after, 1e-3 * (before.abs() + after.abs()));
            if slip != flow.slip && (before - after).abs() >= hardest.0 {
                hardest = ((before - after).abs(), Some((index, slip)));
            }
        }
        hardest.1.map(|(index, slip)| self.flows[index].slip = slip).is_some()
    }

    /// Finds where in its play the solution puts each segment beside a slider.
    fn change_slack(&mut self, may_slacken: bool) -> bool {
        let mut has_changed = false;
        for flow in self.flows.iter().filter(|flow| self.points[flow.point].is_slider) {
            for bar in self.bars_at(flow).into_iter().flatten() {
                let (extension, bar) =
                    (self.solved_extension(&self.bars[bar]), &mut self.bars[bar]);
                let fit = match bar.fit {
                    Fit::Slack if extension > TAUT * bar.rest => Fit::Taut,
                    Fit::Slack if extension < -bar.play - TAUT * bar.rest => Fit::Squeezed,
                    Fit::Taut if extension < 0.0 && bar.play > 0.0 && may_slacken => Fit::Slack,
                    Fit::Squeezed if extension > 0.0 && may_slacken => Fit::Slack,
                    same => same,
                };
                has_changed |= std::mem::replace(&mut bar.fit, fit) != fit;
            }
        }
        has_changed
    }

    /// Changes which flows slide and which segments are slack, to suit the system's solution. If
    /// anything changes, that solution may be wild, and must be found again before it is used.
    pub(super) fn revise_flows(&mut self, now: &Substep<'_>, revisions: usize) -> bool {
        // In the end nothing starts to slide or goes slack, which breaks any cycle.
        let may_release = revisions < 4 + 3 * self.flows.len().min(16);
        self.stop_flow() || may_release && self.release_flow(now) || self.change_slack(may_release)
    }

    pub(super) fn move_flows(&mut self) {
        for index in 0..self.flows.len() {
            self.pass_through(index, self.system.correction(self.first_flow() + index).x);
        }
    }

    /// After a pass, updates the limits of friction. Returns whether the flows have converged.
    pub(super) fn update_flows(&mut self) -> bool {
        let bars = self.flows.iter().flat_map(|flow| self.bars_at(flow)).flatten();
        let is_stretched = |bar: &Bar| {
            let length = self.end[bar.ends[0]].distance(self.end[bar.ends[1]]);
            bar.is_slack() && length > bar.rest * (1.0 + 2.0 * TAUT)
        };
        !bars.map(|bar| &self.bars[bar]).any(is_stretched) & self.update_friction()
    }

    /// Whether a flow has been stopped, or a segment has come taut, against what was expected.
    pub(super) fn is_jolted(&self) -> bool {
        self.flows.iter().any(|flow| {
            let is_taut = self
                .bars_at(flow)
                .map(|bar| bar.is_some_and(|bar| self.bars[bar].fit == Fit::Taut));
            matches!(flow.slip, Slip::Held(_)) && flow.slip != flow.expected
                || (0..2).any(|side| is_taut[side] && flow.was_slack[side])
        })
    }

    /// Returns whether no limit changed much.
    fn update_friction(&mut self) -> bool {
        let mut settled = true;
        for index in 0..self.flows.len() {
            let flow = self.flows[index];
            if flow.friction > 0.0 {
                let (limit, [before, after]) = (self.friction_limit(&flow), self.tensions(&flow));
                settled &= match flow.slip {
                    Slip::Held(stop) => stop != 1 || (before - after).abs() <= 1.02 * limit,
                    Slip::Sliding(_) => (limit - flow.forces[1]).abs() <= 0.02 * limit,
                };
                self.flows[index].forces = [-limit, limit];
            }
        }
        settled
    }
}
