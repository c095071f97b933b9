//! What the shared tests need to know of 2D.

#[path = "shared/mod.rs"]
mod shared;

use bolas_rapier::dim2 as adapter;
use rapier::parry::shape::PolylineFlags;
use rapier::prelude::*;
use rapier2d as rapier;
use shared::{CELLS, HALF_WIDTH, grid, height};

const D: usize = 2;

fn at(x: f32, y: f32, _: f32) -> Vector {
    Vector::new(x, y)
}

fn about_z(angle: f32) -> AngVector {
    angle
}

fn depth_of(_: Vector) -> f32 {
    0.0
}

/// A strip of triangles under the hills.
fn mesh() -> ColliderBuilder {
    let points = grid().flat_map(|x| [at(x, height(x, 0.0), 0.0), at(x, -3.0, 0.0)]);
    let corners = (0..2 * CELLS as u32).map(|first| [first, first + 1, first + 2]);
    ColliderBuilder::trimesh(points.collect(), corners.collect()).unwrap()
}

fn heightfield() -> ColliderBuilder {
    let heights = grid().map(|x| height(x, 0.0)).collect();
    ColliderBuilder::heightfield(heights, at(2.0 * HALF_WIDTH, 1.0, 0.0))
}

fn outline() -> Vec<Vector> {
    grid().rev().map(|x| at(x, height(x, 0.0), 0.0)).collect()
}

/// Solid from above alone.
fn smooth_mesh() -> ColliderBuilder {
    ColliderBuilder::new(SharedShape::new(Polyline::with_flags(
        outline(),
        None,
        PolylineFlags::ORIENTED,
    )))
}

/// Shapes about 2 m wide that the shared list lacks.
fn special_shapes() -> Vec<(&'static str, ColliderBuilder)> {
    let zigzag = (-4..=4).map(|x| at(0.5 * x as f32, 0.1 * (x * x % 3) as f32, 0.0));
    vec![("polyline", ColliderBuilder::polyline(zigzag.collect(), None))]
}

/// An upright sheet whose lowest edge is level, about a point.
fn sheet(center: Vector, width: f32) -> bolas::Cloth<2> {
    bolas::Cloth::grid(center + at(-width / 2.0, 0.3, 0.0), [width, 0.0], [0.0, -0.3], [13, 3])
}

fn post(radius: f32) -> ColliderBuilder {
    ColliderBuilder::ball(radius)
}

/// Rapier's shapes beside the library's own, each with how far from its middle to throw.
fn twin_shapes() -> Vec<(&'static str, f32, ColliderBuilder, bolas::Obstacle<D>)> {
    let dice = &mut fastrand::Rng::with_seed(5);
    let rock = [0; 30].map(|_| (at(dice.f32(), dice.f32(), 0.0) - 0.5) * at(3.0, 1.5, 0.0));
    let (corners, faces) = (rock[..4].to_vec(), vec![[0, 1, 2], [1, 2, 3]]);
    let mesh = bolas::Obstacle::mesh::<f32>(corners.clone(), faces.clone());
    vec![
        ("own mesh", 0.3, ColliderBuilder::trimesh(corners, faces).unwrap(), mesh),
        (
            "own hull",
            0.7,
            ColliderBuilder::convex_hull(&rock).unwrap(),
            bolas::Obstacle::hull::<f32>(rock),
        ),
    ]
}
