//! Finds the pairs of boxes that overlap, by sweep and prune, eight boxes at a time.

use crate::common::lanes::{LANES, Wide, lanes_in, set_of};
use crate::common::pairs::Pair;
use crate::common::simd::{dispatch, level};
use fearless_simd::prelude::*;
use glam::Vec3;

/// A box is paired with at most this many of those after it. Things that all lie in one place would
/// otherwise pair everything with everything.
const MAX_PAIRS: usize = 64;
/// With a filter the limit is on the average, since one large box may hold many small ones. So is
/// this limit on the tests of the filter.
const MAX_TESTS: usize = 16 * MAX_PAIRS;

#[derive(Clone, Debug, Default)]
pub(crate) struct Overlaps {
    /// Each box's least and greatest corner.
    pub(crate) boxes: Vec<[Vec3; 2]>,
    /// The indices of two boxes, with the lower first, in order.
    pub(crate) pairs: Vec<Pair>,
    /// The boxes in order along the longest axis, and each of their six coordinates in that order.
    order: Vec<Pair>,
    sorted: [Vec<f32>; 6],
}

impl Overlaps {
    /// Lists the pairs that overlap, or with a `filter` only those whose indices pass it.
    pub(crate) fn find(&mut self, filter: Option<&dyn Fn(u32, u32) -> bool>) {
        let [low, high] = self.boxes.iter().fold([Vec3::MAX, Vec3::MIN], |whole, own| {
            [whole[0].min(own[0]), whole[1].max(own[1])]
        });
        let axis = (high - low).max_position();
        self.order.clear();
        // The bits of numbers that are not negative are in the same order as the numbers.
        let key = |own: &[Vec3; 2]| (own[0][axis] - low[axis]).abs().to_bits();
        self.order.extend((0..).zip(&self.boxes).map(|(index, own)| Pair::new(key(own), index)));
        self.order.sort_unstable();
        for (place, list) in self.sorted.iter_mut().enumerate() {
            let (side, axis) = (place / 3, (axis + place) % 3);
            list.clear();
            list.extend(
                self.order
                    .iter()
                    .map(|own| self.boxes[own.second() as usize][side][axis] - low[axis]),
            );
            list.extend([f32::INFINITY; LANES]);
        }
        self.pairs.clear();
        dispatch!(level(), simd => self.sweep(simd, filter));
        self.pairs.sort_unstable();
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, filter: Option<&dyn Fn(u32, u32) -> bool>) {
        let (sorted, count, mut tests) = (&self.sorted, self.order.len(), 0);
        for (place, own) in self.order.iter().enumerate() {
            let most =
                if filter.is_some() { MAX_PAIRS * count } else { self.pairs.len() + MAX_PAIRS };
            let mut next = place + 1;
            while next < self.order.len()
                && sorted[0][next] <= sorted[3][place]
                && self.pairs.len() < most
                && tests / MAX_TESTS < count
            {
                let mut lanes = u8::MAX >> (next + LANES).saturating_sub(self.order.len());
                for axis in 0..3 {
                    let low = Wide::from_slice(simd, &sorted[axis][next..next + LANES]);
                    let high = Wide::from_slice(simd, &sorted[axis + 3][next..next + LANES]);
                    lanes &= set_of(
                        low.simd_le(Wide::splat(simd, sorted[axis + 3][place]))
                            & high.simd_ge(Wide::splat(simd, sorted[axis][place])),
                    );
                }
                for other in lanes_in(lanes).map(|lane| self.order[next + lane].second()) {
                    let (low, high) = (own.second().min(other), own.second().max(other));
                    if filter.is_none_or(|filter| filter(low, high)) {
                        self.pairs.push(Pair::new(low, high));
                    }
                    tests += 1;
                }
                next += LANES;
            }
        }
    }
}
