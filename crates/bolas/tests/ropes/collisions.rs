use crate::*;
use bolas::{Anchor, Obstacle, Rope};
use std::f32::consts::PI;

/// A light rope over a post of radius 0.5 at the origin, with 3 m hanging on either side.
fn over_post(segment: f32, masses: [f32; 2], friction: f32) -> (World<2>, RopeId) {
    let (side, arcs) = ((3.0 / segment) as usize, (0.52 * PI / segment) as usize);
    let radius = 0.52 / (PI / arcs as f32 / 2.0).cos();
    let left = (0..side).map(|at| [-radius, -segment * (side - at) as f32]);
    let top = (0..=arcs)
        .map(|at| PI * at as f32 / arcs as f32)
        .map(|angle| [-radius * angle.cos(), radius * angle.sin()]);
    let right = (1..=side).map(|at| [radius, -segment * at as f32]);
    let rope =
        Rope::through(left.chain(top).chain(right)).pins([]).mass(0.02).radius(0.02).damping(0.0);
    let mut world = world();
    world.obstacles_mut().add(&Obstacle::ball([0.0, 0.0], 0.5)).unwrap();
    let rope = world
        .add_rope(&rope.weight(0, masses[0]).weight(-1, masses[1]).friction(friction))
        .unwrap();
    (world, rope)
}

/// The right end's acceleration downward, over `steps` steps after a short start.
fn fall(world: &mut World<2>, rope: RopeId, steps: usize) -> f32 {
    let heights = [10, steps / 2, steps / 2].map(|steps| {
        for _ in 0..steps {
            run(world, 1);
            assert!(stretch(world, rope) < 1e-3);
        }
        tip(world, rope)[1]
    });
    (2.0 * heights[1] - heights[0] - heights[2]) / ((steps / 2) as f32 / 60.0).powi(2)
}

#[test]
fn two_weights_over_a_smooth_peg_accelerate_as_atwood_says() {
    for (segment, masses, steps) in
        [(0.1, [2.0, 3.0], 70), (0.05, [10.0, 11.0], 160), (0.15, [1.0, 3.0], 44)]
    {
        let (mut world, rope) = over_post(segment, masses, 0.0);
        assert_close(
            fall(&mut world, rope, steps),
            G * (masses[1] - masses[0]) / (masses[1] + masses[0]),
            0.02,
        );
    }
}

#[test]
fn a_rope_on_a_rough_post_holds_and_slips_as_the_capstan_equation_says() {
    for friction in [0.2, 0.5, 0.8] {
        let limit = (friction * PI).exp();
        let (mut world, rope) = over_post(0.1, [5.0, 5.0 * limit * 0.9], friction);
        run(&mut world, 60);
        let settled = tip(&world, rope);
        run(&mut world, 300);
        assert!(
            distance(settled, tip(&world, rope)) < 1e-3 && settled[1] > -3.03,
            "{friction}: {settled:?} {:?}",
            tip(&world, rope)
        );

        let (mut world, rope) = over_post(0.1, [5.0, 5.0 * limit * 1.1], friction);
        run(&mut world, 120);
        assert!(tip(&world, rope)[1] < -3.15, "{friction}: {:?}", tip(&world, rope));
    }
}

#[test]
fn a_thin_peg_between_two_particles_catches_a_fast_loaded_rope() {
    for (x, bend) in [(0.125, 0.0), (0.06, 0.0), (0.125, 1e-3)] {
        let mut world = world();
        world.obstacles_mut().add(&Obstacle::ball([x, 0.0], 0.05)).unwrap();
        let rope = Rope::new([-2.0, 0.4], [2.25, 0.4])
            .segments(17)
            .pins([])
            .weight(0, 5.0)
            .weight(-1, 5.0);
        let rope = world.add_rope(&rope.bend(bend)).unwrap();
        (0..=17)
            .for_each(|index| world.set_velocity(end(&world, rope, index), [0.0, -10.0]).unwrap());
        for _ in 0..300 {
            run(&mut world, 1);
            assert!(
                positions(&world, rope).iter().any(|[_, y]| *y > -0.5)
                    && stretch(&world, rope) < 5e-3,
                "{x} {bend}"
            );
        }
    }
}

