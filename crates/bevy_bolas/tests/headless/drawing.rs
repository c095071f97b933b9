//! Meshes and gizmos.

use crate::*;
use bevy::gizmos::GizmoPlugin;
use bevy::mesh::{PrimitiveTopology, VertexAttributeValues};

fn mesh<const D: usize>(game: &Game<D>, entity: Entity) -> &Mesh {
    let handle = if D == 2 { &game.get::<Mesh2d>(entity).0 } else { &game.get::<Mesh3d>(entity).0 };
    game.world().resource::<Assets<Mesh>>().get(handle).unwrap()
}

/// Its mesh's vertices, where the renderer would put them.
fn vertices<const D: usize>(game: &Game<D>, entity: Entity) -> Vec<Vec3> {
    let positions = mesh(game, entity).attribute(Mesh::ATTRIBUTE_POSITION).unwrap();
    let transform = game.get::<GlobalTransform>(entity);
    positions.as_float3().unwrap().iter().map(|&at| transform.transform_point(at.into())).collect()
}

#[test]
fn a_tube_is_the_cores_under_any_transform() {
    let mut game = Game::<3>::new();
    let transform = Transform::from_xyz(1.0, 2.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y);
    let rope = (BolasRope(Rope::new(Vec3::ZERO, Vec3::X)), RopeMesh::tube(Skin::new()));
    let rope = game.spawn((rope, transform.with_scale(Vec3::new(0.5, 2.0, 3.0))));
    game.cut(rope, 7);
    (0..20).for_each(|_| game.frame(0.01));
    let mut wanted = bolas::Mesh::new();
    for piece in game.bolas().ropes() {
        game.bolas().rope(piece).unwrap().tube(&Skin::new(), &mut wanted).unwrap();
    }
    let (mesh, got) = (mesh(&game, rope), vertices(&game, rope));
    assert!(mesh.indices().unwrap().iter().eq(wanted.indices.iter().map(|&index| index as usize)));
    assert_eq!(got.len(), wanted.positions.len());
    got.into_iter().zip(wanted.positions).for_each(|(got, wanted)| assert_near(got, wanted, 1e-5));
    let to_world = game.get::<GlobalTransform>(rope).affine().matrix3.inverse().transpose();
    let normals = mesh.attribute(Mesh::ATTRIBUTE_NORMAL).unwrap().as_float3().unwrap();
    for (&got, wanted) in normals.iter().zip(wanted.normals) {
        assert_near((to_world * Vec3::from(got)).normalize(), wanted, 1e-3);
    }
    let Some(VertexAttributeValues::Float32x2(uvs)) = mesh.attribute(Mesh::ATTRIBUTE_UV_0) else {
        panic!("it has no texture coordinates");
    };
    assert_eq!(*uvs, wanted.uvs);
}

fn running(time: Res<Time>, mut runner: Single<&mut Transform>) {
    runner.translation.x += 5.0 * time.delta_secs();
    runner.rotate_z(time.delta_secs());
}

#[test]
fn a_ribbon_stays_on_a_running_entity_and_at_its_depth() {
    let mut game = Game::<2>::new();
    game.add_systems(Update, running);
    let rope = game.spawn((
        hanging(),
        RopeMesh::<2>::ribbon(Skin::new()),
        Transform::from_xyz(0.0, 0.0, 7.0),
    ));
    for _ in 0..40 {
        game.frame(1.0 / 144.0);
        let vertices = vertices(&game, rope);
        assert_near(
            vertices[0].midpoint(vertices[1]),
            game.get::<Transform>(rope).translation,
            1e-5,
        );
    }
}

#[test]
fn a_cape_stays_on_a_running_entity_and_a_loose_sheet_ignores_it() {
    for is_pinned in [true, false] {
        let mut game = Game::<3>::with(BolasPlugin::new(Vec3::ZERO));
        game.add_systems(Update, running);
        let cloth = if is_pinned { curtain() } else { BolasCloth(curtain().0.pins([])) };
        let cloth = game.spawn((cloth, ClothMesh::default()));
        for _ in 0..40 {
            game.frame(1.0 / 144.0);
            let corner = if is_pinned { *game.get::<Transform>(cloth) * Vec3::X } else { Vec3::X };
            assert_near(vertices(&game, cloth)[5], corner, 1e-3);
        }
    }
}

#[test]
fn a_tear_reaches_the_mesh() {
    let mut game = Game::<3>::new();
    let cloth = game.spawn((curtain(), ClothMesh::default()));
    let id = game.bolas().cloth_of(cloth).unwrap();
    let particle = game.bolas().cloth(id).unwrap().particle(14).unwrap();
    game.bolas_mut().tear(particle, Vec3::X).unwrap();
    game.frame(0.0);
    let (mesh, torn) = (mesh(&game, cloth), game.bolas().cloth(id).unwrap());
    assert!(mesh.count_vertices() > 36 && mesh.count_vertices() == torn.vertex_count());
    let corners = torn.triangles().as_flattened().iter().map(|&corner| corner as usize);
    assert!(mesh.indices().unwrap().iter().eq(corners));
}

#[test]
fn a_sleeping_ropes_mesh_is_sent_again_only_for_a_new_skin() {
    let mut game = Game::<2>::new();
    let rope = game.spawn((hanging(), RopeMesh::<2>::ribbon(Skin::new())));
    game.steps(64);
    assert!(game.rope(rope).is_asleep());
    game.messages::<AssetEvent<Mesh>>();
    game.frame(0.02);
    assert_eq!(game.messages::<AssetEvent<Mesh>>(), []);
    game.entity(rope).get_mut::<RopeMesh<2>>().unwrap().skin = Skin::new().radius(0.25);
    game.frame(0.0);
    assert!(matches!(game.messages::<AssetEvent<Mesh>>()[..], [AssetEvent::Modified { .. }]));
    assert!((vertices(&game, rope)[0].x.abs() - 0.25).abs() < 1e-5);
}

