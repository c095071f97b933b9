//! The broad phase for rounded boxes, which lists once a step the blocks of a cloth's particles
//! that may touch each.

use super::members::Member;
use super::points::{Indices, Points};
use super::surroundings::Surroundings;
use crate::common::lanes::{
    LANES, LaneSet, Lanes, Lanes3, Wide, Wide3, lanes_in, mask_of, positive, set_of,
};
use crate::common::min_max::MinMax;
use crate::common::obstacles::PieceId;
use crate::soft::collision::{Feature, RoundedBox, SHIELD_DEPTHS, Volume, WideBox};
use fearless_simd::prelude::*;
use std::ops::Range;

/// With many boxes near, blocks are first tested this many at a time.
const PATCH: usize = 8;

/// A rounded box that is near a cloth.
#[derive(Clone, Debug)]
pub(super) struct NearbyBox {
    pub(super) id: PieceId,
    pub(super) member: usize,
    pub(super) shape: RoundedBox,
    pub(super) friction: f32,
    /// Whether it could come between particles, so that edges and faces must meet it too.
    pub(super) is_sharp: bool,
    /// Its ranges in [`NearbyBoxes::blocks`] and in [`NearbyBoxes::shields`].
    pub(super) blocks: Range<usize>,
    pub(super) shields: Range<usize>,
    /// The impulses that it has been given, and their moment about the island's origin.
    pub(super) load: [Lanes3; 2],
}

/// The edges and faces that were within a margin of a box when they were last listed.
#[derive(Clone, Debug, Default)]
pub(super) struct Listed {
    /// Each edge of the box, or 12 more than each corner, with the range of its elements in `rows`.
    pub(super) features: Vec<(usize, Range<usize>)>,
    /// The elements' corners, eight elements to a row.
    pub(super) rows: Vec<[Indices; 3]>,
    /// The blocks that hold those corners.
    pub(super) blocks: Vec<u32>,
}

/// A place that is outside every margin.
pub(super) const NEVER_LISTED: Lanes3 = Lanes3([Lanes([f32::INFINITY; LANES]); 3]);

/// A ball in each lane, around the particles that a patch has in that lane.
#[derive(Clone, Copy, Debug, Default)]
struct Patch {
    center: Lanes3,
    radius: Lanes,
}

#[derive(Clone, Debug, Default)]
pub(super) struct NearbyBoxes {
    /// They are in order of member, and then of id.
    pub(super) list: Vec<NearbyBox>,
    /// Each box in all eight lanes.
    pub(super) shapes: Vec<WideBox>,
    pub(super) listed: Vec<Listed>,
    pub(super) blocks: Vec<u32>,
    /// Where each of those blocks was, in its box's coordinates, when elements were last listed.
    pub(super) listed_at: Vec<Lanes3>,
    /// The place of each pin that is inside a box, and how far around it the box is ignored.
    pub(super) shields: Vec<(glam::Vec3, f32)>,
    patches: Vec<Patch>,
}

impl Member {
    pub(super) fn blocks(&self) -> Range<usize> {
        self.first / LANES..self.range().end.div_ceil(LANES)
    }

    /// The lanes of a block that hold its particles.
    #[inline(always)]
    pub(super) fn lanes_in(&self, block: usize) -> LaneSet {
        let below = |end: usize| (1_u32 << end.saturating_sub(block * LANES).min(LANES)) - 1;
        (below(self.range().end) & !below(self.first)) as LaneSet
    }
}

