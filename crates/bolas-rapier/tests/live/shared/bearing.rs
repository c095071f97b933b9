//! Bodies that ropes and cloth touch as well as hold.

use super::*;
use bolas::{BodyId, Rope};

fn add(
    game: &mut Game,
    body: RigidBodyBuilder,
    shape: ColliderBuilder,
) -> (RigidBodyHandle, BodyId) {
    let (body, _) = game.physics.insert(body, shape);
    (body, game.coupling.add_body(&mut game.world, &game.physics, body).unwrap())
}

fn damped(at: Vector) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().translation(at).linear_damping(1.0).angular_damping(3.0)
}

/// The mean upward force on a body over the next second.
fn lift(game: &mut Game, stand_in: BodyId) -> f32 {
    let impulses = (0..60).map(|_| {
        game.run(1);
        game.world.body(stand_in).unwrap().impulse().linear[1]
    });
    impulses.sum()
}

#[test]
fn a_hammock_catches_a_ball_and_bears_its_weight() {
    let mut game = Game::new(PhysicsWorld::new());
    let rim = (0..169).filter(|at| at % 13 % 12 == 0 || at / 13 % 12 == 0);
    let rim: Vec<_> = if D == 2 { vec![0, 12] } else { rim.collect() };
    let cloth = game.world.add_cloth(&sheet(Vector::ZERO, 2.0).pins(rim.clone())).unwrap();
    for vertex in rim {
        let pin = game.world.cloth(cloth).unwrap().particle(vertex).unwrap();
        let position = Vector::from(game.world.particle(pin).unwrap().position());
        game.world.move_pin(pin, position * at(0.8, 1.0, 0.8)).unwrap();
    }
    game.run(60);
    let shape = ColliderBuilder::ball(0.3).mass(10.0);
    let (ball, stand_in) = add(&mut game, damped(at(0.1, 1.0, 0.1)), shape);
    game.run(240);
    let (lift, center) = (lift(&mut game, stand_in), game.physics.bodies[ball].translation());
    assert!((lift / (10.0 * G) - 1.0).abs() < 0.02 && center.length() < 0.5, "{lift} {center}");
}

#[test]
fn a_bridge_of_ropes_catches_a_crate_and_does_not_stretch() {
    let mut game = Game::new(PhysicsWorld::new());
    let sides: &[f32] = if D == 2 { &[0.0] } else { &[-0.3, 0.3] };
    let span = |z| Rope::new(at(-2.0, 0.0, z), at(2.0, 0.0, z)).length(4.2).pins([0, -1]);
    let ropes: Vec<_> = sides.iter().map(|&z| game.world.add_rope(&span(z)).unwrap()).collect();
    let (cargo, stand_in) =
        add(&mut game, damped(at(0.0, 0.5, 0.0)), cuboid(at(0.5, 0.2, 0.6)).mass(100.0));
    for _ in 0..180 {
        game.run(1);
        assert!(ropes.iter().all(|&rope| game.world.rope(rope).unwrap().length() < 4.2 * 1.005));
    }
    let (lift, center) = (lift(&mut game, stand_in), game.physics.bodies[cargo].translation());
    // The ropes run straight from each pin to a lower corner of the crate.
    let sag = (1.6_f32.powi(2) - 1.5_f32.powi(2)).sqrt();
    assert!((lift / (100.0 * G) - 1.0).abs() < 0.02, "{lift}");
    assert!(center.distance(at(0.0, 0.2 - sag, 0.0)) < 0.05, "{center}");
}

