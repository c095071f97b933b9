//! Tells whether a rope can be given a new path without passing through an obstacle.

use super::piece::Piece;
use super::probe::pierce;
use crate::common::shape::Bounds;
use crate::soft::model::{Environment, ParticleMaterial};
use glam::DVec3;

/// Whether an obstacle's edge passes through a triangle, at a time on the obstacles' clock. A rope
/// along two of its sides may be swapped for one along the third only if none does.
pub(crate) fn encloses_edge(
    corners: [DVec3; 3],
    material: &ParticleMaterial,
    environment: &Environment<'_>,
    time: f64,
) -> bool {
    let (Some(colliders), flat) = (environment.colliders, environment.flat) else { return false };
    let (region, mut encloses) = (Bounds::around(corners), false);
    colliders.visit(material.scope, &region, [time; 2], &mut |id, solid| {
        if encloses || !material.layers.has(solid.layer) {
            return;
        }
        let piece = Piece::at(id, solid, time);
        let local = corners.map(|corner| piece.poses[0].local(corner));
        piece.edges(flat, |[from, to]| {
            let found = pierce(local, from, if flat { DVec3::Z } else { to - from });
            encloses |= found.is_some_and(|(along, _)| flat || (0.0..=1.0).contains(&along));
        });
    });
    encloses
}
