//! A place where a rope runs round an edge that is sharp beside its segments.

use crate::common::obstacles::PieceId;
use glam::DVec3;
use std::f64::consts::PI;

/// A particle that stays at an obstacle's edge while the rope slides through it.
///
/// The rope's centre goes round the edge on a circle. A regular polygon outside that circle stands
/// in for it, and the particle is at one of its vertices. Vectors are in the obstacle's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wrap {
    /// The particle's index, which is never an end.
    pub(crate) at: u32,
    pub(crate) piece: PieceId,
    /// The circle's centre, which is on the edge, and the edge's direction.
    pub(crate) center: DVec3,
    pub(crate) axis: DVec3,
    /// How far the edge goes from the centre, against its direction and along it.
    pub(crate) reach: [f64; 2],
    /// From the centre to the vertex.
    pub(crate) vertex: DVec3,
    /// From the vertex to the particle. It shrinks to nothing, so that the rope is not jerked.
    pub(crate) gap: DVec3,
    /// How fast the particle slid along the edge in the last sub-step.
    pub(crate) slide_speed: f64,
}

impl Wrap {
    /// The part of a vector that is at right angles to the edge.
    pub(crate) fn across(&self, vector: DVec3) -> DVec3 {
        vector - self.axis * self.axis.dot(vector)
    }

    /// The angle from one point to another, round the edge.
    fn subtended(&self, [a, b]: [DVec3; 2]) -> f64 {
        let [a, b] = [a, b].map(|point| self.across(point - self.center));
        libm::atan2(a.cross(b).dot(self.axis), a.dot(b))
    }

    /// About how many radians a rope winds round the edge, counting its segments within `reach`.
    pub(crate) fn winding(&self, points: impl Iterator<Item = DVec3> + Clone, reach: f64) -> f64 {
        let is_near = |&(a, b): &(DVec3, DVec3)| {
            let (from, span) = (self.across(a - self.center), self.across(b - a));
            let nearest = from - span * (from.dot(span) / span.length_squared()).clamp(-1.0, 0.0);
            nearest.length() < reach + self.vertex.length()
        };
        let near = points.clone().zip(points.skip(1)).filter(is_near);
        // Even a straight rope spans half a turn.
        near.map(|(a, b)| self.subtended([a, b]).abs()).sum::<f64>() - PI
    }

    /// About the angle by which a rope between two points would turn at the vertex. It is negative
    /// if the rope would pull away from the edge.
    pub(crate) fn turn(&self, neighbours: [DVec3; 2]) -> f64 {
        let [a, b] = neighbours.map(|at| (at - self.center - self.vertex).normalize_or_zero());
        -(a + b).dot(self.vertex.normalize_or_zero())
    }
}

/// Lifts a point in a direction, by bisection, until the path through it between two ends has a
/// length. That takes up slack, so a load does not drop when a particle is moved along its rope.
pub(crate) fn kinked(point: DVec3, outward: DVec3, ends: [DVec3; 2], length: f64) -> DVec3 {
    let (mut low, mut high) = (point, point + outward.normalize_or_zero() * length);
    for _ in 0..30 {
        let middle = low.midpoint(high);
        let is_long = ends[0].distance(middle) + ends[1].distance(middle) > length;
        *if is_long { &mut high } else { &mut low } = middle;
    }
    low
}
