//! A batch's contacts in memory.

use super::nearby::Owners;
use super::rows::{Batch, grow};
use super::taken_rope::TakenRope;
use super::transfer::{Columns, gather, split};
use crate::common::lanes::{LANES, LaneSet, Lanes, Lanes3, Mask, Wide3, lanes_in, quad};
use crate::soft::model::Grip;
use fearless_simd::{prelude::*, u32x8};

/// A plane in each of some lanes, which a particle or a point of a segment must stay in front of.
/// Every number is 0 in the other lanes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WideContact {
    pub(super) row: usize,
    pub(super) on_segment: bool,
    pub(super) source: Source,
    pub(super) lanes: LaneSet,
    /// The lanes in which the next pass holds the point on the plane.
    pub(super) active: LaneSet,
    pub(super) normal: Lanes3,
    /// The point's fraction of the way along the segment.
    pub(super) along: Lanes,
    /// The gap, and the friction spring's stretch, if the point stayed where the sub-step found it.
    /// Along the normal, the second is the reverse of the surface's motion.
    pub(super) gap: Lanes,
    pub(super) slip: Lanes3,
    pub(super) friction: Lanes,
    /// For a segment, the radius of what it rocks on. Rocking by θ lifts it by `radius θ² / 2`, so
    /// the contact resists turning as would a further tension of `force * radius / length`.
    pub(super) radius: Lanes,
    /// The normal impulse after the last pass.
    pub(super) impulse: Lanes,
    /// The stiffness along the normal in this pass, and that of the friction spring.
    pub(super) stiffness: Lanes,
    pub(super) grip: Lanes,
    /// The fraction of its slip that the friction spring can hold.
    pub(super) held: Lanes,
}

impl WideContact {
    /// The displacement of the contact's point.
    #[inline(always)]
    pub(super) fn shift<S: Simd>(&self, simd: S, batch: &Batch) -> Wide3<S> {
        let shift = batch.rows[self.row].shift.get(simd);
        if !self.on_segment {
            return shift;
        }
        shift.lerp(batch.rows[self.row + 1].shift.get(simd), self.along.get(simd))
    }
}

/// Where a contact's [`Owners`] are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    Slot(usize),
    /// An index in [`Contacts::others`].
    Other(usize),
}

impl Default for Source {
    fn default() -> Self {
        Self::Slot(0)
    }
}

/// A [`Grip`] in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WideGrip {
    pub(super) stretch: Lanes3,
    pub(super) force: Lanes,
    pub(super) stiffness: Lanes,
    pub(super) pressed: [u32; LANES],
    /// What `pressed` was when the sub-step began.
    pub(super) pressed_before: [u32; LANES],
}

/// The lanes in which two sets of bits have one in common.
#[inline(always)]
pub(super) fn share_a_bit<S: Simd>(simd: S, a: &[u32; LANES], b: &[u32; LANES]) -> Mask<S> {
    let common = u32x8::load_array_ref(simd, a) & u32x8::load_array_ref(simd, b);
    !common.simd_eq(u32x8::splat(simd, 0))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    pub(super) list: Vec<WideContact>,
    /// For each row, the grips of its particle and its segment.
    pub(super) grips: Vec<[WideGrip; 2]>,
    /// The lanes in which any grip may have something pressed.
    pub(super) gripping: LaneSet,
    /// The owners of the contacts with pieces that are no rounded boxes.
    pub(super) others: Vec<Owners>,
}

impl Contacts {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&mut self, simd: S, count: usize, ropes: &[TakenRope]) {
        self.list.clear();
        self.others.clear();
        grow(&mut self.grips, count);
        self.gripping = 0;
        for (lane, (_, rope)) in ropes.iter().enumerate() {
            self.gripping |= LaneSet::from(!rope.grips().is_empty()) << lane;
        }
        if self.gripping == 0 {
            return self.grips[..count].fill(Default::default());
        }
        let none = Default::default();
        let columns = Columns::new(ropes, &none, |rope| rope.grips());
        for (index, row) in self.grips[..count].iter_mut().enumerate() {
            let stored = columns.at(index);
            let (rest, last) = gather!(simd, stored, |own| {
                let [first, second] = own.pressed.map(f32::from_bits);
                [own.stiffness[0], own.stiffness[1], first, second]
            });
            let rest = [(rest.x, rest.z), (rest.y, last)];
            for (kind, (grip, (stiffness, pressed))) in row.iter_mut().zip(rest).enumerate() {
                let (stretch, force) =
                    gather!(simd, stored, |own| quad(own.springs[kind].0, own.springs[kind].1));
                grip.stretch.set(stretch);
                grip.force.set(force);
                grip.stiffness.set(stiffness);
                grip.pressed = pressed.to_array().map(f32::to_bits);
                grip.pressed_before = grip.pressed;
            }
        }
    }

    /// Writes back the grips of the lanes that are `done`.
    #[inline(always)]
    pub(super) fn store<S: Simd>(&self, simd: S, ropes: &mut [TakenRope], done: LaneSet) {
        let mut lanes: [&mut [Grip]; LANES] = Default::default();
        let mut count = 0;
        for (lane, (_, rope)) in ropes.iter_mut().enumerate().filter(|own| done >> own.0 & 1 == 1) {
            let kept = if self.gripping >> lane & 1 == 1 { rope.ids.len() } else { 0 };
            if let Some(cache) = &mut rope.contact_cache {
                cache.grips.resize(kept, Default::default());
                (lanes[lane], count) = (&mut cache.grips, count.max(kept));
            }
        }
        for (index, [first, second]) in self.grips[..count].iter().enumerate() {
            let springs = [
                first.stretch.get(simd).scatter(first.force.get(simd)),
                second.stretch.get(simd).scatter(second.force.get(simd)),
            ];
            let (x, y) = (first.stiffness.get(simd), second.stiffness.get(simd));
            let z = Lanes(first.pressed.map(f32::from_bits)).get(simd);
            let rest =
                Wide3 { x, y, z }.scatter(Lanes(second.pressed.map(f32::from_bits)).get(simd));
            for (lane, grips) in lanes.iter_mut().enumerate() {
                let (Some(own), [a, b, c, d]) = (grips.get_mut(index), rest[lane]) else {
                    continue;
                };
                let springs = [split(springs[0][lane]), split(springs[1][lane])];
                *own = Grip { springs, stiffness: [a, b], pressed: [c.to_bits(), d.to_bits()] };
            }
        }
    }

    /// How many contacts each lane has.
    #[inline(always)]
    pub(super) fn counts(&self) -> [u32; LANES] {
        let mut counts = [0; LANES];
        for contact in &self.list {
            for (lane, count) in counts.iter_mut().enumerate() {
                *count += u32::from(u32::from(contact.lanes) & 1 << lane != 0);
            }
        }
        counts
    }

    /// For each lane, one more than the first row with a segment's contact, or 0 if it has none.
    #[inline(always)]
    pub(super) fn first_edges(&self) -> [u8; LANES] {
        let mut rows = [u8::MAX; LANES];
        for contact in self.list.iter().filter(|contact| contact.on_segment) {
            lanes_in(contact.lanes).for_each(|lane| rows[lane] = rows[lane].min(contact.row as u8));
        }
        rows.map(|row| row.wrapping_add(1))
    }
}
