//! Ropes that have been taken out of the store for a step, and their prefetching.

use crate::common::arena::Key;
use crate::common::lanes::LANES;
use crate::common::simd::prefetch;
use crate::soft::model::{RawRope, RopeState};
use std::slice;

/// A rope that is out of the world for a step.
pub(crate) type TakenRope = (Key, Box<RopeState>);

/// Whether ropes like the first are so many that they are not still in the cache from the last step.
pub(super) fn outgrow_cache(ropes: &[TakenRope]) -> bool {
    const CACHED_PARTICLES: usize = 2000;
    ropes.first().is_some_and(|(_, first)| first.ids.len() * ropes.len() > CACHED_PARTICLES)
}

/// Prefetches the next batch's short lists, a few ropes at a time, while this batch is solved.
pub(super) struct Prefetcher<'a>(std::slice::Iter<'a, TakenRope>);

impl<'a> Prefetcher<'a> {
    pub(super) fn new(later: &'a [TakenRope]) -> Self {
        // A record must be in the cache a batch before what it holds the address of.
        let batch = |ahead: usize| later.chunks(LANES).nth(ahead).unwrap_or_default().iter();
        batch(2).for_each(|(_, rope)| prefetch(slice::from_ref(&**rope)));
        for (_, rope) in batch(1) {
            rope.mount.iter().for_each(|own| prefetch(slice::from_ref(&**own)));
            rope.contact_cache.iter().for_each(|own| prefetch(slice::from_ref(&**own)));
        }
        Self(batch(0))
    }

    pub(super) fn fetch(&mut self, ropes: usize) {
        for (_, rope) in self.0.by_ref().take(ropes) {
            prefetch(rope.segments());
            prefetch(rope.rest_pose());
            prefetch(rope.springs());
            prefetch(rope.grips());
        }
    }
}
