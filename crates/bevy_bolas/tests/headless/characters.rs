use crate::*;
use std::f32::consts::TAU;

/// A character whose tail has three bones of 0.2, and each of those.
fn fox(game: &mut Game<3>, chain: BoneChain) -> (Entity, [Entity; 3]) {
    let root = game.world_mut().spawn((BolasCharacter::<3>::default(), at(0.0, 1.0))).id();
    let mut parent = root;
    let bones = [(); 3].map(|()| {
        parent = game.world_mut().spawn((at(0.2, 0.0), ChildOf(parent))).id();
        parent
    });
    game.entity(bones[0]).insert(BolasChain::new(chain));
    game.frame(0.0);
    (root, bones)
}

fn place(game: &Game<3>, entity: Entity) -> Vec3 {
    game.get::<GlobalTransform>(entity).translation()
}

#[test]
fn a_tail_with_no_keys_lags_at_a_start_runs_steadily_at_any_frame_rate_and_comes_back() {
    for rate in [30.0, 64.0, 144.0] {
        let game = &mut Game::<3>::new();
        let (root, bones) = fox(game, BoneChain::new([]).damping(0.0));
        let mut lags = Vec::new();
        for _ in 0..4 * rate as usize {
            game.entity(root).get_mut::<Transform>().unwrap().translation.z += 3.0 / rate;
            game.frame(1.0 / rate);
            lags.push(place(game, root).z - place(game, bones[2]).z);
        }
        assert!(lags.iter().any(|lag| *lag > 0.05), "at {rate} frames a second");
        assert!(
            lags[3 * rate as usize..].iter().all(|lag| lag.abs() < 0.005),
            "at {rate}: {lags:?}"
        );
        game.steps(200);
        assert_near(place(game, bones[2]) - place(game, root), Vec3::X * 0.6, 0.001);
    }
}

#[test]
fn a_chain_follows_keys_takes_a_new_material_and_gives_its_bones_back() {
    let game = &mut Game::<3>::new();
    let (root, bones) = fox(game, BoneChain::new([]));
    for _ in 0..200 {
        game.entity(bones[0]).get_mut::<Transform>().unwrap().rotation =
            Quat::from_rotation_y(TAU / 4.0);
        game.steps(1);
    }
    let posed = Vec3::new(0.2, 1.0, -0.4);
    assert_near(place(game, bones[2]), posed, 0.001);
    **game.entity(bones[0]).get_mut::<BolasChain>().unwrap() =
        BoneChain::new([]).gravity_share(1.0);
    game.steps(200);
    assert!(place(game, bones[2]).y < 0.98);
    game.entity(bones[0]).remove::<BolasChain>();
    game.steps(2);
    assert_near(place(game, bones[2]), posed, 1e-4);
    game.entity(root).despawn();
    game.steps(1);
    assert!(game.bolas().ropes().count() == 0 && game.messages::<BolasError>().is_empty());
}

#[test]
fn an_obstacle_on_a_bone_touches_only_its_own_character_through_a_teleport() {
    let game = &mut Game::<3>::new();
    let [(root, own), (_, other)] = [(); 2].map(|()| fox(game, BoneChain::new([])));
    game.spawn((BolasObstacle(Obstacle::ball(Vec3::ZERO, 0.1)), at(0.5, -0.05), ChildOf(root)));
    game.steps(200);
    let lifted = place(game, own[2]);
    assert!(lifted.y > 1.05 && (place(game, other[2]).y - 1.0).abs() < 1e-4);
    game.entity(root).get_mut::<Transform>().unwrap().translation.z = 50.0;
    game.bolas_mut().teleport_entity(root, Teleport::Keep);
    for _ in 0..10 {
        game.steps(1);
        assert_near(place(game, own[2]), lifted + Vec3::Z * 50.0, 0.002);
    }
}

#[test]
fn a_bad_chain_is_reported_once_and_can_be_mended() {
    let game = &mut Game::<3>::new();
    let (_, bones) = fox(game, BoneChain::new([]).stiffness([-1.0]));
    let errors = game.messages::<BolasError>();
    assert!(
        errors.len() == 1
            && errors[0].entity == Some(bones[0])
            && errors[0].error.field() == "stiffness"
    );
    game.entity(bones[0]).insert(BolasChain::new(BoneChain::new([])));
    game.steps(2);
    assert!(game.bolas().ropes().count() == 1 && game.messages::<BolasError>().is_empty());
}
