//! Jolt, alone or in Godot: sequential impulses on speculative contacts, the move, and then position
//! correction. A ball that would hit within the step rebounds from where it is.

use super::distances::JOLT_SPECULATIVE;
use super::step::{Step, whole_steps};
use crate::common::shape::{Closest, Core};
use crate::flight::engine::{Family, shortened};
use crate::flight::predict::ball::Ball;
use crate::flight::predict::body::Velocity;
use crate::flight::predict::event::ContactEvent;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::part::Part;
use crate::flight::predict::point::{Point, sort, turn_all};
use glam::DVec3;

const VELOCITY_ITERATIONS: usize = 10;
const POSITION_ITERATIONS: usize = 2;
/// The overlap that is left alone.
const SLOP: f64 = 0.02;
/// Each position iteration removes this fraction of an overlap, counted up to `MOST_DEPTH`.
const BAUMGARTE: f64 = 0.2;
const MOST_DEPTH: f64 = 0.2;
/// A new point takes over the impulses of an old one that is this near.
const RECYCLE_RADIUS: f64 = 0.01;
/// A point is not found again until the ball has moved this far, or turned by 2°. The second number
/// is the cosine of half of that.
const CACHE_DISTANCE: f64 = 0.001;
const CACHE_COSINE: f64 = 0.999_847_695;
/// How many roundings of a shape's size make the error in its nearest point.
const GJK_ERROR: f64 = 4.0;

#[inline(never)]
pub(super) fn step<const D: usize>(
    step: &Step,
    ball: &mut Ball,
    nearby: &mut Nearby<D>,
    events: &mut Vec<ContactEvent>,
) {
    let (stepper, body, force) = (step.dynamics.stepper, step.body, step.force(ball.state));
    for span in whole_steps(step) {
        let (center, incoming) = (ball.state.position, ball.state.velocity);
        let mut velocity = Velocity {
            linear: stepper.accelerated(incoming, force),
            spin: shortened(ball.spin * body.spin_kept, step.tuning.most_spin),
        };
        nearby.cover(center, center + velocity.linear * stepper.h, 0.0, span);
        find_points(step, ball, nearby, span);
        for point in &mut ball.points {
            prepare(point, step, center, &velocity, (stepper.gravity + force) * stepper.h);
        }
        ball.points.iter().for_each(|point| point.warm_start(&mut velocity, body));
        for _ in 0..VELOCITY_ITERATIONS {
            for point in &mut ball.points {
                point.solve_friction(point.slip(&velocity), &mut velocity, body);
                point.push_to_target(&mut velocity, body);
            }
        }
        velocity.linear = stepper.capped(velocity.linear);
        velocity.spin = shortened(velocity.spin, step.tuning.most_spin);
        for point in ball.points.iter().filter(|point| point.impulses.normal > 0.0) {
            events.push(point.event(span[0], center, [incoming, velocity.linear]));
        }
        ball.state.position += velocity.linear * stepper.h;
        ball.set_velocity(velocity);
        turn_all(&mut ball.points, velocity.spin * stepper.h);
        correct_position(step, ball);
    }
}

fn is_in_godot(step: &Step) -> bool {
    step.dynamics.stepper.info.family == Family::GodotJolt
}

/// The gap to a part, and whether the ball's centre is outside its core. Jolt rounds off the edges
/// of a box by its convex radius, without making the box larger.
fn gap<const D: usize>(step: &Step, part: &Part, center: DVec3, time: f64) -> (Closest, bool) {
    let (Core::Cuboid { half, flat }, 0.0) = (&part.core, part.rounding) else {
        let gap = part.gap::<D>(center, time);
        return (gap, gap.distance > -part.reach);
    };
    let (unit, least) = (step.dynamics.stepper.length_unit, half.min_element());
    let convex_radius =
        if is_in_godot(step) { (0.04 * unit).min(0.08 * least) } else { (0.05 * unit).min(least) };
    let pose = part.pose_at(time);
    let core =
        Core::Cuboid { half: *half - convex_radius, flat: *flat }.closest(pose.local(center));
    let distance = core.distance - convex_radius - part.reach;
    (Closest { distance, normal: pose.turn(core.normal), ..core }, core.distance > 0.0)
}

