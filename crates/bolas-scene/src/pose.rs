//! Rigid motions, composed in double precision with the same bits on every platform.

use bolas::Placement;
use glam::{DQuat, DVec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    position: DVec3,
    rotation: DQuat,
}

impl Pose {
    /// `turn` is an axis times an angle.
    pub(crate) fn new(position: DVec3, turn: DVec3) -> Self {
        let (sine, cosine) = libm::sincos(turn.length() / 2.0);
        let [x, y, z] = (turn.normalize_or_zero() * sine).to_array();
        Self { position, rotation: DQuat::from_xyzw(x, y, z, cosine) }
    }

    pub(crate) fn from_parts(position: DVec3, rotation: DQuat) -> Self {
        Self { position, rotation }
    }

    pub(crate) fn parts(self) -> (DVec3, DQuat) {
        (self.position, self.rotation)
    }

    pub(crate) fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { position: rotation * -self.position, rotation }
    }

    pub(crate) fn placement<const D: usize>(self) -> Placement<D> {
        let position: [f32; D] = std::array::from_fn(|axis| self.position[axis] as f32);
        Placement::at(position).rotation(self.rotation.to_array().map(|part| part as f32))
    }
}

impl std::ops::Mul for Pose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        let position = self.position + self.rotation * inner.position;
        Self { position, rotation: self.rotation * inner.rotation }
    }
}
