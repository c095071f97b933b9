//! Whatever is posed finds its way back.

use crate::dice::Dice;
use crate::rig::*;
use bolas::{ChainPreset, Obstacle, Rope};
use glam::{Quat, Vec3, vec3};

/// Spins and throws the figure about for a second, and leaves it anywhere.
fn thrash(stage: &mut Stage, dice: &mut Dice) {
    for _ in 0..12 {
        let mut vector = |size: f32| Vec3::from_array([(); 3].map(|()| dice.between(-size, size)));
        let (turn, shift) = (Quat::from_scaled_axis(vector(1.6)), vector(0.25));
        for _ in 0..5 {
            stage.rig.0[0].offset += shift;
            stage.rig.0[HIPS].rotation = (turn * stage.rig.0[HIPS].rotation).normalize();
            stage.step();
        }
    }
}

fn dressed(rig: Rig) -> Stage {
    let mut stage = Stage::new(rig);
    for limb in [SKULL].into_iter().chain(TRUNK).chain(LEGS) {
        stage.limb(limb);
    }
    stage
}

#[test]
fn chains_come_back_from_any_thrashing() {
    for seed in 0..24 {
        let (mut rig, dice) = (figure(), &mut Dice(seed));
        let braid =
            rig.line(HEAD, vec3(0.0, 0.12, -0.1), vec3(0.0, -0.7, -0.2), 4 + dice.below(12));
        let tail = rig.line(HIPS, Vec3::Z * -0.15, vec3(0.0, -0.7, -0.4), 4 + dice.below(12));
        let mut stage = dressed(rig);
        stage.chain(&[braid], |chain| {
            chain.preset(ChainPreset::Ponytail).radius([0.015]).angle_limit([180.0]).friction(0.8)
        });
        stage.chain(&[tail], |chain| chain.radius([0.02]).angle_limit([180.0]).friction(0.8));
        thrash(&mut stage, dice);
        stage.wait(6.0);
        assert!(stage.off_pose() < 0.01, "seed {seed} is left {} off", stage.off_pose());
    }
}

#[test]
fn posed_ropes_come_back_from_any_thrashing() {
    for seed in 0..24 {
        let (mut stage, dice) = (dressed(figure()), &mut Dice(seed));
        stage.world.set_gravity([0.0; 3]).unwrap();
        let (head, count) = (stage.world.bone_anchor(stage.id, HEAD).unwrap(), 4 + dice.below(16));
        let local = |index: usize| {
            vec3(0.0, 0.12, -0.11) + vec3(0.0, -0.7, -0.2) * (index as f32 / count as f32)
        };
        let posed = |stage: &Stage| {
            Vec::from_iter(
                (0..=count).map(|at| Limb(HEAD, [local(at); 2], 0.0).ends(&stage.rig)[0]),
            )
        };
        let rope = Rope::through(posed(&stage).iter().map(Vec3::to_array)).anchor(head).pose(2.0);
        let rope = stage.world.add_rope(&rope.radius(0.01).friction(0.8)).unwrap();
        thrash(&mut stage, dice);
        stage.wait(6.0);
        let off = furthest(
            &posed(&stage),
            &Vec::from_iter(stage.world.rope(rope).unwrap().positions().map(Vec3::from)),
        );
        assert!(off < 0.01, "seed {seed} is left {off} off");
    }
}

#[test]
fn a_tail_that_is_caught_behind_a_post_gets_free_but_one_that_leans_on_it_stays_out() {
    for (post_x, is_freed) in [(0.25, true), (0.03, false)] {
        let mut rig = Rig::new();
        let root = rig.line(1, Vec3::Z * -0.1, Vec3::Z * -0.8, 8);
        rig.0[1].rotation = Quat::from_rotation_y(-1.3);
        let mut stage = Stage::new(rig);
        stage.chain(&[root], |chain| chain.radius([0.02]).angle_limit([180.0]));
        let post = Obstacle::capsule([post_x, -2.0, -0.4], [post_x, 4.0, -0.4], 0.06);
        stage.world.obstacles_mut().add(&post).unwrap();
        for step in 1..=60 {
            stage.rig.0[1].rotation = Quat::from_rotation_y(-1.3 * (1.0 - step as f32 / 60.0));
            stage.step();
        }
        stage.wait(3.0);
        assert_eq!(stage.off_pose() < 0.01, is_freed, "{}", stage.off_pose());
        assert!(
            stage.drawn()[root..].iter().all(|bone| (bone.x - post_x).hypot(bone.z + 0.4) > 0.078)
        );
    }
}
