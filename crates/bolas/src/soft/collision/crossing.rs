//! Contacts between ropes, and of a rope with itself.

use super::overlaps::Overlaps;
use super::probe::{Probe, probe_apart};
use super::response::warm_start;
use super::tolerances::{DEPENETRATION_SPEED, MIN_RADIUS};
use crate::common::obstacles::{ObstacleId, PieceId};
use crate::common::sort::sort_by;
use crate::soft::model::{Contact, ContactKey, ParticleId, RopeState};
use glam::{DVec3, Vec3};
use std::ops::Range;

/// Segments lie side by side if the sine of their angle is below this.
const PARALLEL: f32 = 0.3;

/// A rope among the particles of an island.
pub(crate) struct IslandRope<'a> {
    /// Which of the island's parts it is.
    pub(crate) part: usize,
    /// The island's indices of its particles.
    pub(crate) particles: Range<usize>,
    /// They name its contacts. A solver that keeps none may leave them out.
    pub(crate) ids: &'a [ParticleId],
    pub(crate) size: f32,
    pub(crate) radius: f32,
    pub(crate) friction: f32,
}

impl<'a> IslandRope<'a> {
    pub(crate) fn new(rope: &'a RopeState, part: usize, first: usize) -> Self {
        let (size, radius) = (rope.properties.mean_length, rope.properties.radius);
        let (particles, friction) = (first..first + rope.ids.len(), rope.material.friction);
        Self { part, particles, ids: &rope.ids, size, radius, friction }
    }
}

#[derive(Clone, Copy, Debug)]
struct Capsule {
    part: usize,
    /// The index of its first particle in its rope, and in the island.
    index: u32,
    is_last: bool,
    node: usize,
    id: u64,
    radius: f32,
    size: f32,
    friction: f32,
    /// Its middle and half its vector at the end of the sub-step, and how far its middle has moved.
    center: Vec3,
    half: Vec3,
    shift: Vec3,
    /// How much further its ends have moved than that.
    swing: f32,
}

/// A contact between two segments.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    /// The part that keeps it, which is the earlier of the two.
    pub(crate) part: usize,
    pub(crate) contact: Contact,
    /// The island's index of the other segment's first particle, and the sum of their radii.
    pub(crate) other: usize,
    pub(crate) clearance: f32,
}

/// The working memory for detecting contacts between ropes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crossings {
    capsules: Vec<Capsule>,
    overlaps: Overlaps,
    found: Vec<Crossing>,
    of_one_part: Vec<Contact>,
}

impl Crossings {
    /// Finds the contacts between ropes over a sub-step of `h` seconds in which particles go from
    /// `start` to `end`. It lists those whose gap is below `margin` segment lengths.
    pub(crate) fn detect<'a>(
        &mut self,
        ropes: impl Iterator<Item = IslandRope<'a>>,
        [start, end]: [&[DVec3]; 2],
        (h, margin): (f32, f32),
    ) {
        self.capsules.clear();
        self.overlaps.boxes.clear();
        for IslandRope { part, particles, ids, size, radius, friction } in ropes {
            let radius = radius.max(MIN_RADIUS * size);
            for (index, node) in (0..).zip(particles.start..particles.end - 1) {
                let [a, b, c, d] = [start[node], start[node + 1], end[node], end[node + 1]]
                    .map(|at| (at - start[0]).as_vec3());
                let reach = radius + 0.5 * margin * size;
                self.overlaps
                    .boxes
                    .push([a.min(b).min(c.min(d)) - reach, a.max(b).max(c.max(d)) + reach]);
                let (center, half, id) = (
                    c.midpoint(d),
                    (d - c) / 2.0,
                    ids.get(index as usize).map_or(node as u64, |id| id.to_bits()),
                );
                let (shift, swing) = (center - a.midpoint(b), half.distance((b - a) / 2.0));
                self.capsules.push(Capsule {
                    part,
                    index,
                    is_last: node + 2 == particles.end,
                    node,
                    id,
                    radius,
                    size,
                    friction,
                    center,
                    half,
                    shift,
                    swing,
                });
            }
        }
        self.overlaps.find(None);
        self.found.clear();
        for pair in &self.overlaps.pairs {
            let [a, b] = [pair.first(), pair.second()].map(|index| &self.capsules[index as usize]);
            if !may_cross(a, b, margin) {
                continue;
            }
            for &feature in features(a, b) {
                let contact = cross(a, b, feature, [start, end], (h, margin));
                let (part, other, clearance) = (a.part, b.node, a.radius + b.radius);
                self.found.extend(contact.map(|contact| Crossing {
                    part,
                    contact,
                    other,
                    clearance,
                }));
            }
        }
        for found in
            self.found.chunk_by_mut(|a, b| (a.part, a.contact.key.at) == (b.part, b.contact.key.at))
        {
            sort_by(found, |a, b| a.contact.key.cmp(&b.contact.key));
        }
    }

    pub(crate) fn found(&self) -> &[Crossing] {
        &self.found
    }

    /// Replaces a part's crossings with those just found, and returns those in the same order.
    pub(crate) fn take_for(&mut self, part: usize, kept: &mut Vec<Contact>) -> &[Crossing] {
        let [from, to] =
            [part, part + 1].map(|part| self.found.partition_point(|found| found.part < part));
        self.of_one_part.clear();
        self.of_one_part.extend(self.found[from..to].iter().map(|found| found.contact));
        warm_start(&mut self.of_one_part, kept, 0..kept.len());
        &self.found[from..to]
    }
}

