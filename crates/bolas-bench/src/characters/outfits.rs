//! What the sprinter wears. Each scene sets materials only, and no solver setting.

use super::clip::{Clip, Limb};
use super::groom;
use super::shirt::Shirt;
use super::sprinter::{ARMS, CHEST, HEAD, HIPS, RIBS, SHINS, SHOULDERS, SKULL, THIGHS, WAIST};
use super::stage::Stage;
use bolas::{Cloth, Rope};
use glam::{Quat, Vec3, vec3};
use std::f32::consts::TAU;

/// Games pass on only a part of a character's motion, or a sprint would blow everything level.
const MOTION_SHARE: f32 = 0.35;

pub(crate) const LOWER_BODY: [Limb; 5] = [WAIST, THIGHS[0], THIGHS[1], SHINS[0], SHINS[1]];
pub(crate) const UNDER_SHIRT: [Limb; 7] =
    [SHOULDERS, RIBS, WAIST, ARMS[0], ARMS[1], THIGHS[0], THIGHS[1]];

fn wearer<'a>(clip: &'a Clip, limbs: &[Limb]) -> Stage<'a> {
    let mut stage = Stage::new(clip, MOTION_SHARE);
    stage.add_limbs(limbs);
    stage
}

/// `budget` may cap the work on each strand.
pub(crate) fn hair(clip: &Clip, budget: fn(Rope<3>) -> Rope<3>) -> Stage<'_> {
    let mut stage = wearer(clip, &groom::COLLIDERS);
    let head = stage.anchor(HEAD);
    for strand in groom::strands() {
        let rope = Rope::through(strand.iter().map(|&point| stage.place(HEAD, point)));
        let rope = rope.anchor(head).pose(3.0).internal_damping(3.0);
        stage.add_rope(budget(rope.mass(0.003).radius(groom::RADIUS).friction(0.15)));
    }
    stage
}

/// 60 tails of 12 segments, in a fan behind the hips. The heels kick them.
pub(crate) fn tails(clip: &Clip) -> Stage<'_> {
    let mut stage = wearer(clip, &LOWER_BODY);
    let hips = stage.anchor(HIPS);
    for index in 0..60 {
        let (row, column) = ((index / 20) as f32, (index % 20) as f32);
        let turn = Quat::from_rotation_y((column - 9.5) * 0.1) * Quat::from_rotation_x(-0.3 * row);
        let [root, tip] = [0.14, 0.9].map(|reach| stage.place(HIPS, turn * Vec3::NEG_Z * reach));
        let tail = Rope::new(root, tip).segments(12).anchor(hips);
        stage.add_rope(tail.bend(0.8).internal_damping(2.0).mass(0.3).radius(0.02));
    }
    stage
}

/// Quads on a bone, pinned along the first row. `shape` takes shares across and down, from 0 to 1.
/// Where the first and last column meet, they are welded.
fn panel(
    stage: &mut Stage,
    bone: usize,
    [columns, rows]: [u32; 2],
    shape: fn(f32, f32) -> Vec3,
) -> Cloth<3> {
    let anchor = stage.anchor(bone);
    let share = |at: u32, count: u32| at as f32 / (count - 1) as f32;
    let vertices = (0..columns * rows).map(|at| {
        stage.place(bone, shape(share(at % columns, columns), share(at / columns, rows)))
    });
    let corners = (0..columns * (rows - 1)).filter(|at| (at + 1) % columns > 0);
    let faces = corners.map(|at| [at, at + columns, at + columns + 1, at + 1]);
    Cloth::mesh(vertices, faces).pins(0..columns as i32).anchor(anchor).friction(0.15)
}

/// A flared leather skirt of 14 by 6 particles.
pub(crate) fn skirt(clip: &Clip) -> Stage<'_> {
    let mut stage = wearer(clip, &LOWER_BODY);
    let skirt = panel(&mut stage, HIPS, [15, 6], |across, down| {
        let (sin, cos) = (across.fract() * TAU).sin_cos();
        vec3(cos * (0.18 + 0.2 * down), 0.08 - 0.45 * down, sin * (0.15 + 0.23 * down))
    });
    stage.add_cloth(skirt.leather().mass(0.5).radius(0.015));
    stage
}

/// A cape of 12 by 16 particles, from the shoulders to the knees.
pub(crate) fn cape(clip: &Clip) -> Stage<'_> {
    let mut stage = wearer(clip, &LOWER_BODY);
    stage.add_limbs(&[SKULL, SHOULDERS, RIBS, ARMS[0], ARMS[1]]);
    let cape = panel(&mut stage, CHEST, [12, 16], |across, down| {
        vec3((across - 0.5) * (0.4 + 0.35 * down), 0.18 - down, -0.145 - 0.06 * down)
    });
    stage.add_cloth(cape.mass(0.5).radius(0.01));
    stage
}

pub(crate) const SHIRT_MASS: f32 = 0.25;
pub(crate) const SHIRT_RADIUS: f32 = 0.008;

/// Hangs the shirt by its collar from the chest.
pub(crate) fn put_on_shirt(stage: &mut Stage) {
    let (Shirt { vertices, triangles, pins }, chest) = (Shirt::new(), stage.anchor(CHEST));
    let cloth = Cloth::mesh(vertices.iter().map(|&vertex| stage.place(CHEST, vertex)), triangles);
    let cloth = cloth.pins(pins.iter().map(|&pin| pin as i32)).anchor(chest);
    stage.add_cloth(cloth.mass(SHIRT_MASS).radius(SHIRT_RADIUS));
}

pub(crate) fn shirt(clip: &Clip) -> Stage<'_> {
    let mut stage = wearer(clip, &UNDER_SHIRT);
    put_on_shirt(&mut stage);
    stage
}
