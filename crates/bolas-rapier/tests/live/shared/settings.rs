//! What a preview reads from the world and the body.

use super::*;
use bolas::Doubt;

fn thrown() -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().translation(at(0.0, 2.0, 0.0)).linvel(at(3.0, 1.0, 1.0))
}

fn bouncy() -> ColliderBuilder {
    ColliderBuilder::ball(0.25).restitution(0.7)
}

/// The prediction, once Rapier has been seen to follow it within 1 mm.
#[track_caller]
fn followed(physics: &mut PhysicsWorld, ball: RigidBodyHandle, steps: usize) -> Prediction<f32, D> {
    let (path, unit) = (preview(physics, ball, steps), physics.integration_parameters.length_unit);
    let miss = worst(&misses(physics, ball, &path));
    assert!(miss < 1e-3 * unit, "missed by {miss}");
    path
}

#[test]
fn every_setting_of_the_world_and_the_body_is_read() {
    let changes: [Change; 11] = [
        |physics, _| physics.gravity = at(1.0, -20.0, 2.0),
        |physics, _| physics.integration_parameters.dt = 1.0 / 45.0,
        |physics, _| physics.integration_parameters.num_solver_iterations = 2,
        |physics, _| physics.integration_parameters.normalized_max_linear_velocity = 4.0,
        |physics, ball| physics.bodies[ball].set_additional_solver_iterations(6),
        |physics, ball| physics.bodies[ball].set_linear_damping(0.4),
        |physics, ball| physics.bodies[ball].set_angular_damping(3.0),
        |physics, ball| physics.bodies[ball].set_gravity_scale(1.7, true),
        |physics, ball| physics.bodies[ball].set_angvel(about_z(12.0), true),
        |physics, ball| physics.bodies[ball].set_translation(at(1.0, 1.5, 0.0), true),
        |physics, ball| {
            physics.bodies[ball].set_additional_mass(2.0, true);
            physics.bodies[ball].add_force(at(-3.0, -1.0, 2.0), true);
        },
    ];
    let fly = |change: Change| {
        let mut physics = level(floor().restitution(0.7));
        let (ball, _) = physics.insert(thrown(), bouncy());
        change(&mut physics, ball);
        let path = followed(&mut physics, ball, 120);
        assert!(path.hits()[0].exact);
        Vector::from(path.positions()[120])
    };
    let plain = fly(|_, _| {});
    for (index, change) in changes.into_iter().enumerate() {
        assert!(fly(change).distance(plain) > 2e-3, "change {index} should matter");
    }
}

#[test]
fn a_world_in_pixels_is_followed() {
    let mut physics = level(cuboid(at(900.0, 50.0, 900.0)).translation(at(0.0, 400.0, 0.0)));
    (physics.gravity, physics.integration_parameters.length_unit) = (at(0.0, 490.0, 0.0), 50.0);
    let body = thrown().translation(at(0.0, 200.0, 0.0)).linvel(at(150.0, -50.0, 0.0));
    let (ball, _) = physics.insert(body, ColliderBuilder::ball(12.0).restitution(1.0));
    assert!(followed(&mut physics, ball, 120).hits().len() >= 2);
}

#[test]
fn every_pair_of_combine_rules_is_followed() {
    use CoefficientCombineRule::*;
    let rules = [Average, Min, Multiply, Max, ClampedSum, GeometricMean];
    let ruled = |shape: ColliderBuilder, rule| {
        shape.restitution_combine_rule(rule).friction_combine_rule(rule)
    };
    for (own, other) in rules.into_iter().flat_map(|own| rules.map(|other| (own, other))) {
        let mut physics = level(ruled(floor(), other).restitution(0.15).friction(0.01));
        let (ball, _) = physics.insert(thrown(), ruled(bouncy(), own).friction(0.08));
        assert!(!followed(&mut physics, ball, 60).hits().is_empty());
    }
}

#[test]
fn what_rapier_lets_the_body_through_is_left_out() {
    let only = |group| InteractionGroups::all().with_memberships(group).with_filter(group);
    let shelf = || cuboid(at(9.0, 0.1, 9.0)).translation(at(0.0, 1.0, 0.0));
    let none = ActiveCollisionTypes::empty();
    for (shelf, shape) in [
        (shelf().sensor(true), bouncy()),
        (shelf().enabled(false), bouncy()),
        (
            shelf().collision_groups(only(Group::GROUP_1)),
            bouncy().collision_groups(only(Group::GROUP_2)),
        ),
        (shelf().solver_groups(only(Group::GROUP_1)), bouncy().solver_groups(only(Group::GROUP_2))),
        (shelf().active_collision_types(none), bouncy().active_collision_types(none)),
    ] {
        let mut physics = level(shelf);
        let ground = physics.insert_collider(floor(), None);
        let (ball, _) = physics.insert(thrown(), shape);
        physics.insert_collider(ColliderBuilder::ball(0.6).sensor(true).density(0.0), Some(ball));
        physics.step();
        let hit = followed(&mut physics, ball, 60).hits()[0];
        assert_eq!((collider_handle(hit.struck), hit.exact), (Some(ground), true));
    }
}