/// A quick test, which fails if an axis separates the segments throughout the sub-step.
#[inline]
fn may_cross(a: &Capsule, b: &Capsule, margin: f32) -> bool {
    let (clearance, size) = (a.radius + b.radius, a.size.min(b.size));
    // Near neighbours overlap however the rope lies.
    if a.part == b.part && (b.index - a.index - 1) as f32 * size < 1.6 * clearance {
        return false;
    }
    let (apart, closing) = (a.center - b.center, b.shift - a.shift);
    let reach = clearance + margin * size + a.swing + b.swing;
    let separates = |axis: Vec3| {
        let (distance, extent) = (axis.dot(apart), axis.dot(a.half).abs() + axis.dot(b.half).abs());
        let before = distance + axis.dot(closing);
        let gap = distance.abs().min(before * distance.signum()) - extent;
        gap > 0.0 && gap * gap > reach * reach * axis.length_squared()
    };
    !separates(a.half.cross(b.half)) && !separates(apart)
}

/// What of two segments is tested. It also names their contact from one sub-step to the next.
#[derive(Clone, Copy, PartialEq)]
enum Feature {
    Whole = 1,
    /// One end of one segment, against the whole of the other.
    FirstStart,
    SecondStart,
    FirstEnd,
    SecondEnd,
}

/// The nearest points of segments that lie side by side jump from end to end, and a force that jumped
/// with them would keep a pile shaking. So there each particle has its own contact.
fn features(a: &Capsule, b: &Capsule) -> &'static [Feature] {
    use Feature::*;
    let square = a.half.length_squared() * b.half.length_squared();
    match (a.is_last, b.is_last) {
        _ if a.half.cross(b.half).length_squared() > PARALLEL * PARALLEL * square => &[Whole],
        (false, false) => &[FirstStart, SecondStart],
        (true, false) => &[FirstStart, SecondStart, FirstEnd],
        (false, true) => &[FirstStart, SecondStart, SecondEnd],
        (true, true) => &[FirstStart, SecondStart, FirstEnd, SecondEnd],
    }
}

/// The contact between two segments, if any. Its plane constrains the first segment's point minus
/// the second's.
fn cross(
    a: &Capsule,
    b: &Capsule,
    feature: Feature,
    [start, end]: [&[DVec3]; 2],
    (h, margin): (f32, f32),
) -> Option<Contact> {
    let (clearance, size) = (a.radius + b.radius, a.size.min(b.size));
    let ([p, q, r, s], only) = match feature {
        Feature::Whole => ([0, 1, 0, 1], [0.0; 2]),
        Feature::FirstStart => ([0, 0, 0, 1], [0.0; 2]),
        Feature::SecondStart => ([0, 1, 0, 0], [0.0; 2]),
        Feature::FirstEnd => ([1, 1, 0, 1], [1.0, 0.0]),
        Feature::SecondEnd => ([0, 1, 1, 1], [0.0, 1.0]),
    };
    let [p, q, r, s] = [a.node + p, a.node + q, b.node + r, b.node + s];
    let between = |first, second| {
        let probe = Probe::between(first, second);
        Probe { along: [probe.along[0].max(only[0]), probe.along[1].max(only[1])], ..probe }
    };
    let probe = |fraction| {
        let at = |node: usize| start[node].lerp(end[node], fraction);
        between([at(p), at(q)], [at(r), at(s)])
    };
    // At a segment's far end, the next segment's contact serves.
    let is_repeated =
        |found: &Probe| found.along[0] == 1.0 && !a.is_last || found.along[1] == 1.0 && !b.is_last;
    let travel = f64::from(a.shift.distance(b.shift) + a.swing + b.swing);
    let (last, reach) =
        (between([end[p], end[q]], [end[r], end[s]]), f64::from(clearance + margin * size));
    if last.distance > travel && (last.distance > reach || is_repeated(&last)) {
        return None;
    }
    let depenetration = f64::from(DEPENETRATION_SPEED * size * h);
    let (found, offset) = probe_apart(probe, last, travel, [clearance.into(), depenetration])?;
    // Segments that would pass through each other count, however far apart they start.
    if found.distance > reach && found.distance == last.distance {
        return None;
    }
    let piece = PieceId { obstacle: ObstacleId::from_bits(b.id), piece: 0 };
    let key = ContactKey { at: a.index, piece, edge: feature as u32 };
    Some(Contact {
        along: found.along[0] as f32,
        other_along: found.along[1] as f32,
        offset,
        ..Contact::new(key, found.normal.as_vec3(), (a.friction * b.friction).sqrt())
    })
}
