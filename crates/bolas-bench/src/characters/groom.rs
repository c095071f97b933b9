//! Long hair, combed over the sprinter's skull.

use super::clip::{Limb, noise};
use super::sprinter::{RIBS, SHOULDERS, SKULL};
use glam::{Vec3, vec3};

pub(crate) const RADIUS: f32 = 0.003;
pub(crate) const COLLIDERS: [Limb; 3] = [SKULL, SHOULDERS, RIBS];

/// 200 strands of 6 segments, in the head's frame. They grow in 8 rows, and leave the face clear.
pub(crate) fn strands() -> Vec<Vec<Vec3>> {
    let strand = |index: usize| {
        let (row, column) = ((index / 25) as f32, (index % 25) as f32);
        let bearing = (column - 12.0 + noise(index)) * 0.16;
        let outward = vec3(bearing.sin(), 0.0, -bearing.cos());
        // Higher rows lie over lower ones.
        let layer = SKULL.radius + 0.035 - 0.002 * row;
        // The strand follows a meridian to the skull's equator, and then falls straight.
        let point = |joint: usize| {
            let arc = layer * (0.2 + 0.16 * row) + 0.05 * joint as f32;
            let polar = (arc / layer).min(std::f32::consts::FRAC_PI_2);
            let height = layer * polar.cos() - (arc - layer * polar);
            SKULL.ends[0] + outward * (layer * polar.sin()) + Vec3::Y * height
        };
        (0..=6).map(point).collect()
    };
    (0..200).map(strand).collect()
}
