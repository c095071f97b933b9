//! How a rope or a cloth follows the anchor that holds it.

use super::ids::AnchorId;
use crate::common::reuse::reusing_clone;
use crate::common::shape::Pose;
use glam::{DMat3, Mat3A, Vec3, Vec3A};

/// What draws the bone that ends at a particle toward its direction in the rest pose.
/// `solver/laws/bone.rs` has the equations.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct BoneSpring {
    /// `μ`, which is a mass. It is 0 where no bone ends.
    pub(crate) moment: f32,
    /// `ω²` and `2 ζ ω`.
    pub(crate) stiffness: f32,
    pub(crate) damping: f32,
    /// The cosine of the angle limit.
    pub(crate) limit: f32,
}

impl BoneSpring {
    pub(crate) const NO_LIMIT: f32 = -2.0;
    pub(crate) const NONE: Self =
        Self { moment: 0.0, stiffness: 0.0, damping: 0.0, limit: Self::NO_LIMIT };
}

#[derive(Debug)]
pub(crate) struct Mount {
    pub(crate) anchor: AnchorId,
    /// Each particle's place at rest, in the anchor's frame.
    pub(crate) rest_pose: Vec<Vec3>,
    /// In a bone chain whose own keys move it in this step: the rest pose before that. Else empty.
    pub(crate) former_pose: Vec<Vec3>,
    /// The anchor at the start and the end of this step.
    pub(crate) poses: [Pose; 2],
    /// Where the anchor would end this step if it made only its carried motion. That is the part
    /// which the rope does not feel, and which simply takes the rope along.
    pub(crate) carried: Pose,
    /// In a bone chain: a spring for each particle, and the fraction of gravity that they feel.
    pub(crate) springs: Vec<BoneSpring>,
    pub(crate) gravity_share: f32,
    /// How many checks in a row have found an obstacle between the part and its pose.
    pub(crate) snagged_for: u8,
}

reusing_clone!(Mount: anchor, rest_pose, former_pose, poses, carried, springs, gravity_share, snagged_for);

impl Mount {
    /// A chain's springs. It has none once an edit has changed its count of particles.
    #[inline]
    pub(crate) fn springs(&self) -> &[BoneSpring] {
        if self.springs.len() == self.rest_pose.len() { &self.springs } else { &[] }
    }

    /// The rest pose when this step began.
    #[inline]
    pub(crate) fn starting_pose(&self) -> &[Vec3] {
        if self.is_keyed() { &self.former_pose } else { &self.rest_pose }
    }

    #[inline]
    pub(crate) fn is_keyed(&self) -> bool {
        self.former_pose.len() == self.rest_pose.len()
    }

    /// The fraction of gravity and of the fields that its particles feel.
    #[inline]
    pub(crate) fn felt_gravity(&self) -> f32 {
        if self.springs().is_empty() { 1.0 } else { self.gravity_share }
    }

    #[inline]
    pub(crate) fn is_carried(&self) -> bool {
        self.carried != self.poses[0]
    }

    /// The carried motion of this step.
    pub(crate) fn carry(&self) -> RigidShift {
        RigidShift::between(&self.poses[0], &self.carried)
    }
}

/// How far a rigid motion takes each point: `shift + turn (point - origin)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RigidShift {
    origin: Vec3A,
    pub(crate) turn: Mat3A,
    shift: Vec3A,
}

impl RigidShift {
    pub(crate) fn between(from: &Pose, to: &Pose) -> Self {
        let mut turn = DMat3::ZERO;
        if from.rotation != to.rotation {
            turn = DMat3::from_quat(to.rotation * from.rotation.conjugate()) - DMat3::IDENTITY;
        }
        let origin = from.origin.as_vec3a();
        let shift = to.origin - from.origin + turn * (origin.as_dvec3() - from.origin);
        Self { origin, turn: turn.as_mat3().into(), shift: shift.as_vec3a() }
    }

    /// The same motion at a rate, which gives velocities in place of shifts.
    pub(crate) fn times(self, rate: f32) -> Self {
        Self { turn: self.turn * rate, shift: self.shift * rate, ..self }
    }

    #[inline]
    pub(crate) fn at<V: Into<Vec3A> + From<Vec3A>>(&self, point: V) -> V {
        (self.shift + self.turn * (point.into() - self.origin)).into()
    }
}
