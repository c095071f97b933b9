//! Breaks the symmetry that would let a perfectly straight rope stand like a column.

use crate::soft::model::{RawRope, RopeState};
use glam::Vec3;

/// A compression is rounding if it would move a segment's mass by less than this fraction of its
/// length in a step.
pub(crate) const LEAST_COMPRESSION: f32 = 1e-5;

/// Nudges sideways, in the xy plane, each particle between two compressed segments that are in
/// line.
pub(crate) fn nudge(rope: &mut RopeState, dt: f32) {
    // A column touches only at its ends. Friction can squeeze a rope that lies straight on a floor.
    let contacts = rope.contact_cache.iter().flat_map(|contact_cache| &contact_cache.contacts);
    let is_lying = contacts.filter(|contact| contact.pressed).nth(2).is_some()
        || rope
            .grips()
            .iter()
            .flat_map(|grip| grip.pressed)
            .filter(|&bits| bits != 0)
            .nth(2)
            .is_some();
    if is_lying || rope.rod.is_some() || rope.properties.rigidity > 0.0 || rope.is_posed() {
        return;
    }
    let (size, density) = (rope.properties.mean_length, rope.properties.density);
    let least = -LEAST_COMPRESSION * density * size * size / (dt * dt);
    for index in 1..rope.segments().len() {
        if rope.segments()[index - 1].load >= least || rope.segments()[index].load >= least {
            continue;
        }
        let [before, here, after] =
            [index - 1, index, index + 1].map(|at| rope.nodes()[at].exact());
        let (along, next) = (here - before, after - here);
        let in_line =
            along.cross(next).length_squared() < 1e-12 * along.dot(next) * along.dot(next);
        if in_line && !rope.nodes()[index].is_pinned() {
            let along = along.as_vec3();
            let beside = Vec3::new(along.z - along.y, along.x, 0.0);
            // The nudges are uneven, so that the rope folds and does not zigzag into a stack.
            let fraction = [1e-3, 0.0, -7e-4, 2e-4, -5e-4][index % 5];
            rope.raw_mut().nodes[index].kick(beside * (fraction / dt));
        }
    }
}
