//! Phaser's Arcade physics: moves the body, and then separates it from each thing that it overlaps,
//! an axis at a time. It has no spin and no friction, and sweeps nothing.
//!
//! Its shapes are circles and boxes that are never turned. A plane across x or y stands for a side
//! of the world's bounds.

use super::step::{Step, whole_steps};
use crate::common::shape::Core;
use crate::flight::predict::ball::Ball;
use crate::flight::predict::event::ContactEvent;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::part::Part;
use glam::{DVec2, DVec3};

/// An overlap that is deeper than the step's move by more than this is ignored.
const OVERLAP_BIAS: f64 = 4.0;
/// A circle is moved out by this much more than its overlap.
const EPSILON: f64 = 1e-6;
/// Shapes that are this near to just touching count as doing so.
const TIE: f64 = 1e-9;

/// A box, or the circle in it, in pixels.
#[derive(Clone, Copy)]
struct Shape {
    middle: DVec2,
    half: DVec2,
    is_circle: bool,
}

impl Shape {
    /// The circle's centre and radius. The engine rounds the radius down, and measures that from
    /// the top left of the box.
    fn circle(&self) -> (DVec2, f64) {
        let radius = (self.half.x + TIE).floor();
        (self.middle - self.half + radius, radius)
    }

    /// A box's centre is rounded like a circle's if the game has called `setSize`, and the twin
    /// takes it that it has.
    fn center(&self, is_twin: bool) -> DVec2 {
        let rounded = self.middle - self.half + (self.half + TIE).floor();
        if self.is_circle || is_twin { rounded } else { self.middle }
    }

    /// How far a point lies beyond the box along each axis.
    fn beyond(&self, point: DVec2) -> DVec2 {
        (point - self.middle).abs() - self.half
    }

    /// Negative if the two overlap.
    fn gap(&self, other: &Self) -> f64 {
        let ((center, radius), (other_center, other_radius)) = (self.circle(), other.circle());
        match (self.is_circle, other.is_circle) {
            (true, true) => center.distance(other_center) - radius - other_radius,
            (true, false) => other.beyond(center).max(DVec2::ZERO).length() - radius,
            (false, true) => other.gap(self),
            (false, false) => (other.beyond(self.middle) - self.half).max_element(),
        }
    }
}

/// The body within one step, in pixels.
struct Body {
    shape: Shape,
    velocity: DVec2,
    /// The step's move, which separating does not change.
    moved: DVec2,
    /// The axes, in the order in which they are separated.
    axes: [usize; 2],
    is_twin: bool,
}

#[inline(never)]
pub(super) fn step<const D: usize>(
    step: &Step,
    ball: &mut Ball,
    nearby: &mut Nearby<D>,
    events: &mut Vec<ContactEvent>,
) {
    let (stepper, shot, force) = (step.dynamics.stepper, step.shot, step.force(ball.state));
    let (unit, gravity) = (stepper.length_unit, stepper.gravity.abs());
    let (half, is_circle) = ((shot.half_extents.truncate() + shot.radius) / unit, !shot.is_box());
    let axes = if gravity.y < gravity.x { [0, 1] } else { [1, 0] };
    for span in whole_steps(step) {
        let velocity = stepper.accelerated(ball.state.velocity, force);
        let (from, moved) = (ball.state.position, velocity * stepper.h);
        // Being moved out of one thing can put the body into another that is this far off.
        let (center, reach) = (from + moved, moved.length() + OVERLAP_BIAS * unit);
        nearby.cover(from, center, reach, span);
        let shape = Shape { middle: center.truncate() / unit, half, is_circle };
        let (velocity, moved) = (velocity.truncate(), moved.truncate() / unit);
        let mut body = Body { shape, velocity, moved, axes, is_twin: ball.is_twin };
        let mut last = None;
        while let Some(part) = next_part(nearby.around(center, reach), last, ball.is_twin) {
            last = Some(part);
            let incoming = body.velocity;
            let (normal, is_exact) = body.separate::<D>(part, span[1], unit);
            ball.is_guess |= !is_exact;
            let Some(normal) = normal else { continue };
            let depth = if is_circle { half.x } else { half.dot(normal.abs()) };
            let points = [body.shape.middle, body.shape.middle - normal * depth]
                .map(|at| (at * unit).extend(0.0));
            let velocities = [incoming, body.velocity].map(|velocity| velocity.extend(0.0));
            events.push(ContactEvent::new(
                part.key,
                span[1],
                points,
                normal.extend(0.0),
                velocities,
            ));
        }
        ball.state.position = (body.shape.middle * unit).extend(0.0);
        ball.state.velocity = body.velocity.extend(0.0);
    }
}

