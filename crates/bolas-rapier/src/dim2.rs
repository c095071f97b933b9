//! For `rapier2d`.

#[path = "shared/mod.rs"]
mod shared;

pub use shared::{Colliders, Coupling, Preview, collider_handle, engine, placement};

use bolas::adapter::{Seams, Swept};
use rapier::parry::shape::ConvexPolygon;
use rapier::prelude::*;
use rapier2d as rapier;
use shared::Cutter;

const D: usize = 2;

/// Not of unit length.
fn quaternion(rotation: Rotation) -> [f32; 4] {
    let (cos, sin) = (rotation.cos(), rotation.sin());
    if cos >= 0.0 { [0.0, 0.0, sin, 1.0 + cos] } else { [0.0, 0.0, 1.0 - cos, sin] }
}

fn about_axes(turn: AngVector) -> [f32; 3] {
    [0.0, 0.0, turn]
}

fn from_axes([_, _, turn]: [f32; 3]) -> AngVector {
    turn
}

fn principal_axes(_: &MassProperties) -> Rotation {
    Rotation::IDENTITY
}

/// About each of three turned axes. It is 0 about one that is locked.
fn inverse_inertia(body: &RigidBody, _: Rotation) -> [f32; 3] {
    [body.mass_properties().effective_world_inv_inertia; 3]
}

/// Cuts the shapes that are not the same in 3D. Returns whether this was one.
fn cut_special(cutter: &mut Cutter<'_>, shape: &dyn Shape) -> bool {
    match shape.as_typed_shape() {
        TypedShape::ConvexPolygon(polygon) => cut_polygon(cutter, polygon, 0.0),
        TypedShape::RoundConvexPolygon(round) => {
            cut_polygon(cutter, &round.inner_shape, round.border_radius);
        }
        TypedShape::HeightField(field) => {
            cutter.whole.swept = Swept::Mesh;
            field.map_elements_in_local_aabb(&cutter.region.clone(), &mut |index, segment| {
                cutter.segment(index, segment, 0.0);
            });
        }
        _ => return false,
    }
    true
}

/// Into triangles, which unlike polygons need no allocation.
fn cut_polygon(cutter: &mut Cutter<'_>, polygon: &ConvexPolygon, radius: f32) {
    cutter.whole.seams = Seams::Smooth;
    let points = polygon.points();
    for (index, edge) in (0..).zip(points.windows(2).skip(1)) {
        cutter.triangle(index, &Triangle::new(points[0], edge[0], edge[1]), radius);
    }
}
