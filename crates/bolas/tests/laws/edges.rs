//! Rope that runs over edges that are sharp beside its segments.

use super::*;
use bolas::{Obstacle, Rope};
use std::f32::consts::{FRAC_PI_2, PI};

/// A rope that lies on a ledge whose corner is the origin, and hangs from it.
fn over_corner(along: f32, down: f32, segments: usize, radius: f32) -> Vec<[f32; 2]> {
    let places = (0..=segments).map(|at| (along + down) * at as f32 / segments as f32 - along);
    places.map(|place| [place.min(0.0) + radius, radius - place.max(0.0)]).collect()
}

fn assert_hauled<const D: usize>(world: &mut World<D>, rope: RopeId, friction: f32, speed: f32) {
    let [drum, hook] = [0, -1].map(|end| particle(world, rope, end));
    world.reel(drum, if speed > 0.0 { 1.0 } else { 100.0 }, speed.abs()).unwrap();
    run(world, 90);
    let capstan = 80.5 * G * (speed.signum() * friction * FRAC_PI_2).exp();
    for _ in 0..240 {
        run(world, 1);
        assert_close(pin_force(world, drum), capstan, 0.15);
        assert_close(velocity(world, hook)[1], speed, 0.05);
    }
}

#[test]
fn a_load_is_hauled_and_lowered_over_a_ledge_with_the_capstan_force() {
    for friction in [0.0, 0.4, 0.8] {
        for (segments, speed) in
            [(8, 1.0), (20, 1.0), (20, -1.0), (47, 1.5), (120, 1.0), (250, -0.5)]
        {
            let mut world = flat();
            world.obstacles_mut().add(&Obstacle::cuboid([-20.0, -20.0], [20.0; 2])).unwrap();
            let rope = Rope::through(over_corner(10.0, 10.0, segments, 0.02)).radius(0.02);
            let rope =
                world.add_rope(&rope.friction(friction).weight(-1, 80.0).damping(0.0)).unwrap();
            assert_hauled(&mut world, rope, friction, speed);
        }
    }
}

#[test]
fn the_edges_of_boxes_hulls_and_meshes_serve_alike_in_three_dimensions() {
    let corner =
        |at: usize| [[-40.0, 0.0][at & 1], [-40.0, 0.0][at >> 1 & 1], [-3.0, 3.0][at >> 2]];
    let corners: [[f32; 3]; 8] = std::array::from_fn(corner);
    for ledge in [
        Obstacle::cuboid([-20.0, -20.0, 0.0], [20.0, 20.0, 3.0]),
        Obstacle::hull(corners),
        Obstacle::mesh(corners, [[2, 6, 7], [2, 7, 3], [3, 7, 5], [3, 5, 1]]),
    ] {
        let mut world = solid();
        let ledge = world.obstacles_mut().add(&ledge).unwrap();
        let points = over_corner(10.0, 10.0, 20, 0.02).into_iter().map(|[x, y]| [x, y, 0.4]);
        let rope = Rope::through(points).radius(0.02).weight(-1, 80.0).damping(0.0);
        let rope = world.add_rope(&rope).unwrap();
        assert_hauled(&mut world, rope, 0.4, 1.0);
        assert_close(world.impulse_on(ledge).unwrap().linear[1] / DT as f32, -80.5 * G, 0.03);
    }
}

#[test]
fn a_load_comes_over_the_ledge_and_is_not_flung() {
    for segments in [10, 20, 60] {
        let mut world = flat();
        world.obstacles_mut().add(&Obstacle::cuboid([-20.0, -20.0], [20.0; 2])).unwrap();
        let rope =
            Rope::through(over_corner(6.0, 4.0, segments, 0.02)).radius(0.02).weight(-1, 80.0);
        let rope = world.add_rope(&rope).unwrap();
        let [drum, hook] = [0, -1].map(|end| particle(&world, rope, end));
        world.reel(drum, 3.0, 1.0).unwrap();
        for _ in 0..500 {
            run(&mut world, 1);
            assert!(size(velocity(&world, hook)) < 3.0 && stretch(&world, rope) < 0.005);
        }
        assert!(
            distance(position(&world, hook), [-3.0, 0.02]) < 0.2,
            "{:?}",
            position(&world, hook)
        );
    }
}

