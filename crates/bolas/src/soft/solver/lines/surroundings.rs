//! The edges and faces around each particle of a cloth.

use super::topology::{EdgeKind, Topology};
use crate::common::buckets::Buckets;
use crate::common::lanes::{LANES, Lanes};
use std::array::from_fn;

/// For each particle, the corners of each element around it, with the particle itself first.
pub(super) type Around<const N: usize> = Buckets<[u32; N]>;

/// An element as each of its corners lists it.
fn turns<const N: usize>(corners: [u32; N]) -> [(u32, [u32; N]); N] {
    from_fn(|first| (corners[first], from_fn(|at| corners[(first + at) % N])))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Surroundings {
    /// Whether these are the lists of the present plan. They are made only once they are needed.
    pub(super) is_current: bool,
    pub(super) edges: Around<2>,
    pub(super) faces: Around<3>,
    /// For each particle, the length of its longest edge.
    pub(super) longest: Vec<Lanes>,
}

impl Surroundings {
    pub(super) fn update(&mut self, topology: &Topology, flat: bool) {
        if std::mem::replace(&mut self.is_current, true) {
            return;
        }
        let particles = topology.rest.len();
        self.faces
            .fill(particles, topology.faces.iter().copied().filter(|_| !flat).flat_map(turns));
        // In 2D a diagonal would only be in the way of what the edges keep out.
        let edges = topology.edges.iter().filter(|edge| match edge.kind {
            EdgeKind::Diagonal => !flat,
            kind => kind <= EdgeKind::Structural,
        });
        self.edges.fill(particles, edges.clone().flat_map(|edge| turns(edge.ends)));
        self.longest.clear();
        self.longest.resize(particles / LANES + 1, Lanes::default());
        for edge in edges {
            // Shear can lengthen a diagonal until the sides beside it are in line.
            let length = edge.rest * if edge.kind == EdgeKind::Diagonal { 1.25 } else { 1.0 };
            for end in edge.ends.map(|end| end as usize) {
                let longest = &mut self.longest[end / LANES].0[end % LANES];
                *longest = longest.max(length);
            }
        }
    }
}
