//! Keeps a line solver for each island that uses one, so that its plan outlasts steps and sleep.

use super::workers::Workers;
use crate::common::simd::level;
use crate::soft::model::{Environment, Part, Store};
use crate::soft::solver::island::Island;
use crate::soft::solver::lines::LineSolver;

#[derive(Debug)]
struct Slot {
    /// The island's last part, which is its cloth if it has one.
    part: Part,
    /// The island's index, if it has been loaded at this pace.
    island: Option<usize>,
    /// Whether it has been loaded since the unused were last dropped.
    is_used: bool,
    solver: Box<LineSolver>,
}

/// The slots are in order of part.
#[derive(Debug, Default)]
pub(super) struct LineSolvers(Vec<Slot>);

impl LineSolvers {
    pub(super) fn begin_step(&mut self) {
        self.0.iter_mut().for_each(|slot| slot.island = None);
    }

    pub(super) fn load(
        &mut self,
        store: &mut Store,
        index: usize,
        island: Island<'_>,
        environment: &Environment<'_>,
    ) {
        let part = island.parts[island.parts.len() - 1];
        let place = self.0.binary_search_by_key(&part, |slot| slot.part).unwrap_or_else(|place| {
            self.0
                .insert(place, Slot { part, island: None, is_used: true, solver: Box::default() });
            place
        });
        let slot = &mut self.0[place];
        debug_assert!(slot.island.is_none(), "a part is in only one island");
        (slot.island, slot.is_used) = (Some(index), true);
        slot.solver.load(store, island, environment);
    }

    pub(super) fn run(
        &mut self,
        workers: &mut Workers,
        threads: usize,
        environment: &Environment<'_>,
    ) {
        // A cloth's particle costs about as much as four of a rope's.
        let particles: usize = self.loaded().map(|(_, solver)| 4 * solver.particle_count()).sum();
        let (level, loaded) = (level(), self.0.iter_mut().filter(|slot| slot.island.is_some()));
        workers
            .distribute(threads, particles, loaded, |_, slot| slot.solver.run(level, environment));
    }

    /// Each solver that has been loaded in this step, with its island's index.
    pub(super) fn loaded(&self) -> impl Iterator<Item = (usize, &LineSolver)> {
        self.0.iter().filter_map(|slot| Some((slot.island?, &*slot.solver)))
    }

    /// Keeps only the solvers of islands that were stepped, are asleep or wait with a character, and
    /// of cloths that may leave another's island at any step.
    pub(super) fn drop_unused(&mut self, store: &Store) {
        let may_return = |part| {
            store.stepping(part).asleep
                || store.material(part).scope.owner.is_some()
                || matches!(part, Part::Cloth(key) if store.cloth(key).hits_cloth)
        };
        self.0.retain_mut(|slot| {
            std::mem::take(&mut slot.is_used) || store.holds(slot.part) && may_return(slot.part)
        });
    }
}
