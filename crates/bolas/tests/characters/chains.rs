use crate::dice::Dice;
use crate::rig::*;
use bolas::{BoneChain, Character, Obstacle, Particle, Placement, Stick, World};
use glam::{Quat, Vec3, vec3};
use std::f32::consts::TAU;

fn plain(chain: BoneChain, hertz: f32, ratio: f32) -> BoneChain {
    chain.stiffness([hertz]).damping_ratio([ratio]).angle_limit([180.0]).damping(0.0)
}

fn random_vector(dice: &mut Dice, size: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| dice.between(-size, size)))
}

/// A tail of unequal bones whose own axes point anywhere, with a branch.
fn crooked_tail(dice: &mut Dice) -> (Rig, usize) {
    let mut rig = Rig::new();
    let count = 3 + dice.below(6);
    let root = rig
        .add(1, (0..count).map(|_| random_vector(dice, 0.05) + Vec3::X * dice.between(0.06, 0.25)));
    rig.add(root + 1, [Vec3::Y * 0.1, Vec3::Z * 0.08]);
    for bone in &mut rig.0[1..] {
        bone.rotation = Quat::from_scaled_axis(random_vector(dice, 1.5));
    }
    (rig, root)
}

#[test]
fn at_rest_a_chain_holds_whatever_pose_it_is_given() {
    for seed in 0..20 {
        let dice = &mut Dice(seed);
        let (rig, root) = crooked_tail(dice);
        let mut stage = Stage::new(rig);
        stage.chain(&[root], |chain| chain);
        stage.wait(1.0);
        assert!(stage.off_pose() < 1e-4, "seed {seed} sags by {}", stage.off_pose());
        for bone in &mut stage.rig.0 {
            bone.rotation *= Quat::from_scaled_axis(random_vector(dice, 0.8));
        }
        stage.wait(3.0);
        assert!(stage.off_pose() < 0.01, "seed {seed} is off by {}", stage.off_pose());
        stage.wait(3.0);
        let view = stage.world.character(stage.id).unwrap();
        assert!(
            view.ropes().all(|rope| stage.world.rope(rope).unwrap().is_asleep()),
            "seed {seed}"
        );
    }
}

#[test]
fn a_tail_follows_its_wag_at_a_run_and_only_adds_lag_and_swing() {
    let mut rig = figure();
    let root = rig.line(HIPS, Vec3::Z * -0.12, Vec3::Z * -0.58, 3);
    let mut stage = Stage::new(rig);
    stage.chain(&[root], |chain| chain);
    let (mut agreement, mut size, mut swing) = (0.0, 0.0, 0.0_f32);
    stage.sprint(1.9, |stage, time| {
        let [posed, drawn] =
            [stage.rig.places(), stage.drawn()].map(|bones| (bones[root + 2] - bones[root]).x);
        (agreement, size, swing) =
            (agreement + posed * drawn, size + posed * posed, swing.max(stage.off_pose()));
        stage.rig.0[root].rotation = Quat::from_rotation_y(0.5 * (TAU * 0.7 * time).sin());
    });
    assert!((0.8..1.3).contains(&(agreement / size)), "it wags {} as far", agreement / size);
    assert!(swing > 0.02, "it is stiff: {swing}");
}

/// Returns the period and the ratio of one swing to the last, after the whole chain is turned.
fn ring_down(stage: &mut Stage, root: usize) -> (f32, f32) {
    stage.rig.0[1].rotation = Quat::IDENTITY;
    let (mut peaks, mut last, dt) = (Vec::new(), [0.0; 2], 1.0 / 240.0);
    stage
        .rig
        .0
        .iter_mut()
        .skip(root)
        .take(1)
        .for_each(|bone| bone.rotation = Quat::from_rotation_z(0.1));
    for step in 0..1500 {
        stage.world.pose_character(stage.id, &stage.rig.pose()).unwrap();
        stage.world.step(dt).unwrap();
        let angle = stage.swing(root).to_scaled_axis().z;
        if last[1] > last[0] && last[1] >= angle && last[1] > 0.002 {
            peaks.push((step as f32 * dt, last[1]));
        }
        last = [last[1], angle];
    }
    (peaks[1].0 - peaks[0].0, peaks[1].1 / peaks[0].1)
}

