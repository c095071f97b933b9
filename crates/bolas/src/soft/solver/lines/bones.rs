//! The springs of bones, which are solved one at a time.

use super::points::Points;
use super::substep::Substep;
use crate::soft::solver::laws::{BoneForces, BoneTerm};

pub(super) fn solve_bones(bones: &[BoneTerm], points: &mut Points, now: &Substep<'_>) {
    for bone in bones {
        let (a, b) = (bone.end - 1, bone.end);
        let span = (points.place(b) - points.place(a)).as_vec3();
        let change = (points.shift(b) - points.start(b)) - (points.shift(a) - points.start(a));
        let BoneForces { spring, limit } =
            bone.forces([span, change], now.fractions[1], now.h, now.environment.dt);
        let inverse_mass = points.inverse_mass(a) + points.inverse_mass(b);
        let inertia = now.impulse_per_newton.recip() + spring.0 * inverse_mass;
        let mut impulse = spring.1 / inertia;
        if let Some((inward, [stiffness, force])) = limit {
            let left = force - stiffness * inverse_mass * inward.dot(impulse);
            impulse += inward * (left.max(0.0) / (inertia + stiffness * inverse_mass));
        }
        points.push(a, -impulse);
        points.push(b, impulse);
    }
}
