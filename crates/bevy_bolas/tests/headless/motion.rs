//! Steps, interpolation, and anchors that follow transforms.

use crate::*;
use bolas::Anchor;
use std::f32::consts::{FRAC_PI_2, TAU};

#[derive(Component)]
struct Mover;

fn sway(seconds: f32) -> f32 {
    0.3 * (TAU * seconds).sin()
}

fn swaying(time: Res<Time>, mut mover: Single<&mut Transform, With<Mover>>) {
    mover.translation.x = sway(time.elapsed_secs_f64() as f32);
}

fn walking(time: Res<Time>, mut mover: Single<&mut Transform, With<Mover>>) {
    mover.translation.x += 2.0 * time.delta_secs();
}

/// The speed of a rope's pin in each step.
#[derive(Resource, Default)]
struct Speeds(Vec<f32>);

fn note_speed(bolas: Res<BolasWorld<2>>, mut speeds: ResMut<Speeds>) {
    let ropes = bolas.ropes().map(|rope| bolas.rope(rope).unwrap());
    speeds.0.extend(ropes.map(|rope| rope.velocities().next().unwrap()[0]));
}

fn timed_game() -> Game<2> {
    let mut game = Game::<2>::new();
    game.init_resource::<Speeds>().add_systems(FixedUpdate, note_speed.after(BolasSystems::Step));
    game
}

#[test]
fn a_pendulum_has_the_textbook_period() {
    let mut game = Game::<3>::new();
    let rope = Rope::new(Vec3::ZERO, Vec3::new(0.0, -2.0, 0.1)).mass(0.01).weight(-1, 10.0);
    let rope = game.spawn((BolasRope(rope.damping(0.0)), Transform::from_xyz(3.0, 4.0, 5.0)));
    let (mut crossings, mut side) = (Vec::new(), true);
    for step in 0..500 {
        game.steps(1);
        if std::mem::replace(&mut side, game.tip(rope).z > 5.0) != side {
            crossings.push(step as f32 * DT);
        }
    }
    let period = (crossings[4] - crossings[0]) / 2.0;
    assert!((period / (TAU * (2.0025 / G).sqrt()) - 1.0).abs() < 0.01, "{period}");
}

#[test]
fn fixed_motion_gives_the_bits_of_a_world_stepped_by_hand_at_any_frame_rate() {
    let mut world = bolas::World::new([0.0, -G]).unwrap();
    let anchor = world.add_anchor(&Anchor::new([0.0, 0.0]).motion_share(0.7)).unwrap();
    let by_hand = world.add_rope(&level().0.anchor(anchor)).unwrap();
    for step in 1..=64 {
        world.move_anchor(anchor, [sway(step as f32 * DT), 0.0]).unwrap();
        world.step(DT).unwrap();
    }
    let by_hand: Vec<_> = world.rope(by_hand).unwrap().positions().map(vec).collect();

    for rate in [20, 60, 64, 144] {
        let mut game = Game::<2>::new();
        game.add_systems(FixedUpdate, swaying.before(BolasSystems::Step));
        let rope = game.spawn((level(), BolasAnchor::new().motion_share(0.7), Mover));
        (0..rate).for_each(|_| game.frame(1.0001 / rate as f32));
        assert_eq!(game.points(rope), by_hand, "at {rate} frames a second");
    }
}

#[test]
fn motion_made_once_a_frame_reaches_the_steps_evenly() {
    for rate in [24, 60, 144] {
        let mut game = timed_game();
        game.add_systems(Update, walking);
        game.spawn((hanging(), Mover));
        (0..rate).for_each(|_| game.frame(1.0 / rate as f32));
        let speeds = &game.world().resource::<Speeds>().0[8..];
        assert!(speeds.iter().all(|speed| (speed - 2.0).abs() < 0.01), "{rate}: {speeds:?}");
    }
}

#[test]
fn an_animated_bone_on_a_body_of_the_fixed_step_moves_evenly() {
    #[derive(Component)]
    struct Bone;
    let mut game = timed_game();
    game.add_systems(FixedPostUpdate, walking).add_systems(
        PostUpdate,
        (|time: Res<Time>, mut bone: Single<&mut Transform, With<Bone>>| {
            bone.translation.x = time.elapsed_secs();
        })
        .in_set(bevy::app::AnimationSystems),
    );
    game.spawn((Mover, Transform::default(), children![(Bone, hanging())]));
    (0..50).for_each(|_| game.frame(1.0 / 50.0));
    let speeds = &game.world().resource::<Speeds>().0[8..];
    assert!(speeds.iter().all(|speed| (speed - 3.0).abs() < 0.01), "{speeds:?}");
}

