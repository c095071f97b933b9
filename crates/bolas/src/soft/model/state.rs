//! All that a world holds.

use super::character::Characters;
use super::clock::Clock;
use super::colliders::Colliders;
use super::environment::Forces;
use super::event::Events;
use super::part::Part;
use super::store::Store;
use super::targets::KinematicTargets;
use crate::common::reuse::reusing_clone;

/// It names no dimension, so the code that steps, edits and saves it is compiled only once.
#[derive(Debug)]
pub(crate) struct State {
    pub(crate) store: Store,
    pub(crate) targets: KinematicTargets,
    pub(crate) characters: Characters,
    pub(crate) colliders: Colliders,
    pub(crate) forces: Forces,
    pub(crate) clock: Clock,
    /// The most passes times particles in a step, over all that is awake.
    pub(crate) budget: u64,
    pub(crate) events: Events,
}

reusing_clone!(State: store, targets, characters, colliders, forces, clock, budget, events);

impl State {
    /// An empty world with no gravity, which is 2D if it is `flat`.
    pub(crate) fn new(flat: bool) -> Self {
        let (store, targets, characters, forces, clock) = Default::default();
        Self {
            store,
            targets,
            characters,
            colliders: Colliders::new(flat),
            forces,
            clock,
            budget: u64::MAX,
            events: Events::new(flat),
        }
    }

    /// Removes a live part, with its links and its pins.
    pub(crate) fn remove(&mut self, part: Part) {
        for particle in self.store.remove(part) {
            self.targets.pins.remove(particle);
        }
    }
}
