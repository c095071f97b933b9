//! Ropes, sticks, particles and the edges of cloth, as the capsules that a query meets.

use super::geometry::nearest_fraction;
use super::spot::{Found, Spot};
use crate::common::math::from_dvec;
use crate::soft::model::{ClothId, Node, Part, ParticleId, RopeId, State, StickId};
use glam::DVec3;

/// A segment with a thickness. A ball is one of no length.
#[derive(Clone, Copy)]
pub(super) struct Capsule {
    pub(super) found: Found,
    pub(super) particles: [ParticleId; 2],
    pub(super) ends: [DVec3; 2],
    pub(super) radius: f64,
}

impl Capsule {
    pub(super) fn gap(&self, point: DVec3) -> f64 {
        let [a, b] = self.ends;
        point.distance(a.lerp(b, nearest_fraction(self.ends, point))) - self.radius
    }

    pub(super) fn spot<const D: usize>(&self, seen_from: DVec3, distance: f64) -> Spot<D> {
        let along = nearest_fraction(self.ends, seen_from);
        let center = self.ends[0].lerp(self.ends[1], along);
        let (normal, mut found) = ((seen_from - center).normalize_or_zero(), self.found);
        if let Found::Rope { share, .. } = &mut found
            && self.particles[0] != self.particles[1]
        {
            *share = along as f32;
        }
        Spot {
            found,
            particle: self.particles[usize::from(along > 0.5)],
            point: from_dvec(center + normal * self.radius),
            normal: from_dvec(normal),
            distance: distance.max(0.0) as f32,
        }
    }
}

impl State {
    pub(super) fn each_capsule(&self, mut visit: impl FnMut(Capsule)) {
        let store = &self.store;
        let drawn = |particle| {
            self.drawing(store.address(particle).part).of(store.node(particle)).as_dvec3()
        };
        let ball = |found, particle, node: Node| Capsule {
            found,
            particles: [particle; 2],
            ends: [drawn(particle); 2],
            radius: node.radius.into(),
        };
        for (key, rope) in store.ropes().iter() {
            let (nodes, radius) = (store.particles(Part::Rope(key)), rope.properties.radius);
            let drawing = self.drawing(Part::Rope(key));
            let on = |segment, share| Found::Rope { rope: RopeId(key), segment, share };
            for (segment, pair) in nodes.pairs().enumerate() {
                visit(Capsule {
                    found: on(segment, 0.0),
                    particles: [rope.ids[segment], rope.ids[segment + 1]],
                    ends: pair.map(|node| drawing.of(node).as_dvec3()),
                    radius: radius.into(),
                });
            }
            for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.radius > radius) {
                let segment = index.min(nodes.len() - 2);
                visit(ball(on(segment, (index - segment) as f32), rope.ids[index], node));
            }
        }
        for (key, cloth) in store.cloths().iter() {
            let (nodes, drawing) =
                (store.particles(Part::Cloth(key)), self.drawing(Part::Cloth(key)));
            for ends in cloth.edges.iter().map(|edge| edge.ends.map(|end| end as usize)) {
                visit(Capsule {
                    found: Found::Cloth { cloth: ClothId(key) },
                    particles: ends.map(|end| cloth.ids[end]),
                    ends: ends.map(|end| drawing.of(nodes.get(end)).as_dvec3()),
                    radius: cloth.properties.radius.into(),
                });
            }
        }
        for (_, loose) in store.loose_particles().iter() {
            visit(ball(Found::Particle, loose.id, store.node(loose.id)));
        }
        for (key, link) in store.links().iter() {
            if let Some(particles) = link.stick_ends() {
                let ends = particles.map(drawn);
                visit(Capsule {
                    found: Found::Stick { stick: StickId(key) },
                    particles,
                    ends,
                    radius: 0.0,
                });
            }
        }
    }
}
