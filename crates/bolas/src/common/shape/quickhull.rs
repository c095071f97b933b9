//! The convex hull of points, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996).
//!
//! The points are first rounded to a grid of about 10⁻¹² of their extent. Every test is then exact
//! in integers, so repeated, collinear and coplanar points need no tolerances.

use super::bounds::Bounds;
use glam::DVec3;

/// The grid reaches at most this many cells from the origin, so a triple product fits an `i128`.
const CELLS: f64 = (1_u64 << 39) as f64;

/// The most corners of a hull or a polygon.
pub(crate) const MOST_CORNERS: usize = 1024;

type Point = [i128; 3];

/// A face of a hull: its corners, anticlockwise from outside, and its outward unit normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Facet {
    pub(crate) corners: [u32; 3],
    pub(crate) normal: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HullFault {
    /// The points lie in one plane, or in 2D on one line.
    NoInterior,
    TooManyCorners,
}

struct Face {
    corners: [u32; 3],
    normal: Point,
    offset: i128,
    /// The points in front of this face that no other face has claimed.
    outside: Vec<u32>,
}

impl Face {
    fn new(points: &[Point], corners: [u32; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| points[corner as usize]);
        let normal = cross(minus(b, a), minus(c, a));
        Self { corners, normal, offset: dot(normal, a), outside: Vec::new() }
    }

    /// How far a point is in front of the face, times twice the face's area.
    fn height(&self, point: Point) -> i128 {
        dot(self.normal, point) - self.offset
    }
}

/// The corners and faces of the hull of points that are centred on the origin.
pub(super) fn polyhedron(points: &[DVec3]) -> Result<(Vec<DVec3>, Vec<Facet>), HullFault> {
    let (cell, grid) = snapped(points);
    let mut kept: Vec<u32> = Vec::new();
    let mut renumber = |corner: u32| {
        kept.iter().position(|&other| other == corner).unwrap_or_else(|| {
            kept.push(corner);
            kept.len() - 1
        }) as u32
    };
    let mut facets = Vec::new();
    for face in wrap(&grid, MOST_CORNERS)? {
        let normal = to_float(face.normal).normalize();
        facets.push(Facet { corners: face.corners.map(&mut renumber), normal });
    }
    Ok((kept.iter().map(|&corner| to_float(grid[corner as usize]) * cell).collect(), facets))
}

/// The corners of the hull of points in 2D, in order. It is the base of a pyramid over them.
pub(crate) fn convex_outline(points: &[DVec3]) -> Result<Vec<DVec3>, HullFault> {
    let (_, mut grid) = snapped(points);
    let apex = grid.len() as u32;
    grid.push([0, 0, 1]);
    let faces = wrap(&grid, MOST_CORNERS + 1)?;
    let sides: Vec<[u32; 2]> = (faces.iter())
        .filter_map(|Face { corners, .. }| {
            let top = corners.iter().position(|&corner| corner == apex)?;
            Some([corners[(top + 1) % 3], corners[(top + 2) % 3]])
        })
        .collect();
    let around =
        std::iter::successors(sides.first(), |last| sides.iter().find(|side| side[0] == last[1]));
    Ok(around.take(sides.len()).map(|side| points[side[0] as usize]).collect())
}

/// The size of the grid's cell, and the points in cells. The size is a power of two, so round
/// numbers stay as they are.
fn snapped(points: &[DVec3]) -> (f64, Vec<Point>) {
    let reach = Bounds::around(points.iter().copied()).reach().clamp(1e-100, 1e100);
    let cell = f64::from_bits((((reach / CELLS).to_bits() >> 52) + 1) << 52);
    let snap =
        |point: &DVec3| (*point / cell).round().to_array().map(|cells| (cells as i64).into());
    (cell, points.iter().map(snap).collect())
}

fn wrap(points: &[Point], most_corners: usize) -> Result<Vec<Face>, HullFault> {
    let mut faces = tetrahedron(points).ok_or(HullFault::NoInterior)?;
    assign(points, &mut faces, (0..points.len() as u32).collect());
    while let Some(face) = faces.iter().find(|face| !face.outside.is_empty()) {
        let apex = farthest(points, &face.outside, &|point| face.height(point));
        // The faces that the apex sees go. The edges that only one of them had are the horizon.
        let (mut horizon, mut orphans) = (Vec::<[u32; 2]>::new(), Vec::new());
        faces.retain_mut(|face| {
            let is_seen = face.height(points[apex as usize]) > 0;
            if is_seen {
                orphans.append(&mut face.outside);
                let [a, b, c] = face.corners;
                for [from, to] in [[a, b], [b, c], [c, a]] {
                    match horizon.iter().position(|&edge| edge == [to, from]) {
                        Some(shared) => _ = horizon.swap_remove(shared),
                        None => horizon.push([from, to]),
                    }
                }
            }
            !is_seen
        });
        let old = faces.len();
        faces.extend(horizon.iter().map(|&[from, to]| Face::new(points, [from, to, apex])));
        assign(points, &mut faces[old..], orphans);
        // By Euler's formula, F = 2 V - 4.
        if faces.len() > 2 * most_corners - 4 {
            return Err(HullFault::TooManyCorners);
        }
    }
    Ok(faces)
}

/// The faces of a large tetrahedron among the points, if any has a volume.
fn tetrahedron(points: &[Point]) -> Option<Vec<Face>> {
    points.get(3)?;
    let all: Vec<u32> = (0..points.len() as u32).collect();
    let size = |vector: Point| vector.iter().map(|part| part.abs()).sum::<i128>();
    let a = farthest(points, &all, &|_| 0);
    let from_a = |point: Point| minus(point, points[a as usize]);
    let b = farthest(points, &all, &|point| size(from_a(point)));
    let c = farthest(points, &all, &|point| size(cross(from_a(points[b as usize]), from_a(point))));
    let base = Face::new(points, [a, b, c]);
    let d = farthest(points, &all, &|point| base.height(point).abs());
    let (b, c) = match base.height(points[d as usize]) {
        0 => return None,
        ..0 => (b, c),
        _ => (c, b),
    };
    let faces = [[a, b, c], [b, a, d], [c, b, d], [a, c, d]];
    Some(faces.iter().map(|&corners| Face::new(points, corners)).collect())
}

/// Gives each point to the first face that it is in front of. The rest are inside the hull.
fn assign(points: &[Point], faces: &mut [Face], unclaimed: Vec<u32>) {
    for point in unclaimed {
        if let Some(face) = faces.iter_mut().find(|face| face.height(points[point as usize]) > 0) {
            face.outside.push(point);
        }
    }
}

/// Ties go to the greatest coordinates, which prefers a corner to the middle of an edge or a face.
fn farthest(points: &[Point], among: &[u32], distance: &dyn Fn(Point) -> i128) -> u32 {
    let rank = |&index: &u32| (distance(points[index as usize]), points[index as usize]);
    among.iter().copied().max_by_key(rank).unwrap_or(0)
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(never)]
fn dot(a: Point, b: Point) -> i128 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(never)]
fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn to_float(point: Point) -> DVec3 {
    DVec3::from_array(point.map(|part| part as f64))
}
