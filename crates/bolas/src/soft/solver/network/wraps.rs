//! Holds sliders at the edges of obstacles, and lets them go.

use super::state::{Bar, Flow, HeldWrap, Kinematics, Member, Seat};
use super::substep::Substep;
use super::system::outer;
use super::workspace::Network;
use crate::common::shape::Bounds;
use crate::soft::collision::{
    MAX_FRICTION_STRETCH, MOST_WINDING, WINDING_REACH, WRAP_CLEARANCE, encloses_edge,
    mixed_friction,
};
use crate::soft::model::{
    Contact, Environment, ObstacleLoad, RopeState, Store, Wrap, between, kinked,
};
use glam::{DMat3, DVec3};

/// A new wrap's gap closes by this many e-foldings a second, and at most by this many segment lengths.
const CLOSING_RATE: f64 = 6.0;
const CLOSING_SPEED: f64 = 0.7;
/// An edge is this many times as stiff as a rigid segment, so an over-pulled rope does not sink in.
const FIRMNESS: f64 = 1e3;
/// A segment can swing past the next vertex within a step. Its own contact holds it once it is
/// nearer the edge than this fraction of a vertex's distance.
const LOWEST: f64 = 0.45;

impl Member {
    /// Whether its rope would pass through an obstacle if it were moved across a triangle.
    pub(super) fn cuts_corner(
        &self,
        corners: [DVec3; 3],
        store: &Store,
        now: &Substep<'_>,
    ) -> bool {
        let time = now.environment.time_at(now.fractions[1]);
        self.near_obstacles
            && encloses_edge(corners, store.material(self.part), now.environment, time)
    }
}

impl Network {
    /// Takes up those of a rope's wraps whose edges are still there.
    pub(super) fn load_wraps(
        &mut self,
        rope: &mut RopeState,
        member: &Member,
        environment: &Environment<'_>,
    ) {
        let (Some(cache), material) = (&mut rope.contact_cache, &rope.material) else { return };
        cache.wraps.retain(|&wrap| {
            let (at, radius) = (member.first + wrap.at as usize, wrap.vertex.length());
            let region = Bounds::point(self.end[at]).grown(2.0 * radius + wrap.gap.length());
            let mut found = None;
            environment.colliders.inspect(|colliders| {
                colliders.visit(material.scope, &region, environment.span, &mut |id, solid| {
                    if id != wrap.piece || !material.layers.has(solid.layer) {
                        return;
                    }
                    let poses = environment.span.map(|time| solid.motion.pose_at(time));
                    let place = poses[0].world(wrap.center + wrap.vertex + wrap.gap);
                    let off_edge = solid.shape.piece(id.piece).closest(wrap.center).distance.abs();
                    // An obstacle that was put somewhere else does not take the rope with it.
                    if off_edge < 0.1 * radius && place.distance(self.end[at]) < radius {
                        found = Some((
                            poses,
                            mixed_friction(solid.material.friction, material.friction),
                        ));
                    }
                });
            });
            let is_free = !self.points[at].is_held && self.points[at].flow.is_none();
            let Some((poses, friction)) = found.filter(|_| is_free) else { return false };
            self.add_flow(at, Seat::Wrap(self.wraps.len()), friction);
            self.wraps.push(HeldWrap { wrap, poses, pose: poses[0] });
            true
        });
    }

    pub(super) fn begin_wraps(&mut self, now: &Substep<'_>) {
        for flow in &self.flows {
            let Seat::Wrap(index) = flow.seat else { continue };
            let HeldWrap { wrap, poses, pose } = &mut self.wraps[index];
            *pose = between(&poses[0], &poses[1], now.fractions[1]);
            let most = CLOSING_SPEED * f64::from(self.members[flow.member].size) * now.h;
            wrap.gap -= (wrap.gap * -libm::expm1(-CLOSING_RATE * now.h)).clamp_length_max(most);
            let slid = wrap.slide_speed * now.h;
            self.end[flow.point] =
                pose.world(wrap.center + wrap.vertex + wrap.gap + wrap.axis * slid);
        }
    }