#[test]
fn a_rope_that_falls_across_a_thin_wall_never_sinks_through_it() {
    let mut dice = Dice(12);
    for _ in 0..60 {
        let (mut world, half) = (world(), dice.between(0.002, 0.05));
        world.obstacles_mut().add(&Obstacle::cuboid([0.0, -5.0], [half, 5.0])).unwrap();
        let (shift, height) = (dice.between(-0.05, 0.05), dice.between(0.1, 3.0));
        let rope = Rope::new([shift - 1.0, height], [shift + 1.0, height]).pins([]);
        let rope = world.add_rope(&rope.segments(10 + dice.below(40))).unwrap();
        for step in 0..120 {
            run(&mut world, 1);
            for pair in
                positions(&world, rope).windows(2).filter(|pair| pair[0][0] * pair[1][0] < 0.0)
            {
                let fraction = pair[0][0] / (pair[0][0] - pair[1][0]);
                let crossing = pair[0][1] + (pair[1][1] - pair[0][1]) * fraction;
                assert!(crossing > 0.0, "{half} from {height}, step {step}: {pair:?}");
            }
        }
    }
}

/// How far in front of a point the rope passes, at that point's height.
fn lead(points: &[[f32; 3]], [x, y]: [f32; 2]) -> Option<f32> {
    let pair = points.windows(2).find(|pair| pair[0][1] >= y && pair[1][1] < y)?;
    let share = (pair[0][1] - y) / (pair[0][1] - pair[1][1]);
    Some(pair[0][0] + (pair[1][0] - pair[0][0]) * share - x)
}

#[test]
fn a_fast_limb_pushes_a_strand_and_never_passes_through() {
    for (segments, by_anchor) in [(20, false), (5, false), (60, true), (20, true)] {
        let mut world = World::new([0.0, -G, 0.0]).unwrap();
        let strand =
            world.add_rope(&Rope::new([0.0; 3], [0.0, -1.0, 0.0]).segments(segments)).unwrap();
        run(&mut world, 60);
        let limb = Obstacle::capsule([-0.9, -0.3, -0.5], [-0.9, -0.3, 0.5], 0.06);
        let limb = world
            .obstacles_mut()
            .add(&limb.velocity([if by_anchor { 0.0 } else { 12.0 }, 0.0, 0.0]))
            .unwrap();
        let arm = world.add_anchor(&Anchor::new([0.0; 3])).unwrap();
        if by_anchor {
            world.attach_obstacle(limb, arm).unwrap();
        }
        // By the last of these steps it has pushed 0.7 m, and 0.24 m of strand is left below it.
        for step in 1..=8 {
            world.move_anchor(arm, [0.2 * step as f32, 0.0, 0.0]).unwrap();
            run(&mut world, 1);
            let (points, center) = (positions(&world, strand), [0.2 * step as f32 - 0.9, -0.3]);
            assert!(
                lead(&points, center).is_none_or(|lead| lead > 0.055),
                "{segments}, step {step}: {points:?}"
            );
            assert!(stretch(&world, strand) < 5e-3, "{segments}, step {step}");
        }
        assert!(world.impulse_on(limb).unwrap().linear[0] < 0.0);
    }
}

#[test]
fn a_rope_comes_to_rest_on_every_shape_and_presses_with_its_weight() {
    let shapes = [
        Obstacle::plane([0.0, 0.0], [0.0, 1.0]),
        Obstacle::ball([0.0, -0.5], 0.5),
        Obstacle::capsule([-0.3, -0.1], [0.3, -0.1], 0.1),
        Obstacle::cuboid([0.0, -0.5], [0.33, 0.5]),
        Obstacle::cuboid([0.0, -0.5], [0.02, 0.5]),
        Obstacle::cuboid([0.0, -0.5], [0.3, 0.3]).angle(PI / 4.0),
        Obstacle::polygon([[-0.5, -0.4], [0.5, -0.4], [0.2, 0.0], [-0.2, 0.0]]),
        Obstacle::chain([[-2.0, -0.1], [-0.5, 0.0], [0.0, -0.3], [0.4, 0.0], [2.0, -0.2]]),
    ];
    for (index, shape) in shapes.iter().enumerate() {
        for bend in [0.0, 1e-3] {
            let mut world = world();
            let obstacle = world.obstacles_mut().add(shape).unwrap();
            let rope =
                Rope::new([-1.0, 0.5], [1.0, 0.5]).segments(31).pins([]).damping(1.5).bend(bend);
            let rope = world.add_rope(&rope).unwrap();
            run(&mut world, 720);
            assert!(
                world.rope(rope).unwrap().is_asleep(),
                "shape {index}, {bend}: {}",
                top_speed(&world, rope)
            );
            assert_close(world.impulse_on(obstacle).unwrap().linear[1] * 60.0, -G, 0.02);
        }
    }
}

