//! The forces between an island's ropes, by projected Gauss-Seidel with warm starting.
//!
//! Between two passes of the chain solver, the sweeps here treat each particle as free. A particle
//! in a rope can only be harder to move than that, so the forces never overshoot, and each pass
//! brings them nearer. An overlap is kept from growing at once, but is pushed out only slowly, since
//! a force that lags behind a position would oscillate.

use super::heap_batch::HeapBatch;
use super::taken_rope::TakenRope;
use crate::soft::collision::{Crossings, IslandRope, MAX_FRICTION_STRETCH};
use crate::soft::model::{RawRope, RopeState};
use glam::{DVec3, Vec3, Vec3A};

/// Crossings are listed from this many segment lengths off.
const MARGIN: f32 = 0.2;
const SWEEPS: usize = 2;
/// An overlap of up to this fraction of two ropes' radii is left alone. A sub-step takes out
/// `RECOVERY` of any more.
const SLOP: f32 = 0.03;
const RECOVERY: f32 = 0.15;
/// After this many passes, only an overlap that grows by `DEEP` of the radii asks for another.
const USUAL_PASSES: u32 = 3;
const DEEP: f32 = 0.1;
/// A heap in which nothing covers this many segment lengths in a second is settling. Forces that
/// lagged would keep it shaking, so it gets more passes.
const SETTLING_SPEED: f32 = 8.0;
const SETTLING_PASSES: u32 = 10;
/// Below this many segment lengths a second, ropes that press on each other slow down at this rate.
/// It stands for rolling resistance, without which a loop would rock for minutes.
const ROCKING_SPEED: f32 = 1.0;
const ROLLING_RESISTANCE: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
struct Point {
    /// The displacement in this sub-step, as the sweeps expect it to be.
    shift: Vec3A,
    /// The displacement for each newton.
    compliance: f32,
    /// The crossings' force, and the part of it that the chain solver has been given.
    force: Vec3A,
    applied: Vec3A,
    /// What `shift` was when crossings were found.
    listed: Vec3A,
}

#[derive(Clone, Copy, Debug)]
struct Crossing {
    /// The first particle of each segment, and the weights of their four ends.
    firsts: [usize; 2],
    weights: [f32; 4],
    normal: Vec3A,
    /// How far the segments may close in this sub-step.
    gap: f32,
    /// The sum of their radii.
    clearance: f32,
    /// The newtons that move them past each other by a unit of length.
    stiffness: f32,
    friction: f32,
    /// The force along the normal, and that of friction.
    pressure: f32,
    traction: Vec3A,
}

/// Processors sum a `Vec3A` in different orders, and so to different bits.
#[inline(always)]
fn dot(a: Vec3A, b: Vec3A) -> f32 {
    Vec3::from(a * b).element_sum()
}

impl Crossing {
    #[inline(always)]
    fn ends(&self) -> [(usize, f32); 4] {
        let ([a, b], weights) = (self.firsts, self.weights);
        [(a, weights[0]), (a + 1, weights[1]), (b, weights[2]), (b + 1, weights[3])]
    }

    #[inline(always)]
    fn push(&self, points: &mut [Point], force: Vec3A) {
        for (at, weight) in self.ends() {
            let point = &mut points[at];
            point.force += force * weight;
            point.shift += force * (weight * point.compliance);
        }
    }

