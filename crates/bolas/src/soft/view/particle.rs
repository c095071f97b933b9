//! Reading one particle, whatever it belongs to.

use crate::common::math::from_vec;
use crate::soft::model::{Address, ClothId, Drawing, Node, Part, Particles, RopeId};

/// A particle as it is now, from [`World::particle`](crate::World::particle).
#[derive(Clone, Copy, Debug)]
pub struct ParticleView<'a, const D: usize> {
    pub(crate) particles: Particles<'a>,
    pub(crate) address: Address,
    pub(crate) drawing: Drawing<'a>,
}

impl<const D: usize> ParticleView<'_, D> {
    #[inline]
    fn node(self) -> Node {
        self.particles.get(self.address.index as usize)
    }

    /// Its position after the last step.
    pub fn position(self) -> [f32; D] {
        from_vec(self.node().position)
    }

    /// Where to draw it: after [`advance`](crate::World::advance), between the last two steps.
    pub fn drawn_position(self) -> [f32; D] {
        from_vec(self.drawing.of(self.node()))
    }

    /// Its velocity.
    pub fn velocity(self) -> [f32; D] {
        from_vec(self.node().velocity)
    }

    /// Its mass, with its fraction of a rope's.
    pub fn mass(self) -> f32 {
        self.node().mass
    }

    /// Its size against obstacles.
    pub fn radius(self) -> f32 {
        self.node().radius
    }

    /// Whether it is held in place or on an anchor.
    pub fn is_pinned(self) -> bool {
        self.node().is_pinned()
    }

    /// The force on its pin, averaged over the last step, with its own weight. 0 if it is free.
    pub fn pin_force(self) -> [f32; D] {
        from_vec(self.node().pin_force)
    }

    /// The cloth that it is in.
    pub fn cloth(self) -> Option<ClothId> {
        self.address.part.as_cloth().map(ClothId)
    }

    /// The rope that it is in now, and its index there.
    pub fn rope(self) -> Option<(RopeId, usize)> {
        let Part::Rope(key) = self.address.part else { return None };
        Some((RopeId(key), self.address.index as usize))
    }
}
