//! Detailed meshes that follow a coarser cloth.

use super::*;
use allocation_counter::measure;
use bolas::{Anchor, BoundMesh, Placement, Teleport};
use glam::{Quat, Vec3};

type Vectors = Vec<[f32; 3]>;

/// Points around `level(0.0, _)`: above it, below it and past its rim, with normals that lean.
fn strewn(count: usize) -> (Vectors, Vectors) {
    let mut dice = Dice(11);
    let vertex = |_| {
        let position = [1.1, 0.05, 1.1].map(|reach| dice.between(-reach, reach));
        (position, Vec3::new(dice.between(-1.0, 1.0), 1.0, 0.3).normalize().to_array())
    };
    (0..count).map(vertex).unzip()
}

fn deformed(mesh: &mut BoundMesh<3>, world: &World<3>, cloth: ClothId) -> (Vectors, Vectors) {
    let (mut places, mut normals) =
        (vec![[0.0; 3]; mesh.vertex_count()], vec![[0.0; 3]; mesh.vertex_count()]);
    mesh.deform(world.cloth(cloth).unwrap(), &mut places, &mut normals).unwrap();
    (places, normals)
}

#[test]
fn it_follows_a_rigid_motion_exactly() {
    // The last cloth's two triangles face opposite ways.
    let corners = [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [1.0, 0.0, 1.0], [-1.0, 0.0, 1.0]];
    for definition in [level(0.0, 7), irregular(9), Cloth::mesh(corners, [[0, 1, 2], [0, 3, 2]])] {
        let (first, normals) = strewn(501);
        let mut mesh = BoundMesh::new(&definition, &first, &normals).unwrap();
        let mut world = world();
        let anchor = world.add_anchor(&Anchor::new([0.0; 3])).unwrap();
        let cloth = world.add_cloth(&definition.pins([0]).anchor(anchor)).unwrap();
        for (shift, turn) in [
            (Vec3::ZERO, Quat::IDENTITY),
            (Vec3::X * 3.0, Quat::from_scaled_axis(Vec3::new(1.0, 2.0, -0.5))),
        ] {
            let there = Placement::at(shift.to_array()).rotation(turn.to_array());
            world.teleport(anchor, there, Teleport::Keep).unwrap();
            let moved = |list: &Vectors, shift: Vec3| {
                Vec::from_iter(list.iter().map(|&at| (turn * Vec3::from(at) + shift).to_array()))
            };
            let got = deformed(&mut mesh, &world, cloth);
            assert_under(apart(&got.0, &moved(&first, shift)), 1e-5);
            assert_under(apart(&got.1, &moved(&normals, Vec3::ZERO)), 1e-5);
        }
    }
}

#[test]
fn on_a_cylinder_it_keeps_its_height_with_no_cracks_and_its_normals_point_out() {
    for side in [9, 14] {
        let definition = level(0.0, side).max_distance(0.0);
        let row = Vec::from_iter((0..=400).map(|at| [at as f32 / 250.0 - 0.8, 0.05, 0.13]));
        let mut mesh = BoundMesh::new(&definition, &row, &[[0.0, 1.0, 0.0]; 401]).unwrap();
        let mut world = world();
        let cloth = world.add_cloth(&definition).unwrap();
        let rolled = positions(&world, cloth).into_iter().map(|[x, _, z]| [x.sin(), x.cos(), z]);
        world.move_pose(cloth, &Vec::from_iter(rolled)).unwrap();
        run(&mut world, 1);
        let (places, normals) = deformed(&mut mesh, &world, cloth);
        // A chord of length `c` dips inside a circle of radius 1 by `c² / 8`.
        let dip = (2.0 / (side - 1) as f32).powi(2) / 8.0;
        for (&[x, y, _], normal) in places.iter().zip(normals) {
            assert_under((x.hypot(y) - 1.05).abs(), 1.1 * dip);
            assert!(Vec3::new(x, y, 0.0).normalize().dot(normal.into()) > 0.995);
        }
        places
            .windows(2)
            .for_each(|pair| assert_close(distance(pair[0], pair[1]), 1.05 / 250.0, 0.05));
    }
}

#[test]
fn it_follows_the_pieces_of_a_torn_cloth_and_a_warm_frame_allocates_nothing() {
    let definition = upright(5).pin_top_edge().drag(0.0);
    let mut places = vec![[0.1, -0.2, 0.01], [0.1, -1.8, 0.01]];
    let mut mesh = BoundMesh::new(&definition, &places, &[]).unwrap();
    let mut world = world();
    let cloth = world.add_cloth(&definition).unwrap();
    let mut frame = |world: &mut World<3>| {
        run(world, 1);
        mesh.deform(world.cloth(cloth).unwrap(), &mut places, &mut []).unwrap();
    };
    frame(&mut world);
    for vertex in 10..15 {
        world.tear(particle(&world, cloth, vertex), [0.0, 1.0, 0.0]).unwrap();
    }
    (0..5).for_each(|_| frame(&mut world));
    assert_eq!(measure(|| (0..55).for_each(|_| frame(&mut world))).count_total, 0);
    assert_under(distance(places[0], [0.1, -0.2, 0.01]), 0.01);
    assert_under(places[1][1], -5.0);
}

#[test]
fn it_works_in_2d() {
    let definition = Cloth::grid([0.0; 2], [1.0, 0.0], [0.0, -1.0], [3, 3]).max_distance(0.0);
    let mut places = [[0.3, -0.4], [1.2, -0.5]];
    let mut mesh = BoundMesh::new(&definition, &places, &[]).unwrap();
    let mut world = World::new([0.0; 2]).unwrap();
    let cloth = world.add_cloth(&definition).unwrap();
    let turned = positions(&world, cloth).into_iter().map(|[x, y]| [-y, x]);
    world.move_pose(cloth, &Vec::from_iter(turned)).unwrap();
    run(&mut world, 1);
    mesh.deform(world.cloth(cloth).unwrap(), &mut places, &mut []).unwrap();
    assert_under(apart(&places, &[[0.4, 0.3], [0.5, 1.2]]), 1e-6);
}

#[test]
fn bad_input_names_its_field() {
    let (definition, one) = (level(0.0, 3), [[0.0; 3]]);
    let refusal = |places: &[[f32; 3]], normals: &[[f32; 3]]| {
        BoundMesh::new(&definition, places, normals).unwrap_err()
    };
    assert_eq!(refusal(&[[f32::NAN; 3]], &[]).field(), "positions");
    assert_eq!(refusal(&one, &[[0.0; 3]; 2]).field(), "normals");
    assert_eq!(refusal(&one, &[[f32::INFINITY; 3]]).field(), "normals");
    let mut world = world();
    let [own, other] = [3, 4].map(|side| world.add_cloth(&level(0.0, side)).unwrap());
    let mut mesh = BoundMesh::new(&definition, &[[1e9, 0.0, 0.0]], &[]).unwrap();
    let mut refusal = |cloth, counts: [usize; 2]| {
        let [mut places, mut normals] = counts.map(|count| vec![[0.0; 3]; count]);
        mesh.deform(world.cloth(cloth).unwrap(), &mut places, &mut normals).unwrap_err()
    };
    assert_eq!(refusal(other, [1, 0]).field(), "cloth");
    assert_eq!(refusal(own, [2, 0]).field(), "positions");
    assert_eq!(refusal(own, [1, 1]).field(), "normals");
}