    /// Returns the force that it added along the normal, and across it.
    #[inline(always)]
    fn solve(&mut self, points: &mut [Point]) -> [f32; 2] {
        let [a, b, c, d] = self.ends().map(|(at, weight)| points[at].shift * weight);
        let shift = (a + b) + (c + d);
        let closing = dot(self.normal, shift);
        let pressure = self.pressure - (self.gap + closing) * self.stiffness;
        if pressure <= 0.0 && self.pressure == 0.0 {
            return [0.0; 2];
        }
        let pressure = if pressure > 0.0 { pressure } else { 0.0 };
        let traction = self.traction - (shift - self.normal * closing) * self.stiffness;
        let (square, most) = (dot(traction, traction), self.friction * pressure);
        let traction =
            if square > most * most { traction * (most / square.sqrt()) } else { traction };
        let (pushed, dragged) = (pressure - self.pressure, traction - self.traction);
        self.push(points, self.normal * pushed + dragged);
        (self.pressure, self.traction) = (pressure, traction);
        [pushed, Vec3::from(dragged.abs()).element_sum()]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct IslandCrossings {
    /// Each rope's first point, and the number of points.
    firsts: Vec<usize>,
    points: Vec<Point>,
    /// Each point's position when the sub-step began, and its expected end when crossings were found.
    start: Vec<DVec3>,
    end: Vec<DVec3>,
    /// They are in the order in which the ropes keep them.
    list: Vec<Crossing>,
    /// The shortest usual segment, and the least radius.
    size: f32,
    radius: f32,
    /// The fastest particle's speed when the step began, in those segments a second.
    speed: f32,
    /// Whether the island is one rope that is too straight to touch itself in this step.
    is_clear: bool,
}

/// Whether all of a rope's segments will point within a right angle of one direction for a step.
fn is_monotone(rope: &RopeState, dt: f32) -> bool {
    let nodes = rope.nodes();
    let along = (nodes[nodes.len() - 1].position - nodes[0].position).normalize_or_zero();
    let least = 0.3 * rope.properties.mean_length;
    nodes.windows(2).all(|pair| {
        let ahead = along.dot(pair[1].position - pair[0].position);
        ahead.min(ahead + 2.0 * dt * along.dot(pair[1].velocity - pair[0].velocity)) > least
    })
}

impl IslandCrossings {
    pub(super) fn load(&mut self, ropes: &[TakenRope], dt: f32) {
        self.firsts.clear();
        self.start.clear();
        self.list.clear();
        self.is_clear = matches!(ropes, [(_, only)] if is_monotone(only, dt));
        for (_, rope) in ropes.iter().filter(|_| !self.is_clear) {
            self.firsts.push(self.start.len());
            self.start.extend(rope.nodes().iter().map(|node| node.exact()));
        }
        self.firsts.push(self.start.len());
        self.points.resize(self.start.len(), Point::default());
        self.end.resize(self.start.len(), DVec3::ZERO);
        self.size =
            ropes.iter().map(|(_, rope)| rope.properties.mean_length).fold(f32::MAX, f32::min);
        self.radius = ropes.iter().map(|(_, rope)| rope.properties.radius).fold(f32::MAX, f32::min);
        self.speed =
            ropes.iter().map(|(_, rope)| rope.stepping.speed).fold(0.0, f32::max) / self.size;
    }

    /// Improves the forces for the chain solver's present displacements. Returns whether they have
    /// yet to converge.
    pub(super) fn solve(
        &mut self,
        (batches, places): (&[HeapBatch], &[(usize, usize)]),
        ropes: &mut [TakenRope],
        detector: &mut Crossings,
        passes: u32,
    ) -> bool {
        if self.is_clear {
            return false;
        }
        let (mut tolerance, mut moved, mut h) = (0.0_f32, 0.0_f32, 0.0);
        for (&(batch, lane), range) in places.iter().zip(self.firsts.windows(2)) {
            let chains = &batches[batch].chains;
            let (settings, rows) = (&chains.batch.settings, &chains.batch.rows);
            (tolerance, h) =
                (tolerance.max(chains.convergence.tolerance.0[lane]), settings.h.0[lane]);
            for (at, row) in (range[0]..range[1]).zip(rows) {
                let (point, inertia) = (&mut self.points[at], row.inertia.0[lane]);
                if passes == 1 {
                    let compliance = if inertia > 0.0 {
                        settings.impulse_per_newton.0[lane] / inertia
                    } else {
                        0.0
                    };
                    *point = Point { compliance, ..Point::default() };
                }
                point.shift = row.shift.lane(lane).into();
                let since = point.shift - point.listed;
                moved = if dot(since, since) > moved { dot(since, since) } else { moved };
            }
        }
        // Two ropes may each have moved toward the other. Detection costs more than ten passes, so
        // late ones may leave an overlap, as long as nothing can have passed through.
        let unlisted =
            MARGIN * self.size + if passes > USUAL_PASSES { 2.0 * self.radius } else { 0.0 };
        if passes == 1 || 2.0 * moved.sqrt() > unlisted {
            self.detect(ropes, detector, h, passes == 1);
        }

        let mut is_unsettled = false;
        let usual_passes = if self.speed < SETTLING_SPEED { SETTLING_PASSES } else { USUAL_PASSES };
        for sweep in 0..SWEEPS {
            for crossing in &mut self.list {
                let [apart, past] = crossing.solve(&mut self.points);
                is_unsettled |= sweep == 0
                    && (apart > DEEP * crossing.clearance * crossing.stiffness
                        || passes <= usual_passes
                            && apart.abs().max(past) > tolerance * crossing.stiffness);
            }
        }
        is_unsettled
    }

    /// Lists the crossings afresh, each with the force that it last had.
    fn detect(
        &mut self,
        ropes: &mut [TakenRope],
        detector: &mut Crossings,
        h: f32,
        is_first: bool,
    ) {
        self.keep_forces(ropes);
        for ((end, start), point) in self.end.iter_mut().zip(&self.start).zip(&mut self.points) {
            (*end, point.listed) = (start + point.shift.as_dvec3(), point.shift);
            point.shift -= std::mem::take(&mut point.force) * point.compliance;
        }
        let listed = ropes.iter().zip(&self.firsts).enumerate();
        let mut listed =
            listed.map(|(part, ((_, rope), &first))| IslandRope::new(rope, part, first));
        detector.detect(&mut listed, [&self.start, &self.end], (h, MARGIN));
        self.list.clear();
        for (part, (_, rope)) in ropes.iter_mut().enumerate() {
            let stretch = MAX_FRICTION_STRETCH * rope.properties.mean_length;
            let kept = &mut rope.contact_cache.get_or_insert_default().crossings;
            let found = detector.take_for(part, kept);
            for (contact, found) in kept.iter().zip(found) {
                let (along, other) = (contact.along, contact.other_along);
                let traction =
                    contact.friction_stretch * (-contact.friction * contact.force / stretch);
                let mut crossing = Crossing {
                    firsts: [self.firsts[part] + contact.key.at as usize, found.other],
                    weights: [1.0 - along, along, other - 1.0, -other],
                    normal: contact.normal.into(),
                    gap: 0.0,
                    clearance: found.clearance,
                    stiffness: 0.0,
                    friction: contact.friction,
                    pressure: contact.force.max(0.0),
                    traction: traction.reject_from_normalized(contact.normal).into(),
                };
                let (mut apart, mut compliance) = (DVec3::ZERO, f32::MIN_POSITIVE.sqrt());
                for (at, weight) in crossing.ends() {
                    apart += (self.start[at] - self.start[crossing.firsts[0]]) * f64::from(weight);
                    compliance += weight * weight * self.points[at].compliance;
                }
                let overlap = found.clearance - contact.normal.dot(apart.as_vec3());
                let excess = (overlap - SLOP * found.clearance).clamp(0.0, found.clearance);
                crossing.gap = (-overlap).max(0.0) - RECOVERY * excess;
                // Beside a pin, the free end would have to fly off to move the point at all.
                let lightest = crossing
                    .ends()
                    .iter()
                    .map(|&(at, _)| self.points[at].compliance)
                    .fold(0.0, f32::max);
                crossing.stiffness =
                    if lightest > 0.0 { compliance.max(0.1 * lightest).recip() } else { 0.0 };
                if lightest > 0.0 {
                    crossing.push(
                        &mut self.points,
                        crossing.normal * crossing.pressure + crossing.traction,
                    );
                } else {
                    crossing.pressure = 0.0;
                }
                self.list.push(crossing);
            }
        }
        // The displacement that starts a sub-step already has the last one's forces in it.
        if is_first {
            self.points.iter_mut().for_each(|point| point.shift -= point.force * point.compliance);
        }
    }

    /// Writes each force into the contact that its rope keeps, with friction as a spring's stretch.
    fn keep_forces(&self, ropes: &mut [TakenRope]) {
        let mut list = self.list.iter();
        for (_, rope) in ropes {
            let stretch = MAX_FRICTION_STRETCH * rope.properties.mean_length;
            let kept = rope.contact_cache.iter_mut().flat_map(|cache| &mut cache.crossings);
            for (contact, crossing) in kept.zip(&mut list) {
                let limit = crossing.friction * crossing.pressure;
                (contact.force, contact.pressed) = (crossing.pressure, crossing.pressure > 0.0);
                contact.friction_stretch = if limit > 0.0 {
                    (crossing.traction * (-stretch / limit)).into()
                } else {
                    Vec3::ZERO
                };
            }
        }
    }

    /// Gives the chain solver the forces for its next pass.
    pub(super) fn apply(&mut self, batches: &mut [HeapBatch], places: &[(usize, usize)]) {
        for (&(batch, lane), range) in places.iter().zip(self.firsts.windows(2)) {
            let rows = &mut batches[batch].chains.batch.rows;
            for (point, row) in self.points[range[0]..range[1]].iter_mut().zip(rows) {
                let change = point.force - std::mem::replace(&mut point.applied, point.force);
                row.free
                    .set_lane(lane, row.free.lane(lane) + Vec3::from(change * point.compliance));
            }
        }
    }

    /// Moves on to the next sub-step, and adds the forces on pins to what those bear.
    pub(super) fn end_substep(&mut self, batches: &mut [HeapBatch], places: &[(usize, usize)]) {
        for (&(batch, lane), range) in places.iter().zip(self.firsts.windows(2)) {
            let batch = &mut batches[batch].chains.batch;
            for (start, row) in self.start[range[0]..range[1]].iter_mut().zip(&batch.rows) {
                *start += row.shift.lane(lane).as_dvec3();
            }
            for pin in batch.pins.iter_mut().filter(|pin| pin.mass.0[lane] > 0.0) {
                let impulse = self.points[range[0] + pin.row].applied * batch.settings.h.0[lane];
                pin.force_sum.set_lane(lane, pin.force_sum.lane(lane) + Vec3::from(impulse));
            }
        }
    }

    /// Keeps the forces for the next step, and counts each crossing for both of its ropes.
    pub(super) fn store(&self, ropes: &mut [TakenRope], dt: f32) {
        self.keep_forces(ropes);
        let has_faulted = ropes.iter().any(|(_, rope)| rope.stepping.faulted);
        for cache in ropes.iter_mut().flat_map(|(_, rope)| &mut rope.contact_cache) {
            if self.is_clear || has_faulted {
                cache.crossings.clear();
            }
        }
        if self.speed < ROCKING_SPEED && self.list.iter().any(|crossing| crossing.pressure > 0.0) {
            let lost = 1.0 - libm::expf(-ROLLING_RESISTANCE * dt);
            let nodes = ropes.iter_mut().flat_map(|(_, rope)| rope.raw_mut().nodes);
            nodes
                .filter(|node| !node.is_pinned())
                .for_each(|node| node.kick(node.velocity * -lost));
        }
        for crossing in &self.list {
            let [a, b] =
                crossing.firsts.map(|at| self.firsts.partition_point(|&first| first <= at) - 1);
            ropes[a].1.stepping.counts.contacts += 1;
            ropes[b].1.stepping.counts.contacts += u32::from(a != b);
        }
    }
}
