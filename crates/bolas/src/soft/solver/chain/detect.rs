//! The narrow phase for rounded boxes, which lists the planes that particles and segments must stay
//! in front of.

use super::contact_rows::{Contacts, Source, WideContact};
use super::nearby::{Nearby, Slot, Visit};
use super::rows::Batch;
use crate::common::lanes::{
    LANES, LaneSet, Lanes, Lanes3, Mask, Wide, Wide3, mask_of, only, positive, set_of,
};
use crate::common::min_max::MinMax;
use crate::soft::collision::{
    DEPENETRATION_SPEED, Edge, Feature, Frame, MIN_RADIUS, SHIELD_DEPTHS, Sweep, Volume, WideProbe,
};
use fearless_simd::prelude::*;

/// A contact is listed when its gap is below this many segment lengths. So once a solve has moved a
/// particle that far, contacts must be detected again.
pub(super) const MARGIN: f32 = 0.2;

/// A particle in a box's coordinates.
#[derive(Clone, Copy)]
struct Local<S: Simd> {
    end: Wide3<S>,
    travel: Wide<S>,
    /// The square of the distance from the box at the end.
    distance_squared: Wide<S>,
}

/// The search of one slot in one sub-step.
struct Finder<'a, S: Simd> {
    simd: S,
    batch: &'a Batch,
    slot: &'a Slot,
    index: usize,
    frames: [Frame<S>; 2],
    volume: Volume<S>,
    /// The least radius of anything, and the distance that a segment must keep from the box.
    thinnest: Wide<S>,
    clearance: Wide<S>,
    margin: Wide<S>,
    depenetration: Wide<S>,
    /// Each pin that is inside the box, and how many rows around it ignore the box.
    shields: &'a [(usize, Lanes)],
}

/// The working memory of the narrow phase.
#[derive(Clone, Debug, Default)]
pub(super) struct BoxDetector {
    shields: Vec<(usize, Lanes)>,
}

impl BoxDetector {
    /// Adds the contacts of some lanes, for their current displacements.
    #[inline(always)]
    pub(super) fn detect<S: Simd>(
        &mut self,
        simd: S,
        (batch, nearby): (&Batch, &Nearby),
        contacts: &mut Contacts,
        lanes: LaneSet,
    ) {
        let (size, [from, to]) = (batch.constants.size.get(simd), &batch.settings.fractions);
        let is_first = from.0[0] == 0.0;
        for visits in nearby.visits.chunk_by(|a, b| a.slot == b.slot) {
            let (index, thinnest) = (visits[0].slot, size * MIN_RADIUS);
            let slot = &nearby.slots[index];
            let mut finder = Finder {
                simd,
                batch,
                slot,
                index,
                frames: [
                    if is_first {
                        slot.shape.first_frame(simd)
                    } else {
                        slot.shape.frame(simd, from.get(simd))
                    },
                    slot.shape.frame(simd, to.get(simd)),
                ],
                volume: Volume::of(simd, &slot.shape),
                thinnest,
                clearance: slot.shape.rounding.get(simd)
                    + batch.constants.radius.get(simd).at_least(thinnest),
                margin: size * MARGIN,
                depenetration: size * batch.settings.h.get(simd) * DEPENETRATION_SPEED,
                shields: &[],
            };
            finder.find_shields(&mut self.shields);
            finder.shields = &self.shields;
            let widest = slot.shape.rounding.get(simd) + nearby.widest.get(simd).at_least(thinnest);
            for visit in visits.iter().filter(|visit| visit.lanes & lanes != 0) {
                finder.run(visit, visit.lanes & lanes, widest, contacts);
            }
        }
    }
}

