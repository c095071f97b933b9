//! Arithmetic that leaves out z in 2D. The answers are the same, since z is 0, but the compiler
//! can then drop a third of the work from the innermost loops.

use crate::common::shape::Bounds;
use glam::{DQuat, DVec3};

#[inline(always)]
pub(super) fn flat<const D: usize>(vector: DVec3) -> DVec3 {
    if D == 2 { DVec3::new(vector.x, vector.y, 0.0) } else { vector }
}

#[inline(always)]
pub(super) fn dot<const D: usize>(a: DVec3, b: DVec3) -> f64 {
    if D == 2 { a.x * b.x + a.y * b.y } else { a.dot(b) }
}

#[inline(always)]
pub(super) fn square<const D: usize>(vector: DVec3) -> f64 {
    dot::<D>(vector, vector)
}

#[inline(always)]
pub(super) fn holds<const D: usize>(bounds: &Bounds, point: DVec3) -> bool {
    let Bounds { min, max } = bounds;
    (min.x <= point.x && point.x <= max.x)
        && (min.y <= point.y && point.y <= max.y)
        && (D == 2 || (min.z <= point.z && point.z <= max.z))
}

/// The sine of half of a turn's angle.
#[inline(always)]
pub(super) fn half_sine<const D: usize>(turn: DQuat) -> f64 {
    if D == 2 { turn.z.abs() } else { turn.xyz().length() }
}
