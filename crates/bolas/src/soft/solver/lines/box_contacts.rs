//! Pushes a cloth's particles, edges and faces out of rounded boxes, eight at a time.
//!
//! Each box takes the nearby particles into its own coordinates, moves them there, and hands the
//! changes back. An edge or a face can touch only if one of its corners is near, so the particles'
//! distances choose which of those are tested. Each test is continuous over the sub-step.

use super::members::Member;
use super::nearby_boxes::{Listed, NEVER_LISTED, NearbyBox, NearbyBoxes};
use super::points::{Indices, Points, gather};
use super::substep::Substep;
use super::surroundings::{Around, Surroundings};
use crate::common::lanes::{
    LANES, LaneSet, Lanes, Lanes3, Mask, Quad, Wide, Wide3, inverse, lanes_in, mask_of, only,
    positive, set_of,
};
use crate::common::min_max::MinMax;
use crate::common::simd::stage;
use crate::soft::collision::{
    Corner, DEPENETRATION_SPEED, Edge, Feature, Frame, MIN_RADIUS, Sweep, Volume, WideBox, blend,
};
use fearless_simd::prelude::*;
use glam::{Vec3, Vec3A, Vec4};
use std::ops::Range;

/// Every point of a face is within this many longest edges of a corner, with a little stretch.
const COVER: f32 = 0.6;

/// Edges and faces are listed from this many usual edge lengths off. The list serves until a particle
/// has moved that far past the box, which a moving box brings about sooner.
const MARGIN: f32 = 0.12;
const MOVING_MARGIN: f32 = 0.25;

/// A block of particles that the present box has taken into its coordinates.
#[derive(Clone, Copy, Debug, Default)]
struct Taken {
    /// Where they were before the box pushed them.
    end: Lanes3,
    /// The square of the distance within which an edge or a face of theirs may touch.
    reach: Lanes,
    /// The lanes that may touch the box themselves, and those whose edges and faces may.
    touching: LaneSet,
    near: LaneSet,
    is_taken: bool,
    is_pushed: bool,
    is_listed: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BoxContacts {
    pub(super) nearby: NearbyBoxes,
    pub(super) surroundings: Surroundings,
    local: Local,
}

/// The particles in the present box's coordinates.
#[derive(Clone, Debug, Default)]
struct Local {
    /// The position when the sub-step began, packed with the inverse mass.
    starts: Vec<Quad>,
    /// The present position, packed with the travel since. That is negative for a particle that
    /// ignores the box.
    ends: Vec<Quad>,
    blocks: Vec<Taken>,
    taken: Vec<u32>,
    /// The particles that are near the present feature, and whether each one's elements are listed.
    near: Vec<u32>,
    is_done: Vec<bool>,
    /// The corners of the edges or faces to test, eight to a row.
    elements: Vec<[Indices; 3]>,
    /// Whether any particle has left the margin of the present box's list.
    is_stale: bool,
    /// The impulses that edges and faces have put on pins.
    pin_impulses: Vec<(u32, Vec3)>,
}

/// One box in one sub-step.
struct Meeting<'a, S: Simd> {
    simd: S,
    near: &'a NearbyBox,
    margin: Wide<S>,
    shape: &'a WideBox,
    member: &'a Member,
    surroundings: &'a Surroundings,
    shields: &'a [(Vec3, f32)],
    frames: [Frame<S>; 2],
    volume: Volume<S>,
    /// The distance that edges and faces must keep.
    clearance: Wide<S>,
    depenetration: Wide<S>,
}

