//! Bones, the capsules on them, and their motion.

use glam::{Quat, Vec3};

pub(crate) const DT: f32 = 1.0 / 60.0;
pub(crate) const GRAVITY: f32 = 9.81;

/// A bone's place in the world.
#[derive(Clone, Copy)]
pub(crate) struct Transform {
    pub(crate) position: Vec3,
    pub(crate) rotation: Quat,
}

impl Transform {
    pub(crate) fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY }
    }

    pub(crate) fn place(self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    pub(crate) fn child(self, offset: Vec3, turn: Quat) -> Self {
        Self { position: self.place(offset), rotation: (self.rotation * turn).normalize() }
    }
}

/// A capsule in a bone's frame. With both ends in one place it is a sphere.
#[derive(Clone, Copy)]
pub(crate) struct Limb {
    pub(crate) bone: usize,
    pub(crate) ends: [Vec3; 2],
    pub(crate) radius: f32,
}

impl Limb {
    pub(crate) fn ends_in(&self, pose: &[Transform]) -> [Vec3; 2] {
        self.ends.map(|end| pose[self.bone].place(end))
    }
}

/// Every bone's transform in each frame. It is worked out beforehand, so that it is not timed.
pub(crate) type Clip = [Vec<Transform>];

/// A repeatable number from -0.5 to 0.5.
pub(crate) fn noise(seed: usize) -> f32 {
    let mixed = ((seed as u32 + 1).wrapping_mul(0x9e37_79b9) >> 15).wrapping_mul(0x85eb_ca6b);
    (mixed >> 8) as f32 / 16_777_216.0 - 0.5
}
