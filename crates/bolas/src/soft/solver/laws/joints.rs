//! How a joint draws its two particles together.

use crate::soft::model::{Environment, Node};
use glam::Vec3;

/// The last of a gap closes by this many e-foldings a second.
const FINAL_RATE: f32 = 20.0;
/// The ends accelerate by at least this many gaps per second squared, whatever the world's units.
const LEAST_PULL: f32 = 4.0;

/// What is left after this step of the gap between two joined particles. The ends speed up and slow
/// down about as if they fell, so that a knot pulls no harder than the rope's own weight.
pub(crate) fn narrowed(gap: Vec3, ends: [Node; 2], environment: &Environment<'_>) -> Vec3 {
    let (width, dt) = (gap.length(), environment.dt);
    if width < f32::MIN_POSITIVE {
        return Vec3::ZERO;
    }
    let pull = environment.gravity.length().max(9.81).max(LEAST_PULL * width);
    let now = (ends[1].velocity - ends[0].velocity).dot(gap / width).max(0.0);
    let speed = (now + 2.0 * pull * dt).min((pull * width).sqrt()).min(FINAL_RATE * width);
    gap * libm::expf(-speed / width * dt)
}
