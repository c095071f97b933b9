//! One convex piece of the surroundings, as a particular ball sees it.

use super::hit::Struck;
use super::planar::{flat, square};
use crate::common::obstacles::whole::{Swept, Whole};
use crate::common::shape::{Bounds, Closest, Core, Cubic, Motion, Moving, Pose};
use glam::DVec3;

/// Identifies a part from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub(super) struck: Struck,
    pub(super) piece: u32,
}

/// The combined restitution and friction of the ball and a surface.
#[derive(Clone, Copy, Debug)]
pub(super) struct PairMaterial {
    pub(super) restitution: f64,
    pub(super) friction: f64,
}

/// Where a part came from, which some engines care about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Whole,
    /// A segment of a chain.
    Link,
    /// The plane that touches a surface which the game swept for us.
    Tangent,
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) key: Key,
    pub(super) origin: Origin,
    pub(super) core: Core,
    pub(super) motion: Motion,
    /// The time of the launch on the motion's clock.
    pub(super) epoch: f64,
    /// Whether the engine holds it as a static body.
    pub(super) still: bool,
    pub(super) dynamic: bool,
    /// The spin that the engine was given. The motion has the slightly slower one that results.
    pub(super) spin: DVec3,
    pub(super) rounding: f64,
    /// The distance from the core at which the ball's centre is when it touches.
    pub(super) reach: f64,
    /// The farthest corner of the box around the whole obstacle, in its own frame.
    pub(super) corner: DVec3,
    pub(super) pair: PairMaterial,
    pub(super) whole: Option<Whole>,
}

