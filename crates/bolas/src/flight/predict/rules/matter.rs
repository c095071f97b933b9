//! Matter.js 0.20: moves the body, finds the polygons that it overlaps there, shifts it out of them,
//! and then solves its velocity. It sweeps nothing, and its friction is not Coulomb's.
//!
//! Lengths here are in the engine's pixels, and speeds in pixels per step.

use super::distances::MATTER_ROUNDING;
use super::matter_polygon::{Collision, Polygon, collide, direction};
use super::step::{Step, whole_steps};
use crate::common::shape::Core;
use crate::flight::predict::ball::Ball;
use crate::flight::predict::event::ContactEvent;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::overlap::{Overlap, Support};
use crate::flight::predict::part::Part;
use crate::flight::predict::point::accumulate;
use glam::DVec2;

const DENSITY: f64 = 0.001;
/// The engine multiplies the true moment of inertia by this.
const INERTIA_SCALE: f64 = 4.0;
const POSITION_ITERATIONS: usize = 6;
const VELOCITY_ITERATIONS: usize = 4;
/// The overlap that is left alone.
const SLOP: f64 = 0.05;
/// Each position iteration shifts the body by this many times the depth left, so it overshoots.
const POSITION_GAIN: f64 = 1.8;
/// The fraction of a shift that is applied again in the next step.
const SHIFT_KEPT: f64 = 0.8;
/// A shift under this is dropped, so that free flight can resume.
const LEAST_SHIFT: f64 = 1e-11;
/// Under these speeds a contact is resting, and its impulses are accumulated.
const RESTING_SPEED: f64 = 2.0;
const RESTING_SLIP: f64 = 2.449_489_742_783_178;
/// The default `frictionStatic`, times the engine's multiplier of 5.
const STATIC_FRICTION: f64 = 2.5;

/// The body, while its velocity is being solved.
struct Body {
    center: DVec2,
    velocity: DVec2,
    spin: f64,
    inverse_mass: f64,
    inverse_inertia: f64,
}

impl Body {
    fn apply(&mut self, impulse: DVec2, at: DVec2) {
        self.velocity += impulse * self.inverse_mass;
        self.spin += (at - self.center).perp_dot(impulse) * self.inverse_inertia;
    }
}

#[inline(never)]
pub(super) fn step<const D: usize>(
    step: &Step,
    ball: &mut Ball,
    nearby: &mut Nearby<D>,
    events: &mut Vec<ContactEvent>,
) {
    let (stepper, force) = (step.dynamics.stepper, step.force(ball.state));
    let (h, unit) = (stepper.h, stepper.length_unit);
    for span in whole_steps(step) {
        let (from, incoming) =
            (ball.state.position, stepper.accelerated(ball.state.velocity, force));
        let center = from + incoming * h;
        (ball.state.position, ball.state.velocity) = (center, incoming);
        ball.spin *= step.body.spin_kept;
        ball.angle += ball.spin.z * h;
        nearby.cover(from, center, 0.0, span);
        find_overlaps(step, ball, nearby, span);
        correct_position(ball, 60.0 * h, unit);
        if ball.overlaps.is_empty() {
            continue;
        }
        solve(step, ball);
        for overlap in &ball.overlaps {
            let points = [ball.state.position, (overlap.supports[0].position * unit).extend(0.0)];
            let velocities = [incoming, ball.state.velocity];
            let event = ContactEvent::new(
                overlap.key,
                span[1],
                points,
                overlap.normal.extend(0.0),
                velocities,
            );
            events
                .push(ContactEvent { fresh: overlap.is_new && incoming != velocities[1], ..event });
        }
    }
}

/// The body's polygon, about the origin.
fn outline(step: &Step, is_twin: bool) -> Polygon {
    let (shot, unit) = (step.shot, step.dynamics.stepper.length_unit);
    if shot.is_box() {
        Polygon::rectangle(shot.half_extents.truncate() / unit)
    } else {
        Polygon::circle(shot.radius / unit, is_twin)
    }
}

