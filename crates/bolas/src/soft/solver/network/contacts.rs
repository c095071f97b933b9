//! An island's contacts: with obstacles, with the shapes that its bodies carry, and among ropes.

use super::jacobian::Jacobian;
use super::state::{Attachment, Bar, Member};
use super::substep::Substep;
use super::system::{Spring, outer};
use super::workspace::Network;
use crate::common::obstacles::ObstacleId;
use crate::common::shape::Pose;
use crate::soft::collision;
use crate::soft::collision::{ContactScale, IslandRope, SweptParticles};
use crate::soft::model::{Contact, Part, ParticleId, RawAccess, Store};
use glam::{DMat3, DVec3};

/// Crossings are found again for every pass, so they need a margin of only this many segment lengths.
const CROSSING_MARGIN: f32 = 0.05;

/// The first particle of the segment that a crossing is against.
fn other_segment(crossing: &Contact) -> ParticleId {
    ParticleId::from_bits(crossing.key.piece.obstacle.to_bits())
}

fn scale_of(member: &Member, now: &Substep<'_>) -> ContactScale {
    ContactScale::new(member.size, now.h as f32, (now.b * now.b) as f32 / member.mass, member.speed)
}

impl Network {
    fn body_collider_of(&self, obstacle: ObstacleId) -> Option<(usize, Pose)> {
        self.body_colliders
            .iter()
            .find(|collider| collider.0 == obstacle)
            .map(|collider| (collider.1, collider.2))
    }

    fn own_jacobian(member: &Member, contact: &Contact) -> Jacobian {
        let empty = Jacobian { points: [(0, 0.0); 4], count: 0, arm: None };
        empty.with(member.first + contact.key.at as usize, contact.along, 1.0)
    }

    /// The Jacobian of a contact with an obstacle.
    fn jacobian(&self, member: &Member, contact: &Contact) -> Jacobian {
        let own = Self::own_jacobian(member, contact);
        if let Some(angular) = member.angular() {
            let arm = contact.normal.as_dvec3() * -f64::from(member.radius);
            return Jacobian { arm: Some((self.angular_states[angular].unknown, arm)), ..own };
        }
        let Some((angular, _)) = self.body_collider_of(contact.key.piece.obstacle) else {
            return own;
        };
        let angular = &self.angular_states[angular];
        let surface =
            own.sum(&self.end) - contact.normal.as_dvec3() * f64::from(member.radius + contact.gap);
        Jacobian {
            arm: Some((angular.unknown, self.end[angular.point] - surface)),
            ..own.with(angular.point, 0.0, -1.0)
        }
    }

    /// The Jacobian of a contact with a rope. The contact must have been found in this sub-step.
    fn crossing_jacobian(&self, store: &Store, member: &Member, contact: &Contact) -> Jacobian {
        let other = self
            .point_of(store, other_segment(contact))
            .expect("crossings are found within one island");
        Self::own_jacobian(member, contact).with(other, contact.other_along, -1.0)
    }

    /// Calls `change` with each contact, its Jacobian, and whether it is with a rope. The cache is
    /// taken out meanwhile, so that the store can be read.
    fn change_contacts(
        &self,
        store: &mut Store,
        mut change: impl FnMut(&Member, &mut Contact, Jacobian, bool),
    ) {
        for member in &self.members {
            let Some(mut contact_cache) = store.part_mut(member.part).contact_cache.take() else {
                continue;
            };
            for contact in &mut contact_cache.contacts {
                change(member, contact, self.jacobian(member, contact), false);
            }
            for contact in &mut contact_cache.crossings {
                change(member, contact, self.crossing_jacobian(store, member, contact), true);
            }
            *store.part_mut(member.part).contact_cache = Some(contact_cache);
        }
    }