#[test]
fn a_rope_on_a_slope_holds_or_slides_as_coulomb_says() {
    for (friction, bend) in [(0.55, 0.0), (0.3, 0.0), (0.55, 1.0), (0.3, 1.0)] {
        let (sin, cos) = 0.5_f32.atan().sin_cos();
        let mut world = world();
        world.obstacles_mut().add(&Obstacle::plane([0.0, 0.0], [sin, cos])).unwrap();
        let on = |along: f32| [along * cos + 0.01 * sin, 0.01 * cos - along * sin];
        let rope = Rope::new(on(0.0), on(1.0))
            .pins([])
            .radius(0.01)
            .damping(0.0)
            .friction(friction)
            .bend(bend);
        let rope = world.add_rope(&rope.sleeps(false)).unwrap();
        run(&mut world, 120);
        let (slid, wanted) =
            (distance(tip(&world, rope), on(1.0)), 2.0 * G * (sin - friction * cos).max(0.0));
        assert!(
            (slid - wanted).abs() < 0.005 + 0.05 * wanted,
            "{friction}, {bend}: {slid} for {wanted}"
        );
    }
}

#[test]
fn a_loaded_rope_is_hauled_over_a_corner_without_cutting_it() {
    let mut world = World::new([0.0, -G, 0.0]).unwrap();
    world.obstacles_mut().add(&Obstacle::cuboid([-5.0, -5.0, 0.0], [5.0, 5.0, 5.0])).unwrap();
    let points = (0..=40).map(|at| {
        [0.03 - 0.05 * (10 - at).max(0) as f32, 0.03 - 0.05 * (at - 10).max(0) as f32, 0.0]
    });
    let rope =
        world.add_rope(&Rope::through(points).radius(0.03).friction(0.1).weight(-1, 50.0)).unwrap();
    for step in 1..=150 {
        world.move_pin(end(&world, rope, 0), [-0.47 - step as f32 / 120.0, 0.03, 0.0]).unwrap();
        run(&mut world, 1);
        let points = positions(&world, rope);
        let samples = points.windows(2).flat_map(|pair| {
            (0..8).map(|at| {
                [0, 1].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * at as f32 / 8.0)
            })
        });
        let nearest = samples.map(|[x, y]| x.max(0.0).hypot(y.max(0.0))).fold(1.0, f32::min);
        assert!(nearest > 0.029 && stretch(&world, rope) < 1e-3, "step {step}: {nearest}");
    }
    assert!((tip(&world, rope)[1] + 0.21).abs() < 0.03, "{:?}", tip(&world, rope));
}

#[test]
fn a_rope_dropped_on_end_folds_and_does_not_stand() {
    let mut world = world();
    world.obstacles_mut().add(&Obstacle::plane([0.0, 0.0], [0.0, 1.0])).unwrap();
    let rope = world.add_rope(&Rope::new([0.0, 0.2], [0.0, 2.2]).pins([])).unwrap();
    run(&mut world, 240);
    assert!(positions(&world, rope).iter().all(|[_, y]| (0.0..0.3).contains(y)));
}

#[test]
fn a_rope_that_starts_or_is_pinned_inside_an_obstacle_stays_calm() {
    for pins in [vec![], vec![0]] {
        let mut world = world();
        world.obstacles_mut().add(&Obstacle::cuboid([0.0, -1.0], [5.0, 1.0])).unwrap();
        let rope = world.add_rope(&Rope::new([0.0, -0.15], [2.0, -0.15]).pins(pins)).unwrap();
        for _ in 0..240 {
            run(&mut world, 1);
            assert!(top_speed(&world, rope) < 4.0 && stretch(&world, rope) < 5e-3);
        }
        assert!(tip(&world, rope)[1] > 0.0 && world.rope(rope).unwrap().is_asleep());
    }
}

