//! Rapier's bodies on ropes and cloth, against closed forms.

use super::*;
use bolas::Rope;
use std::f32::consts::TAU;

const HALF: f32 = 0.4;

fn add_crate(game: &mut Game, body: RigidBodyBuilder, mass: f32) -> RigidBodyHandle {
    game.physics.insert(body, cuboid(Vector::splat(HALF)).mass(mass)).0
}

fn dynamic(at: Vector) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().translation(at)
}

/// A crate whose top hangs from the origin on a rope, both at an angle from the vertical.
fn hang(game: &mut Game, length: f32, angle: f32, mass: f32) -> (RopeId, RigidBodyHandle) {
    let way = at(angle.sin(), -angle.cos(), 0.0);
    let body = add_crate(game, dynamic(way * (length + HALF)).rotation(about_z(angle)), mass);
    let rope = Rope::new(Vector::ZERO, way * length).mass(0.2).damping(0.0);
    let rope = game.world.add_rope(&rope).unwrap();
    game.tie(rope, -1, body);
    (rope, body)
}

/// Measured to where Rapier has the point of the body that the rope's end is tied to.
fn stretch(game: &Game, rope: RopeId, body: RigidBodyHandle, knot: Vector) -> f32 {
    let (view, knot) =
        (game.world.rope(rope).unwrap(), *game.physics.bodies[body].position() * knot);
    let gap = knot.distance(*game.points(rope).last().unwrap());
    (view.length() + gap) / view.rest_length() - 1.0
}

/// The period of a swing of 12 seconds, its worst stretch, and the share of its width that is left.
fn swing(game: &mut Game, rope: RopeId, body: RigidBodyHandle) -> [f32; 3] {
    let (dt, mut sides, mut stretches) = (game.physics.integration_parameters.dt, vec![], vec![]);
    for _ in 0..(12.0 / dt) as usize {
        game.run(1);
        sides.push(game.physics.bodies[body].translation().x);
        stretches.push(stretch(game, rope, body, Vector::Y * HALF).abs());
    }
    let rises = sides.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<_> =
        rises.map(|(step, pair)| step as f32 + pair[0] / (pair[0] - pair[1])).collect();
    let period = (times[times.len() - 1] - times[0]) / (times.len() - 1) as f32 * dt;
    [period, worst(&stretches), worst(&sides[sides.len() * 5 / 8..]) / sides[0]]
}

/// The slow mode of a rigid body on a light string, lengthened for the width of the swing.
fn period_of(length: f32, angle: f32, gravity: f32) -> f32 {
    let gyration = 2.0 / 3.0 * HALF * HALF;
    let sum = length + HALF + gyration / HALF;
    let equivalent = (sum + (sum * sum - 4.0 * length * gyration / HALF).sqrt()) / 2.0;
    let width = 1.0 + angle.powi(2) / 16.0 + 11.0 * angle.powi(4) / 3072.0;
    TAU * (equivalent / gravity).sqrt() * width
}

#[test]
fn a_100_kg_crate_swings_with_the_right_period_and_does_not_stretch_its_rope() {
    for angle in [0.15, 1.0] {
        let mut game = Game::new(PhysicsWorld::new());
        let (rope, body) = hang(&mut game, 3.0, angle, 100.0);
        let ([period, stretch, kept], wanted) =
            (swing(&mut game, rope, body), period_of(3.0, angle, G));
        println!(
            "{D}D from {angle}: period {period} against {wanted}, stretch {stretch}, kept {kept}"
        );
        assert!((period / wanted - 1.0).abs() < 0.003 && stretch < 0.001);
        assert!((0.97..1.001).contains(&kept));
    }
}

#[test]
fn a_swing_follows_the_settings_of_the_world_and_the_body() {
    let changes: [(f32, Change); 5] = [
        (2.0, |physics, _| physics.gravity *= 2.0),
        (1.0, |physics, _| physics.integration_parameters.dt = 1.0 / 30.0),
        (1.0, |physics, _| physics.integration_parameters.num_solver_iterations = 1),
        (3.0, |physics, body| physics.bodies[body].set_gravity_scale(3.0, true)),
        (2.0, |physics, body| physics.bodies[body].add_force(at(0.0, -100.0 * G, 0.0), true)),
    ];
    for (index, (weight, change)) in changes.into_iter().enumerate() {
        let mut game = Game::new(PhysicsWorld::new());
        let (rope, body) = hang(&mut game, 3.0, 0.15, 100.0);
        change(&mut game.physics, body);
        let [period, stretch, kept] = swing(&mut game, rope, body);
        let tension = game.world.rope(rope).unwrap().tensions().last().unwrap();
        assert!((tension / (100.0 * weight * G) - 1.0).abs() < 0.03, "{index}: {tension}");
        let error = period / period_of(3.0, 0.15, weight * G) - 1.0;
        assert!(
            error.abs() < 0.005 && stretch < 0.001 && kept < 1.01,
            "{index}: {error} {stretch} {kept}"
        );
    }
}

