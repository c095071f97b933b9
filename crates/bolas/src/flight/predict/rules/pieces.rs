//! Which contacts Rapier keeps with the pieces of one collider, and how it groups them.

use super::distances::{SLOP, TOUCHING};
use crate::common::obstacles::whole::{Seams, Swept, Whole};
use crate::flight::predict::contact::{Contact, sort_by_key};
use crate::flight::predict::manifold::Membership;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::part::{Key, Part};
use glam::{DQuat, DVec3};

/// In 3D, contacts whose normals have at least this cosine form a cluster with one normal.
const ALIKE: f64 = 0.996;
/// The most impulses that are carried from one step to the next for warm starting.
const MOST_LOADS: usize = 8;

/// A contact's impulses in the last step, and where they acted.
#[derive(Clone, Copy)]
struct Load {
    key: Key,
    foot: DVec3,
    normal: DVec3,
    normal_impulse: f64,
    friction_impulse: DVec3,
}

/// The loads of a ball's contacts, from before they are measured again.
pub(super) struct Loads([Option<Load>; MOST_LOADS]);

impl Loads {
    #[inline(never)]
    pub(super) fn of(contacts: &[Contact], dt: f64) -> Self {
        let mut loads = contacts.iter().filter(|contact| contact.loaded).filter_map(|contact| {
            let Contact { key, normal, normal_impulse, friction_impulse, surface, member, .. } =
                *contact;
            Some(Load {
                key,
                foot: member?.foot + surface * dt,
                normal,
                normal_impulse,
                friction_impulse,
            })
        });
        Self(std::array::from_fn(|_| loads.next()))
    }
}

/// Filters and groups a ball's contacts after they have been measured.
pub(super) struct PieceFilter<'a, 'b, const D: usize> {
    pub(super) nearby: &'a Nearby<'b, D>,
    pub(super) center: DVec3,
    pub(super) time: f64,
    pub(super) unit: f64,
    pub(super) is_twin: bool,
}

impl<const D: usize> PieceFilter<'_, '_, D> {
    /// Drops the contacts that the engine would not solve, and clusters the rest.
    #[inline(never)]
    pub(super) fn settle(&self, contacts: &mut [Contact], loads: Loads) {
        contacts.iter_mut().for_each(|contact| self.assign_membership(contact));
        sort_by_key(contacts, |contact| contact.member.map(|member| member.order));
        for later in 1..contacts.len() {
            let (earlier, [second, ..]) = contacts.split_at_mut(later) else { continue };
            earlier.iter_mut().for_each(|first| self.smooth(first, second));
        }
        if D == 3 {
            for later in 1..contacts.len() {
                let (earlier, [second, ..]) = contacts.split_at_mut(later) else { continue };
                self.cluster(earlier, second);
            }
            self.order_clusters(contacts);
            self.carry_over(contacts, loads);
        }
    }

    fn piece(&self, contact: &Contact) -> Option<(&Part, Whole)> {
        let is_fresh = contact.touching && !contact.manifold.recycled;
        let part = is_fresh.then(|| self.nearby.part(contact.key))??;
        Some((part, part.whole?))
    }

    fn assign_membership(&self, contact: &mut Contact) {
        let Some((part, whole)) = self.piece(contact) else { return };
        // If the engine's order is unknown the twin takes the reverse, so trust ends where it matters.
        let place = self.nearby.place_of(contact.key);
        contact.member = Some(Membership {
            order: [if self.is_twin && !whole.ordered { !place } else { place }; 2],
            foot: self.center - contact.normal * (contact.gap + part.reach - part.rounding),
            arm: contact.normal * -contact.lever,
        });
        if leans_too_far(part, whole.seams, part.pose_at(self.time).unturn(contact.normal)) {
            dismiss(contact);
        }
    }

    /// Drops a contact on a seam if the piece across the seam is nearer. The nearer contact
    /// inherits its impulses.
    fn smooth(&self, first: &mut Contact, second: &mut Contact) {
        let (near, far) = if first.gap <= second.gap { (first, second) } else { (second, first) };
        let Some((part, whole)) = self.piece(near) else { return };
        if whole.seams != Seams::Smooth || near.key.struck != far.key.struck {
            return;
        }
        let Some((beyond, other)) = self.piece(far) else { return };
        let seam = self.center - far.normal * (far.gap + beyond.reach);
        // The engine's corners are rounded to `f32`.
        let slack = 1e-6 * (seam.abs().max_element() + self.unit);
        if whole.child == other.child && part.distance::<D>(seam, self.time).distance < slack {
            if far.normal_impulse > near.normal_impulse {
                (near.normal_impulse, near.friction_impulse) =
                    (far.normal_impulse, far.friction_impulse);
            }
            near.was_loaded |= far.was_loaded;
            dismiss(far);
        }
    }