    /// Whether a particle beside a slider holds the rope round something, so that the rope would pass
    /// through that if the particle were taken away.
    pub(super) fn holds_rope_clear(
        &self,
        store: &Store,
        member: &Member,
        at: usize,
        now: &Substep<'_>,
    ) -> bool {
        let mut contacts =
            store.contact_cache(member.part).into_iter().flat_map(|cache| &cache.contacts);
        let touches = |contact: &Contact| {
            contact.key.edge > 0
                && (at - 1..=at).contains(&(member.first + contact.key.at as usize))
        };
        contacts.any(touches)
            || member.cuts_corner([at - 1, at, at + 1].map(|at| self.end[at]), store, now)
    }

    fn wrap_at(&self, point: usize) -> Option<&HeldWrap> {
        let Seat::Wrap(index) = self.flows[self.points[point].flow? as usize].seat else {
            return None;
        };
        Some(&self.wraps[index])
    }

    /// The direction away from the edge, if a point is at one.
    pub(super) fn outward(&self, point: usize) -> Option<DVec3> {
        self.wrap_at(point).map(|held| held.pose.turn(held.wrap.vertex))
    }

    /// The force of the rope on a slider.
    fn pull(&self, flow: &Flow) -> DVec3 {
        let bars = self.bars_at(flow).into_iter().flatten().map(|bar| &self.bars[bar]);
        let pull = |bar: &Bar| {
            let span = self.end[bar.ends[0]] + self.end[bar.ends[1]] - self.end[flow.point] * 2.0;
            span.normalize_or_zero() * bar.tension
        };
        bars.map(pull).sum()
    }

    /// A slider is held rigidly across its edge. Along it, friction is a spring as at any contact.
    pub(super) fn add_wraps(&mut self, now: &Substep<'_>) {
        for flow in &self.flows {
            let Seat::Wrap(index) = flow.seat else { continue };
            let HeldWrap { wrap, pose, .. } = &self.wraps[index];
            let apart = self.end[flow.point] - pose.world(wrap.center + wrap.vertex + wrap.gap);
            let (axis, size) = (pose.turn(wrap.axis), self.members[flow.member].size);
            let slip =
                libm::hypot(axis.dot(apart), flow.amount).max((MAX_FRICTION_STRETCH * size).into());
            let rigid = FIRMNESS / now.rigid;
            let friction = (flow.friction * self.pull(flow).length() / slip).min(rigid);
            let stiffness =
                DMat3::from_diagonal(DVec3::splat(rigid)) + outer(axis, friction - rigid);
            self.system.add_diagonal(flow.point, stiffness, stiffness * -apart);
        }
    }

    /// Whether a contact is with an edge that a slider beside it already stands for.
    pub(super) fn is_wrapped(&self, member: &Member, contact: &Contact) -> bool {
        let first = member.first + contact.key.at as usize;
        let ends = first..=first + usize::from(contact.key.edge > 0);
        ends.filter_map(|at| self.wrap_at(at)).any(|HeldWrap { wrap, pose, .. }| {
            let place = pose.local(contact.point_in(&self.end[member.range()]));
            let (apart, radius) = (wrap.across(place - wrap.center), wrap.vertex.length());
            let normal = contact.normal.as_dvec3();
            // A slider that is still far out leaves its segments to lie on the edge by themselves.
            let out = wrap.gap.dot(wrap.vertex) / radius;
            let allowance = if out < 0.0 { wrap.gap.length() } else { -LOWEST * out.min(radius) };
            let height = pose.turn(apart).dot(normal) + allowance;
            // A small obstacle has other edges as near as that, and they must still hold the rope.
            let level =
                contact.offset - f64::from(contact.radius) - normal.dot(pose.world(wrap.center));
            let is_own_edge = level.abs() < 0.1 * radius
                && pose.turn(apart).reject_from_normalized(normal).length() < 0.5 * radius;
            wrap.piece.obstacle == contact.key.piece.obstacle
                && (contact.key.edge == 0 || is_own_edge)
                && apart.length() < 1.5 * radius + wrap.gap.length()
                && height > LOWEST * radius
        })
    }

