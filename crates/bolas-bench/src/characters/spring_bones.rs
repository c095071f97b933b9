//! Hair or a skirt as plain spring bones, the scalar method that most games use.
//!
//! Each bone's tail takes a Verlet step, is pulled toward the pose, and is put back at the bone's
//! length. Only tails collide, with no friction, and a bone never pulls on its parent.

use super::clip::{Clip, DT, GRAVITY, Limb};
use super::groom::{self, COLLIDERS};
use super::sprinter::HEAD;
use crate::turns::{Contender, mean_stretch};
use glam::{Quat, Vec3};

/// The share of its velocity that a tail keeps in a step.
const INERTIA: f32 = 0.7;
/// The share of the way to its posed place that a tail is pulled in a step.
const STIFFNESS: f32 = 0.3;

struct Bone {
    /// In the carrier's frame.
    direction: Vec3,
    length: f32,
    tail: Vec3,
    last_tail: Vec3,
}

struct Strand {
    /// In the carrier's frame.
    root: Vec3,
    bones: Vec<Bone>,
}

pub(crate) struct SpringBones<'a> {
    clip: &'a Clip,
    frame: usize,
    carrier: usize,
    strands: Vec<Strand>,
    limbs: &'a [Limb],
    radius: f32,
    colliders: Vec<Collider>,
}

/// A capsule in the world, prepared once a step.
struct Collider {
    start: Vec3,
    axis: Vec3,
    length: f32,
    /// Its radius and the hair's together.
    reach: f32,
}

impl Collider {
    /// The nearest point on its surface, if `point` is inside.
    fn push_out(&self, point: Vec3) -> Option<Vec3> {
        let along = (point - self.start).dot(self.axis).clamp(0.0, self.length);
        let core = self.start + self.axis * along;
        let is_inside = point.distance_squared(core) < self.reach * self.reach;
        is_inside.then(|| core + (point - core).normalize_or(Vec3::Y) * self.reach)
    }
}

impl<'a> SpringBones<'a> {
    pub(crate) fn hair(clip: &'a Clip) -> Self {
        Self::new(clip, HEAD, groom::strands(), &COLLIDERS, groom::RADIUS)
    }

    /// Each line of points is in the frame of the bone that carries them all.
    pub(crate) fn new(
        clip: &'a Clip,
        carrier: usize,
        lines: Vec<Vec<Vec3>>,
        limbs: &'a [Limb],
        radius: f32,
    ) -> Self {
        let bone = |ends: &[Vec3]| {
            let (direction, length) = (ends[1] - ends[0]).normalize_and_length();
            let tail = clip[0][carrier].place(ends[1]);
            Bone { direction, length, tail, last_tail: tail }
        };
        let strand = |points: Vec<Vec3>| Strand {
            root: points[0],
            bones: points.windows(2).map(bone).collect(),
        };
        let strands = lines.into_iter().map(strand).collect();
        Self { clip, frame: 0, carrier, strands, limbs, radius, colliders: Vec::new() }
    }
}

impl Contender for SpringBones<'_> {
    fn step(&mut self, frame: usize) {
        self.frame = frame;
        let pose = &self.clip[frame];
        self.colliders.clear();
        self.colliders.extend(self.limbs.iter().map(|limb| {
            let [start, end] = limb.ends_in(pose);
            let (axis, length) = ((end - start).normalize_or_zero(), start.distance(end));
            Collider { start, axis, length, reach: limb.radius + self.radius }
        }));
        let fall = Vec3::NEG_Y * (GRAVITY * DT * DT);
        for strand in &mut self.strands {
            let (mut joint, mut rotation) =
                (pose[self.carrier].place(strand.root), pose[self.carrier].rotation);
            for bone in &mut strand.bones {
                let posed = rotation * bone.direction;
                let coasted = bone.tail + (bone.tail - bone.last_tail) * INERTIA + fall;
                let pulled = coasted.lerp(joint + posed * bone.length, STIFFNESS);
                let mut direction = (pulled - joint).normalize_or(posed);
                for collider in &self.colliders {
                    if let Some(outside) = collider.push_out(joint + direction * bone.length) {
                        direction = (outside - joint).normalize_or(posed);
                    }
                }
                // A child's pose is relative to its parent, so it inherits the swing.
                rotation = (Quat::from_rotation_arc(posed, direction) * rotation).normalize();
                joint += direction * bone.length;
                (bone.last_tail, bone.tail) = (bone.tail, joint);
            }
        }
    }

    fn stretch(&self) -> f64 {
        let mut edges = Vec::new();
        for strand in &self.strands {
            let mut joint = self.clip[self.frame][self.carrier].place(strand.root);
            for bone in &strand.bones {
                edges.push(([joint, bone.tail], bone.length));
                joint = bone.tail;
            }
        }
        mean_stretch(edges.into_iter())
    }
}
