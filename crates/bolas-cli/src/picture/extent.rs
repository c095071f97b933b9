//! What the picture has to show: all that moves, and the scenery near it.

use super::geometry::{Bounds, point};
use super::shape::Shape;
use bolas_scene::internal::{Outline, Recording};
use glam::DVec3;

/// The box that must fit, and the box around the same things without their thickness, which tells
/// whether a 3D scene lies in a plane. `action` is the box around all that moves.
pub(super) fn extent(recording: &Recording, action: Bounds) -> (Bounds, Bounds) {
    let scenery = &recording.scenery;
    let end = recording.steps as f64 * recording.dt;
    let colliders = scenery.colliders.iter().flat_map(|collider| {
        let key_times = collider.route.keys.iter().map(|&(time, _)| time.clamp(0.0, end));
        let carried = collider
            .carrier
            .iter()
            .flat_map(move |_| (1..=32).map(move |part| end * f64::from(part) / 32.0));
        key_times.chain(carried).map(move |time| Shape::of(recording, collider, time))
    });
    let balls: Vec<_> = (scenery.planets.iter())
        .map(|planet| Outline::Capsule {
            from: planet.position,
            to: planet.position,
            radii: [planet.radius; 2],
        })
        .collect();
    let still = scenery.regions.iter().map(|region| &region.outline).chain(&balls);
    let shapes: Vec<_> = colliders.chain(still.map(Shape::unmoved)).collect();

    let mut action = action;
    if action.is_empty() || action.size() == DVec3::ZERO {
        action = shapes.iter().fold(action, |all, shape| all.union(shape.bounds()));
    }
    if action.is_empty() {
        action = Bounds::around([DVec3::ZERO]);
    }
    let reach = action.size().length();
    let (mut room, mut centers, mut walls) = (action, action, Vec::new());
    for shape in shapes {
        let bounds = shape.bounds();
        if !bounds.is_empty() && bounds.size().length() <= 2.0 * reach {
            if bounds.distance(action) <= 0.6 * reach {
                room = room.union(bounds);
                centers = centers.union(Bounds::around([bounds.center()]));
            }
        } else {
            // A floor or a wall is too large to fit, so only its nearest point is included.
            let near = Bounds::around([shape.nearest(action.center())]);
            if near.distance(action) <= 0.6 * reach {
                (room, centers) = (room.union(near), centers.union(near));
                walls.push(near.min);
            }
        }
    }
    // A 3D room ends at its floor and walls, though a post may be sunk into them.
    for wall in walls.into_iter().filter(|_| recording.dimension == 3) {
        let offset = wall - action.center();
        let axis = offset.abs().max_position();
        let is_square = offset[axis].abs() > 0.9999 * offset.length();
        if is_square && wall[axis] <= action.min[axis] {
            room.min[axis] = wall[axis];
        } else if is_square && wall[axis] >= action.max[axis] {
            room.max[axis] = wall[axis];
        }
    }
    if let Some(corners) = scenery.picture.view {
        room = Bounds::around(corners.map(point));
    }
    // A lone point, or something too small to tell from one where it is, still needs a scale.
    let least = room.center().length() * 1e-9;
    if room.size().max_element() <= least.max(1e-20) {
        room = room.grown(least.max(1.0));
    }
    (room, centers)
}
