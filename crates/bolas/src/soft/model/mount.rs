//! How a rope or a cloth follows the anchor that holds it.

use super::ids::AnchorId;
use crate::common::reuse::reusing_clone;
use crate::common::shape::Pose;
use glam::{DMat3, Mat3A, Vec3, Vec3A};

#[derive(Debug)]
pub(crate) struct Mount {
    pub(crate) anchor: AnchorId,
    /// Each particle's place at rest, in the anchor's frame.
    pub(crate) rest_pose: Vec<Vec3>,
    /// The anchor at the start and the end of this step.
    pub(crate) poses: [Pose; 2],
    /// Where the anchor would end this step if it made only its carried motion. That is the part
    /// which the rope does not feel, and which simply takes the rope along.
    pub(crate) carried: Pose,
}

reusing_clone!(Mount: anchor, rest_pose, poses, carried);

impl Mount {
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

    #[inline]
    pub(crate) fn at(&self, point: Vec3) -> Vec3 {
        (self.shift + self.turn * (Vec3A::from(point) - self.origin)).into()
    }
}
