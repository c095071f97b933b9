//! The particles that rope slides through, at eyelets and edges.
//!
//! A slider is one of the rope's own particles. When the next one comes near, it takes over, and the
//! old one leaves on the other side. So a rope keeps its particles and their order.

use super::state::{Bar, Fit, Flow, Kinematics, Member, Point, Seat, Slip};
use super::substep::Substep;
use super::workspace::Network;
use crate::common::arena::Key;
use crate::soft::model::{Environment, Part, RawRope, Store, kinked};
use glam::DVec3;

/// A hand-over must improve the spacing by this factor, so that it is not undone at once.
const HYSTERESIS: f64 = 1.2;
/// A hand-over leaves at most this many segment lengths of play.
const MOST_PLAY: f64 = 0.01;
/// A slider keeps this fraction of each segment's mass. The rest moves with the rope.
const OWN_SHARE: f64 = 0.01;

impl Network {
    pub(super) fn add_flow(&mut self, point: usize, seat: Seat, friction: f32) {
        let member = self.members.partition_point(|member| member.first <= point) - 1;
        self.points[point].flow = Some(self.flows.len() as u32);
        self.points[point].is_slider = !matches!(seat, Seat::Winch);
        self.members[member].has_flows = true;
        let (stops, forces, amount, total, was_slack) = Default::default();
        let (slip, friction) = (Slip::Held(1), friction.into());
        self.flows.push(Flow {
            member,
            point,
            seat,
            friction,
            stops,
            forces,
            slip,
            expected: slip,
            was_slack,
            amount,
            total,
        });
    }

    /// Lists the island's winches, eyelets and wraps.
    pub(super) fn load_flows(
        &mut self,
        store: &mut Store,
        links: &[Key],
        environment: &Environment<'_>,
    ) {
        self.flows.clear();
        self.wraps.clear();
        let flows = |member: &Member| {
            member.rope(store).is_some_and(|rope| rope.reel.is_some() || !rope.wraps().is_empty())
        };
        if !self.members.iter().any(flows)
            && links.iter().all(|&key| store.link(key).eyelet.is_none())
        {
            return;
        }
        for member in &self.members {
            let Some(rope) = member.rope(store) else { continue };
            for (index, point) in self.points[member.range()].iter_mut().enumerate() {
                point.weight = rope.weight(index).into();
                point.is_held =
                    point.pinned || point.weight != 0.0 || index % (member.count - 1) == 0;
            }
        }
        for link in links.iter().map(|&key| store.link(key)) {
            let held =
                [Some(link.particle).filter(|_| link.eyelet.is_none()), link.other_particle()];
            for id in held.into_iter().flatten() {
                self.point_of(store, id).into_iter().for_each(|at| self.points[at].is_held = true);
            }
        }
        for &key in links {
            let link = store.link(key);
            let (Some(friction), Some(at)) = (link.eyelet, self.point_of(store, link.particle))
            else {
                continue;
            };
            let rope = store.address(link.particle).part.as_rope().map(|key| store.rope(key));
            let is_shared =
                links.iter().any(|&other| other != key && store.link(other).holds(link.particle));
            if rope.is_some_and(|rope| rope.rod.is_none()) && !self.points[at].is_held && !is_shared
            {
                self.add_flow(at, Seat::Eyelet(key), friction);
            } else {
                self.points[at].is_held = true;
            }
        }
        for index in 0..self.members.len() {
            let member = self.members[index];
            let Part::Rope(key) = member.part else { continue };
            if let Some(reel) = store.rope(key).reel {
                self.add_flow(
                    member.first + if reel.at_start { 0 } else { member.count - 1 },
                    Seat::Winch,
                    0.0,
                );
            }
            self.load_wraps(store.rope_mut(key), &member, environment);
        }
    }

