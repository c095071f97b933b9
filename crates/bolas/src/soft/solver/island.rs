//! What a kernel is given to solve.

use crate::common::arena::Key;
use crate::soft::model::{BodyCollider, Part, Store};

/// Parts that act on each other. They wake, step and sleep together.
#[derive(Clone, Copy)]
pub(crate) struct Island<'a> {
    /// In the store's order, which puts cloths last.
    pub(crate) parts: &'a [Part],
    pub(crate) links: &'a [Key],
    /// Those of the whole world, and not only of this island.
    pub(crate) body_colliders: &'a [BodyCollider],
}

impl Island<'_> {
    /// The lowest cap on passes among its parts and the world.
    pub(crate) fn max_passes(&self, store: &Store, of_world: u16) -> u16 {
        let caps = self.parts.iter().map(|&part| match part {
            Part::Rope(key) => store.rope(key).max_passes,
            Part::Cloth(key) => store.cloth(key).max_passes,
            Part::Loose(_) | Part::Body(_) => u16::MAX,
        });
        caps.fold(of_world, u16::min)
    }

    /// Whether it is one particle with no links.
    pub(crate) fn is_lone(&self) -> bool {
        self.links.is_empty() && matches!(self.parts, [Part::Loose(_)])
    }
}