fn find_points<const D: usize>(step: &Step, ball: &mut Ball, nearby: &Nearby<D>, span: [f64; 2]) {
    let (center, unit) = (ball.state.position, step.dynamics.stepper.length_unit);
    let known = ball.points.len();
    for part in nearby.around(center, JOLT_SPECULATIVE * unit) {
        let (gap, is_outside) = gap::<D>(step, part, center, span[0]);
        if gap.distance > JOLT_SPECULATIVE * unit {
            continue;
        }
        ball.is_guess |= !(part.is_plain_solid::<D>() && is_outside);
        if ball.state.velocity.dot(gap.normal) < 0.0 {
            // The normal is found by GJK, between the ball's centre and the shape's core.
            let error =
                step.normal_error(GJK_ERROR * part.extent(), (part.reach + gap.distance).abs());
            ball.errors.speed += error * ball.state.velocity.length();
        }
        let mut point = Point::new(part, center, gap, gap.normal * -step.body.radius, span);
        if let Some(old) = ball.points[..known].iter().find(|old| old.key == part.key) {
            // What the cache does depends on which body is the older. The ball is taken to be the
            // newer, and the twin does without the cache.
            let is_cached = old.center.distance(center) <= CACHE_DISTANCE * unit
                && old.turn.w.abs() >= CACHE_COSINE
                && !ball.is_twin;
            if is_cached {
                // A cached normal turns with the newer body.
                point = old.clone();
                point.normal = old.rim() / -step.body.radius;
            } else if old.is_near(&point, RECYCLE_RADIUS * unit) {
                point.impulses = old.impulses;
            }
            point.impulses.friction = point.impulses.friction.reject_from_normalized(point.normal);
            point.is_new = old.impulses.normal == 0.0;
        }
        ball.points.push(point);
    }
    ball.points.drain(..known);
    // The engine orders contacts by a hash of their bodies' ids.
    sort(&mut ball.points, ball.is_twin);
}

/// Godot's build applies impulses halfway between the two points, and jolt-physics at the ball's.
fn arm(step: &Step, point: &Point, offset: DVec3) -> DVec3 {
    point.rim() - if is_in_godot(step) { offset / 2.0 } else { DVec3::ZERO }
}

/// Sets where a point's impulses act, and the speed at which its gap should open. `gained` is what
/// this step's forces have added to the velocity.
fn prepare(point: &mut Point, step: &Step, center: DVec3, velocity: &Velocity, gained: DVec3) {
    let (stepper, offset) = (step.dynamics.stepper, point.offset(center));
    point.arm = arm(step, point, offset);
    let speed = point.relative(velocity).dot(point.normal);
    let touching_speed = -offset.dot(point.normal).max(0.0) / stepper.h;
    let rebounds =
        point.pair.restitution > 0.0 && speed < touching_speed.min(-stepper.rebound_threshold);
    point.target = if rebounds {
        -point.pair.restitution * (speed - gained.dot(point.normal).min(0.0))
    } else {
        touching_speed
    };
}

/// Nonlinear Gauss-Seidel on the points as they now lie.
fn correct_position(step: &Step, ball: &mut Ball) {
    let unit = step.dynamics.stepper.length_unit;
    let count = ball.points.len();
    for turn in 0..POSITION_ITERATIONS * count {
        let point = &mut ball.points[turn % count];
        let offset = point.offset(ball.state.position);
        let depth = (-offset.dot(point.normal) - SLOP * unit).min(MOST_DEPTH * unit);
        if depth > 0.0 {
            point.arm = arm(step, point, offset);
            let mut shift = Velocity { linear: DVec3::ZERO, spin: DVec3::ZERO };
            let push = BAUMGARTE * depth * point.effective_mass(point.normal, step.body);
            point.apply(point.normal * push, &mut shift, step.body);
            ball.state.position += shift.linear;
            turn_all(&mut ball.points, shift.spin);
        }
    }
}
