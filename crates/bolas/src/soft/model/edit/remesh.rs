//! Splits and merges the segments of a rope that is being wound.
//!
//! The segment at the winch changes its length smoothly. When it has grown long it is split, and
//! when it would grow short it is merged with its neighbour, so the others keep their length.

use crate::common::arena::Key;
use crate::soft::model::limits;
use crate::soft::model::part::Part;
use crate::soft::model::rope::Segment;
use crate::soft::model::store::Store;
use crate::soft::model::winch::Drum;

/// The most segments that are split in one step.
const MOST_SPLITS: usize = 32;

/// Makes room for a rope to grow at one end. Returns `false` if it cannot.
pub(super) fn fit_segments(
    store: &mut Store,
    key: Key,
    drum: &Drum,
    at_start: bool,
    growth: f32,
) -> bool {
    let rope = &mut *store.ropes[key];
    let (most, was) = (drum.most_segments as usize, rope.properties.mean_length);
    let size = drum.segment_length.max(rope.rest_length() as f32 / most as f32);
    rope.properties.mean_length = size;
    if size < was {
        refine(store, key, most);
    }
    let chord = |store: &Store, index: usize| {
        let rope = &store.ropes[key];
        rope.nodes[index]
            .position
            .distance(rope.nodes[index + 1].position)
            .min(rope.segments[index].rest)
    };
    for _ in 0..MOST_SPLITS {
        if chord(store, wound_segment(store, key, at_start)) <= 1.5 * size {
            break;
        }
        if store.ropes[key].segments.len() >= most && !coarsen(store, key, at_start) {
            break;
        }
        let index = wound_segment(store, key, at_start);
        if !split(store, key, index, size / chord(store, index), at_start) {
            return growth < 0.0;
        }
    }
    loop {
        let index = wound_segment(store, key, at_start);
        let (left, far) =
            (store.ropes[key].segments[index].rest + growth, index + usize::from(at_start));
        if growth >= 0.0 || left >= 0.5 * size {
            return true;
        }
        if !store.is_plain(key, far) {
            return left >= 0.25 * size;
        }
        merge(store, key, far, at_start);
    }
}

impl Store {
    /// Whether the rope slides through one of its inner particles.
    fn is_slider(&self, key: Key, at: usize) -> bool {
        let rope = &self.ropes[key];
        let mut links = self.links.iter().map(|(_, link)| link);
        rope.has_wrap_at(at)
            || links.any(|link| link.eyelet.is_some() && link.particle == rope.ids[at])
    }

    /// Whether a rope's particle is only a point along it: it is no end, and it holds nothing.
    pub(crate) fn is_plain(&self, key: Key, at: usize) -> bool {
        let rope = &self.ropes[key];
        (1..rope.segments.len()).contains(&at)
            && !rope.nodes[at].is_pinned()
            && rope.weight(at) == 0.0
            && !rope.has_wrap_at(at)
            && !self.links.iter().any(|(_, link)| link.holds(rope.ids[at]))
    }
}

/// The segment whose length a winch changes. The rope only passes through those that lead to a
/// slider, as along a fishing rod.
fn wound_segment(store: &Store, key: Key, at_start: bool) -> usize {
    let last = store.ropes[key].segments.len() - 1;
    let far = |passed: usize| if at_start { passed + 1 } else { last - passed };
    let passed = (0..last).take_while(|&passed| store.is_slider(key, far(passed))).count();
    if at_start { passed } else { last - passed }
}

/// Removes the particle that matters least to the shape. Returns whether there was one.
fn coarsen(store: &mut Store, key: Key, at_start: bool) -> bool {
    let (rope, wound) = (&store.ropes[key], wound_segment(store, key, at_start));
    let mut best = (f32::INFINITY, None);
    for at in (1..rope.segments.len()).filter(|&at| at != wound && at != wound + 1) {
        let both = rope.segments[at - 1].rest + rope.segments[at].rest;
        let cost = both * (1.0 + 100.0 * (1.0 - straightness(store, key, at)));
        if cost < best.0 && store.is_plain(key, at) {
            best = (cost, Some(at));
        }
    }
    best.1.map(|at| merge(store, key, at, at_start)).is_some()
}