/// Brings the overlaps up to date. They are solved in the order in which they began.
fn find_overlaps<const D: usize>(step: &Step, ball: &mut Ball, nearby: &Nearby<D>, span: [f64; 2]) {
    let (center, unit) = (ball.state.position, step.dynamics.stepper.length_unit);
    let (mut own, margin) = (None, MATTER_ROUNDING * unit);
    for overlap in &mut ball.overlaps {
        (overlap.is_current, overlap.is_new) = (false, false);
    }
    for part in nearby.around(center, margin) {
        let gap = part.gap::<D>(center, span[1]);
        if gap.distance > margin {
            continue;
        }
        let own = own.get_or_insert_with(|| {
            outline(step, ball.is_twin).placed(center.truncate() / unit, direction(ball.angle))
        });
        let known = Polygon::of(part, span[1], unit, ball.is_twin);
        let is_exact =
            part.is_plain() && (known.is_some() || matches!(part.core, Core::Plane { .. }));
        let foot = center - gap.normal * (gap.distance + step.body.radius);
        let obstacle = known.unwrap_or_else(|| {
            Polygon::behind(foot.truncate() / unit, gap.normal.truncate(), step.body.radius / unit)
        });
        ball.is_guess |= !is_exact;
        if let Some(collision) = collide(own, &obstacle, ball.is_twin) {
            let left = obstacle.span(DVec2::X)[0];
            let overlap = entry(&mut ball.overlaps, part, left, ball.is_twin);
            let surface = part.velocity_during(foot, span, span[1]).truncate();
            overlap.surface = surface * (step.dynamics.stepper.h / unit);
            update(overlap, &collision);
        }
    }
    ball.overlaps.retain(|overlap| overlap.is_current);
}

/// The overlap with a part whose left edge is at `left`, which is made if it is new.
///
/// New overlaps go by their bodies' left edges, and within a compound body by the order of its
/// parts. Neither is known for such a part, so the twin takes the opposite order.
fn entry<'a>(
    overlaps: &'a mut Vec<Overlap>,
    part: &Part,
    left: f64,
    is_twin: bool,
) -> &'a mut Overlap {
    let index = overlaps.iter().position(|overlap| overlap.key == part.key).unwrap_or_else(|| {
        let new = Overlap::new(part, left);
        let is_later = |other: &Overlap| {
            other.is_new
                && if new.is_in_compound || other.is_in_compound {
                    (other.key > new.key) != is_twin
                } else {
                    (other.left, other.key) > (left, new.key)
                }
        };
        let place = overlaps.iter().position(is_later).unwrap_or(overlaps.len());
        overlaps.insert(place, new);
        place
    });
    &mut overlaps[index]
}

fn update(overlap: &mut Overlap, collision: &Collision) {
    (overlap.normal, overlap.depth, overlap.is_current) = (collision.normal, collision.depth, true);
    overlap.count = collision.supports.iter().flatten().count();
    let old = overlap.supports;
    // With one support, the second keeps the corner that it last had.
    let new = [0, 1].map(|index| match collision.supports[index] {
        Some((corner, position)) => (Some(corner), position),
        None => (old[index].corner, old[index].position),
    });
    // Impulses follow a corner that changes places. Otherwise they stay in their place.
    let swaps = usize::from(old[1].corner == new[0].0 || old[0].corner == new[1].0);
    overlap.supports = [0, 1].map(|index| Support {
        corner: new[index].0,
        position: new[index].1,
        ..old[index ^ swaps]
    });
}

/// Shifts the body out of its overlaps, without changing its velocity. `frames` is the step in
/// sixtieths of a second.
fn correct_position(ball: &mut Ball, frames: f64, unit: f64) {
    let supports: usize = ball.overlaps.iter().map(|overlap| overlap.count).sum();
    let (mut shift, slop) = (ball.shift.truncate(), SLOP * frames.min(1.0));
    for _ in 0..POSITION_ITERATIONS {
        let before = shift;
        for overlap in &mut ball.overlaps {
            overlap.depth_left = overlap.depth - overlap.normal.dot(before);
            shift +=
                overlap.normal * ((overlap.depth_left - slop) * POSITION_GAIN / supports as f64);
        }
    }
    for support in ball.overlaps.iter_mut().flat_map(|overlap| &mut overlap.supports) {
        if support.corner.is_some_and(|corner| corner.on_ball) {
            support.position += shift;
        }
    }
    let shift = shift.extend(0.0);
    ball.state.position += shift * unit;
    let lasts = shift.dot(ball.state.velocity) >= 0.0 && shift.length() > LEAST_SHIFT;
    ball.shift = shift * if lasts { SHIFT_KEPT } else { 0.0 };
}

