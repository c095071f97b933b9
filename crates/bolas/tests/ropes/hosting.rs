//! What a game engine with its own step, prefabs and debug drawing asks of a world.

use crate::*;
use bolas::{Anchor, Cloth, Obstacle, Obstacles, Placement, Rope};
use std::f32::consts::FRAC_PI_2;

#[test]
fn a_drawn_share_lies_between_the_last_two_steps() {
    let mut world = world();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [1.0, 0.0])).unwrap();
    run(&mut world, 10);
    let [_, before] = tip(&world, rope);
    run(&mut world, 1);
    let [_, after] = tip(&world, rope);
    world.set_drawn_share(0.25).unwrap();
    assert_eq!(world.set_drawn_share(1.5).unwrap_err().field(), "share");
    let [_, drawn] = world.rope(rope).unwrap().drawn_positions().last().unwrap();
    assert_close(drawn - before, 0.25 * (after - before), 1e-3);
}

#[test]
fn a_replaced_anchor_acts_as_one_that_was_added_so() {
    let calm = |x: f32| Anchor::new([x, 0.0]).motion_share(0.3).max_speed(0.5);
    let [added, replaced] = [true, false].map(|is_calm_at_first| {
        let mut world = world();
        let first = if is_calm_at_first { calm(0.0) } else { Anchor::new([0.0, 0.0]) };
        let anchor = world.add_anchor(&first).unwrap();
        let rope = world.add_rope(&Rope::new([0.0, 0.0], [0.0, -1.0]).anchor(anchor)).unwrap();
        for x in (1..20).map(|step| step as f32 * 0.05) {
            if is_calm_at_first {
                world.move_anchor(anchor, [x, 0.0]).unwrap();
            } else {
                world.replace_anchor(anchor, &calm(x)).unwrap();
            }
            let refused = world.replace_anchor(anchor, &calm(9.0).max_spin(-1.0));
            assert_eq!(refused.unwrap_err().field(), "max_spin");
            run(&mut world, 1);
        }
        positions(&world, rope)
    });
    assert_eq!(added, replaced);
}

#[test]
fn placed_definitions_are_turned_and_then_moved() {
    let placement = Placement::at([10.0, 20.0]).angle(FRAC_PI_2);
    let mut world = world();
    let rope = Rope::through([[1.0, 0.0], [2.0, 0.0]]).placed(placement).unwrap();
    let rope = world.add_rope(&rope).unwrap();
    assert!(apart(&positions(&world, rope), &[[10.0, 21.0], [10.0, 22.0]]) < 1e-5);

    let cloth = Cloth::grid([1.0, 0.0], [1.0, 0.0], [0.0, -2.0], [2, 2]).placed(placement).unwrap();
    let cloth = world.add_cloth(&cloth).unwrap();
    let corners: Vec<_> = world.cloth(cloth).unwrap().positions().collect();
    assert!(apart(&corners, &[[10.0, 21.0], [10.0, 22.0], [12.0, 21.0], [12.0, 22.0]]) < 1e-5);

    let ball = || Obstacle::ball([1.0, 0.0], 0.1);
    let movers = [
        (ball().velocity([2.0, 0.0]), [10.0, 23.0]),
        (ball().track([(0.0, [1.0, 0.0]), (1.0, [0.0, 4.0])]), [6.0, 20.0]),
        (ball().pivot([0.0, 0.0]).spin(FRAC_PI_2), [9.0, 20.0]),
    ];
    for (mover, after_a_second) in movers {
        let mut obstacles = Obstacles::new();
        let id = obstacles.add(&mover.placed(placement).unwrap()).unwrap();
        obstacles.set_time(1.0).unwrap();
        assert!(distance(obstacles.center(id).unwrap(), after_a_second) < 1e-5);
    }
    assert_eq!(ball().placed([f32::NAN, 0.0]).unwrap_err().field(), "position");
}

/// The lines reach each side of the box around the solid, and go no further.
fn assert_outlines<const D: usize>(obstacle: Obstacle<D>, half_extents: [f32; D]) {
    let mut obstacles = Obstacles::new();
    let id = obstacles.add(&obstacle).unwrap();
    assert!(obstacles.ids().eq([id]));
    let mut ends: Vec<[f32; D]> = Vec::new();
    obstacles.outline(id, 7.0, |from, to| ends.extend([from, to])).unwrap();
    let center: [f32; D] = obstacles.center(id).unwrap();
    for (axis, half) in half_extents.into_iter().enumerate() {
        let offsets = || ends.iter().map(|end| end[axis] - center[axis]);
        let reaches = [offsets().fold(0.0, f32::max), -offsets().fold(0.0, f32::min)];
        assert!(distance(reaches, [half; 2]) < 1e-4, "{obstacle:?} reaches {reaches:?}");
    }
}

#[test]
fn an_outline_fills_its_obstacles_box() {
    assert_outlines(Obstacle::ball([1.0, 2.0], 0.5), [0.5, 0.5]);
    assert_outlines(Obstacle::ball([1.0, 2.0, 3.0], 0.5), [0.5; 3]);
    assert_outlines(Obstacle::plane([1.0, 2.0], [0.0, 3.0]), [7.0, 0.0]);
    assert_outlines(Obstacle::plane([1.0, 2.0, 3.0], [0.0, 1.0, 0.0]), [7.0, 0.0, 7.0]);
    assert_outlines(Obstacle::capsule([0.0; 3], [0.0, 4.0, 0.0], 0.5), [0.5, 2.5, 0.5]);
    assert_outlines(Obstacle::cuboid([5.0, 0.0], [2.0, 1.0]).angle(FRAC_PI_2), [1.0, 2.0]);
    assert_outlines(Obstacle::cuboid([0.0; 3], [3.0, 2.0, 1.0]).radius(0.5), [3.5, 2.5, 1.5]);
    assert_outlines(Obstacle::polygon([[0.0, 0.0], [4.0, 0.0], [0.0, 2.0]]), [2.0, 1.0]);
    assert_outlines(Obstacle::chain([[0.0, 0.0], [1.0, 2.0], [6.0, 1.0]]), [3.0, 1.0]);
}
