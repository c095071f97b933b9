use crate::*;
use bolas::{Anchor, Placement, Rope};
use std::f32::consts::TAU;

fn beam(gravity: f32, rope: Rope<2>) -> (World<2>, RopeId) {
    let mut world = World::new([0.0, -gravity]).unwrap();
    let wall = world.add_anchor(&Anchor::new([0.0, 0.0])).unwrap();
    let rope = world.add_rope(&rope.anchor(wall)).unwrap();
    (world, rope)
}

fn level() -> Rope<2> {
    Rope::new([0.0, 0.0], [1.0, 0.0])
}

#[test]
fn a_stiff_rope_sags_and_wags_as_a_cantilever_at_any_count_and_step() {
    for (segments, dt) in [(10, DT), (40, DT), (40, 1.0 / 240.0), (200, 1.0 / 120.0)] {
        let (mut world, rope) = beam(1.0, level().segments(segments).bend(1.5));
        // EI / density = (2π f / 3.516)², and the tip sags by g / 8 over that.
        let sag = (3.516 / (TAU * 1.5)).powi(2) / 8.0;
        let wag: Vec<f32> = (0..(4.0 / dt) as usize)
            .map(|_| {
                world.step(dt).unwrap();
                tip(&world, rope)[1] + sag
            })
            .collect();
        assert_close(period(&wag, dt), 1.0 / 1.5, 0.03);

        let (mut world, rope) = beam(1.0, level().segments(segments).bend(1.5).damping(10.0));
        (0..(3.0 / dt) as usize).for_each(|_| world.step(dt).unwrap());
        assert_close(tip(&world, rope)[1], -sag, 0.02);
    }
}

#[test]
fn an_antenna_stands_up_and_turns_with_its_base() {
    let mut world = world();
    let base = world.add_anchor(&Anchor::new([0.0, 0.0])).unwrap();
    let antenna =
        world.add_rope(&Rope::new([0.0, 0.0], [0.0, 1.0]).anchor(base).bend(8.0)).unwrap();
    run(&mut world, 60);
    assert!(distance(tip(&world, antenna), [0.0, 1.0]) < 1e-3);
    world.move_anchor(base, Placement::at([0.0, 0.0]).angle(0.5)).unwrap();
    run(&mut world, 300);
    assert!(distance(tip(&world, antenna), [-0.5_f32.sin(), 0.5_f32.cos()]) < 0.01);
}

#[test]
fn the_pull_to_a_rest_pose_is_a_spring_of_the_given_frequency() {
    for (segments, dt, bend) in [(8, DT, 0.0), (64, 1.0 / 240.0, 0.0), (20, 1.0 / 30.0, 1e-3)] {
        let (mut world, rope) = beam(G, level().segments(segments).pose(4.0).bend(bend));
        (0..(3.0 / dt) as usize).for_each(|_| world.step(dt).unwrap());
        assert_close(tip(&world, rope)[1], -G / (TAU * 4.0).powi(2), 0.02);
    }
}

#[test]
fn internal_damping_calms_a_rope_alike_at_any_count_and_step() {
    for (segments, dt) in [(12, 1.0 / 120.0), (96, 1.0 / 480.0)] {
        // A taut, elastic string in its first mode: the amplitude falls by exp(-rate * t / 2).
        let shape = |index: usize| index as f32 / segments as f32;
        let string = Rope::through(
            (0..=segments).map(|at| [shape(at), 0.01 * (shape(at) * TAU / 2.0).sin()]),
        );
        let string =
            string.length(0.999).compliance(1e-3).pins([0, -1]).damping(0.0).internal_damping(0.5);
        let mut world = World::new([0.0, 0.0]).unwrap();
        let rope = world.add_rope(&string.sleeps(false)).unwrap();
        let heights: Vec<f32> = (0..(5.0 / dt) as usize)
            .map(|_| {
                world.step(dt).unwrap();
                positions(&world, rope)[segments / 2][1].abs()
            })
            .collect();
        let late = heights
            .iter()
            .copied()
            .enumerate()
            .skip((3.0 / dt) as usize)
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let (step, height) = late.unwrap();
        assert_close(height, 0.01 * (-0.25 * step as f32 * dt as f32).exp(), 0.1);
    }
}

#[test]
fn wind_leans_a_rope_as_its_drag_says_and_gusts_keep_it_moving() {
    let mut world = world();
    world.set_wind([5.0, 0.0]).unwrap();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [0.0, -1.0]).damping(0.5).drag(0.2)).unwrap();
    run(&mut world, 900);
    let [x, y] = tip(&world, rope);
    assert_close(x / -y, (0.5 * 5.0 + 0.2 * 25.0) / G, 0.01);
    assert!(world.rope(rope).unwrap().is_asleep());
    world.set_gusts(0.5, 1.0).unwrap();
    let strays = (0..300).map(|_| {
        run(&mut world, 1);
        distance(tip(&world, rope), [x, y])
    });
    assert!(strays.fold(0.0, f32::max) > 0.1);
}

#[test]
fn a_rope_that_gets_a_new_material_in_play_ends_as_one_that_was_made_of_it() {
    let materials: [fn(Rope<3>) -> Rope<3>; 3] = [
        |rope| rope.bend(2.0),
        |rope| rope.bend(1.5).keeps_shape(true),
        |rope| rope.pose(1.0).compliance(0.01),
    ];
    for (before, after) in
        [(0, 1), (1, 0), (2, 0), (1, 2)].map(|(a, b)| (materials[a], materials[b]))
    {
        let mut world = World::new([0.0, -9.81, 0.0]).unwrap();
        let anchor = world.add_anchor(&bolas::Anchor::new([0.0; 3])).unwrap();
        let rope = Rope::new([0.0; 3], [1.0, 0.0, 0.0]).mass(3.0).damping(6.0).anchor(anchor);
        let [changed, twin] =
            [before, after].map(|own| world.add_rope(&own(rope.clone())).unwrap());
        let refused = world.set_rope_material(changed, &rope.clone().twist(-1.0));
        assert_eq!(refused.unwrap_err().field(), "twist");
        world.set_rope_material(changed, &after(rope.mass(1.0))).unwrap();
        (0..300).for_each(|_| world.step(1.0 / 60.0).unwrap());
        let [a, b] = [changed, twin].map(|id| world.rope(id).unwrap().positions().last().unwrap());
        assert!(b[1] < -0.05 && glam::Vec3::from(a).distance(b.into()) < 1e-3, "{a:?} and {b:?}");
    }
}
