//! Cloth with ropes, sticks, hands and bodies, and large nets of sticks.

use super::*;
use bolas::{Body, Obstacle, Particle, Rope, Stick};

/// A cloth of 1 kg, with a rope from each corner up and out to a post.
fn hammock(world: &mut World<3>) -> (ClothId, Vec<bolas::RopeId>) {
    let cloth = world.add_cloth(&level(0.0, 20)).unwrap();
    let ropes = [0, 19, -20, -1].map(|vertex| {
        let corner = particle(world, cloth, vertex);
        let [x, y, z] = world.particle(corner).unwrap().position();
        let rope = Rope::new([1.3 * x, 1.0, 1.3 * z], [x, y, z]).segments(10).mass(0.2);
        let rope = world.add_rope(&rope).unwrap();
        world.join(world.rope(rope).unwrap().particle(-1).unwrap(), corner).unwrap();
        rope
    });
    (cloth, ropes.to_vec())
}

fn pull_on_posts(world: &World<3>, ropes: &[bolas::RopeId]) -> f32 {
    let post = |&rope| world.rope(rope).unwrap().particle(0).unwrap();
    ropes.iter().map(|rope| world.particle(post(rope)).unwrap().pin_force()[1]).sum()
}

#[test]
fn a_hammock_catches_a_heavy_ball_and_its_posts_bear_it() {
    let mut world = world();
    let (cloth, ropes) = hammock(&mut world);
    let ball = world.add_body(&Body::new([0.0, 0.5, 0.0], 70.0).inertia(2.5)).unwrap();
    let shape = world.obstacles_mut().add(&Obstacle::ball([0.0, 0.5, 0.0], 0.3)).unwrap();
    world.tie_obstacle(shape, ball).unwrap();
    let (mean, worst) = strains(&mut world, cloth, 300);
    let pull = (0..120).map(|_| (run(&mut world, 1), pull_on_posts(&world, &ropes)).1).sum::<f32>()
        / 120.0;
    let (height, rope) =
        (world.body(ball).unwrap().placement().position()[1], world.rope(ropes[0]).unwrap());
    println!(
        "{mean} {worst} {pull} {height} {} {}",
        rope.length() / rope.rest_length(),
        top_speed(&world, cloth)
    );
    // The strains are those of the blow, at 4.5 m/s.
    assert!(mean < 0.015 && worst < 0.25 && (-0.9..-0.7).contains(&height));
    assert_close(pull, -71.8 * G, 0.02);
    assert_close(rope.length(), rope.rest_length(), 0.005);
    assert_under(world.cloth(cloth).unwrap().mean_strain(), 0.003);
}

#[test]
fn a_weight_on_a_rope_and_a_tied_body_hang_from_it() {
    let mut world = world();
    let cloth = world.add_cloth(&upright(15).pin_top_edge().damping(2.0)).unwrap();
    let rope = Rope::new([1.0, -2.0, 0.0], [1.0, -3.0, 0.0]).pins([]).weight(-1, 20.0).damping(2.0);
    let rope = world.add_rope(&rope).unwrap();
    let knot = world
        .join(world.rope(rope).unwrap().particle(0).unwrap(), particle(&world, cloth, -1))
        .unwrap();
    let body = world.add_body(&Body::new([-1.0, -2.3, 0.0], 10.0)).unwrap();
    let tie = world.tie(particle(&world, cloth, -15), body).unwrap();
    run(&mut world, 240);
    assert_close(world.stick(knot).unwrap().tension(), 21.0 * G, 0.02);
    assert_close(world.stick(tie).unwrap().tension(), 10.0 * G, 0.02);
    assert_close(world.rope(rope).unwrap().positions().last().unwrap()[1], -3.0, 0.01);
    assert_close(world.body(body).unwrap().placement().position()[1], -2.3, 0.01);

    // The rope goes back to its own solver.
    world.remove_cloth(cloth).unwrap();
    run(&mut world, 10);
    assert!(world.stick(knot).is_err() && world.cloth(cloth).is_err());
}

#[test]
fn a_winch_lifts_it() {
    let mut world = world();
    let (cloth, ropes) = hammock(&mut world);
    run(&mut world, 60);
    let before = total(&world, cloth, |own| own.mass() * own.position()[1]);
    for &rope in &ropes {
        world.reel(world.rope(rope).unwrap().particle(0).unwrap(), 0.6, 0.5).unwrap();
    }
    assert_under(strains(&mut world, cloth, 180).0, 0.002);
    assert_close(world.rope(ropes[0]).unwrap().length(), 0.6, 0.01);
    assert!(total(&world, cloth, |own| own.mass() * own.position()[1]) > before + 0.4);
}

