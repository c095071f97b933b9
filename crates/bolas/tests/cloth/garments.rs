//! Skirts and capes on a character who sprints.

use super::runner::{CHEST, HIPS, Runner, STOP};
use super::*;
use bolas::{ClothPreset, Obstacle};

/// A motion share, a resolution and a length.
const SKIRTS: [(f32, [u32; 2], f32); 4] =
    [(1.0, [12, 6], 0.5), (0.3, [12, 6], 0.45), (1.0, [14, 7], 0.6), (0.5, [20, 9], 0.55)];

/// The most that any vertex is above its first height, as a fraction of a length.
fn rise(now: &[[f32; 3]], first: &[[f32; 3]], length: f32) -> f32 {
    now.iter().zip(first).map(|(now, first)| (now[1] - first[1]) / length).fold(0.0, f32::max)
}

/// Each edge's stretch, which leaves out squeezing.
fn stretches(world: &World<3>, cloth: ClothId, rest: &[f32]) -> Vec<f32> {
    lengths(world, cloth).iter().zip(rest).map(|(now, rest)| (now / rest - 1.0).max(0.0)).collect()
}

fn lengths(world: &World<3>, cloth: ClothId) -> Vec<f32> {
    let place = |id| world.particle(id).unwrap().position();
    world.cloth(cloth).unwrap().edges().map(|([a, b], _)| distance(place(a), place(b))).collect()
}

#[test]
fn a_thigh_wins_over_distance_limits_which_then_bring_a_leather_skirt_back() {
    for (share, resolution @ [columns, rows], length) in SKIRTS {
        let reach = |vertex: u32| 0.8 * length * (vertex % rows) as f32 / (rows - 1) as f32;
        let [free, limited] = [false, true].map(|is_limited| {
            let mut runner = Runner::new(share);
            let mut skirt = runner.skirt(resolution, length).leather().friction(0.1).radius(0.015);
            if is_limited {
                skirt = skirt.max_distances((0..columns * rows).map(reach));
            }
            let skirt = runner.world.add_cloth(&skirt).unwrap();
            let (first, rest) = (runner.local(HIPS, skirt), lengths(&runner.world, skirt));
            let excess = |runner: &Runner| {
                let pairs = (0..).zip(runner.local(HIPS, skirt)).zip(&first);
                pairs
                    .map(|((at, now), first)| distance(now, *first) - reach(at))
                    .fold(0.0, f32::max)
            };
            let (mut worst, mut substeps, mut pushed) = (0.0_f32, 0, 0.0_f32);
            for _ in 0..STOP + 90 {
                runner.step();
                assert!(!runner.has_limb_through(skirt));
                worst = stretches(&runner.world, skirt, &rest).into_iter().fold(worst, f32::max);
                substeps += runner.world.cloth(skirt).unwrap().cost().substeps;
                pushed = pushed.max(excess(&runner));
            }
            assert!(pushed > 0.05, "the thighs must go past the limits, but went {pushed}");
            assert!(!is_limited || excess(&runner) < 1e-3, "{resolution:?}");
            [worst, substeps as f32]
        });
        // A blow may stretch the edges beside it by 25%, with or without limits.
        assert!(free[0].max(limited[0]) < 0.25, "{resolution:?}: {free:?} {limited:?}");
        assert_under(limited[1], 2.0 * free[1]);
    }
}

#[test]
fn limits_hold_again_once_the_limb_has_gone() {
    for side in [9, 14] {
        let mut world = world();
        let cloth = upright(side).pin_top_edge().max_distance(0.05).backstop(0.01);
        let cloth = world.add_cloth(&cloth).unwrap();
        let first = positions(&world, cloth);
        let keys = [(0.0, -0.3), (0.3, 0.3), (1.0, 0.3), (1.2, -1.0)]
            .map(|(time, z)| (time, [0.0, -1.2, z]));
        world.obstacles_mut().add(&Obstacle::ball([0.0, -1.2, -0.3], 0.2).track(keys)).unwrap();
        run(&mut world, 50);
        assert!(apart(&positions(&world, cloth), &first) > 0.4);
        assert_under(strains(&mut world, cloth, 10).1, 0.05);
        run(&mut world, 60);
        world.set_wind([0.0, 0.0, 20.0]).unwrap();
        run(&mut world, 30);
        assert_close(apart(&positions(&world, cloth), &first), 0.05, 1e-3);
    }
}

