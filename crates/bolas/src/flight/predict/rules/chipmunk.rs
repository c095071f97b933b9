//! Chipmunk 7: moves the ball, and then solves the contacts with whatever it overlaps, by
//! sequential impulses. It has no continuous collision detection.

use super::step::{Step, whole_steps};
use crate::flight::predict::ball::Ball;
use crate::flight::predict::contact::{entry, sort_by_key};
use crate::flight::predict::event::ContactEvent;
use crate::flight::predict::nearby::Nearby;
use glam::DVec3;

/// The overlap that is left alone.
const SLOP: f64 = 0.1;
/// The fraction of a deeper overlap that is left after a sixtieth of a second.
const OVERLAP_KEPT: f64 = 0.9;
const ITERATIONS: usize = 10;
/// A contact's impulses are remembered for this many steps after it ends.
const PERSISTENCE: u32 = 3;

#[inline(never)]
pub(super) fn step<const D: usize>(
    step: &Step,
    ball: &mut Ball,
    nearby: &mut Nearby<D>,
    events: &mut Vec<ContactEvent>,
) {
    let (stepper, body) = (step.dynamics.stepper, step.body);
    let gained = step.acceleration(ball.state) * stepper.h;
    for span in whole_steps(step) {
        let from = ball.state.position;
        let center = from + ball.state.velocity * stepper.h + bias(ball, step);
        ball.state.position = center;
        nearby.cover(from, center, 0.0, span);
        let touching = find_contacts(step, ball, nearby, span);

        let (incoming, mut velocity) = (ball.state.velocity, ball.velocity());
        let contacts = &mut ball.contacts[..touching];
        for contact in contacts.iter_mut() {
            contact.approach = contact.normal_speed(&velocity);
            contact.target = -contact.pair.restitution * contact.approach;
        }
        velocity.linear = stepper.capped(velocity.linear * stepper.kept + gained);
        velocity.spin *= body.spin_kept;
        for contact in contacts.iter().filter(|contact| contact.was_loaded) {
            contact.warm_start::<D>(&mut velocity, body);
        }
        for _ in 0..ITERATIONS {
            for contact in contacts.iter_mut() {
                contact.push_to_target(&mut velocity);
                contact.solve_friction::<D>(&mut velocity, body);
            }
        }
        for contact in contacts.iter().filter(|contact| contact.normal_impulse > 0.0) {
            events.push(contact.event(span[1], center, [incoming, velocity.linear], body.radius));
        }
        ball.set_velocity(velocity);
    }
}

/// Brings the contacts up to date, with those that overlap first. Returns how many do.
fn find_contacts<const D: usize>(
    step: &Step,
    ball: &mut Ball,
    nearby: &Nearby<D>,
    span: [f64; 2],
) -> usize {
    let center = ball.state.position;
    for contact in &mut ball.contacts {
        contact.was_loaded = std::mem::take(&mut contact.touching);
        contact.rank += 1;
    }
    for part in nearby.around(center, 0.0) {
        let gap = part.gap::<D>(center, span[1]);
        if gap.distance < 0.0 {
            let contact = entry(&mut ball.contacts, part);
            contact.place::<D>(part, gap, step.body.lever, step.body);
            let point = center - gap.normal * (step.body.radius + gap.distance);
            contact.surface = part.velocity_during(point, span, span[1]);
            (contact.touching, contact.rank) = (true, 0);
        }
    }
    ball.contacts.retain(|contact| contact.rank < PERSISTENCE);
    let touching = ball.contacts.iter().filter(|contact| contact.touching).count();
    sort_by_key(&mut ball.contacts, |contact| (!contact.touching, contact.key));
    // The order follows the engine's tree, which cannot be known.
    if ball.is_twin {
        ball.contacts[..touching].reverse();
    }
    touching
}

/// The displacement that reduces the last step's deep overlaps without changing the velocity.
/// Chipmunk calls it the bias velocity.
fn bias(ball: &mut Ball, step: &Step) -> DVec3 {
    let stepper = step.dynamics.stepper;
    let slop = SLOP * stepper.length_unit;
    let mut bias = DVec3::ZERO;
    if ball.contacts.iter().all(|contact| !contact.touching || contact.gap > -slop) {
        return bias;
    }
    let fraction = 1.0 - libm::pow(OVERLAP_KEPT, 60.0 * stepper.h);
    // Between solves, `target` holds each contact's part of the move.
    ball.contacts.iter_mut().for_each(|contact| contact.target = 0.0);
    for _ in 0..ITERATIONS {
        for contact in ball.contacts.iter_mut().filter(|contact| contact.touching) {
            let wanted = fraction * (-contact.gap - slop).max(0.0);
            let total = (contact.target + wanted - bias.dot(contact.normal)).max(0.0);
            bias += contact.normal * (total - contact.target);
            contact.target = total;
        }
    }
    bias
}
