//! One step, as its stages.

use super::World;
use super::islands::Islands;
use crate::particles::{Key, Part, Store, Strand};
use crate::rope;
use crate::solver::{Chains, Environment, Island, LANES, Network, step_free};
use fearless_simd::Level;

/// Working memory. A step's result never depends on what it holds.
#[derive(Clone, Debug)]
pub(super) struct Scratch {
    pub(super) level: Level,
    pub(super) islands: Islands,
    lent: Vec<(Key, Box<Strand>)>,
    order: Vec<(u64, Key)>,
    chains: Chains,
    network: Network,
}

impl Default for Scratch {
    fn default() -> Self {
        let (islands, lent, order, chains, network) = Default::default();
        Self { level: Level::new(), islands, lent, order, chains, network }
    }
}

impl<const D: usize> World<D> {
    /// `frame_share` is how far through the caller's frame the step ends.
    pub(super) fn take_step(&mut self, dt: f64, frame_share: f64) {
        self.drive_anchors(dt, frame_share);
        self.drive_pins(dt, frame_share);
        self.wake_the_disturbed(dt);
        self.find_islands(dt);
        self.prepare_ropes(dt as f32);
        self.solve(dt);
        self.rig.settle_pins(&mut self.store);
        self.finish_ropes();
        self.put_to_sleep(dt);
        self.break_the_overloaded();
        self.scenery.advance(dt, &self.store);
    }

    fn prepare_ropes(&mut self, dt: f32) {
        for key in self.scratch.islands.awake_ropes() {
            self.rig.carry(&mut self.store.strands[key], dt);
            rope::start_reeling(&mut self.store, key, dt);
        }
    }

    fn finish_ropes(&mut self) {
        for key in self.scratch.islands.awake_ropes() {
            if !self.store.strands[key].pacing.faulted {
                rope::finish_reeling(&mut self.store.strands[key]);
                rope::follow_marks::<D>(&mut self.store.strands[key]);
            }
        }
    }

    fn solve(&mut self, dt: f64) {
        let environment = self.scenery.environment(dt, self.gravity, &self.fields, self.gusts);
        let (store, scratch) = (&mut self.store, &mut self.scratch);
        scratch.order.clear();
        for (parts, links) in scratch.islands.iter() {
            let is_solved = match (parts, links) {
                (&[Part::Rope(key)], []) if is_plain(&store.strands[key]) => {
                    scratch.order.push((batch_order(&store.strands[key]), key));
                    true
                }
                (&[Part::Loose(key)], []) => step_free(&mut store.loose[key], &environment),
                _ => false,
            };
            if !is_solved {
                let island = Island { parts, links, cargo: &self.scenery.cargo };
                scratch.network.step(store, island, &environment);
            }
        }
        scratch.step_chains(store, &environment);
    }
}

/// Whether the chain solver can step a rope that nothing is linked to.
fn is_plain(strand: &Strand) -> bool {
    strand.rigidity == 0.0 && !strand.hits_ropes
}

/// Ropes that will take about as long go together, since a batch waits for its slowest lane.
fn batch_order(strand: &Strand) -> u64 {
    let touches = strand.touching.as_ref().is_some_and(|touching| !touching.contacts.is_empty());
    u64::from(touches) << 48 | u64::from(strand.pacing.substeps) << 32 | strand.nodes.len() as u64
}

impl Scratch {
    fn step_chains(&mut self, store: &mut Store, environment: &Environment<'_>) {
        self.order.sort_unstable();
        self.lent.extend(self.order.iter().map(|&(_, key)| (key, store.strands.lend(key))));
        for batch in self.lent.chunks_mut(LANES) {
            self.chains.step(self.level, batch, environment);
        }
        self.lent.drain(..).for_each(|(key, strand)| store.strands.give_back(key, strand));
    }
}
