//! Obstacles as lines, for debug drawing.

use super::collection::Obstacles;
use super::id::ObstacleId;
use super::set::ObstacleSet;
use super::solid::Solid;
use crate::common::error::{Result, check};
use crate::common::math::{Real, from_dvec};
use crate::common::shape::{Cavity, Core, Shape, Taper};
use glam::DVec3;
use std::f64::consts::TAU;

const CIRCLE_SIDES: u32 = 24;

impl<const D: usize> Obstacles<D> {
    /// Calls `line` with the two ends of each line in a wire drawing of an obstacle, where it is
    /// now. A plane is drawn out to `plane_reach` from its centre. Nothing is allocated.
    ///
    /// ```
    /// use bolas::{Obstacle, Obstacles};
    /// let mut obstacles = Obstacles::new();
    /// obstacles.add(&Obstacle::cuboid([0.0, 0.0], [2.0, 1.0]))?;
    /// for id in obstacles.ids() {
    ///     obstacles.outline(id, 100.0, |[x0, y0], [x1, y1]| { /* draw */ })?;
    /// }
    /// # Ok::<(), bolas::Error>(())
    /// ```
    pub fn outline<T: Real>(
        &self,
        id: ObstacleId,
        plane_reach: T,
        mut line: impl FnMut([T; D], [T; D]),
    ) -> Result<()> {
        let line = &mut |from, to| line(from_dvec(from), from_dvec(to));
        draw(&self.set, id, plane_reach.into(), D == 2, line)
    }
}

/// See [`adapter::faces`](crate::adapter::faces).
pub(crate) fn faces(solid: &Solid) -> Vec<Vec<[f64; 3]>> {
    let origin = solid.motion.pose.origin;
    let placed = |corners: &[DVec3]| corners.iter().map(|at| (origin + at).to_array()).collect();
    match &solid.shape {
        Shape::Mesh(mesh) => mesh.faces().map(|corners| placed(&corners)).collect(),
        Shape::Convex(Core::Hull(hull)) => {
            hull.facets().iter().map(|facet| placed(&hull.face(facet))).collect()
        }
        Shape::Convex(Core::Polygon(polygon)) => vec![placed(polygon.corners())],
        _ => Vec::new(),
    }
}

fn draw(
    set: &ObstacleSet,
    id: ObstacleId,
    plane_reach: f64,
    flat: bool,
    line: &mut dyn FnMut(DVec3, DVec3),
) -> Result<()> {
    let reach = check::non_negative("plane_reach", plane_reach)?;
    let solid = set.solid(id)?;
    let pose = solid.motion.pose_at(set.time());
    let line = &mut |from, to| line(pose.world(from), pose.world(to));
    let mut pen = Pen { line, radius: solid.rounding, flat };
    match &solid.shape {
        Shape::Convex(Core::Plane { normal }) => pen.plane(*normal, reach),
        Shape::Convex(Core::Point) => pen.corner(DVec3::ZERO),
        Shape::Convex(Core::Segment { from, to }) => pen.path(&[*from, *to]),
        Shape::Convex(Core::Cuboid { half, .. }) | Shape::Room { half, .. } => pen.cuboid(*half),
        Shape::Convex(Core::Polygon(polygon)) => pen.closed_path(polygon.corners()),
        Shape::Convex(Core::Frustum(frustum)) => frustum.edges(|[a, b]| pen.edge(a, b)),
        Shape::Convex(Core::Hull(hull)) => hull.edges(|ends| pen.path(&ends)),
        Shape::Convex(Core::Taper { taper, .. }) => pen.taper(taper),
        Shape::Convex(Core::Cavity(Cavity::Round { core, radius })) => {
            Pen { radius: *radius, ..pen }.taper(core)
        }
        // Only a room's pieces are walls.
        Shape::Convex(Core::Cavity(Cavity::Wall { .. })) => {}
        Shape::Chain(chain) => pen.path(chain.points()),
        Shape::Mesh(mesh) => mesh.faces().for_each(|corners| pen.closed_path(&corners)),
    }
    Ok(())
}

/// Draws corners and edges that are grown by a radius.
struct Pen<'a> {
    line: &'a mut dyn FnMut(DVec3, DVec3),
    radius: f64,
    flat: bool,
}

impl Pen<'_> {
    /// The unit directions perpendicular to `direction`: one in 2D, two in 3D.
    fn across(&self, direction: DVec3) -> impl Iterator<Item = DVec3> + use<> {
        let (first, second) = direction.any_orthonormal_pair();
        if self.flat {
            [Some(DVec3::Z.cross(direction)), None]
        } else {
            [Some(first), Some(second)]
        }
        .into_iter()
        .flatten()
    }

    fn plane(&mut self, normal: DVec3, reach: f64) {
        let center = normal * self.radius;
        for along in self.across(normal).map(|along| along * reach) {
            let lanes = if self.flat { 0..=0 } else { -4..=4 };
            for lane in lanes {
                let middle = center + normal.cross(along) * (f64::from(lane) / 4.0);
                (self.line)(middle - along, middle + along);
            }
        }
    }

    fn corner(&mut self, center: DVec3) {
        if self.radius == 0.0 {
            return;
        }
        let planes = [(DVec3::X, DVec3::Y), (DVec3::Y, DVec3::Z), (DVec3::Z, DVec3::X)];
        for (first, second) in planes.into_iter().take(if self.flat { 1 } else { 3 }) {
            let radius = self.radius;
            let rim = |side: u32| {
                let (sine, cosine) = libm::sincos(TAU * f64::from(side) / f64::from(CIRCLE_SIDES));
                center + (first * cosine + second * sine) * radius
            };
            (0..CIRCLE_SIDES).for_each(|side| (self.line)(rim(side), rim(side + 1)));
        }
    }

    fn edge(&mut self, from: DVec3, to: DVec3) {
        let Some(direction) = (to - from).try_normalize() else { return };
        if self.radius == 0.0 {
            return (self.line)(from, to);
        }
        for out in self.across(direction) {
            for out in [out * self.radius, out * -self.radius] {
                (self.line)(from + out, to + out);
            }
        }
    }

    fn taper(&mut self, taper: &Taper) {
        let (thin, slope) = (self.radius, taper.slope());
        if let Some(axis) = (taper.base - taper.tip).try_normalize() {
            self.corner(taper.tip);
            for out in self.across(axis).flat_map(|out| [out, -out]) {
                let normal = out * (1.0 - slope * slope).sqrt() - axis * slope;
                (self.line)(taper.tip + normal * thin, taper.base + normal * (thin + taper.bulge));
            }
        }
        self.radius += taper.bulge;
        self.corner(taper.base);
    }

    fn path(&mut self, points: &[DVec3]) {
        points.iter().for_each(|point| self.corner(*point));
        points.windows(2).for_each(|ends| self.edge(ends[0], ends[1]));
    }

    fn closed_path(&mut self, points: &[DVec3]) {
        self.path(points);
        if let [first, .., last] = points {
            self.edge(*last, *first);
        }
    }

    fn cuboid(&mut self, half: DVec3) {
        let face = |z: f64| {
            [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
                .map(|(x, y)| half * DVec3::new(x, y, z))
        };
        self.closed_path(&face(1.0));
        if !self.flat {
            self.closed_path(&face(-1.0));
            face(1.0).into_iter().zip(face(-1.0)).for_each(|(near, far)| self.edge(near, far));
        }
    }
}