impl BoxContacts {
    pub(super) fn solve<S: Simd>(
        &mut self,
        simd: S,
        members: &[Member],
        points: &mut Points,
        now: &Substep<'_>,
    ) {
        let Self { nearby, surroundings, local } = self;
        if nearby.blocks.is_empty() {
            return;
        }
        local.starts.resize(points.moved.len(), [0.0; 4]);
        local.ends.resize(points.moved.len(), [0.0; 4]);
        local.blocks.resize(points.blocks.len(), Taken::default());
        local.is_done.resize(points.moved.len(), false);
        for ((near, shape), listed) in
            nearby.list.iter_mut().zip(&nearby.shapes).zip(&mut nearby.listed)
        {
            if near.blocks.is_empty() {
                continue;
            }
            let member = &members[near.member];
            stage!(simd, {
                let zero = Wide::splat(simd, 0.0);
                let meeting = Meeting {
                    simd,
                    near,
                    margin: zero
                        + member.size * if near.shape.is_moving() { MOVING_MARGIN } else { MARGIN },
                    shape,
                    member,
                    surroundings,
                    shields: &nearby.shields[near.shields.clone()],
                    frames: [
                        shape.frame(simd, zero + now.fractions[0]),
                        shape.frame(simd, zero + now.fractions[1]),
                    ],
                    volume: Volume::of(simd, shape),
                    clearance: shape.rounding.get(simd)
                        + member.radius.max(MIN_RADIUS * member.size),
                    depenetration: zero + DEPENETRATION_SPEED * member.size * now.h,
                };
                local.is_stale = false;
                for index in near.blocks.clone() {
                    let block = nearby.blocks[index] as usize;
                    if meeting.take(local, points, block, false) {
                        let moved =
                            local.blocks[block].end.get(simd) - nearby.listed_at[index].get(simd);
                        let is_within =
                            moved.length_squared().simd_lt(meeting.margin * meeting.margin);
                        local.is_stale |= !set_of(is_within) & local.blocks[block].near != 0;
                    }
                }
                if local.taken.is_empty() {
                    return;
                }
                if near.is_sharp {
                    for index in near.blocks.clone().filter(|_| local.is_stale) {
                        let taken = &local.blocks[nearby.blocks[index] as usize];
                        nearby.listed_at[index] =
                            if taken.is_taken { taken.end } else { NEVER_LISTED };
                    }
                    meeting.meet_features(local, listed, points, now.environment.flat);
                }
                near.load = meeting.meet_particles(local, points);
            });
        }
    }
}

