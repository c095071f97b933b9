//! What one call does to a whole character.

use crate::rig::*;
use bolas::{BoneChain, ChainPreset, Cloth, Detail, ErrorKind, Rope, Teleport, World};
use glam::{Quat, Vec3, vec3};

/// A figure with a forked braid, a tail, a skirt of bones, a cord and a bib.
fn dressed() -> Stage {
    let mut rig = figure();
    let braid = rig.line(HEAD, vec3(0.0, 0.12, -0.11), vec3(0.0, -0.4, -0.15), 6);
    rig.add(braid + 2, [Vec3::X * 0.05; 2]);
    let skirt = skirt_bones(&mut rig, 10, 4);
    let mut stage = Stage::new(rig);
    stage.chain(&[braid], |chain| chain.preset(ChainPreset::Ponytail));
    stage.chain(&skirt, |chain| chain.preset(ChainPreset::Skirt));
    [SKULL].into_iter().chain(TRUNK).chain(LEGS).for_each(|limb| _ = stage.limb(limb));
    let chest = stage.world.bone_anchor(stage.id, CHEST).unwrap();
    stage
        .world
        .add_rope(
            &Rope::new([0.3, 1.4, 0.0], [0.6, 1.4, 0.0])
                .segments(6)
                .bend(2.0)
                .damping(3.0)
                .anchor(chest),
        )
        .unwrap();
    let bib = Cloth::grid([-0.1, 1.45, 0.3], [0.2, 0.0, 0.0], [0.0, -0.2, 0.0], [5, 5]);
    stage.world.add_cloth(&bib.pin_top_edge().leather().anchor(chest)).unwrap();
    stage
}

/// The bones, and then all that is drawn of its ropes and cloth, in the frame of its root.
fn local(stage: &Stage) -> Vec<Vec3> {
    let (world, (origin, axes)) = (&stage.world, stage.rig.world()[0]);
    let view = world.character(stage.id).unwrap();
    let ropes = view.ropes().flat_map(|id| world.rope(id).unwrap().drawn_positions());
    let cloths = view.cloths().flat_map(|id| world.cloth(id).unwrap().drawn_positions());
    let all = stage.drawn().into_iter().chain(ropes.chain(cloths).map(Vec3::from));
    all.map(|point| axes.inverse() * (point - origin)).collect()
}

/// Sways the figure gently, so that nothing is chaotic. `size` scales the motion.
fn sway(stage: &mut Stage, time: f32, size: f32) {
    stage.rig.0[HIPS].offset.x = 0.08 * size * (1.0 - (5.0 * time).cos());
    stage.rig.0[HIPS].rotation = Quat::from_rotation_y(0.2 * (1.0 - (4.0 * time).cos()));
}

fn sway_for(stage: &mut Stage, steps: std::ops::Range<usize>) {
    for step in steps {
        sway(stage, step as f32 * DT, 1.0);
        stage.step();
    }
}

#[test]
fn a_crowd_in_one_place_meets_only_its_own_colliders() {
    let mut rig = Rig::new();
    let root = rig.line(1, Vec3::X * 0.1, Vec3::X * 0.6, 6);
    let mut stages = vec![Stage::new(rig.clone())];
    let mut world = stages[0].world.clone();
    for index in 0..100 {
        let mut stage =
            Stage { id: world.add_character(&rig.character()).unwrap(), world, rig: rig.clone() };
        stage.chain(&[root], |chain| chain);
        if index % 2 == 1 {
            stage.limb(Limb(1, [vec3(0.4, -0.05, 0.0); 2], 0.1));
        }
        world = std::mem::replace(&mut stage.world, World::new([0.0; 3]).unwrap());
        stages.push(stage);
    }
    let free = world.add_rope(&Rope::new([0.4, 1.5, 0.01], [0.4, 0.5, 0.01])).unwrap();
    (0..90).for_each(|_| world.step(DT).unwrap());
    assert!(world.rope(free).unwrap().positions().all(|at| (at[2] - 0.01).abs() < 1e-6));
    for (index, stage) in stages.iter_mut().skip(1).enumerate() {
        std::mem::swap(&mut stage.world, &mut world);
        assert_eq!(stage.off_pose() > 0.05, index % 2 == 1);
        std::mem::swap(&mut stage.world, &mut world);
    }
}