#[test]
fn stiffness_and_damping_are_those_of_a_damped_oscillator_for_any_bones_and_any_kernel() {
    let lengths: [&[f32]; 4] = [&[0.3], &[0.05, 0.3, 0.1], &[0.04; 20], &[3.0, 1.0, 2.0]];
    for (lengths, is_linked) in lengths.into_iter().flat_map(|own| [(own, false), (own, true)]) {
        for (hertz, ratio) in [(1.0, 0.1), (2.5, 0.2)] {
            let mut rig = Rig::new();
            let root = rig.add(1, lengths.iter().map(|length| Vec3::X * *length));
            let mut stage = Stage::new(rig);
            stage.chain(&[root], |chain| plain(chain, hertz, ratio));
            if is_linked {
                // A stick to a speck sends the chain to the network solver.
                let rope = stage.world.character(stage.id).unwrap().ropes().next().unwrap();
                let pin = stage.world.rope(rope).unwrap().particle(1).unwrap();
                let at = Vec3::from(stage.world.particle(pin).unwrap().position()) - Vec3::Y * 0.01;
                let speck =
                    stage.world.add_particle(&Particle::new(at.to_array()).mass(1e-7)).unwrap();
                stage.world.add_stick(&Stick::new(pin, speck)).unwrap();
            }
            let ((period, decay), slowing) =
                (ring_down(&mut stage, root), (1.0 - ratio * ratio).sqrt());
            let case = format!("{lengths:?} at {hertz} Hz, linked: {is_linked}");
            assert!((period * hertz * slowing - 1.0).abs() < 0.03, "{case}: period {period}");
            assert!(
                (decay / (-TAU * ratio / slowing).exp() - 1.0).abs() < 0.06,
                "{case}: decay {decay}"
            );
        }
    }
}

#[test]
fn a_bone_sags_only_when_asked_and_as_far_as_its_spring_lets_it() {
    for (share, hertz, length) in
        [(0.0, 2.0, 0.3), (1.0, 2.0, 0.3), (0.5, 1.0, 0.5), (2.0, 4.0, 0.1)]
    {
        let mut rig = Rig::new();
        let root = rig.add(1, [Vec3::X * length]);
        let mut stage = Stage::new(rig);
        stage.chain(&[root], |chain| plain(chain, hertz, 1.0).gravity_share(share));
        stage.wait(3.0);
        let expected = (share * 9.81 / ((TAU * hertz).powi(2) * length)).atan();
        let sag = -stage.swing(root).to_scaled_axis().z;
        assert!((sag - expected).abs() < 0.01, "{sag} against {expected}");
    }
}

#[test]
fn settings_vary_from_root_to_tip_and_can_change_in_play() {
    let mut rig = Rig::new();
    let root = rig.line(1, Vec3::X * 0.1, Vec3::X * 0.6, 5);
    let mut stage = Stage::new(rig);
    let limp = |chain| plain(chain, 0.2, 1.0).damping(3.0).gravity_share(1.0);
    let id =
        stage.chain(&[root], |chain| limp(chain).angle_limit([10.0, 50.0]).radius([0.06, 0.01]));
    let sags = |stage: &Stage| {
        [0, 1, 2, 3, 4].map(|bone| -stage.swing(root + bone).to_scaled_axis().z.to_degrees())
    };
    stage.wait(3.0);
    for (sag, limit) in sags(&stage).into_iter().zip([10.0, 20.0, 30.0, 40.0, 50.0]) {
        assert!((sag - limit).abs() < 1.0, "{:?}", sags(&stage));
    }
    let rope = stage.world.character(stage.id).unwrap().ropes().next().unwrap();
    let particles = stage.world.rope(rope).unwrap().particles();
    for (index, &particle) in particles.iter().enumerate() {
        let radius = stage.world.particle(particle).unwrap().radius();
        assert!((radius - (0.06 - 0.01 * index as f32)).abs() < 1e-5);
    }

    let stiff_root = limp(BoneChain::new([])).stiffness([30.0, 30.0, 30.0, 0.0, 0.0]);
    stage.world.set_chain_material(id, &stiff_root).unwrap();
    stage.wait(6.0);
    let sags = sags(&stage);
    assert!(
        sags[..3].iter().all(|sag| sag.abs() < 1.0)
            && sags[3..].iter().all(|sag| (sag - 90.0).abs() < 2.0),
        "{sags:?}"
    );
}

