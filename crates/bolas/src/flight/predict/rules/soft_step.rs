//! The solver of Box2D 3 and Rapier, which Box2D calls Soft Step: sub-stepped sequential impulses
//! with soft contacts and relaxation. A ball stops at the surface, and rebounds a step later.
//!
//! 1. Contacts are found once, at the start.
//! 2. Each sub-step accelerates, solves with a spring against overlap, moves, and solves again
//!    without the spring.
//! 3. A contact that pushed then gets its rebound, from the speed at the start.
//! 4. A ball that has gone far for its size is put back where its chord met a still surface.

use super::distances::SLOP;
use super::manifolds;
use super::soft_engine::{PUSH_SPEED, SoftEngine};
use super::step::Step;
use super::substeps::Substeps;
use super::{clusters, piece_sweeps, single_contact};
use crate::flight::engine::State;
use crate::flight::predict::ball::Ball;
use crate::flight::predict::contact::{Contact, is_round};
use crate::flight::predict::event::ContactEvent;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::part::Part;
use crate::flight::predict::planar::{dot, flat, flat_state, square};
use glam::{DQuat, DVec3};

#[inline(never)]
pub(super) fn step<S: SoftEngine, const D: usize>(
    step: &Step,
    ball: &mut Ball,
    nearby: &mut Nearby<D>,
    events: &mut Vec<ContactEvent>,
) {
    let (start, stepper, radius) =
        (flat_state::<D>(&ball.state), step.dynamics.stepper, step.body.radius);
    nearby.cover(start.position, step.free.position, 0.0, step.span);
    let touching = manifolds::update::<S, D>(step, ball, nearby);
    debug_assert!(
        ball.contacts[touching..].iter().all(|contact| !contact.touching),
        "touching contacts come first"
    );
    let speed = square::<D>(step.free.velocity);
    if ball.contacts.is_empty() {
        let stride = square::<D>(step.free.position - start.position);
        let far = radius * radius / 4.0;
        if stride > far && speed * stepper.dt * stepper.dt > far {
            step.fly_free::<D>(ball);
            if clip::<S, D>(step, start.position, ball, nearby) < 1.0 {
                ball.note_turn(step.index + 1, DQuat::IDENTITY, true);
            }
            return;
        }
    }

    // The single-contact solver ignores the speed cap, so it needs this headroom. Friction and the
    // spring can add to the speed, but far less than this.
    let room =
        stepper.max_speed / 4.0 - PUSH_SPEED * stepper.length_unit - ball.spin.z.abs() * radius;
    let is_plain = D == 2
        && radius > 0.0
        && room > 0.0
        && speed.max(square::<D>(start.velocity)) < room * room;
    let turn = match touching {
        0 if is_plain => single_contact::drift::<S>(step, ball),
        1 if is_plain && ball.contacts[0].is_idle(start.velocity, step.free.velocity) => {
            single_contact::drift::<S>(step, ball)
        }
        1 if is_plain && ball.contacts[0].still => {
            single_contact::solve::<S>(step, step.acceleration(start), ball)
        }
        _ if D == 3 && nearby.has_pieces && clusters::are_formed(&ball.contacts[..touching]) => {
            clusters::solve(step, step.acceleration(start), ball, touching)
        }
        _ => solve::<S, D>(step, step.acceleration(start), ball, touching, nearby),
    };
    finish::<S, D>(step, start, turn, ball, nearby, events);
}

/// Reports the contacts that pushed, and sweeps the ball if it has gone far from `start`. Returns
/// what that leaves of its turn.
#[inline]
pub(super) fn finish<S: SoftEngine, const D: usize>(
    step: &Step,
    start: State,
    mut turn: DQuat,
    ball: &mut Ball,
    nearby: &mut Nearby<D>,
    events: &mut Vec<ContactEvent>,
) -> DQuat {
    let (stepper, radius) = (step.dynamics.stepper, step.body.radius);
    for contact in ball.contacts.iter().filter(|contact| contact.loaded && !ball.is_twin) {
        events.push(event(contact, step, start, ball.state.velocity));
    }
    let by_speed = || (ball.state.velocity.length() + ball.spin.length() * radius) * stepper.dt;
    let moved = square::<D>(ball.state.position - start.position).sqrt();
    let is_swept = S::travel::<D>(step.rule, moved, turn, by_speed, radius) > radius / 2.0;
    let fraction = if is_swept { clip::<S, D>(step, start.position, ball, nearby) } else { 1.0 };
    if fraction < 1.0 {
        turn = (turn * fraction + DQuat::IDENTITY * (1.0 - fraction)).normalize();
    }
    ball.note_turn(step.index + 1, turn, fraction < 1.0);
    manifolds::finish::<S, D>(ball, turn, step);
    turn
}