/// The part after `last`. The world's bounds come first. The order of the rest is that of the
/// colliders, or within a group that of the engine's tree, so the twin takes the opposite one.
fn next_part<'a>(
    parts: impl Iterator<Item = &'a Part>,
    last: Option<&Part>,
    is_twin: bool,
) -> Option<&'a Part> {
    let order = |a: &Part, b: &Part| {
        let is_bound = |part: &Part| matches!(part.core, Core::Plane { .. });
        is_bound(b).cmp(&is_bound(a)).then(if is_twin {
            b.key.cmp(&a.key)
        } else {
            a.key.cmp(&b.key)
        })
    };
    parts
        .filter(|part| last.is_none_or(|last| order(part, last).is_gt()))
        .min_by(|a, b| order(a, b))
}

/// The static body that stands for a part, if the engine has such a shape.
fn shape_of(part: &Part, time: f64, unit: f64) -> Option<Shape> {
    let pose = part.pose_at(time);
    let half = match (&part.core, part.rounding) {
        (Core::Point, radius) => DVec2::splat(radius),
        (Core::Cuboid { half, .. }, 0.0) if is_along_an_axis(pose.turn(DVec3::X)) => {
            pose.turn(*half).abs().truncate()
        }
        _ => return None,
    };
    let is_circle = matches!(part.core, Core::Point);
    Some(Shape { middle: pose.origin.truncate() / unit, half: half / unit, is_circle })
}

fn is_along_an_axis(direction: DVec3) -> bool {
    direction.truncate().abs().min_element() < 1e-6
}

impl Body {
    /// Returns the normal if the body bounced, and whether the engine has a rule for what was done.
    fn separate<const D: usize>(
        &mut self,
        part: &Part,
        time: f64,
        unit: f64,
    ) -> (Option<DVec2>, bool) {
        let bounce = part.pair.restitution;
        if let Some(other) = shape_of(part, time, unit) {
            if !self.overlaps(&other) {
                return (None, true);
            }
            return (self.leave_shape(&other, bounce), part.is_plain());
        }
        let closest = part.distance::<D>((self.shape.middle * unit).extend(0.0), time);
        let (normal, half) = (closest.normal.truncate(), self.shape.half);
        let extent = if self.shape.is_circle { half.x } else { half.dot(normal.abs()) };
        let depth = extent - (closest.distance - part.rounding) / unit;
        if depth <= 0.0 {
            return (None, true);
        }
        self.shape.middle += normal * depth;
        self.velocity -= normal * ((1.0 + bounce) * self.velocity.dot(normal));
        let is_bound = matches!(part.core, Core::Plane { .. }) && is_along_an_axis(closest.normal);
        (Some(normal), is_bound && part.is_plain())
    }

    /// A separated body is left just touching. Then a circle overlaps and a box does not, unless
    /// rounding decides otherwise, as it does for the twin.
    fn overlaps(&self, other: &Shape) -> bool {
        let touching_counts = (self.shape.is_circle || other.is_circle) != self.is_twin;
        self.shape.gap(other) < if touching_counts { TIE } else { -TIE }
    }

    fn leave_shape(&mut self, other: &Shape, bounce: f64) -> Option<DVec2> {
        let (own, mut normal) = (self.shape, None);
        let away =
            (own.center(self.is_twin) - other.center(self.is_twin)).normalize_or(DVec2::NEG_X);
        let (circle, other_shape) = if own.is_circle { (&own, other) } else { (other, &own) };
        let at_corner = other_shape.beyond(circle.circle().0).min_element() > 0.0;
        if circle.is_circle && (other_shape.is_circle || at_corner) {
            // At a corner too, the shift is along the line between the two centres.
            self.shape.middle += away * (EPSILON - own.gap(other));
        }
        if own.is_circle && other.is_circle {
            // The whole velocity is scaled, even if the circles are already moving apart.
            self.velocity = self.velocity.reflect(away) * bounce;
            return Some(away);
        }
        for axis in self.axes {
            if axis == self.axes[0] || self.overlaps(other) {
                normal = self.leave_along(axis, other, bounce).or(normal);
            }
        }
        normal
    }

    /// Separates the boxes around the two shapes along one axis.
    fn leave_along(&mut self, axis: usize, other: &Shape, bounce: f64) -> Option<DVec2> {
        let (moved, offset) = (self.moved[axis], self.shape.middle[axis] - other.middle[axis]);
        // The overlap is measured from the side that the body moved toward.
        let overlap = self.shape.half[axis] + other.half[axis] + offset * moved.signum();
        if moved == 0.0 || overlap == 0.0 || overlap > moved.abs() + OVERLAP_BIAS {
            return None;
        }
        let normal = DVec2::AXES[axis] * if offset > 0.0 { 1.0 } else { -1.0 };
        self.shape.middle += normal * overlap.abs();
        self.velocity[axis] *= -bounce;
        Some(normal)
    }
}
