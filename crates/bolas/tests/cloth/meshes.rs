//! Imported meshes, and definitions that are refused.

use super::*;
use bolas::{Mesh, Obstacle};

/// Six quads that share no vertex, each facing out.
fn cube() -> (Vec<[f32; 3]>, Vec<[u32; 4]>) {
    let vertices = (0..24).map(|at: usize| {
        let (axis, sign) = (at / 8, if at % 8 < 4 { 0.5 } else { -0.5 });
        let [u, v] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]][at % 4];
        let mut place = [0.0; 3];
        (place[axis], place[(axis + 1) % 3], place[(axis + 2) % 3]) = (sign, u * sign, v * 0.5);
        place
    });
    (vertices.collect(), (0..6).map(|face| [0, 1, 2, 3].map(|corner| 4 * face + corner)).collect())
}

#[test]
fn a_cube_split_at_its_seams_is_welded_and_comes_back_whole() {
    let ((vertices, faces), mut world) = (cube(), world());
    let uvs: Vec<_> = (0..24).map(|at| [at as f32 / 24.0, 0.5]).collect();
    world.obstacles_mut().add(&Obstacle::plane([0.0, -2.5, 0.0], [0.0, 1.0, 0.0])).unwrap();
    let cube = world.add_cloth(&Cloth::mesh(vertices.clone(), faces).uvs(uvs.clone())).unwrap();
    let mut mesh = Mesh::new();
    world.cloth(cube).unwrap().surface(&mut mesh).unwrap();
    assert_eq!(world.cloth(cube).unwrap().particles().len(), 8);
    assert_eq!((&mesh.positions, &mesh.uvs, mesh.indices.len()), (&vertices, &uvs, 36));
    for (normal, at) in mesh.normals.iter().zip(&vertices) {
        assert!((0..3).map(|axis| normal[axis] * at[axis]).sum::<f32>() > 0.7);
    }

    run(&mut world, 120);
    let after = positions(&world, cube);
    assert!(after.iter().all(|at| (-2.5..-1.0).contains(&at[1])));
    for (a, b) in (0..24).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!(vertices[a] != vertices[b] || after[a] == after[b]);
    }
}

#[test]
fn faces_that_add_nothing_are_named_and_three_may_share_an_edge() {
    let vertices = [
        [0.0; 3],
        [1.0, 0.0, 0.0],
        [0.0, -1.0, 0.0],
        [0.0, 0.0, 1.0],
        [0.0, 0.0, -1.0],
        [2.0, 0.0, 0.0],
        [9.0; 3],
    ];
    let faces: [&[u32]; 8] = [
        &[0, 1, 2],
        &[2, 1, 0],
        &[0, 1, 3, 3],
        &[0, 1, 5],
        &[0, 0, 1],
        &[],
        &[0, 1, 4],
        &[1, 2, 0],
    ];
    let mut world = world();
    let cloth = Cloth::mesh(vertices, faces.map(|face| face.iter().copied())).pins([0, 1]);
    let cloth = world.add_cloth(&cloth).unwrap();
    assert_eq!(world.cloth(cloth).unwrap().skipped_faces(), [1, 3, 4, 5, 7]);
    assert_under(strains(&mut world, cloth, 60).1, 0.01);
    assert_eq!(positions(&world, cloth)[5..], vertices[5..]);
}

#[test]
fn a_concave_polygon_is_covered_once() {
    let outline = [
        [0.0, 0.0],
        [1.0, 0.0],
        [3.0, 0.0],
        [3.0, 3.0],
        [2.0, 3.0],
        [2.0, 1.0],
        [1.0, 1.0],
        [1.0, 3.0],
        [0.0, 3.0],
    ];
    for first in 0..9 {
        let mut world = World::new([0.0, -G]).unwrap();
        let cloth =
            world.add_cloth(&Cloth::mesh(outline, [(0..9).map(|at| (first + at) % 9)])).unwrap();
        let areas = world.cloth(cloth).unwrap().triangles().iter().map(|corners| {
            let [a, b, c] = corners.map(|at| outline[at as usize]);
            ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() / 2.0
        });
        assert_eq!(areas.sum::<f32>(), 7.0);
        assert_eq!(world.cloth(cloth).unwrap().edges().count(), 9);
    }
}