    /// Puts a contact in the first cluster with a similar normal. If two contacts are at the same
    /// point, only the deeper one is kept.
    fn cluster(&self, earlier: &mut [Contact], contact: &mut Contact) {
        let (Some(_), Some(mut member)) = (self.piece(contact), contact.member) else { return };
        let is_alike = |other: &&Contact| {
            other.touching
                && other.key.struck == contact.key.struck
                && other.normal.dot(contact.normal) >= ALIKE
        };
        let alike = earlier.iter().filter(is_alike);
        let clusters = alike.filter_map(|other| Some((other.member?.order[0], other.normal)));
        let Some((cluster, normal)) = clusters.min_by_key(|cluster| cluster.0) else { return };
        (member.order[0], contact.normal) = (cluster, normal);
        for other in earlier.iter_mut().filter(|other| other.touching) {
            if let Some(Membership { order, foot, .. }) = other.member
                && order[0] == cluster
                && foot.distance(member.foot) < SLOP * self.unit
            {
                dismiss(if contact.gap < other.gap { other } else { contact });
                break;
            }
        }
        contact.member = Some(member);
    }

    /// Within a cluster the engine sorts points along a tangent, taken in the collider's frame.
    fn order_clusters(&self, contacts: &mut [Contact]) {
        let place = |contact: &Contact| {
            let ((part, whole), member) = (self.piece(contact)?, contact.member?);
            let start = DQuat::from_array(whole.rotation.parts()).normalize();
            let back =
                (part.pose_at(self.time).rotation * part.pose_at(0.0).rotation.conjugate() * start)
                    .conjugate();
            let (tangent, _) =
                (back * contact.normal).normalize_or(DVec3::Y).any_orthonormal_pair();
            Some((member.order[0], tangent.dot(back * member.arm)))
        };
        for index in 0..contacts.len() {
            let Some((cluster, own)) = place(&contacts[index]) else { continue };
            let mates = contacts
                .iter()
                .filter(|other| other.member.is_some_and(|its| its.order[0] == cluster));
            let before = mates.filter_map(place).filter(|other| other.1 < own).count();
            if let Some(member) = &mut contacts[index].member {
                member.order[1] = before as u32;
            }
        }
    }

    /// Matches warm-start impulses on a mesh. Each goes to the nearest new contact, on whichever
    /// piece, or is dropped if none is near.
    fn carry_over(&self, contacts: &mut [Contact], loads: Loads) {
        let on_mesh = |contact: &Contact| {
            let whole = self.piece(contact).map(|(_, whole)| whole.swept);
            matches!(whole, Some(Swept::Mesh | Swept::OneSidedMesh))
        };
        for contact in contacts.iter_mut().filter(|contact| on_mesh(contact)) {
            contact.clear_impulses();
            contact.was_loaded = false;
        }
        for load in loads.0.into_iter().flatten() {
            let free = contacts.iter_mut().filter(|contact| {
                !contact.was_loaded
                    && contact.key.struck == load.key.struck
                    && contact.normal.dot(load.normal) >= ALIKE
                    && on_mesh(contact)
            });
            let apart = free.filter_map(|own| Some((own.member?.foot.distance(load.foot), own)));
            if let Some((distance, heir)) = apart.min_by(|a, b| a.0.total_cmp(&b.0))
                && distance < TOUCHING * self.unit
            {
                (heir.normal_impulse, heir.was_loaded) = (load.normal_impulse, true);
                heir.friction_impulse = load.friction_impulse.reject_from_normalized(heir.normal);
            }
        }
    }
}

/// Whether a contact normal, in the part's frame, tilts further than the neighbouring faces allow.
/// This is Rapier's correction for internal edges.
fn leans_too_far(part: &Part, seams: Seams, normal: DVec3) -> bool {
    let (Seams::Limited { normals, two_sided }, Some((_, face))) = (seams, part.face()) else {
        return false;
    };
    let normal = if two_sided && normal.dot(face) < 0.0 { -normal } else { normal };
    let edges = normals.map(|edge| DVec3::from_array(edge.parts()).normalize_or(face));
    let nearest = edges.into_iter().max_by(|a, b| a.dot(normal).total_cmp(&b.dot(normal)));
    let cosine = nearest.unwrap_or(face).dot(face);
    normal.dot(face) < 2.0 * cosine * cosine - 1.0 - 1e-9
}

fn dismiss(contact: &mut Contact) {
    (contact.touching, contact.was_loaded) = (false, false);
    contact.clear_impulses();
}