#[test]
fn a_crate_that_is_tied_by_a_corner_comes_to_hang_below_it() {
    let mut game = Game::new(PhysicsWorld::new());
    let corner = at(HALF, HALF, HALF);
    let body = dynamic(at(0.0, -2.0, 0.0) - corner).linear_damping(1.5).angular_damping(1.5);
    let body = add_crate(&mut game, body, 100.0);
    let rope = game.world.add_rope(&Rope::new(Vector::ZERO, at(0.0, -2.0, 0.0))).unwrap();
    game.tie(rope, -1, body);
    for _ in 0..500 {
        game.run(1);
        assert!(stretch(&game, rope, body, corner) < 0.005);
    }
    let center = game.physics.bodies[body].translation();
    assert!(center.distance(at(0.0, -2.0 - corner.length(), 0.0)) < 0.01, "{center}");
    let tension = game.world.rope(rope).unwrap().tensions().last().unwrap();
    assert!((tension / (100.0 * G) - 1.0).abs() < 0.01);
}

#[test]
fn a_knot_stays_put_when_a_new_collider_moves_the_centre_of_mass() {
    let mut game = Game::new(PhysicsWorld::new());
    let (rope, body) = hang(&mut game, 2.0, 0.0, 50.0);
    game.physics.bodies[body].set_angular_damping(6.0);
    game.physics.bodies[body].set_linear_damping(2.0);
    game.run(10);
    let lump = ColliderBuilder::ball(0.2).mass(50.0).translation(at(0.8, -0.4, 0.3));
    game.physics.insert_collider(lump, Some(body));
    game.run(400);
    assert!(stretch(&game, rope, body, Vector::Y * HALF) < 1e-3);
    let below = 2.0 + at(0.4, 0.6, 0.15).length();
    assert!(game.physics.bodies[body].center_of_mass().distance(at(0.0, -below, 0.0)) < 0.01);
}

#[test]
fn a_body_that_may_not_turn_swings_as_a_point() {
    let mut game = Game::new(PhysicsWorld::new());
    let knot = at(3.0 * 0.1_f32.sin(), -3.0 * 0.1_f32.cos(), 0.0);
    let body = add_crate(&mut game, dynamic(knot - Vector::Y * HALF).lock_rotations(), 100.0);
    let rope = game.world.add_rope(&Rope::new(Vector::ZERO, knot).mass(0.2)).unwrap();
    game.tie(rope, -1, body);
    let [period, stretch, _] = swing(&mut game, rope, body);
    assert!((period / (TAU * (3.0 / G).sqrt()) - 1.0).abs() < 0.003 && stretch < 0.001);
}

#[test]
fn a_crate_sleeps_under_a_slack_rope_and_wakes_when_that_is_reeled_in() {
    let mut game = Game::new(level(floor()));
    let body = add_crate(&mut game, dynamic(at(0.0, HALF, 0.0)), 100.0);
    let rope = Rope::new(at(2.0, 3.0, 0.0), at(0.0, 2.0 * HALF, 0.0)).length(3.5).damping(2.0);
    let rope = game.world.add_rope(&rope.mass(0.5)).unwrap();
    game.tie(rope, -1, body);
    game.run(240);
    assert!(game.physics.bodies[body].is_sleeping());

    game.physics.bodies[body].set_linear_damping(1.0);
    game.world.reel(game.world.rope(rope).unwrap().particle(0).unwrap(), 1.0, 1.0).unwrap();
    for _ in 0..480 {
        game.run(1);
        assert!(stretch(&game, rope, body, Vector::Y * HALF) < 0.005);
    }
    assert!(game.physics.bodies[body].translation().distance(at(2.0, 2.0 - HALF, 0.0)) < 0.1);
}

#[test]
fn a_kinematic_body_drags_a_crate_with_the_force_of_its_friction() {
    let mut game = Game::new(level(floor()));
    let body = add_crate(&mut game, dynamic(at(0.0, HALF, 0.0)), 100.0);
    let truck = RigidBodyBuilder::kinematic_position_based().translation(at(4.0, HALF, 0.0));
    let truck = add_crate(&mut game, truck, 1.0);
    let rope = Rope::new(at(4.0 - HALF, 0.2, 0.0), at(HALF, 0.2, 0.0)).pins([]).mass(0.2);
    let rope = game.world.add_rope(&rope).unwrap();
    game.tie(rope, 0, truck);
    game.tie(rope, -1, body);
    let stand_in = game.coupling.add_body(&mut game.world, &game.physics, body).unwrap();
    let mut pulls = vec![];
    for step in 0..180 {
        let next =
            game.physics.bodies[truck].translation() + at(step.min(60) as f32 / 3600.0, 0.0, 0.0);
        game.physics.bodies[truck].set_next_kinematic_translation(next);
        game.run(1);
        assert!(stretch(&game, rope, body, at(HALF, 0.2 - HALF, 0.0)) < 0.005);
        assert!(game.points(rope)[0].distance(next + at(-HALF, 0.2 - HALF, 0.0)) < 2e-3);
        pulls.push(game.world.body(stand_in).unwrap().impulse().linear[0]);
    }
    let pull = pulls[120..].iter().sum::<f32>();
    assert!((pull / (0.5 * 100.0 * G) - 1.0).abs() < 0.02, "{pull}");
}

