//! Boxes in `f32`, for spatial indices.
//!
//! Rounding never reverses an order, so two boxes that overlap still do once both are rounded.

use super::bounds::Bounds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Box32 {
    pub(crate) min: [f32; 3],
    pub(crate) max: [f32; 3],
}

impl Box32 {
    pub(crate) const EMPTY: Self = Self { min: [f32::INFINITY; 3], max: [f32::NEG_INFINITY; 3] };

    #[inline]
    pub(crate) fn of(bounds: &Bounds) -> Self {
        // Adding 0 turns -0 into 0, whose sign would otherwise read as a gap.
        let round = |value: f64| value.clamp(f32::MIN.into(), f32::MAX.into()) as f32 + 0.0;
        Self { min: bounds.min.to_array().map(round), max: bounds.max.to_array().map(round) }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: std::array::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: std::array::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    #[inline]
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// An estimate of how likely a query is to meet the box: the squared sum of its sides. Unlike a
    /// volume, it works for flat boxes too.
    pub(crate) fn cost(self) -> f64 {
        let sides = (0..3).map(|axis| f64::from(self.max[axis]) - f64::from(self.min[axis]));
        let girth: f64 = sides.sum();
        girth * girth
    }
}
