//! Contact response: an active-set method that decides, between the passes of a solve, which
//! contacts push and how much friction they have.
//!
//! Coulomb friction is regularised as a short spring, `-stiffness * slip`. Its stiffness is chosen
//! again after each pass so that its force does not exceed Coulomb's limit.

use super::tolerances::{
    FRICTION_PASSES, MAX_FRICTION_STRETCH, RELEASE_PASSES, SOFTNESS, TOLERANCE,
};
use crate::common::sort::sort_by;
use crate::soft::model::{Contact, ObstacleLoad};
use glam::{DVec3, Vec3};
use std::ops::Range;

/// The scales by which one part's contacts are judged in one sub-step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactScale {
    /// The usual segment length.
    pub(crate) size: f32,
    pub(crate) h: f32,
    /// How far a force of one newton moves the part's lightest particle.
    pub(crate) compliance: f32,
    /// The error that is allowed in a contact's gap.
    pub(crate) tolerance: f32,
}

impl ContactScale {
    /// `speed` is that of the part's fastest particle. The tolerance stays below the part's own
    /// motion, so that contact errors cannot keep it from coming to rest.
    pub(crate) fn new(size: f32, h: f32, compliance: f32, speed: f32) -> Self {
        let tolerance = (0.1 * speed * h).clamp(TOLERANCE * size / 100.0, TOLERANCE * size);
        Self { size, h, compliance, tolerance }
    }
}

/// Warm starting: replaces a range of `kept` with `found`, and copies the forces of the contacts
/// that were there before.
pub(super) fn warm_start(found: &mut [Contact], kept: &mut Vec<Contact>, range: Range<usize>) {
    if !found.is_sorted_by_key(|contact| contact.key) {
        sort_by(found, |a, b| a.key.cmp(&b.key));
    }
    // Only `found` is known to be sorted: a snapshot may hold `kept` in any order.
    let mut old = kept[range.clone()].iter().peekable();
    for new in found.iter_mut() {
        while old.next_if(|old| old.key < new.key).is_some() {}
        if let Some(old) = old.next_if(|old| old.key == new.key) {
            (new.friction_stretch, new.slide_speed, new.pressed) =
                (old.friction_stretch, old.slide_speed, old.pressed);
            new.normal_stiffness = old.normal_stiffness;
            (new.stiffness, new.force, new.active) = (old.stiffness, old.force, old.active);
        }
    }
    kept.splice(range, found.iter().copied());
}

/// Updates a contact's gap and slip from the motion of its point in the sub-step.
#[inline]
pub(crate) fn measure(contact: &mut Contact, start: DVec3, end: DVec3) {
    contact.gap = (contact.normal.as_dvec3().dot(end) - contact.offset) as f32;
    let slip = contact.friction_stretch + (end - start).as_vec3() - contact.surface_shift;
    contact.slip = slip - contact.normal * contact.normal.dot(slip);
}

/// Prepares a contact for a sub-step's first pass, assuming the same force and sliding speed as in
/// the last sub-step.
#[inline]
pub(crate) fn begin(contact: &mut Contact, scale: &ContactScale) {
    contact.active = contact.force > 0.0 || contact.gap < 0.1 * scale.tolerance;
    let stretch = MAX_FRICTION_STRETCH * scale.size + contact.slide_speed * scale.h;
    contact.stiffness = contact.friction * contact.force / stretch;
}

/// Before a pass, makes an active contact stiff enough for its load, and no stiffer.
///
/// The contacts of a rope that is wrapped round a post are nearly redundant, and perfectly rigid
/// ones would turn a tiny error into a wild shape. `inertia` is the stiffness with which the
/// point's own mass resists. The stiffness changes seldom, since one that followed the force would
/// make the rope vibrate.
#[inline]
pub(crate) fn update_normal_stiffness(
    contact: &mut Contact,
    inertia: f32,
    tension: f32,
    size: f32,
) {
    // A rope that is crushed between two obstacles has no solution, so the stiffness must not grow
    // without limit.
    let force = contact.force.min(2.0 * tension.abs() + 10.0 * inertia * size);
    let wanted = (inertia + (2.0 * tension.abs() + 4.0 * force) / size) * (1.0 / SOFTNESS);
    if contact.normal_stiffness < wanted || contact.normal_stiffness > 8.0 * wanted {
        contact.normal_stiffness = 2.0 * wanted;
    }
}

/// After a pass, updates whether a contact is active, and its friction. Returns whether the contact
/// has converged.
#[inline]
pub(crate) fn update_active_set(contact: &mut Contact, scale: &ContactScale, passes: u32) -> bool {
    let tolerance = scale.tolerance;
    if !contact.active {
        contact.active = contact.gap < 0.0;
        return contact.gap > -tolerance;
    }
    if contact.force <= 0.0 {
        let harmless = -contact.force * scale.compliance < tolerance;
        contact.active = passes >= RELEASE_PASSES;
        (contact.force, contact.stiffness) = (0.0, 0.0);
        return contact.gap > -tolerance && (harmless || contact.active);
    }
    let (slip, limit) = (contact.slip.length(), contact.friction * contact.force);
    let stiffness = limit / slip.max(MAX_FRICTION_STRETCH * scale.size);
    let error = (stiffness - contact.stiffness).abs() * slip;
    contact.stiffness = stiffness;
    let friction_converged = error <= 0.05 * limit || error * scale.compliance < 0.2 * tolerance;
    let penetration = contact.force / contact.normal_stiffness;
    let holds = (contact.gap + penetration).abs() < tolerance
        && (penetration < 0.5 * SOFTNESS * scale.size || passes >= RELEASE_PASSES);
    holds && (friction_converged || passes >= FRICTION_PASSES)
}

/// After a sub-step's last pass, keeps as much of the slip as the friction spring can hold.
///
/// The second-order formula would rebound from a sudden stop. So for a particle that has just
/// landed, this returns its velocity, mean velocity and acceleration as if it had long been there.
#[inline]
pub(crate) fn finish(
    contact: &mut Contact,
    scale: &ContactScale,
    motion: impl FnOnce() -> [Vec3; 3],
) -> Option<[Vec3; 3]> {
    let (slip, most, pressed) =
        (contact.slip.length(), MAX_FRICTION_STRETCH * scale.size, contact.force > 0.0);
    contact.slide_speed = (slip - most).max(0.0) / scale.h;
    contact.friction_stretch =
        if pressed { contact.slip * (most / slip.max(most)) } else { Vec3::ZERO };
    let was_pressed = std::mem::replace(&mut contact.pressed, pressed);
    (pressed && !was_pressed && contact.key.edge == 0).then(|| {
        let (normal, surface) = (contact.normal, contact.surface_shift / scale.h);
        let level = |own: Vec3, like: Vec3| own + normal * normal.dot(like - own);
        let [velocity, mean_velocity, acceleration] = motion();
        [level(velocity, surface), level(mean_velocity, surface), level(acceleration, Vec3::ZERO)]
    })
}

/// Adds a sub-step's contact impulses to the load on each obstacle.
pub(crate) fn record_loads(
    contacts: &[Contact],
    points: &[DVec3],
    h: f32,
    loads: &mut Vec<ObstacleLoad>,
) {
    for contact in contacts.iter().filter(|contact| contact.force > 0.0) {
        let (obstacle, impulse) = (contact.key.piece.obstacle, (contact.push() * -h).as_dvec3());
        let moment = contact.point_in(points).cross(impulse);
        ObstacleLoad { obstacle, impulse, moment }.add_to(loads);
    }
}