#[test]
fn a_filter_leaves_colliders_out_and_a_sensor_hits_nothing() {
    let mut physics = level(floor());
    let (ball, _) = physics.insert(thrown(), bouncy());
    let filtered = Preview::new(&physics, ball).unwrap().filter(&|_, _| false);
    assert!(filtered.predictor().predict(&filtered.shot()).unwrap().hits().is_empty());
    let (ghost, _) = physics.insert(thrown(), bouncy().sensor(true));
    assert!(followed(&mut physics, ghost, 60).hits().is_empty());
}

#[test]
fn a_body_is_previewed_before_it_is_inserted_or_let_go() {
    let (body, shape) =
        (thrown().rotation(about_z(1.0)).build(), bouncy().translation(at(0.5, 0.0, 0.0)).build());
    let mut physics = level(floor());
    let early = Preview::before_insert(&physics, &body, &shape).unwrap();
    let early = early.predictor().steps(90).predict(&early.shot()).unwrap();
    let (ball, _) = physics.insert(body, shape);
    physics.bodies[ball].set_body_type(RigidBodyType::KinematicVelocityBased, true);
    physics.bodies[ball].set_enabled(false);
    physics.step();
    assert_eq!(preview(&physics, ball, 90).positions(), early.positions());
    physics.bodies[ball].set_enabled(true);
    physics.bodies[ball].set_body_type(RigidBodyType::Dynamic, true);
    assert!(worst(&misses(&mut physics, ball, &early)) < 1e-3 && !early.hits().is_empty());
}

#[test]
fn a_platform_that_the_game_places_is_met_where_it_will_be() {
    let mut physics = PhysicsWorld::new();
    let lift = RigidBodyBuilder::kinematic_position_based().translation(at(-9.0, 0.0, 0.0));
    let (lift, _) = physics.insert(lift, cuboid(at(3.0, 0.3, 3.0)));
    let step = |physics: &mut PhysicsWorld| {
        let next = physics.bodies[lift].translation() + at(0.25, 0.0, 0.0);
        physics.bodies[lift].set_next_kinematic_translation(next);
        physics.step();
    };
    step(&mut physics);
    let (ball, _) = physics.insert(thrown(), bouncy());
    let path = preview(&physics, ball, 60);
    (0..60).for_each(|_| step(&mut physics));
    assert!(physics.bodies[ball].translation().distance(path.positions()[60].into()) < 1e-3);
    assert_eq!(path.hits().len(), 1);
}

#[test]
fn trust_ends_at_a_contact_that_cannot_be_exact() {
    let hooked = floor().active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
    let mut softer = level(floor());
    softer.integration_parameters.static_contact_softness.natural_frequency = 5.0;
    let mut loose = PhysicsWorld::new();
    loose.insert(RigidBodyBuilder::dynamic().gravity_scale(0.0), floor());
    for (index, (mut physics, body, shape)) in [
        (level(floor()), thrown().angvel(about_z(3.0)), cuboid(at(0.3, 0.1, 0.2))),
        (level(hooked), thrown(), bouncy()),
        (softer, thrown(), bouncy()),
        (loose, thrown(), bouncy()),
    ]
    .into_iter()
    .enumerate()
    {
        let cause = if index == 3 { Doubt::DynamicObstacle } else { Doubt::IdealBounce };
        let (body, _) = physics.insert(body, shape);
        let path = preview(&physics, body, 90);
        assert_eq!((path.doubt(), path.hits()[0].exact), (Some(cause), false));
        assert!((35..path.hits()[0].step).contains(&path.trusted_steps()));
        assert!(worst(&misses(&mut physics, body, &path)[..=path.trusted_steps()]) < 1e-3);
    }
}

#[test]
fn a_ball_that_cannot_turn_or_is_dominant_is_followed_and_trusted() {
    let mut platform = PhysicsWorld::new();
    platform.insert(RigidBodyBuilder::kinematic_velocity_based(), floor());
    // It lands after 0.71 s at 5.9 m/s, and with a restitution of 0.35 again 0.42 s later.
    for (mut physics, body, hits) in [
        (level(floor()), thrown().lock_rotations(), 2),
        (level(floor()), thrown().dominance_group(1), 2),
        (platform, thrown().dominance_group(1), 0),
    ] {
        let (body, _) = physics.insert(body, bouncy());
        let path = preview(&physics, body, 70);
        assert_eq!((path.doubt(), path.hits().len()), (None, hits));
        assert!(worst(&misses(&mut physics, body, &path)) < 1e-3);
    }
}

#[test]
fn a_body_does_not_fall_along_a_locked_axis() {
    let mut physics = PhysicsWorld::new();
    physics.gravity = at(2.0, -G, 1.0);
    let body = thrown().locked_axes(LockedAxes::TRANSLATION_LOCKED_Y);
    let (ball, _) = physics.insert(body, bouncy());
    assert!((followed(&mut physics, ball, 60).positions()[60][1] - 3.0).abs() < 1e-3);
}

#[test]
fn a_warm_preview_allocates_nothing() {
    let mut path = Prediction::new();
    for (name, shape) in shapes().into_iter().chain([("mesh", mesh()), ("field", heightfield())]) {
        let mut physics = level(shape);
        let (ball, _) = physics.insert(thrown().linvel(Vector::ZERO), bouncy());
        physics.step();
        let mut frame = || {
            let preview = Preview::new(&physics, ball).unwrap();
            preview.predictor().predict_into(&preview.shot(), &mut path).unwrap();
        };
        frame();
        assert_eq!(allocation_counter::measure(frame).count_total, 0, "{name}");
    }
}
