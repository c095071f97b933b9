//! Cloth on a character: anchors, teleports and poses.

use super::*;
use bolas::{Anchor, AnchorId, Obstacle, Placement, Teleport};

fn caped(anchor: Anchor<3>, cape: Cloth<3>) -> (World<3>, AnchorId, ClothId) {
    let mut world = world();
    let anchor = world.add_anchor(&anchor).unwrap();
    let cape = world.add_cloth(&cape.pin_top_edge().anchor(anchor)).unwrap();
    (world, anchor, cape)
}

#[test]
fn a_cape_follows_an_anchor_that_darts_to_and_fro() {
    let (mut world, anchor, cape) = caped(Anchor::new([0.0; 3]), upright(20));
    for step in 1..=180 {
        let z = 4.0 - (step as f32 / 7.5 % 8.0 - 4.0).abs();
        world.move_anchor(anchor, [0.0, 0.0, z]).unwrap();
        let (mean, worst) = strains(&mut world, cape, 1);
        assert!(mean < 0.01 && worst < 0.15, "{step}: {mean} {worst}");
        assert_under(distance(positions(&world, cape)[0], [-1.0, 0.0, z]), 1e-5);
    }
}

#[test]
fn with_no_motion_share_it_hangs_as_if_the_anchor_stood_still() {
    let (mut world, anchor, cape) = caped(Anchor::new([0.0; 3]).motion_share(0.0), upright(10));
    for step in 1..=60 {
        world.move_anchor(anchor, [0.0, 0.0, step as f32 * 0.3]).unwrap();
        run(&mut world, 1);
    }
    assert_under(distance(positions(&world, cape)[99], [1.0, -2.0, 18.0]), 0.01);
}

#[test]
fn a_teleport_keeps_its_motion_or_resets_it() {
    let (mut twin, anchor, cape) = caped(Anchor::new([0.0; 3]), level(0.0, 10).max_distance(1.5));
    let first = positions(&twin, cape);
    run(&mut twin, 20);
    let (mut kept, mut reset) = (twin.clone(), twin.clone());
    let there = Placement::at([100.0, 0.0, 0.0]).rotation([0.0, 1.0, 0.0, 0.0]);
    let back = |world: &World<3>| {
        positions(world, cape).into_iter().map(|[x, y, z]| [100.0 - x, y, -z]).collect::<Vec<_>>()
    };
    kept.teleport(anchor, there, Teleport::Keep).unwrap();
    reset.teleport(anchor, there, Teleport::Reset).unwrap();
    assert_under(apart(&back(&reset), &first), 1e-4);
    assert_eq!(top_speed(&reset, cape), 0.0);
    run(&mut kept, 20);
    run(&mut twin, 20);
    assert_under(apart(&back(&kept), &positions(&twin, cape)), 1e-3);
}

#[test]
fn each_particle_keeps_within_its_distance_of_the_animation() {
    let mut world = world();
    let reach = |vertex: usize| (vertex / 12) as f32 * 0.02;
    let cloth = world.add_cloth(&level(0.0, 12).max_distances((0..144).map(reach))).unwrap();
    let first = positions(&world, cloth);
    for step in 1..=120 {
        let pose: Vec<_> =
            first.iter().map(|&[x, y, z]| [x + (step as f32 / 10.0).sin(), y, z]).collect();
        world.move_pose(cloth, &pose).unwrap();
        run(&mut world, 1);
        for (vertex, at) in positions(&world, cloth).into_iter().enumerate() {
            assert_under(distance(at, pose[vertex]), reach(vertex) + 1e-5);
        }
    }
    run(&mut world, 120);
    assert!(positions(&world, cloth)[138][1] < -0.1);
    assert_eq!(world.move_pose(cloth, &[]).unwrap_err().field(), "positions");
}

#[test]
fn pins_inside_a_limb_do_not_make_it_shake() {
    let (mut world, _, cape) = caped(Anchor::new([0.0; 3]), upright(20).damping(2.0));
    world
        .obstacles_mut()
        .add(&Obstacle::capsule([-0.6, 0.0, 0.03], [0.6, 0.0, 0.03], 0.2))
        .unwrap();
    run(&mut world, 240);
    assert_under(top_speed(&world, cape), 0.02);
    assert_under(world.cloth(cape).unwrap().worst_strain(), 0.02);
}

#[test]
fn drawn_positions_advance_evenly_between_steps() {
    let mut world = World::new([0.0; 3]).unwrap();
    let cloth = world.add_cloth(&undamped(level(0.0, 3))).unwrap();
    for id in world.cloth(cloth).unwrap().particles().to_vec() {
        world.set_velocity(id, [10.0, 0.0, 0.0]).unwrap();
    }
    let drawn = (0..40).map(|_| {
        world.advance(1.0 / 144.0).unwrap();
        world.cloth(cloth).unwrap().drawn_positions().next().unwrap()[0]
    });
    for pair in drawn.collect::<Vec<_>>()[4..].windows(2) {
        assert_close(pair[1] - pair[0], 10.0 / 144.0, 1e-3);
    }
}