#[test]
fn a_rope_slides_off_a_smooth_table_as_the_hyperbolic_cosine() {
    for (overhang, segments) in [(0.4, 10), (0.4, 20), (0.2, 20), (0.7, 20), (0.4, 100)] {
        let mut world = flat();
        world.obstacles_mut().add(&Obstacle::cuboid([-2.0, -2.0], [2.0; 2])).unwrap();
        let rope = Rope::through(over_corner(2.0 - overhang, overhang, segments, 0.008)).pins([]);
        let rope = world.add_rope(&rope.friction(0.0).damping(0.0).internal_damping(0.0)).unwrap();
        let [last, tip] = [0, -1].map(|end| particle(&world, rope, end));
        run(&mut world, 30);
        assert_close(-position(&world, tip)[1], overhang * (0.5 * (G / 2.0).sqrt()).cosh(), 0.1);
        run(&mut world, 90);
        assert!(position(&world, last)[1] < -1.0 && stretch(&world, rope).abs() < 0.005);
        assert_close(world.rope(rope).unwrap().rest_length(), 2.0, 1e-4);
    }
}

/// Two weights on a rope of 20 segments, over a peg that is much smaller than one.
fn over_peg(radius: f32, friction: f32, weights: [f32; 2]) -> (World<2>, RopeId, ParticleId) {
    let mut world = flat();
    world.obstacles_mut().add(&Obstacle::ball([0.0, 0.0], radius)).unwrap();
    let out = radius + 0.01;
    let point = |at: i32| [at.signum() as f32 * out, out - 0.5 * at.abs() as f32];
    let rope =
        Rope::through((-10..=10).map(point)).radius(0.01).mass(0.1).pins([0, -1]).damping(0.0);
    let rope = rope.friction(friction).weight(0, weights[0]).weight(-1, weights[1]);
    let rope = world.add_rope(&rope.length(10.0 + 2.0 * radius)).unwrap();
    let ends = [0, -1].map(|end| particle(&world, rope, end));
    ends.into_iter().for_each(|end| world.unpin(end).unwrap());
    (world, rope, ends[1])
}

#[test]
fn weights_over_a_small_pulley_accelerate_as_atwood_and_the_capstan_say() {
    for radius in [0.005, 0.03, 0.1] {
        for (friction, ratio) in [(0.0, 1.1), (0.2, 2.1), (0.2, 1.6), (0.5, 4.0), (0.5, 5.4)] {
            let (mut world, rope, heavier) = over_peg(radius, friction, [20.0, 20.0 * ratio]);
            run(&mut world, 60);
            let before = velocity(&world, heavier)[1];
            run(&mut world, 60);
            let (gain, grip) = (before - velocity(&world, heavier)[1], (friction * PI).exp());
            let wanted = G * (ratio - grip).max(0.0) / (ratio + grip);
            assert!(
                (gain - wanted).abs() < 0.15 * wanted + 0.01,
                "{radius} {friction} {ratio}: {gain} {wanted}"
            );
            assert!(stretch(&world, rope) < 0.005);
        }
    }
}

#[test]
fn a_swinging_load_wraps_an_edge_and_leaves_it_again_with_no_gain() {
    for segments in [9, 20, 50] {
        let mut world = flat();
        world.obstacles_mut().add(&Obstacle::cuboid([-1.2, -1.0], [1.0, 0.1])).unwrap();
        let rope =
            Rope::new([0.0, 0.0], [2.4, -1.8]).segments(segments).weight(-1, 50.0).friction(0.0);
        let rope = world.add_rope(&rope.damping(0.0).internal_damping(0.0)).unwrap();
        let (load, mut furthest) = (particle(&world, rope, -1), [0.0_f32; 2]);
        for step in 0..480 {
            run(&mut world, 1);
            let ([x, y], speed) = (position(&world, load), size(velocity(&world, load)));
            assert!(y + speed * speed / (2.0 * G) < -1.8 + 0.04);
            furthest = [furthest[0].min(x), furthest[1].max(if step > 240 { x } else { 0.0 })];
        }
        assert!(furthest[0] < -1.7 && furthest[1] > 2.1, "{furthest:?}");
    }
}

#[test]
fn a_rope_on_an_edge_sleeps_is_saved_and_falls_when_the_edge_goes() {
    let mut world = flat();
    let ledge = world.obstacles_mut().add(&Obstacle::cuboid([-20.0, -20.0], [20.0; 2])).unwrap();
    let rope = Rope::through(over_corner(5.0, 5.0, 20, 0.02)).radius(0.02).weight(-1, 80.0);
    let rope = world.add_rope(&rope).unwrap();
    let [drum, hook] = [0, -1].map(|end| particle(&world, rope, end));
    world.reel(drum, 8.0, 1.0).unwrap();
    run(&mut world, 50);
    let mut restored = flat();
    restored.restore(&world.save()).unwrap();
    for world in [&mut world, &mut restored] {
        run(world, 400);
        assert!(world.rope(rope).unwrap().is_asleep());
    }
    assert_eq!(world.save(), restored.save());
    let height = position(&world, hook)[1];
    world.obstacles_mut().remove(ledge).unwrap();
    run(&mut world, 30);
    assert_close(height - position(&world, hook)[1], G / 8.0, 0.1);
}
