//! Cloth against obstacles and against itself.

use super::*;
use bolas::Obstacle;

#[test]
fn draped_on_a_sphere_it_stays_outside_and_comes_to_rest() {
    for (cloth, radius) in [(level(0.6, 24), 0.5), (level(0.6, 48), 0.5), (level(0.6, 32), 0.3)] {
        let mut world = world();
        world.obstacles_mut().add(&Obstacle::ball([0.0; 3], radius)).unwrap();
        let cloth = world.add_cloth(&cloth).unwrap();
        let mut nearest = f32::MAX;
        for _ in 0..300 {
            run(&mut world, 1);
            nearest = positions(&world, cloth)
                .into_iter()
                .map(|at| distance(at, [0.0; 3]))
                .fold(nearest, f32::min);
        }
        println!(
            "{radius}: {nearest} {} {}",
            top_speed(&world, cloth),
            world.cloth(cloth).unwrap().mean_strain()
        );
        assert_close(nearest - radius as f32, 0.008, 0.1);
        assert_under(top_speed(&world, cloth), 0.01);
        assert_under(world.cloth(cloth).unwrap().mean_strain(), 0.001);
    }
}

#[test]
fn a_small_fast_ball_does_not_slip_between_particles() {
    for speed in [1.0, 20.0] {
        let mut world = World::new([0.0; 3]).unwrap();
        let ball = Obstacle::ball([0.07, -0.3, 0.03], 0.02).velocity([0.0, speed, 0.0]);
        world.obstacles_mut().add(&ball).unwrap();
        let cloth = world.add_cloth(&level(0.0, 8)).unwrap();
        run(&mut world, (120.0 / speed) as usize);
        let highest = positions(&world, cloth).iter().map(|at| at[1]).fold(0.0, f32::max);
        assert!(highest > 1.5, "{speed}: {highest}");
    }
}

#[test]
fn it_hangs_over_a_thin_rail_and_the_edges_of_a_box() {
    let rail = Obstacle::capsule([-2.0, 0.0, 0.0], [2.0, 0.0, 0.0], 0.005);
    let obstacles = [rail, Obstacle::cuboid([0.0, -0.3, 0.0], [0.4, 0.3, 0.4])];
    for (obstacle, side) in obstacles.iter().flat_map(|own| [11, 12, 13].map(|side| (own, side))) {
        let mut world = world();
        let id = world.obstacles_mut().add(obstacle).unwrap();
        let cloth = world.add_cloth(&level(0.5, side).damping(1.5)).unwrap();
        assert_under(strains(&mut world, cloth, 600).0, 0.003);
        assert_close(world.impulse_on(id).unwrap().linear[1] * 60.0, -G, 0.03);
        assert_under(top_speed(&world, cloth), 0.02);
    }
}

#[test]
fn friction_holds_it_on_a_slope_or_lets_it_slide_as_coulomb_says() {
    for friction in [0.6_f32, 0.2] {
        let mut world = World::new([0.4 * G, -G, 0.0]).unwrap();
        world.obstacles_mut().add(&Obstacle::plane([0.0; 3], [0.0, 1.0, 0.0])).unwrap();
        let cloth =
            world.add_cloth(&undamped(level(0.01, 10)).radius(0.01).friction(friction)).unwrap();
        run(&mut world, 60);
        let slid = positions(&world, cloth)[0][0] + 1.0;
        assert_under((slid - (0.4 - friction).max(0.0) * G / 2.0).abs(), 1e-3 + 0.02 * slid);
    }
}

#[test]
fn a_moving_floor_carries_it_along() {
    let mut world = world();
    let floor = Obstacle::cuboid([0.0, -0.5, 0.0], [9.0, 0.5, 9.0]).velocity([1.0, 0.0, 0.0]);
    world.obstacles_mut().add(&floor).unwrap();
    let cloth = world.add_cloth(&undamped(level(0.05, 8))).unwrap();
    run(&mut world, 60);
    assert_close(total(&world, cloth, |own| own.mass() * own.velocity()[0]), 1.0, 0.01);
}

#[test]
fn it_ignores_other_layers_and_comes_gently_out_of_what_it_starts_in() {
    for (layer, height) in [(0, 0.008), (1, -G / 2.0 - 0.2)] {
        let mut world = world();
        world.obstacles_mut().add(&Obstacle::plane([0.0; 3], [0.0, 1.0, 0.0])).unwrap();
        let cloth = world.add_cloth(&undamped(level(-0.2, 30)).layers([layer])).unwrap();
        run(&mut world, 60);
        assert_close(positions(&world, cloth)[0][1], height, 0.02);
    }
}

#[test]
fn a_falling_strip_piles_up_only_if_it_hits_itself() {
    let [piled, flat] = [true, false].map(|hits| {
        let mut world = world();
        world.obstacles_mut().add(&Obstacle::plane([0.0; 3], [0.0, 1.0, 0.0])).unwrap();
        let strip = Cloth::grid([0.0, 0.1, 0.0], [0.4, 0.0, 0.0], [0.0, 3.0, 0.02], [9, 61]);
        let strip = world.add_cloth(&strip.hits_itself(hits)).unwrap();
        run(&mut world, 240);
        let at = positions(&world, strip);
        let pairs = (0..at.len()).flat_map(|a| (a + 36..at.len()).map(move |b| (a, b)));
        println!("{hits} {}", top_speed(&world, strip));
        pairs.map(|(a, b)| distance(at[a], at[b])).fold(f32::MAX, f32::min)
    });
    assert!(piled > 0.036 && flat < 0.02, "{piled} {flat}");
}

#[test]
fn a_net_in_two_dimensions_is_parted_by_no_peg() {
    let mut world = World::new([0.0, -G]).unwrap();
    world.obstacles_mut().add(&Obstacle::ball([0.03, -1.0], 0.02)).unwrap();
    let net = Cloth::grid([-1.0, 0.3], [2.0, 0.0], [0.0, -0.3], [10, 3]).shear(0.0).friction(1.0);
    let net = world.add_cloth(&net).unwrap();
    run(&mut world, 180);
    assert!(positions(&world, net).iter().any(|at| at[1] > -1.2));
}
