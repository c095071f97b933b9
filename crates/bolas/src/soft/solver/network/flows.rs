//! Rope that flows through a particle: off a winch, through an eyelet or round an edge.
//!
//! A flow is one more unknown. It lengthens the segment before its particle and shortens the one
//! after, so the difference of their tensions drives it. Friction or a motor resists that, and an
//! active-set method finds whether it holds or slides.

use super::state::{Bar, Flow, Seat, Slip};
use super::substep::Substep;
use super::workspace::Network;
use crate::soft::model::{Drive, Reel, Store};
use glam::{DMat3, DVec3};

/// After this many passes nothing starts to slide or goes slack, which ends any cycle.
const RELEASE_PASSES: u32 = 16;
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
    fn expected(&self, pull: f64) -> Slip {
        let mut stop = 0;
        for range in (0..2).filter(|&range| self.has_room(range)) {
            let (force, margin) = (self.forces[range], 0.05 * self.forces[range].abs());
            if pull < force - margin {
                break;
            } else if pull <= force + margin || !matches!(self.seat, Seat::Winch) && range == 1 {
                return Slip::Sliding(range);
            }
            stop = range + 1;
        }
        if stop == 0 && !matches!(self.seat, Seat::Winch) {
            return self.released(1, pull, 0.0);
        }
        Slip::Held(stop)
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
            _ => [
                (to - from).max(-self.supply(flow, reel.at_start.into())).min(0.0),
                (to - from).max(0.0),
            ],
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
            flow.slip = flow.expected(before - after);
            self.flows[index] = flow;
        }
        for index in 0..self.flows.len() {
            self.hold_at_stop(index);
            for bar in self.bars_at(&self.flows[index]).into_iter().flatten() {
                let Bar { ends: [a, b], rest, tension, .. } = self.bars[bar];
                self.bars[bar].is_slack = (self.points[a].is_slider || self.points[b].is_slider)
                    && tension <= 0.0
                    && self.start[a].distance(self.start[b]) < rest * (1.0 - 1e-5);
            }
        }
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

    /// How a segment's extension depends on the flows at its ends. A fixed point stands in for none.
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

    pub(super) fn move_flows(&mut self) {
        for index in 0..self.flows.len() {
            self.pass_through(index, self.system.correction(self.first_flow() + index).x);
        }
    }

    /// After a pass, decides which flows slide and which segments are slack. Returns whether all
    /// have converged.
    pub(super) fn update_flows(&mut self, passes: u32) -> bool {
        let (may_release, mut settled) = (passes < RELEASE_PASSES, true);
        for index in 0..self.flows.len() {
            let (flow, [before, after]) = (self.flows[index], self.tensions(&self.flows[index]));
            let slip = match flow.slip {
                Slip::Held(stop) if may_release => {
                    flow.released(stop, before - after, 1e-3 * (before.abs() + after.abs()))
                }
                Slip::Sliding(range) if flow.amount < flow.stops[range] => Slip::Held(range),
                Slip::Sliding(range) if flow.amount > flow.stops[range + 1] => {
                    Slip::Held(range + 1)
                }
                same => same,
            };
            (self.flows[index].slip, settled) = (slip, settled && slip == flow.slip);
        }
        for index in 0..self.flows.len() {
            let flow = self.flows[index];
            for bar in self
                .bars_at(&flow)
                .into_iter()
                .flatten()
                .filter(|_| self.points[flow.point].is_slider)
            {
                let bar = &mut self.bars[bar];
                let was_slack = bar.is_slack;
                bar.is_slack = if was_slack {
                    self.end[bar.ends[0]].distance(self.end[bar.ends[1]]) <= bar.rest * (1.0 + 1e-6)
                } else {
                    bar.tension < 0.0 && may_release
                };
                bar.tension = bar.tension.max(0.0);
                settled &= bar.is_slack == was_slack;
            }
        }
        (0..self.flows.len()).for_each(|index| self.hold_at_stop(index));
        // With its limits fixed the problem is convex, so they change only once it is solved.
        settled && (self.update_friction() || !may_release)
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