fn solve(step: &Step, ball: &mut Ball) {
    let (shot, h, unit) = (step.shot, step.dynamics.stepper.h, step.dynamics.stepper.length_unit);
    let (area, moment) = outline(step, ball.is_twin).moments();
    let inertia =
        shot.inertia.map_or(INERTIA_SCALE * moment / area, |inertia| inertia / (unit * unit));
    let inverse_mass = 1.0 / shot.mass.unwrap_or(DENSITY * area);
    let mut body = Body {
        center: ball.state.position.truncate() / unit,
        velocity: ball.state.velocity.truncate() * (h / unit),
        spin: ball.spin.z * h,
        inverse_mass,
        inverse_inertia: if shot.fixed_rotation { 0.0 } else { inverse_mass / inertia },
    };
    let before = body.velocity;
    for Overlap { normal, supports, count, .. } in &ball.overlaps {
        for support in &supports[..*count] {
            let impulse =
                *normal * support.normal_impulse + normal.perp() * support.friction_impulse;
            body.apply(impulse, support.position);
        }
    }
    // A slip that friction has just stopped is zero or nearly so, and rounding decides which.
    let tie = if ball.is_twin { -1e-11 } else { 1e-11 };
    for _ in 0..VELOCITY_ITERATIONS {
        ball.overlaps
            .iter_mut()
            .for_each(|overlap| solve_overlap(overlap, &mut body, 60.0 * h, tie));
    }
    ball.state.velocity += ((body.velocity - before) * (unit / h)).extend(0.0);
    ball.spin.z = body.spin / h;
}

/// One iteration. Both supports see the velocity from before either has pushed.
fn solve_overlap(overlap: &mut Overlap, body: &mut Body, frames: f64, tie: f64) {
    let Overlap { normal, pair, count, depth_left, surface, .. } = *overlap;
    let (velocity, spin, tangent) = (body.velocity - surface, body.spin, normal.perp());
    for support in &mut overlap.supports[..count] {
        let arm = support.position - body.center;
        let relative = velocity + arm.perp() * spin;
        let (speed, slip) = (relative.dot(normal), relative.dot(tangent));
        // Friction uses the effective mass along the normal too.
        let lever = arm.perp_dot(normal);
        let share =
            1.0 / (count as f64 * (body.inverse_mass + body.inverse_inertia * lever * lever));

        let mut push = -(1.0 + pair.restitution) * speed * share;
        if speed < -RESTING_SPEED * frames {
            support.normal_impulse = 0.0;
        } else {
            push = accumulate(&mut support.normal_impulse, push);
        }

        // Static friction stops the whole slip. Kinetic friction takes off a fixed speed.
        let load = (depth_left + speed).clamp(0.0, 1.0);
        let sticks = slip.abs() <= load * pair.friction * STATIC_FRICTION * frames + tie;
        let loss = if sticks {
            slip.abs()
        } else {
            slip.abs().min(pair.friction * frames * frames * frames)
        };
        let mut rub = -loss.copysign(slip) * share;
        if slip.abs() > RESTING_SLIP {
            support.friction_impulse = 0.0;
        } else {
            // The engine limits this impulse by a speed, which is why mass matters.
            let most = if sticks { f64::INFINITY } else { slip.abs() };
            let total = (support.friction_impulse + rub).max(-most).min(most);
            rub = total - std::mem::replace(&mut support.friction_impulse, total);
        }
        body.apply(normal * push + tangent * rub, support.position);
    }
}