    /// After a sub-step, loads the obstacles and moves each wrap along its edge.
    pub(super) fn finish_wraps(&mut self, store: &mut Store, now: &Substep<'_>) {
        for index in 0..self.flows.len() {
            let flow = self.flows[index];
            let Seat::Wrap(held) = flow.seat else { continue };
            let (member, impulse) = (self.members[flow.member], self.pull(&flow) * now.h);
            let HeldWrap { wrap, pose, .. } = &mut self.wraps[held];
            let cache = store.contact_cache_mut(member.part).get_or_insert_default();
            let moment = self.end[flow.point].cross(impulse);
            ObstacleLoad { obstacle: wrap.piece.obstacle, impulse, moment }
                .add_to(&mut cache.loads);

            let slip = wrap.axis.dot(pose.local(self.end[flow.point]) - wrap.center - wrap.gap);
            let most =
                f64::from(MAX_FRICTION_STRETCH * member.size).min(0.5 * wrap.vertex.length());
            let slid = slip - slip.max(-most).min(most);
            *wrap = Wrap {
                center: wrap.center + wrap.axis * slid,
                reach: [wrap.reach[0] + slid, wrap.reach[1] - slid],
                slide_speed: slid / now.h,
                ..*wrap
            };
        }
    }

    /// Lets go where a rope has left its edge, or can no longer slide through its particle there.
    /// If the solve `is_stuck`, a particle that has yet to reach its edge is likely to be the cause.
    pub(super) fn release_wraps(&mut self, store: &mut Store, now: &Substep<'_>, is_stuck: bool) {
        for index in (0..self.flows.len()).rev() {
            let flow = self.flows[index];
            let Seat::Wrap(held) = flow.seat else { continue };
            let (member, HeldWrap { wrap, pose, .. }) =
                (self.members[flow.member], &self.wraps[held]);
            let neighbours = [flow.point - 1, flow.point + 1];
            let has_lifted = wrap.turn(neighbours.map(|at| pose.local(self.end[at]))) < 0.0;
            let (has_slid_off, outward) =
                (wrap.reach[0].min(wrap.reach[1]) < 0.0, pose.turn(wrap.vertex));
            let (size, points) = (f64::from(member.size), self.end[member.range()].iter());
            let is_wound =
                wrap.winding(points.map(|&at| pose.local(at)), WINDING_REACH * size) > MOST_WINDING;
            let must_pass = is_wound
                || is_stuck && wrap.gap.length() > 0.5 * wrap.vertex.length()
                || self.bars_at(&flow).into_iter().flatten().zip(neighbours).any(|(bar, at)| {
                    let least =
                        if self.points[at].is_held { WRAP_CLEARANCE } else { 0.5 * WRAP_CLEARANCE };
                    !self.points[at].is_slider && self.bars[bar].rest < least * size
                });
            if has_lifted || has_slid_off || must_pass {
                store
                    .contact_cache_mut(member.part)
                    .get_or_insert_default()
                    .cached_positions
                    .clear();
                self.release(index, outward, now);
            }
        }
    }

    /// Makes a slider a plain particle again. Slack beside it becomes a kink, away from the edge.
    fn release(&mut self, index: usize, outward: DVec3, now: &Substep<'_>) {
        let flow = self.flows[index];
        let (at, [Some(before), Some(after)]) = (flow.point, self.bars_at(&flow)) else { return };
        let (ends, length) =
            ([self.end[at - 1], self.end[at + 1]], self.bars[before].rest + self.bars[after].rest);
        let is_straight = ends[0].distance(ends[1]) > 0.995 * length;
        let from = if is_straight { ends[0].midpoint(ends[1]) } else { self.end[at] };
        self.end[at] = kinked(from, outward, ends, length);
        let [first, second] = ends.map(|end| end.distance(self.end[at]));
        self.bars[before].rest = length * first / (first + second).max(f64::MIN_POSITIVE);
        self.bars[after].rest = length - self.bars[before].rest;
        let [a, b] = [at - 1, at + 1].map(|far| self.leaving(at, far, 1.0, now).1);
        self.points[at].kinematics = Kinematics {
            velocity: a.velocity.midpoint(b.velocity),
            mean_velocity: a.mean_velocity.midpoint(b.mean_velocity),
            acceleration: DVec3::ZERO,
        };
        (self.points[at].flow, self.points[at].is_slider) = (None, false);
        self.flows.swap_remove(index);
        if let Some(moved) = self.flows.get(index) {
            self.points[moved.point].flow = Some(index as u32);
        }
    }
}