#[test]
fn a_rope_passes_through_layers_that_it_does_not_hit() {
    let mut world = world();
    world.obstacles_mut().add(&Obstacle::plane([0.0, 0.0], [0.0, 1.0]).layer(2)).unwrap();
    let [hits, misses] = [2, 1].map(|layer| {
        world.add_rope(&Rope::new([0.0, 0.1], [1.0, 0.1]).pins([]).layers([layer])).unwrap()
    });
    run(&mut world, 60);
    assert!(tip(&world, hits)[1] > 0.0 && tip(&world, misses)[1] < -1.0);
}

#[test]
fn a_loaded_rope_hangs_over_another_only_if_both_ask_for_it() {
    for hits in [true, false] {
        let mut world = World::new([0.0, -G, 0.0]).unwrap();
        let line =
            Rope::new([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]).length(2.1).segments(21).pins([0, -1]);
        let line = world.add_rope(&line.hits_ropes(true).damping(1.0)).unwrap();
        let washing = Rope::new([0.02, 0.0, -1.0], [0.02, 0.0, 1.0])
            .segments(30)
            .pins([])
            .weight(0, 5.0)
            .weight(-1, 5.0);
        let washing = world.add_rope(&washing.hits_ropes(hits).damping(1.0)).unwrap();
        run(&mut world, 400);
        let held = [0, -1].map(|at| world.particle(end(&world, line, at)).unwrap().pin_force()[1]);
        assert_close(held[0] + held[1], -G * if hits { 12.0 } else { 1.0 }, 0.03);
        assert_eq!(tip(&world, washing)[1] > -2.0, hits);
    }
}

#[test]
fn a_rope_piles_on_itself_without_crossing() {
    let mut world = world();
    world
        .obstacles_mut()
        .add(&Obstacle::chain([[-0.4, 5.0], [-0.4, 0.0], [0.4, 0.0], [0.4, 5.0]]))
        .unwrap();
    let rope =
        Rope::through((0..=80).map(|at| [0.2 * (at as f32 / 4.0).sin(), 0.1 + 0.04 * at as f32]));
    let rope = world.add_rope(&rope.pins([]).radius(0.02).hits_ropes(true)).unwrap();
    run(&mut world, 300);
    let points = positions(&world, rope);
    for (index, a) in points.iter().enumerate() {
        assert!(points.iter().skip(index + 4).all(|b| distance(*a, *b) > 0.038));
    }
    assert!(
        stretch(&world, rope) < 5e-3
            && points.iter().all(|[x, y]| x.abs() < 0.4 && (0.0..1.0).contains(y))
    );
}

#[test]
fn a_rope_that_is_crushed_between_obstacles_comes_through() {
    for (bend, pins) in [(0.0, vec![]), (0.5, vec![]), (0.0, vec![9, 10])] {
        let mut world = world();
        world.obstacles_mut().add(&Obstacle::plane([0.0, 0.0], [0.0, 1.0])).unwrap();
        let stamp = [(0.0, [0.0, 1.0]), (1.0, [0.0, 0.2]), (2.0, [0.0, 0.2]), (3.0, [0.0, 3.0])];
        world.obstacles_mut().add(&Obstacle::cuboid([0.0, 1.0], [0.3, 0.3]).track(stamp)).unwrap();
        let rope = Rope::new([-1.03, 0.02], [1.0, 0.02]).radius(0.02).pins(pins).bend(bend);
        let rope = world.add_rope(&rope).unwrap();
        for step in 0..360 {
            run(&mut world, 1);
            assert!(
                world.events().is_empty() && top_speed(&world, rope) < 30.0,
                "{bend}, step {step}: {}",
                top_speed(&world, rope)
            );
        }
        assert!(
            stretch(&world, rope) < 1e-3
                && positions(&world, rope).iter().all(|[_, y]| (0.0..0.3).contains(y))
        );
    }
}
