//! A cloth's state: particles under a triangle mesh.

use super::contact_cache::ContactCache;
use super::ids::ParticleId;
use super::material::ParticleMaterial;
use super::mount::Mount;
use super::node::Node;
use super::stepping::Stepping;
use crate::common::pairs::Pair;
use crate::common::reuse::reusing_clone;
use glam::Vec3;

/// An edge of the mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClothEdge {
    /// Its two particles, with the lower index first.
    pub(crate) ends: [u32; 2],
    /// The total area of the faces that share it.
    pub(crate) area: f32,
    /// Whether it crosses a polygon, and so resists shear and not stretch.
    pub(crate) is_diagonal: bool,
    /// Whether all of those faces were given as triangles. In 3D, such an edge may be squeezed, which
    /// stands for wrinkles that are finer than the mesh.
    pub(crate) wrinkles: bool,
    /// The mean force over the last step.
    pub(crate) load: f32,
}

/// Flags for a face's three sides. Bit k is for the side from corner k to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sides {
    pub(crate) diagonal: u8,
    /// A severed side no longer joins the face to its neighbour. Bit 3 + k is set if the last stroke
    /// that entered the face and stopped there passed nearest to corner k.
    pub(crate) severed: u8,
}

/// A vertex of the mesh that is drawn. Several share a particle at a seam.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    pub(crate) node: u32,
    /// The definition's vertex that it is, or was torn from.
    pub(crate) source: u32,
    pub(crate) uv: [f32; 2],
}

/// Where the pose has a particle: the centre of its distance limit, and where its spring pulls it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PoseTarget {
    /// How far from there it may be.
    pub(crate) max_distance: f32,
    /// The position that the caller gave for the end of the last frame, and of this one. On an
    /// anchor, the mount's rest pose stands in for the first.
    pub(crate) framed: [Vec3; 2],
    /// The position at the start and at the end of the last step.
    pub(crate) stepped: [Vec3; 2],
}

/// Where the last stroke stopped inside a cloth, so that the next can go on from the same material.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StrokeEnd {
    pub(crate) face: u32,
    /// The weights of the face's corners.
    pub(crate) weights: Vec3,
    /// Where that point was then.
    pub(crate) position: Vec3,
}

/// What a cloth is made of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClothProperties {
    /// The side of a square with the cloth's area. `mean_length` is the mean rest length of an
    /// edge.
    pub(crate) size: f32,
    pub(crate) mean_length: f32,
    /// Mass per area, without weights.
    pub(crate) density: f32,
    pub(crate) radius: f32,
    /// Strain for a newton on each unit of width.
    pub(crate) compliance: f32,
    /// The shear stiffness, the viscosity and the bending stiffness, each per unit of width.
    pub(crate) shear: f32,
    pub(crate) viscosity: f32,
    pub(crate) rigidity: f32,
    pub(crate) lift: f32,
    pub(crate) break_force: f32,
    pub(crate) hits_itself: bool,
}

#[derive(Debug)]
pub(crate) struct ClothState {
    pub(crate) stepping: Stepping,
    /// Outside the model, [`Store::particles`](super::Store::particles) reads them.
    pub(super) nodes: Vec<Node>,
    pub(crate) ids: Vec<ParticleId>,
    /// Each particle's place in the shape at rest.
    pub(crate) rest: Vec<Vec3>,
    /// `faces` has each triangle's particles, and `triangles` has its drawn vertices.
    pub(crate) faces: Vec<[u32; 3]>,
    pub(crate) triangles: Vec<[u32; 3]>,
    pub(crate) sides: Vec<Sides>,
    pub(crate) vertices: Vec<Vertex>,
    /// How many vertices the definition had.
    pub(crate) source_count: u32,
    /// The definition's faces that were left out.
    pub(crate) skipped: Vec<u32>,
    /// They are sorted by their ends.
    pub(crate) edges: Vec<ClothEdge>,
    pub(crate) material: ParticleMaterial,
    pub(crate) properties: ClothProperties,
    pub(crate) hits_ropes: bool,
    pub(crate) hits_cloth: bool,
    /// There is one for each particle, or none at all if nothing needs the pose.
    pub(crate) pose: Vec<PoseTarget>,
    /// How far each particle may go behind the pose. It is empty if there is no backstop.
    pub(crate) backstops: Vec<f32>,
    /// The angular frequency of the pull toward the pose.
    pub(crate) pose_rate: f32,
    /// Whether the caller has ever given a pose, and whether it has in this frame.
    pub(crate) is_animated: bool,
    pub(crate) is_pose_new: bool,
    pub(crate) stroke_end: Option<StrokeEnd>,
    /// Counts the changes to its triangles.
    pub(crate) revision: u32,
    /// A hash of its shape at rest and its stiffness. While it holds, a solver may reuse its plan.
    pub(crate) fingerprint: u64,
    /// The most passes that a step may take.
    pub(crate) max_passes: u16,
    pub(crate) mount: Option<Box<Mount>>,
    pub(crate) contact_cache: Option<Box<ContactCache>>,
}

reusing_clone!(ClothState:
    stepping, nodes, ids, rest, faces, triangles, sides, vertices, source_count, skipped, edges,
    material, properties, hits_ropes, hits_cloth, pose, backstops, pose_rate, is_animated, is_pose_new,
    stroke_end, revision, fingerprint, max_passes, mount, contact_cache
);

/// A cloth's mesh at rest, as [`ClothState`] holds it.
pub(crate) struct RestMesh {
    pub(crate) rest: Vec<Vec3>,
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) triangles: Vec<[u32; 3]>,
    pub(crate) sides: Vec<Sides>,
}

