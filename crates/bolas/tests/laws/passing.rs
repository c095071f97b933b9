//! Nothing passes through anything, and piles come to rest.

use super::dice::Dice;
use super::*;
use bolas::{Cloth, Obstacle, Rope, Swipe};

#[test]
fn a_rope_lands_on_a_rope() {
    for (length, drop) in [(1.0, 1.0), (2.0, 2.1), (2.0, 5.0), (4.0, 10.0), (1.0, 20.0)] {
        for weight in [0.0, 10.0] {
            let (mut world, half) = (solid(), length / 2.0);
            let line = Rope::new([-half, 0.0, 0.0], [half, 0.0, 0.0]).pins([0, -1]);
            let falling = Rope::new([0.017, drop, -half], [0.017, drop, half]).pins([]);
            world.add_rope(&line.hits_ropes(true)).unwrap();
            let falling = falling.weight(0, weight).weight(-1, weight).hits_ropes(true);
            let falling = world.add_rope(&falling).unwrap();
            run(&mut world, (60.0 * (2.0 * drop / G).sqrt()) as usize + 30);
            let heights = world.rope(falling).unwrap().positions().map(|place| place[1]);
            assert!(heights.fold(f32::MIN, f32::max) > -0.2 * length, "{length} {drop} {weight}");
        }
    }
}

#[test]
fn no_rope_of_a_wide_mat_falls_through_those_under_it() {
    // With this many segments, the broad phase works strip by strip.
    for (count, segments) in [(12, 30), (25, 41)] {
        let mut world = solid();
        let across = (0..count).map(|at| 1.6 * at as f32 / (count - 1) as f32 - 0.8);
        let ropes = Vec::from_iter(across.map(|at| {
            let line = Rope::new([-1.0, 0.0, at], [1.0, 0.0, at]).pins([0, -1]);
            let falling = Rope::new([at, 0.2, -0.85], [at, 0.2, 0.85]).pins([]);
            [line, falling]
                .map(|rope| world.add_rope(&rope.segments(segments).hits_ropes(true)).unwrap())
        }));
        run(&mut world, 40);
        // An end may slip off as it bounces, and a middle can sag between two lines.
        for [_, fallen] in ropes {
            let middle = position(&world, particle(&world, fallen, segments as i32 / 2));
            assert!(middle[1] > -1.6 / (count - 1) as f32, "{count}: {middle:?}");
        }
    }
}

#[test]
fn a_pile_comes_to_rest_and_sleeps() {
    for segments in [50, 80, 100, 110, 150] {
        let mut world = flat();
        world.obstacles_mut().add(&Obstacle::plane([0.0; 2], [0.0, 1.0])).unwrap();
        let points = (0..=segments)
            .map(|at| at as f32)
            .map(|at| [0.05 * (0.15 * at).sin(), 0.2 + 0.05 * at]);
        let rope = Rope::through(points).pins([]).radius(0.015).hits_ropes(true);
        let rope = world.add_rope(&rope).unwrap();
        run(&mut world, 720);
        assert!(world.rope(rope).unwrap().is_asleep(), "{segments}");
    }
}

#[test]
fn a_rope_that_is_over_pulled_round_a_wall_stays_on_its_side() {
    for (segments, thickness, pull) in
        [(20, 0.1, 0.3), (20, 0.01, 1.0), (9, 0.4, 0.5), (60, 0.05, 2.0)]
    {
        let mut world = flat();
        world.obstacles_mut().add(&Obstacle::cuboid([0.0, -4.0], [thickness / 2.0, 5.0])).unwrap();
        let along = (0..=segments).map(|at| 2.0 * at as f32 / segments as f32 - 1.0);
        let rope = Rope::through(along.map(|at| [2.0 * at, 1.4 * (1.0 - at.abs())])).pins([0, -1]);
        let rope = world.add_rope(&rope).unwrap();
        let ends = [0, -1].map(|end| particle(&world, rope, end));
        for step in 1..=180 {
            let depth = -pull * (step as f32 / 60.0).min(1.0) - 0.4;
            for (end, x) in ends.into_iter().zip([-2.0, 2.0]) {
                world.move_pin(end, [x, depth.max(-0.04 * step as f32)]).unwrap();
            }
            run(&mut world, 1);
            let points: Vec<_> = world.rope(rope).unwrap().positions().collect();
            for pair in points.windows(2).filter(|pair| (pair[0][0] < 0.0) != (pair[1][0] < 0.0)) {
                let [[x0, y0], [x1, y1]] = [pair[0], pair[1]];
                assert!(
                    y0 + (y1 - y0) * x0 / (x0 - x1) > 0.95,
                    "{segments} {thickness}: step {step}"
                );
            }
        }
    }
}

/// The angle from one point to another, as the origin sees it.
fn subtended([a, b]: [[f32; 2]; 2]) -> f32 {
    (a[0] * b[1] - a[1] * b[0]).atan2(a[0] * b[0] + a[1] * b[1])
}

