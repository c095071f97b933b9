//! Keeps a loom for each island of cloth, so that its plan outlasts a step, and its sleep.

use super::islands::Islands;
use super::workers::Workers;
use crate::particles::{Part, Store};
use crate::simd;
use crate::solver::{Cargo, Environment, Island, Loom, is_woven};

#[derive(Debug)]
struct Slot {
    /// The island's last part: its cloth, if it has one.
    part: Part,
    is_loaded: bool,
    loom: Box<Loom>,
}

/// In order of part.
#[derive(Debug, Default)]
pub(super) struct Looms(Vec<Slot>);

impl Looms {
    fn slot_for(&mut self, parts: &[Part]) -> &mut Slot {
        let part = parts[parts.len() - 1];
        let place = self.0.binary_search_by_key(&part, |slot| slot.part).unwrap_or_else(|place| {
            self.0.insert(place, Slot { part, is_loaded: false, loom: Box::default() });
            place
        });
        &mut self.0[place]
    }

    /// Steps the islands that [are woven](is_woven).
    pub(super) fn step(
        &mut self,
        store: &mut Store,
        (islands, cargo): (&Islands, &[Cargo]),
        (workers, threads): (&mut Workers, usize),
        environment: &Environment<'_>,
    ) {
        let woven = || islands.iter().filter(|(parts, links)| is_woven(parts, links));
        let (level, mut particles) = (simd::level(), 0);
        self.0.iter_mut().for_each(|slot| slot.is_loaded = false);
        for (parts, links) in woven() {
            let slot = self.slot_for(parts);
            slot.is_loaded = true;
            slot.loom.load(store, Island { parts, links, cargo }, environment);
            // A cloth's particle costs several of a rope's.
            particles += 4 * slot.loom.particle_count();
        }
        let loaded = self.0.iter_mut().filter(|slot| slot.is_loaded);
        workers.share(threads, particles, loaded, |_, slot| slot.loom.run(level, environment));
        for (parts, links) in woven() {
            self.slot_for(parts).loom.store(store, links, environment);
        }
        self.0.retain(|slot| {
            slot.is_loaded || store.holds(slot.part) && store.part(slot.part).pacing.asleep
        });
    }
}
