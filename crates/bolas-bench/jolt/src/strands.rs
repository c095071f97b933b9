//! Stiff strands that stand out from a shaken ball. In Jolt they are Cosserat rods.

use crate::characters::clip::{Clip, DT, Limb, Transform};
use crate::characters::stage::Stage;
use crate::compare;
use crate::peer::{Jolt, Setup};
use crate::turns::Contender;
use bolas::Rope;
use glam::{Vec3, vec3};
use jolt_shim::{Parts, Rod, Tether, Vertex};
use std::f32::consts::TAU;

const STEPS: usize = 180;
const ENOUGH: f64 = 0.001;

const STRANDS: usize = 400;
const SEGMENTS: usize = 8;
const LENGTH: f32 = 0.4;
const SEGMENT: f32 = LENGTH / SEGMENTS as f32;
const MASS: f32 = 0.01;
const RADIUS: f32 = 0.004;
const HERTZ: f32 = 1.5;
/// The default of bolas's ropes.
const DAMPING: f32 = 0.1;

const ROOT: f32 = 0.11;
/// The ball, and a bar under it on which the lower strands lie.
const COLLIDERS: [Limb; 2] = [
    Limb { bone: 0, ends: [Vec3::ZERO; 2], radius: 0.1 },
    Limb { bone: 0, ends: [vec3(-0.35, -0.15, 0.0), vec3(0.35, -0.15, 0.0)], radius: 0.07 },
];

/// The ball never turns, since Jolt has no call that turns a clamped rod.
fn shaking() -> Vec<Vec<Transform>> {
    let position = |time: f32| {
        let wave = |hertz: f32| 1.0 - (TAU * hertz * time).cos();
        vec3(0.1 * wave(0.9), 0.02 * wave(2.6), 0.12 * wave(0.55))
    };
    (0..=STEPS).map(|frame| vec![Transform::at(position(frame as f32 * DT))]).collect()
}

/// A golden-angle spiral over the upper half of the ball.
fn directions() -> impl Iterator<Item = Vec3> {
    (0..STRANDS).map(|index| {
        let height = (index as f32 + 0.5) / STRANDS as f32;
        let (sin, cos) = (index as f32 * 2.399_963).sin_cos();
        vec3(cos, 0.0, sin) * (1.0 - height * height).sqrt() + Vec3::Y * height
    })
}

fn ours<'a>(clip: &'a Clip, limbs: &[Limb]) -> Stage<'a> {
    let mut stage = Stage::new(clip, 1.0);
    stage.add_limbs(limbs);
    let ball = stage.anchor(0);
    for direction in directions() {
        let strand = Rope::new(direction * ROOT, direction * (ROOT + LENGTH)).segments(SEGMENTS);
        stage.add_rope(strand.anchor(ball).bend(HERTZ).mass(MASS).radius(RADIUS));
    }
    stage
}

/// The compliance of a joint that makes the strand wag at [`HERTZ`].
///
/// A cantilever has `ω² = 3.516² EI / (m L³)`. A joint's stiffness is `EI / l`, and Jolt measures
/// half of its angle, so its compliance is `l / (4 EI)`.
fn bend_compliance() -> f32 {
    let rigidity = (TAU * HERTZ / 3.516).powi(2) * MASS * LENGTH.powi(3);
    SEGMENT / (4.0 * rigidity)
}

/// Each strand has a pinned rod inside the ball, which clamps it. A rod's inverse inertia is
/// `agility` times the inverse of its mass.
fn setup<'a>(
    clip: &'a Clip,
    limbs: &'a [Limb],
    tethers: bool,
    (name, agility): (&str, f32),
) -> Setup<'a> {
    let (mut parts, mut edges) = (Parts::default(), Vec::new());
    let inverse_mass = SEGMENTS as f32 / MASS;
    for direction in directions() {
        let root = parts.vertices.len() as u32 + 1;
        let vertex = |joint: f32, inverse_mass| Vertex {
            position: (direction * (ROOT + joint * SEGMENT)).into(),
            inverse_mass,
        };
        parts.vertices.extend([vertex(-1.0, 0.0), vertex(0.0, 0.0)]);
        parts.rods.push(Rod { ends: [root - 1, root], inverse_inertia: 0.0, bend_compliance: 0.0 });
        for joint in 1..=SEGMENTS as u32 {
            // The tip has half a segment's mass, and the clamp bends half a segment.
            let lightness = if joint == SEGMENTS as u32 { 2.0 } else { 1.0 };
            let bend_compliance = bend_compliance() * if joint == 1 { 0.5 } else { 1.0 };
            let ends = [root + joint - 1, root + joint];
            parts.vertices.push(vertex(joint as f32, lightness * inverse_mass));
            parts.rods.push(Rod { ends, inverse_inertia: agility * inverse_mass, bend_compliance });
            parts.tethers.extend(
                tethers.then_some(Tether {
                    ends: [root, root + joint],
                    length: joint as f32 * SEGMENT,
                }),
            );
            edges.push(ends);
        }
    }
    let name = [if tethers { ", tethers" } else { "" }, name].concat();
    Setup {
        name,
        parts,
        tethers_faces: false,
        damping: DAMPING,
        radius: RADIUS,
        edges,
        clip,
        carrier: 0,
        limbs,
    }
}

/// How far the tips are from their places on straight strands, on average over the run. It shows
/// whether the two solvers' strands are about as stiff.
fn deflection<C: Contender>(clip: &Clip, mut contender: C, tips: impl Fn(&C) -> Vec<Vec3>) -> f32 {
    let mut sum = 0.0;
    for (frame, pose) in clip.iter().enumerate().skip(1) {
        contender.prepare(frame);
        contender.step(frame);
        let straight = directions().map(|direction| pose[0].place(direction * (ROOT + LENGTH)));
        sum += straight.zip(tips(&contender)).map(|(a, b)| a.distance(b)).sum::<f32>();
    }
    sum / (STEPS * STRANDS) as f32
}

fn our_tips(stage: &Stage) -> Vec<Vec3> {
    let ropes = stage.world.ropes().map(|id| stage.world.rope(id).expect("its own rope"));
    ropes.filter_map(|rope| rope.positions().last().map(Vec3::from)).collect()
}

fn jolt_tips(jolt: &Jolt) -> Vec<Vec3> {
    jolt.positions().chunks(SEGMENTS + 2).map(|strand| strand[SEGMENTS + 1]).collect()
}

pub(crate) fn run() {
    let clip = &shaking();
    // A thin rod has an inertia of `m l² / 12`, and a quaternion turns by half the angle.
    let thin = 3.0 / (SEGMENT * SEGMENT);
    let inertias = [("", 1.0), (", light rods", thin / 12.0), (", thin rods", thin)];
    for (scene, limbs) in [("Strands", &[][..]), ("Strands, 2 colliders", &COLLIDERS)] {
        let setups = inertias
            .map(|inertia| [false, true].map(|tethers| setup(clip, limbs, tethers, inertia)));
        let build = || -> Box<dyn Contender> { Box::new(ours(clip, limbs)) };
        let (setup, iterations) =
            compare::print(scene, STEPS, ENOUGH, &build, setups.as_flattened());
        let here = deflection(clip, ours(clip, limbs), our_tips) * 1e3;
        let there = deflection(clip, Jolt::new(setup, iterations), jolt_tips) * 1e3;
        println!(
            "| | Tips are deflected by {here:.0} mm, and by {there:.0} mm in the last row | | | | |"
        );
    }
}