#[test]
fn a_teleported_character_matches_an_unmoved_twin_or_arrives_in_its_pose() {
    let mut twin = dressed();
    sway_for(&mut twin, 0..40);
    let mut moved = twin.clone();
    (moved.rig.0[0].offset, moved.rig.0[0].rotation) =
        (vec3(50.0, 3.0, -20.0), Quat::from_rotation_y(2.0));
    let mut reset = moved.clone();
    moved.world.teleport_character(moved.id, &moved.rig.pose(), Teleport::Keep).unwrap();
    for stage in [&mut twin, &mut moved] {
        sway_for(stage, 40..70);
    }
    assert!(twin.off_pose() > 0.01 && furthest(&local(&twin), &local(&moved)) < 0.002);

    reset.rig.0[8].rotation = Quat::from_rotation_x(1.0);
    reset.world.teleport_character(reset.id, &reset.rig.pose(), Teleport::Reset).unwrap();
    for _ in 0..10 {
        assert!(reset.off_pose() < 0.001, "{}", reset.off_pose());
        reset.step();
    }
}

#[test]
fn a_scaled_character_moves_as_its_twin_does_under_gravity_to_scale() {
    for factor in [0.2, 3.0] {
        let mut twin = dressed();
        sway_for(&mut twin, 0..40);
        let mut scaled = twin.clone();
        scaled.world.scale_character(scaled.id, factor).unwrap();
        scaled.world.set_gravity([0.0, -9.81 * factor, 0.0]).unwrap();
        scaled.rig.0.iter_mut().for_each(|bone| bone.offset *= factor);
        for step in 40..100 {
            for (stage, size) in [(&mut twin, 1.0), (&mut scaled, factor)] {
                sway(stage, step as f32 * DT, size);
                // The thigh lifts the skirt.
                stage.rig.0[THIGHS[0]].rotation =
                    Quat::from_rotation_x(-0.015 * (step - 40) as f32);
                stage.step();
            }
        }
        let off =
            furthest(&local(&twin), &Vec::from_iter(local(&scaled).iter().map(|at| *at / factor)));
        assert!(twin.off_pose() > 0.05 && off < 0.005, "{off} at {factor}");
    }
}

#[test]
fn a_slowed_character_moves_as_in_a_slowed_world_and_leaves_the_rest_alone() {
    let (mut slowed, mut twin) = (dressed(), dressed());
    slowed.world.set_character_speed(slowed.id, 0.25).unwrap();
    let stone = slowed.world.add_particle(&bolas::Particle::new([9.0, 0.0, 0.0])).unwrap();
    for step in 0..120 {
        for (stage, dt) in [(&mut slowed, DT), (&mut twin, DT / 4.0)] {
            sway(stage, step as f32 * DT / 4.0, 1.0);
            stage.world.pose_character(stage.id, &stage.rig.pose()).unwrap();
            stage.world.step(dt).unwrap();
        }
    }
    let off = furthest(&local(&twin), &local(&slowed));
    assert!(twin.off_pose() > 0.005 && off < 1e-4, "{off} of {}", twin.off_pose());
    assert!(
        (slowed.world.particle(stone).unwrap().position()[1] / (-9.81 * 2.0) - 1.0).abs() < 0.02
    );
}

#[test]
fn a_paused_or_culled_character_keeps_its_state_wherever_it_goes() {
    for is_culled in [false, true] {
        let mut twin = dressed();
        sway_for(&mut twin, 0..40);
        let (mut stage, id) = (twin.clone(), twin.id);
        let set = |stage: &mut Stage, is_stopped: bool| match is_culled {
            true => stage
                .world
                .set_character_detail(id, if is_stopped { Detail::Culled } else { Detail::Full }),
            false => stage.world.set_character_speed(id, f32::from(!is_stopped)),
        };
        set(&mut stage, true).unwrap();
        for _ in 0..100 {
            stage.rig.0[0].offset.z += 0.3;
            stage.rig.0[0].rotation *= Quat::from_rotation_y(0.1);
            stage.step();
            assert!(furthest(&local(&twin), &local(&stage)) < 1e-4);
            assert!(
                stage.world.ropes().all(|rope| stage.world.rope(rope).unwrap().cost().passes == 0)
            );
        }
        set(&mut stage, false).unwrap();
        for stage in [&mut twin, &mut stage] {
            sway_for(stage, 40..70);
        }
        let off = furthest(&local(&twin), &local(&stage));
        assert!(off < 0.003, "{off}");
    }
}

