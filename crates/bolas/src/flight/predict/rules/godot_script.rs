//! Godot's idiom for a ball that a script moves, in 2D:
//!
//! ```text
//! velocity += gravity * delta
//! var collision = move_and_collide(velocity * delta)
//! if collision: velocity = velocity.bounce(collision.get_normal()) * restitution
//! ```
//!
//! The move stops just short of the first surface, and the rest of the step is lost.

use super::distances::SAFE_MARGIN;
use super::godot_contact::{gap, speed_error};
use super::step::{Step, whole_steps};
use crate::common::shape::Closest;
use crate::flight::predict::ball::Ball;
use crate::flight::predict::event::ContactEvent;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::part::Part;
use glam::DVec3;

/// The depth within the margin that is left alone.
const LEAST_DEPTH: f64 = 0.05 * SAFE_MARGIN;
const RECOVERY_ROUNDS: usize = 4;
/// The fraction of a depth that each round of recovery removes.
const RECOVERY: f64 = 0.4;
const BISECTIONS: usize = 8;
/// What the engine allows for rounding when it cancels a slide.
const PRECISION: f64 = 0.001;

#[inline(never)]
pub(super) fn step<const D: usize>(
    step: &Step,
    ball: &mut Ball,
    nearby: &mut Nearby<D>,
    events: &mut Vec<ContactEvent>,
) {
    let (stepper, force) = (step.dynamics.stepper, step.force(ball.state));
    let (unit, margin) = (stepper.length_unit, SAFE_MARGIN * stepper.length_unit);
    for span in whole_steps(step) {
        let incoming = stepper.accelerated(ball.state.velocity, force);
        let (start, motion) = (ball.state.position, incoming * stepper.h);
        ball.state.velocity = incoming;
        nearby.cover(start, start + motion, 0.0, span);
        let from = recovered(start, nearby, span[0], unit);
        let [safe, blocked] = bracket([from, from + motion], nearby, span);
        let least = motion.length().min(LEAST_DEPTH * unit);
        let struck = deepest(from + motion * blocked, nearby, span[0], margin - least)
            .filter(|_| safe < 1.0);

        let mut travel = from - start + motion * if struck.is_some() { safe } else { 1.0 };
        let allowed =
            margin + PRECISION * unit + struck.map_or(0.0, |_| motion.length() * (blocked - safe));
        // A small sideways recovery is undone, so that a body does not creep down a slope.
        let aside = travel.reject_from_normalized(motion.normalize_or_zero());
        if aside.length() < allowed
            && struck.is_none_or(|(_, gap)| margin - gap.distance <= allowed)
        {
            travel -= aside;
        }
        ball.state.position = start + travel;

        let Some((part, gap)) = struck else { continue };
        let center = ball.state.position;
        let (normal, size) = (gap.normal, center.abs().max_element());
        ball.errors.speed += speed_error::<D>(step, part, incoming, margin - gap.distance, size);
        ball.state.velocity = incoming.reflect(normal) * part.pair.restitution;
        ball.is_guess |= !part.is_plain_solid::<D>();
        let (time, points) =
            (span[0] + safe * stepper.h, [center, center - normal * step.body.radius]);
        events.push(ContactEvent::new(
            part.key,
            time,
            points,
            normal,
            [incoming, ball.state.velocity],
        ));
    }
}

/// Where the ball is after it has been eased out of everything within the margin.
fn recovered<const D: usize>(mut center: DVec3, nearby: &Nearby<D>, time: f64, unit: f64) -> DVec3 {
    let clearance = (SAFE_MARGIN - LEAST_DEPTH) * unit;
    for _ in 0..RECOVERY_ROUNDS {
        let mut shift = DVec3::ZERO;
        for part in nearby.around(center, clearance) {
            let gap = gap::<D>(part, center, time);
            if gap.distance < SAFE_MARGIN * unit {
                let depth = clearance - gap.distance - shift.dot(gap.normal);
                shift += gap.normal * (RECOVERY * depth.max(0.0));
            }
        }
        center += shift;
    }
    center
}

/// The last fraction of the chord that the engine found clear, and the first that it found blocked.
fn bracket<const D: usize>(chord: [DVec3; 2], nearby: &Nearby<D>, span: [f64; 2]) -> [f64; 2] {
    let mut first = f64::INFINITY;
    for part in nearby.near(chord[0], chord[1], 0.0) {
        if part.gap::<D>(chord[0], span[0]).distance <= 0.0 {
            return [0.0; 2];
        }
        first = first.min(part.first_touch(chord, span).unwrap_or(first));
    }
    if first > 1.0 {
        return [1.0; 2];
    }
    let (mut low, mut high) = (0.0, 1.0);
    for round in 0..BISECTIONS {
        // From the third try, the search leans toward an end that it has not yet left.
        let split = match round {
            2.. if low == 0.0 => 0.25,
            2.. if high == 1.0 => 0.75,
            _ => 0.5,
        };
        let fraction = low + (high - low) * split;
        *if fraction >= first { &mut high } else { &mut low } = fraction;
    }
    [low, high]
}

/// The nearest part to the ball, if its gap is at most `most`.
fn deepest<'a, const D: usize>(
    center: DVec3,
    nearby: &'a Nearby<D>,
    time: f64,
    most: f64,
) -> Option<(&'a Part, Closest)> {
    let gaps = nearby.around(center, most).map(|part| (part, gap::<D>(part, center, time)));
    gaps.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
        .filter(|(_, gap)| gap.distance <= most)
}
