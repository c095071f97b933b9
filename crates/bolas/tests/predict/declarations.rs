//! What a game can declare about its body, its obstacles and its engine.

use crate::{RULED, assert_near, ball, distance, engine, floor, fly, seeded, unit};
use bolas::{Combine, Doubt, Obstacle, Shot, World};
use proptest::prelude::*;

const DOWN: [f64; 2] = [0.0, -10.0];

#[test]
fn a_rough_bounce_leaves_the_share_of_speed_that_the_inertia_implies() {
    // Angular momentum about the contact is kept, so a ball rolls off at v / (1 + I / m r²).
    let ground = [Obstacle::plane([0.0; 2], [0.0, 1.0])];
    let rough = ball([0.0, 0.5], [1.0, -5.0]).friction(10.0);
    let bodies = [
        (rough, 2.0 / 3.0),
        (rough.inertia(0.0625), 0.5),
        (rough.fixed_rotation(true).spin(9.0), 0.0),
    ];
    for name in ["ideal", "chipmunk", "godot-physics"] {
        for (shot, share) in bodies {
            let shot =
                if name == "godot-physics" { shot.damping(0.0).angular_damping(0.0) } else { shot };
            let path = fly(&engine(name, [0.0; 2]).length_unit(unit(name)), &ground, shot, 30);
            assert_near([path.velocities()[30][0]], [share], 1e-6);
            assert_eq!(path.doubt(), None, "{name}");
        }
    }
}

#[test]
fn the_later_of_two_combine_rules_wins() {
    let shot = ball([0.0, 1.0], [0.0, -5.0]).restitution(0.4);
    let (engine, floor) = (engine("rapier", [0.0; 2]), floor().restitution(0.8));
    for (shot, floor, restitution) in [
        (shot.restitution_combine(Combine::Max), floor.clone(), 0.8),
        (shot, floor.clone().restitution_combine(Combine::Min), 0.4),
        (
            shot.restitution_combine(Combine::Min),
            floor.clone().restitution_combine(Combine::Multiply),
            0.32,
        ),
        (shot.friction_combine(Combine::Max), floor, 0.6),
    ] {
        assert_near(
            fly(&engine, &[floor], shot, 60).velocities()[60],
            [0.0, 5.0 * restitution],
            1e-9,
        );
    }
}

#[test]
fn each_engine_mixes_restitutions_by_its_own_law() {
    let shot = ball([0.0, 1.0], [0.0, -5.0]).restitution(0.4).damping(0.0);
    for (name, restitution) in [("havok", 0.8), ("cannon", 0.32), ("phaser-arcade", 0.4)] {
        let path = fly(&engine(name, [0.0; 2]), &[floor().restitution(0.8)], shot, 60);
        assert_near(path.velocities()[60], [0.0, 5.0 * restitution], 1e-9);
    }
}

#[test]
fn havok_takes_the_smaller_friction_and_cannon_the_product() {
    // A ball that cannot turn loses the friction times its change of normal speed.
    let shot = ball([0.0, 1.0], [5.0, -5.0]).restitution(1.0).friction(0.5).fixed_rotation(true);
    for (name, friction) in [("havok", 0.2), ("cannon", 0.1)] {
        let floor = floor().restitution(1.0).friction(0.2);
        let path = fly(&engine(name, [0.0; 2]), &[floor], shot.damping(0.0), 60);
        assert_near(path.velocities()[60], [5.0 - friction * 10.0, 5.0], 1e-9);
    }
}

#[test]
fn a_slow_ball_bounces_only_above_the_rebound_threshold() {
    for name in ["planck", "box2d-3.1", "physx"] {
        let rebound = |threshold: f64| {
            let engine = engine(name, [0.0; 2]).rebound_threshold(threshold);
            fly(&engine, &[floor()], ball([0.0, 0.4], [0.0, -0.5]), 40).velocities()[40]
        };
        assert_near(rebound(0.4), [0.0, 0.3], 1e-9);
        assert_near(rebound(0.6), [0.0, 0.0], 1e-3);
    }
}

#[test]
fn discrete_collisions_follow_planck_with_continuous_physics_off() {
    let engine = engine("box2d-2.4", [0.0, -9.81]).dt(0.02).continuous(false);
    let shot = ball([0.0, 5.0], [3.0, -12.0]).restitution(0.8).friction(0.4);
    assert_near(fly(&engine, &[floor()], shot, 60).positions()[60], [1.915, 7.200], 1e-3);
}

#[test]
fn a_fast_ball_passes_through_a_thin_wall_only_if_it_is_not_swept() {
    let (wall, shot) = ([Obstacle::cuboid([1.5, 0.0], [0.05, 9.0])], ball([0.0; 2], [60.0, 0.0]));
    for name in &RULED[..4] {
        let end =
            |on| fly(&engine(name, [0.0; 2]).continuous(on), &wall, shot, 10).positions()[10][0];
        assert!(end(true) < 1.5 && end(false) > 9.9, "{name}");
    }
    let unknown = fly(&engine("godot-physics", [0.0; 2]).continuous(true), &wall, shot, 10);
    assert_eq!(unknown.doubt(), Some(Doubt::IdealBounce));
}

