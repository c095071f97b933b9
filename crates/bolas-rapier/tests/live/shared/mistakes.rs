//! Stale handles and bad input.

use super::*;
use bolas::{ErrorKind, Rope};

fn game_with_a_ball() -> (Game, RopeId, RigidBodyHandle) {
    let mut game = Game::new(level(floor()));
    let body = RigidBodyBuilder::dynamic().translation(at(0.0, 1.0, 0.0));
    let (ball, _) = game.physics.insert(body, ColliderBuilder::ball(0.2));
    let rope = game.world.add_rope(&Rope::new(at(0.0, 3.0, 0.0), at(0.0, 1.2, 0.0))).unwrap();
    (game, rope, ball)
}

#[track_caller]
fn refusal<T>(result: bolas::Result<T>) -> (ErrorKind, &'static str) {
    result.err().map(|error| (error.kind(), error.field())).expect("it should be refused")
}

#[test]
fn stale_handles_are_refused_even_when_their_slot_is_reused() {
    let (Game { mut physics, mut world, mut coupling }, rope, ball) = game_with_a_ball();
    let end = world.rope(rope).unwrap().particle(-1).unwrap();
    physics.remove_body(ball);
    let (heir, _) = physics.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.2));
    let stale = (ErrorKind::StaleId, "body");
    for body in [ball, RigidBodyHandle::invalid()] {
        assert_eq!(refusal(Preview::new(&physics, body)), stale);
        assert_eq!(refusal(coupling.tie(&mut world, &physics, end, body)), stale);
        assert_eq!(refusal(coupling.add_body(&mut world, &physics, body)), stale);
        assert_eq!(refusal(coupling.remove_body(&mut world, body)), stale);
    }
    world.remove_rope(rope).unwrap();
    assert_eq!(
        refusal(coupling.tie(&mut world, &physics, end, heir)),
        (ErrorKind::StaleId, "particle")
    );
    assert_eq!(
        refusal(coupling.remove_body(&mut world, heir)),
        stale,
        "a refused tie adds nothing"
    );
}

#[test]
fn a_body_that_either_world_removes_is_untied_and_leaves_nothing() {
    for by_rapier in [true, false] {
        let (mut game, rope, ball) = game_with_a_ball();
        let knot = game.tie(rope, -1, ball);
        let stand_in = game.coupling.add_body(&mut game.world, &game.physics, ball).unwrap();
        game.run(5);
        assert_eq!(game.world.obstacles().len(), 1);
        match by_rapier {
            true => drop(game.physics.remove_body(ball)),
            false => game.world.remove_body(stand_in).unwrap(),
        }
        game.run(1);
        assert!(game.world.stick(knot).is_err() && game.world.body(stand_in).is_err());
        assert!(game.world.obstacles().is_empty());
    }
}

#[test]
fn bad_settings_are_refused_by_name_and_take_no_step() {
    let changes: [(&str, Change); 5] = [
        ("gravity", |physics, _| physics.gravity.y = f32::NAN),
        ("dt", |physics, _| physics.integration_parameters.dt = -1.0),
        ("dt", |physics, _| physics.integration_parameters.dt = f32::INFINITY),
        ("substeps", |physics, _| physics.integration_parameters.num_solver_iterations = 0),
        ("velocity", |physics, ball| physics.bodies[ball].set_linvel(Vector::NAN, true)),
    ];
    for (field, change) in changes {
        let (mut game, rope, ball) = game_with_a_ball();
        game.tie(rope, -1, ball);
        change(&mut game.physics, ball);
        let preview = Preview::new(&game.physics, ball).unwrap();
        assert_eq!(refusal(preview.predictor().predict(&preview.shot())).1, field);
        assert_eq!(refusal(game.coupling.step(&mut game.world, &mut game.physics)).1, field);
        assert_eq!(game.world.time(), 0.0);
    }
}

#[test]
fn a_bad_collider_is_refused_and_the_ropes_step_on() {
    let (mut game, rope, ball) = game_with_a_ball();
    game.physics.insert_collider(ColliderBuilder::ball(-1.0).translation(at(0.0, 1.5, 0.0)), None);
    game.physics.insert_collider(ColliderBuilder::ball(1.0).translation(Vector::NAN), None);
    let preview = Preview::new(&game.physics, ball).unwrap();
    assert_eq!(refusal(preview.predictor().predict(&preview.shot())).0, ErrorKind::Invalid);
    assert_eq!(
        refusal(game.coupling.step(&mut game.world, &mut game.physics)).0,
        ErrorKind::Invalid
    );
    assert!(game.world.time() > 0.0 && game.points(rope).iter().all(|point| point.is_finite()));
}

#[test]
fn a_body_with_no_mass_is_refused_for_a_preview_and_holds_a_rope_still() {
    let (mut game, ..) = game_with_a_ball();
    let hook = game.physics.insert_body(RigidBodyBuilder::dynamic().translation(at(5.0, 3.0, 0.0)));
    assert_eq!(refusal(Preview::new(&game.physics, hook)), (ErrorKind::Invalid, "body"));
    let rope =
        game.world.add_rope(&Rope::new(at(5.0, 3.0, 0.0), at(6.0, 3.0, 0.0)).pins([])).unwrap();
    game.tie(rope, 0, hook);
    game.run(30);
    assert!(game.points(rope)[0].distance(at(5.0, 3.0, 0.0)) < 1e-3);
}

#[test]
fn a_paused_world_leaves_the_ropes_alone() {
    let (mut game, rope, ball) = game_with_a_ball();
    game.physics.integration_parameters.dt = 0.0;
    game.tie(rope, -1, ball);
    game.coupling.step(&mut game.world, &mut game.physics).unwrap();
    assert_eq!((game.world.time(), game.physics.bodies[ball].linvel()), (0.0, Vector::ZERO));
}
