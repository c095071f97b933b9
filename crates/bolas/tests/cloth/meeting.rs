//! Cloth against ropes and other cloths.

use super::runner::{HEAD, Runner, STOP, passes_through};
use super::*;
use allocation_counter::measure;
use bolas::{Obstacle, Rope, RopeId};
use glam::vec3;

fn line<const D: usize>(world: &World<D>, rope: RopeId) -> Vec<[f32; D]> {
    world.rope(rope).unwrap().positions().collect()
}

/// A level sheet that is pinned all round.
fn trampoline(side: usize) -> Cloth<3> {
    let is_rim = |at: &usize| [at / side, at % side].iter().any(|own| [0, side - 1].contains(own));
    level(0.0, side).pins((0..side * side).filter(is_rim).map(|at| at as i32))
}

fn lowest(places: &[[f32; 3]]) -> f32 {
    places.iter().map(|at| at[1]).fold(f32::MAX, f32::min)
}

#[test]
fn a_ponytail_stays_on_a_cape_through_a_sprint() {
    for (share, resolution, segments) in
        [(1.0, [11, 16], 8), (0.3, [9, 13], 6), (0.6, [13, 18], 12)]
    {
        let [missing, hitting] = [false, true].map(|hits| {
            let mut runner = Runner::new(share);
            let cape =
                runner.world.add_cloth(&runner.cape(resolution, 1.0).hits_ropes(hits)).unwrap();
            let [from, to] = [vec3(0.0, 0.04, 0.11), vec3(0.0, -0.25, 0.5)]
                .map(|at| runner.bones[HEAD].transform_point3(at).to_array());
            let tail = Rope::new(from, to).segments(segments).radius(0.015).mass(0.1).pose(0.5);
            let tail =
                runner.world.add_rope(&tail.anchor(runner.anchors[HEAD]).hits_ropes(true)).unwrap();
            let is_through = |_: &usize| {
                runner.step();
                passes_through(&runner.world, cape, &line(&runner.world, tail))
            };
            (0..STOP + 60).filter(is_through).count()
        });
        assert!(missing > 10 && hitting == 0, "{resolution:?}: {missing} and {hitting} steps");
    }
}

#[test]
fn a_rope_lands_on_a_cloth_which_bears_its_weight_and_wakes_it_by_going() {
    // The rope is shorter than a cell of the coarser cloth, and it arrives at 10 m/s.
    for (side, half) in [(4, 0.1), (13, 0.5), (14, 0.6), (15, 0.6), (16, 0.55)] {
        let mut world = world();
        let cloth = world.add_cloth(&trampoline(side).hits_ropes(true).damping(3.0)).unwrap();
        let rope = Rope::new([-half, 5.0, 0.1], [half, 5.0, 0.2]).segments(8).pins([]).mass(0.2);
        let rope = world.add_rope(&rope.radius(0.01).damping(0.0).hits_ropes(true)).unwrap();
        run(&mut world, 480);
        let sag = lowest(&positions(&world, cloth));
        assert!(lowest(&line(&world, rope)) > sag + 0.01 && lowest(&line(&world, rope)) < 0.02);
        assert_close(total(&world, cloth, |particle| particle.pin_force()[1]), -1.2 * G, 0.02);
        world.remove_cloth(cloth).unwrap();
        run(&mut world, 30);
        assert_under(lowest(&line(&world, rope)), -1.0);
    }
}

#[test]
fn a_cloth_lands_on_another_whichever_is_finer() {
    for (under, over) in [(12, 12), (5, 16), (20, 4)] {
        let mut world = world();
        let lower = world.add_cloth(&trampoline(under).hits_cloth(true)).unwrap();
        let upper = Cloth::grid([-0.5, 1.0, -0.4], [1.0, 0.2, 0.1], [0.0, 0.0, 0.9], [over; 2]);
        let upper = world.add_cloth(&upper.mass(0.3).drag(0.0).hits_cloth(true)).unwrap();
        run(&mut world, 240);
        let [lower, upper] = [lower, upper].map(|cloth| lowest(&positions(&world, cloth)));
        assert!(upper > lower && upper < 0.05, "{under} under {over}: {lower} {upper}");
    }
}

