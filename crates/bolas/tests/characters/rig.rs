//! A skeleton as a game holds it, and a sprinter to animate.

use bolas::{BoneChain, ChainId, Character, CharacterId, Obstacle, ObstacleId, Placement, World};
use glam::{Quat, Vec3, vec3};
use std::f32::consts::{PI, TAU};

pub(crate) const DT: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bone {
    pub(crate) parent: Option<usize>,
    pub(crate) offset: Vec3,
    pub(crate) rotation: Quat,
}

/// Each bone comes after its parent.
#[derive(Clone, Default)]
pub(crate) struct Rig(pub(crate) Vec<Bone>);

impl Rig {
    /// A root, and a hub one metre above it.
    pub(crate) fn new() -> Self {
        let mut rig =
            Self(vec![Bone { parent: None, offset: Vec3::ZERO, rotation: Quat::IDENTITY }]);
        rig.add(0, [Vec3::Y]);
        rig
    }

    /// Adds a line of bones, and returns the first.
    pub(crate) fn add(
        &mut self,
        mut parent: usize,
        offsets: impl IntoIterator<Item = Vec3>,
    ) -> usize {
        let first = self.0.len();
        for offset in offsets {
            self.0.push(Bone { parent: Some(parent), offset, rotation: Quat::IDENTITY });
            parent = self.0.len() - 1;
        }
        first
    }

    /// A line of `count` equal bones from `start` on its parent.
    pub(crate) fn line(&mut self, parent: usize, start: Vec3, span: Vec3, count: usize) -> usize {
        self.add(parent, [start].into_iter().chain(vec![span / count as f32; count - 1]))
    }

    pub(crate) fn world(&self) -> Vec<(Vec3, Quat)> {
        let mut all: Vec<(Vec3, Quat)> = Vec::new();
        for bone in &self.0 {
            let (origin, axes) =
                bone.parent.map_or((Vec3::ZERO, Quat::IDENTITY), |parent| all[parent]);
            all.push((origin + axes * bone.offset, (axes * bone.rotation).normalize()));
        }
        all
    }

    pub(crate) fn places(&self) -> Vec<Vec3> {
        self.world().into_iter().map(|bone| bone.0).collect()
    }

    pub(crate) fn pose(&self) -> Vec<Placement<3>> {
        let placement =
            |(at, turn): (Vec3, Quat)| Placement::at(at.to_array()).rotation(turn.to_array());
        self.world().into_iter().map(placement).collect()
    }

    pub(crate) fn character(&self) -> Character<3> {
        Character::new(self.0.iter().map(|bone| bone.parent).zip(self.pose()))
    }
}

/// A capsule in a bone's frame.
#[derive(Clone, Copy)]
pub(crate) struct Limb(pub(crate) usize, pub(crate) [Vec3; 2], pub(crate) f32);

impl Limb {
    pub(crate) fn ends(&self, rig: &Rig) -> [Vec3; 2] {
        let (origin, axes) = rig.world()[self.0];
        self.1.map(|end| origin + axes * end)
    }
}

/// A world with one character in it.
#[derive(Clone)]
pub(crate) struct Stage {
    pub(crate) world: World<3>,
    pub(crate) id: CharacterId,
    pub(crate) rig: Rig,
}

impl Stage {
    pub(crate) fn new(rig: Rig) -> Self {
        let mut world = World::new([0.0, -9.81, 0.0]).unwrap();
        Self { id: world.add_character(&rig.character()).unwrap(), world, rig }
    }

    pub(crate) fn chain(
        &mut self,
        roots: &[usize],
        settings: impl FnOnce(BoneChain) -> BoneChain,
    ) -> ChainId {
        self.world.add_chain(self.id, &settings(BoneChain::new(roots.iter().copied()))).unwrap()
    }

    pub(crate) fn limb(&mut self, limb: Limb) -> ObstacleId {
        let [from, to] = limb.ends(&self.rig).map(|end| end.to_array());
        let obstacle =
            self.world.obstacles_mut().add(&Obstacle::capsule(from, to, limb.2)).unwrap();
        let anchor = self.world.bone_anchor(self.id, limb.0).unwrap();
        self.world.attach_obstacle(obstacle, anchor).unwrap();
        obstacle
    }

    pub(crate) fn step(&mut self) {
        self.world.pose_character(self.id, &self.rig.pose()).unwrap();
        self.world.step(DT).unwrap();
    }

    pub(crate) fn wait(&mut self, seconds: f32) {
        (0..(seconds / DT) as usize).for_each(|_| self.step());
    }

    /// The rig once a game has copied the rotations into it.
    pub(crate) fn blended(&self, weight: f32) -> Rig {
        let (mut rig, mut rotations) = (self.rig.clone(), Vec::new());
        self.world.character(self.id).unwrap().rotations_into(weight, &mut rotations).unwrap();
        for (bone, rotation) in rig.0.iter_mut().zip(rotations) {
            bone.rotation = Quat::from_array(rotation);
        }
        rig
    }