#[test]
fn a_weak_hand_does_not_swing_it_about_the_target() {
    let mut world = World::new([0.0; 3]).unwrap();
    let cloth = world.add_cloth(&upright(8).mass(2.0).drag(0.0)).unwrap();
    let (corner, target) = (particle(&world, cloth, 0), [-6.0, 0.0, 0.0]);
    world.grab(corner, target, 20.0).unwrap();
    run(&mut world, 150);
    for _ in 0..120 {
        run(&mut world, 1);
        assert_under(distance(world.particle(corner).unwrap().position(), target), 0.3);
    }
}

#[test]
fn a_hand_lifts_it_and_cannot_over_pull_it() {
    let mut world = world();
    let cloth = world.add_cloth(&upright(16).pin_top_edge()).unwrap();
    let corner = particle(&world, cloth, -1);
    world.grab(corner, [1.0, -0.5, 1.0], 200.0).unwrap();
    run(&mut world, 120);
    assert_under(distance(world.particle(corner).unwrap().position(), [1.0, -0.5, 1.0]), 0.02);
    world.grab(corner, [1.0, 0.0, 9.0], 200.0).unwrap();
    let (mean, worst) = strains(&mut world, cloth, 120);
    assert!(mean < 0.005 && worst < 0.15, "{mean} {worst}");
    assert_close(world.particle(corner).unwrap().position()[2], 2.0, 0.02);
}

#[test]
fn a_large_net_of_sticks_keeps_its_lengths_and_reports_its_forces() {
    const SIDE: usize = 60;
    let mut world = world();
    let knots = (0..SIDE * SIDE).map(|at| {
        let place = [(at % SIDE) as f32 * 0.1, 0.0, (at / SIDE) as f32 * 0.1];
        world.add_particle(&Particle::new(place).mass(0.01).damping(3.0).pinned(at < SIDE)).unwrap()
    });
    let knots: Vec<_> = knots.collect();
    let across = (0..SIDE * SIDE).filter(|at| at % SIDE > 0).map(|at| [at - 1, at]);
    let pairs: Vec<_> = (SIDE..SIDE * SIDE).map(|at| [at - SIDE, at]).chain(across).collect();
    let sticks =
        pairs.iter().map(|&[a, b]| world.add_stick(&Stick::new(knots[a], knots[b])).unwrap());
    let sticks: Vec<_> = sticks.collect();
    for _ in 0..20 {
        run(&mut world, 20);
        for pair in &pairs {
            let [a, b] = pair.map(|at| world.particle(knots[at]).unwrap().position());
            assert_close(distance(a, b), 0.1, 0.01);
        }
    }
    assert_close(world.stick(sticks[30]).unwrap().tension(), 0.59 * G, 0.02);
}

#[test]
fn a_restored_or_copied_world_goes_on_to_the_bit_whatever_else_is_in_it() {
    let build = || {
        let mut world = world();
        world.set_wind([2.0, 0.0, 1.0]).unwrap();
        world.obstacles_mut().add(&Obstacle::cuboid([0.0, -0.5, 0.0], [0.2; 3])).unwrap();
        let (cloth, _) = hammock(&mut world);
        (world, cloth)
    };
    let ((mut world, cloth), (mut crowded, _)) = (build(), build());
    crowded.add_cloth(&upright(9).hits_itself(true)).unwrap();
    for world in [&mut world, &mut crowded] {
        run(world, 30);
        assert!(world.tear(particle(world, cloth, 210), [1.0, 0.0, 0.0]).unwrap());
        run(world, 5);
    }
    let (mut copy, mut restored) = (world.clone(), build().0);
    run(&mut restored, 3);
    let bytes = world.save();
    restored.restore(&bytes).unwrap();
    run(&mut world, 30);
    for other in [&mut copy, &mut restored, &mut crowded] {
        run(other, 30);
        assert_eq!(positions(other, cloth), positions(&world, cloth));
    }
}

#[test]
fn a_warm_step_and_drawing_allocate_nothing() {
    let mut world = world();
    world.set_wind([1.0, 0.0, 0.0]).unwrap();
    world.obstacles_mut().add(&Obstacle::cuboid([0.0, -0.5, 0.0], [0.3; 3])).unwrap();
    hammock(&mut world);
    let (curtain, mut mesh) = (upright(12).pin_top_edge().hits_itself(true), bolas::Mesh::new());
    let curtain = world.add_cloth(&curtain.break_force(1e6).layers([])).unwrap();
    let mut frames = |count| {
        for _ in 0..count {
            run(&mut world, 1);
            mesh.clear();
            world.cloth(curtain).unwrap().surface(&mut mesh).unwrap();
        }
    };
    frames(120);
    assert_eq!(allocation_counter::measure(|| frames(60)).count_total, 0);
}
