//! The contact that Godot's own physics finds between a ball and a part.

use super::step::Step;
use crate::common::shape::{Closest, Core};
use crate::flight::predict::part::Part;
use glam::DVec3;

/// In 2D, a corner whose normal is within this cosine of a face's counts as that face.
const ON_FACE: f64 = 0.99998;

/// How many roundings of its length make the error in a point on a face.
const FACE_ERROR: f64 = 2.0;

/// The gap to a part from `center`.
pub(super) fn gap<const D: usize>(part: &Part, center: DVec3, time: f64) -> Closest {
    let gap = part.gap::<D>(center, time);
    if D == 2 && gap.corner {
        let pose = part.pose_at(time);
        if let Some(face) = face_along(&part.core, pose.unturn(gap.normal)) {
            return Closest { normal: pose.turn(face), ..gap };
        }
    }
    gap
}

/// The normal of the face of a 2D shape that a direction counts as, if there is one.
fn face_along(core: &Core, direction: DVec3) -> Option<DVec3> {
    let (corners, up): (&[DVec3], _) = match core {
        Core::Cuboid { .. } => {
            return (direction.abs().max_element() > ON_FACE).then(|| direction.round());
        }
        Core::Polygon(polygon) => (polygon.corners(), polygon.normal()),
        Core::Segment { from, to } => (&[*from, *to], DVec3::Z),
        _ => return None,
    };
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut normals = edges.map(|(from, to)| (to - from).cross(up).normalize_or_zero());
    normals.find(|normal| normal.dot(direction) > ON_FACE)
}

/// The error in the speed with which a ball leaves a contact. The engine takes the normal from the
/// difference of two points that are `depth` apart, with coordinates of up to `size`, so a shallow
/// contact magnifies their rounding. In 2D it finds one of them from the ends of a face.
pub(super) fn speed_error<const D: usize>(
    step: &Step,
    part: &Part,
    velocity: DVec3,
    depth: f64,
    size: f64,
) -> f64 {
    let size = if D == 2 { size.max(FACE_ERROR * part.extent()) } else { size };
    step.normal_error(size, depth) * velocity.length()
}