#[test]
fn trust_ends_before_a_dynamic_obstacle_is_touched_and_a_snapshot_keeps_that() {
    let crate_ =
        Obstacle::cuboid([3.0, 0.0], [0.5, 0.5]).dynamic(true).friction_combine(Combine::Max);
    let mut world = World::new([0.0; 2]).unwrap();
    world.obstacles_mut().add(&crate_).unwrap();
    let mut restored = World::new([0.0; 2]).unwrap();
    restored.restore(&world.save()).unwrap();
    for name in RULED.into_iter().chain(["ideal", "matter", "phaser-arcade", "godot-physics"]) {
        let engine = engine(name, [0.0; 2]).length_unit(unit(name));
        let shot = ball([0.0; 2], [6.0, 0.0]).damping(if name == "chipmunk" { 1.0 } else { 0.0 });
        let path =
            bolas::Predictor::new(&engine).obstacles(restored.obstacles()).predict(&shot).unwrap();
        // It touches after 22.5 steps, and some engines notice a step later.
        assert_eq!(
            (path.doubt(), path.hits()[0].exact),
            (Some(Doubt::DynamicObstacle), false),
            "{name}"
        );
        assert!((21..=23).contains(&path.trusted_steps()), "{name}");
        let last = path.trusted_steps();
        assert_near(path.positions()[last], [0.1 * last as f64, 0.0], 1e-9);
    }
}

#[test]
fn phaser_drags_and_limits_each_axis_by_itself() {
    let (engine, shot) = (engine("phaser-arcade", [0.0; 2]), Shot::new([0.0; 2], [300.0, 400.0]));
    let after_a_second = |shot: Shot<f64, 2>| shot.flight(&engine).unwrap().velocity(60);
    assert_near(after_a_second(shot.axis_deceleration([100.0, 0.0])), [200.0, 400.0], 1e-9);
    assert_near(after_a_second(shot.axis_damping([0.0, 0.25])), [300.0, 100.0], 1e-9);
    assert_near(after_a_second(shot.max_velocity([350.0, 250.0])), [300.0, 250.0], 1e-9);
    let both = shot.damping(0.5).axis_deceleration([1.0, 0.0]).flight(&engine);
    assert_eq!(both.unwrap_err().field(), "axis_deceleration");
}

#[test]
fn the_newer_names_fly_as_their_engines_do() {
    let x = |name, speed, damping, step| {
        let shot = Shot::new([0.0; 3], [speed, 0.0, 0.0]).damping(damping);
        [shot.flight(&engine(name, [0.0; 3])).unwrap().position(step)[0]]
    };
    assert_near(x("godot-jolt", 900.0, 0.1, 60), [476.19], 0.01);
    assert_near(x("rapier-js-0.19", 600.0, 0.0, 60), [600.0], 1e-9);
    assert_near(x("defold", 8.0, 0.5, 120), [8.61], 0.01);
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Whichever way a body has turned, it is inside the ball through its corners.
    #[test]
    fn a_box_or_a_capsule_is_trusted_until_a_corner_could_touch_and_no_longer(
        name in prop::sample::select([&RULED[..], &["ideal", "godot-physics"]].concat()),
        (half, radius) in (prop::array::uniform2(0.05..0.6), prop::sample::select(vec![0.0, 0.2])),
        (x, velocity) in (-2.0..2.0, prop::array::uniform2(-3.0..3.0)),
    ) {
        let shot = Shot::new([x, 4.0], velocity).half_extents(half).radius(radius);
        let path = fly(&engine(name, DOWN), &[floor(), Obstacle::ball([0.0, 1.0], 0.3)], shot, 120);
        let reach = radius + distance(half, [0.0; 2]);
        let gap = |at: &[f64; 2]| at[1].min(distance(*at, [0.0, 1.0]) - 0.3) - reach;
        let last = path.trusted_steps();
        prop_assert_eq!(path.doubt(), Some(Doubt::BodyShape));
        prop_assert!(path.positions()[..=last].iter().all(|at| gap(at) > 0.0));
        let stride = distance(path.velocities()[last], [0.0; 2]) / 60.0;
        prop_assert!(gap(&path.positions()[last]) < stride + 0.03);
    }

    #[test]
    fn a_ball_never_sinks_into_a_gap_that_is_narrower_than_itself(
        name in prop::sample::select(vec!["ideal", "physx"]),
        (kind, width, tilt) in (0..3, 0.3..0.499_f64, 0.002..0.3_f64),
        (x, speed, restitution, friction) in (-0.1..0.1, 0.0..20.0_f64, 0.0..0.9, 0.0..1.0),
    ) {
        let side = |sign: f64| match kind {
            0 => Obstacle::ball([sign * (width / 2.0 + 1.0), 0.0], 1.0),
            1 => Obstacle::cuboid([sign * (width / 2.0 + 99.0), -1.0], [99.0, 1.0]),
            _ => Obstacle::plane([sign * 0.25, 0.0], [-sign, tilt]),
        };
        let shot = ball([x * tilt, 2.0], [0.0, -speed]).restitution(restitution).friction(friction);
        let path = fly(&engine(name, DOWN), &[side(-1.0), side(1.0)], shot, 240);
        for &[x, y] in path.positions() {
            let beyond = x.abs() - width / 2.0;
            let clearance = match kind {
                0 => distance([beyond, y], [1.0, 0.0]) - 1.0,
                1 => distance([beyond.min(0.0), y.max(0.0)], [0.0; 2]),
                _ => (0.25 - x.abs() + tilt * y) / distance([1.0, tilt], [0.0; 2]),
            };
            // A thousandth of the radius is less than can be seen.
            prop_assert!(clearance > 0.25 * 0.999, "{clearance} at {x}, {y}");
        }
    }
}
