//! Cuts a rope within a segment, keeping its length, mass and momentum.

use crate::common::arena::Key;
use crate::common::error::{Error, Result};
use crate::soft::model::ids::RopeId;
use crate::soft::model::limits;
use crate::soft::model::part::Part;
use crate::soft::model::rope::{RopeState, Segment};
use crate::soft::model::state::State;
use crate::soft::model::store::Store;

/// No cut leaves a stub shorter than this fraction of the mean segment length.
const SHORTEST_STUB: f32 = 1.0 / 16.0;

fn shortest_stub(rope: &RopeState) -> f32 {
    (SHORTEST_STUB * rope.properties.mean_length).max(limits::SHORTEST)
}

pub(crate) fn can_cut(rope: &RopeState, segment: usize) -> bool {
    rope.segments[segment].rest >= 2.0 * shortest_stub(rope)
}

impl State {
    /// Cuts a fraction of the way along a segment. Returns the piece that holds the rope's end.
    pub(crate) fn cut(&mut self, id: RopeId, segment: usize, fraction: f32) -> Result<RopeId> {
        let rope = self.store.find_rope(id)?;
        let last = rope.segments.len() - 1;
        if segment > last {
            let problem = format_args!("is {segment}, but the rope has 0 to {last}");
            return Err(Error::invalid("segment", problem));
        }
        if !can_cut(rope, segment) {
            return Err(Error::invalid("segment", "is a stub too short to cut again"));
        }
        self.store.check_room(2)?;
        let piece = split_rope(&mut self.store, id.0, segment, fraction);
        for key in [id.0, piece] {
            self.targets.remount(&mut self.store, Part::Rope(key));
        }
        Ok(RopeId(piece))
    }
}

fn split_rope(store: &mut Store, key: Key, segment: usize, fraction: f32) -> Key {
    let piece = store.ropes.next_key();
    let tips = [store.new_id(Part::Rope(key), segment + 1), store.new_id(Part::Rope(piece), 0)];
    let head = &mut *store.ropes[key];
    let rest = head.segments[segment].rest;
    let least = (shortest_stub(head) / rest).max(0.2);
    let fraction = fraction.max(least).min(1.0 - least);
    let weights = [head.weight(segment), head.weight(segment + 1)];
    let mut tip = head.nodes[segment].toward(&head.nodes[segment + 1], fraction);
    tip.radius = head.properties.radius;

    head.stepping.restart();
    (head.reel, head.contact_cache) = (None, None);
    head.mount.iter_mut().for_each(|mount| mount.springs.clear());
    head.segments.iter_mut().for_each(|segment| segment.tension = 0.0);
    let stubs = [fraction, 1.0 - fraction]
        .map(|fraction| Segment { rest: rest * fraction, ..Segment::default() });
    let mut tail = head.clone();
    [head.marks, tail.marks] = head.marks_at_cut(segment, fraction);
    split_list(&mut head.nodes, &mut tail.nodes, segment + 1, [tip; 2]);
    split_list(&mut head.ids, &mut tail.ids, segment + 1, tips);
    head.segments.remove(segment);
    split_list(&mut head.segments, &mut tail.segments, segment, stubs);
    if let (Some(head), Some(tail)) = (&mut head.mount, &mut tail.mount) {
        let tip = head.rest_pose[segment].lerp(head.rest_pose[segment + 1], fraction);
        split_list(&mut head.rest_pose, &mut tail.rest_pose, segment + 1, [tip; 2]);
    }
    if let (Some(head), Some(tail)) = (&mut head.rod, &mut tail.rod) {
        let whole = head.segments.remove(segment);
        split_list(&mut head.segments, &mut tail.segments, segment, [whole; 2]);
    }
    head.reweigh(segment, weights[0]);
    head.reweigh(segment + 1, 0.0);
    tail.reweigh(0, 0.0);
    tail.reweigh(1, weights[1]);

    store.ropes.insert(Box::new(tail));
    store.readdress(piece, 0);
    piece
}

/// Moves `head`'s items from `at` on into `tail`, and caps both cut ends.
fn split_list<T: Copy>(head: &mut Vec<T>, tail: &mut Vec<T>, at: usize, [end, start]: [T; 2]) {
    *tail = [start].into_iter().chain(head.drain(at..)).collect();
    head.push(end);
}
