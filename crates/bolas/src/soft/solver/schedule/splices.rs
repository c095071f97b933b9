//! Finds the islands that are only ropes joined end to end, so that each can take one lane.

use crate::common::arena::Key;
use crate::soft::model::{Environment, LinkKind, RopeState, SplicedRope, Store, finish_rope};
use crate::soft::solver::chain::TakenRope;
use crate::soft::solver::island::Island;
use std::ops::Range;

/// A joint has closed once its gap is below this many segment lengths.
const CLOSED: f32 = 1e-5;

#[derive(Debug, Default)]
pub(super) struct Splices {
    /// The ropes of every splice, in order along it, and each splice's range among them.
    ropes: Vec<SplicedRope>,
    ranges: Vec<Range<usize>>,
    /// For each end of each of an island's ropes, its joint and the end that this holds. A rope's
    /// first end is at twice its place in the island, and its last end follows.
    ends: Vec<Option<(Key, usize)>>,
    /// The copies that are not in use.
    #[expect(clippy::vec_box, reason = "the chain solver takes ropes in boxes")]
    spare: Vec<Box<RopeState>>,
}

impl Splices {
    pub(super) fn clear(&mut self) {
        self.ropes.clear();
        self.ranges.clear();
    }

    /// Adds an island if it is such a row of ropes, and returns whether it was.
    pub(super) fn add(&mut self, store: &Store, island: Island<'_>) -> bool {
        let first = self.ropes.len();
        let is_row =
            self.match_ends(store, island).and_then(|()| self.follow(store, island)).is_some();
        if is_row {
            self.ranges.push(first..self.ropes.len());
        } else {
            self.ropes.truncate(first);
        }
        is_row
    }

    fn match_ends(&mut self, store: &Store, Island { parts, links, .. }: Island<'_>) -> Option<()> {
        self.ends.clear();
        self.ends.resize(2 * parts.len(), None);
        for &key in links {
            let link = store.link(key);
            let LinkKind::Joint { other, gap } = link.kind else { return None };
            let end_of = |particle| {
                let address = store.address(particle);
                let rope = store.rope(address.part.as_rope()?);
                let end = [0, rope.segment_count()]
                    .iter()
                    .position(|&end| end == address.index as usize)?;
                let place = parts.iter().position(|&part| part == address.part)?;
                (gap.length() < CLOSED * rope.properties.mean_length).then_some(2 * place + end)
            };
            let [a, b] = [end_of(link.particle)?, end_of(other)?];
            let was_held = self.ends[a].replace((key, b)).or(self.ends[b].replace((key, a)));
            if was_held.is_some() || link.compliance > 0.0 || link.eyelet.is_some() {
                return None;
            }
        }
        Some(())
    }

    /// Lists the ropes from a free end. It is a pinned one if possible, which is quicker to solve.
    fn follow(&mut self, store: &Store, island: Island<'_>) -> Option<()> {
        let is_pinned = |&end: &usize| {
            let particles = store.particles(island.parts[end / 2]);
            particles.get(end % 2 * (particles.len() - 1)).is_pinned()
        };
        let free = (0..self.ends.len()).filter(|&end| self.ends[end].is_none());
        let mut end = free.clone().find(is_pinned).or(free.min())?;
        let (first, mut joint) = (store.rope(island.parts[end / 2].as_rope()?), None);
        for count in 1..=island.parts.len() {
            let rope =
                island.parts[end / 2].as_rope().filter(|&key| store.rope(key).can_splice(first))?;
            self.ropes.push(SplicedRope { rope, is_reversed: end % 2 == 1, joint });
            let Some((key, next)) = self.ends[end ^ 1] else {
                return (count == island.parts.len()).then_some(());
            };
            (joint, end) = (Some(key), next);
        }
        None
    }

    /// Adds a copy of each splice to `taken`. Its key's slot is the splice's index.
    pub(super) fn take(&mut self, store: &Store, taken: &mut Vec<TakenRope>) {
        for (slot, range) in (0..).zip(&self.ranges) {
            let ropes = &self.ropes[range.clone()];
            let mut whole =
                self.spare.pop().unwrap_or_else(|| Box::new(store.rope(ropes[0].rope).blank()));
            store.splice(ropes, &mut whole);
            taken.push((Key { slot, generation: 0 }, whole));
        }
    }

    /// Gives the copies' results to their ropes.
    pub(super) fn put_back(
        &mut self,
        store: &mut Store,
        taken: &mut Vec<TakenRope>,
        environment: &Environment<'_>,
    ) {
        // In reverse, each splice has the same copy in the next step, and so needs no more memory.
        for (key, whole) in taken.drain(..).rev() {
            let ropes = &self.ropes[self.ranges[key.slot as usize].clone()];
            store.unsplice(ropes, &whole, environment.gravity);
            ropes.iter().for_each(|own| finish_rope(store.rope_mut(own.rope), environment.flat));
            self.spare.push(whole);
        }
    }
}
