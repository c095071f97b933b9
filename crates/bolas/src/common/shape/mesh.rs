//! Triangle meshes, in a bounding volume hierarchy that is built once by median splits.
//!
//! Each node holds a run of the triangles and gives half to each child, so the tree needs no links.
//! Its boxes take at most 12 bytes a triangle.

use super::bounds::Bounds;
use super::box32::Box32;
use super::convex::Core;
use crate::common::sort::sort_by;
use glam::{DVec3, Vec3};
use std::ops::Range;
use std::sync::Arc;

/// The most triangles in a leaf.
const LEAF: usize = 8;

/// A triangle has no area if its height is below this fraction of its length.
const THINNEST: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mesh(Arc<Indexed>);

#[derive(Debug, PartialEq)]
struct Indexed {
    vertices: Box<[DVec3]>,
    /// In the order of the leaves.
    triangles: Box<[[u32; 3]]>,
    /// A binary heap: node `i` holds nodes `2i` and `2i + 1`, and the second half are leaves.
    boxes: Box<[Box32]>,
    bounds: Bounds,
    kind: MeshKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MeshKind {
    /// In 2D, where each triangle is solid.
    Flat,
    /// Two-sided sheets.
    Surface,
    /// Sheets that all face up. Engines treat the back of these differently.
    Heightfield,
}

/// The middle of a triangle's box, and the triangle's index.
type Centre = (Vec3, u32);

impl Mesh {
    /// Leaves out the triangles that have no area, and returns `None` if that is all of them. Every
    /// index must name a vertex.
    pub(crate) fn new(
        vertices: Vec<DVec3>,
        triangles: &[[u32; 3]],
        kind: MeshKind,
    ) -> Option<Self> {
        let mut centres: Vec<Centre> = Vec::with_capacity(triangles.len());
        for (triangle, index) in triangles.iter().zip(0..) {
            let corners = corners(&vertices, triangle);
            if has_area(corners) {
                centres.push((around(corners).center().as_vec3(), index));
            }
        }
        let leaves = leaf_count(centres.len());
        arrange(&mut centres, leaves);
        let arranged = centres.iter().map(|centre| triangles[centre.1 as usize]).collect();
        Self::from_arranged(vertices, arranged, kind)
    }

    /// Keeps the triangles in their order, as a snapshot needs. Every index must name a vertex.
    pub(crate) fn from_arranged(
        vertices: Vec<DVec3>,
        triangles: Vec<[u32; 3]>,
        kind: MeshKind,
    ) -> Option<Self> {
        triangles.first()?;
        let mut boxes = vec![Box32::EMPTY; 2 * leaf_count(triangles.len())];
        let bounds = fit_boxes(&mut boxes, 1, &vertices, &triangles);
        let (vertices, triangles, boxes) = (vertices.into(), triangles.into(), boxes.into());
        Some(Self(Arc::new(Indexed { vertices, triangles, boxes, bounds, kind })))
    }

    pub(crate) fn vertices(&self) -> &[DVec3] {
        &self.0.vertices
    }

    pub(crate) fn triangles(&self) -> &[[u32; 3]] {
        &self.0.triangles
    }

    pub(crate) fn kind(&self) -> MeshKind {
        self.0.kind
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    /// The corners of each triangle.
    pub(crate) fn faces(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles().iter().map(|triangle| corners(self.vertices(), triangle))
    }

    #[inline(never)]
    pub(super) fn triangle(&self, index: u32) -> Core {
        let corners = corners(self.vertices(), &self.triangles()[index as usize]);
        Core::triangle(corners, self.kind() == MeshKind::Flat)
    }

    /// Visits, in rising order, each triangle whose box overlaps a region.
    #[inline(never)]
    pub(super) fn triangles_in(&self, region: &Bounds, visit: &mut dyn FnMut(u32)) {
        self.descend(1, 0..self.triangles().len(), (region, &Box32::of(region)), visit);
    }

    fn descend(
        &self,
        node: usize,
        run: Range<usize>,
        region: (&Bounds, &Box32),
        visit: &mut dyn FnMut(u32),
    ) {
        let Indexed { vertices, triangles, boxes, .. } = &*self.0;
        if !boxes[node].overlaps(region.1) {
            return;
        }
        if 2 * node < boxes.len() {
            let middle = run.start + run.len() / 2;
            self.descend(2 * node, run.start..middle, region, visit);
            return self.descend(2 * node + 1, middle..run.end, region, visit);
        }
        for index in run {
            if around(corners(vertices, &triangles[index])).overlaps(region.0) {
                visit(index as u32);
            }
        }
    }
}

#[inline(always)]
fn corners(vertices: &[DVec3], &[a, b, c]: &[u32; 3]) -> [DVec3; 3] {
    [vertices[a as usize], vertices[b as usize], vertices[c as usize]]
}

#[inline(always)]
fn around([a, b, c]: [DVec3; 3]) -> Bounds {
    Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
}

fn has_area([a, b, c]: [DVec3; 3]) -> bool {
    let (first, second) = (b - a, c - a);
    first.cross(second).length() > THINNEST * first.length_squared().max(second.length_squared())
}

fn leaf_count(triangles: usize) -> usize {
    triangles.div_ceil(LEAF).next_power_of_two()
}

/// Splits a run at its median along its longest axis, and then each half, down to the leaves.
fn arrange(centres: &mut [Centre], leaves: usize) {
    if leaves == 1 {
        // The selection leaves each side in an order that may change with the compiler.
        return sort_by(centres, |a, b| a.1.cmp(&b.1));
    }
    let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
    for &(centre, _) in centres.iter() {
        (low, high) = (low.min(centre), high.max(centre));
    }
    let (axis, middle) = ((high - low).max_position(), centres.len() / 2);
    centres
        .select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
    let (first, second) = centres.split_at_mut(middle);
    arrange(first, leaves / 2);
    arrange(second, leaves / 2);
}

/// Sets the boxes of a node and of all below it. Returns the exact box around its triangles.
fn fit_boxes(boxes: &mut [Box32], node: usize, vertices: &[DVec3], run: &[[u32; 3]]) -> Bounds {
    let bounds = if 2 * node < boxes.len() {
        let (first, second) = run.split_at(run.len() / 2);
        let first = fit_boxes(boxes, 2 * node, vertices, first);
        first.union(&fit_boxes(boxes, 2 * node + 1, vertices, second))
    } else {
        run.iter().fold(Bounds::EMPTY, |all, one| all.union(&around(corners(vertices, one))))
    };
    boxes[node] = Box32::of(&bounds);
    bounds
}