#[test]
fn a_mesh_goes_with_its_component_and_frees_its_asset() {
    let endings: [fn(EntityWorldMut); 3] = [
        |entity| entity.despawn(),
        |mut entity| _ = entity.remove::<ClothMesh>(),
        |mut entity| _ = entity.remove::<BolasCloth<3>>(),
    ];
    for end in endings {
        let mut game = Game::<3>::new();
        let cloth = game.spawn((curtain(), ClothMesh::default()));
        assert_eq!(game.world().resource::<Assets<Mesh>>().len(), 1);
        end(game.entity(cloth));
        game.steps(2);
        assert_eq!(game.world().resource::<Assets<Mesh>>().len(), 0);
    }
}

#[test]
fn bevys_mesh_comes_back_from_a_cloth() {
    let sphere = Sphere::new(1.0).mesh().uv(8, 6);
    let mut game = Game::<3>::new();
    let cloth =
        game.spawn((BolasCloth(cloth_from_mesh::<3>(&sphere).unwrap()), ClothMesh::default()));
    let given = sphere.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    assert_eq!(vertices(&game, cloth).len(), given.len());
    vertices(&game, cloth).into_iter().zip(given).for_each(|(got, &at)| assert_near(got, at, 1e-5));
    let uvs = |mesh: &Mesh| mesh.attribute(Mesh::ATTRIBUTE_UV_0).unwrap().get_bytes().to_vec();
    assert_eq!(uvs(mesh(&game, cloth)), uvs(&sphere));

    assert_eq!(cloth_from_mesh::<3>(&Segment3d::default().into()), None);
    assert_eq!(cloth_from_mesh::<3>(&Mesh::new(PrimitiveTopology::TriangleList, default())), None);
}

/// The ends of the gizmos' lines that have a colour.
fn lines(game: &Game<2>, color: Option<Color>) -> Vec<Vec3> {
    let assets = game.world().resource::<Assets<GizmoAsset>>();
    let points = assets.iter().flat_map(|(_, asset)| {
        let buffer = asset.buffer().buffer();
        let strips = buffer.strip_positions.iter().zip(buffer.strip_colors);
        strips.chain(buffer.list_positions.iter().zip(buffer.list_colors))
    });
    let points = points.filter(|(at, tint)| at.is_finite() && **tint == color.unwrap().to_linear());
    points.map(|(at, _)| *at).collect()
}

#[test]
fn gizmos_draw_what_has_no_mesh_and_is_not_hidden() {
    let mut game = Game::<2>::with((BolasPlugin::<2>::default(), GizmoPlugin, BolasGizmoPlugin));
    let style = BolasGizmos::default();
    let bare = game.spawn(level());
    game.spawn((hanging(), RopeMesh::<2>::ribbon(Skin::new())));
    game.spawn((hanging(), InheritedVisibility::HIDDEN));
    game.spawn(BolasCloth(Cloth::grid(Vec2::ZERO, Vec2::X, Vec2::Y, [2, 2])));
    game.spawn((BolasObstacle(Obstacle::ball(Vec2::ZERO, 2.0)), at(50.0, 0.0)));
    let guide =
        AimGuide::new(Engine::ideal().gravity(Vec2::ZERO), Shot::new(Vec2::ZERO, Vec2::Y * 600.0));
    game.spawn(guide.predictor(|predictor| predictor.steps(8)));

    assert_eq!(lines(&game, style.ropes), game.points(bare));
    assert_eq!(lines(&game, style.cloths).len(), 2 * 4);
    assert_eq!(lines(&game, style.anchors).len(), 3 * 4);
    let rim = lines(&game, style.obstacles);
    assert!(rim.len() > 8 && rim.iter().all(|at| (at.distance(Vec3::X * 50.0) - 2.0).abs() < 1e-4));
    let dots = lines(&game, style.guides);
    let on_dot =
        |y: f32| dots.iter().filter(|at| (at.distance(Vec3::Y * y) - 3.0).abs() < 1e-3).count();
    assert!(!dots.is_empty() && [0.0, 40.0, 80.0].map(on_dot) == [dots.len() / 3; 3]);
}

#[test]
fn a_warm_frame_allocates_nothing_for_each_entity() {
    let allocations = |is_empty: bool| {
        let mut game = Game::<3>::new();
        if !is_empty {
            for _ in 0..10 {
                let rope = (BolasRope(Rope::new(Vec3::ZERO, Vec3::Z)), RopeMesh::tube(Skin::new()));
                let rope = game.spawn((rope, BolasAnchor::new(), curtain(), ClothMesh::default()));
                game.spawn(FollowsParticle::new(rope, -1));
                game.spawn(BolasObstacle(Obstacle::ball(Vec3::X * 9.0, 1.0)));
                game.spawn(AimGuide::new(Engine::ideal(), Shot::new(Vec3::ZERO, Vec3::X * 50.0)));
            }
        }
        game.steps(30);
        let mut counts: Vec<_> =
            (0..9).map(|_| allocation_counter::measure(|| game.steps(1)).count_total).collect();
        counts.sort_unstable();
        counts[4]
    };
    let (busy, empty) = (allocations(false), allocations(true));
    // Bevy makes a few of its own for changed transforms and assets, but not one for each entity.
    assert!(busy < empty + 10, "{busy} against {empty}");
}