impl<S: Simd> Meeting<'_, S> {
    /// Takes a block into the box's coordinates, if it is near or `is_needed`. Returns whether it did.
    #[inline(always)]
    fn take(&self, local: &mut Local, points: &Points, block: usize, is_needed: bool) -> bool {
        let (simd, own) = (self.simd, &points.blocks[block]);
        let (moved, inverse_mass) = Wide3::gather(simd, &points.moved.as_chunks().0[block]);
        let place = own.place.get(simd);
        let start = self.frames[0].local(place + own.start.get(simd));
        let end = self.frames[1].local(place + moved);
        let (mut travel, distance) =
            ((end - start).length(), self.volume.outside(end).length_squared());
        let thickness =
            own.radius.get(simd).at_least(Wide::splat(simd, MIN_RADIUS * self.member.size));
        let touch = self.shape.rounding.get(simd) + thickness + travel;
        let cover = self.surroundings.longest[block].get(simd) * (COVER * self.member.extension);
        let reach = self.clearance + self.margin + travel;
        let reach = reach * reach + cover * cover;
        let mut lanes = self.member.lanes_in(block);
        let touching = set_of(distance.simd_lt(touch * touch) & positive(inverse_mass));
        let near = if self.near.is_sharp { set_of(distance.simd_lt(reach)) } else { 0 };
        if (touching | near) & lanes == 0 && !is_needed {
            return false;
        }
        for &(pin, range) in self.shields {
            let apart = (place - Wide3::splat(simd, pin)).length_squared();
            let is_shielded = apart.simd_lt(Wide::splat(simd, range * range));
            (lanes, travel) =
                (lanes & !set_of(is_shielded), is_shielded.select(Wide::splat(simd, -1.0), travel));
        }
        local.starts.as_chunks_mut().0[block] = start.scatter(inverse_mass);
        local.ends.as_chunks_mut().0[block] = end.scatter(travel);
        let taken = &mut local.blocks[block];
        taken.end.set(end);
        taken.reach.set(reach);
        (taken.touching, taken.near) = (touching & lanes, near & lanes);
        (taken.is_taken, taken.is_pushed, taken.is_listed) = (true, false, false);
        local.taken.push(block as u32);
        true
    }

    /// Tests edges against the box's edges, and faces against its corners.
    #[inline(never)]
    fn meet_features(&self, local: &mut Local, listed: &mut Listed, points: &Points, flat: bool) {
        let simd = self.simd;
        if local.is_stale {
            let corners = if flat { 0 } else { self.near.shape.corners() };
            listed.rows.clear();
            listed.features.clear();
            for feature in 0..20 {
                if (u32::from(self.shape.edges) | u32::from(corners) << 12) >> feature & 1 == 1 {
                    listed.features.push((feature, 0..0));
                }
            }
        } else {
            for &block in &listed.blocks {
                if !local.blocks[block as usize].is_taken {
                    self.take_needed(local, points, block as usize);
                }
            }
        }
        let Listed { features, rows, blocks } = listed;
        for (feature, range) in features.iter_mut() {
            let own = (&mut *rows, range);
            match *feature {
                0..12 => stage!(simd, {
                    let edge = Edge::of(simd, self.shape, *feature);
                    self.meet(&edge, &self.surroundings.edges, own, local, points);
                }),
                _ => stage!(simd, {
                    let corner = Corner::of(simd, self.shape, *feature - 12);
                    self.meet(&corner, &self.surroundings.faces, own, local, points);
                }),
            }
        }
        if local.is_stale {
            features.retain(|(_, range)| !range.is_empty());
            blocks.clear();
            blocks.extend(
                local.taken.iter().filter(|&&block| local.blocks[block as usize].is_listed),
            );
        }
    }

    /// Tests the elements that are listed for a feature. If the list is stale, tests all that may be
    /// near, and lists those that are.
    #[inline(always)]
    fn meet<const N: usize>(
        &self,
        feature: &impl Feature<S, N>,
        around: &Around<N>,
        (rows, range): (&mut Vec<[Indices; 3]>, &mut Range<usize>),
        local: &mut Local,
        points: &Points,
    ) {
        let mut count = range.len();
        if local.is_stale {
            *range = rows.len() * LANES..rows.len() * LANES;
            count = self.find_elements(feature, around, local, points);
        }
        for first in (0..count).step_by(LANES) {
            let row = if local.is_stale {
                local.elements[first / LANES]
            } else {
                rows[(range.start + first) / LANES]
            };
            let lanes = LaneSet::MAX >> (first + LANES).saturating_sub(count);
            let near = self.meet_row(feature, &row, mask_of(self.simd, lanes), local);
            for lane in lanes_in(if local.is_stale { near } else { 0 }) {
                rows.resize(range.end / LANES + 1, [[0; LANES]; 3]);
                for (kept, corner) in rows[range.end / LANES].iter_mut().zip(&row[..N]) {
                    kept[range.end % LANES] = corner[lane];
                    local.blocks[corner[lane] as usize / LANES].is_listed = true;
                }
                range.end += 1;
            }
        }
    }

    /// Leaves in `elements` those with a corner near a feature, and returns how many there are.
    #[inline(always)]
    fn find_elements<const N: usize>(
        &self,
        feature: &impl Feature<S, N>,
        around: &Around<N>,
        local: &mut Local,
        points: &Points,
    ) -> usize {
        local.near.clear();
        for &block in &local.taken {
            let taken = &local.blocks[block as usize];
            if taken.near != 0 {
                let distance = feature.outside(taken.end.get(self.simd)).length_squared();
                let lanes = taken.near & set_of(distance.simd_lt(taken.reach.get(self.simd)));
                local.near.extend(lanes_in(lanes).map(|lane| block * LANES as u32 + lane as u32));
            }
        }
        let count = local.list_elements(around);
        let has_all = local.taken.len() == self.member.blocks().len();
        for index in 0..if has_all { 0 } else { count } {
            for corner in 1..N {
                let block = local.elements[index / LANES][corner][index % LANES] as usize / LANES;
                if !local.blocks[block].is_taken {
                    self.take_needed(local, points, block);
                }
            }
        }
        count
    }

    #[inline(never)]
    fn take_needed(&self, local: &mut Local, points: &Points, block: usize) {
        stage!(self.simd, self.take(local, points, block, true));
    }

    /// Returns the lanes that are within the margin.
    #[inline(always)]
    fn meet_row<const N: usize>(
        &self,
        feature: &impl Feature<S, N>,
        corners: &[Indices; 3],
        mut lanes: Mask<S>,
        local: &mut Local,
    ) -> LaneSet {
        let (simd, zero) = (self.simd, Wide::splat(self.simd, 0.0));
        let mut sweep = Sweep {
            end: [Wide3::zero(simd); N],
            travel: zero,
            clearance: self.clearance,
            depenetration: self.depenetration,
        };
        for (corner, own) in corners.iter().zip(&mut sweep.end) {
            let (end, travel) = gather(simd, &local.ends, corner);
            (*own, sweep.travel) = (feature.align(end), sweep.travel.at_least(travel));
            lanes &= travel.simd_ge(zero);
        }
        let motion = (
            #[inline(always)]
            || {
                let mut start = sweep.end;
                for (corner, own) in corners.iter().zip(&mut start) {
                    *own = feature.align(gather(simd, &local.starts, corner).0);
                }
                start
            },
            feature.probe(&sweep.end),
        );
        let (probe, gap) = sweep.contact(feature, motion, lanes);
        let near = set_of(lanes & gap.simd_lt(self.margin));
        let inside = set_of(lanes & positive(-gap));
        let touching = if inside == 0 { 0 } else { inside & set_of(feature.exposes(&probe)) };
        if touching == 0 {
            return near;
        }
        let height = probe.normal.dot(blend(&sweep.end, &probe.along)) - gap;
        let planes = feature.restore(probe.normal).scatter(height);
        let along = [probe.along[0].to_array(), probe.along[1].to_array()];
        for lane in lanes_in(touching) {
            let weights = [1.0 - along[0][lane] - along[1][lane], along[0][lane], along[1][lane]];
            let own: [_; N] = std::array::from_fn(|at| (corners[at][lane] as usize, weights[at]));
            local.push_out(own, Vec4::from_array(planes[lane]), self.near.friction);
        }
        near
    }

    /// Pushes the particles out, hands every change back, and returns the box's new load.
    #[inline(always)]
    fn meet_particles(&self, local: &mut Local, points: &mut Points) -> [Lanes3; 2] {
        let (simd, mut load) = (self.simd, self.near.load);
        for block in local.taken.drain(..).map(|block| block as usize) {
            let taken = &mut local.blocks[block];
            taken.is_taken = false;
            if taken.touching == 0 && !taken.is_pushed {
                continue;
            }
            let (start, inverse_mass) = Wide3::gather(simd, &local.starts.as_chunks().0[block]);
            let (mut end, travel) = Wide3::gather(simd, &local.ends.as_chunks().0[block]);
            let own = &points.blocks[block];
            let thickness =
                own.radius.get(simd).at_least(Wide::splat(simd, MIN_RADIUS * self.member.size));
            let clearance = self.shape.rounding.get(simd) + thickness;
            let lanes = mask_of(simd, self.member.lanes_in(block))
                & positive(inverse_mass)
                & !positive(-travel);
            let depenetration = self.depenetration;
            let sweep = Sweep { end: [end], travel, clearance, depenetration };
            let (probe, gap) = sweep.contact(
                &self.volume,
                (
                    #[inline(always)]
                    || [start],
                    self.volume.probe(&[end]),
                ),
                lanes,
            );
            let is_inside = lanes & positive(-gap);
            if !is_inside.any_true() && !taken.is_pushed {
                continue;
            }
            let (slip, depth) = ((end - start).reject(probe.normal), only(is_inside, -gap));
            let held =
                (depth * self.near.friction / (slip.length() + 1e-30)).at_most(depth * 0.0 + 1.0);
            end = end + (probe.normal * depth - slip * held).only(is_inside);

            let change = self.frames[1].turn(end - taken.end.get(simd));
            let quads = &mut points.moved.as_chunks_mut().0[block];
            let moved = Wide3::gather(simd, quads).0 + change;
            *quads = moved.scatter(inverse_mass);
            let reaction = change * only(positive(inverse_mass), -inverse(inverse_mass));
            load[0].add(reaction);
            load[1].add((own.place.get(simd) + moved).cross(reaction));
        }
        for (pin, impulse) in local.pin_impulses.drain(..) {
            let mut turned = Lanes3::default();
            turned.set(self.frames[1].turn(Wide3::splat(simd, impulse)));
            let (impulse, [x, y, z, _]) = (turned.lane(0), points.places[pin as usize]);
            points.pin_impulses[pin as usize] += impulse;
            load[0].set_lane(0, load[0].lane(0) - impulse);
            load[1].set_lane(0, load[1].lane(0) - Vec3::new(x, y, z).cross(impulse));
        }
        load
    }
}

