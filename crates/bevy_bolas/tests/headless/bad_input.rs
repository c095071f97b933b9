//! Bad input is reported once, by name, and harms nothing.

use crate::*;

type Fault = (Option<Entity>, &'static str, &'static str);

/// What some frames report.
fn faults(game: &mut Game<2>) -> Vec<Fault> {
    let mut errors = game.messages::<BolasError>();
    for _ in 0..4 {
        game.steps(1);
        errors.extend(game.messages());
    }
    errors.iter().map(|it| (it.entity, it.component, it.error.field())).collect()
}

#[track_caller]
fn assert_refused(game: &mut Game<2>, bundle: impl Bundle, component: &str, field: &str) {
    let entity = game.spawn(bundle);
    assert_eq!(faults(game), [(Some(entity), component, field)]);
}

#[test]
fn each_component_names_its_field() {
    let game = &mut Game::<2>::new();
    let rope = game.spawn(hanging());
    assert_refused(game, BolasRope(level().0.mass(-1.0)), "BolasRope", "mass");
    assert_refused(game, BolasRope(Rope::new(Vec2::NAN, Vec2::X)), "BolasRope", "from");
    let cloth = Cloth::grid(Vec2::ZERO, Vec2::X, Vec2::Y, [1, 5]);
    assert_refused(game, (BolasCloth(cloth), ClothMesh::default()), "BolasCloth", "resolution");
    let ball = Obstacle::ball(Vec2::ZERO, f32::NAN);
    assert_refused(game, BolasObstacle(ball), "BolasObstacle", "radius");
    assert_refused(game, BolasAnchor::new().motion_share(2.0), "BolasAnchor", "motion_share");
    assert_refused(game, HoldsParticle::new(rope, 99), "HoldsParticle", "index");
    assert_refused(game, FollowsParticle::new(rope, i32::MIN), "FollowsParticle", "index");
    let mesh = RopeMesh::<2>::ribbon(Skin::new().per_segment(0));
    assert_refused(game, (level(), mesh), "RopeMesh", "per_segment");
    let guide = AimGuide::new(Engine::ideal(), Shot::new(Vec2::ZERO, Vec2::INFINITY));
    assert_refused(game, guide, "AimGuide", "velocity");
    assert_refused(game, (level(), at(f32::NAN, 0.0)), "Transform", "position");
    assert_refused(game, (level(), Transform::from_rotation(Quat::NAN)), "Transform", "rotation");
    assert_near(game.tip(rope), Vec3::NEG_Y, 1e-3);
}

#[test]
fn a_refused_change_leaves_the_old_rope_until_it_is_mended() {
    let mut game = Game::<2>::new();
    let rope = game.spawn(hanging());
    for _ in 0..2 {
        let id = game.bolas().rope_of(rope);
        game.entity(rope).insert(BolasRope(hanging().0.segments(0)));
        assert_eq!(faults(&mut game), [(Some(rope), "BolasRope", "segments")]);
        assert_eq!(game.bolas().rope_of(rope), id);
        game.entity(rope).insert(hanging());
        assert_eq!(faults(&mut game), []);
        assert_ne!(game.bolas().rope_of(rope), id);
    }
}

#[test]
fn a_rope_waits_out_a_bad_transform() {
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        let mut game = Game::<2>::new();
        let rope = game.spawn((hanging(), RopeMesh::<2>::ribbon(Skin::new())));
        game.entity(rope).insert(at(bad, 0.0));
        assert_eq!(faults(&mut game), [(Some(rope), "Transform", "position")]);
        assert_near(game.tip(rope), Vec3::NEG_Y, 1e-3);
        game.entity(rope).insert(at(0.01, 0.0));
        assert_eq!(faults(&mut game), []);
        assert_near(game.points(rope)[0], [0.01, 0.0, 0.0], 1e-6);
    }
}

#[test]
fn a_refused_guide_shows_no_stale_path() {
    let mut game = Game::<2>::new();
    let guide = game.spawn(AimGuide::new(Engine::ideal(), Shot::new(Vec2::ZERO, Vec2::X)));
    assert_eq!(game.get::<AimGuide<2>>(guide).prediction().positions().len(), 241);
    game.entity(guide).get_mut::<AimGuide<2>>().unwrap().engine = Engine::ideal().dt(-1.0);
    assert_eq!(faults(&mut game), [(Some(guide), "AimGuide", "dt")]);
    assert!(game.get::<AimGuide<2>>(guide).prediction().positions().is_empty());
}

#[test]
fn the_plugin_and_the_timestep_are_checked_too() {
    let mut game = Game::<2>::with(BolasPlugin::new(Vec2::NAN));
    let [error] = &game.messages::<BolasError>()[..] else { panic!("one error") };
    assert!(error.to_string().starts_with("BolasPlugin: `gravity` must"), "{error}");

    game.insert_resource(Time::<Fixed>::from_duration(Duration::from_nanos(1)));
    game.frame(3e-9);
    let errors = game.messages::<BolasError>();
    assert!(errors.iter().map(|it| (it.component, it.error.field())).eq([("Time<Fixed>", "dt")]));
}
