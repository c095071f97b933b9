//! Stops stepping what is at rest or has gone wrong.

use crate::soft::collision::length_scale;
use crate::soft::model::{
    BodyId, ClothId, Environment, Event, Part, RopeId, State, Store, clear_fault,
};
use crate::soft::solver::Islands;
use glam::DVec3;

/// An island sleeps once it has been still for this many seconds.
const TIME_TO_SLEEP: f32 = 0.5;
/// A rope or a cloth is still if no particle covers this fraction of its whole length in a second.
const STILL_LENGTHS: f32 = 1e-3;
/// A rope's particles must also cover less than this fraction of a segment.
const STILL_SEGMENTS: f32 = 0.02;
/// A loose end in a pile can creep for a long time. It may cover its radius, up to this fraction.
const PILED_SEGMENTS: f32 = 0.3;

#[inline]
fn is_still(store: &Store, part: Part, environment: &Environment<'_>) -> bool {
    let material = store.material(part);
    if !material.sleeps {
        return false;
    }
    let limit = match part {
        Part::Rope(key) if store.rope(key).reel.is_none_or(|reel| reel.is_idle()) => {
            let rope = store.rope(key);
            let (size, radius) = (rope.properties.mean_length, rope.properties.radius);
            let is_piled = rope.properties.hits_ropes && rope.stepping.counts.contacts > 0;
            let creep = if is_piled { radius.min(PILED_SEGMENTS * size) } else { 0.0 };
            creep.max(size * STILL_SEGMENTS.min(STILL_LENGTHS * rope.segment_count() as f32))
        }
        Part::Cloth(key) => {
            // Any wind sheds eddies, which keep a cloth stirring.
            if material.drag > 0.0 && !environment.flat && environment.fields.wind != DVec3::ZERO {
                return false;
            }
            STILL_LENGTHS * store.cloth(key).properties.size
        }
        Part::Loose(_) => STILL_SEGMENTS * length_scale(&store.particles(part).get(0), environment),
        // A winch is at work, or the game needs a body's impulse at every step.
        Part::Rope(_) | Part::Body(_) => return false,
    };
    store.stepping(part).speed < limit
        && !(material.feels_air() && environment.is_gusty())
        && !store.contact_cache(part).is_some_and(|cache| cache.neighbourhood.moving)
}

impl State {
    /// An island whose step overflowed is put to sleep too, where it was before the step.
    pub(super) fn put_to_sleep(&mut self, islands: &Islands, dt: f64) {
        let environment = Environment::new(&self.forces, &self.colliders, None, dt);
        let store = &mut self.store;
        for (index, (parts, _)) in islands.iter().enumerate() {
            let dt = islands.pace(index).dt as f32;
            let (mut is_ready, mut has_faulted) = (true, false);
            for &part in parts {
                let still = is_still(store, part, &environment);
                let stepping = store.stepping_mut(part);
                stepping.still_for = if still { stepping.still_for + dt } else { 0.0 };
                is_ready &= stepping.still_for >= TIME_TO_SLEEP;
                if stepping.faulted {
                    has_faulted = true;
                    clear_fault(store, part);
                    self.events.push(match part {
                        Part::Rope(key) => Event::RopeSetAside(RopeId(key)),
                        Part::Cloth(key) => Event::ClothSetAside(ClothId(key)),
                        Part::Loose(key) => Event::ParticleSetAside(store.loose(key).id),
                        Part::Body(key) => Event::BodySetAside(BodyId(key)),
                    });
                }
            }
            for &part in parts.iter().filter(|_| is_ready || has_faulted) {
                store.particles_mut(part).update_all(|_, node| node.stop());
                store.stepping_mut(part).asleep = true;
            }
        }
    }
}