impl ClothState {
    /// A cloth with no ids yet. Every index in the mesh must be in range.
    pub(crate) fn new(
        nodes: Vec<Node>,
        mesh: RestMesh,
        material: ParticleMaterial,
        properties: ClothProperties,
    ) -> Self {
        let RestMesh { rest, vertices, triangles, sides } = mesh;
        debug_assert!(rest.len() == nodes.len() && sides.len() == triangles.len());
        let faces = triangles.iter().map(|corners| corners.map(|at| vertices[at as usize].node));
        let mut cloth = Self {
            stepping: Stepping::default(),
            nodes,
            ids: Vec::new(),
            rest,
            faces: faces.collect(),
            triangles,
            sides,
            source_count: vertices.len() as u32,
            vertices,
            skipped: Vec::new(),
            edges: Vec::new(),
            material,
            properties,
            hits_ropes: false,
            hits_cloth: false,
            pose: Vec::new(),
            backstops: Vec::new(),
            pose_rate: 0.0,
            is_animated: false,
            is_pose_new: false,
            stroke_end: None,
            revision: 0,
            fingerprint: 0,
            max_passes: u16::MAX,
            mount: None,
            contact_cache: None,
        };
        cloth.rebuild_all_edges();
        cloth
    }

    #[inline]
    pub(crate) fn span_at_rest(&self, ends: [u32; 2]) -> Vec3 {
        self.rest[ends[1] as usize] - self.rest[ends[0] as usize]
    }

    pub(crate) fn area_of(&self, [a, b, c]: [u32; 3]) -> f32 {
        let [u, v] = [b, c].map(|corner| self.span_at_rest([a, corner]).as_dvec3());
        (u.cross(v).length() / 2.0) as f32
    }

    /// Whether it is on an anchor and closes round something, as a skirt or a sleeve does. A surface
    /// with no hoops has an Euler characteristic of 1 or more.
    pub(crate) fn is_worn_tube(&self) -> bool {
        self.mount.is_some() && self.nodes.len() + self.faces.len() <= self.edges.len()
    }

    pub(super) fn hash_rest_shape(&self) -> u64 {
        let ClothProperties { compliance, shear, viscosity, rigidity, .. } = self.properties;
        let numbers = self
            .rest
            .iter()
            .flat_map(Vec3::to_array)
            .chain([compliance, shear, viscosity, rigidity]);
        let edges = self.edges.iter().flat_map(|edge| {
            [
                edge.ends[0],
                edge.ends[1],
                edge.area.to_bits(),
                u32::from(edge.is_diagonal) | u32::from(edge.wrinkles) << 1,
            ]
        });
        let words =
            numbers.map(f32::to_bits).chain(edges).chain(self.faces.iter().flatten().copied());
        words.fold(0, mixed)
    }

    pub(super) fn rebuild_all_edges(&mut self) {
        self.rebuild_edges(&vec![true; self.nodes.len()]);
        self.fingerprint = self.hash_rest_shape();
    }

    /// Derives from the faces the edges at the particles that have changed. An edge that was there
    /// before keeps its load.
    pub(super) fn rebuild_edges(&mut self, has_changed: &[bool]) {
        // Side k of face f is number 3 f + k. They are sorted by their lower particle, and then
        // each run of those by the higher.
        let ends = |side: u32| ends_of(self.faces[side as usize / 3], side as usize % 3);
        let is_new = |ends: &[u32]| ends.iter().any(|&end| has_changed[end as usize]);
        let faces = (0..).zip(&self.faces).filter(|(_, face)| is_new(*face));
        let sides =
            faces.flat_map(|(face, _)| 3 * face..3 * face + 3).filter(|&side| is_new(&ends(side)));
        let mut sides = Vec::from_iter(sides.map(|side| Pair::new(ends(side)[0], side)));
        sides.sort_unstable();
        let words =
            sides.iter().flat_map(|own| ends(own.second()).into_iter().chain([own.second()]));
        self.fingerprint = words.fold(self.fingerprint, mixed);
        let mut edges = Vec::new();
        for run in sides.chunk_by_mut(|a, b| a.first() == b.first()) {
            run.iter_mut().for_each(|own| *own = Pair::new(ends(own.second())[1], own.second()));
            run.sort_unstable();
            for shared in run.chunk_by(|a, b| a.first() == b.first()) {
                let mut edge = ClothEdge {
                    ends: ends(shared[0].second()),
                    area: 0.0,
                    is_diagonal: true,
                    wrinkles: true,
                    load: 0.0,
                };
                for side in shared.iter().map(|own| own.second() as usize) {
                    edge.area += self.area_of(self.faces[side / 3]);
                    edge.is_diagonal &= self.sides[side / 3].diagonal >> (side % 3) & 1 == 1;
                    edge.wrinkles &= self.sides[side / 3].diagonal == 0;
                }
                edges.push(edge);
            }
        }
        let mut merged = Vec::with_capacity(self.edges.len() + edges.len());
        let mut old = self.edges.iter().peekable();
        for edge in edges {
            let before = std::iter::from_fn(|| old.next_if(|old| old.ends < edge.ends));
            merged.extend(before.filter(|old| !is_new(&old.ends)));
            let load = old.next_if(|old| old.ends == edge.ends).map_or(0.0, |old| old.load);
            merged.push(ClothEdge { load, ..edge });
        }
        merged.extend(old.filter(|old| !is_new(&old.ends)));
        self.edges.clone_from(&merged);
    }
}

/// Adds a word to a hash.
fn mixed(sum: u64, word: u32) -> u64 {
    (sum.rotate_left(23) ^ u64::from(word)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The particles at the ends of a face's side, the lower first.
#[inline]
pub(crate) fn ends_of(face: [u32; 3], side: usize) -> [u32; 2] {
    let (a, b) = (face[side], face[(side + 1) % 3]);
    [a.min(b), a.max(b)]
}
