//! Rapier's [soft step](super::soft_step) in 3D, where contacts with a mesh share a normal.
//!
//! Their normal impulses then do not pass through the ball's centre. Friction acts once for each
//! cluster, at its centroid.

use super::rapier::Rapier;
use super::rule::Rule;
use super::soft_engine::{SoftEngine, turned};
use super::step::Step;
use crate::flight::engine::shortened;
use crate::flight::predict::ball::Ball;
use crate::flight::predict::body::{MassProperties, Velocity};
use crate::flight::predict::contact::Contact;
use glam::{DQuat, DVec3};

/// Whether any contact pushes off centre.
#[inline]
pub(super) fn are_formed(contacts: &[Contact]) -> bool {
    contacts
        .iter()
        .any(|contact| arm(contact).cross(contact.normal).length() > 1e-9 * contact.lever)
}

fn arm(contact: &Contact) -> DVec3 {
    contact.member.map_or(contact.normal * -contact.lever, |member| member.arm)
}

fn in_one_cluster(a: &Contact, b: &Contact) -> bool {
    let cluster = |contact: &Contact| contact.member.map(|member| member.order[0]);
    a.key.struck == b.key.struck && a.member.is_some() && cluster(a) == cluster(b)
}

/// The ball during the step.
struct Solver<'a> {
    body: &'a MassProperties,
    velocity: Velocity,
    moved: DVec3,
    turn: DQuat,
    elapsed: f64,
}

/// Takes the sub-steps and the rebounds. Returns how the ball has turned.
#[inline(never)]
pub(super) fn solve(step: &Step, acceleration: DVec3, ball: &mut Ball, touching: usize) -> DQuat {
    let (stepper, body, tuning) = (step.dynamics.stepper, step.body, step.tuning);
    let (velocity, turn) = (ball.velocity(), DQuat::IDENTITY);
    let mut own = Solver { body, velocity, moved: DVec3::ZERO, turn, elapsed: 0.0 };
    let contacts = &mut ball.contacts[..touching];
    for contact in contacts.iter_mut() {
        // Until restitution is applied, the `target` of a cluster's first contact holds the
        // cluster's twist friction impulse.
        (contact.approach, contact.target) = (own.normal_speed(contact), 0.0);
    }
    for _ in 0..stepper.substeps {
        own.velocity.linear += acceleration * stepper.h;
        contacts.chunk_by_mut(in_one_cluster).for_each(|cluster| own.warm_start(cluster));
        for contact in contacts.iter_mut() {
            let (gap, spring) = (own.gap(contact), &tuning.springs[usize::from(!contact.still)]);
            match gap > 0.0 {
                true => own.push(contact, -gap * tuning.per_h, 1.0),
                false => {
                    own.push(contact, (-gap * spring.rate).min(spring.fastest), spring.softness)
                }
            }
        }
        own.velocity.linear = stepper.capped(own.velocity.linear);
        own.velocity.spin = shortened(own.velocity.spin, tuning.most_spin);
        own.moved += own.velocity.linear * stepper.h;
        own.turn = turned::<3>(own.turn, own.velocity.spin * stepper.h).normalize();
        own.elapsed += stepper.h;
        for cluster in contacts.chunk_by_mut(in_one_cluster) {
            for contact in cluster.iter_mut() {
                own.push(contact, -own.gap(contact).max(0.0) * tuning.per_h, 1.0);
                contact.loaded |= contact.normal_impulse > 0.0;
            }
            own.solve_friction(cluster);
        }
    }
    for contact in contacts.iter_mut() {
        let restitution = contact.pair.restitution;
        if contact.loaded
            && restitution > 0.0
            && Rapier::rebounds(Rule::Rapier, contact, stepper.length_unit)
        {
            own.push(contact, -restitution * contact.approach, 1.0);
        }
    }
    ball.state.position += own.moved;
    ball.state.velocity = own.velocity.linear * stepper.kept;
    ball.spin = own.velocity.spin * body.spin_kept;
    own.turn
}

