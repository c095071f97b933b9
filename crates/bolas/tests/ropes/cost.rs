//! The counts that say what a step cost.

use crate::{end, run, world};
use bolas::{Obstacle, Rope, RopeId, StepCost, World};

fn cost(world: &World<2>, rope: RopeId) -> StepCost {
    world.rope(rope).unwrap().cost()
}

fn counts(cost: StepCost) -> (&'static str, [usize; 3]) {
    (cost.kernel, [cost.substeps, cost.passes, cost.contacts])
}

fn hanging(x: f32) -> Rope<2> {
    Rope::new([x, 0.0], [x, -2.0])
}

#[test]
fn a_rope_costs_nothing_before_its_first_step_or_asleep_and_one_pass_when_calm() {
    let mut world = world();
    let rope = world.add_rope(&hanging(0.0)).unwrap();
    assert_eq!(counts(cost(&world, rope)), ("none", [0; 3]));
    run(&mut world, 20);
    assert_eq!(counts(cost(&world, rope)), ("chain", [1, 1, 0]));
    run(&mut world, 60);
    assert!(world.rope(rope).unwrap().is_asleep());
    assert_eq!(counts(cost(&world, rope)), ("none", [0; 3]));
}

#[test]
fn a_whipped_rope_takes_more_substeps_and_each_has_a_pass() {
    let mut world = world();
    let rope = world.add_rope(&hanging(0.0)).unwrap();
    world.set_velocity(end(&world, rope, -1), [20.0, 0.0]).unwrap();
    run(&mut world, 1);
    // The last segment, of 0.1 m, turns by 3.3 radians in the step.
    let StepCost { substeps, passes, .. } = cost(&world, rope);
    assert!(substeps > 3 && passes >= substeps, "{substeps} sub-steps and {passes} passes");
}

#[test]
fn joined_ropes_leave_the_lanes_and_stiff_or_self_colliding_ones_stay() {
    let mut world = world();
    let ropes = [hanging(0.0).bend(1.0), hanging(3.0).hits_ropes(true), hanging(6.0), hanging(6.1)];
    let ropes = ropes.map(|rope| world.add_rope(&rope).unwrap());
    world.join(end(&world, ropes[2], -1), end(&world, ropes[3], -1)).unwrap();
    run(&mut world, 5);
    assert_eq!(
        ropes.map(|rope| cost(&world, rope).kernel),
        ["chain", "chain", "network", "network"]
    );
    assert_eq!(cost(&world, ropes[2]), cost(&world, ropes[3]));
}

#[test]
fn a_rope_on_a_floor_has_a_contact_for_each_particle() {
    for (segments, bend) in [(5, 0.0), (20, 0.0), (20, 1.0)] {
        let mut world = world();
        world.obstacles_mut().add(&Obstacle::plane([0.0, 0.0], [0.0, 1.0])).unwrap();
        let lying = Rope::new([0.0, 0.02], [2.0, 0.02]).radius(0.02).pins([]);
        let rope = world.add_rope(&lying.segments(segments).bend(bend)).unwrap();
        run(&mut world, 10);
        assert_eq!(cost(&world, rope).contacts, segments + 1);
    }
}

#[test]
fn ropes_that_touch_both_count_the_contact() {
    let mut world = World::new([0.0; 3]).unwrap();
    let ropes = [([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]), ([0.0, 0.04, -1.0], [0.0, 0.04, 1.0])]
        .map(|(from, to)| Rope::new(from, to).segments(5).radius(0.02).hits_ropes(true))
        .map(|rope| world.add_rope(&rope).unwrap());
    run(&mut world, 1);
    assert_eq!(ropes.map(|rope| world.rope(rope).unwrap().cost().contacts), [1, 1]);
}

#[test]
fn counts_depend_on_neither_company_nor_threads_and_come_back_with_a_snapshot() {
    let swinging = |x: f32, length: f32| Rope::new([x, 0.0], [x + length, 0.0]);
    let (mut alone, mut crowd, mut restored) = (world(), world(), world());
    let rope = alone.add_rope(&swinging(0.0, 2.0)).unwrap();
    assert_eq!(crowd.add_rope(&swinging(0.0, 2.0)), Ok(rope));
    for other in 1..250 {
        crowd.add_rope(&swinging(other as f32, 0.1 + other as f32 / 100.0)).unwrap();
    }
    crowd.set_threads(2).unwrap();
    for _ in 0..60 {
        run(&mut alone, 1);
        run(&mut crowd, 1);
        restored.restore(&alone.save()).unwrap();
        assert_eq!([&crowd, &restored].map(|own| cost(own, rope)), [cost(&alone, rope); 2]);
    }
}
