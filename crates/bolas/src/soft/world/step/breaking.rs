//! Breaks the ropes and sticks, and tears the cloths, that carry more than they can.

use crate::common::arena::Key;
use crate::soft::model::{Event, Part, RopeId, State, StickId, Store, can_cut};
use crate::soft::solver::Islands;

/// The most loaded segment past the rope's strength, and its load.
fn most_overloaded(store: &Store, key: Key) -> Option<(usize, f32)> {
    let rope = store.rope(key);
    let strength = rope.properties.break_force;
    if strength == f32::INFINITY {
        return None;
    }
    let loads = store.segments(key).map(|segment| segment.load).enumerate();
    let overloaded = loads.filter(|&(index, load)| load > strength && can_cut(rope, index));
    overloaded.max_by(|a, b| a.1.total_cmp(&b.1))
}

impl State {
    pub(super) fn break_the_overloaded(&mut self, islands: &Islands) {
        let parts = || islands.parts().iter();
        islands.links().iter().for_each(|&key| self.break_link(key));
        if islands.has_weak_ropes {
            parts().filter_map(|part| part.as_rope()).for_each(|key| self.break_rope(key));
        }
        parts().filter_map(|part| part.as_cloth()).for_each(|key| self.tear_cloth(key));
    }

    fn break_link(&mut self, key: Key) {
        let link = *self.store.link(key);
        if link.load.abs() > link.strength && !link.is_grab() {
            let position = self.store.node(link.particle).position.into();
            self.events.push(Event::StickBroke { stick: StickId(key), position, force: link.load });
            self.store.unlink(key);
        }
    }

    /// A rope breaks in only one place in a step, since that unloads the rest of it.
    fn break_rope(&mut self, key: Key) {
        let rope = RopeId(key);
        if let Some((segment, force)) = most_overloaded(&self.store, key)
            && let Ok(piece) = self.cut(rope, segment, 0.5)
        {
            let position = self.store.particles(Part::Rope(piece.0)).get(0).position.into();
            self.events.push(Event::RopeBroke { rope, piece, segment, position, force });
        }
    }

    fn tear_cloth(&mut self, key: Key) {
        let cloth = self.store.cloth(key);
        let strength = cloth.properties.break_force;
        if strength.is_finite() && cloth.edges.iter().any(|edge| edge.load > strength) {
            self.tear(key, |tearing| tearing.tear_overloaded());
        }
    }
}
