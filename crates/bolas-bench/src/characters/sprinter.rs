//! A figure that starts in a T-pose, sprints, and makes snap turns. It faces +z at first.

use super::clip::{DT, Limb, Transform};
use glam::{Quat, Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

pub(crate) const STEPS: usize = 480;
/// In metres a second.
pub(crate) const SPRINT: f32 = 7.0;

pub(crate) const HIPS: usize = 0;
pub(crate) const CHEST: usize = 1;
pub(crate) const HEAD: usize = 2;
/// Each side has a thigh, a shin and an upper arm, in that order.
const SIDES: [usize; 2] = [3, 6];

const STRIDES_A_SECOND: f32 = 1.9;
/// When each turn starts, and its degrees.
const TURNS: [(f32, f32); 4] = [(1.8, 90.0), (3.3, -135.0), (4.9, 180.0), (6.4, -60.0)];
const TURN_SECONDS: f32 = 0.2;

const fn limb(bone: usize, from: Vec3, to: Vec3, radius: f32) -> Limb {
    Limb { bone, ends: [from, to], radius }
}

const fn hanging(bone: usize, length: f32, radius: f32) -> Limb {
    limb(bone, Vec3::ZERO, vec3(0.0, -length, 0.0), radius)
}

pub(crate) const SKULL: Limb = limb(HEAD, vec3(0.0, 0.07, 0.0), vec3(0.0, 0.07, 0.0), 0.095);
pub(crate) const SHOULDERS: Limb = limb(CHEST, vec3(-0.17, 0.13, 0.0), vec3(0.17, 0.13, 0.0), 0.05);
pub(crate) const RIBS: Limb = limb(CHEST, vec3(0.0, -0.06, 0.0), vec3(0.0, 0.06, 0.0), 0.12);
pub(crate) const WAIST: Limb = limb(HIPS, Vec3::ZERO, vec3(0.0, 0.15, 0.0), 0.11);
pub(crate) const THIGHS: [Limb; 2] = [hanging(SIDES[0], 0.43, 0.07), hanging(SIDES[1], 0.43, 0.07)];
pub(crate) const SHINS: [Limb; 2] =
    [hanging(SIDES[0] + 1, 0.42, 0.05), hanging(SIDES[1] + 1, 0.42, 0.05)];
pub(crate) const ARMS: [Limb; 2] =
    [hanging(SIDES[0] + 2, 0.3, 0.045), hanging(SIDES[1] + 2, 0.3, 0.045)];

/// Eases from 0 to 1.
fn smoothstep(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// `effort` is 0 in the T-pose and 1 at a full sprint.
fn pose(ground: Transform, phase: f32, effort: f32) -> Vec<Transform> {
    let bounce = 0.04 * effort * (2.0 * phase).cos();
    let sway = Quat::from_rotation_y(0.15 * effort * phase.sin());
    let lean = Quat::from_rotation_x(0.2 * effort);
    let hips = ground.child(vec3(0.0, 1.0 + bounce, 0.0), sway);
    let chest = hips.child(lean * vec3(0.0, 0.3, 0.0), lean * sway.inverse() * sway.inverse());
    let head = chest.child(vec3(0.0, 0.26, 0.0), sway * lean.inverse());
    let mut bones = vec![hips, chest, head];
    for (side, phase) in [(-1.0, phase), (1.0, phase + PI)] {
        // A positive turn about x swings a hanging limb backwards.
        let swing = |radians: f32| Quat::from_rotation_x(radians * effort);
        let thigh = hips.child(vec3(0.085 * side, -0.06, 0.0), swing(-0.25 - 0.7 * phase.sin()));
        let shin = thigh.child(vec3(0.0, -0.43, 0.0), swing(1.0 + 0.8 * phase.cos()));
        let spread = Quat::from_rotation_z(side * (FRAC_PI_2 - 1.2 * effort));
        let arm = chest.child(vec3(0.21 * side, 0.13, 0.0), swing(0.8 * phase.sin()) * spread);
        bones.extend([thigh, shin, arm]);
    }
    bones
}

/// With a speed of 0 it runs and turns on the spot.
pub(crate) fn clip(speed: f32) -> Vec<Vec<Transform>> {
    let mut position = Vec3::ZERO;
    let frames = (0..=STEPS).map(|frame| {
        let time = frame as f32 * DT;
        let turned =
            TURNS.map(|(start, degrees)| degrees * smoothstep((time - start) / TURN_SECONDS));
        let rotation = Quat::from_rotation_y(turned.iter().sum::<f32>().to_radians());
        let effort = smoothstep(time);
        position += rotation * Vec3::Z * (speed * effort * DT);
        pose(Transform { position, rotation }, TAU * STRIDES_A_SECOND * time, effort)
    });
    frames.collect()
}