#[test]
fn a_slow_frame_does_not_whip_a_rope_and_the_rope_catches_up() {
    let mut game = timed_game();
    game.add_systems(Update, walking);
    let rope = game.spawn((hanging(), Mover));
    (0..90).for_each(|frame| game.frame(if frame == 20 { 0.2 } else { 1.0 / 60.0 }));
    let speeds = &game.world().resource::<Speeds>().0;
    assert!(speeds.iter().all(|speed| (-0.01..4.01).contains(speed)), "{speeds:?}");
    assert_near(game.points(rope)[0], game.get::<Transform>(rope).translation, 2.0 * 3.0 * DT);
}

#[test]
fn a_falling_rope_is_drawn_evenly_between_steps() {
    let mut game = Game::<2>::with(BolasPlugin::new(Vec2::ZERO));
    let rope = game.spawn(BolasRope(level().0.pins([]).damping(0.0)));
    for particle in game.rope(rope).particles().to_vec() {
        game.bolas_mut().set_velocity(particle, [0.0, -1.0]).unwrap();
    }
    game.steps(1);
    for frame in 1..30 {
        game.frame(1.0 / 240.0);
        let drawn = vec(game.rope(rope).drawn_positions().next().unwrap());
        assert_near(drawn, [0.0, -frame as f32 / 240.0, 0.0], 1e-4);
    }
}

#[test]
fn a_paused_rope_is_drawn_still() {
    #[derive(Resource)]
    struct Paused;
    let mut game = Game::<2>::new();
    game.configure_sets(FixedUpdate, BolasSystems::Step.run_if(not(resource_exists::<Paused>)));
    let rope = game.spawn(level());
    game.steps(10);
    let paused_at = game.points(rope);
    game.insert_resource(Paused);
    game.steps(1);
    for _ in 0..10 {
        game.frame(1.0 / 144.0);
        assert!(game.rope(rope).drawn_positions().map(vec).eq(paused_at.iter().copied()));
    }
}

#[test]
fn a_rope_starts_in_its_entitys_frame_under_any_parents() {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut game = Game::<3>::new();
    for _ in 0..20 {
        let mut random = || Vec3::from_array([(); 3].map(|()| dice.f32() * 4.0 - 2.0));
        let mut transform = || Transform {
            translation: random(),
            rotation: Quat::from_scaled_axis(random()),
            scale: Vec3::splat(random().x.abs() + 0.01),
        };
        let grandparent = game.spawn(transform());
        let parent = game.spawn((transform(), ChildOf(grandparent)));
        let (from, to) = (Vec3::X, Vec3::new(1.0, 2.0, 3.0));
        let rope = game.spawn((BolasRope(Rope::new(from, to)), transform(), ChildOf(parent)));
        let unscaled = game.get::<GlobalTransform>(rope).compute_transform().with_scale(Vec3::ONE);
        assert_near(game.tip(rope), unscaled * to, 1e-4);

        game.entity(grandparent).insert(transform());
        game.steps(3);
        let unscaled = game.get::<GlobalTransform>(rope).compute_transform().with_scale(Vec3::ONE);
        assert_near(game.points(rope)[0], unscaled * from, 1e-4);
        game.entity(grandparent).despawn();
    }
}

#[test]
fn a_mirrored_or_vanishing_parent_leaves_a_rope_upright() {
    let mut game = Game::<2>::new();
    let parents = [
        (Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)), -1.0),
        (Transform::from_rotation(Quat::from_rotation_y(TAU / 2.0)), -1.0),
        (Transform::from_scale(Vec3::ZERO), 0.0),
    ];
    for (parent, x) in parents {
        let parent = game.spawn(parent);
        let rope = game.spawn((hanging(), at(1.0, 0.0), ChildOf(parent)));
        assert_near(game.tip(rope), [x, -1.0, 0.0], 1e-5);
    }
    assert_eq!(game.messages::<BolasError>(), []);
}

#[test]
fn a_turning_parents_obstacle_pushes_a_rope_aside() {
    let mut game = Game::<2>::new();
    let rope = game.spawn(BolasRope(hanging().0.damping(5.0)));
    let arm = game.spawn(at(0.3, -1.5));
    let fist =
        game.spawn((BolasObstacle(Obstacle::ball(Vec2::Y * 0.5, 0.1)), at(0.0, 0.5), ChildOf(arm)));
    for step in 1..=64 {
        let turn = Quat::from_rotation_z(FRAC_PI_2 / 3.0 * step as f32 / 64.0);
        game.entity(arm).insert(at(0.3, -1.5).with_rotation(turn));
        game.steps(1);
    }
    game.steps(128);
    assert_near(game.obstacle_center(fist), [-0.2, -1.5 + 0.75_f32.sqrt(), 0.0], 1e-5);
    // It hangs from the ball's far side.
    assert!((game.tip(rope).x + 0.3).abs() < 0.03, "{}", game.tip(rope));
}

