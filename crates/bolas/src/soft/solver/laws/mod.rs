//! The forces, constants and rules that the kernels share.

mod bone;
pub(crate) mod buckling;
mod forces;
mod joints;
mod mouse_joint;
pub(crate) mod rod;
mod substeps;

pub(crate) use bone::{BoneForces, BoneTerm, LIMIT_STIFFNESS, bone_limit, bone_pull};
pub(crate) use forces::{Forcing, noise, pose_spring, spring_at};
pub(crate) use joints::narrowed;
pub(crate) use mouse_joint::{MOUSE_JOINT_RATE, spring_target};
pub(crate) use substeps::{
    CALM_TURN, COMPRESSION_STIFFENING, DAMPED_CALM_TURN, MEAN_STRAIN, SHOCK_PASSES, SubstepControl,
    WORST_STRAIN, calm_turn, crossing_rate, is_taut, whirling_rate,
};