#[test]
fn a_distant_character_takes_under_a_quarter_of_the_work_and_stays_dressed() {
    let work = [Detail::Full, Detail::Distant].map(|detail| {
        let (mut stage, mut work) = (dressed(), 0);
        stage.world.set_character_detail(stage.id, detail).unwrap();
        stage.sprint(SPRINT_SECONDS + 4.0, |stage, time| {
            let world = &stage.world;
            let ropes = world.ropes().map(|id| world.rope(id).unwrap());
            work += ropes.map(|rope| rope.cost().passes * rope.particles().len()).sum::<usize>();
            let cloths = world.cloths().map(|id| world.cloth(id).unwrap());
            work +=
                cloths.map(|cloth| cloth.cost().passes * cloth.particles().len()).sum::<usize>();
            // Nothing on the figure can reach further from its hips.
            assert!(
                local(stage).iter().all(|at| at.distance(Vec3::Y) < 1.3),
                "{detail:?} at {time} s"
            );
        });
        assert!(stage.off_pose() < 0.01, "{detail:?}: {}", stage.off_pose());
        work
    });
    assert!(4 * work[1] <= work[0], "{work:?}");
}

#[test]
fn a_saved_or_copied_character_goes_on_with_the_same_bits() {
    for detail in [Detail::Full, Detail::Distant, Detail::Culled] {
        let mut stage = dressed();
        stage.world.set_character_detail(stage.id, detail).unwrap();
        stage.sprint(1.05, |_, _| {});
        let mut twin = Stage { world: World::new([0.0; 3]).unwrap(), ..stage.clone() };
        twin.world.restore(&stage.world.save()).unwrap();
        assert_eq!(twin.world.character(twin.id).unwrap().detail(), detail);
        for stage in [&mut stage, &mut twin] {
            stage.world.set_character_detail(stage.id, Detail::Full).unwrap();
            stage.sprint(0.5, |_, _| {});
        }
        assert!(stage.world.save() == twin.world.save() && stage.drawn() == twin.drawn());
    }
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let (mut stage, mut poses, mut rotations) = (dressed(), Vec::new(), Vec::new());
    stage.clone().sprint(3.0, |stage, _| poses.push(stage.rig.pose()));
    let start = stage.world.clone();
    let mut play = || {
        stage.world.clone_from(&start);
        allocation_counter::measure(|| {
            for pose in &poses[..] {
                stage.world.pose_character(stage.id, pose).unwrap();
                stage.world.advance(DT).unwrap();
                stage
                    .world
                    .character(stage.id)
                    .unwrap()
                    .rotations_into(0.8, &mut rotations)
                    .unwrap();
            }
        })
    };
    let (first, again) = (play().count_total, play().count_total);
    // Each part makes its contact cache again after the rollback, and that is all.
    assert!(again < first && (again as usize) < poses.len() / 4, "{first}, then {again}");
}

#[test]
fn removing_a_character_removes_all_that_is_on_it_and_nothing_else() {
    let mut stage = dressed();
    let (own, other) =
        (stage.limb(SKULL), stage.world.add_rope(&Rope::new([3.0; 3], [4.0; 3])).unwrap());
    let anchor = stage.world.bone_anchor(stage.id, HEAD).unwrap();
    assert_eq!(stage.world.remove_anchor(anchor).unwrap_err().field(), "anchor");
    stage.world.remove_character(stage.id).unwrap();
    let world = &mut stage.world;
    assert!(
        world.ropes().eq([other])
            && world.cloths().count() == 0
            && !world.obstacles().contains(own)
    );
    assert_eq!(
        world.add_chain(stage.id, &BoneChain::new([8])).unwrap_err().kind(),
        ErrorKind::StaleId
    );
    world.step(DT).unwrap();
    world.restore(&world.save()).unwrap();
}
