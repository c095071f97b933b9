//! Ropes that have been taken out of the store for a step, and their prefetching.

use crate::common::arena::Key;
use crate::common::lanes::LANES;
use crate::common::simd::prefetch;
use crate::soft::model::{RawRope, RopeState};

/// A rope that is out of the world for a step.
pub(crate) type TakenRope = (Key, Box<RopeState>);

/// Prefetches the next batch's ropes, a few at a time, while this batch is solved.
pub(super) struct Prefetcher<'a>(std::slice::Iter<'a, TakenRope>);

impl<'a> Prefetcher<'a> {
    pub(super) fn new(later: &'a [TakenRope]) -> Self {
        let (next, beyond) = later.split_at(LANES.min(later.len()));
        // A rope must be in the cache a batch before its lists, since it holds their addresses.
        beyond.iter().take(LANES).for_each(|(_, rope)| prefetch(std::slice::from_ref(&**rope)));
        Self(next.iter())
    }

    pub(super) fn fetch(&mut self, ropes: usize) {
        for (_, rope) in self.0.by_ref().take(ropes) {
            prefetch(rope.segments());
        }
    }
}