    /// Gives the particles and segments of a rope that flows the properties of their present lengths.
    pub(super) fn refit(&mut self, store: &Store) {
        for member in self.members.iter().filter(|member| member.has_flows) {
            let Some(own) = member.rope(store).map(|rope| &rope.properties) else { continue };
            self.points[member.range()].iter_mut().for_each(|point| point.mass = 0.0);
            for bar in &mut self.bars[member.bars()] {
                let [a, b] = bar.ends.map(|end| self.points[end]);
                let share = match (a.is_slider, b.is_slider) {
                    (true, false) => OWN_SHARE,
                    (false, true) => 1.0 - OWN_SHARE,
                    _ => 0.5,
                };
                bar.rest = bar.rest.max(1e-3 * f64::from(member.size));
                let mass = f64::from(own.density) * bar.rest;
                self.points[bar.ends[0]].mass += mass * share;
                self.points[bar.ends[1]].mass += mass * (1.0 - share);
                bar.compliance = f64::from(own.compliance) * bar.rest;
                // Viscosity would resist the flow itself.
                bar.viscosity = if a.flow.or(b.flow).is_some() {
                    0.0
                } else {
                    f64::from(own.viscosity) / bar.rest
                };
                (bar.play, bar.fit) = (0.0, Fit::Taut);
            }
            for point in &mut self.points[member.range()] {
                point.mass = (point.mass + point.weight).max(0.01 * point.mass);
            }
        }
    }

    /// After a sub-step, lets each run of neighbouring sliders take a particle from one side.
    pub(super) fn hand_over(&mut self, store: &mut Store, now: &Substep<'_>) {
        self.flows.iter_mut().for_each(|flow| flow.total += flow.amount);
        for index in 0..self.flows.len() {
            for forward in [true, false] {
                let Flow { member, point, .. } = self.flows[index];
                if self.points[point].is_slider
                    && self.try_hand_over(store, member, point, forward, now)
                {
                    let cache = store.contact_cache_mut(self.members[member].part);
                    cache.iter_mut().for_each(|cache| cache.cached_positions.clear());
                }
            }
        }
    }

    /// Removes the particle that is about to reach the slider at `first`, and adds one in the longest
    /// segment that follows a slider of its run, if that spaces them better.
    fn try_hand_over(
        &mut self,
        store: &Store,
        member: usize,
        first: usize,
        forward: bool,
        now: &Substep<'_>,
    ) -> bool {
        let member = self.members[member];
        let next = |at: usize| if forward { at + 1 } else { at - 1 };
        let back = |at: usize| if forward { at - 1 } else { at + 1 };
        let bar_after = |at: usize| member.first_bar_or_body + at.min(next(at)) - member.first;
        let donor = back(first);
        if self.points[donor].is_held || self.points[donor].is_slider {
            return false;
        }
        let chord = |at: usize| self.end[at].distance(self.end[next(at)]);
        let run = std::iter::successors(Some(first), |&at| {
            Some(next(at)).filter(|&at| self.points[at].is_slider)
        });
        let last = run.max_by(|&a, &b| chord(a).total_cmp(&chord(b))).unwrap_or(first);
        let [behind, near] = [back(donor), donor].map(|at| self.bars[bar_after(at)].rest);
        let (whole, split) = (chord(last), self.bars[bar_after(last)]);
        let outer = behind.max(0.35 * whole).min(0.65 * whole);
        // Each side compares a harmonic sum of two lengths, so no series of hand-overs is a cycle.
        if outer * (whole - outer) * (behind + near) <= HYSTERESIS * behind * near * whole {
            return false;
        }
        if !self.wraps.is_empty() && self.holds_rope_clear(store, &member, donor, now) {
            return false;
        }
        let (mut place, kinematics) = self.leaving(last, next(last), 1.0 - outer / whole, now);
        let plain = Point { kinematics, ..self.points[donor] };
        let (mut outer, mut whole) = (outer * (split.rest / whole).min(1.0), split.rest);
        // If the donor is at a kink, the kink goes through with it.
        let ends = [back(donor), first].map(|at| self.end[at]);
        let kink = behind + near - ends[0].distance(ends[1]);
        if kink > MOST_PLAY * f64::from(member.size) {
            let span = [last, next(last)].map(|at| self.end[at]);
            let outward = self.outward(last).unwrap_or(self.end[donor] - ends[0].midpoint(ends[1]));
            let outward =
                outward.reject_from_normalized((span[1] - span[0]).normalize_or(DVec3::X));
            place = kinked(place, outward, span, span[0].distance(span[1]) + kink);
            if member.cuts_corner([span[0], place, span[1]], store, now) {
                return false;
            }
            (outer, whole) = (place.distance(span[1]), whole + kink);
        }

        self.bars[bar_after(back(donor))].rest += near - (whole - split.rest);
        let mut at = donor;
        while at != last {
            (self.points[at], self.end[at]) = (self.points[next(at)], self.end[next(at)]);
            let (bar, later) = (bar_after(at), bar_after(next(at)));
            self.bars[bar] = Bar { ends: self.bars[bar].ends, ..self.bars[later] };
            self.move_slider(at);
            at = next(at);
        }
        (self.points[last], self.end[last]) = (plain, place);
        self.bars[bar_after(back(last))].rest = whole - outer;
        self.bars[bar_after(last)].rest = outer;
        true
    }

