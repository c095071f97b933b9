//! A position with a rotation.

use crate::common::error::{Result, check};
use crate::common::math::{from_vec, to_vec};
use crate::common::shape::Pose;
use crate::soft::model::limits;
use glam::{DQuat, DVec3, Vec3};

/// Where an anchor or a body is, and how it is turned. A bare `[x, y]` converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Placement<const D: usize> {
    position: Vec3,
    rotation: DQuat,
}

impl<const D: usize> Placement<D> {
    /// At a position, not turned.
    pub fn at(position: impl Into<[f32; D]>) -> Self {
        Self { position: to_vec(position), rotation: DQuat::IDENTITY }
    }

    /// Turned by this many radians, from x toward y.
    pub fn angle(self, radians: f32) -> Self {
        Self { rotation: Pose::rotation_by(DVec3::Z * f64::from(radians)), ..self }
    }

    /// Turned by a quaternion, `[x, y, z, w]`, of any length. In 2D, x and y must be 0.
    pub fn rotation(self, quaternion: impl Into<[f32; 4]>) -> Self {
        Self { rotation: DQuat::from_array(quaternion.into().map(f64::from)), ..self }
    }

    /// Its position.
    pub fn position(&self) -> [f32; D] {
        from_vec(self.position)
    }

    /// Its turn about z, in radians from -π to π.
    pub fn to_angle(&self) -> f32 {
        let DQuat { z, w, .. } = self.rotation;
        libm::atan2(2.0 * z * w, w * w - z * z) as f32
    }

    /// Its rotation as a quaternion, `[x, y, z, w]`.
    pub fn to_rotation(&self) -> [f32; 4] {
        self.rotation.to_array().map(|part| part as f32)
    }

    pub(crate) fn pose(&self) -> Result<Pose> {
        self.check().map(|()| self.checked_pose())
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        // A skeleton has thousands of these in a frame, and nearly all are plainly sound.
        let is_near = self.position.abs().element_sum() <= limits::LARGEST as f32;
        if D == 3 && is_near && (0.5..2.0).contains(&self.rotation.length_squared()) {
            return Ok(());
        }
        limits::bounded("position", self.position)?;
        check::positive("rotation", self.rotation.length())?;
        check::about_z::<D>("rotation", self.rotation.xyz()).map(drop)
    }

    /// Its pose, once it has passed [`Self::check`].
    #[inline]
    pub(crate) fn checked_pose(&self) -> Pose {
        Pose { origin: self.position.as_dvec3(), rotation: self.rotation.normalize() }
    }

    pub(crate) fn of(pose: &Pose) -> Self {
        Self { position: pose.origin.as_vec3(), rotation: pose.rotation }
    }
}

impl<const D: usize> From<[f32; D]> for Placement<D> {
    fn from(position: [f32; D]) -> Self {
        Self::at(position)
    }
}
