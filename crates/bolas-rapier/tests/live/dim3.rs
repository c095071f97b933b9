//! What the shared tests need to know of 3D.

#[path = "shared/mod.rs"]
mod shared;

use bolas_rapier::dim3 as adapter;
use rapier::parry::shape::HeightField;
use rapier::parry::utils::Array2;
use rapier::prelude::*;
use rapier3d as rapier;
use shared::{CELLS, HALF_WIDTH, grid, height};

const D: usize = 3;

fn at(x: f32, y: f32, z: f32) -> Vector {
    Vector::new(x, y, z)
}

fn about_z(angle: f32) -> AngVector {
    Vector::Z * angle
}

fn depth_of(point: Vector) -> f32 {
    point.z
}

fn hills() -> HeightField {
    let heights = grid().flat_map(|x| grid().map(move |z| height(x, z))).collect();
    let size = at(2.0 * HALF_WIDTH, 1.0, 2.0 * HALF_WIDTH);
    HeightField::new(Array2::new(CELLS + 1, CELLS + 1, heights), size)
}

fn mesh() -> ColliderBuilder {
    let (points, corners) = hills().to_trimesh();
    ColliderBuilder::trimesh(points, corners).unwrap()
}

fn heightfield() -> ColliderBuilder {
    ColliderBuilder::new(SharedShape::new(hills()))
}

/// Solid from above alone.
fn smooth_mesh() -> ColliderBuilder {
    let (points, corners) = hills().to_trimesh();
    ColliderBuilder::trimesh_with_flags(points, corners, TriMeshFlags::FIX_INTERNAL_EDGES).unwrap()
}

/// Shapes about 2 m wide that the shared list lacks.
fn special_shapes() -> Vec<(&'static str, ColliderBuilder)> {
    let rails = (-4..=4).map(|x| at(0.3 * x as f32, 0.0, if x % 2 == 0 { -1.0 } else { 1.0 }));
    vec![
        ("polyline", ColliderBuilder::polyline(rails.collect(), None)),
        ("cylinder", ColliderBuilder::cylinder(0.6, 1.2)),
        ("log", ColliderBuilder::cylinder(1.5, 1.0).rotation(at(1.5, 0.0, 0.0))),
        ("round cylinder", ColliderBuilder::round_cylinder(0.5, 1.0, 0.2)),
        ("cone", ColliderBuilder::cone(0.5, 1.5)),
        ("round cone", ColliderBuilder::round_cone(0.4, 1.2, 0.2)),
    ]
}

/// A level square about a point.
fn sheet(center: Vector, width: f32) -> bolas::Cloth<3> {
    let corner = center - at(width, 0.0, width) / 2.0;
    bolas::Cloth::grid(corner, [width, 0.0, 0.0], [0.0, 0.0, width], [13, 13])
}

/// Along z.
fn post(radius: f32) -> ColliderBuilder {
    ColliderBuilder::cylinder(1.0, radius).rotation(Vector::X * std::f32::consts::FRAC_PI_2)
}

/// Rapier's shapes beside the library's own, each with how far from its middle to throw.
fn twin_shapes() -> Vec<(&'static str, f32, ColliderBuilder, bolas::Obstacle<D>)> {
    let (points, corners) = hills().to_trimesh();
    let heights = grid().flat_map(|z| grid().map(move |x| height(x, z)));
    let field = bolas::Obstacle::heightfield(Vector::ZERO, hills().scale(), CELLS + 1, heights);
    let dice = &mut fastrand::Rng::with_seed(5);
    let rock = [0; 30].map(|_| (at(dice.f32(), dice.f32(), dice.f32()) - 0.5) * at(3.0, 1.5, 3.0));
    vec![
        ("own mesh", 4.0, mesh(), bolas::Obstacle::mesh::<f32>(points, corners)),
        ("own heightfield", 4.0, heightfield(), field),
        (
            "own hull",
            0.7,
            ColliderBuilder::convex_hull(&rock).unwrap(),
            bolas::Obstacle::hull::<f32>(rock),
        ),
    ]
}
