//! Arithmetic that leaves out z in 2D. The answers are the same, since z is 0, but the compiler
//! can then drop a third of the work from the innermost loops.

use crate::common::shape::Bounds;
use crate::flight::engine::State;
use glam::{DQuat, DVec3};

#[inline(always)]
pub(super) fn flat<const D: usize>(vector: DVec3) -> DVec3 {
    if D == 2 { DVec3::new(vector.x, vector.y, 0.0) } else { vector }
}

/// A state that is copied whole is read in other pieces than it was written in, which stalls the
/// processor. This copy reads one vector at a time.
#[inline(always)]
pub(super) fn flat_state<const D: usize>(state: &State) -> State {
    State { position: flat::<D>(state.position), velocity: flat::<D>(state.velocity) }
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
pub(super) fn axes<const D: usize>(vector: DVec3) -> [f64; D] {
    std::array::from_fn(|axis| vector[axis])
}

#[inline(always)]
pub(super) fn holds<const D: usize>(outer: &Bounds, inner: &Bounds) -> bool {
    let spans = |axis| outer.min[axis] <= inner.min[axis] && inner.max[axis] <= outer.max[axis];
    if D == 2 { spans(0) && spans(1) } else { outer.contains(inner) }
}

/// The sine of half of a turn's angle.
#[inline(always)]
pub(super) fn half_sine<const D: usize>(turn: DQuat) -> f64 {
    if D == 2 { turn.z.abs() } else { turn.xyz().length() }
}
