//! Reading a rope.

use crate::common::arena::Key;
use crate::common::error::Result;
use crate::common::math::from_vec;
use crate::soft::model::{
    Drawing, Part, ParticleId, Particles, RopeId, RopeState, Segment, State, StepCost, Store,
    particle_index,
};
use glam::Vec3;

/// Stretch beyond this fraction of a rope's length, that compliance does not explain, is over-pull.
const OVER_PULL: f64 = 5e-4;

/// A rope as it is now, from [`World::rope`](crate::World::rope). Nothing here allocates.
#[derive(Clone, Copy)]
pub struct RopeView<'a, const D: usize> {
    pub(crate) world: &'a State,
    key: Key,
    pub(crate) rope: &'a RopeState,
    pub(crate) nodes: Particles<'a>,
    pub(crate) drawing: Drawing<'a>,
    pub(crate) meets_pins: bool,
}

impl<const D: usize> std::fmt::Debug for RopeView<'_, D> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_list().entries(self.positions()).finish()
    }
}

impl<'a, const D: usize> RopeView<'a, D> {
    #[inline]
    pub(crate) fn new(world: &'a State, id: RopeId) -> Result<Self> {
        let (rope, nodes) = (world.store.find_rope(id)?, world.store.particles(Part::Rope(id.0)));
        Ok(Self {
            world,
            key: id.0,
            rope,
            nodes,
            drawing: world.drawing(Part::Rope(id.0)),
            meets_pins: false,
        })
    }

    pub(crate) fn segments(self) -> impl ExactSizeIterator<Item = Segment> + Clone + use<'a, D> {
        self.world.store.segments(self.key)
    }

    /// Each particle's position after the last step.
    pub fn positions(self) -> impl ExactSizeIterator<Item = [f32; D]> + Clone + use<'a, D> {
        self.nodes.iter().map(|node| from_vec(node.position))
    }

    /// Where to draw each particle. After [`advance`](crate::World::advance) that is between the
    /// last two steps, so that motion is even at any frame rate.
    pub fn drawn_positions(self) -> impl ExactSizeIterator<Item = [f32; D]> + Clone + use<'a, D> {
        self.drawn().map(from_vec)
    }

    /// The same rope, drawn shifted so that its pins are where they were last told to be.
    ///
    /// A drawn rope trails the frame by one step. Use this if the character that holds it does not.
    #[must_use]
    pub fn meeting_pins(self) -> Self {
        Self { meets_pins: true, ..self }
    }

    pub(crate) fn drawn(self) -> impl ExactSizeIterator<Item = Vec3> + Clone + use<'a, D> {
        let Self { world, rope, nodes, drawing, meets_pins, .. } = self;
        // The next pin from an index on, and how far it trails.
        let pin_from = move |index: usize| {
            let at = nodes.next_pin(index)?;
            let latest = world.targets.latest(rope.ids[at]).unwrap_or(nodes.get(at).position);
            Some((at, latest - drawing.of(nodes.get(at))))
        };
        let (mut behind, mut ahead) = (None, if meets_pins { pin_from(0) } else { None });
        nodes.iter().enumerate().map(move |(index, node)| {
            if ahead.is_some_and(|(at, _)| at < index) {
                (behind, ahead) = (ahead, pin_from(index));
            }
            let shift = match (behind, ahead) {
                (Some((a, from)), Some((b, to))) => {
                    from.lerp(to, (index - a) as f32 / (b - a) as f32)
                }
                (Some((_, only)), None) | (None, Some((_, only))) => only,
                (None, None) => Vec3::ZERO,
            };
            drawing.of(node) + shift
        })
    }

    /// Each particle's velocity.
    pub fn velocities(self) -> impl ExactSizeIterator<Item = [f32; D]> + Clone + use<'a, D> {
        self.nodes.iter().map(|node| from_vec(node.velocity))
    }

    /// Each segment's tension, averaged over the last step: in newtons if the world is in
    /// kilograms and metres. It is negative where the rope is squeezed.
    pub fn tensions(self) -> impl ExactSizeIterator<Item = f32> + Clone + use<'a, D> {
        self.segments().map(|segment| segment.load)
    }

    /// The ids of its particles, in order.
    pub fn particles(self) -> &'a [ParticleId] {
        &self.rope.ids
    }

    /// The particle at an index that counts from 0 at the start, or from -1 at the end.
    pub fn particle(self, index: i32) -> Result<ParticleId> {
        Ok(self.rope.ids[particle_index("index", index, self.rope.ids.len())?])
    }

    /// Its length now.
    pub fn length(self) -> f32 {
        length(self.nodes)
    }

    /// Its length with no load.
    pub fn rest_length(self) -> f32 {
        self.rope.rest_length() as f32
    }

    /// Half its thickness.
    pub fn radius(self) -> f32 {
        self.rope.properties.radius
    }

    /// The length by which what holds it has forced it to stretch, or 0.
    ///
    /// An over-pulled rope lies straight and still. Its tension is then huge and means little.
    pub fn over_pull(self) -> f32 {
        over_pull(&self.world.store, self.key)
    }

    /// Whether it is at rest and not being stepped.
    pub fn is_asleep(self) -> bool {
        self.rope.stepping.asleep
    }

    /// The work that the last step did on it.
    pub fn cost(self) -> StepCost {
        self.rope.stepping.counts.cost()
    }
}

/// Each segment's length now.
fn lengths(nodes: Particles<'_>) -> impl Iterator<Item = f64> {
    nodes.pairs().map(|[from, to]| (to.exact() - from.exact()).length())
}

fn length(nodes: Particles<'_>) -> f32 {
    lengths(nodes).sum::<f64>() as f32
}

fn over_pull(store: &Store, key: Key) -> f32 {
    let (rope, lengths) = (store.rope(key), lengths(store.particles(Part::Rope(key))));
    let excesses = lengths.zip(store.segments(key)).map(|(length, segment)| {
        length
            - f64::from(segment.rest)
                * f64::from(1.0 + rope.properties.compliance * segment.tension)
    });
    let excess: f64 = excesses.sum();
    if excess > OVER_PULL * rope.rest_length() { excess as f32 } else { 0.0 }
}
