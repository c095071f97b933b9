//! Points and rays against the flat sides of a cloth's triangles. Their edges are capsules.

use super::capsules::Capsule;
use super::spot::Found;
use crate::soft::collision::pierce;
use crate::soft::model::{ClothId, Part, ParticleId, State};
use glam::DVec3;

pub(super) struct Face {
    cloth: ClothId,
    particles: [ParticleId; 3],
    corners: [DVec3; 3],
    normal: DVec3,
    radius: f64,
}

impl Face {
    /// A ball as thick as the cloth, at the point with these weights.
    fn ball(&self, weights: [f64; 3]) -> Capsule {
        let center = (0..3).map(|corner| self.corners[corner] * weights[corner]).sum();
        let particles = [self.particles[DVec3::from(weights).max_position()]; 2];
        Capsule {
            found: Found::Cloth { cloth: self.cloth },
            particles,
            ends: [center; 2],
            radius: self.radius,
        }
    }

    /// The part of it that is straight below or above a point.
    pub(super) fn under(&self, point: DVec3) -> Option<Capsule> {
        Some(self.ball(pierce(self.corners, point, self.normal)?.1))
    }

    /// The `t` at which a ray of some thickness first touches a side, and the part that it touches.
    pub(super) fn enter(&self, from: DVec3, path: DVec3, thickness: f64) -> Option<(f64, Capsule)> {
        let (height, reach) = (self.normal.dot(from - self.corners[0]), self.radius + thickness);
        if height.abs() <= reach {
            return Some((0.0, self.under(from)?));
        }
        let (t, weights) = pierce(self.corners, from - self.normal * reach.copysign(height), path)?;
        (0.0..=1.0).contains(&t).then(|| (t, self.ball(weights)))
    }
}

impl State {
    pub(super) fn each_face(&self, mut visit: impl FnMut(Face)) {
        for (key, cloth) in self.store.cloths().iter() {
            let (nodes, drawing) =
                (self.store.particles(Part::Cloth(key)), self.drawing(Part::Cloth(key)));
            for face in cloth.faces.iter().map(|face| face.map(|node| node as usize)) {
                let corners = face.map(|node| drawing.of(nodes.get(node)).as_dvec3());
                let normal =
                    (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
                let (particles, radius) =
                    (face.map(|node| cloth.ids[node]), cloth.properties.radius.into());
                visit(Face { cloth: ClothId(key), particles, corners, normal, radius });
            }
        }
    }
}
