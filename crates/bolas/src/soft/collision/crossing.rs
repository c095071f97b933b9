//! Contacts between ropes, and of a rope with itself.

use super::overlaps::Overlaps;
use super::probe::{Probe, probe_apart};
use super::response::warm_start;
use super::segment_pairs::{MovingSegment, SegmentPairs};
use super::tolerances::{DEPENETRATION_SPEED, MIN_RADIUS};
use crate::common::lanes::{LANES, LaneSet, Lanes, lanes_in, quad};
use crate::common::obstacles::{ObstacleId, PieceId};
use crate::common::pairs::Pair;
use crate::common::simd::{dispatch, level};
use crate::common::sort::sort_by;
use crate::soft::model::{Contact, ContactKey, ParticleId, RopeState};
use fearless_simd::prelude::*;
use glam::DVec3;
use std::ops::Range;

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
    segments: Vec<MovingSegment>,
    overlaps: Overlaps,
    /// The pairs that no axis separates, with what of them is to be tested.
    candidates: Vec<(Pair, Feature)>,
    /// The contacts as they were found, and for each its first segment and its place among them.
    unsorted: Vec<Crossing>,
    order: Vec<Pair>,
    found: Vec<Crossing>,
    of_one_part: Vec<Contact>,
}

impl Crossings {
    /// Finds the contacts between ropes over a sub-step of `h` seconds in which particles go from
    /// `start` to `end`. It lists those whose gap is below `margin` segment lengths.
    pub(crate) fn detect<'a>(
        &mut self,
        ropes: &mut dyn Iterator<Item = IslandRope<'a>>,
        [start, end]: [&[DVec3]; 2],
        (h, margin): (f32, f32),
    ) {
        self.capsules.clear();
        self.segments.clear();
        self.overlaps.boxes.clear();
        for IslandRope { part, particles, ids, size, radius, friction } in ropes {
            let radius = radius.max(MIN_RADIUS * size);
            let reach = radius + 0.5 * margin * size;
            let places = |node: usize| [start[node], end[node]].map(|at| (at - start[0]).as_vec3());
            let mut last = places(particles.start);
            for (index, node) in (0..).zip(particles.start..particles.end - 1) {
                let ([a, c], [b, d]) = (last, places(node + 1));
                last = [b, d];
                self.overlaps
                    .boxes
                    .push([a.min(b).min(c.min(d)) - reach, a.max(b).max(c.max(d)) + reach]);
                let (center, half, first_half) = (c.midpoint(d), (d - c) / 2.0, (b - a) / 2.0);
                self.segments.push(MovingSegment {
                    center: quad(center, radius),
                    half: quad(half, size),
                    shift: quad(center - a.midpoint(b), half.distance(first_half)),
                    first_half: quad(first_half, index as f32),
                });
                let id = ids.get(index as usize).map_or(node as u64, |id| id.to_bits());
                let is_last = node + 2 == particles.end;
                self.capsules.push(Capsule {
                    part,
                    index,
                    is_last,
                    node,
                    id,
                    radius,
                    size,
                    friction,
                });
            }
        }
        self.find([start, end], (h, margin));
    }

    fn find(&mut self, places: [&[DVec3]; 2], (h, margin): (f32, f32)) {
        self.overlaps.find(None);
        dispatch!(level(), simd => {
            self.list_candidates(simd, margin);
            self.test_candidates(simd, places, (h, margin));
        });
        self.order.sort_unstable();
        self.found.clear();
        for same in self.order.chunk_by_mut(|a, b| a.first() == b.first()) {
            let crossing = |own: &Pair| &self.unsorted[own.second() as usize];
            sort_by(same, |a, b| crossing(a).contact.key.cmp(&crossing(b).contact.key));
            self.found.extend(same.iter().map(crossing));
        }
    }

    /// Spare lanes repeat the last pair.
    #[inline(always)]
    fn gather<S: Simd>(
        &self,
        simd: S,
        count: usize,
        pair: impl Fn(usize) -> Pair,
    ) -> SegmentPairs<S> {
        let mut pairs = [[&self.segments[0]; 2]; LANES];
        for (lane, own) in pairs.iter_mut().enumerate() {
            let pair = pair(lane.min(count - 1));
            *own = [&self.segments[pair.first() as usize], &self.segments[pair.second() as usize]];
        }
        SegmentPairs::gather(simd, &pairs)
    }

    fn capsules_of(&self, pair: Pair) -> [&Capsule; 2] {
        [&self.capsules[pair.first() as usize], &self.capsules[pair.second() as usize]]
    }

    #[inline(always)]
    fn list_candidates<S: Simd>(&mut self, simd: S, margin: f32) {
        self.candidates.clear();
        for pairs in self.overlaps.pairs.chunks(LANES) {
            let wide = self.gather(simd, pairs.len(), |lane| pairs[lane]);
            let (neighbours, parallel) = (wide.neighbours(), wide.parallel());
            for lane in lanes_in(!wide.separated(margin) & LaneSet::MAX >> (LANES - pairs.len())) {
                let [a, b] = self.capsules_of(pairs[lane]);
                if a.part != b.part || neighbours >> lane & 1 == 0 {
                    for &feature in features(a, b, parallel >> lane & 1 == 1) {
                        self.candidates.push((pairs[lane], feature));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn test_candidates<S: Simd>(
        &mut self,
        simd: S,
        places: [&[DVec3]; 2],
        (h, margin): (f32, f32),
    ) {
        self.unsorted.clear();
        self.order.clear();
        for candidates in self.candidates.chunks(LANES) {
            let wide = self.gather(simd, candidates.len(), |lane| candidates[lane].0);
            let mut only_at = [Lanes::default(); 2];
            for (lane, (_, feature)) in candidates.iter().enumerate() {
                [only_at[0].0[lane], only_at[1].0[lane]] = feature.only_at();
            }
            let only_at = [only_at[0].get(simd), only_at[1].get(simd)];
            let (last, first) = (wide.nearest(false, only_at), wide.nearest(true, only_at));
            let travel = wide.travel().to_array();
            for lane in
                lanes_in(wide.within(&last, margin) & LaneSet::MAX >> (LANES - candidates.len()))
            {
                let (pair, feature) = candidates[lane];
                let ([a, b], ends) =
                    (self.capsules_of(pair), [first.probe(lane), last.probe(lane)]);
                let motion = (ends, travel[lane].into());
                if let Some(contact) = cross([a, b], feature, motion, places, (h, margin)) {
                    let (part, other, clearance) = (a.part, b.node, a.radius + b.radius);
                    self.order.push(Pair::new(pair.first(), self.unsorted.len() as u32));
                    self.unsorted.push(Crossing { part, contact, other, clearance });
                }
            }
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

/// What of two segments is tested. It also names their contact from one sub-step to the next.
#[derive(Clone, Copy, Debug)]
enum Feature {
    Whole = 1,
    /// One end of one segment, against the whole of the other.
    FirstStart,
    SecondStart,
    FirstEnd,
    SecondEnd,
}

impl Feature {
    /// For each segment, the fraction of the way along it that is tested, or -1 for all of it.
    #[inline(always)]
    fn only_at(self) -> [f32; 2] {
        [[-1.0, -1.0], [0.0, -1.0], [-1.0, 0.0], [1.0, -1.0], [-1.0, 1.0]][self as usize - 1]
    }
}

/// The nearest points of segments that lie side by side jump from end to end, and a force that jumped
/// with them would keep a pile shaking. So there each particle has its own contact.
#[inline(always)]
fn features(a: &Capsule, b: &Capsule, are_parallel: bool) -> &'static [Feature] {
    use Feature::*;
    match (a.is_last, b.is_last) {
        _ if !are_parallel => &[Whole],
        (false, false) => &[FirstStart, SecondStart],
        (true, false) => &[FirstStart, SecondStart, FirstEnd],
        (false, true) => &[FirstStart, SecondStart, SecondEnd],
        (true, true) => &[FirstStart, SecondStart, FirstEnd, SecondEnd],
    }
}

/// The contact between two segments, if any. Its plane constrains the first segment's point minus
/// the second's. It is given the probes at both ends of the sub-step, and the travel between them.
#[inline(always)]
fn cross(
    [a, b]: [&Capsule; 2],
    feature: Feature,
    ([first, last], travel): ([Probe; 2], f64),
    places: [&[DVec3]; 2],
    (h, margin): (f32, f32),
) -> Option<Contact> {
    let (clearance, size) = (a.radius + b.radius, a.size.min(b.size));
    // At a segment's far end, the next segment's contact serves.
    let is_repeated = last.along[0] == 1.0 && !a.is_last || last.along[1] == 1.0 && !b.is_last;
    if last.distance > travel && is_repeated {
        return None;
    }
    let probe = |fraction| {
        if fraction == 0.0 {
            first
        } else {
            probe_between([a.node, b.node], feature, places, fraction)
        }
    };
    let reach = f64::from(clearance + margin * size);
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

/// Probes the segments that start at two particles, a fraction of the way through the sub-step.
#[inline(never)]
fn probe_between(
    firsts: [usize; 2],
    feature: Feature,
    [start, end]: [&[DVec3]; 2],
    fraction: f64,
) -> Probe {
    let only_at = feature.only_at();
    let [first, second] = [0, 1].map(|side| {
        let ends = if only_at[side] < 0.0 { [0, 1] } else { [only_at[side] as usize; 2] };
        ends.map(|own| start[firsts[side] + own].lerp(end[firsts[side] + own], fraction))
    });
    let probe = Probe::between(first, second);
    Probe { along: [0, 1].map(|side| probe.along[side].max(only_at[side].into())), ..probe }
}
