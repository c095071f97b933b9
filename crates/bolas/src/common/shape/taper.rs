//! The core of a capsule whose radius changes along its length.

use super::bounds::Bounds;
use super::closest::Closest;
use glam::DVec3;

/// The convex hull of a point and a ball. It is the union of balls along its axis, whose radius grows
/// evenly from 0 at the `tip` to `bulge` at the `base`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Taper {
    pub(crate) tip: DVec3,
    pub(crate) base: DVec3,
    pub(crate) bulge: f64,
}

impl Taper {
    /// With more bulge than this for each unit of length, the ball all but swallows the tip.
    pub(crate) const STEEPEST: f64 = 0.9999;

    /// The radius that it gains in each unit of length. It is the sine of the cone's half angle.
    pub(crate) fn slope(&self) -> f64 {
        if self.bulge > 0.0 { self.bulge / self.tip.distance(self.base) } else { 0.0 }
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds::point(self.base).grown(self.bulge).union(&Bounds::point(self.tip))
    }

    /// The centre and the radius of the ball whose surface is nearest to a point. The cone's normal
    /// leans toward the tip, so that ball is nearer the base than the point is.
    pub(crate) fn nearest_ball(&self, point: DVec3) -> (DVec3, f64) {
        let (offset, slope) = (point - self.tip, self.slope());
        let Some(axis) = (self.base - self.tip).try_normalize() else {
            return (self.base, self.bulge);
        };
        let lean =
            offset.reject_from_normalized(axis).length() * slope / (1.0 - slope * slope).sqrt();
        let along = (offset.dot(axis) + lean).clamp(0.0, self.tip.distance(self.base));
        (self.tip + axis * along, slope * along)
    }

    #[inline(never)]
    pub(super) fn closest(&self, point: DVec3) -> Closest {
        let (center, radius) = self.nearest_ball(point);
        let closest = Closest::off_corner(point - center);
        Closest { distance: closest.distance - radius, ..closest }
    }
}
