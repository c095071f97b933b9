//! The convex cores that every shape is made of, and the distance to each.

use super::bounds::Bounds;
use super::cavity::Cavity;
use super::closest::{Closest, to_cuboid, to_segment};
use super::frustum::Frustum;
use super::hull::Hull;
use super::polygon::Polygon;
use super::taper::Taper;
use glam::DVec3;

/// A convex set in a local frame, or the space outside one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Core {
    /// Everything behind the plane through the origin. `normal` is a unit vector.
    Plane {
        normal: DVec3,
    },
    /// The origin.
    Point,
    /// The ends may coincide.
    Segment {
        from: DVec3,
        to: DVec3,
    },
    /// Centred on the origin. A `flat` one is a 2D rectangle, with no faces across z.
    Cuboid {
        half: DVec3,
        flat: bool,
    },
    Polygon(Polygon),
    Frustum(Frustum),
    Hull(Hull),
    /// A `flat` one is in a 2D world.
    Taper {
        taper: Taper,
        flat: bool,
    },
    Cavity(Cavity),
}

impl Core {
    /// A triangle, or its longest side if its corners are in line. `flat` means 2D.
    pub(crate) fn triangle([a, b, c]: [DVec3; 3], flat: bool) -> Self {
        Polygon::triangle([a, b, c], flat).map(Self::Polygon).unwrap_or_else(|| {
            let longer = |old: (DVec3, DVec3), new: (DVec3, DVec3)| {
                if new.0.distance(new.1) > old.0.distance(old.1) { new } else { old }
            };
            let (from, to) = longer(longer((a, b), (b, c)), (c, a));
            Self::Segment { from, to }
        })
    }

    #[inline]
    pub(crate) fn closest(&self, point: DVec3) -> Closest {
        match self {
            Self::Point => Closest::off_corner(point),
            Self::Plane { normal } => Closest::off_face(point.dot(*normal), *normal),
            Self::Segment { from, to } => to_segment(*from, *to, point),
            Self::Cuboid { half, flat } => to_cuboid(*half, *flat, point),
            Self::Polygon(polygon) => polygon.closest(point),
            Self::Frustum(frustum) => frustum.closest(point),
            Self::Hull(hull) => hull.closest(point),
            Self::Taper { taper, .. } => taper.closest(point),
            Self::Cavity(cavity) => cavity.closest(point),
        }
    }

    /// Whether the core is a sheet: a shape with no interior in `D` dimensions.
    #[inline]
    pub(crate) fn is_sheet<const D: usize>(&self) -> bool {
        match self {
            Self::Plane { .. } | Self::Point | Self::Hull(_) => false,
            Self::Taper { .. } | Self::Cavity(_) => false,
            Self::Segment { .. } => true,
            Self::Cuboid { half, .. } => half.to_array()[..D].contains(&0.0),
            Self::Polygon(_) => D == 3,
            Self::Frustum(frustum) => frustum.half_height == 0.0,
        }
    }

    /// `None` for a plane or a cavity, which has no bounds.
    #[inline]
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        Some(match self {
            Self::Plane { .. } | Self::Cavity(_) => return None,
            Self::Point => Bounds::point(DVec3::ZERO),
            Self::Segment { from, to } => Bounds::between(*from, *to),
            Self::Cuboid { half, .. } => Bounds { min: -*half, max: *half },
            Self::Polygon(polygon) => Bounds::around(polygon.corners().iter().copied()),
            Self::Frustum(frustum) => frustum.bounds(),
            Self::Hull(hull) => hull.bounds(),
            Self::Taper { taper, .. } => taper.bounds(),
        })
    }
}