#[test]
fn two_crates_over_a_pulley_accelerate_as_atwood_says() {
    let mut game = Game::new(level(post(0.6).friction(0.0)));
    let radius = 0.621;
    let side = |x: f32| (1..=30).map(move |down| at(x, -0.1 * down as f32, 0.0));
    let top = (0..=20).map(|part| TAU * part as f32 / 40.0);
    let top = top.map(|angle| at(-angle.cos(), angle.sin(), 0.0) * radius);
    let rope = Rope::through(side(-radius).rev().chain(top).chain(side(radius)));
    let rope = game.world.add_rope(&rope.pins([]).mass(0.2).radius(0.02).damping(0.0)).unwrap();
    let [_, heavy] = [(0, -radius, 40.0), (-1, radius, 60.0)].map(|(end, x, mass)| {
        let body = add_crate(&mut game, dynamic(at(x, -3.0 - HALF, 0.0)), mass);
        game.tie(rope, end, body);
        body
    });
    let [a, b, c] = [10, 30, 30].map(|steps| {
        game.run(steps);
        game.physics.bodies[heavy].translation().y
    });
    let fall = (2.0 * b - a - c) / 0.25;
    assert!((fall / (0.2 * G) - 1.0).abs() < 0.03, "{fall}");
}

#[test]
fn a_crate_falls_freely_once_it_is_cut_down_or_removed() {
    for cuts in [true, false] {
        let mut game = Game::new(PhysicsWorld::new());
        let (rope, body) = hang(&mut game, 3.0, 0.0, 100.0);
        game.run(200);
        match cuts {
            true => drop(game.world.cut(rope, 10).unwrap()),
            false => game.coupling.remove_body(&mut game.world, body).unwrap(),
        }
        game.run(30);
        let speed = -game.physics.bodies[body].linvel().y;
        // Rapier's velocity is that of a moment within the step.
        assert!((speed - 0.5 * G).abs() < G / 120.0, "{cuts}: {speed}");
    }
}

#[test]
fn a_body_that_nothing_holds_moves_as_if_it_had_not_been_added() {
    let ends = [false, true].map(|adds| {
        let mut game = Game::new(PhysicsWorld::new());
        let body = dynamic(Vector::ZERO).linear_damping(0.2);
        let shape = cuboid(at(0.5, 0.2, 0.3)).mass(10.0).translation(at(0.1, 0.2, 0.0));
        let (body, _) =
            game.physics.insert(body.angvel(about_z(4.0)).rotation(about_z(3.1)), shape);
        if adds {
            game.coupling.add_body(&mut game.world, &game.physics, body).unwrap();
        }
        for step in 0..30 {
            let own = &mut game.physics.bodies[body];
            // A stand-in's first step is of first order, and would overshoot a fall.
            own.set_gravity_scale(if step == 0 { 0.0 } else { 0.3 }, true);
            own.add_force(at(7.0, -3.0, 5.0) * ((step + 3) % 7 - 3) as f32 * 10.0, true);
            own.apply_impulse_at_point(at(0.1, 0.2, 0.3), at(0.3, 0.0, 0.0), true);
            game.run(1);
        }
        *game.physics.bodies[body].position() * Vector::ONE
    });
    assert!(ends[0].distance(ends[1]) < 1e-4, "{ends:?}");
}

#[test]
fn a_warm_step_allocates_nothing() {
    let mut game = Game::new(level(mesh().translation(at(0.0, -6.0, 0.0))));
    let (_, body) = hang(&mut game, 3.0, 0.5, 100.0);
    let lying = Rope::new(at(-2.0, -5.3, 0.1), at(2.0, -5.3, 0.1)).pins([]).sleeps(false);
    game.world.add_rope(&lying).unwrap();
    game.run(240);
    for _ in 0..20 {
        // Rapier itself allocates to note the first change to a body in each step.
        game.physics.bodies[body].wake_up(true);
        let step = || game.coupling.step(&mut game.world, &mut game.physics).unwrap();
        assert_eq!(allocation_counter::measure(step).count_total, 0);
        game.physics.step();
    }
}
