//! The polygons that Matter.js makes of shapes, and how it finds that two overlap: by the separating
//! axis test. Lengths are in its pixels.

use crate::common::shape::Core;
use crate::flight::predict::overlap::Corner;
use crate::flight::predict::part::Part;
use glam::{DVec2, DVec3};
use std::f64::consts::PI;

/// The most corners of a circle.
const MOST_CORNERS: usize = 26;

/// A convex polygon, whose corners go from x toward y.
pub(super) struct Polygon {
    center: DVec2,
    corners: [DVec2; MOST_CORNERS],
    count: usize,
}

/// How deeply two polygons overlap, along which normal toward the ball, and at which corners.
pub(super) struct Collision {
    pub(super) normal: DVec2,
    pub(super) depth: f64,
    pub(super) supports: [Option<(Corner, DVec2)>; 2],
}

impl Polygon {
    /// About the origin.
    fn new(corners: &mut dyn Iterator<Item = DVec2>) -> Self {
        let mut polygon =
            Self { center: DVec2::ZERO, corners: [DVec2::ZERO; MOST_CORNERS], count: 0 };
        for (slot, corner) in polygon.corners.iter_mut().zip(corners) {
            (*slot, polygon.count) = (corner, polygon.count + 1);
        }
        polygon
    }

    /// What `Bodies.circle` makes: an even number of corners, about one for each pixel of the
    /// radius, rounded to a thousandth. The twin rounds a tie the other way.
    pub(super) fn circle(radius: f64, is_twin: bool) -> Self {
        // The tolerance keeps a whole radius whole after a change of units.
        let count = ((radius - 1e-9).clamp(10.0, 25.0).ceil() as usize).next_multiple_of(2);
        let first = direction(PI / count as f64);
        let turn = first.rotate(first);
        let exact =
            std::iter::successors(Some(first * radius), |corner| Some(turn.rotate(*corner)));
        let scale = 1e3 + if is_twin { -1e-9 } else { 1e-9 };
        Self::new(&mut exact.take(count).map(|corner| (corner * scale).round() / 1e3))
    }

    pub(super) fn rectangle(half: DVec2) -> Self {
        let signs = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        Self::new(&mut signs.into_iter().map(|sign| half * DVec2::from(sign)))
    }

    /// The body that stands for a part, if the engine has such a shape. A plane has no end, so it is
    /// left to [`Self::behind`].
    pub(super) fn of(part: &Part, time: f64, unit: f64, is_twin: bool) -> Option<Self> {
        let polygon = match (&part.core, part.rounding) {
            (Core::Point, radius) => Self::circle(radius / unit, is_twin),
            (Core::Cuboid { half, .. }, 0.0) => Self::rectangle(half.truncate() / unit),
            (Core::Polygon(polygon), 0.0) if polygon.corners().len() <= MOST_CORNERS => {
                let mut own =
                    Self::new(&mut polygon.corners().iter().map(|at| at.truncate() / unit));
                if own.moments().0 < 0.0 {
                    own.corners[..own.count].reverse();
                }
                let weighted = |(a, b): (DVec2, DVec2)| (a + b) * a.perp_dot(b);
                own.center = own.edges().map(weighted).sum::<DVec2>() / (6.0 * own.moments().0);
                own
            }
            _ => return None,
        };
        let pose = part.pose_at(time);
        Some(polygon.placed(pose.origin.truncate() / unit, pose.turn(DVec3::X).truncate()))
    }

    /// A square behind a point of a surface, so large that a body of this radius meets only its face.
    pub(super) fn behind(point: DVec2, normal: DVec2, radius: f64) -> Self {
        let half = 64.0 * radius;
        Self::rectangle(DVec2::splat(half)).placed(point - normal * half, normal)
    }

