//! The parts of an island, and where their particles, edges and faces lie in its lists.

use crate::common::shape::Bounds;
use crate::soft::collision::{SoftFilter, length_scale};
use crate::soft::model::{
    Environment, Part, ParticleId, ParticleMaterial, RawAccess, RawRope, Store,
};
use std::ops::{Deref, Range};

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub(super) part: Part,
    pub(super) first: usize,
    pub(super) count: usize,
    pub(super) edges: Range<usize>,
    pub(super) faces: Range<usize>,
    /// Its range in the island's list of pinned particles.
    pub(super) pins: Range<usize>,
    pub(super) angular: Option<usize>,
    pub(super) material: ParticleMaterial,
    /// A rope that does also hits the others that do.
    pub(super) hits_itself: bool,
    pub(super) filter: SoftFilter,
    /// Its usual edge length.
    pub(super) size: f32,
    /// The radius of its edges and faces, and that of its thickest particle.
    pub(super) radius: f32,
    pub(super) widest: f32,
    /// Its edges are at most about this many times their rest length.
    pub(super) extension: f32,
    /// Its highest speed through the air.
    pub(super) airspeed: f32,
    /// The speed that any of its particles may pick up within the step.
    pub(super) speed_margin: f32,
    /// Where it may be during the step, if there are obstacles there.
    pub(super) region: Option<Bounds>,
    /// Its candidate pairs with obstacles and with itself, once the step has been run.
    pub(super) contacts: usize,
}

impl Member {
    pub(super) fn range(&self) -> Range<usize> {
        self.first..self.first + self.count
    }
}

/// The members are in the store's order, which puts cloths last.
#[derive(Clone, Debug, Default)]
pub(super) struct Members {
    pub(super) list: Vec<Member>,
    /// Whether the world is 2D.
    pub(super) flat: bool,
    /// For each place in the store from the lowest on, its member's first particle and its index.
    lowest: usize,
    at_place: Vec<[u32; 2]>,
}

impl Deref for Members {
    type Target = [Member];

    fn deref(&self) -> &[Member] {
        &self.list
    }
}

impl Members {
    pub(super) fn read(&mut self, store: &Store, parts: &[Part], environment: &Environment<'_>) {
        debug_assert!(parts.is_sorted(), "cloths must come last");
        self.list.clear();
        self.flat = environment.flat;
        self.lowest = store.place_of(parts[0]);
        self.at_place.resize(store.place_of(parts[parts.len() - 1]) + 1 - self.lowest, [0; 2]);
        let (mut first, mut first_edge, mut first_face) = (0, 0, 0);
        for &part in parts {
            let own = store.part(part);
            let (edges, faces, size, radius, hits_itself) = match part {
                Part::Cloth(key) => {
                    let cloth = store.cloth(key);
                    let properties = &cloth.properties;
                    (
                        cloth.edges.len(),
                        cloth.faces.len(),
                        properties.mean_length,
                        properties.radius,
                        properties.hits_itself,
                    )
                }
                Part::Rope(key) => {
                    let rope = store.rope(key);
                    (
                        rope.segments().len(),
                        0,
                        rope.properties.mean_length,
                        rope.properties.radius,
                        rope.properties.hits_ropes,
                    )
                }
                _ => (0, 0, length_scale(&own.nodes[0], environment), own.nodes[0].radius, false),
            };
            self.at_place[store.place_of(part) - self.lowest] =
                [first as u32, self.list.len() as u32];
            self.list.push(Member {
                part,
                first,
                count: own.nodes.len(),
                edges: first_edge..first_edge + edges,
                faces: first_face..first_face + faces,
                pins: 0..0,
                angular: None,
                material: *own.material,
                hits_itself,
                filter: SoftFilter::of(store, part),
                size,
                radius,
                widest: radius,
                extension: 1.0,
                airspeed: 0.0,
                speed_margin: 0.0,
                region: None,
                contacts: 0,
            });
            first += own.nodes.len();
            (first_edge, first_face) = (first_edge + edges, first_face + faces);
        }
    }

    pub(super) fn cloths(&self) -> &[Member] {
        &self.list[self.list.partition_point(|member| !matches!(member.part, Part::Cloth(_)))..]
    }

    pub(super) fn of(&self, store: &Store, part: Part) -> Option<&Member> {
        let [_, index] = self.at_place.get(store.place_of(part).checked_sub(self.lowest)?)?;
        self.list.get(*index as usize).filter(|member| member.part == part)
    }

    /// The index among the points of a particle, which must be in this island.
    #[inline]
    pub(super) fn point_of(&self, store: &Store, particle: ParticleId) -> usize {
        let address = store.address(particle);
        (self.at_place[store.place_of(address.part) - self.lowest][0] + address.index) as usize
    }

    pub(super) fn owner_of(&self, point: usize) -> &Member {
        &self.list[self.list.partition_point(|member| member.first <= point) - 1]
    }
}
