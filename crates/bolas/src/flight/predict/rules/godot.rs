//! Godot's own physics, in 2D and 3D: sequential impulses on whatever the ball overlaps at the start
//! of a step, and then the move. It sweeps nothing.
//!
//! A contact point that the ball has rolled away from is solved for one more step, beside the new
//! one. Overlap is removed by a bias velocity, which lasts for one move.

use super::godot_contact::{gap, speed_error};
use super::step::{Step, whole_steps};
use crate::flight::predict::ball::Ball;
use crate::flight::predict::body::{MassProperties, Velocity};
use crate::flight::predict::contact::tangent;
use crate::flight::predict::event::ContactEvent;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::point::{Impulses, Point, accumulate, sort, turn_all};
use glam::DVec3;

const ITERATIONS: usize = 16;
/// The fraction of an overlap that a step removes.
const BIAS: f64 = 0.8;

/// The engine's default settings, which are in pixels in 2D and in metres in 3D.
struct Settings {
    /// The overlap that is left alone.
    slop: f64,
    /// A new point takes over the impulses of an old one that is this near.
    recycle_radius: f64,
    /// An old point is dropped once its two ends are this far apart.
    max_separation: f64,
    /// Errors of speed under this are left alone.
    least_speed: f64,
}

impl Settings {
    fn new<const D: usize>(unit: f64) -> Self {
        let lengths = if D == 2 { [0.3, 1.0, 1.5, 1e-3] } else { [0.01, 0.01, 0.05, 1e-4] };
        let [slop, recycle_radius, max_separation, least_speed] =
            lengths.map(|length| length * unit);
        Self { slop, recycle_radius, max_separation, least_speed }
    }
}

#[inline(never)]
pub(super) fn step<const D: usize>(
    step: &Step,
    ball: &mut Ball,
    nearby: &mut Nearby<D>,
    events: &mut Vec<ContactEvent>,
) {
    let (stepper, body, force) = (step.dynamics.stepper, step.body, step.force(ball.state));
    let settings = Settings::new::<D>(stepper.length_unit);
    for span in whole_steps(step) {
        let (center, before) = (ball.state.position, ball.velocity());
        let linear = stepper.accelerated(before.linear, force);
        nearby.cover(center, center + linear * stepper.h, 0.0, span);
        find_points(step, &settings, ball, nearby, span);

        let mut velocity = Velocity { linear, spin: before.spin * body.spin_kept };
        for point in &mut ball.points {
            (point.arm, point.is_active) =
                (point.rim(), point.offset(center).dot(point.normal) < 0.0);
            if point.is_active {
                // The rebound is from the speed before this step's gravity, at any speed.
                point.target = -point.pair.restitution * point.relative(&before).dot(point.normal);
                point.warm_start(&mut velocity, body);
            }
        }
        let mut bias = Velocity { linear: DVec3::ZERO, spin: DVec3::ZERO };
        for _ in 0..ITERATIONS {
            for point in ball.points.iter_mut().filter(|point| point.is_active) {
                let depth = -point.offset(center).dot(point.normal);
                let wanted = BIAS * (depth - settings.slop).max(0.0) / stepper.h;
                let pushed = solve_bias::<D>(point, wanted, &mut bias, body, &settings);
                let solved = solve_velocity::<D>(point, &mut velocity, body, &settings);
                point.is_active = pushed || solved;
            }
        }
        for point in
            ball.points.iter().filter(|point| point.is_current && point.impulses.normal > 0.0)
        {
            events.push(point.event(span[0], center, [before.linear, velocity.linear]));
        }
        ball.state.position += (velocity.linear + bias.linear) * stepper.h;
        ball.set_velocity(velocity);
        turn_all(&mut ball.points, (velocity.spin + bias.spin) * stepper.h);
    }
}

