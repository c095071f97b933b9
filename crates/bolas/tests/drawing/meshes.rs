use crate::*;
use bolas::{Mesh, Skin};
use std::f32::consts::PI;

fn triangles(mesh: &Mesh<3>) -> impl Iterator<Item = [usize; 3]> {
    mesh.indices.chunks_exact(3).map(|corners| [0, 1, 2].map(|corner| corners[corner] as usize))
}

fn assert_faces_its_normals(mesh: &Mesh<3>) {
    for corners in triangles(mesh) {
        let [a, b, c] = corners.map(|corner| mesh.positions[corner]);
        let facing = cross(minus(b, a), minus(c, a));
        for normal in corners.map(|corner| mesh.normals[corner]) {
            assert!(dot(facing, normal) >= 0.9 * distance(facing, [0.0; 3]));
            assert_near([dot(normal, normal)], [1.0], 1e-5);
        }
    }
}

#[test]
fn a_tube_is_closed_and_holds_the_volume_of_a_cylinder_or_a_cone() {
    let (world, rope) = afloat(&helix(0.3, 30).radius(0.1));
    let rope = world.rope(rope).unwrap();
    for (taper, share) in [(1.0, 1.0), (0.0, 1.0 / 3.0)] {
        let mut mesh = Mesh::new();
        rope.tube(&Skin::new().sides(64).taper(taper), &mut mesh).unwrap();
        let corners = triangles(&mesh).map(|corners| corners.map(|corner| mesh.positions[corner]));
        let volume: f32 = corners.map(|[a, b, c]| dot(a, cross(b, c)) / 6.0).sum();
        assert_near([volume / (share * PI * 0.01 * rope.length())], [1.0], 0.01);
    }
}

#[test]
fn tubes_and_ribbons_share_a_mesh_and_face_outward() {
    let (world, rope) = afloat(&helix(0.3, 30));
    let (rope, mut mesh) = (world.rope(rope).unwrap(), Mesh::new());
    rope.tube(&Skin::new(), &mut mesh).unwrap();
    rope.ribbon(&Skin::new(), &mut mesh).unwrap();
    assert_faces_its_normals(&mesh);
    assert_eq!([mesh.normals.len(), mesh.uvs.len()], [mesh.positions.len(); 2]);
    assert_eq!(triangles(&mesh).flatten().max(), Some(mesh.positions.len() - 1));
}

#[test]
fn a_ribbon_turns_to_the_eye_and_survives_pointing_at_it() {
    let (world, rope) = afloat(&Rope::new([0.0; 3], [1.0, 0.0, 0.0]));
    let (rope, mut mesh) = (world.rope(rope).unwrap(), Mesh::new());
    rope.ribbon(&Skin::new().facing([0.5, 30.0, 40.0]), &mut mesh).unwrap();
    mesh.normals.iter().for_each(|normal| assert_near(*normal, [0.0, 0.6, 0.8], 1e-4));
    rope.ribbon(&Skin::new().facing([1.0, 0.0, 0.0]), &mut mesh).unwrap();
    assert_faces_its_normals(&mesh);
}

#[test]
fn a_stretched_cord_stretches_its_texture() {
    let cord = Rope::new([0.0, 0.0], [4.0, 0.0]).length(2.0).compliance(0.1).pins([0, -1]);
    let ((world, cord), mut mesh) = (afloat(&cord), Mesh::new());
    world.rope(cord).unwrap().ribbon(&Skin::new().radius(0.25), &mut mesh).unwrap();
    for ([x, y], uv) in mesh.positions.iter().zip(&mesh.uvs) {
        assert_near(*uv, [0.5 - 2.0 * y, *x], 1e-4);
    }
}

#[test]
fn a_bad_skin_is_named_and_adds_nothing() {
    let (world, rope) = afloat(&helix(0.3, 4));
    let (skin, mut mesh) = (Skin::new(), Mesh::new());
    for (skin, field) in [
        (skin.per_segment(0), "per_segment"),
        (skin.sides(2), "sides"),
        (skin.sides(65), "sides"),
        (skin.radius(-1.0), "radius"),
        (skin.taper(f32::NAN), "taper"),
        (skin.tile_length(0.0), "tile_length"),
        (skin.facing([f32::INFINITY; 3]), "facing"),
    ] {
        assert_eq!(world.rope(rope).unwrap().tube(&skin, &mut mesh).unwrap_err().field(), field);
    }
    assert_eq!(mesh, Mesh::new());
}