#[test]
fn the_preset_skirt_is_never_hitched_up_and_falls_back_within_a_second_of_stopping() {
    for (share, resolution @ [columns, rows], length) in SKIRTS {
        let mut runner = Runner::new(share);
        let skirt = runner.skirt(resolution, length).preset(ClothPreset::Skirt);
        let skirt = runner.world.add_cloth(&skirt).unwrap();
        let first = runner.local(HIPS, skirt);
        for step in 0..STOP + 60 {
            runner.step();
            let places = positions(&runner.world, skirt);
            let hem = places.chunks(rows as usize).map(|column| column[rows as usize - 1][1]);
            let drop = runner.bones[HIPS].translation.y - hem.sum::<f32>() / columns as f32;
            assert!(drop > 0.0 && !runner.has_limb_through(skirt), "{step}: {drop}");
        }
        // One row that had stayed turned over would lift the rest by two edges.
        let risen = rise(&runner.local(HIPS, skirt), &first, length);
        assert!(risen < 0.25 / (rows - 1) as f32, "{resolution:?}: {risen}");
    }
}

#[test]
fn a_skirt_falls_back_in_plain_cloth_and_with_a_backstop() {
    type Material = fn(Cloth<3>) -> Cloth<3>;
    let stopped: Material = |skirt| skirt.preset(ClothPreset::Skirt).backstop(0.02);
    for (share, resolution, length) in SKIRTS {
        for (index, material) in [|skirt| skirt, stopped].into_iter().enumerate() {
            let mut runner = Runner::new(share);
            let skirt = material(runner.skirt(resolution, length)).radius(0.015).friction(0.1);
            let skirt = runner.world.add_cloth(&skirt).unwrap();
            let first = runner.local(HIPS, skirt);
            (0..STOP + 60).for_each(|_| runner.step());
            // It may still be swinging, but no row has stayed turned over.
            let risen = rise(&runner.local(HIPS, skirt), &first, length);
            assert!(risen < 1.0 / (resolution[1] - 1) as f32, "{index} {resolution:?}: {risen}");
        }
    }
}

#[test]
fn the_preset_cape_streams_behind_and_ends_on_the_back() {
    for (share, resolution, length) in
        [(1.0, [11, 16], 1.05), (0.3, [9, 14], 0.9), (1.0, [14, 20], 1.2)]
    {
        let mut runner = Runner::new(share);
        let cape = runner.cape(resolution, length).preset(ClothPreset::Cape);
        let cape = runner.world.add_cloth(&cape).unwrap();
        let first = runner.local(CHEST, cape);
        (0..140).for_each(|_| runner.step());
        let hem = positions(&runner.world, cape)[resolution[1] as usize - 1];
        assert!(hem[2] - runner.bones[CHEST].translation.z > length / 2.0, "{hem:?}");
        (140..STOP + 90).for_each(|_| runner.step());
        assert_under(apart(&runner.local(CHEST, cape), &first), 0.25 * length);
    }
}

#[test]
fn a_new_material_acts_as_if_the_cloth_had_been_made_of_it() {
    let strip =
        Cloth::grid([0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [4, 12]).pins(0..8).mass(3.0);
    let stiff = strip.clone().bend(2.0).damping(8.0).radius(0.02);
    let [changed, made] = [strip, stiff.clone()].map(|first| {
        let mut world = world();
        let cloth = world.add_cloth(&first).unwrap();
        run(&mut world, 30);
        let before = positions(&world, cloth);
        world.set_cloth_material(cloth, &stiff.clone().mass(99.0)).unwrap();
        assert_eq!(positions(&world, cloth), before);
        run(&mut world, 240);
        assert_eq!(world.cloth(cloth).unwrap().radius(), 0.02);
        assert_close(total(&world, cloth, |particle| particle.mass()), 3.0, 1e-5);
        positions(&world, cloth)
    });
    assert_under(apart(&changed, &made), 0.005);
    assert!(changed[47][1] > -0.2);
}

#[test]
fn a_bad_material_is_refused_and_changes_nothing() {
    let mut world = world();
    let cloth = world.add_cloth(&upright(4)).unwrap();
    let before = world.save();
    for (field, bad) in
        [("pose", upright(4).pose(-1.0)), ("bend", upright(4).pose(1.0).bend(f32::NAN))]
    {
        assert_eq!(world.set_cloth_material(cloth, &bad).unwrap_err().field(), field);
        assert!(world.save() == before);
    }
}