#[test]
fn an_angle_limit_holds_through_a_sprint() {
    for (bones, limit) in [(2, 15.0), (6, 30.0), (12, 60.0)] {
        let mut rig = figure();
        let root = rig.line(HEAD, Vec3::Z * -0.12, Vec3::Y * -0.4, bones);
        let mut stage = Stage::new(rig);
        stage.chain(&[root], |chain| plain(chain, 0.5, 0.2).angle_limit([limit]).damping(2.0));
        let mut most = 0.0_f32;
        stage.sprint(SPRINT_SECONDS, |stage, _| {
            for bone in root..root + bones {
                let posed = stage.rig.world()[bone].1 * Vec3::NEG_Y;
                most = most.max(posed.angle_between(stage.swing(bone) * posed).to_degrees());
            }
        });
        assert!(
            (limit - 1.0..limit + 5.0).contains(&most),
            "{bones} bones reach {most} of {limit}"
        );
    }
}

#[test]
fn rotations_placements_and_particles_agree_and_the_weight_blends_them() {
    for seed in 0..10 {
        let (rig, root) = crooked_tail(&mut Dice(seed));
        let mut stage = Stage::new(rig);
        stage.chain(&[root], |chain| plain(chain, 1.5, 1.0).gravity_share(1.0));
        stage.wait(3.0);
        let (view, mut placements, drawn) =
            (stage.world.character(stage.id).unwrap(), Vec::new(), stage.drawn());
        view.placements_into(1.0, &mut placements).unwrap();
        assert!(
            furthest(&drawn, &Vec::from_iter(placements.iter().map(|own| own.position().into())))
                < 1e-5
        );
        // Each rope ends in a tip that is no bone.
        for rope in view.ropes().map(|rope| stage.world.rope(rope).unwrap()) {
            for particle in rope.positions().take(rope.particles().len() - 1) {
                let nearest = drawn
                    .iter()
                    .map(|bone| bone.distance(particle.into()))
                    .fold(f32::MAX, f32::min);
                assert!(nearest < 1e-3, "seed {seed}: no bone is within {nearest} of a particle");
            }
        }
        assert!(
            stage.off_pose() > 0.02
                && furthest(&stage.blended(0.0).places(), &stage.rig.places()) < 1e-5
        );
        let [half, whole] = [0.5, 1.0].map(|weight| stage.blended(weight).0[root].rotation);
        let [half, whole] = [half, whole].map(|own| own.angle_between(stage.rig.0[root].rotation));
        assert!((2.0 * half - whole).abs() < 0.005, "seed {seed}: {half} is not half of {whole}");
    }
}

#[test]
fn end_bones_coincident_bones_and_bones_that_stretch_are_followed() {
    let mut rig = Rig::new();
    let root = rig.add(1, [Vec3::X * 0.1, Vec3::X * 0.2, Vec3::ZERO, Vec3::X * 0.2]);
    let mut stage = Stage::new(rig);
    stage.chain(&[root], |chain| chain.tip(0.0));
    let rope = stage.world.character(stage.id).unwrap().ropes().next().unwrap();
    assert_eq!(stage.world.rope(rope).unwrap().particles().len(), 3);
    (stage.rig.0[root].offset.y, stage.rig.0[root + 1].offset.x) = (0.05, 0.3);
    stage.wait(2.0);
    let tip = stage.world.rope(rope).unwrap().positions().last().unwrap();
    assert!(stage.rig.places()[root + 3].distance(tip.into()) < 1e-3 && stage.off_pose() < 1e-3);
}