/// Halves the segments that were merged while the rope was longer.
fn refine(store: &mut Store, key: Key, most: usize) {
    for index in (0..store.ropes[key].segments.len()).rev() {
        let rope = &store.ropes[key];
        if rope.segments[index].rest > 2.0 * rope.properties.mean_length
            && rope.segments.len() < most
            && !(store.is_slider(key, index) || store.is_slider(key, index + 1))
        {
            split(store, key, index, 0.5, true);
        }
    }
}

/// Splits a fraction off a segment, on the side away from the winch. Returns whether there was room.
fn split(store: &mut Store, key: Key, index: usize, fraction: f32, at_start: bool) -> bool {
    if store.check_room(1).is_err() || store.ropes[key].segments.len() >= limits::MOST_SEGMENTS {
        return false;
    }
    let id = store.new_id(Part::Rope(key), 0);
    let rope = &mut *store.ropes[key];
    let (whole, weights) = (rope.segments[index], [rope.weight(index), rope.weight(index + 1)]);
    let span = rope.nodes[index + 1].position - rope.nodes[index].position;
    // Any slack stays on the winch's side.
    let outer = fraction * span.length().min(whole.rest);
    let (fraction, first) =
        if at_start { (1.0 - fraction, whole.rest - outer) } else { (fraction, outer) };
    let mut node = rope.nodes[index].toward(&rope.nodes[index + 1], fraction);
    // Along the rope, the new particle moves with its free neighbour and not with the winch.
    let (neighbour, along) = (&rope.nodes[index + usize::from(at_start)], span.normalize_or_zero());
    node.velocity += along * along.dot(neighbour.velocity - node.velocity);
    node.mean_velocity += along * along.dot(neighbour.mean_velocity - node.mean_velocity);
    (node.radius, node.acceleration) = (rope.properties.radius, neighbour.acceleration);

    rope.nodes.insert(index + 1, node);
    rope.ids.insert(index + 1, id);
    rope.segments[index].rest = first;
    rope.segments.insert(index + 1, Segment { rest: whole.rest - first, ..whole });
    if let Some(mount) = &mut rope.mount {
        mount
            .rest_pose
            .insert(index + 1, mount.rest_pose[index].lerp(mount.rest_pose[index + 1], fraction));
    }
    if let Some(rod) = &mut rope.rod {
        rod.segments.insert(index + 1, rod.segments[index]);
    }
    if let Some(contact_cache) = &mut rope.contact_cache {
        contact_cache.shift(index + 1, 1);
    }
    for (at, weight) in (index..).zip([weights[0], 0.0, weights[1]]) {
        rope.reweigh(at, weight);
    }
    store.readdress(key, index + 1);
    true
}

/// The chord of the two segments beside a particle, as a fraction of their lengths.
fn straightness(store: &Store, key: Key, at: usize) -> f32 {
    let [before, here, after] =
        [at - 1, at, at + 1].map(|index| store.ropes[key].nodes[index].exact());
    (before.distance(after) / (before.distance(here) + here.distance(after))).min(1.0) as f32
}

/// Merges the two segments beside a plain particle into their chord, so that nothing is pushed.
fn merge(store: &mut Store, key: Key, at: usize, at_start: bool) {
    let straightness = straightness(store, key, at);
    let rope = &mut *store.ropes[key];
    let weights = [rope.weight(at - 1), rope.weight(at + 1)];
    let both = rope.segments[at - 1].rest + rope.segments.remove(at).rest;
    rope.segments[at - 1].rest = (both * straightness).max(0.1 * rope.properties.mean_length);
    rope.nodes.remove(at);
    store.addresses.remove(rope.ids.remove(at).0);
    if let Some(mount) = &mut rope.mount {
        mount.rest_pose.remove(at);
    }
    if let Some(rod) = &mut rope.rod {
        // The segment on the winch's side stays, since it matches the clamp.
        rod.segments.remove(if at_start { at } else { at - 1 });
    }
    if let Some(contact_cache) = &mut rope.contact_cache {
        contact_cache.shift(at, -1);
    }
    rope.reweigh(at - 1, weights[0]);
    rope.reweigh(at, weights[1]);
    store.readdress(key, at);
}
