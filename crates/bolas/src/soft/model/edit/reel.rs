//! Winds a rope in and out at one end.
//!
//! The end segment changes its length smoothly. When it has grown long it is split, and when it
//! would grow short it is merged with its neighbour, so the other segments keep their length.

use crate::common::arena::Key;
use crate::common::error::{Error, Result};
use crate::soft::model::ids::ParticleId;
use crate::soft::model::limits;
use crate::soft::model::part::Part;
use crate::soft::model::rope::{Reel, RopeState, Segment};
use crate::soft::model::store::Store;

/// A winch reaches its speed, and stops from it, in this many seconds.
const RAMP: f32 = 0.4;
/// The most segments that a winch winds in one step.
const MOST_PER_STEP: f32 = 16.0;

impl Store {
    /// Starts a winch at one end of a rope, or gives it a new length and speed.
    pub(crate) fn reel(&mut self, end: ParticleId, length: f32, speed: f32) -> Result<()> {
        let (length, speed) = (limits::amount("length", length)?, limits::length("speed", speed)?);
        let not_an_end =
            || Error::invalid("end", "must be the first or the last particle of a rope");
        let address = self.find("end", end)?;
        let Part::Rope(key) = address.part else { return Err(not_an_end()) };
        let rope = self.rope_mut(key);
        let at_start = address.index == 0;
        if !at_start && address.index as usize != rope.segments.len() {
            return Err(not_an_end());
        }
        if rope.reel.is_some() || length != rope.rest_length() as f32 {
            let rates = rope
                .reel
                .filter(|reel| reel.at_start == at_start)
                .map_or([0.0; 2], |reel| reel.rates);
            rope.reel = Some(Reel { at_start, length, speed, rates });
            rope.stepping.wake();
        }
        Ok(())
    }
}

/// Decides how much a reeling rope changes in this step, and makes room for that.
pub(crate) fn start_reeling(store: &mut Store, key: Key, dt: f32) {
    let rope = &store.ropes[key];
    let Some(reel) = rope.reel else { return };
    let (mean_length, left) =
        (rope.properties.mean_length, (f64::from(reel.length) - rope.rest_length()) as f32);
    let change = reel.speed / RAMP * dt * dt;
    // The rate changes linearly through a step, so the last step's final rate already fixes half of
    // this step's travel.
    let (before, left) = (reel.rates[1], left - reel.rates[1] / 2.0);
    let braking = (1.6 * change * left.abs() + change * change / 4.0).sqrt() - change / 2.0;
    let most = (reel.speed * dt).min(braking.max(change)).min(MOST_PER_STEP * mean_length);
    let reel = Reel {
        rates: [before, left.clamp(-most, most).clamp(before - change, before + change)],
        ..reel
    };
    let growth = reel.growth(1.0);

    let end_rest = |store: &Store| {
        let rope = &store.ropes[key];
        rope.segments[end_segment(rope, &reel)].rest
    };
    for _ in 0..2 * MOST_PER_STEP as usize {
        if end_rest(store) <= 1.5 * mean_length || !pay_out(store, key, &reel) {
            break;
        }
    }
    while growth < 0.0 && end_rest(store) + growth < 0.5 * mean_length && wind_in(store, key, &reel)
    {
    }
    // The winch stalls if it cannot merge another segment, or has no room for another particle.
    let rest = end_rest(store);
    let has_stalled =
        if growth < 0.0 { rest + growth < 0.25 * mean_length } else { rest > 1.5 * mean_length };
    let has_arrived = left.abs().max(before.abs()) < 1e-4 * mean_length;
    store.ropes[key].reel = (!has_stalled && !has_arrived).then_some(reel);
}

/// Makes the step's growth part of the rope.
pub(super) fn finish_reeling(rope: &mut RopeState) {
    let Some((index, growth)) = rope.reeled_segment(1.0) else { return };
    let weights = [rope.weight(index), rope.weight(index + 1)];
    rope.segments[index].rest += growth;
    rope.reweigh(index, weights[0]);
    rope.reweigh(index + 1, weights[1]);
}

fn end_segment(rope: &RopeState, reel: &Reel) -> usize {
    if reel.at_start { 0 } else { rope.segments.len() - 1 }
}

/// Splits a segment of the mean length off the end one. Returns whether there was room.
fn pay_out(store: &mut Store, key: Key, reel: &Reel) -> bool {
    if store.check_room(1).is_err() || store.ropes[key].segments.len() >= limits::MOST_SEGMENTS {
        return false;
    }
    let id = store.new_id(Part::Rope(key), 0);
    let rope = &mut *store.ropes[key];
    let index = end_segment(rope, reel);
    let (whole, weights) = (rope.segments[index], [rope.weight(index), rope.weight(index + 1)]);
    let first = if reel.at_start {
        whole.rest - rope.properties.mean_length
    } else {
        rope.properties.mean_length
    };
    let fraction = first / whole.rest;
    let mut node = rope.nodes[index].toward(&rope.nodes[index + 1], fraction);
    // Along the rope, the new particle moves with its free neighbour and not with the winch.
    let neighbour = &rope.nodes[index + usize::from(reel.at_start)];
    let along = (rope.nodes[index + 1].position - rope.nodes[index].position).normalize_or_zero();
    node.kick(along * along.dot(neighbour.velocity - node.velocity));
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

/// Merges the two end segments. Returns `false` if the particle between them holds something.
fn wind_in(store: &mut Store, key: Key, reel: &Reel) -> bool {
    let rope = &mut *store.ropes[key];
    if rope.segments.len() < 2 {
        return false;
    }
    let at = if reel.at_start { 1 } else { rope.segments.len() - 1 };
    let is_linked = store.links.iter().any(|(_, link)| link.holds(rope.ids[at]));
    if is_linked || rope.nodes[at].is_pinned() || rope.weight(at) != 0.0 {
        return false;
    }
    let weights = [rope.weight(at - 1), rope.weight(at + 1)];
    let [before, here, after] = [at - 1, at, at + 1].map(|index| rope.nodes[index].exact());
    // The new segment is the chord of the two, so that nothing is pushed.
    let straightness = before.distance(after) / (before.distance(here) + here.distance(after));
    let both = rope.segments[at - 1].rest + rope.segments.remove(at).rest;
    rope.segments[at - 1].rest =
        (both * straightness as f32).max(0.1 * rope.properties.mean_length);
    rope.nodes.remove(at);
    store.addresses.remove(rope.ids.remove(at).0);
    if let Some(mount) = &mut rope.mount {
        mount.rest_pose.remove(at);
    }
    if let Some(rod) = &mut rope.rod {
        // The segment at the winch stays, since it matches the clamp.
        rod.segments.remove(if reel.at_start { at } else { at - 1 });
    }
    if let Some(contact_cache) = &mut rope.contact_cache {
        contact_cache.shift(at, -1);
    }
    rope.reweigh(at - 1, weights[0]);
    rope.reweigh(at, weights[1]);
    store.readdress(key, at);
    true
}
