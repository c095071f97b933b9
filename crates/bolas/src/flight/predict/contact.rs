//! One contact, solved by sequential impulses: an accumulated normal impulse that never pulls, and
//! a friction impulse within Coulomb's limit.

use super::body::{MassProperties, Velocity};
use super::event::{ContactEvent, are_parallel};
use super::manifold::{Manifold, Membership};
use super::part::{Key, Origin, PairMaterial, Part};
use super::planar::{dot, flat};
use crate::common::shape::{Closest, Core};
use crate::flight::engine::shortened;
use glam::DVec3;
use std::cmp::Ordering;

#[derive(Clone, Debug)]
pub(super) struct Contact {
    pub(super) key: Key,
    pub(super) pair: PairMaterial,
    pub(super) still: bool,
    pub(super) normal: DVec3,
    pub(super) gap: f64,
    /// Whether it is at the end of a chain's segment, where the next may be nearer.
    pub(super) at_joint: bool,
    /// From the ball's centre to where friction acts.
    pub(super) lever: f64,
    /// The effective mass along the surface: the impulse that stops a unit of slip.
    pub(super) tangent_mass: f64,
    /// The surface's velocity.
    pub(super) surface: DVec3,
    /// The accumulated normal and friction impulses, with which an engine warm-starts the next
    /// solve.
    pub(super) normal_impulse: f64,
    pub(super) friction_impulse: DVec3,
    /// The speed along the normal before the solve: negative when closing.
    pub(super) approach: f64,
    /// The speed along the normal that the solve aims for.
    pub(super) target: f64,
    /// Whether the surface pushed in this step, and in the one before.
    pub(super) loaded: bool,
    pub(super) was_loaded: bool,
    /// Whether the engine solves the contact, rather than only tracks it.
    pub(super) touching: bool,
    /// For Chipmunk, the steps since it last touched. For soft solvers, its place in the order.
    pub(super) rank: u32,
    pub(super) manifold: Manifold,
    /// Set if the contact is with a piece of a Rapier collider.
    pub(super) member: Option<Membership>,
}

impl Contact {
    #[inline]
    pub(super) fn new(part: &Part) -> Self {
        Self {
            key: part.key,
            pair: part.pair,
            still: part.still,
            normal: DVec3::ZERO,
            gap: 0.0,
            at_joint: false,
            lever: 0.0,
            tangent_mass: 0.0,
            surface: DVec3::ZERO,
            normal_impulse: 0.0,
            friction_impulse: DVec3::ZERO,
            approach: 0.0,
            target: 0.0,
            loaded: false,
            was_loaded: false,
            touching: false,
            rank: 0,
            manifold: Manifold::NONE,
            member: None,
        }
    }

    /// Sets the contact's geometry, and rotates the stored friction impulse into the new tangent
    /// plane.
    #[inline(always)]
    pub(super) fn place<const D: usize>(
        &mut self,
        part: &Part,
        gap: Closest,
        lever: f64,
        body: &MassProperties,
    ) {
        self.friction_impulse = if D == 2 {
            flat::<2>(tangent(gap.normal) * dot::<2>(self.friction_impulse, self.tangent()))
        } else {
            self.friction_impulse - gap.normal * self.friction_impulse.dot(gap.normal)
        };
        (self.normal, self.gap, self.lever) = (gap.normal, gap.distance, lever);
        self.at_joint = gap.corner && part.origin == Origin::Link;
        self.tangent_mass = 1.0 / (1.0 + lever * lever * body.inverse_inertia);
    }

    #[inline]
    pub(super) fn tangent(&self) -> DVec3 {
        tangent(self.normal)
    }

    #[inline]
    pub(super) fn clear_impulses(&mut self) {
        (self.normal_impulse, self.friction_impulse) = (0.0, DVec3::ZERO);
    }

    /// Whether the surface is still and needs no impulse in a step between these two velocities, in
    /// 2D.
    #[inline]
    pub(super) fn is_idle(&self, from: DVec3, to: DVec3) -> bool {
        let parts = dot::<2>(self.normal, from) >= 0.0 && dot::<2>(self.normal, to) >= 0.0;
        self.still
            && self.normal_impulse == 0.0
            && self.gap > 0.0
            && parts
            && self.friction_impulse == DVec3::ZERO
    }

    /// The speed at which the gap opens.
    #[inline]
    pub(super) fn normal_speed(&self, velocity: &Velocity) -> f64 {
        (velocity.linear - self.surface).dot(self.normal)
    }

    /// Warm starting: applies the stored impulses before the solve.
    #[inline]
    pub(super) fn warm_start<const D: usize>(
        &self,
        velocity: &mut Velocity,
        body: &MassProperties,
    ) {
        velocity.linear += self.normal * self.normal_impulse;
        self.apply_friction::<D>(self.friction_impulse, velocity, body);
    }