/// The event of a contact that pushed in a step from `start`.
#[inline]
pub(super) fn event(contact: &Contact, step: &Step, start: State, outgoing: DVec3) -> ContactEvent {
    // The ball touches part of the way through the step if it began with a gap.
    let closing = -contact.approach;
    let wait = if contact.gap > 0.0 && closing > 0.0 { contact.gap / closing } else { 0.0 };
    let (wait, velocities) = (wait.min(step.dynamics.stepper.dt), [start.velocity, outgoing]);
    let mut event =
        contact.event(step.span[0] + wait, start.position, velocities, step.body.radius);
    event.center += start.velocity * wait;
    event.point += (start.velocity + contact.normal * closing) * wait;
    event
}

/// Takes the sub-steps and the rebounds. Returns how the ball has turned.
#[inline(never)]
pub(super) fn solve<S: SoftEngine, const D: usize>(
    step: &Step,
    acceleration: DVec3,
    ball: &mut Ball,
    touching: usize,
    nearby: &Nearby<D>,
) -> DQuat {
    let mut substeps = Substeps::<S, D>::new(step, acceleration, ball, touching, nearby);
    for _ in 0..step.dynamics.stepper.substeps {
        substeps.accelerate();
        substeps.push();
        substeps.advance();
        substeps.relax();
    }
    substeps.rebound();
    substeps.end()
}

/// Continuous collision: moves the ball back to where its chord first meets a still part, and
/// returns that fraction of the chord. The ball keeps its velocity, and the rest of the step is
/// lost.
#[inline]
fn clip<S: SoftEngine, const D: usize>(
    step: &Step,
    from: DVec3,
    ball: &mut Ball,
    nearby: &mut Nearby<D>,
) -> f64 {
    if step.dynamics.stepper.sweeps == Some(false) {
        return 1.0;
    }
    let from = flat::<D>(from);
    let (to, slop) = (flat::<D>(ball.state.position), SLOP * step.dynamics.stepper.length_unit);
    nearby.cover(from, to, 0.0, step.span);
    if S::choices(step.rule).recycles_whole && nearby.has_pieces {
        let fraction = piece_sweeps::first_stop(nearby, [from, to], step.body.radius, slop);
        ball.state.position = if fraction < 1.0 { from.lerp(to, fraction) } else { to };
        return fraction;
    }
    let (mut first, mut second, mut earliest) = (1.0, 1.0, None);
    // Most sweeps follow a bounce, and leave the peg behind.
    let leaves = |peg: &Part| dot::<D>(to - from, from - peg.motion.pose.origin) >= 0.0;
    let may_stop = |part: &&Part| part.still && !(is_round(part) && leaves(part));
    for part in nearby.near(from, to, 2.0 * slop).filter(may_stop) {
        match S::stop::<D>(step.rule, part, [from, to], step.body.radius, slop) {
            Some(fraction) if fraction < first => {
                (first, second, earliest) = (fraction, first, Some(part))
            }
            Some(fraction) => second = fraction.min(second),
            None => {}
        }
    }
    // If the engine finds the later impact first, it may accept that one as within tolerance of the
    // earlier. The twin takes that case.
    if let Some(part) = earliest.filter(|_| ball.is_twin && second < 1.0)
        && part.gap::<D>(from.lerp(to, second), 0.0).distance > -1.25 * slop
    {
        first = second;
    }
    if first < 1.0 {
        ball.state.position = flat::<D>(from + (to - from) * first);
    }
    first
}
