//! Aim guides.

use crate::*;
use bolas::{Ending, Fields, Region, Struck};

fn path<const D: usize>(game: &Game<D>, guide: Entity) -> &bolas::Prediction<f32, D> {
    game.get::<AimGuide<D>>(guide).prediction()
}

#[test]
fn a_guide_matches_a_body_that_the_game_steps_from_the_muzzle() {
    #[derive(Component)]
    struct Velocity(Vec3);
    let mut game = Game::<3>::new();
    game.add_systems(
        FixedUpdate,
        |time: Res<Time>, ball: Single<(&mut Transform, &mut Velocity)>| {
            let (mut transform, mut velocity) = ball.into_inner();
            velocity.0.y -= G * time.delta_secs();
            transform.translation += velocity.0 * time.delta_secs();
        },
    );
    let tank = game.spawn(at(5.0, 1.0).looking_to(Vec3::X, Vec3::Y));
    let launch = Vec3::new(3.0, 8.0, 1.0);
    let engine = Engine::named("verlet").unwrap().dt(DT);
    let guide = game.spawn((AimGuide::new(engine, Shot::new(Vec3::NEG_Z, launch)), ChildOf(tank)));
    let ball = game.spawn((at(6.0, 1.0), Velocity(launch)));
    for step in 0..100 {
        let real = game.get::<Transform>(ball).translation;
        assert_near(vec(path(&game, guide).positions()[step]), real, 1e-4);
        game.steps(1);
    }
}

#[test]
fn a_guide_hits_entities_and_follows_changes_within_the_frame() {
    let mut game = Game::<2>::new();
    let floor =
        game.spawn((BolasObstacle(Obstacle::plane(Vec2::ZERO, Vec2::Y)), at(0.0, -G / 2.0)));
    let guide = AimGuide::new(Engine::ideal(), Shot::new(Vec2::ZERO, Vec2::X));
    let guide = game.spawn(guide.predictor(|predictor| predictor.max_bounces(0)));
    for speed in [2.0, 7.0] {
        let mut entity = game.entity(guide);
        entity.get_mut::<AimGuide<2>>().unwrap().shot = Shot::new(Vec2::ZERO, Vec2::X * speed);
        game.frame(0.0);
        let (hit, ending) = (path(&game, guide).hits()[0], path(&game, guide).ending());
        assert_near(vec(hit.point), [speed, -G / 2.0, 0.0], 1e-3);
        let Struck::Obstacle(obstacle) = hit.struck else { panic!("{hit:?}") };
        assert_eq!((game.bolas().entity_of_obstacle(obstacle), ending), (Some(floor), Ending::Hit));
    }
    game.entity(floor).despawn();
    game.frame(0.0);
    assert_eq!(path(&game, guide).hits(), []);
}

#[test]
fn a_guide_feels_its_fields() {
    let mut game = Game::<2>::new();
    let updraught = Fields::new().region(Region::ball(Vec2::ZERO, 100.0, Vec2::Y * G));
    let guide = AimGuide::new(Engine::ideal(), Shot::new(Vec2::ZERO, Vec2::X)).fields(updraught);
    let guide = game.spawn(guide);
    assert_near(vec(path(&game, guide).positions()[60]), Vec3::X, 1e-4);
}
