//! What a rope does once a kernel has stepped it.

use crate::soft::model::part::Part;
use crate::soft::model::rope::RopeState;
use crate::soft::model::stepping::Stepping;
use crate::soft::model::store::Store;

/// Turns its marks. It is called while the rope is in the cache.
#[inline]
pub(crate) fn finish_rope(rope: &mut RopeState, flat: bool) {
    if !rope.stepping.faulted {
        rope.follow_marks(flat);
    }
}

/// Clears whatever a step that overflowed may have spoiled.
pub(crate) fn clear_fault(store: &mut Store, part: Part) {
    *store.stepping_mut(part) =
        Stepping { counts: store.stepping(part).counts, ..Stepping::default() };
    *store.contact_cache_mut(part) = None;
    store.particles_mut(part).update_all(|_, node| node.scaled_mass = 0.0);
    match part {
        Part::Rope(key) => {
            let rope = store.rope_mut(key);
            rope.segments.iter_mut().for_each(|segment| segment.tension = 0.0);
            rope.reel = None;
        }
        Part::Body(key) => {
            let body = store.body_mut(key);
            (body.spin, body.mean_spin, body.spin_rate, body.engine_motion) = Default::default();
        }
        Part::Cloth(_) | Part::Loose(_) => {}
    }
}