#[test]
fn a_body_of_every_shape_hangs_from_the_point_where_it_is_tied() {
    let is_solid = |name: &str| !["half-space", "polyline", "triangle", "voxels"].contains(&name);
    for (name, shape) in shapes().into_iter().filter(|(name, _)| is_solid(name)) {
        let mut game = Game::new(PhysicsWorld::new());
        let (body, stand_in) = add(&mut game, damped(Vector::ZERO), shape.mass(50.0));
        let above = game.physics.bodies[body].center_of_mass() + Vector::Y * 3.0;
        let down = bolas::Sweep::new::<f32>(above, above - Vector::Y * 4.0, 0.0);
        let touch = down.cast(&Colliders::new(&game.physics)).unwrap().unwrap();
        let knot = above - Vector::Y * 4.0 * touch.fraction() as f32;
        let rope = game.world.add_rope(&Rope::new(above, knot)).unwrap();
        game.tie(rope, -1, body);
        let lift = lift(&mut game, stand_in);
        assert!((lift / (50.0 * G) - 1.0).abs() < 0.02, "{name}: {lift}");
        assert!((*game.physics.bodies[body].position() * knot).distance(knot) < 0.01, "{name}");
    }
}

#[test]
fn a_rope_lies_still_on_an_added_body_that_rests_on_the_ground() {
    let mut game = Game::new(level(floor()));
    let shape = cuboid(Vector::splat(0.5)).mass(100.0);
    let (cargo, _) = add(&mut game, damped(at(0.0, 0.5, 0.0)), shape);
    let rope = Rope::new(at(-1.0, 1.1, 0.0), at(1.0, 1.1, 0.0)).pins([]).mass(0.2).damping(2.0);
    let rope = game.world.add_rope(&rope.radius(0.02)).unwrap();
    game.run(300);
    assert!(game.physics.bodies[cargo].is_sleeping());
    assert!((game.points(rope)[10].y - 1.02).abs() < 2e-3);
}

#[test]
fn cloth_that_is_tied_to_a_kinematic_body_goes_with_it() {
    let mut game = Game::new(PhysicsWorld::new());
    let cloth = game.world.add_cloth(&sheet(Vector::ZERO, 1.0).pins([])).unwrap();
    let pole = RigidBodyBuilder::kinematic_velocity_based().linvel(at(1.0, 0.5, 0.0));
    let pole = game.physics.insert_body(pole.angvel(about_z(0.5)));
    let corners = [0, 12].map(|vertex| {
        let particle = game.world.cloth(cloth).unwrap().particle(vertex).unwrap();
        game.coupling.tie(&mut game.world, &game.physics, particle, pole).unwrap();
        (particle, Vector::from(game.world.particle(particle).unwrap().position()))
    });
    game.run(90);
    for (particle, start) in corners {
        let now = Vector::from(game.world.particle(particle).unwrap().position());
        assert!(now.distance(*game.physics.bodies[pole].position() * start) < 2e-3, "{now}");
    }
    assert!(game.world.cloth(cloth).unwrap().mean_strain() < 0.005);
}

#[test]
fn a_game_goes_on_alike_from_a_clone_and_from_a_snapshot() {
    let ends = [0, 1, 2].map(|way| {
        let mut game = Game::new(level(heightfield()));
        let (_, shape) = shapes().pop().unwrap();
        add(&mut game, RigidBodyBuilder::fixed().translation(at(3.0, 0.5, 0.0)), shape);
        let (body, _) = add(
            &mut game,
            damped(at(1.0, 2.0, 0.0)).gravity_scale(2.0),
            ColliderBuilder::ball(0.2),
        );
        let rope = game.world.add_rope(&Rope::new(at(0.0, 3.0, 0.0), at(1.0, 2.2, 0.0))).unwrap();
        game.tie(rope, -1, body);
        let lying = game
            .world
            .add_rope(&Rope::new(at(-3.0, 0.8, 0.0), at(-1.0, 0.8, 0.0)).pins([]))
            .unwrap();
        game.run(30);
        match way {
            1 => (game.world, game.coupling) = (game.world.clone(), game.coupling.clone()),
            2 => game.world.restore(&game.world.save()).unwrap(),
            _ => {}
        }
        game.run(30);
        [game.points(rope), game.points(lying)]
    });
    assert!(ends[0] == ends[1], "from a clone");
    assert!(ends[0] == ends[2], "from a snapshot");
}
