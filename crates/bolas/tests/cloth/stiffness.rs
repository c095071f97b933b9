//! Stretch, shear and bend against beam theory, at several resolutions.

use super::*;
use std::f32::consts::TAU;

/// Where the middle of the far edge comes to rest, from where it began.
fn sag(cloth: Cloth<3>, side: usize, gravity: [f32; 3]) -> [f32; 3] {
    let mut world = World::new(gravity).unwrap();
    let cloth = world.add_cloth(&cloth.damping(8.0).sleeps(false)).unwrap();
    let tip = side * side - 1 - side / 2;
    let before = positions(&world, cloth)[tip];
    run(&mut world, 200);
    let after = positions(&world, cloth)[tip];
    [0, 1, 2].map(|axis| after[axis] - before[axis])
}

#[test]
fn compliance_is_that_of_a_square_at_any_resolution() {
    for side in [5, 17, 41] {
        let sag =
            sag(upright(side).pin_top_edge().compliance(0.01).shear(0.1), side, [0.0, -G, 0.0]);
        assert_close(sag[1], -0.01 * G / 2.0, 0.03);
    }
    let sag = sag(irregular(21).pins(0..21).compliance(0.01), 21, [0.0, 0.0, G]);
    assert_close(sag[2], 0.01 * G / 2.0, 0.25);
}

#[test]
fn shear_is_the_frequency_of_its_sway_at_any_resolution() {
    for side in [9, 21, 41] {
        let mut world = World::new([1.0, 0.0]).unwrap();
        let sheet = Cloth::grid([0.0; 2], [2.0, 0.0], [0.0, -2.0], [side; 2]).pin_top_edge();
        let sheet = world.add_cloth(&sheet.shear(1.5).bend(0.0).damping(8.0)).unwrap();
        run(&mut world, 200);
        let sag = positions(&world, sheet)[side * (side - 1)];
        // A shear beam sags by `g L² / 2c²`, and `c = 4 f L`.
        assert_close(sag[0], 1.0 / (32.0 * 1.5 * 1.5), 0.08);
    }
}

/// The sag of a beam that is clamped halfway between its first two rows.
fn cantilever(hertz: f32, side: usize, gravity: f32) -> f32 {
    let free = 1.0 - 0.5 / (side - 1) as f32;
    gravity * free.powi(4) / (8.0 * (TAU * hertz / 3.516).powi(2))
}

#[test]
fn bend_is_the_frequency_of_its_wag_at_any_resolution() {
    for side in [11, 21, 51] {
        let sag = sag(level(0.0, side).pins(0..2 * side as i32).bend(1.0), side, [0.0, -1.0, 0.0]);
        assert_close(-sag[1], cantilever(1.0, side, 1.0), 0.05);
    }
}

#[test]
fn an_irregular_mesh_is_at_most_twice_as_easy_to_bend() {
    for side in [11, 21, 31] {
        let sag = sag(irregular(side).pins(0..2 * side as i32).bend(0.5), side, [0.0, -0.3, 0.0]);
        let softness = -sag[1] / cantilever(0.5, side, 0.3);
        println!("{side}: {softness}");
        assert!((0.8..2.0).contains(&softness), "{softness}");
    }
}

#[test]
fn a_curved_mesh_is_at_rest_in_its_own_shape() {
    let ring = |at: u32| (at % 16) as f32 * TAU / 16.0;
    let vertices = (0..16 * 6).map(|at| [ring(at).cos(), (at / 16) as f32 * 0.3, ring(at).sin()]);
    let next = |at: u32| at / 16 * 16 + (at + 1) % 16;
    let tube = Cloth::mesh(vertices, (0..16 * 5).map(|at| [at, next(at), next(at) + 16, at + 16]));
    let mut world = World::new([0.0; 3]).unwrap();
    let tube = world.add_cloth(&tube.bend(1.0)).unwrap();
    let before = positions(&world, tube);
    run(&mut world, 120);
    assert_under(apart(&before, &positions(&world, tube)), 1e-3);
}

#[test]
fn the_presets_droop_in_order() {
    let droops = [Cloth::silk, Cloth::canvas, Cloth::leather].map(|preset| {
        let mut world = world();
        let cloth = world.add_cloth(&preset(level(0.0, 41)).pins(0..41 * 35).damping(5.0)).unwrap();
        run(&mut world, 200);
        -positions(&world, cloth)[41 * 41 - 20][1]
    });
    assert!(droops[0] > droops[1] + 0.01 && droops[1] > droops[2] + 0.03, "{droops:?}");
}

#[test]
fn internal_damping_does_not_slow_the_whole() {
    let mut world = World::new([0.0; 3]).unwrap();
    let cloth = world.add_cloth(&undamped(level(0.0, 12)).internal_damping(5.0)).unwrap();
    world.push(particle(&world, cloth, 66), [0.0, 0.05, 0.0]).unwrap();
    run(&mut world, 120);
    assert_close(total(&world, cloth, |own| own.mass() * own.velocity()[1]), 0.05, 0.01);
    assert_under(top_speed(&world, cloth), 0.055);
}
