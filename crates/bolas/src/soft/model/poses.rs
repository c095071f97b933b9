//! Arithmetic on poses.

use crate::common::shape::Pose;
use glam::{DQuat, DVec3};

/// The shortest turn from one rotation to another, as an axis times an angle.
pub(crate) fn turn_between(from: DQuat, to: DQuat) -> DVec3 {
    let turn = to * from.conjugate();
    let sine = turn.xyz().length();
    if from == to || sine < 1e-150 {
        return DVec3::ZERO;
    }
    turn.xyz() * (2.0 * libm::atan2(sine, turn.w.abs()) / sine * turn.w.signum())
}

/// A pose moved and turned in the world's axes.
pub(crate) fn shifted(pose: &Pose, by: DVec3, turn: DVec3) -> Pose {
    let rotation = if turn == DVec3::ZERO {
        pose.rotation
    } else {
        (Pose::rotation_by(turn) * pose.rotation).normalize()
    };
    Pose { origin: pose.origin + by, rotation }
}

/// The pose a fraction of the way from one pose to another.
pub(crate) fn between(from: &Pose, to: &Pose, fraction: f64) -> Pose {
    if fraction >= 1.0 {
        return *to;
    }
    shifted(
        from,
        (to.origin - from.origin) * fraction,
        turn_between(from.rotation, to.rotation) * fraction,
    )
}

/// Takes a pose that is given in a frame into the world.
pub(crate) fn compose(frame: &Pose, local: &Pose) -> Pose {
    Pose {
        origin: frame.world(local.origin),
        rotation: (frame.rotation * local.rotation).normalize(),
    }
}

/// Takes a pose in the world into a frame.
pub(crate) fn relative(frame: &Pose, world: &Pose) -> Pose {
    Pose {
        origin: frame.local(world.origin),
        rotation: frame.rotation.conjugate() * world.rotation,
    }
}

/// The shortest turn from one direction to another, which may have any lengths. A full reversal
/// turns about z if it can, so that 2D stays flat.
#[inline]
pub(crate) fn swing(from: DVec3, to: DVec3) -> DQuat {
    let size = (from.length_squared() * to.length_squared()).sqrt();
    let w = size + from.dot(to);
    if w > 1e-12 * size {
        return DQuat::from_vec4(from.cross(to).extend(w) / (2.0 * size * w).sqrt());
    }
    if size == 0.0 {
        return DQuat::IDENTITY;
    }
    DQuat::from_vec4(DVec3::Z.reject_from(from).normalize_or(DVec3::X).extend(0.0))
}

/// The turn that takes a bone from its posed direction to another: its parent's, and then the
/// shortest way on. So a bone gains no twist.
///
/// Neither turn need have unit length, so a child does not wait for its parent's to be normalised.
#[inline(always)]
pub(crate) fn swung(parent: DQuat, posed: DVec3, direction: DVec3) -> DQuat {
    // With unit vectors as quaternions, it is along `parent - direction parent posed`.
    let scale = 0.5 / (posed.length_squared() * direction.length_squared()).sqrt();
    let (vector, w) = (posed * parent.w + parent.xyz().cross(posed), -parent.xyz().dot(posed));
    let mirrored = (direction * w + direction.cross(vector)).extend(-direction.dot(vector));
    let turn = parent * 0.5 - DQuat::from_vec4(mirrored * scale);
    if turn.length_squared() > 1e-8 {
        return turn;
    }
    swing(parent.normalize() * posed, direction) * parent.normalize()
}