#[test]
fn a_grid_shares_its_mass_by_area() {
    let mut world = world();
    let cloth = world.add_cloth(&level(0.0, 5).mass(16.0)).unwrap();
    for (vertex, mass) in [(0, 0.25), (4, 0.25), (1, 0.5), (2, 0.5), (6, 1.0), (7, 1.0)] {
        assert_close(world.particle(particle(&world, cloth, vertex)).unwrap().mass(), mass, 1e-5);
    }
}

#[test]
fn a_fan_of_hundreds_of_faces_hangs_from_its_hub() {
    let rim = (0..300)
        .map(|at| at as f32 * std::f32::consts::TAU / 300.0)
        .map(|angle| [angle.cos(), 0.0, angle.sin()]);
    let fan = Cloth::mesh(rim.chain([[0.0; 3]]), (0..300).map(|at| [at, (at + 1) % 300, 300]));
    let mut world = world();
    let fan = world.add_cloth(&fan.pins([-1])).unwrap();
    assert_under(strains(&mut world, fan, 90).0, 0.01);
}

#[test]
fn bad_definitions_name_their_field_and_change_nothing() {
    let (grid, triangle) = (|| level(0.0, 4), [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    let cases = [
        ("resolution", level(0.0, 1)),
        ("resolution", level(0.0, usize::MAX)),
        ("origin", level(f32::NAN, 4)),
        ("across", Cloth::grid([0.0; 3], [0.0; 3], [1.0; 3], [3, 3])),
        ("down", Cloth::grid([0.0; 3], [1.0; 3], [2.0; 3], [3, 3])),
        ("vertices", Cloth::mesh([[f32::INFINITY; 3]; 3], [[0, 1, 2]])),
        ("faces", Cloth::mesh(triangle, [[0, 1, 3]])),
        ("faces", Cloth::mesh(triangle, [[0, 1, 1]])),
        ("faces", Cloth::mesh(triangle, [(0..).map(|at| at % 3).take(999)])),
        ("faces", Cloth::mesh([[0.0; 3]; 0], [[0; 0]; 0])),
        ("pins", Cloth::mesh(triangle, [[0, 1, 2]]).pin_top_edge()),
        ("pins", grid().pins([16])),
        ("weights", grid().weight(-17, 1.0)),
        ("uvs", grid().uvs([[0.0; 2]])),
        ("weld", grid().weld(-1.0)),
        ("mass", grid().mass(0.0)),
        ("shear", grid().shear(-1.0)),
        ("bend", grid().bend(f32::NAN)),
        ("lift", grid().lift(3.0)),
        ("drag", grid().drag(-1.0)),
        ("max_distance", grid().max_distance(f32::NAN)),
        ("max_distances", grid().max_distances([1.0])),
        ("break_force", grid().break_force(0.0)),
        ("layers", grid().layers([64])),
    ];
    let mut world = world();
    for (field, cloth) in cases {
        assert_eq!(world.add_cloth(&cloth).unwrap_err().field(), field);
    }
    assert_eq!(world.cloths().count(), 0);
}

#[test]
fn tangles_of_random_faces_with_extreme_settings_stay_finite() {
    let mut dice = Dice(3);
    for _ in 0..150 {
        let scale = [1e-5, 1.0, 1.0, 1e7][dice.below(4)];
        let vertices: Vec<_> =
            (0..14).map(|_| [0; 3].map(|_| dice.below(4) as f32 * scale)).collect();
        let faces: Vec<Vec<_>> =
            (0..12).map(|_| (0..dice.below(7)).map(|_| dice.below(14) as u32).collect()).collect();
        let mut extreme = |most: f32| [0.0, 1e-9, 0.3, most][dice.below(4)];
        let cloth = Cloth::mesh(vertices, faces).pins([0]).mass(extreme(1e12).max(1e-12));
        let cloth = cloth
            .shear(extreme(1e4))
            .bend(extreme(1e4))
            .drag(extreme(1e9))
            .compliance(extreme(1e9));
        let cloth = cloth
            .radius(extreme(1e9))
            .internal_damping(extreme(1e9))
            .hits_itself(extreme(1.0) > 0.1);
        let mut world = world();
        world.set_wind([extreme(1e9), 0.0, 0.0]).unwrap();
        world.obstacles_mut().add(&Obstacle::cuboid([0.0; 3], [1.0; 3])).unwrap();
        let Ok(cloth) = world.add_cloth(&cloth.break_force(extreme(1e9).max(1e-3))) else {
            continue;
        };
        run(&mut world, 8);
        assert!(positions(&world, cloth).as_flattened().iter().all(|value| value.is_finite()));
        let bytes = world.save();
        world.restore(&bytes).unwrap();
    }
}
