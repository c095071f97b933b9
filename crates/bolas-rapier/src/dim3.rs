//! For `rapier3d`.

#[path = "shared/mod.rs"]
mod shared;

pub use shared::{Colliders, Coupling, Preview, collider_handle, engine, placement};

use bolas::adapter::{self, Seams, Swept};
use rapier::parry::shape::{Cone, ConvexPolyhedron, Cylinder};
use rapier::prelude::*;
use rapier3d as rapier;
use shared::Cutter;

const D: usize = 3;

fn quaternion(rotation: Rotation) -> [f32; 4] {
    rotation.to_array()
}

fn about_axes(turn: AngVector) -> [f32; 3] {
    turn.to_array()
}

fn from_axes(turn: [f32; 3]) -> AngVector {
    turn.into()
}

fn principal_axes(mass: &MassProperties) -> Rotation {
    mass.principal_inertia_local_frame
}

/// About each of three turned axes. It is 0 about one that is locked.
fn inverse_inertia(body: &RigidBody, axes: Rotation) -> [f32; 3] {
    let tensor = &body.mass_properties().effective_world_inv_inertia;
    Vector::AXES.map(|axis| axes * axis).map(|axis| tensor.mul_vec(axis).dot(axis))
}

/// Cuts the shapes that are not the same in 2D. Returns whether this was one.
fn cut_special(cutter: &mut Cutter<'_>, shape: &dyn Shape) -> bool {
    match shape.as_typed_shape() {
        TypedShape::ConvexPolyhedron(hull) => cut_hull(cutter, hull, 0.0),
        TypedShape::RoundConvexPolyhedron(round) => {
            cut_hull(cutter, &round.inner_shape, round.border_radius);
        }
        TypedShape::Cylinder(cylinder) => cut_cylinder(cutter, cylinder, 0.0),
        TypedShape::RoundCylinder(round) => {
            cut_cylinder(cutter, &round.inner_shape, round.border_radius);
        }
        TypedShape::Cone(cone) => cut_cone(cutter, cone, 0.0),
        TypedShape::RoundCone(round) => cut_cone(cutter, &round.inner_shape, round.border_radius),
        TypedShape::HeightField(field) => {
            cutter.whole.swept = Swept::OneSidedMesh;
            field.map_elements_in_local_aabb(&cutter.region.clone(), &mut |index, triangle| {
                let limits = field.triangle_normal_constraints(index);
                cutter.limit_seams(limits.map(|own| (own.edges, own.two_sided)));
                cutter.triangle(index, triangle, 0.0);
            });
        }
        _ => return false,
    }
    true
}

fn cut_hull(cutter: &mut Cutter<'_>, hull: &ConvexPolyhedron, radius: f32) {
    cutter.whole.seams = Seams::Smooth;
    let corner = |at: u32| hull.points()[hull.vertices_adj_to_face()[at as usize] as usize];
    for face in hull.faces() {
        let first = face.first_vertex_or_edge;
        for at in first + 2..first + face.num_vertices_or_edges {
            cutter.triangle(at, &Triangle::new(corner(first), corner(at - 1), corner(at)), radius);
        }
    }
}

fn cut_cylinder(cutter: &mut Cutter<'_>, cylinder: &Cylinder, radius: f32) {
    cut_frustum(cutter, cylinder.half_height, [cylinder.radius; 2], radius);
}

fn cut_cone(cutter: &mut Cutter<'_>, cone: &Cone, radius: f32) {
    cut_frustum(cutter, cone.half_height, [cone.radius, 0.0], radius);
}

fn cut_frustum(cutter: &mut Cutter<'_>, half_height: f32, radii: [f32; 2], radius: f32) {
    let in_compound = cutter.whole.swept == Swept::Compound;
    cutter.whole.swept = if in_compound { Swept::Never } else { Swept::ToSurface };
    let frustum = adapter::frustum(cutter.pose.translation.into(), half_height, radii);
    cutter.piece(0, frustum.rotation(quaternion(cutter.pose.rotation)), radius);
}
