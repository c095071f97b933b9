//! Finds the pairs of boxes that overlap, by sweep and prune, eight boxes at a time.
//!
//! One sweep through a dense heap would test most pairs, so that is first cut into strips.

use crate::common::lanes::{LANES, Mask, Wide, lanes_in, set_of};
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
/// A strip is at least this many mean boxes wide, and holds at least this many boxes on average.
const STRIP_WIDTH: f32 = 2.0;
const STRIP_BOXES: usize = 300;
const MAX_STRIPS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Overlaps {
    /// Each box's least and greatest corner.
    pub(crate) boxes: Vec<[Vec3; 2]>,
    /// The indices of two boxes, with the lower first.
    pub(crate) pairs: Vec<Pair>,
    /// The boxes in order along the longest axis, and the first and last strip of each.
    order: Vec<Pair>,
    strips: Vec<[u8; 2]>,
    /// The boxes of one strip in that order, and each of their six coordinates.
    within: Vec<u32>,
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

        let [next, last] = [1, 2].map(|turn| (axis + turn) % 3);
        let across = if (high - low)[next] >= (high - low)[last] { next } else { last };
        let (width, count) = (high[across] - low[across], self.boxes.len());
        let widths: f32 = self.boxes.iter().map(|own| own[1][across] - own[0][across]).sum();
        let strips = ((width * count as f32 / (STRIP_WIDTH * widths)) as usize)
            .min(count / STRIP_BOXES)
            .clamp(1, MAX_STRIPS);
        let per_width = strips as f32 / width;
        let strip_of = |corner: Vec3| {
            (((corner[across] - low[across]) * per_width) as u8).min(strips as u8 - 1)
        };
        self.strips.clear();
        self.strips.extend(self.boxes.iter().map(|own| own.map(strip_of)));

        self.pairs.clear();
        let mut tests = 0;
        for strip in 0..strips as u8 {
            let is_within = |&index: &u32| {
                let [first, last] = self.strips[index as usize];
                (first..=last).contains(&strip)
            };
            self.within.clear();
            self.within.extend(self.order.iter().map(|own| own.second()).filter(is_within));
            for (place, list) in self.sorted.iter_mut().enumerate() {
                let (side, axis) = (place / 3, (axis + place) % 3);
                list.clear();
                list.extend(
                    self.within
                        .iter()
                        .map(|&own| self.boxes[own as usize][side].as_ref()[axis] - low[axis]),
                );
                list.extend([f32::INFINITY; LANES]);
            }
            dispatch!(level(), simd => self.sweep(simd, strip, filter, &mut tests));
        }
    }

    #[inline(always)]
    fn sweep<S: Simd>(
        &mut self,
        simd: S,
        strip: u8,
        filter: Option<&dyn Fn(u32, u32) -> bool>,
        tests: &mut usize,
    ) {
        let (sorted, count) = (&self.sorted, self.order.len());
        let is_first = |index: u32| self.strips[index as usize][0] == strip;
        for (place, &own) in self.within.iter().enumerate() {
            let most =
                if filter.is_some() { MAX_PAIRS * count } else { self.pairs.len() + MAX_PAIRS };
            let mut corners = [Wide::splat(simd, 0.0); 6];
            for (corner, list) in corners.iter_mut().zip(sorted) {
                *corner = Wide::splat(simd, list[place]);
            }
            let mut next = place + 1;
            while next < self.within.len()
                && sorted[0][next] <= sorted[3][place]
                && self.pairs.len() < most
                && *tests / MAX_TESTS < count
            {
                let mut overlaps = Mask::splat(simd, true);
                for axis in 0..3 {
                    let low = Wide::from_slice(simd, &sorted[axis][next..next + LANES]);
                    let high = Wide::from_slice(simd, &sorted[axis + 3][next..next + LANES]);
                    overlaps &= low.simd_le(corners[axis + 3]) & high.simd_ge(corners[axis]);
                }
                let lanes =
                    set_of(overlaps) & u8::MAX >> (next + LANES).saturating_sub(self.within.len());
                for other in lanes_in(lanes).map(|lane| self.within[next + lane]) {
                    let (low, high) = (own.min(other), own.max(other));
                    // A pair is listed in the first strip that holds both.
                    if (is_first(own) | is_first(other))
                        && filter.is_none_or(|filter| filter(low, high))
                    {
                        self.pairs.push(Pair::new(low, high));
                    }
                    *tests += 1;
                }
                next += LANES;
            }
        }
    }
}
