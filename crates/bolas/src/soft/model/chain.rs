//! A bone chain's state: which bone each particle of its ropes, or of its cloth, stands for.

use super::ids::CharacterId;
use super::part::Part;
use crate::common::reuse::reusing_clone;
use crate::common::shape::Pose;
use glam::{DQuat, DVec3, Vec3};

/// What one particle stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knuckle {
    /// The pose has it at this offset from this bone. The offset is 0 except past a last bone.
    pub(crate) bone: u32,
    pub(crate) offset: Vec3,
    /// The bone that points at it, from the particle before. It is `None` at a pin.
    pub(crate) aimed: Option<u32>,
    /// The length of the bones between it and the chain's root, when the chain was made.
    pub(crate) distance: f32,
}

impl Knuckle {
    #[inline(always)]
    pub(crate) fn place(&self, pose: &[Pose]) -> DVec3 {
        let bone = &pose[self.bone as usize];
        if self.offset == Vec3::ZERO { bone.origin } else { bone.world(self.offset.as_dvec3()) }
    }
}

/// A rope along one run of bones, or a cloth over several that follow each other in its particles.
#[derive(Debug)]
pub(crate) struct Strand {
    pub(crate) part: Part,
    pub(crate) knuckles: Vec<Knuckle>,
    /// For a branch: an earlier strand, and the particle there that its parent bone points at.
    pub(crate) trunk: Option<[u32; 2]>,
    /// How that bone has swung, in the anchor's frame. Each step finds this afresh.
    pub(crate) inherited: DQuat,
}

reusing_clone!(Strand: part, knuckles, trunk, inherited);

#[derive(Debug)]
pub(crate) struct ChainState {
    pub(crate) character: CharacterId,
    pub(crate) strands: Vec<Strand>,
}

reusing_clone!(ChainState: character, strands);
