//! Caps on the work of a step.

use crate::*;
use bolas::{Anchor, Cloth, Obstacle, Rope};

#[test]
fn under_any_cap_nothing_explodes_and_a_hanging_rope_keeps_its_length() {
    let mut dice = Dice(21);
    for round in 0..90 {
        let (mut world, cap) = (World::new([0.0, -G, 0.0]).unwrap(), 1 + round % 3);
        let anchor = world.add_anchor(&Anchor::new([0.0; 3])).unwrap();
        world.obstacles_mut().add(&Obstacle::ball([0.1, -0.7, 0.0], 0.2)).unwrap();
        let rope = Rope::new([0.0; 3], [1.0, 0.0, 0.1]).segments(5 + dice.below(30)).anchor(anchor);
        let kind = dice.below(8);
        let rope = match kind {
            0 => rope,
            1 => rope.pose(3.0),
            2 => rope.bend(dice.between(0.1, 3.0)),
            3 => rope.weight(-1, dice.between(1.0, 100.0)),
            4 => rope.bend(1.0).keeps_shape(true).angle_limit(20.0),
            5 => rope.length(1.5).pins([0, -1]),
            _ => rope.hits_ropes(true),
        };
        let rope = world.add_rope(&rope.max_passes(cap)).unwrap();
        let sheet = Cloth::grid(
            [0.0, 0.0, -0.5],
            [0.0, 0.0, 1.0],
            [1.0, 0.0, 0.0],
            [3 + dice.below(12); 2],
        );
        let sheet = world.add_cloth(&sheet.pin_top_edge().anchor(anchor).max_passes(cap)).unwrap();
        for step in 1..=180 {
            world.move_anchor(anchor, [0.3 - 0.3 * (step as f32 / 8.0).cos(), 0.0, 0.0]).unwrap();
            run(&mut world, 1);
            let (own, cloth) = (world.rope(rope).unwrap(), world.cloth(sheet).unwrap());
            let case = format!("kind {kind}, cap {cap}, step {step}");
            assert!(own.cost().passes <= cap && cloth.cost().passes <= cap, "{case}");
            // The anchor stays within 0.6 m, and nothing is longer than 1.5 m.
            let furthest =
                own.positions().chain(cloth.positions()).map(|at| distance(at, [0.0; 3]));
            assert!(furthest.fold(0.0, f32::max) < 2.5 && world.events().is_empty(), "{case}");
            assert!(kind > 4 || stretch(&world, rope) < 1e-3, "{case}");
        }
    }
}

#[test]
fn a_world_keeps_within_its_budget_and_a_generous_one_changes_nothing() {
    let swing = |budget: Option<u64>| {
        let mut world = world();
        budget.into_iter().for_each(|budget| world.set_budget(budget).unwrap());
        let ropes =
            [1.0, 2.0, 3.0].map(|x| world.add_rope(&Rope::new([x, 0.0], [x + 0.5, 0.0])).unwrap());
        let work = (0..90).map(|_| {
            run(&mut world, 1);
            ropes.iter().map(|&rope| 21 * world.rope(rope).unwrap().cost().passes).sum::<usize>()
        });
        (work.max().unwrap(), positions(&world, ropes[0]))
    };
    assert!(swing(None).0 > 130);
    assert!(swing(Some(130)).0 <= 130);
    assert_eq!(swing(Some(100_000)), swing(None));
    assert_eq!(world().set_budget(0).unwrap_err().field(), "budget");
}