/// Finds a point on each part that the ball overlaps, and keeps those of the last step that still
/// hold.
fn find_points<const D: usize>(
    step: &Step,
    settings: &Settings,
    ball: &mut Ball,
    nearby: &Nearby<D>,
    span: [f64; 2],
) {
    let (center, radius) = (ball.state.position, step.body.radius);
    ball.points.retain_mut(|point| std::mem::take(&mut point.is_current));
    let known = ball.points.len();
    for part in nearby.around(center, 0.0) {
        let gap = gap::<D>(part, center, span[0]);
        if gap.distance >= 0.0 {
            continue;
        }
        // In 3D, rounding picks the normal once the centre is inside a shape's core.
        ball.is_guess |= !part.is_plain_solid::<D>() || D == 3 && gap.distance <= -part.reach;
        if ball.state.velocity.dot(gap.normal) < 0.0 {
            // The engine measures from one body's origin.
            let size = part.motion.pose.origin.distance(center) + radius;
            ball.errors.speed +=
                speed_error::<D>(step, part, ball.state.velocity, -gap.distance, size);
        }
        // The ball's point is not moved when a corner counts as a face.
        let rim = part.gap::<D>(center, span[0]).normal * -radius;
        let mut point = Point::new(part, center, gap, rim, span);
        if let Some(old) = ball.points[..known].iter_mut().find(|old| old.key == part.key) {
            let offset = old.offset(center);
            let (apart, aside) =
                (offset.dot(old.normal), offset.reject_from_normalized(old.normal));
            old.is_active = apart.max(aside.length()) <= settings.max_separation;
            if old.is_active && old.is_near(&point, settings.recycle_radius) {
                point.impulses = recycled::<D>(old, point.normal);
                old.is_active = false;
            }
            // For now, this marks the old points to keep.
            (old.is_current, point.is_new) = (old.is_active, old.impulses.normal == 0.0);
        }
        ball.points.push(point);
    }
    let mut index = 0;
    ball.points.retain_mut(|point| {
        index += 1;
        index > known || std::mem::take(&mut point.is_current)
    });
    // The order of the parts follows the engine's tree, which cannot be known.
    sort(&mut ball.points, ball.is_twin);
}

/// An old point's impulses, for a new point with this normal. In 2D friction is one number, so it
/// turns with the normal.
fn recycled<const D: usize>(old: &Point, normal: DVec3) -> Impulses {
    let turned = tangent(normal) * old.impulses.friction.dot(tangent(old.normal));
    Impulses { friction: if D == 2 { turned } else { old.impulses.friction }, ..old.impulses }
}

/// Brings the bias velocity at a point to `wanted`: by an impulse there, and what that leaves by one
/// at the centre. Returns whether the point needed it.
fn solve_bias<const D: usize>(
    point: &mut Point,
    wanted: f64,
    bias: &mut Velocity,
    body: &MassProperties,
    settings: &Settings,
) -> bool {
    let (normal, arm) = (point.normal, point.arm);
    let error = |bias: &Velocity| wanted - (bias.linear + bias.spin.cross(arm)).dot(normal);
    if D == 3 && error(bias).abs() <= settings.least_speed {
        return false;
    }
    let impulse = error(bias) * point.effective_mass(normal, body);
    let change = accumulate(&mut point.impulses.bias[0], impulse);
    point.apply(normal * change, bias, body);
    if error(bias).abs() > settings.least_speed {
        bias.linear += normal * accumulate(&mut point.impulses.bias[1], error(bias));
    }
    true
}

/// One iteration of the normal and friction impulses. Returns whether the point needed it: in 3D,
/// one that did not is left out of the later iterations.
fn solve_velocity<const D: usize>(
    point: &mut Point,
    velocity: &mut Velocity,
    body: &MassProperties,
    settings: &Settings,
) -> bool {
    let is_large = |speed: f64| D == 2 || speed > settings.least_speed;
    let (slip, closes) =
        (point.slip(velocity), is_large(point.relative(velocity).dot(point.normal).abs()));
    if closes {
        point.push_to_target(velocity, body);
    }
    let slip = if D == 2 { slip } else { point.slip(velocity) };
    let slips = is_large(slip.length());
    if slips {
        point.solve_friction(slip, velocity, body);
    }
    closes || slips
}