    /// Turned so that x points along `heading`, and then moved to `origin`.
    pub(super) fn placed(mut self, origin: DVec2, heading: DVec2) -> Self {
        for point in self.corners[..self.count].iter_mut().chain([&mut self.center]) {
            *point = origin + heading.rotate(*point);
        }
        self
    }

    fn corners(&self) -> &[DVec2] {
        &self.corners[..self.count]
    }

    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let corners = self.corners();
        corners.iter().copied().zip(corners[1..].iter().chain(corners).copied())
    }

    /// The area, and the moment of inertia about the origin at unit density.
    pub(super) fn moments(&self) -> (f64, f64) {
        self.edges().fold((0.0, 0.0), |(area, inertia), (a, b)| {
            let triangle = a.perp_dot(b) / 2.0;
            (area + triangle, inertia + triangle * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0)
        })
    }

    /// The least and the greatest of the corners' distances along an axis.
    pub(super) fn span(&self, axis: DVec2) -> [f64; 2] {
        let along = self.corners().iter().map(|corner| corner.dot(axis));
        along.fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], next| {
            [if next < least { next } else { least }, if next > most { next } else { most }]
        })
    }

    fn contains(&self, point: DVec2) -> bool {
        self.edges().all(|(a, b)| (b - a).perp_dot(point - a) >= 0.0)
    }

    /// The normal of this polygon's along which the two overlap least, and that overlap. `None` if
    /// one separates them.
    fn least_overlap(&self, other: &Self) -> Option<(DVec2, f64)> {
        let mut least = (DVec2::X, f64::INFINITY);
        for axis in self.edges().filter_map(|(a, b)| (b - a).perp().try_normalize()) {
            let (own, other) = (self.span(axis), other.span(axis));
            let overlap = (own[1] - other[0]).min(other[1] - own[0]);
            if overlap <= 0.0 {
                return None;
            } else if overlap < least.1 {
                least = (axis, overlap);
            }
        }
        Some(least)
    }

    /// The indices of the farthest corner along a direction, and of the farther of its neighbours.
    /// The two ends of the face that gives the normal are equally far, so rounding may decide. The
    /// twin breaks such ties the other way.
    fn farthest(&self, direction: DVec2, is_twin: bool) -> [usize; 2] {
        let along = |index: usize| self.corners[index].dot(direction);
        let tie = if is_twin { -1e-8 } else { 1e-8 };
        let farther = |usual: usize, other: usize| {
            if along(other) > along(usual) + tie { other } else { usual }
        };
        let first = (1..self.count).fold(0, farther);
        let (next, previous) = ((first + 1) % self.count, (first + self.count - 1) % self.count);
        [first, farther(previous, next)]
    }
}

pub(super) fn direction(angle: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(angle);
    DVec2::new(cosine, sine)
}

/// The engine takes up to two supports that lie inside the other body, and tries those of the newer
/// body first. That is taken to be the ball. If none is inside, it takes the older body's first.
pub(super) fn collide(ball: &Polygon, obstacle: &Polygon, is_twin: bool) -> Option<Collision> {
    let (theirs, ours) = (obstacle.least_overlap(ball)?, ball.least_overlap(obstacle)?);
    let (axis, depth) = if theirs.1 < ours.1 { theirs } else { ours };
    let normal = if axis.dot(ball.center - obstacle.center) >= 0.0 { axis } else { -axis };
    let ([a, b], [c, d]) = (ball.farthest(-normal, is_twin), obstacle.farthest(normal, is_twin));
    let candidates = [(true, a), (true, b), (false, c), (false, d)].map(|(on_ball, index)| {
        (Corner { on_ball, index }, if on_ball { ball } else { obstacle }.corners[index])
    });
    let mut inside = candidates
        .into_iter()
        .filter(|(corner, at)| if corner.on_ball { obstacle } else { ball }.contains(*at));
    let supports = [inside.next().or(Some(candidates[2])), inside.next()];
    depth.is_finite().then_some(Collision { normal, depth, supports })
}
