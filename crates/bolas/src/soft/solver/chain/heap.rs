//! Steps ropes that hit each other. Their batches take each pass together, and the crossings between
//! them are solved in between.

use super::crossings::IslandCrossings;
use super::heap_batch::HeapBatch;
use super::step::Chains;
use super::substep::Substep;
use super::taken_rope::TakenRope;
use crate::common::lanes::{LANES, LaneSet};
use crate::common::simd::dispatch;
use crate::soft::collision::Crossings;
use crate::soft::model::{Environment, RawRope, RopeState, finish_rope};
use crate::soft::solver::laws::{DAMPED_CALM_TURN, SubstepControl, crossing_rate};
use fearless_simd::{Level, Simd};
use std::ops::Range;

#[derive(Clone, Debug)]
struct HeapIsland {
    ropes: Range<usize>,
    control: SubstepControl,
    /// Whether it takes part in the next pass, and how many it has taken in earlier sub-steps.
    is_open: bool,
    passes: u16,
    crossings: IslandCrossings,
}

/// The working memory for a few islands. No island's result depends on the others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heaps {
    /// Only the first `batch_count` and `island_count` are in use.
    batches: Vec<HeapBatch>,
    batch_count: usize,
    islands: Vec<HeapIsland>,
    island_count: usize,
    /// Each rope's batch and lane.
    places: Vec<(usize, usize)>,
    detector: Crossings,
}

/// Ropes share a batch only if this is the same for them.
fn form_of(rope: &RopeState) -> [bool; 3] {
    let extends =
        rope.properties.compliance > 0.0 || rope.nodes()[1..].iter().any(|node| node.is_pinned());
    [extends, rope.properties.rigidity > 0.0 || rope.rod.is_some(), rope.rod.is_some()]
}

impl Heaps {
    /// Steps and finishes ropes. `sizes` has the number in each island, in order.
    pub(crate) fn step(
        &mut self,
        level: Level,
        ropes: &mut [TakenRope],
        sizes: &[u32],
        environment: &Environment<'_>,
    ) {
        self.divide(ropes, sizes, environment.dt);
        dispatch!(level, simd => self.step_with(simd, ropes, environment));
        ropes.iter_mut().for_each(|(_, rope)| finish_rope(rope, environment.flat));
    }

    fn divide(&mut self, ropes: &[TakenRope], sizes: &[u32], dt: f32) {
        let (control, mut last_form) = (SubstepControl::whole(dt), None);
        self.places.clear();
        self.batch_count = 0;
        for (index, (_, rope)) in ropes.iter().enumerate() {
            let is_alike =
                last_form.replace(form_of(rope)).is_some_and(|last| Some(last) == last_form);
            if !is_alike || self.batches[self.batch_count - 1].ropes.len() == LANES {
                if self.batch_count == self.batches.len() {
                    let (chains, ropes, running) = Default::default();
                    self.batches.push(HeapBatch {
                        chains,
                        ropes,
                        controls: [control; LANES],
                        running,
                    });
                }
                self.batches[self.batch_count].ropes = index..index;
                self.batch_count += 1;
            }
            let own = &mut self.batches[self.batch_count - 1].ropes;
            self.places.push((self.batch_count - 1, own.len()));
            own.end += 1;
        }
        let mut first = 0;
        self.island_count = sizes.len();
        for (index, &size) in sizes.iter().enumerate() {
            if index == self.islands.len() {
                let (ropes, is_open, passes, crossings) = Default::default();
                self.islands.push(HeapIsland { ropes, control, is_open, passes, crossings });
            }
            (self.islands[index].ropes, self.islands[index].passes) =
                (first..first + size as usize, 0);
            first += size as usize;
        }
    }

    fn step_with<S: Simd>(
        &mut self,
        simd: S,
        ropes: &mut [TakenRope],
        environment: &Environment<'_>,
    ) {
        self.load(simd, ropes, environment);
        for substep in 0.. {
            let Self { batches, islands, places, .. } = self;
            let (batches, islands) =
                (&mut batches[..self.batch_count], &mut islands[..self.island_count]);
            batches.iter_mut().for_each(|batch| batch.running = 0);
            for island in islands.iter_mut() {
                island.is_open = substep < island.control.substeps;
                for &(batch, lane) in &places[island.ropes.clone()] {
                    batches[batch].controls[lane] = island.control;
                    batches[batch].running |= LaneSet::from(island.is_open) << lane;
                }
            }
            if batches.iter().all(|batch| batch.running == 0) {
                return;
            }
            self.substep(simd, ropes, substep, environment);
        }
    }

