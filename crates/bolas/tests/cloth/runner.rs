//! A generated character who stands, sprints along -z, turns round in 0.3 s, and stops dead.

use super::*;
use bolas::{Anchor, AnchorId, Obstacle, Placement};
use glam::{Affine3A, Quat, Vec3, vec3};
use std::f32::consts::{PI, TAU};

pub(crate) const HIPS: usize = 0;
pub(crate) const CHEST: usize = 1;
pub(crate) const HEAD: usize = 2;
/// The step at which it has stopped.
pub(crate) const STOP: usize = 300;

/// Each limb's bone, its far end in that bone's frame, and its radius.
const LIMBS: [(usize, Vec3, f32); 7] = [
    (HIPS, vec3(0.0, 0.25, 0.0), 0.12),
    (CHEST, vec3(0.0, 0.14, 0.0), 0.12),
    (HEAD, vec3(0.0, 0.02, 0.0), 0.09),
    (3, vec3(0.0, -0.45, 0.0), 0.075),
    (4, vec3(0.0, -0.45, 0.0), 0.075),
    (5, vec3(0.0, -0.42, 0.0), 0.055),
    (6, vec3(0.0, -0.42, 0.0), 0.055),
];

fn ramp(time: f32, from: f32, to: f32) -> f32 {
    let part = ((time - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

pub(crate) struct Runner {
    pub(crate) world: World<3>,
    pub(crate) anchors: [AnchorId; 7],
    pub(crate) bones: [Affine3A; 7],
    place: Vec3,
    step: usize,
}

impl Runner {
    pub(crate) fn new(motion_share: f32) -> Self {
        let mut world = world();
        let bones = Self::skeleton(Vec3::ZERO, 0.0, 0.0, Quat::IDENTITY);
        let anchor = |bone| Anchor::new(placement(bone)).motion_share(motion_share);
        let anchors = bones.map(|bone| world.add_anchor(&anchor(bone)).unwrap());
        for (bone, end, radius) in LIMBS {
            let [from, to] =
                [Vec3::ZERO, end].map(|at| bones[bone].transform_point3(at).to_array());
            let limb = world.obstacles_mut().add(&Obstacle::capsule(from, to, radius)).unwrap();
            world.attach_obstacle(limb, anchors[bone]).unwrap();
        }
        Self { world, anchors, bones, place: Vec3::ZERO, step: 0 }
    }

    /// Hips, chest, head, thighs and shins. `effort` is 0 when it stands, and 1 in a sprint.
    fn skeleton(place: Vec3, phase: f32, effort: f32, heading: Quat) -> [Affine3A; 7] {
        let joint = |at, angle: f32| {
            Affine3A::from_rotation_translation(Quat::from_rotation_x(angle * effort), at)
        };
        let height = 0.95 + effort * (0.04 * (2.0 * phase).sin() - 0.1);
        let hips =
            Affine3A::from_rotation_translation(heading, place) * joint(Vec3::Y * height, -0.4);
        let chest = hips * joint(Vec3::Y * 0.27, -0.2);
        let [left, right] = [(-0.1, phase), (0.1, phase + PI)].map(|(x, phase)| {
            let thigh = hips * joint(Vec3::X * x, 0.55 + 0.95 * phase.sin());
            [thigh, thigh * joint(Vec3::Y * -0.45, -1.0 - 0.8 * phase.cos())]
        });
        [hips, chest, chest * joint(Vec3::Y * 0.36, 0.4), left[0], right[0], left[1], right[1]]
    }

    pub(crate) fn step(&mut self) {
        self.step += 1;
        let time = self.step as f32 * DT as f32;
        let effort = ramp(time, 0.5, 0.8) - ramp(time, 4.7, 5.0);
        let heading = Quat::from_rotation_y(PI * ramp(time, 2.5, 2.8));
        self.place += heading * Vec3::Z * (-6.0 * effort * DT as f32);
        self.bones = Self::skeleton(self.place, TAU * 1.7 * time, effort, heading);
        for (anchor, bone) in self.anchors.into_iter().zip(self.bones) {
            self.world.move_anchor(anchor, placement(bone)).unwrap();
        }
        run(&mut self.world, 1);
    }

    /// Quads on a bone, pinned by their first row. Vertex `column * rows + row` is at `place`, which
    /// takes the fractions across and down.
    fn garment(
        &self,
        bone: usize,
        [columns, rows]: [u32; 2],
        is_tube: bool,
        place: impl Fn(f32, f32) -> Vec3,
    ) -> Cloth<3> {
        let spans = columns - u32::from(!is_tube);
        let vertices = (0..columns * rows).map(|at| {
            let local =
                place((at / rows) as f32 / spans as f32, (at % rows) as f32 / (rows - 1) as f32);
            self.bones[bone].transform_point3(local).to_array()
        });
        let faces = (0..spans * rows).filter(|at| (at + 1) % rows > 0).map(|at| {
            let next = (at + rows) % (columns * rows);
            [at, at + 1, next + 1, next]
        });
        let pins = (0..columns).map(|column| (column * rows) as i32);
        Cloth::mesh(vertices, faces).pins(pins).anchor(self.anchors[bone]).mass(0.5)
    }

    pub(crate) fn skirt(&self, resolution: [u32; 2], length: f32) -> Cloth<3> {
        self.garment(HIPS, resolution, true, |round, down| {
            let ((x, z), flare) = ((round * TAU).sin_cos(), 0.36 * length * down);
            vec3(x * (0.2 + flare), 0.08 - length * down, z * (0.15 + flare))
        })
    }

    pub(crate) fn cape(&self, resolution: [u32; 2], length: f32) -> Cloth<3> {
        self.garment(CHEST, resolution, false, |across, down| {
            vec3((across - 0.5) * (0.38 + 0.3 * down), 0.2 - length * down, 0.15 + 0.07 * down)
        })
    }

    /// A cloth's vertices in a bone's frame.
    pub(crate) fn local(&self, bone: usize, cloth: ClothId) -> Vec<[f32; 3]> {
        let inverse = self.bones[bone].inverse();
        let placed = positions(&self.world, cloth).into_iter();
        placed.map(|at| inverse.transform_point3(at.into()).to_array()).collect()
    }

    pub(crate) fn has_limb_through(&self, cloth: ClothId) -> bool {
        LIMBS.iter().any(|&(bone, end, _)| {
            let ends = [Vec3::ZERO, end].map(|at| self.bones[bone].transform_point3(at).to_array());
            passes_through(&self.world, cloth, &ends)
        })
    }
}

fn placement(bone: Affine3A) -> Placement<3> {
    let (_, rotation, position) = bone.to_scale_rotation_translation();
    Placement::at(position.to_array()).rotation(rotation.to_array())
}

/// Whether a line through some points crosses any face of a cloth.
pub(crate) fn passes_through(world: &World<3>, cloth: ClothId, line: &[[f32; 3]]) -> bool {
    let places = positions(world, cloth);
    world.cloth(cloth).unwrap().triangles().iter().any(|face| {
        line.windows(2).any(|ends| {
            let [a, b, c] = face.map(|at| Vec3::from(places[at as usize]) - Vec3::from(ends[0]));
            let (span, normal) = (Vec3::from(ends[1]) - Vec3::from(ends[0]), (b - a).cross(c - a));
            let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(span) > 0.0);
            (0.0..1.0).contains(&(normal.dot(a) / normal.dot(span))) && sides == [sides[0]; 3]
        })
    })
}