    fn detect(&mut self, store: &mut Store, now: &Substep<'_>) {
        let mut detector = std::mem::take(&mut self.detector);
        let mut attached = std::mem::take(&mut self.attached);
        let carried = |obstacle| {
            let (angular, local) = self.body_collider_of(obstacle)?;
            let angular = &self.angular_states[angular];
            let body = [
                (self.start[angular.point], angular.start),
                (self.end[angular.point], angular.rotation()),
            ];
            Some(body.map(|(center, turn)| Pose {
                origin: center + turn * local.origin,
                rotation: turn * local.rotation,
            }))
        };
        for member in self.members.iter().filter(|member| member.near_obstacles) {
            let tied = self.joints.iter().filter(|joint| match joint.attachment {
                Attachment::Point(other, _) => self.points[other].pinned,
                Attachment::Body(..) => true,
                Attachment::Mouse(..) => false,
            });
            attached.clear();
            attached
                .extend((0..member.count).filter(|index| self.points[member.first + index].pinned));
            if member.count > 1 || !self.angular_states.is_empty() {
                attached.extend(
                    tied.filter(|joint| member.range().contains(&joint.point))
                        .map(|joint| joint.point - member.first),
                );
            }
            let own = store.part_mut(member.part);
            let Some(contact_cache) = own.contact_cache else { continue };
            let particles = SweptParticles {
                start: &self.start[member.range()],
                end: &self.end[member.range()],
                nodes: own.nodes,
                attached: &attached,
                material: own.material,
                radius: member.radius,
                size: member.size,
                tolerance: scale_of(member, now).tolerance,
                span: now.fractions.map(|fraction| now.environment.time_at(fraction)),
                skips_boxes: false,
            };
            if !self.body_colliders.is_empty() {
                contact_cache.cached_positions.clear();
            }
            detector.refresh(now.environment, &particles, &carried, contact_cache);
            if !self.wraps.is_empty() {
                contact_cache.contacts.retain(|contact| !self.is_wrapped(member, contact));
            }
            if let Part::Body(_) = member.part {
                contact_cache
                    .contacts
                    .retain(|contact| self.body_collider_of(contact.key.piece.obstacle).is_none());
            }
        }
        (self.detector, self.attached) = (detector, attached);
    }

    fn detect_crossings(&mut self, store: &mut Store, now: &Substep<'_>) {
        let hits_ropes = |member: &Member, store: &Store| {
            member.rope(store).is_some_and(|rope| rope.properties.hits_ropes)
        };
        let mut ropes = self.members.iter().enumerate().filter_map(|(part, member)| {
            let rope = member.rope(store).filter(|rope| rope.properties.hits_ropes)?;
            Some(IslandRope::new(rope, part, member.first))
        });
        self.crossings.detect(
            &mut ropes,
            [&self.start, &self.end],
            (now.h as f32, CROSSING_MARGIN),
        );
        for (part, member) in self.members.iter().enumerate() {
            if hits_ropes(member, store) {
                let contact_cache =
                    store.part_mut(member.part).contact_cache.get_or_insert_default();
                self.crossings.take_for(part, &mut contact_cache.crossings);
            }
        }
    }

    /// Updates every contact for the current estimate, and calls `each` with every one.
    fn measure(
        &mut self,
        store: &mut Store,
        now: &Substep<'_>,
        mut each: impl FnMut(&mut Contact, &ContactScale),
    ) {
        self.detect(store, now);
        self.detect_crossings(store, now);
        self.change_contacts(store, |member, contact, jacobian, is_crossing| {
            // An obstacle's own motion is in the contact's plane and `surface_shift` already.
            let jacobian = if is_crossing { jacobian } else { Self::own_jacobian(member, contact) };
            let spun = member.angular().map_or(DVec3::ZERO, |angular| {
                self.angular_states[angular]
                    .turn
                    .cross(contact.normal.as_dvec3() * -f64::from(member.radius))
            });
            collision::measure(contact, jacobian.sum(&self.start) - spun, jacobian.sum(&self.end));
            each(contact, &scale_of(member, now));
        });
    }

    pub(super) fn begin_contacts(&mut self, store: &mut Store, now: &Substep<'_>) {
        self.measure(store, now, collision::begin);
    }

    /// Updates the contacts after a pass. Returns whether all have converged.
    pub(super) fn update_contacts(
        &mut self,
        store: &mut Store,
        now: &Substep<'_>,
        passes: u32,
    ) -> bool {
        let mut settled = true;
        self.measure(store, now, |contact, scale| {
            settled &= collision::update_active_set(contact, scale, passes)
        });
        settled
    }

