//! Solid convex polyhedra.

use super::bounds::Bounds;
use super::closest::Closest;
use super::polygon::Polygon;
use super::quickhull::{Facet, HullFault, polyhedron};
use crate::common::sort::sort_by;
use glam::DVec3;
use std::sync::Arc;

/// Faces that meet at fewer radians than this are one face, whose corners were rounded to `f32`.
const COPLANAR: f64 = 1e-5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hull(Arc<Polyhedron>);

#[derive(Debug, PartialEq)]
struct Polyhedron {
    corners: Vec<DVec3>,
    facets: Vec<Facet>,
    edges: Vec<[u32; 2]>,
    bounds: Bounds,
}

impl Hull {
    /// The hull of points that are centred on the origin.
    pub(crate) fn around(points: &[DVec3]) -> Result<Self, HullFault> {
        polyhedron(points).map(|(corners, facets)| Self::from_facets(corners, facets))
    }

    /// Needs at least one facet, and every index must name a corner.
    pub(crate) fn from_facets(corners: Vec<DVec3>, facets: Vec<Facet>) -> Self {
        let mut sides: Vec<([u32; 2], DVec3)> = Vec::new();
        for &Facet { corners: [a, b, c], normal } in &facets {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                sides.push(([from.min(to), from.max(to)], normal));
            }
        }
        sort_by(&mut sides, |a, b| a.0.cmp(&b.0));
        let pairs = sides.as_chunks::<2>().0.iter();
        let creases = pairs.filter(|[one, other]| one.1.distance(other.1) > COPLANAR);
        let edges = creases.map(|[one, _]| one.0).collect();
        let bounds = Bounds::around(corners.iter().copied());
        Self(Arc::new(Polyhedron { corners, facets, edges, bounds }))
    }

    pub(crate) fn corners(&self) -> &[DVec3] {
        &self.0.corners
    }

    pub(crate) fn facets(&self) -> &[Facet] {
        &self.0.facets
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    /// Visits each edge at which two faces meet at an angle.
    pub(crate) fn edges(&self, visit: impl FnMut([DVec3; 2])) {
        self.0.edges.iter().map(|ends| ends.map(|end| self.corner(end))).for_each(visit);
    }

    /// The corners of a facet.
    pub(crate) fn face(&self, facet: &Facet) -> [DVec3; 3] {
        facet.corners.map(|corner| self.corner(corner))
    }

    fn corner(&self, index: u32) -> DVec3 {
        self.0.corners[index as usize]
    }

    /// From outside, the nearest point is on a face that the point is in front of. No face is
    /// nearer than its plane, and the hull is no nearer than the farthest plane.
    #[inline(never)]
    pub(super) fn closest(&self, point: DVec3) -> Closest {
        let height = |facet: &Facet| (point - self.corner(facet.corners[0])).dot(facet.normal);
        let to_face = |facet: &Facet| {
            Polygon::from_stored(&self.face(facet), facet.normal, false).closest(point)
        };
        let mut top = (f64::NEG_INFINITY, &self.facets()[0]);
        for facet in self.facets() {
            if height(facet) > top.0 {
                top = (height(facet), facet);
            }
        }
        let over_face = Closest::off_face(top.0, top.1.normal);
        if top.0 <= 0.0 {
            return over_face;
        }
        // Rounding can put a point on the surface in front of one facet and behind a coplanar one.
        let rounding = 1e-14 * (self.0.bounds.reach() + top.0);
        let mut nearest = to_face(top.1);
        for facet in self.facets() {
            if nearest.distance > top.0 + rounding && height(facet) > -rounding {
                let other = to_face(facet);
                nearest = if other.distance < nearest.distance { other } else { nearest };
            }
        }
        if nearest.distance > top.0 + rounding {
            Closest { corner: true, ..nearest }
        } else {
            over_face
        }
    }
}