#[test]
fn an_obstacle_keeps_its_own_motion_while_its_entity_is_still() {
    let mut game = Game::<2>::new();
    let lift = Obstacle::ball(Vec2::ZERO, 0.1).velocity(Vec2::X);
    let lift = game
        .spawn((BolasObstacle(lift), Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2))));
    game.steps(64);
    assert_near(game.obstacle_center(lift), Vec3::Y, 1e-5);
}

#[test]
fn a_teleport_brings_the_childrens_ropes_and_sweeps_nothing() {
    for (mode, stays) in [(Teleport::Keep, true), (Teleport::Reset, false)] {
        let mut game = Game::<2>::new();
        let hero = game.spawn(BolasObstacle(Obstacle::ball(Vec2::Y * 5.0, 0.4)));
        let tail = game.spawn((level(), ChildOf(hero)));
        let twin = game.spawn((level(), at(0.0, -10.0)));
        let bystander = game.spawn((hanging(), at(50.0, 5.5)));
        game.steps(20);
        game.entity(hero).insert(at(100.0, 0.0));
        game.bolas_mut().teleport_entity(hero, mode);
        game.steps(2);
        let wanted = if stays { game.tip(twin) + Vec3::Y * 10.0 } else { Vec3::X };
        assert_near(game.tip(tail) - Vec3::X * 100.0, wanted, 0.01);
        assert_near(game.tip(bystander), [50.0, 4.5, 0.0], 1e-3);
        assert_near(game.obstacle_center(hero), [100.0, 5.0, 0.0], 1e-4);
    }
}

#[test]
fn changing_an_anchor_applies_without_restarting_its_rope() {
    let mut game = Game::<2>::new();
    game.add_systems(FixedUpdate, walking.before(BolasSystems::Step));
    let rope = game.spawn((hanging(), BolasAnchor::new(), Mover));
    let id = game.bolas().rope_of(rope);
    let trail = |game: &Game<2>| game.points(rope)[0].x - game.tip(rope).x;
    game.entity(rope).insert(BolasAnchor::new().motion_share(0.0));
    game.steps(16);
    assert!(trail(&game).abs() < 1e-3);
    game.entity(rope).remove::<BolasAnchor>();
    game.steps(128);
    assert!(trail(&game) > 0.005, "the air now holds it back");
    assert_eq!(game.bolas().rope_of(rope), id);
}

#[test]
fn both_dimensions_run_in_one_app() {
    let mut game = Game::<2>::with((BolasPlugin::<2>::default(), BolasPlugin::<3>::default()));
    let (rope, cloth) = (game.spawn(level()), game.spawn(curtain()));
    game.steps(64);
    let deep = game.world().resource::<BolasWorld<3>>();
    assert!(deep.cloth_of(cloth).is_some() && deep.rope_of(rope).is_none());
    assert_eq!((game.bolas().time(), deep.time()), (1.0, 1.0));
}

#[test]
fn a_runners_tail_does_not_feel_a_portal() {
    use bevy::ecs::schedule::ScheduleLabel;
    let portal = |time: Res<Time>,
                  mut bolas: ResMut<BolasWorld<2>>,
                  runner: Single<(Entity, &mut Transform), With<Mover>>| {
        let (entity, mut transform) = runner.into_inner();
        if time.elapsed_secs() > 0.5 && transform.translation.y == 0.0 {
            transform.translation.y = 10.0;
            bolas.teleport_entity(entity, Teleport::Keep);
        }
    };
    let schedules = [Update.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()];
    for (runs_in, jumps_in) in schedules.into_iter().flat_map(|a| schedules.map(|b| (a, b))) {
        let mut game = timed_game();
        game.add_systems(runs_in, walking.before(BolasSystems::Step));
        game.add_systems(jumps_in, portal.before(BolasSystems::Step));
        let rope = game.spawn((hanging(), Mover));
        (0..60).for_each(|_| game.frame(1.0 / 60.0));
        assert_eq!(game.points(rope)[0].y, 10.0);
        let speeds = &game.world().resource::<Speeds>().0[8..];
        assert!(
            speeds.iter().all(|speed| (speed - 2.0).abs() < 0.01),
            "{runs_in:?} {jumps_in:?}: {speeds:?}"
        );
    }
}
