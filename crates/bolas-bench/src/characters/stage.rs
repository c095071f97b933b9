//! A bolas world whose anchors follow a clip.

use super::clip::{Clip, DT, GRAVITY, Limb, Transform};
use crate::turns::{Contender, mean_stretch};
use bolas::{
    Anchor, AnchorId, Cloth, ClothId, Obstacle, ParticleId, Placement, Rope, RopeId, World,
};
use glam::Vec3;
use std::collections::BTreeMap;

/// Nothing on it sleeps, so that every step is paid for.
pub(crate) struct Stage<'a> {
    pub(crate) world: World<3>,
    clip: &'a Clip,
    motion_share: f32,
    anchors: BTreeMap<usize, AnchorId>,
    /// With their rest lengths.
    edges: Vec<([ParticleId; 2], f32)>,
}

fn placement(bone: Transform) -> Placement<3> {
    Placement::at(bone.position.to_array()).rotation(bone.rotation.to_array())
}

impl<'a> Stage<'a> {
    pub(crate) fn new(clip: &'a Clip, motion_share: f32) -> Self {
        let world = World::new([0.0, -GRAVITY, 0.0]).expect("gravity is valid");
        Self { world, clip, motion_share, anchors: BTreeMap::new(), edges: Vec::new() }
    }

    /// With no bones.
    pub(crate) fn still() -> Self {
        Self::new(&[], 1.0)
    }

    /// Where a point in a bone's frame is at the start.
    pub(crate) fn place(&self, bone: usize, local: Vec3) -> [f32; 3] {
        self.clip[0][bone].place(local).to_array()
    }

    pub(crate) fn anchor(&mut self, bone: usize) -> AnchorId {
        *self.anchors.entry(bone).or_insert_with(|| {
            let anchor = Anchor::new(placement(self.clip[0][bone])).motion_share(self.motion_share);
            self.world.add_anchor(&anchor).expect("the anchor is valid")
        })
    }

    pub(crate) fn add_limbs(&mut self, limbs: &[Limb]) {
        for limb in limbs {
            let [from, to] = limb.ends_in(&self.clip[0]).map(|end| end.to_array());
            let shape = if from == to {
                Obstacle::ball(from, limb.radius)
            } else {
                Obstacle::capsule(from, to, limb.radius)
            };
            let obstacle = self.world.obstacles_mut().add(&shape).expect("the limb is valid");
            let anchor = self.anchor(limb.bone);
            self.world.attach_obstacle(obstacle, anchor).expect("both are its own");
        }
    }

    pub(crate) fn add_obstacle(&mut self, obstacle: Obstacle<3>) {
        self.world.obstacles_mut().add(&obstacle).expect("the obstacle is valid");
    }

    pub(crate) fn add_rope(&mut self, rope: Rope<3>) -> RopeId {
        let id = self.world.add_rope(&rope.sleeps(false)).expect("the rope is valid");
        let particles = self.world.rope(id).expect("its own rope").particles();
        self.watch(particles.windows(2).map(|pair| [pair[0], pair[1]]).collect());
        id
    }

    pub(crate) fn add_cloth(&mut self, cloth: Cloth<3>) -> ClothId {
        let id = self.world.add_cloth(&cloth.sleeps(false)).expect("the cloth is valid");
        let edges = self.world.cloth(id).expect("its own cloth").edges();
        self.watch(edges.map(|(ends, _)| ends).collect());
        id
    }

    /// Counts edges in the stretch. Everything starts unstretched, so their lengths now are at rest.
    fn watch(&mut self, edges: Vec<[ParticleId; 2]>) {
        for ends in edges {
            let [a, b] = self.positions(ends);
            self.edges.push((ends, a.distance(b)));
        }
    }

    fn positions(&self, ends: [ParticleId; 2]) -> [Vec3; 2] {
        ends.map(|id| self.world.particle(id).expect("its own particle").position().into())
    }
}

impl Contender for Stage<'_> {
    fn step(&mut self, frame: usize) {
        for (&bone, &anchor) in &self.anchors {
            let target = placement(self.clip[frame][bone]);
            self.world.move_anchor(anchor, target).expect("the placement is valid");
        }
        self.world.step(DT).expect("the step is valid");
    }

    fn stretch(&self) -> f64 {
        mean_stretch(self.edges.iter().map(|&(ends, rest)| (self.positions(ends), rest)))
    }
}
