//! Cloth on pins: its lengths, its energy and its forces.

use super::*;

/// Above hanging at rest from the edge of `level(0.0, _)`.
fn energy(world: &World<3>, cloth: ClothId) -> f32 {
    G + total(world, cloth, |own| {
        own.mass() * (G * own.position()[1] + distance(own.velocity(), [0.0; 3]).powi(2) / 2.0)
    })
}

/// Returns the highest mean strain and worst strain, and the share of the energy that is left.
fn release(cloth: Cloth<3>) -> (f32, f32, f32) {
    let mut world = world();
    let cloth = world.add_cloth(&undamped(cloth)).unwrap();
    let (mut mean, mut worst) = strains(&mut world, cloth, 24);
    assert_close(positions(&world, cloth).last().unwrap()[1], -G * 0.4 * 0.4 / 2.0, 0.05);
    for _ in 0..46 {
        let strains = strains(&mut world, cloth, 6);
        (mean, worst) = (mean.max(strains.0), worst.max(strains.1));
        assert_under(energy(&world, cloth), 1.02 * G);
    }
    println!("mean {mean}, worst {worst}, energy {}", energy(&world, cloth) / G);
    (mean, worst, energy(&world, cloth) / G)
}

#[test]
fn a_released_curtain_keeps_its_lengths_and_half_its_energy() {
    for side in [24, 33, 64] {
        let (mean, worst, energy) = release(level(0.0, side).pin_top_edge());
        assert!(mean < 0.001 && worst < 0.02 && energy > 0.5, "{side}: {mean} {worst} {energy}");
    }
}

#[test]
fn the_edges_beside_corner_pins_do_not_give_way() {
    for side in [20, 64] {
        let (mean, worst, _) = release(level(0.0, side).pin_top_corners());
        assert!(mean < 0.0025 && worst < 0.15, "{side}: {mean} {worst}");
    }
}

#[test]
fn an_irregular_mesh_neither_stretches_nor_locks() {
    let (mean, _, energy) = release(irregular(64).pins(0..64));
    assert!(mean < 0.005 && energy > 0.4, "{mean} {energy}");

    // Pinned across its middle, both halves hang nearly straight down.
    let mut world = world();
    let cloth = world.add_cloth(&irregular(32).pins(15 * 32..17 * 32).damping(3.0)).unwrap();
    run(&mut world, 240);
    for [_, y, z] in [16, 32 * 32 - 16].map(|tip| positions(&world, cloth)[tip]) {
        assert!(y < -0.75 && z.abs() < 0.4, "{y} {z}");
    }
}

#[test]
fn pins_bear_the_whole_weight() {
    for cloth in
        [upright(16).pin_top_edge(), upright(16).pin_top_corners(), irregular(12).pins(0..12)]
    {
        let mut world = world();
        let cloth = world.add_cloth(&cloth.mass(3.0).weight(-5, 2.0).damping(4.0)).unwrap();
        run(&mut world, 400);
        assert_close(total(&world, cloth, |own| own.pin_force()[1]), -5.0 * G, 0.01);
    }
}

#[test]
fn a_thread_bears_what_hangs_below_it() {
    let mut world = world();
    let cloth = world.add_cloth(&upright(11).pin_top_edge()).unwrap();
    run(&mut world, 20);
    let ends = [5, 16].map(|vertex| particle(&world, cloth, vertex));
    let (_, tension) = world.cloth(cloth).unwrap().edges().find(|thread| thread.0 == ends).unwrap();
    assert_close(tension, 0.095 * G, 0.02);
}

#[test]
fn a_load_a_hundred_times_its_mass_does_not_stretch_it() {
    let mut world = world();
    let cloth = world.add_cloth(&level(0.0, 24).pin_top_edge().weight(-12, 100.0)).unwrap();
    let (mean, worst) = strains(&mut world, cloth, 240);
    assert!(mean < 0.002 && worst < 0.1, "{mean} {worst}");
}

#[test]
fn it_moves_alike_in_other_units_and_far_from_the_origin() {
    let swing = |scale: f32, mass: f32, far: f32| {
        let mut world = World::new([0.0, 0.0, -G * scale]).unwrap();
        let cloth = Cloth::grid([far, 0.0, 0.0], [scale, 0.0, 0.0], [0.0, scale, 0.0], [12, 12]);
        let cloth = world.add_cloth(&cloth.mass(mass).pin_top_edge()).unwrap();
        run(&mut world, 40);
        let scaled = |[x, y, z]: [f32; 3]| [(x - far) / scale, y / scale, z / scale];
        positions(&world, cloth).into_iter().map(scaled).collect::<Vec<_>>()
    };
    for (scale, mass, far) in [(100.0, 1e3, 0.0), (0.01, 1e-6, 0.0), (1.0, 1.0, 1e4)] {
        assert_under(apart(&swing(scale, mass, far), &swing(1.0, 1.0, 0.0)), 0.005);
    }
}

#[test]
fn it_sleeps_at_rest_and_wakes_when_struck() {
    let mut world = world();
    let cloth = world.add_cloth(&upright(16).pin_top_corners().damping(2.0)).unwrap();
    run(&mut world, 600);
    assert!(world.cloth(cloth).unwrap().is_asleep(), "{}", top_speed(&world, cloth));
    world.push(particle(&world, cloth, 200), [0.0, 0.0, 0.01]).unwrap();
    run(&mut world, 2);
    assert!(top_speed(&world, cloth) > 0.1);
}

#[test]
fn pins_pulled_past_its_width_leave_it_finite_and_it_recovers() {
    let mut world = world();
    let cloth = world.add_cloth(&upright(16).pin_top_corners().damping(2.0)).unwrap();
    for x in [2.0, 0.5] {
        world.move_pin(particle(&world, cloth, 15), [x, 0.0, 0.0]).unwrap();
        for _ in 0..240 {
            run(&mut world, 1);
            assert!(world.events().is_empty());
        }
        assert_under(top_speed(&world, cloth), 0.5);
    }
    assert_under(world.cloth(cloth).unwrap().worst_strain(), 0.02);
}

#[test]
fn a_loaded_cloth_that_is_let_go_falls_freely() {
    let mut world = world();
    let cloth = world.add_cloth(&undamped(upright(24).pin_top_corners())).unwrap();
    run(&mut world, 60);
    for vertex in [0, 23] {
        world.unpin(particle(&world, cloth, vertex)).unwrap();
    }
    run(&mut world, 30);
    assert_close(total(&world, cloth, |own| own.mass() * own.velocity()[1]), -G / 2.0, 0.05);
}

#[test]
fn a_sheet_in_two_dimensions_hangs_and_keeps_its_lengths() {
    for shear in [0.0, 1.0] {
        let mut world = World::new([0.0, 980.0]).unwrap();
        let sheet = Cloth::grid([0.0, 0.0], [400.0, 0.0], [150.0, 200.0], [30, 16]);
        let sheet = world.add_cloth(&sheet.pin_top_edge().shear(shear).damping(3.0)).unwrap();
        assert_under(strains(&mut world, sheet, 300).0, 0.001);
        let depth = positions(&world, sheet)[15 * 30][1];
        assert!(
            if shear == 0.0 { depth > 249.0 } else { (201.0..245.0).contains(&depth) },
            "{depth}"
        );
    }
}