impl Local {
    /// Lists once each element that has a `near` corner, and returns how many there are.
    #[inline(always)]
    fn list_elements<const N: usize>(&mut self, around: &Around<N>) -> usize {
        let most: usize = self.near.iter().map(|&at| around.of(at as usize).len()).sum();
        self.elements.clear();
        self.elements.resize(most.div_ceil(LANES), [[0; LANES]; 3]);
        let (elements, is_done, mut count) = (&mut self.elements[..], &mut self.is_done[..], 0);
        for &particle in &self.near {
            for corners in around.of(particle as usize) {
                for (list, &at) in elements[count / LANES].iter_mut().zip(corners) {
                    list[count % LANES] = at;
                }
                count += usize::from(
                    !corners[1..].iter().fold(false, |any, &at| any | is_done[at as usize]),
                );
            }
            is_done[particle as usize] = true;
        }
        self.near.iter().for_each(|&particle| is_done[particle as usize] = false);
        count
    }

    /// Moves a weighted sum of corners up to a plane. Another contact may have moved them since the
    /// plane was found.
    #[inline(always)]
    fn push_out<const N: usize>(&mut self, corners: [(usize, f32); N], plane: Vec4, friction: f32) {
        let (normal, mut end, mut start) = (Vec3A::from_vec4(plane), Vec3A::ZERO, Vec3A::ZERO);
        let (mut inverse_mass, mut lightest) = (0.0, 0.0_f32);
        for (at, weight) in corners {
            end += Vec3A::from_vec4(Vec4::from_array(self.ends[at])) * weight;
            start += Vec3A::from_vec4(Vec4::from_array(self.starts[at])) * weight;
            inverse_mass += self.starts[at][3] * weight * weight;
            lightest = if self.starts[at][3] > lightest { self.starts[at][3] } else { lightest };
        }
        let dot = |a: Vec3A, b: Vec3A| Vec3::from(a).dot(b.into());
        let depth = plane.w - dot(normal, end);
        if depth <= 0.0 || lightest == 0.0 {
            return;
        }
        let slip = end - start - normal * dot(normal, end - start);
        let held = depth * friction / (dot(slip, slip).sqrt() + 1e-30);
        // Beside a pin, the free corner would have to fly off to move the point at all.
        let inverse_mass =
            if inverse_mass > 0.1 * lightest { inverse_mass } else { 0.1 * lightest };
        let impulse = (normal * depth - slip * if held < 1.0 { held } else { 1.0 }) / inverse_mass;
        for (at, weight) in corners {
            let own = self.starts[at][3];
            if own == 0.0 {
                self.pin_impulses.push((at as u32, (impulse * weight).into()));
            }
            self.ends[at] = (Vec4::from_array(self.ends[at])
                + (impulse * (weight * own)).extend(0.0))
            .to_array();
            self.blocks[at / LANES].is_pushed = true;
        }
    }
}
