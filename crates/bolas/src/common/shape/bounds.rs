//! Boxes that are aligned with the axes.

use glam::{DMat3, DQuat, DVec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: DVec3,
    pub(crate) max: DVec3,
}

impl Bounds {
    /// The empty box, which changes nothing in a union.
    pub(crate) const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    #[inline]
    pub(crate) fn point(point: DVec3) -> Self {
        Self { min: point, max: point }
    }

    #[inline]
    pub(crate) fn between(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(&Self::point(point)))
    }

    #[inline]
    pub(crate) fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub(crate) fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The Minkowski sum of the two boxes.
    #[inline]
    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self { min: self.min + other.min, max: self.max + other.max }
    }

    /// The Minkowski difference: every point of this box minus every point of the other.
    #[inline]
    pub(crate) fn minus(&self, other: &Self) -> Self {
        Self { min: self.min - other.max, max: self.max - other.min }
    }

    /// A box that contains this one after a rotation about the origin.
    pub(crate) fn turned(&self, rotation: DQuat) -> Self {
        let matrix = DMat3::from_quat(rotation);
        let (center, half) = (matrix * self.center(), matrix.abs() * self.half());
        Self { min: center - half, max: center + half }
    }

    #[inline]
    pub(crate) fn center(&self) -> DVec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub(crate) fn half(&self) -> DVec3 {
        (self.max - self.min) * 0.5
    }

    /// The distance from the origin to the farthest corner.
    #[inline]
    pub(crate) fn reach(&self) -> f64 {
        self.min.abs().max(self.max.abs()).length()
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub(crate) fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }
}
