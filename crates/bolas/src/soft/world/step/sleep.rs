//! Stops stepping what is at rest or has gone wrong, and starts again when it is disturbed.

use crate::soft::collision::{is_disturbed, length_scale};
use crate::soft::model::{
    BodyId, ClothId, Environment, Event, External, Part, RopeId, State, Store, clear_fault,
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

fn is_still(store: &Store, part: Part, environment: &Environment<'_>) -> bool {
    let material = store.material(part);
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
        && material.sleeps
        && !(material.feels_air() && environment.is_gusty())
        && !store.contact_cache(part).is_some_and(|cache| cache.neighbourhood.moving)
}

impl State {
    pub(super) fn wake_the_disturbed(&mut self, dt: f64, external: External<'_>) {
        // External colliders may have changed at any step, and may be gone at the next.
        let edited = std::mem::replace(&mut self.colliders.edited, external.is_some());
        if !edited && external.is_none() && !self.colliders.obstacles.has_movers() {
            return;
        }
        let environment = Environment::new(&self.forces, &self.colliders, external, dt);
        let store = &mut self.store;
        for place in 0..store.places() {
            if let Some(part) = store.part_at(place)
                && store.stepping(part).asleep
                && is_disturbed(&environment, store.material(part), store.contact_cache(part))
            {
                store.stepping_mut(part).wake();
            }
        }
    }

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