fn middle(cluster: &[Contact]) -> DVec3 {
    cluster.iter().map(arm).sum::<DVec3>() / cluster.len() as f64
}

impl Solver<'_> {
    fn apply(&mut self, impulse: DVec3, arm: DVec3) {
        self.velocity.linear += impulse;
        self.velocity.spin += arm.cross(impulse) * self.body.inverse_inertia;
    }

    fn relative(&self, contact: &Contact, arm: DVec3) -> DVec3 {
        self.velocity.linear + self.velocity.spin.cross(arm) - contact.surface
    }

    fn normal_speed(&self, contact: &Contact) -> f64 {
        self.relative(contact, arm(contact)).dot(contact.normal)
    }

    fn gap(&self, contact: &Contact) -> f64 {
        let carried = self.moved + self.turn * arm(contact) - arm(contact);
        contact.gap + (carried - contact.surface * self.elapsed).dot(contact.normal)
    }

    /// Applies the cluster's stored impulses. It also averages the cluster's friction impulse, of
    /// which each contact keeps a copy.
    fn warm_start(&mut self, cluster: &mut [Contact]) {
        let friction_impulse =
            cluster.iter().map(|contact| contact.friction_impulse).sum::<DVec3>()
                / cluster.len() as f64;
        for contact in cluster.iter_mut() {
            self.apply(contact.normal * contact.normal_impulse, arm(contact));
            contact.friction_impulse = friction_impulse;
        }
        self.apply(friction_impulse, middle(cluster));
        self.velocity.spin += cluster[0].normal * (cluster[0].target * self.body.inverse_inertia);
    }

    /// Applies a fraction of the impulse that would open the gap at `speed`. The accumulated
    /// impulse is clamped so that it never pulls.
    fn push(&mut self, contact: &mut Contact, speed: f64, fraction: f64) {
        let inverse_mass =
            1.0 + arm(contact).cross(contact.normal).length_squared() * self.body.inverse_inertia;
        let wanted = (fraction
            * (contact.normal_impulse + (speed - self.normal_speed(contact)) / inverse_mass))
            .max(0.0);
        self.apply(contact.normal * (wanted - contact.normal_impulse), arm(contact));
        contact.normal_impulse = wanted;
    }

    /// Stops the twist and then the slip, as far as Coulomb's limit allows.
    fn solve_friction(&mut self, cluster: &mut [Contact]) {
        let (at, inverse_inertia) = (middle(cluster), self.body.inverse_inertia);
        let (normal_impulse, leverage) = cluster.iter().fold((0.0, 0.0), |sum, contact| {
            (
                sum.0 + contact.normal_impulse,
                sum.1 + contact.normal_impulse * arm(contact).distance(at),
            )
        });
        let first = &mut cluster[0];
        let (normal, friction) = (first.normal, first.pair.friction);
        let twist = first.target - self.velocity.spin.dot(normal) / inverse_inertia;
        let twist = twist.min(friction * leverage).max(-friction * leverage);
        self.velocity.spin += normal * ((twist - first.target) * inverse_inertia);
        first.target = twist;

        // The inverse effective mass in the tangent plane is `k I - inverse_inertia * s sᵀ`, where
        // `s` is the arm's component in that plane. The Sherman-Morrison formula inverts it.
        let slip = self.relative(first, at).reject_from_normalized(normal);
        let (side, inverse_mass) =
            (at.reject_from_normalized(normal), 1.0 + at.length_squared() * inverse_inertia);
        let along = inverse_inertia * side.dot(slip)
            / (inverse_mass - inverse_inertia * side.length_squared());
        let friction_impulse = shortened(
            first.friction_impulse - (slip + side * along) / inverse_mass,
            friction * normal_impulse,
        );
        self.apply(friction_impulse - first.friction_impulse, at);
        cluster.iter_mut().for_each(|contact| contact.friction_impulse = friction_impulse);
    }
}