    fn load<S: Simd>(&mut self, simd: S, ropes: &mut [TakenRope], environment: &Environment<'_>) {
        for batch in &mut self.batches[..self.batch_count] {
            let all = LaneSet::MAX >> (LANES - batch.ropes.len());
            batch.chains.forget_poses();
            let (lanes, controls) =
                batch.chains.load(simd, &mut ropes[batch.ropes.clone()], all, environment);
            debug_assert_eq!(lanes, all, "a batch's ropes have one form");
            batch.controls = controls;
        }
        for island in &mut self.islands[..self.island_count] {
            let places = &self.places[island.ropes.clone()];
            let controls = places.iter().map(|&(batch, lane)| self.batches[batch].controls[lane]);
            island.control = controls.reduce(SubstepControl::shared_with).unwrap_or(island.control);
            let own = &ropes[island.ropes.clone()];
            island.crossings.load(own, environment.dt);
            // One rope by itself is already stepped finely wherever it folds.
            for (_, rope) in own.iter().filter(|_| own.len() > 1) {
                let (rate, dt) = (crossing_rate(rope), environment.dt);
                if rate * dt > 1.0 {
                    let passing =
                        SubstepControl::new(&rope.stepping, rate, DAMPED_CALM_TURN, dt, u16::MAX);
                    island.control = island.control.shared_with(passing);
                }
            }
        }
    }

    fn substep<S: Simd>(
        &mut self,
        simd: S,
        ropes: &mut [TakenRope],
        index: u8,
        environment: &Environment<'_>,
    ) {
        self.each_batch(ropes, index, environment, |chains, _, now| {
            chains.begin_substep(simd, now)
        });
        for passes in 1.. {
            if !self.solve_crossings(ropes, index, passes) {
                break;
            }
            self.each_batch(ropes, index, environment, |chains, ropes, now| {
                if chains.convergence.open != 0 {
                    chains.pass(simd, ropes, now, passes);
                }
            });
        }
        self.each_batch(ropes, index, environment, |chains, ropes, now| {
            chains.end_substep(simd, ropes, now)
        });

        let Self { batches, islands, places, .. } = self;
        for island in
            islands[..self.island_count].iter_mut().filter(|own| index < own.control.substeps)
        {
            let places = &places[island.ropes.clone()];
            island.crossings.end_substep(batches, places);
            let is_shocked =
                |&(batch, lane): &(usize, usize)| batches[batch].chains.shocked >> lane & 1 == 1;
            island.control.finish_substep(places.iter().any(is_shocked));
            places.iter().for_each(|&(batch, lane)| batches[batch].controls[lane] = island.control);
        }
        for HeapBatch { chains, ropes: own, controls, running } in &mut batches[..self.batch_count]
        {
            let is_done = |lane: usize| LaneSet::from(controls[lane].substeps == index + 1) << lane;
            let done = (0..LANES).fold(0, |set, lane| set | is_done(lane)) & *running;
            if done != 0 {
                chains.store(simd, &mut ropes[own.clone()], done, controls, environment.dt);
            }
        }
        for island in
            islands[..self.island_count].iter().filter(|own| index + 1 == own.control.substeps)
        {
            island.crossings.store(&mut ropes[island.ropes.clone()], environment.dt);
        }
    }

    #[inline]
    fn each_batch(
        &mut self,
        ropes: &mut [TakenRope],
        index: u8,
        environment: &Environment<'_>,
        mut stage: impl FnMut(&mut Chains, &mut [TakenRope], &Substep<'_>),
    ) {
        for batch in self.batches[..self.batch_count].iter_mut().filter(|batch| batch.running != 0)
        {
            let now =
                Substep { environment, controls: &batch.controls, index, lanes: batch.running };
            stage(&mut batch.chains, &mut ropes[batch.ropes.clone()], &now);
        }
    }

    /// Solves each open island's crossings before a pass, and opens all of its lanes if it needs that
    /// pass. Returns whether any does.
    fn solve_crossings(&mut self, ropes: &mut [TakenRope], index: u8, passes: u32) -> bool {
        let Self { batches, islands, places, detector, .. } = self;
        let mut is_any_open = false;
        for island in islands[..self.island_count].iter_mut().filter(|island| island.is_open) {
            let (places, ropes) = (&places[island.ropes.clone()], &mut ropes[island.ropes.clone()]);
            let is_open = |&(batch, lane): &(usize, usize)| {
                batches[batch].chains.convergence.open >> lane & 1 == 1
            };
            let has_open_lane = places.iter().any(is_open);
            island.is_open = passes <= island.control.max_passes(island.passes, index)
                && (island.crossings.solve((batches, places), ropes, detector, passes)
                    | has_open_lane);
            if island.is_open {
                island.crossings.apply(batches, places);
            } else {
                island.passes += passes as u16 - 1;
            }
            for &(batch, lane) in places {
                let open = &mut batches[batch].chains.convergence.open;
                *open = *open & !(1 << lane) | LaneSet::from(island.is_open) << lane;
            }
            is_any_open |= island.is_open;
        }
        is_any_open
    }
}