#[test]
fn a_chain_meets_the_level() {
    let mut rig = Rig::new();
    let root = rig.line(1, Vec3::X * 0.1, vec3(0.6, -0.6, 0.0), 6);
    let mut stage = Stage::new(rig);
    stage.chain(&[root], |chain| chain.radius([0.03]));
    stage.world.obstacles_mut().add(&Obstacle::plane([0.0; 3], [0.0, 1.0, 0.0])).unwrap();
    for _ in 0..80 {
        stage.rig.0[0].offset.y -= 0.01;
        stage.step();
    }
    let lowest = stage.drawn()[root..].iter().map(|bone| bone.y).fold(f32::MAX, f32::min);
    assert!((lowest - 0.03).abs() < 0.003, "{lowest}");
}

#[test]
fn in_2d_a_chain_that_is_turned_right_round_comes_back_and_stays_flat() {
    let pose = |way: f32, angle: f32| {
        [0.0, 0.2, 0.4, 0.6].map(|x| Placement::at([way * x, 0.0]).angle(angle))
    };
    let mut world = World::new([0.0, -9.81]).unwrap();
    let id = world
        .add_character(&Character::new(
            [None, Some(0), Some(1), Some(2)].into_iter().zip(pose(1.0, 0.0)),
        ))
        .unwrap();
    world.add_chain(id, &BoneChain::new([1]).angle_limit([180.0])).unwrap();
    let mut placements = Vec::new();
    for _ in 0..240 {
        world.pose_character(id, &pose(-1.0, std::f32::consts::PI)).unwrap();
        world.step(DT).unwrap();
        world.character(id).unwrap().placements_into(1.0, &mut placements).unwrap();
        assert!(placements.iter().all(|own| own.to_rotation()[..2] == [0.0; 2]));
    }
    let [x, y] = placements[3].position();
    assert!((x + 0.6).abs() < 0.01 && y.abs() < 0.01, "{x}, {y}");
}

#[test]
fn a_cut_chain_gives_its_bones_back_to_the_animation() {
    let mut rig = Rig::new();
    let root = rig.line(1, Vec3::X * 0.1, Vec3::X * 0.6, 4);
    for segment in 0..4 {
        let mut stage = Stage::new(rig.clone());
        stage.chain(&[root], |chain| chain);
        let rope = stage.world.character(stage.id).unwrap().ropes().next().unwrap();
        let piece = stage.world.cut(rope, segment).unwrap();
        stage.wait(1.0);
        assert!(
            stage.off_pose() < 1e-5
                && stage.world.rope(piece).unwrap().positions().all(|at| at[1] < 0.0)
        );
    }
}

#[test]
fn a_bone_that_is_sent_round_its_limit_slows_and_comes_back() {
    for (dt, passes) in [(1.0 / 60.0, u64::MAX), (1.0 / 60.0, 1), (0.05, 1)] {
        let mut rig = Rig::new();
        let root = rig.line(1, Vec3::X * 0.1, Vec3::X * 0.4, 4);
        let mut stage = Stage::new(rig);
        stage.chain(&[root], |chain| chain.angle_limit([30.0]));
        stage.world.set_budget(passes).unwrap();
        for step in 0..400 {
            let (sin, cos) = (step.min(100) as f32 * dt * 15.0).sin_cos();
            stage.rig.0[0].offset = vec3(0.0, sin, cos - 1.0) * 0.5;
            stage.world.pose_character(stage.id, &stage.rig.pose()).unwrap();
            stage.world.step(dt).unwrap();
        }
        assert!(stage.off_pose() < 0.01, "{} at {dt} s", stage.off_pose());
    }
}