    /// The place and the motion of the rope a fraction of the way from a slider to its neighbour.
    pub(super) fn leaving(
        &self,
        slider: usize,
        far: usize,
        fraction: f64,
        now: &Substep<'_>,
    ) -> (DVec3, Kinematics) {
        let along = (self.end[far] - self.end[slider]).normalize_or_zero();
        let [near, mut rope] = [slider, far].map(|at| self.points[at].kinematics);
        if let Some(flow) = self.points[far].flow {
            // A flow carries rope toward the start.
            let rate = self.flows[flow as usize].amount / now.h;
            let flowing = along * if far < slider { rate } else { -rate };
            (rope.velocity, rope.mean_velocity) =
                (rope.velocity + flowing, rope.mean_velocity + flowing);
        }
        let blend = |near: DVec3, far: DVec3| {
            let between = near.lerp(far, fraction);
            between + along * along.dot(far - between)
        };
        let kinematics = Kinematics {
            velocity: blend(near.velocity, rope.velocity),
            mean_velocity: blend(near.mean_velocity, rope.mean_velocity),
            acceleration: blend(near.acceleration, rope.acceleration),
        };
        (self.end[slider].lerp(self.end[far], fraction), kinematics)
    }

    /// Points whatever holds a slider at its new index.
    fn move_slider(&mut self, to: usize) {
        let Some(flow) = self.points[to].flow.map(|flow| &mut self.flows[flow as usize]) else {
            return;
        };
        flow.point = to;
        if let Seat::Eyelet(key) = flow.seat {
            self.joints
                .iter_mut()
                .filter(|joint| joint.link == key)
                .for_each(|joint| joint.point = to);
            self.bars
                .iter_mut()
                .filter(|bar| bar.link == Some(key))
                .for_each(|bar| bar.ends[0] = to);
        }
    }

    pub(super) fn store_flows(&self, store: &mut Store, dt: f32) {
        for member in self.members.iter().filter(|member| member.has_flows) {
            let Part::Rope(key) = member.part else { continue };
            let rope = store.rope_mut(key);
            for (index, bar) in self.bars[member.bars()].iter().enumerate() {
                let rest = bar.rest.max(1e-3 * f64::from(member.size)) as f32;
                if rest != rope.segments()[index].rest {
                    rope.set_rest(index, rest);
                }
            }
            rope.contact_cache.iter_mut().for_each(|cache| cache.wraps.clear());
        }
        for flow in &self.flows {
            let member = &self.members[flow.member];
            let (Part::Rope(key), index) = (member.part, flow.point - member.first) else {
                continue;
            };
            match flow.seat {
                Seat::Winch => {
                    let growth = if index == 0 { -flow.total } else { flow.total };
                    store.rope_mut(key).note_growth(growth as f32, dt);
                }
                Seat::Eyelet(link) => store.link_mut(link).particle = store.rope(key).ids[index],
                Seat::Wrap(wrap) => {
                    let mut wrap = self.wraps[wrap].wrap;
                    wrap.at = index as u32;
                    store.rope_mut(key).contact_cache.get_or_insert_default().wraps.push(wrap);
                }
            }
        }
    }
}