    /// Brings the normal impulse to `wanted`, but never lets it pull.
    #[inline]
    pub(super) fn push(&mut self, wanted: f64, velocity: &mut Velocity) {
        let wanted = if wanted > 0.0 { wanted } else { 0.0 };
        velocity.linear += self.normal * (wanted - self.normal_impulse);
        self.normal_impulse = wanted;
    }

    /// Pushes until the gap opens at `target`.
    #[inline]
    pub(super) fn push_to_target(&mut self, velocity: &mut Velocity) {
        self.push(self.normal_impulse + self.target - self.normal_speed(velocity), velocity);
    }

    /// Stops the slip, as far as Coulomb's limit allows.
    #[inline]
    pub(super) fn solve_friction<const D: usize>(
        &mut self,
        velocity: &mut Velocity,
        body: &MassProperties,
    ) {
        debug_assert!(self.normal_impulse >= 0.0, "a contact never pulls");
        let (limit, relative) =
            (self.pair.friction * self.normal_impulse, velocity.linear - self.surface);
        let wanted = if D == 2 {
            let along = tangent(self.normal);
            let slip = relative.dot(along) + velocity.spin.z * self.lever;
            along
                * (self.friction_impulse.dot(along) - slip * self.tangent_mass)
                    .min(limit)
                    .max(-limit)
        } else {
            let slip = relative - self.normal * relative.dot(self.normal)
                + self.normal.cross(velocity.spin) * self.lever;
            shortened(self.friction_impulse - slip * self.tangent_mass, limit)
        };
        self.apply_friction::<D>(wanted - self.friction_impulse, velocity, body);
        self.friction_impulse = wanted;
    }

    #[inline]
    fn apply_friction<const D: usize>(
        &self,
        impulse: DVec3,
        velocity: &mut Velocity,
        body: &MassProperties,
    ) {
        let (turn, scale) = (impulse.cross(self.normal), self.lever * body.inverse_inertia);
        velocity.linear += impulse;
        if D == 2 {
            velocity.spin.z += turn.z * scale;
        } else {
            velocity.spin += turn * scale;
        }
    }

    /// The event of this contact pushing on a ball, whose centre is where the contact was measured.
    #[inline]
    pub(super) fn event(
        &self,
        time: f64,
        center: DVec3,
        [incoming, outgoing]: [DVec3; 2],
        radius: f64,
    ) -> ContactEvent {
        ContactEvent {
            key: self.key,
            time,
            center,
            point: center - self.normal * (radius + self.gap),
            normal: self.normal,
            incoming,
            outgoing,
            closing: -self.approach,
            fresh: !self.was_loaded,
        }
    }
}

#[inline]
pub(super) fn tangent(normal: DVec3) -> DVec3 {
    DVec3::new(normal.y, -normal.x, 0.0)
}

/// The contact with a part, which is made if it is new.
#[inline]
pub(super) fn entry<'a>(contacts: &'a mut Vec<Contact>, part: &Part) -> &'a mut Contact {
    let index = contacts.iter().position(|contact| contact.key == part.key).unwrap_or_else(|| {
        contacts.push(Contact::new(part));
        contacts.len() - 1
    });
    &mut contacts[index]
}

/// Removes ghost collisions as Box2D's chains do: a contact with the end of a segment is dropped
/// when the next segment is nearer. That is why a ball rolls over the joints without a bump. If the
/// joint itself is nearest, both segments keep a contact with it.
pub(super) fn smooth_joints(contacts: &mut [Contact]) {
    for index in 0..contacts.len() {
        let end = &contacts[index];
        let covers = |other: &Contact| {
            other.key.struck == end.key.struck
                && other.key.piece.abs_diff(end.key.piece) == 1
                && if other.at_joint {
                    other.gap < end.gap && !are_parallel(other.normal, end.normal)
                } else {
                    other.touching
                }
        };
        if end.touching && end.at_joint && contacts.iter().any(covers) {
            contacts[index].touching = false;
            contacts[index].clear_impulses();
        }
    }
}

/// Whether an engine would hold the part as a circle or sphere.
#[inline]
pub(super) fn is_round(part: &Part) -> bool {
    matches!(part.core, Core::Point)
}

/// Sorts contacts. Every rule goes through this one copy of the sort.
#[inline(always)]
pub(super) fn sort_by(contacts: &mut [Contact], compare: &dyn Fn(&Contact, &Contact) -> Ordering) {
    #[inline(never)]
    fn sort(contacts: &mut [Contact], compare: &dyn Fn(&Contact, &Contact) -> Ordering) {
        crate::common::sort::sort_by(contacts, compare);
    }
    if contacts.len() > 1 {
        sort(contacts, compare);
    }
}

/// [`sort_by`], comparing keys.
#[inline(always)]
pub(super) fn sort_by_key<K: Ord>(contacts: &mut [Contact], key: impl Fn(&Contact) -> K) {
    sort_by(contacts, &|a, b| key(a).cmp(&key(b)));
}
