//! Ropes and cloth on Rapier's colliders, measured with parry.

use super::*;
use bolas::Rope;

const RADIUS: f32 = 0.02;

fn loose_rope(from: Vector, to: Vector) -> Rope<D> {
    Rope::new(from, to).segments(30).pins([]).radius(RADIUS).friction(0.8)
}

/// Its particles, and seven points between each two.
fn along(game: &Game, rope: RopeId) -> Vec<Vector> {
    let points = game.points(rope);
    points
        .windows(2)
        .flat_map(|ends| (0..8).map(|eighth| ends[0].lerp(ends[1], eighth as f32 / 8.0)))
        .collect()
}

/// The least and the greatest gap between the colliders and balls at these points.
fn gaps(game: &Game, points: &[Vector]) -> [f32; 2] {
    let gaps: Vec<_> = points.iter().map(|&point| game.clearance(point) - RADIUS).collect();
    [gaps.iter().copied().fold(f32::MAX, f32::min), worst(&gaps)]
}

/// The hills are within 4 cm of the curve that they sample.
fn is_above_ground(point: &Vector) -> bool {
    point.y > height(point.x, depth_of(*point)) - 0.04
}

#[test]
fn a_rope_that_is_dropped_on_hills_comes_to_rest_on_them() {
    for terrain in [mesh(), heightfield()] {
        let mut game = Game::new(level(terrain.friction(1.0)));
        let rope =
            game.world.add_rope(&loose_rope(at(-2.0, 8.0, -1.1), at(2.0, 9.0, 0.7))).unwrap();
        for _ in 0..300 {
            game.run(1);
            assert!(game.points(rope).iter().all(is_above_ground));
        }
        let [least, most] = gaps(&game, &along(&game, rope));
        println!("{D}D rope on hills: gaps from {least} to {most}");
        // In a plane, a rope that is squeezed as it lands can only fold upward, and friction can hold
        // such a fold a segment high. The rest must lie on the ground.
        let (points, fold) =
            (along(&game, rope), if D == 2 { 17.0_f32.sqrt() / 30.0 } else { 0.0 });
        let lying = points.iter().filter(|&&point| game.clearance(point) - RADIUS < 0.02).count();
        assert!(least > -1e-3 && most < 0.02 + fold, "{least} {most}");
        assert!(lying >= points.len() * 4 / 5, "{lying} of {}", points.len());
        assert!(game.world.rope(rope).unwrap().is_asleep());
    }
}

#[test]
fn cloth_that_is_dropped_on_hills_comes_to_rest_on_them() {
    for terrain in [mesh(), heightfield()] {
        let mut game = Game::new(level(terrain.friction(1.0)));
        let sheet = sheet(at(0.4, 2.0, 0.3), 2.0).pins([]).radius(RADIUS).friction(0.8).drag(0.0);
        let sheet = sheet.damping(1.0);
        let cloth = game.world.add_cloth(&sheet).unwrap();
        let points = |game: &Game| -> Vec<_> {
            game.world.cloth(cloth).unwrap().positions().map(Vector::from).collect()
        };
        // It lands at 6 m/s, and its damping alone takes 6.4 s to bring that down to 1 cm/s.
        for _ in 0..420 {
            game.run(1);
            assert!(points(&game).iter().all(is_above_ground));
        }
        let [least, most] = gaps(&game, &points(&game));
        println!("{D}D cloth on hills: gaps from {least} to {most}");
        assert!(
            (-1e-3..1e-3).contains(&least) && most < if D == 2 { 0.4 } else { 0.1 },
            "{least} {most}"
        );
        let speeds =
            game.world.cloth(cloth).unwrap().velocities().map(|own| Vector::from(own).length());
        let fastest = worst(&speeds.collect::<Vec<_>>());
        assert!(fastest < 0.01, "{fastest}");
    }
}

#[test]
fn a_rope_drapes_over_every_shape() {
    for (name, shape) in shapes() {
        let mut game = Game::new(level(shape.friction(1.0)));
        let rope = loose_rope(at(-3.0, 1.6, 0.0), at(3.0, 1.6, 0.0)).damping(2.0);
        let rope = game.world.add_rope(&rope).unwrap();
        game.run(70);
        let [least, _] = gaps(&game, &along(&game, rope));
        println!("{D}D rope on {name}: least gap {least}");
        // Segments meet a cylinder as a prism, and the samples may straddle a contact.
        assert!((-0.005..0.004).contains(&least), "{name}: {least}");
        assert!(game.points(rope).iter().any(|point| point.y > -0.2), "{name}");
    }
}

#[test]
fn a_lift_carries_a_sleeping_rope_and_drops_it_when_it_is_removed() {
    let mut game = Game::new(PhysicsWorld::new());
    let (lift, _) =
        game.physics.insert(RigidBodyBuilder::kinematic_position_based(), heightfield());
    let rope = game.world.add_rope(&loose_rope(at(1.5, 0.7, 0.1), at(3.0, 0.7, 0.1))).unwrap();
    game.run(150);
    assert!(game.world.rope(rope).unwrap().is_asleep());
    let (before, mut shift) = (game.points(rope), Vector::ZERO);
    for step in 0..90 {
        shift += at(1.0, 2.0, 0.0) * step.min(90 - step) as f32 / 3600.0;
        game.physics.bodies[lift].set_next_kinematic_translation(shift);
        game.run(1);
        assert!(gaps(&game, &game.points(rope))[0].abs() < 1e-3);
    }
    game.run(60);
    assert!(
        game.points(rope).iter().zip(&before).all(|(now, then)| now.distance(then + shift) < 0.02)
    );
    assert!(game.world.rope(rope).unwrap().is_asleep());
    game.physics.remove_body(lift);
    game.run(60);
    assert!(game.points(rope)[0].y < -2.0);
}

#[test]
fn a_thrown_ball_pushes_a_rope_aside() {
    let mut game = Game::new(PhysicsWorld::new());
    let rope =
        game.world.add_rope(&Rope::new(at(0.0, 2.0, 0.0), Vector::ZERO).radius(RADIUS)).unwrap();
    let body =
        RigidBodyBuilder::dynamic().translation(at(-3.0, 1.2, 0.0)).linvel(at(12.0, 0.0, 0.0));
    game.physics.insert(body, ColliderBuilder::ball(0.2));
    for _ in 0..20 {
        game.run(1);
        assert!(gaps(&game, &along(&game, rope))[0] > -0.005);
    }
    assert!(game.points(rope).iter().any(|point| point.x > 0.5));
}

#[test]
fn a_rope_falls_through_sensors_and_other_groups() {
    let only = |group| InteractionGroups::all().with_memberships(group).with_filter(group);
    let mut game = Game::new(level(floor()));
    game.coupling = Coupling::new().groups(only(Group::GROUP_2));
    let shelf = || cuboid(at(9.0, 0.1, 9.0)).translation(at(0.0, 1.0, 0.0));
    for shelf in [
        shelf().sensor(true),
        shelf().enabled(false),
        shelf().collision_groups(only(Group::GROUP_1)),
    ] {
        game.physics.insert_collider(shelf.clone(), None);
        let (body, _) = game.physics.insert(RigidBodyBuilder::fixed(), shelf);
        game.coupling.add_body(&mut game.world, &game.physics, body).unwrap();
    }
    let rope = game.world.add_rope(&loose_rope(at(-1.0, 1.5, 0.0), at(1.0, 1.5, 0.0))).unwrap();
    game.run(60);
    assert!(game.points(rope).iter().all(|point| (point.y - RADIUS).abs() < 1e-3));
}