    /// Where the game draws each bone.
    pub(crate) fn drawn(&self) -> Vec<Vec3> {
        self.blended(1.0).places()
    }

    /// The furthest that any bone is drawn from its animation.
    pub(crate) fn off_pose(&self) -> f32 {
        furthest(&self.drawn(), &self.rig.places())
    }

    /// The turn of a bone from its animation, in the world.
    pub(crate) fn swing(&self, bone: usize) -> Quat {
        self.blended(1.0).world()[bone].1 * self.rig.world()[bone].1.inverse()
    }
}

pub(crate) fn furthest(a: &[Vec3], b: &[Vec3]) -> f32 {
    let distances = a.iter().zip(b).map(|(a, b)| a.distance(*b));
    distances.inspect(|distance| assert!(distance.is_finite())).fold(0.0, f32::max)
}

pub(crate) const HIPS: usize = 1;
pub(crate) const CHEST: usize = 2;
pub(crate) const HEAD: usize = 3;
/// Each is followed by its shin.
pub(crate) const THIGHS: [usize; 2] = [4, 6];

const fn down(bone: usize, radius: f32) -> Limb {
    Limb(bone, [Vec3::ZERO, vec3(0.0, -0.42, 0.0)], radius)
}

pub(crate) const SKULL: Limb = Limb(HEAD, [vec3(0.0, 0.07, 0.0); 2], 0.095);
pub(crate) const LEGS: [Limb; 4] = [down(4, 0.07), down(6, 0.07), down(5, 0.05), down(7, 0.05)];
pub(crate) const TRUNK: [Limb; 2] = [
    Limb(CHEST, [vec3(0.0, -0.25, 0.0), vec3(0.0, 0.06, 0.0)], 0.115),
    Limb(CHEST, [vec3(-0.17, 0.13, 0.0), vec3(0.17, 0.13, 0.0)], 0.05),
];

/// A figure that faces +z.
pub(crate) fn figure() -> Rig {
    let mut rig = Rig::new();
    rig.add(HIPS, [Vec3::Y * 0.3, Vec3::Y * 0.26]);
    for side in [-0.085, 0.085] {
        rig.add(HIPS, [vec3(side, -0.06, 0.0), Vec3::Y * -0.42]);
    }
    rig
}

/// Adds a flared ring of chains round the hips, and returns their roots.
pub(crate) fn skirt_bones(rig: &mut Rig, columns: usize, rows: usize) -> Vec<usize> {
    let column = |index: usize| {
        let (sin, cos) = (TAU * index as f32 / columns as f32).sin_cos();
        rig.line(
            HIPS,
            vec3(0.19 * cos, 0.08, 0.15 * sin),
            vec3(0.19 * cos, -0.45, 0.22 * sin),
            rows,
        )
    };
    (0..columns).map(column).collect()
}

pub(crate) const SPRINT_SECONDS: f32 = 6.0;

/// Moves a [`figure`] on by a step: a 6 m/s sprint with two snap turns, which then stops.
pub(crate) fn sprint(rig: &mut Rig, time: f32, dt: f32) {
    let ease = |start: f32, seconds: f32| {
        let share = ((time - start) / seconds).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    };
    let (effort, phase) = (ease(0.0, 0.6) - ease(SPRINT_SECONDS - 0.5, 0.5), TAU * 1.7 * time);
    let (bones, heading) =
        (&mut rig.0, Quat::from_rotation_y(PI / 2.0 * ease(2.0, 0.2) - PI * ease(3.8, 0.3)));
    bones[0].offset += heading * Vec3::Z * (6.0 * effort * dt);
    bones[0].rotation = heading;
    bones[HIPS].offset.y = 1.0 + 0.04 * effort * (2.0 * phase).cos();
    bones[CHEST].rotation =
        Quat::from_rotation_x(0.2 * effort) * Quat::from_rotation_y(0.2 * effort * phase.sin());
    bones[HEAD].rotation = bones[CHEST].rotation.inverse();
    for (thigh, phase) in THIGHS.into_iter().zip([phase, phase + PI]) {
        bones[thigh].rotation = Quat::from_rotation_x(effort * (-0.25 - 0.7 * phase.sin()));
        bones[thigh + 1].rotation = Quat::from_rotation_x(effort * (1.0 + 0.8 * phase.cos()));
    }
}

impl Stage {
    /// Plays the sprint for some seconds, and calls `each` after every step.
    pub(crate) fn sprint(&mut self, seconds: f32, mut each: impl FnMut(&mut Self, f32)) {
        for step in 1..=(seconds / DT) as usize {
            sprint(&mut self.rig, step as f32 * DT, DT);
            self.step();
            each(self, step as f32 * DT);
        }
    }
}