#[test]
fn a_loaded_rope_that_is_thrown_round_a_peg_never_crosses_it() {
    let mut crossed = Vec::new();
    for seed in 0..200 {
        let (mut dice, mut world) = (Dice(seed), flat());
        let (half, shift) = (dice.between(0.01, 0.15), dice.between(-0.7, 0.7));
        let pegs = [Obstacle::ball([0.0; 2], half), Obstacle::cuboid([0.0; 2], [half; 2])];
        world.obstacles_mut().add(&pegs[dice.below(2)]).unwrap();
        let rope = Rope::new([shift - 2.0, 0.4], [shift + 2.0, 0.4]).segments(10 + dice.below(30));
        let rope = rope.weight(0, dice.between(1.0, 30.0)).weight(-1, dice.between(1.0, 30.0));
        let rope = world.add_rope(&rope.pins([]).friction(dice.between(0.0, 0.6))).unwrap();
        let throw = [dice.between(-2.0, 2.0), dice.between(-10.0, 0.0)];
        for id in world.rope(rope).unwrap().particles().to_vec() {
            world.set_velocity(id, throw).unwrap();
        }
        // The angle that the rope spans changes only as its ends move, unless it crosses the peg.
        let look = |world: &World<2>| {
            let points: Vec<_> = world.rope(rope).unwrap().positions().collect();
            let spanned: f32 = points.windows(2).map(|pair| subtended([pair[0], pair[1]])).sum();
            (spanned, [points[0], points[points.len() - 1]])
        };
        for step in 0..180 {
            let (before, from) = look(&world);
            run(&mut world, 1);
            let (after, to) = look(&world);
            let moved = subtended([from[1], to[1]]) - subtended([from[0], to[0]]);
            // An end that passes close by may have gone round either way.
            let is_near =
                (0..2).any(|end| size(from[end]) < half + 0.3 || size(to[end]) < half + 0.3);
            if !is_near && (after - before - moved).abs() > 1.0 || stretch(&world, rope) > 0.01 {
                crossed.push((seed, step, stretch(&world, rope)));
                break;
            }
        }
    }
    assert!(crossed.is_empty(), "{crossed:?}");
}

/// Whether a segment passes through a triangle.
fn pierces([from, to]: [glam::Vec3; 2], [a, b, c]: [glam::Vec3; 3]) -> bool {
    let side = |[p, q, r, s]: [glam::Vec3; 4]| (q - p).cross(r - p).dot(s - p) > 0.0;
    let turns = [[a, b], [b, c], [c, a]].map(|[p, q]| side([from, to, p, q]));
    side([a, b, c, from]) != side([a, b, c, to]) && turns.iter().all(|&turn| turn == turns[0])
}

#[test]
fn a_shaken_cloth_does_not_end_up_through_itself() {
    for (side, hertz, reach) in [(12, 2.0, 0.3), (16, 3.0, 0.2), (20, 1.5, 0.4)] {
        let mut world = solid();
        let sheet = Cloth::grid([0.0; 3], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [side; 2]);
        let sheet = world.add_cloth(&sheet.pin_top_corners().hits_itself(true)).unwrap();
        let hands =
            [0, side as i32 - 1].map(|at| world.cloth(sheet).unwrap().particle(at).unwrap());
        for step in 1..=480 {
            let time = (step as f32 / 60.0).min(4.0);
            let (inward, phase) = (0.35 * time.min(1.0), std::f32::consts::TAU * hertz * time);
            let shake = reach * time.min(1.0) * phase.sin();
            world.move_pin(hands[0], [inward, 0.5 * shake, shake]).unwrap();
            world.move_pin(hands[1], [1.0 - inward, 0.5 * shake, shake]).unwrap();
            run(&mut world, 1);
        }
        let view = world.cloth(sheet).unwrap();
        let points: Vec<glam::Vec3> = view.positions().map(Into::into).collect();
        let edges = view.triangles().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let crossings = edges.flat_map(|edge| {
            let apart = view
                .triangles()
                .iter()
                .filter(move |face| !edge.iter().any(|end| face.contains(end)));
            apart.map(move |face| (edge, *face))
        });
        let place = |at: u32| points[at as usize];
        assert_eq!(
            crossings.filter(|(edge, face)| pierces(edge.map(place), face.map(place))).count(),
            0,
            "{side}"
        );
    }
}

#[test]
fn a_stroke_parts_a_cloth_in_one_call_or_in_hundreds() {
    for (side, tilt) in [(20, 0.1), (11, -0.4), (32, 0.0)] {
        for strokes in [1, 7, 20, 80, 300] {
            let mut world = flat();
            let sheet = Cloth::grid([0.0, 2.0], [2.0, 0.0], [0.0, -2.0], [side; 2]).pin_top_edge();
            let sheet = world.add_cloth(&sheet).unwrap();
            // The cloth swings toward what still holds it, so the stroke goes on well past its edge.
            let at = |done: usize| done as f32 / strokes as f32;
            let at = |done| [-0.1 + 2.6 * at(done), 1.03 - tilt * at(done)];
            for done in 0..strokes {
                world.swipe(&Swipe::line(at(done), at(done + 1))).unwrap();
                run(&mut world, 1);
            }
            run(&mut world, 120);
            let hem = world.cloth(sheet).unwrap().positions().skip(side * (side - 1)).take(side);
            assert!(hem.into_iter().all(|place| place[1] < -2.0), "{side} {strokes}");
        }
    }
}
