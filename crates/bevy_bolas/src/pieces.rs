//! Finds the entity that each piece of a cut or broken rope belongs to.

use crate::BolasWorld;
use crate::definitions::Built;
use bolas::{ParticleId, RopeId, RopeView};

/// An entity's rope, and all that has parted from it.
#[derive(Clone, Debug)]
pub(crate) struct Pieces {
    /// The id that it was built with, which stays with its start.
    pub(crate) first: RopeId,
    pub(crate) ropes: Vec<RopeId>,
    /// Sorted. Particles keep their ids through a cut, so they tell where a piece came from.
    particles: Vec<ParticleId>,
}

impl Pieces {
    pub(crate) fn new<const D: usize>(rope: RopeId, world: &bolas::World<D>) -> Self {
        let mut pieces = Self { first: rope, ropes: vec![rope], particles: Vec::new() };
        pieces.note_particles(world);
        pieces
    }

    pub(crate) fn views<'a, const D: usize>(
        &'a self,
        world: &'a bolas::World<D>,
    ) -> impl Iterator<Item = RopeView<'a, D>> {
        self.ropes.iter().filter_map(|rope| world.rope(*rope).ok())
    }

    /// Cuts and winches make new particles.
    fn note_particles<const D: usize>(&mut self, world: &bolas::World<D>) {
        let count: usize = self.views(world).map(|rope| rope.particles().len()).sum();
        if count != self.particles.len() {
            let mut particles = std::mem::take(&mut self.particles);
            particles.clear();
            particles.extend(self.views(world).flat_map(RopeView::particles));
            particles.sort_unstable();
            self.particles = particles;
        }
    }

    fn has_lost<const D: usize>(&self, piece: RopeView<'_, D>, world: &bolas::World<D>) -> bool {
        // A piece starts with the cut's new particle, and a winch may have added another.
        let mut leading = piece.particles().iter().take(4);
        // Two cuts in one segment leave a stub of new particles, still touching what came after it.
        let is_stub_of = |next: RopeView<'_, D>| {
            piece.particles().len() == 2 && piece.positions().last() == next.positions().next()
        };
        leading.any(|particle| self.particles.binary_search(particle).is_ok())
            || self.views(world).skip(1).any(is_stub_of)
    }
}

impl Built for Pieces {
    fn remove<const D: usize>(self, world: &mut bolas::World<D>) {
        self.ropes.into_iter().for_each(|rope| _ = world.remove_rope(rope));
    }

    fn is_in<const D: usize>(&self, world: &bolas::World<D>) -> bool {
        self.views(world).next().is_some()
    }
}

impl<const D: usize> BolasWorld<D> {
    /// Gives each rope that is new since the last call to the entity that it parted from, if any.
    pub(crate) fn adopt_pieces(&mut self) {
        let Self { world, ropes: records, known_ropes, .. } = self;
        if !world.ropes().eq(known_ropes.iter().copied()) {
            for pieces in records.values_mut() {
                pieces.ropes.retain(|rope| world.rope(*rope).is_ok());
                known_ropes.extend(&pieces.ropes);
            }
            known_ropes.sort_unstable();
            let mut strays: Vec<RopeId> =
                world.ropes().filter(|rope| known_ropes.binary_search(rope).is_err()).collect();
            // One piece may be found only through another.
            let mut before = usize::MAX;
            while strays.len() < std::mem::replace(&mut before, strays.len()) {
                strays.retain(|&stray| {
                    let Ok(piece) = world.rope(stray) else { return false };
                    let owner = records.values_mut().find(|pieces| pieces.has_lost(piece, world));
                    owner.map(|owner| owner.ropes.push(stray)).is_none()
                });
            }
            known_ropes.clear();
            known_ropes.extend(world.ropes());
        }
        records.values_mut().for_each(|pieces| pieces.note_particles(world));
    }
}
