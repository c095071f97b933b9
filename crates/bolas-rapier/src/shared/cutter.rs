//! Cuts the part of a collider that is in a region into the core's convex shapes.

use super::rapier::parry::shape::{CompoundFlags, Voxels};
use super::rapier::prelude::*;
use super::{D, cut_special, grown, quaternion};
use bolas::Obstacle;
use bolas::adapter::{Seams, Swept, Unit, Whole};

/// Holds any world, and is small enough to compute with.
const FAR: f32 = 1e15;

/// Takes a piece's number, its shape in the world, and what it is a piece of.
type Found<'a> = &'a mut dyn FnMut(u32, Obstacle<D>, Whole);

/// At work on one shape.
pub(crate) struct Cutter<'a> {
    /// Of the shape, in the world.
    pub(crate) pose: Pose,
    /// In the shape's frame.
    pub(crate) region: Aabb,
    pub(crate) whole: Whole,
    /// The number of the shape's first piece.
    first: u32,
    found: Found<'a>,
}

impl Cutter<'_> {
    /// Finds the pieces of a shape that reach into a region of the world, or with `None` all of
    /// them, each grown by `skin`. They come in the order in which Rapier finds them.
    pub(super) fn run(
        shape: &dyn Shape,
        pose: Pose,
        region: Option<Aabb>,
        skin: f32,
        found: Found<'_>,
    ) {
        let bounds = shape.compute_local_aabb();
        let extent = bounds.mins.length().max(bounds.maxs.length()).min(FAR);
        let region = match region {
            Some(Aabb { mins, maxs }) => {
                let limit = |corner: Vector| corner.clamp(Vector::splat(-FAR), Vector::splat(FAR));
                let region = Aabb::new(limit(mins), limit(maxs));
                let rounding = 1e-6 * region.mins.abs().max(region.maxs.abs()).max_element();
                grown(&region.transform_by(&pose.inverse()), skin + rounding)
            }
            None => grown(&bounds, extent),
        };
        // Grids count their cells from the region, so it must not be much larger than they are.
        let Some(region) = region.intersection(&grown(&bounds, 0.01 * extent)) else { return };
        let (seams, swept) = (Seams::Rough, Swept::Convex);
        let rotation = Unit::along(&quaternion(pose.rotation));
        let whole = Whole {
            extent,
            rotation,
            skin,
            child: 0,
            ordered: true,
            seams,
            swept,
            fixed: true,
            exact: true,
        };
        Cutter { pose, region, whole, first: 0, found }.cut(shape);
    }

    fn cut(&mut self, shape: &dyn Shape) {
        if cut_special(self, shape) {
            return;
        }
        let center = self.pose.translation;
        match shape.as_typed_shape() {
            TypedShape::Ball(ball) => self.piece(0, Obstacle::ball(center, 0.0), ball.radius),
            TypedShape::Cuboid(cuboid) => self.cuboid(0, Vector::ZERO, cuboid.half_extents, 0.0),
            TypedShape::RoundCuboid(round) => {
                self.cuboid(0, Vector::ZERO, round.inner_shape.half_extents, round.border_radius);
            }
            TypedShape::Capsule(capsule) => self.segment(0, &capsule.segment, capsule.radius),
            TypedShape::Segment(segment) => self.segment(0, segment, 0.0),
            TypedShape::Triangle(triangle) => self.triangle(0, triangle, 0.0),
            TypedShape::RoundTriangle(round) => {
                self.triangle(0, &round.inner_shape, round.border_radius);
            }
            TypedShape::HalfSpace(half) => {
                self.piece(
                    0,
                    Obstacle::plane::<f32>(center, self.pose.rotation * half.normal),
                    0.0,
                );
            }
            TypedShape::TriMesh(mesh) => self.mesh(mesh),
            TypedShape::Polyline(line) => self.polyline(line),
            TypedShape::Compound(compound) => self.compound(compound),
            TypedShape::Voxels(voxels) => self.voxels(voxels),
            _ => {
                let bounds = shape.compute_local_aabb();
                self.whole.exact = false;
                self.cuboid(0, bounds.center(), bounds.half_extents(), 0.0);
            }
        }
    }

    pub(crate) fn piece(&mut self, index: u32, shape: Obstacle<D>, radius: f32) {
        (self.found)(
            self.first.wrapping_add(index),
            shape.radius(radius + self.whole.skin),
            self.whole,
        );
    }

    fn cuboid(&mut self, index: u32, center: Vector, half_extents: Vector, radius: f32) {
        let cuboid = Obstacle::cuboid::<f32>(self.pose * center, half_extents);
        self.piece(index, cuboid.rotation(quaternion(self.pose.rotation)), radius);
    }

    pub(crate) fn segment(&mut self, index: u32, segment: &Segment, radius: f32) {
        let [from, to] = [segment.a, segment.b].map(|end| self.pose * end);
        self.piece(index, Obstacle::capsule(from, to, 0.0), radius);
    }

    pub(crate) fn triangle(&mut self, index: u32, triangle: &Triangle, radius: f32) {
        if grown(&triangle.local_aabb(), radius).intersects(&self.region) {
            let corners = triangle.vertices().map(|corner| self.pose * corner);
            self.piece(index, Obstacle::triangle::<f32>(corners), radius);
        }
    }

    /// For the next piece: the normals at its edges, if Rapier limits its contacts by them.
    pub(crate) fn limit_seams(&mut self, limits: Option<([Vector; 3], bool)>) {
        let in_world = |normal: Vector| Unit::along(&(self.pose.rotation * normal).to_array());
        self.whole.seams = limits.map_or(Seams::Rough, |(normals, two_sided)| Seams::Limited {
            normals: normals.map(in_world),
            two_sided,
        });
    }

    fn mesh(&mut self, mesh: &TriMesh) {
        let is_oriented = D == 3 && mesh.flags().contains(TriMeshFlags::ORIENTED);
        self.whole.swept = if is_oriented { Swept::OneSidedMesh } else { Swept::Mesh };
        for index in mesh.bvh().intersect_aabb(&self.region.clone()) {
            self.limit_seams(
                mesh.triangle_normal_constraints(index).map(|own| (own.edges, own.two_sided)),
            );
            self.triangle(index, &mesh.triangle(index), 0.0);
        }
    }

    fn polyline(&mut self, line: &Polyline) {
        for index in line.bvh().intersect_aabb(&self.region.clone()) {
            let ends = line.segment_normal_constraints(index).map(|own| own.edges);
            self.limit_seams(ends.map(|[from, to]| ([from, to, to], false)));
            self.whole.swept = if ends.is_some() { Swept::OneSidedMesh } else { Swept::Mesh };
            self.segment(index, &line.segment(index), 0.0);
        }
    }

    fn compound(&mut self, compound: &Compound) {
        let is_smooth = compound.flags().contains(CompoundFlags::FIX_INTERNAL_EDGES);
        // Each child has its own share of the numbers.
        let share = u32::MAX / compound.shapes().len().max(1) as u32;
        for index in compound.bvh().intersect_aabb(&self.region) {
            let (pose, shape) = &compound.shapes()[index as usize];
            let (child, seams) = if is_smooth { (0, Seams::Smooth) } else { (index, Seams::Rough) };
            let mut cutter = Cutter {
                pose: self.pose * *pose,
                region: self.region.transform_by(&pose.inverse()),
                whole: Whole { child, seams, swept: Swept::Compound, ..self.whole },
                first: self.first.wrapping_add(index * share),
                found: self.found,
            };
            cutter.cut(&**shape);
        }
    }

    fn voxels(&mut self, voxels: &Voxels) {
        (self.whole.seams, self.whole.swept) = (Seams::Smooth, Swept::ToSurface);
        // Rapier has a rule of its own for them.
        self.whole.exact = false;
        for voxel in voxels.voxels_intersecting_local_aabb(&self.region.clone()) {
            if !voxel.state.is_empty() && !voxel.state.free_faces().is_empty() {
                let index = voxel.linear_id.flat_id() as u32;
                self.cuboid(index, voxel.center, voxels.voxel_size() / 2.0, 0.0);
            }
        }
    }
}
