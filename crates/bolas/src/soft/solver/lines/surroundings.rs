//! The edges and faces around each particle of a cloth.

use super::topology::{EdgeKind, Topology};
use crate::common::lanes::{LANES, Lanes};

/// A list for each particle: particle p's is `items[starts[p]..starts[p + 1]]`.
#[derive(Clone, Debug)]
pub(super) struct Around<const N: usize> {
    starts: Vec<u32>,
    /// The corners of each element, with the particle itself first.
    items: Vec<[u32; N]>,
}

impl<const N: usize> Default for Around<N> {
    fn default() -> Self {
        Self { starts: Vec::new(), items: Vec::new() }
    }
}

impl<const N: usize> Around<N> {
    #[inline(always)]
    pub(super) fn of(&self, particle: usize) -> &[[u32; N]] {
        &self.items[self.starts[particle] as usize..self.starts[particle + 1] as usize]
    }

    fn list(&mut self, particles: usize, elements: impl Iterator<Item = [u32; N]> + Clone) {
        self.starts.clear();
        self.starts.resize(particles + 2, 0);
        elements.clone().flatten().for_each(|at| self.starts[at as usize + 2] += 1);
        (1..self.starts.len()).for_each(|at| self.starts[at] += self.starts[at - 1]);
        self.items.resize(self.starts[particles + 1] as usize, [0; N]);
        for mut corners in elements {
            for _ in 0..N {
                let next = &mut self.starts[corners[0] as usize + 1];
                (self.items[*next as usize], *next) = (corners, *next + 1);
                corners.rotate_left(1);
            }
        }
    }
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
        // In 2D a diagonal would only be in the way of what the edges keep out.
        let edges = topology.edges.iter().filter(|edge| match edge.kind {
            EdgeKind::Diagonal => !flat,
            kind => kind <= EdgeKind::Structural,
        });
        self.edges.list(particles, edges.clone().map(|edge| edge.ends));
        self.faces.list(particles, topology.faces.iter().copied().filter(|_| !flat));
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
