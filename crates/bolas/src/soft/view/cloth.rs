//! Reading a cloth.

use super::drawn_cloth::DrawnCloth;
use crate::common::error::Result;
use crate::common::math::from_vec;
use crate::soft::model::{
    ClothEdge, ClothId, ClothState, Drawing, Node, Part, ParticleId, Particles, State, StepCost,
    vertex_index,
};

/// A cloth as it is now, from [`World::cloth`](crate::World::cloth). Nothing here allocates once
/// its buffer is large enough.
///
/// Its vertices are those of its definition, in order, followed by any that tears have added.
#[derive(Clone, Copy)]
pub struct ClothView<'a, const D: usize> {
    pub(crate) cloth: &'a ClothState,
    pub(crate) nodes: Particles<'a>,
    world: &'a State,
    drawing: Drawing<'a>,
    meets_pins: bool,
}

impl<const D: usize> std::fmt::Debug for ClothView<'_, D> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_list().entries(self.positions()).finish()
    }
}

impl<'a, const D: usize> ClothView<'a, D> {
    #[inline]
    pub(crate) fn new(world: &'a State, id: ClothId) -> Result<Self> {
        let (cloth, nodes) =
            (world.store.find_cloth(id)?, world.store.particles(Part::Cloth(id.0)));
        Ok(Self {
            cloth,
            nodes,
            world,
            drawing: world.drawing(Part::Cloth(id.0)),
            meets_pins: false,
        })
    }

    /// The particle under each vertex.
    fn vertex_nodes(self) -> impl ExactSizeIterator<Item = Node> + Clone + use<'a, D> {
        self.cloth.vertices.iter().map(move |vertex| self.nodes.get(vertex.node as usize))
    }

    /// How many vertices it has.
    pub fn vertex_count(self) -> usize {
        self.cloth.vertices.len()
    }

    /// Each vertex's position after the last step.
    pub fn positions(self) -> impl ExactSizeIterator<Item = [f32; D]> + Clone + use<'a, D> {
        self.vertex_nodes().map(|node| from_vec(node.position))
    }

    /// Where to draw each vertex. After [`advance`](crate::World::advance) that is between the
    /// last two steps, so that motion is even at any frame rate.
    pub fn drawn_positions(self) -> impl ExactSizeIterator<Item = [f32; D]> + Clone + use<'a, D> {
        let drawn = self.drawn();
        self.cloth.vertices.iter().map(move |vertex| from_vec(drawn.at(vertex.node as usize)))
    }

    /// The same cloth, drawn shifted so that its pins are where they were last told to be.
    ///
    /// A drawn cloth trails the frame by one step. Use this if the character that wears it does not.
    #[must_use]
    pub fn meeting_pins(self) -> Self {
        Self { meets_pins: true, ..self }
    }

    pub(crate) fn drawn(self) -> DrawnCloth<'a> {
        DrawnCloth::new(self.world, self.cloth, self.nodes, self.drawing, self.meets_pins)
    }

    /// Each vertex's velocity.
    pub fn velocities(self) -> impl ExactSizeIterator<Item = [f32; D]> + Clone + use<'a, D> {
        self.vertex_nodes().map(|node| from_vec(node.velocity))
    }

    /// Each vertex's texture coordinates.
    pub fn uvs(self) -> impl ExactSizeIterator<Item = [f32; 2]> + Clone + use<'a, D> {
        self.cloth.vertices.iter().map(|vertex| vertex.uv)
    }

    /// For each vertex, the definition's vertex that it is or was torn from. Use it to carry over
    /// colours and other attributes.
    pub fn sources(self) -> impl ExactSizeIterator<Item = u32> + Clone + use<'a, D> {
        self.cloth.vertices.iter().map(|vertex| vertex.source)
    }

    /// Each triangle's vertices, turning the way that its face did. A tear changes which vertices
    /// they name, but never their number or order.
    pub fn triangles(self) -> &'a [[u32; 3]] {
        &self.cloth.triangles
    }

    /// A number that changes whenever the triangles do, and with them the count of vertices.
    pub fn revision(self) -> u32 {
        self.cloth.revision
    }

    /// The ids of its particles. Welded vertices share one.
    pub fn particles(self) -> &'a [ParticleId] {
        &self.cloth.ids
    }

    /// The particle under a vertex, which counts from 0, or from -1 at the definition's last.
    pub fn particle(self, vertex: i32) -> Result<ParticleId> {
        let count = if vertex < 0 { self.cloth.source_count as usize } else { self.vertex_count() };
        Ok(self.cloth.ids
            [self.cloth.vertices[vertex_index("vertex", vertex, count)?].node as usize])
    }

    /// Each side of its faces: the particles at its ends, and its tension averaged over the last
    /// step. These are the lines of a net.
    pub fn edges(self) -> impl Iterator<Item = ([ParticleId; 2], f32)> + Clone + use<'a, D> {
        structural_edges(self.cloth)
            .map(move |edge| (edge.ends.map(|end| self.cloth.ids[end as usize]), edge.load))
    }

    /// The fraction by which its edges are off their lengths at rest, on average.
    pub fn mean_strain(self) -> f32 {
        strains(self.cloth, self.nodes, D == 2)[0]
    }

    /// The same for the one that is furthest off.
    pub fn worst_strain(self) -> f32 {
        strains(self.cloth, self.nodes, D == 2)[1]
    }

    /// The definition's faces that were left out, because they had no area or repeated another.
    pub fn skipped_faces(self) -> &'a [u32] {
        &self.cloth.skipped
    }

    /// Half its thickness.
    pub fn radius(self) -> f32 {
        self.cloth.properties.radius
    }

    /// Whether it is at rest and not being stepped.
    pub fn is_asleep(self) -> bool {
        self.cloth.stepping.asleep
    }

    /// The work that the last step did on it.
    pub fn cost(self) -> StepCost {
        self.cloth.stepping.counts.cost()
    }
}

fn structural_edges(cloth: &ClothState) -> impl Iterator<Item = &ClothEdge> + Clone {
    cloth.edges.iter().filter(|edge| !edge.is_diagonal)
}

/// The mean and the worst strain of the structural edges.
fn strains(cloth: &ClothState, nodes: Particles<'_>, flat: bool) -> [f32; 2] {
    let (mut sum, mut worst, mut count) = (0.0, 0.0_f64, 0_usize);
    for &ClothEdge { ends: ends @ [a, b], wrinkles, .. } in structural_edges(cloth) {
        let length = nodes.get(a as usize).exact().distance(nodes.get(b as usize).exact());
        let strain = length / cloth.span_at_rest(ends).as_dvec3().length() - 1.0;
        let strain = if (wrinkles || cloth.is_worn_tube()) && !flat {
            strain.max(0.0)
        } else {
            strain.abs()
        };
        (sum, worst, count) = (sum + strain, worst.max(strain), count + 1);
    }
    [(sum / count.max(1) as f64) as f32, worst as f32]
}