#[test]
fn a_cloth_hangs_over_a_washing_line() {
    let mut world = world();
    let rope =
        Rope::new([-1.5, 0.0, 0.03], [1.5, 0.0, 0.03]).segments(10).radius(0.01).pins([0, -1]);
    world.add_rope(&rope.hits_ropes(true)).unwrap();
    let sheet =
        world.add_cloth(&level(0.1, 14).hits_ropes(true).friction(1.0).damping(2.0)).unwrap();
    run(&mut world, 300);
    assert_close(lowest(&positions(&world, sheet)), -1.0, 0.2);
}

#[test]
fn both_must_ask_to_collide() {
    let mut world = world();
    world.add_cloth(&trampoline(6).hits_ropes(true)).unwrap();
    let cloth =
        world.add_cloth(&level(0.2, 4).drag(0.0).hits_cloth(true).hits_ropes(true)).unwrap();
    let rope = world.add_rope(&Rope::new([0.0, 0.1, 0.0], [0.5, 0.1, 0.0]).pins([])).unwrap();
    run(&mut world, 60);
    assert_under(lowest(&positions(&world, cloth)).max(lowest(&line(&world, rope))), -2.0);
}

#[test]
fn a_rope_that_starts_through_a_cloth_can_be_drawn_out() {
    let mut world = world();
    let cloth = world.add_cloth(&trampoline(8).hits_ropes(true)).unwrap();
    let rope = Rope::new([0.05, 0.33, 0.02], [0.05, -0.67, 0.02]).segments(10).hits_ropes(true);
    let rope = world.add_rope(&rope).unwrap();
    let top = world.rope(rope).unwrap().particle(0).unwrap();
    for step in 1..=90 {
        world.move_pin(top, [0.05, 0.33 + step as f32 / 60.0, 0.02]).unwrap();
        assert_under(strains(&mut world, cloth, 1).1, 0.02);
    }
    assert_close(lowest(&line(&world, rope)), 0.83, 0.02);
}

#[test]
fn a_rope_that_is_joined_to_the_cloth_that_it_hits_hangs_calmly() {
    let mut world = world();
    let cloth = world.add_cloth(&upright(9).pin_top_edge().hits_ropes(true).damping(2.0)).unwrap();
    let cord = Rope::new([0.0, -2.0, 0.0], [0.0, -2.5, 0.0]).pins([]).mass(0.05).damping(2.0);
    let cord = world.add_rope(&cord.segments(5).radius(0.01).hits_ropes(true)).unwrap();
    world
        .join(particle(&world, cloth, 76), world.rope(cord).unwrap().particle(0).unwrap())
        .unwrap();
    run(&mut world, 300);
    assert_under(top_speed(&world, cloth), 0.01);
    assert_under(distance(line(&world, cord)[5], [0.0, -2.5, 0.0]), 0.02);
}

#[test]
fn in_2d_a_rope_lies_on_a_cloths_rim() {
    let mut world = World::new([0.0, -G]).unwrap();
    let block = Cloth::grid([-1.0, 0.0], [2.0, 0.0], [0.0, -1.0], [6, 4]).pin_top_edge();
    world.add_cloth(&block.radius(0.01).hits_ropes(true)).unwrap();
    let rope = Rope::new([-0.5, 0.5], [0.5, 0.7]).pins([]).radius(0.02).hits_ropes(true);
    let rope = world.add_rope(&rope).unwrap();
    run(&mut world, 180);
    line(&world, rope).into_iter().for_each(|[_, y]| assert_close(y, 0.03, 0.1));
}

#[test]
fn meeting_allocates_nothing_once_warm_and_replays_exactly() {
    let mut world = world();
    world.add_cloth(&trampoline(8).hits_cloth(true).hits_ropes(true)).unwrap();
    world.add_cloth(&level(2.0, 6).hits_cloth(true).pose(0.1).backstop(3.0).drag(0.0)).unwrap();
    world.add_rope(&Rope::new([0.0, 1.9, 0.0], [0.5, 1.9, 0.0]).pins([]).hits_ropes(true)).unwrap();
    // With an obstacle in the world, each part has its contact cache after the first step.
    world.obstacles_mut().add(&Obstacle::ball([50.0; 3], 1.0)).unwrap();
    run(&mut world, 1);
    let start = world.clone();
    let replay = |world: &mut World<3>| {
        world.clone_from(&start);
        run(world, 70);
    };
    replay(&mut world);
    let first = world.save();
    assert_eq!(measure(|| replay(&mut world)).count_total, 0);
    assert!(world.save() == first);
}