impl Part {
    #[inline]
    pub(super) fn moving(&self) -> Moving<'_> {
        Moving { core: &self.core, motion: &self.motion, epoch: self.epoch }
    }

    /// Whether it is a still shape of its own. The rules of Godot, Jolt, Matter.js and Phaser do not
    /// cover moving bodies, or the seams between the pieces of one.
    pub(super) fn is_plain(&self) -> bool {
        self.still && self.is_single()
    }

    /// Whether it is a plain shape that Godot and Jolt collide with exactly. They hold a sheet as a
    /// piece of a mesh, and find their contacts with a hull in ways of their own.
    pub(super) fn is_plain_solid<const D: usize>(&self) -> bool {
        let is_sheet = self.rounding == 0.0 && self.core.is_sheet::<D>();
        self.is_plain() && !is_sheet && !matches!(self.core, Core::Hull(_) | Core::Frustum(_))
    }

    /// Whether it is a whole obstacle, and not one of several pieces.
    pub(super) fn is_single(&self) -> bool {
        self.origin != Origin::Link && self.whole.is_none()
    }

    /// The box around a still part, or for a chain or a mesh around the whole obstacle. `None` for a
    /// plane.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        let (own, pose) = (self.core.bounds()?, &self.motion.pose);
        let corners: &[DVec3] = match &self.core {
            _ if self.origin == Origin::Link
                || self.whole.is_some_and(|whole| whole.swept != Swept::Convex) =>
            {
                let whole = Bounds { min: -self.corner, max: self.corner };
                return Some(self.motion.world_bounds(&whole, [0.0; 2]).grown(self.rounding));
            }
            Core::Segment { from, to } => &[*from, *to],
            Core::Polygon(polygon) => polygon.corners(),
            _ => return Some(self.motion.world_bounds(&own, [0.0; 2]).grown(self.rounding)),
        };
        Some(Bounds::around(corners.iter().map(|&corner| pose.world(corner))).grown(self.rounding))
    }

    /// How far the whole obstacle reaches from its origin. A plane counts as 0.
    pub(super) fn extent(&self) -> f64 {
        if matches!(self.core, Core::Plane { .. }) { 0.0 } else { self.corner.length() }
    }

    /// Whether it belongs to the first obstacle or planet that was added.
    pub(super) fn is_oldest(&self) -> bool {
        match self.key.struck {
            Struck::Obstacle(id) => id.is_first(),
            Struck::Planet(index) => index == 0,
        }
    }

    /// The closest-point query of the ball's centre against the core.
    #[inline(always)]
    pub(super) fn distance<const D: usize>(&self, center: DVec3, time: f64) -> Closest {
        let closest = match self.core {
            Core::Point if self.still => {
                let offset = flat::<D>(center - self.motion.pose.origin);
                Closest::off_corner_at(offset, square::<D>(offset).sqrt())
            }
            _ => self.closest(center, time),
        };
        Closest { normal: flat::<D>(closest.normal), ..closest }
    }

    /// A point of a triangle in 3D or a segment in 2D, and the normal of its front, in its own
    /// frame.
    pub(super) fn face(&self) -> Option<(DVec3, DVec3)> {
        match &self.core {
            Core::Polygon(polygon) => Some((polygon.corners()[0], polygon.normal())),
            Core::Segment { from, to } => {
                Some((*from, (to - from).cross(DVec3::Z).try_normalize()?))
            }
            _ => None,
        }
    }

    /// The same as [`Self::distance`], but the distance is the gap between the two surfaces.
    #[inline(always)]
    pub(super) fn gap<const D: usize>(&self, center: DVec3, time: f64) -> Closest {
        let closest = self.distance::<D>(center, time);
        Closest { distance: closest.distance - self.reach, ..closest }
    }

    /// The fraction of a chord at which a ball that follows it during `span` first touches.
    pub(super) fn first_touch(&self, [from, to]: [DVec3; 2], span: [f64; 2]) -> Option<f64> {
        let duration = span[1] - span[0];
        let line = Cubic::parabola(from, (to - from) / duration, DVec3::ZERO, span[0]);
        let (time, _) = self.moving().first_touch(&line, self.reach, span)?;
        Some((time - span[0]) / duration)
    }

    #[inline(never)]
    fn closest(&self, center: DVec3, time: f64) -> Closest {
        self.moving().closest(center, time)
    }

    #[inline]
    pub(super) fn pose_at(&self, time: f64) -> Pose {
        if self.still { self.motion.pose } else { self.motion.pose_at(self.epoch + time) }
    }

    #[inline]
    pub(super) fn velocity_at(&self, point: DVec3, time: f64) -> DVec3 {
        if self.still { DVec3::ZERO } else { self.motion.velocity_at(point, self.epoch + time) }
    }

    /// The velocity of a point at a time within a step, as an engine sees it. A game gives a
    /// kinematic body the velocity that takes it to its place at the end of the step.
    #[inline(always)]
    pub(super) fn velocity_during(&self, point: DVec3, [start, end]: [f64; 2], time: f64) -> DVec3 {
        if self.still { DVec3::ZERO } else { self.moving_velocity(point, [start, end], time) }
    }

    #[inline(never)]
    fn moving_velocity(&self, point: DVec3, [start, end]: [f64; 2], time: f64) -> DVec3 {
        let pivot_at = |time| self.motion.pivot_at(self.epoch + time);
        let (pivot, mut velocity) = pivot_at(time);
        if self.motion.track.is_some() {
            velocity = (pivot_at(end).0 - pivot_at(start).0) / (end - start);
        }
        velocity + self.spin.cross(point - pivot)
    }

    /// An upper bound on how far the part's motion carries any point within `slack` of `point`
    /// during a span.
    pub(super) fn most_travel(&self, point: DVec3, slack: f64, span: [f64; 2]) -> f64 {
        if self.still {
            return 0.0;
        }
        let pivot = self.motion.pivot_bounds(span.map(|time| self.epoch + time));
        let travel = 2.0 * pivot.half().length();
        let lever = point.distance(pivot.center()) + travel + slack;
        travel + self.motion.spin.length() * (span[1] - span[0]) * lever
    }
}