impl NearbyBoxes {
    /// Finds the blocks of each box, and counts the particles among the members' contacts.
    #[inline(always)]
    pub(super) fn find_blocks<S: Simd>(
        &mut self,
        simd: S,
        (members, pins): (&mut [Member], &[usize]),
        (points, surroundings): (&Points, &Surroundings),
        dt: f32,
    ) {
        self.blocks.clear();
        self.shields.clear();
        self.shapes.resize_with(self.list.len().max(self.shapes.len()), WideBox::default);
        let (zero, mut patched) = (Wide::splat(simd, 0.0), usize::MAX);
        let (places, velocities) = (points.places.as_chunks().0, points.velocities.as_chunks().0);
        for (near, shape) in self.list.iter_mut().zip(&mut self.shapes) {
            let member = &mut members[near.member];
            if std::mem::replace(&mut patched, near.member) != near.member {
                cover(simd, &mut self.patches, member, (points, surroundings), dt);
            }
            shape.fill_all(simd, &near.shape, points.origin);
            let frames = [shape.first_frame(simd), shape.frame(simd, zero + 1.0)];
            let (volume, turn) = (Volume::of(simd, shape), shape.turn_between(&frames));
            // Whatever the rest of the island is doing may reach a particle within the step.
            let margin = shape.rounding.get(simd)
                + (member.widest + 0.5 * member.size + member.speed_margin * dt);

            let first = self.blocks.len();
            for (start, patch) in member.blocks().step_by(PATCH).zip(&self.patches) {
                let (center, radius) = (patch.center.get(simd), patch.radius.get(simd));
                let travel = shape.shift_at(&frames, center).length() + turn * radius;
                let distance = volume.outside(frames[0].local(center)).length();
                if !distance.simd_lt(margin + radius + travel * 1.5).any_true() {
                    continue;
                }
                for block in start..member.blocks().end.min(start + PATCH) {
                    let place = Wide3::gather(simd, &places[block]).0;
                    let own = Wide3::gather(simd, &velocities[block]).0 * (zero + dt);
                    let travel = (own - shape.shift_at(&frames, place)).length();
                    let reach = margin + surroundings.longest[block].get(simd) * 0.6 + travel * 1.5;
                    let distance = volume.outside(frames[0].local(place)).length();
                    let lanes = member.lanes_in(block) & set_of(distance.simd_lt(reach));
                    self.blocks.extend((lanes != 0).then_some(block as u32));
                    member.contacts += lanes.count_ones() as usize;
                }
            }
            near.blocks = first..self.blocks.len();

            // A pin inside an obstacle is there on purpose, and the cloth beside it could not get out.
            let first = self.shields.len();
            for pins in pins[member.pins.clone()].chunks(LANES).filter(|_| !near.blocks.is_empty())
            {
                let mut quads = [[0.0; 4]; LANES];
                quads.iter_mut().zip(pins).for_each(|(quad, &pin)| *quad = points.places[pin]);
                let place = frames[0].local(Wide3::gather(simd, &quads).0);
                let depth =
                    shape.rounding.get(simd) + member.radius - volume.probe(&[place]).distance;
                for lane in lanes_in(set_of(positive(depth))).filter(|&lane| lane < pins.len()) {
                    let [x, y, z, _] = quads[lane];
                    self.shields.push(([x, y, z].into(), SHIELD_DEPTHS * depth.to_array()[lane]));
                }
            }
            near.shields = first..self.shields.len();
        }
        self.listed_at.clear();
        self.listed_at.resize(self.blocks.len(), NEVER_LISTED);
        self.listed.resize_with(self.shapes.len(), Listed::default);
        for listed in &mut self.listed {
            listed.features.clear();
            listed.blocks.clear();
        }
    }
}

/// Finds the balls that hold a member's patches, with their edges and their own travel.
#[inline(always)]
fn cover<S: Simd>(
    simd: S,
    patches: &mut Vec<Patch>,
    member: &Member,
    (points, surroundings): (&Points, &Surroundings),
    dt: f32,
) {
    patches.clear();
    let (zero, far) = (Wide::splat(simd, 0.0), Wide3::all(Wide::splat(simd, 1e18)));
    for start in member.blocks().step_by(PATCH) {
        let (mut low, mut high, mut extra) = (far, Wide3::zero(simd) - far, zero);
        for block in start..member.blocks().end.min(start + PATCH) {
            let lanes = mask_of(simd, member.lanes_in(block));
            let place = Wide3::gather(simd, &points.places.as_chunks().0[block]).0;
            let speed = Wide3::gather(simd, &points.velocities.as_chunks().0[block]).0.length();
            (low, high) = (
                Wide3::select(lanes, low.min(place), low),
                Wide3::select(lanes, high.max(place), high),
            );
            extra =
                extra.at_least(surroundings.longest[block].get(simd) * 0.6 + speed * (1.5 * dt));
        }
        let mut patch = Patch::default();
        patch.center.set((low + high) * (zero + 0.5));
        patch.radius.set((high - low).max(Wide3::zero(simd)).length() * 0.5 + extra);
        patches.push(patch);
    }
}