impl<S: Simd> Finder<'_, S> {
    #[inline(always)]
    fn particle_clearance(&self, row: usize) -> Wide<S> {
        let radius = self.batch.states[row].radius.get(self.simd);
        self.slot.shape.rounding.get(self.simd) + radius.at_least(self.thinnest)
    }

    /// A pin inside an obstacle is there on purpose, and the rope beside it could not get out.
    #[inline(always)]
    fn find_shields(&self, shields: &mut Vec<(usize, Lanes)>) {
        shields.clear();
        for pin in &self.batch.pins {
            let place = self.frames[0].local(self.batch.place(self.simd, pin.row));
            let clearance = self.particle_clearance(pin.row);
            let is_inside = positive(pin.mass.get(self.simd))
                & self.volume.outside(place).length_squared().simd_lt(clearance * clearance);
            if set_of(is_inside) & self.slot.shape.lanes != 0 {
                let depth = only(is_inside, clearance - self.volume.probe(&[place]).distance);
                let mut rows = Lanes::default();
                rows.set(depth * SHIELD_DEPTHS / self.batch.constants.size.get(self.simd));
                shields.push((pin.row, rows));
            }
        }
    }

    #[inline(always)]
    fn run(&self, visit: &Visit, lanes: LaneSet, widest: Wide<S>, contacts: &mut Contacts) {
        let (simd, batch) = (self.simd, self.batch);
        let mut last = self.local(visit.rows.start);
        for row in visit.rows.clone() {
            let here = if row == visit.rows.start { last } else { self.local(row) };
            let is_free = positive(batch.states[row].mass.get(simd));
            // A run's first particle is the last of the run before, unless it is the rope's first.
            let reach = widest + self.margin + here.travel;
            let near = lanes & set_of(is_free & here.distance_squared.simd_lt(reach * reach));
            if near != 0 && (row > visit.rows.start || row == 0) {
                self.particle(row, &here, mask_of(simd, near), contacts);
            }
            if row > visit.rows.start && visit.has_edges {
                // If a segment's nearest point is between its ends, the way to the box is at right
                // angles to it. One end is within half its length of that point.
                let reach = self.clearance + self.margin + here.travel.at_least(last.travel);
                let reach = reach * reach + (here.end - last.end).length_squared() * 0.25;
                let near = here.distance_squared.at_most(last.distance_squared).simd_lt(reach)
                    & (is_free | positive(batch.states[row - 1].mass.get(simd)))
                    & positive(batch.rows[row - 1].rest.get(simd));
                if lanes & set_of(near) != 0 {
                    self.segment(row - 1, [&last, &here], lanes & set_of(near), contacts);
                }
            }
            last = here;
        }
    }

    #[inline(always)]
    fn local(&self, row: usize) -> Local<S> {
        let (shift, moving) = (self.batch.rows[row].shift.get(self.simd), self.slot.shape.moving);
        let end = self.frames[1].local(self.batch.place(self.simd, row) + shift);
        let mut square = shift.length_squared();
        if moving != 0 {
            square =
                mask_of(self.simd, moving).select((end - self.start(row)).length_squared(), square);
        }
        Local {
            end,
            travel: square.sqrt(),
            distance_squared: self.volume.outside(end).length_squared(),
        }
    }

    #[inline(always)]
    fn start(&self, row: usize) -> Wide3<S> {
        self.frames[0].local(self.batch.place(self.simd, row))
    }

    #[inline(always)]
    fn particle(&self, row: usize, here: &Local<S>, near: Mask<S>, contacts: &mut Contacts) {
        let sweep = Sweep {
            end: [here.end],
            travel: here.travel,
            clearance: self.particle_clearance(row),
            depenetration: self.depenetration,
        };
        let (probe, gap) = sweep.contact(
            &self.volume,
            (
                #[inline(always)]
                || [self.start(row)],
                self.volume.probe(&sweep.end),
            ),
            near,
        );
        self.keep((row, false), &probe, gap, near & gap.simd_lt(self.margin), contacts);
    }

    #[inline(always)]
    fn segment(&self, row: usize, [a, b]: [&Local<S>; 2], near: LaneSet, contacts: &mut Contacts) {
        let (simd, shape, travel) = (self.simd, &self.slot.shape, a.travel.at_least(b.travel));
        let reach = self.clearance + self.margin + travel;
        let faces = self.volume.edges_near(a.end.min(b.end), a.end.max(b.end), reach);
        let mut edges = faces.at_edges(shape, near);
        while edges != 0 {
            let index = edges.trailing_zeros() as usize / LANES;
            let near = (edges >> (LANES * index)) as LaneSet;
            edges ^= u128::from(near) << (LANES * index);
            let edge = Edge::of(simd, shape, index);
            let sweep = Sweep {
                end: [edge.align(a.end), edge.align(b.end)],
                travel,
                clearance: self.clearance,
                depenetration: self.depenetration,
            };
            let at_end = edge.probe(&sweep.end);
            let (mut probe, gap) = sweep.contact(
                &edge,
                (
                    #[inline(always)]
                    || [edge.align(self.start(row)), edge.align(self.start(row + 1))],
                    at_end,
                ),
                mask_of(simd, near),
            );
            // At either end, the particle's own contact serves, unless the edge then sweeps inward.
            let is_between = probe.is_between_ends() | at_end.is_between_ends();
            let is_kept =
                is_between & mask_of(simd, near) & gap.simd_lt(self.margin) & edge.exposes(&probe);
            probe.normal = edge.restore(probe.normal);
            self.keep((row, true), &probe, gap, is_kept, contacts);
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn keep(
        &self,
        (row, on_segment): (usize, bool),
        probe: &WideProbe<S>,
        gap: Wide<S>,
        mut lanes: Mask<S>,
        contacts: &mut Contacts,
    ) {
        let (simd, shape) = (self.simd, &self.slot.shape);
        for &(pin, rows) in self.shields {
            let apart = pin.abs_diff(pin.clamp(row, row + usize::from(on_segment)));
            lanes &= !Wide::splat(simd, apart as f32).simd_lt(rows.get(simd));
        }
        if !lanes.any_true() {
            return;
        }
        let (normal, zero) =
            (self.frames[1].turn(probe.normal).only(lanes), Wide::splat(simd, 0.0));
        let (mut point, mut shift) =
            (self.batch.place(simd, row), self.batch.rows[row].shift.get(simd));
        let (along, mut radius) = (only(lanes, probe.along[0]), zero);
        if on_segment {
            point = point.lerp(self.batch.place(simd, row + 1), along);
            shift = shift.lerp(self.batch.rows[row + 1].shift.get(simd), along);
            radius = only(lanes, self.clearance);
        }
        let depth = gap + self.clearance - shape.rounding.get(simd);
        let surface = shape.shift_at(&self.frames, point + shift - normal * depth);
        contacts.list.push(WideContact {
            row,
            on_segment,
            source: Source::Slot(self.index),
            lanes: set_of(lanes),
            active: 0,
            normal: Lanes3::of(normal),
            along: Lanes::of(along),
            gap: Lanes::of(only(lanes, gap - normal.dot(shift))),
            slip: Lanes3::of((Wide3::zero(simd) - surface).only(lanes)),
            friction: Lanes::of(only(lanes, self.slot.friction.get(simd))),
            radius: Lanes::of(radius),
            impulse: Lanes::of(zero),
            stiffness: Lanes::of(zero),
            grip: Lanes::of(zero),
            held: Lanes::of(zero),
        });
    }
}