    pub(super) fn add_contacts(&mut self, store: &mut Store, now: &Substep<'_>) {
        let mut system = std::mem::take(&mut self.system);
        self.change_contacts(store, |member, contact, jacobian, _| {
            if contact.active {
                let (normal, friction_stiffness) =
                    (contact.normal.as_dvec3(), f64::from(contact.stiffness));
                let own = Self::own_jacobian(member, contact);
                let free = own
                    .spring()
                    .points
                    .iter()
                    .filter(|(at, _)| !self.points[*at].pinned)
                    .map(|&(at, fraction)| fraction / self.points[at].stiffness)
                    .sum::<f64>();
                let segment = (contact.key.at as usize + 1 < member.count)
                    .then(|| &self.bars[member.first_bar_or_body + contact.key.at as usize]);
                let inertia =
                    if free > 0.0 { free.recip() } else { self.masses[1] / (now.b * now.b) };
                collision::update_normal_stiffness(
                    contact,
                    inertia as f32,
                    segment.map_or(0.0, |bar| bar.tension as f32),
                    member.size,
                );
                let normal_stiffness = f64::from(contact.normal_stiffness);
                let stiffness = outer(normal, normal_stiffness - friction_stiffness)
                    + DMat3::from_diagonal(DVec3::splat(friction_stiffness));
                let force = normal * (-normal_stiffness * f64::from(contact.gap))
                    - contact.slip.as_dvec3() * friction_stiffness;
                system.add(&jacobian.spring(), stiffness, force);
                if let Some(Bar { ends: [a, b], rest, direction, .. }) =
                    segment.filter(|_| contact.radius > 0.0)
                {
                    let rocking = f64::from(contact.force * contact.radius) / (rest * rest);
                    let stiffness =
                        DMat3::from_diagonal(DVec3::splat(rocking)) - outer(*direction, rocking);
                    system.add(
                        &Spring { points: &[(*a, -1.0), (*b, 1.0)], arm: None },
                        stiffness,
                        DVec3::ZERO,
                    );
                }
            }
        });
        self.system = system;
    }

    /// Takes each contact's force from the linear system, before anything is moved.
    pub(super) fn read_contacts(&self, store: &mut Store) {
        self.change_contacts(store, |_, contact, jacobian, _| {
            if contact.active {
                let gap = f64::from(contact.gap)
                    + contact.normal.as_dvec3().dot(self.system.extension(&jacobian.spring()));
                contact.force = -gap as f32 * contact.normal_stiffness;
            }
        });
    }

    /// A crossing is kept by only one of its two ropes, but it counts for both.
    pub(super) fn record_counts(&self, store: &mut Store, substeps: u8, passes: u16) {
        for member in &self.members {
            let cache = store.contact_cache(member.part);
            let kept = cache.map_or(0, |cache| {
                cache.contacts.len() + cache.crossings.len() + cache.wraps.len()
            });
            store.stepping_mut(member.part).counts.record(substeps, passes, kept);
        }
        for member in &self.members {
            let Some(cache) = store.contact_cache_mut(member.part).take() else { continue };
            for crossing in &cache.crossings {
                let other = store.address(other_segment(crossing)).part;
                store.stepping_mut(other).counts.contacts += u32::from(other != member.part);
            }
            *store.contact_cache_mut(member.part) = Some(cache);
        }
    }

    pub(super) fn finish_contacts(&mut self, store: &mut Store, now: &Substep<'_>) {
        for member in &self.members {
            let Some(contact_cache) = store.part_mut(member.part).contact_cache else { continue };
            let scale = scale_of(member, now);
            collision::record_loads(
                &contact_cache.contacts,
                &self.end[member.range()],
                scale.h,
                &mut contact_cache.loads,
            );
            for contact in contact_cache.contacts.iter_mut().chain(&mut contact_cache.crossings) {
                let kinematics =
                    &mut self.points[member.first + contact.key.at as usize].kinematics;
                let kinematics = [
                    &mut kinematics.velocity,
                    &mut kinematics.mean_velocity,
                    &mut kinematics.acceleration,
                ];
                if let Some(landed) = collision::finish(contact, &scale, || {
                    kinematics.each_ref().map(|of| of.as_vec3())
                }) {
                    kinematics
                        .into_iter()
                        .zip(landed)
                        .for_each(|(of, value)| *of = value.as_dvec3());
                }
            }
        }
    }
}
