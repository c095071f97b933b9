//! The pull of a bone toward its animated direction.
//!
//! A bone of length `L` and direction `t` has the energy `½ ω² μ L² |t - p|²`, where `p` is its
//! direction in the pose. `μ L` is the moment, about the chain's root, of the mass beyond the bone.
//! So a chain that swings straight about its root does so at exactly `ω`, whatever its bones.
//!
//! Each bone has one minimum of its own, so no tangle of them can hold a chain away from its pose.
//! Past its angle limit, a much stiffer spring also turns it straight toward the pose. That
//! spring leaves it free to slide round the cone.

use crate::common::lanes::{Wide, Wide3};
use crate::common::min_max::MinMax;
use crate::soft::model::{BoneSpring, Mount};
use fearless_simd::prelude::*;
use glam::Vec3;
use std::ops::{Add, Div, Mul, Sub};

/// The `ω²` of an angle limit. Ten times gravity takes a bone of 0.2 m past it by half a degree, and
/// a contact is stiffer still.
pub(crate) const LIMIT_STIFFNESS: f32 = 60_000.0;

/// A vector, or one in each lane.
pub(crate) trait Vector:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Self::Number, Output = Self>
{
    type Number: Copy
        + Add<Output = Self::Number>
        + Sub<Output = Self::Number>
        + Mul<Output = Self::Number>
        + Div<Output = Self::Number>;

    fn along(self, other: Self) -> Self::Number;
    /// The sine of an angle, which is never quite 0.
    fn sine(cosine: Self::Number) -> Self::Number;
}

impl Vector for Vec3 {
    type Number = f32;

    fn along(self, other: Self) -> f32 {
        self.dot(other)
    }

    fn sine(cosine: f32) -> f32 {
        (1.0 - cosine * cosine).max(1e-8).sqrt()
    }
}

impl<S: Simd> Vector for Wide3<S> {
    type Number = Wide<S>;

    #[inline(always)]
    fn along(self, other: Self) -> Wide<S> {
        self.dot(other)
    }

    #[inline(always)]
    fn sine(cosine: Wide<S>) -> Wide<S> {
        (-cosine * cosine + 1.0).at_least(Wide::splat(cosine.simd, 1e-8)).sqrt()
    }
}

/// The stiffness between a bone's ends and the force on its far end, for each unit of `μ`.
///
/// `slip` is how far that end moves past the other, and past the pose, in `b` seconds: the implicit
/// part of the sub-step.
#[inline(always)]
pub(crate) fn bone_pull<V: Vector>(
    [direction, posed, slip]: [V; 3],
    [length, b]: [V::Number; 2],
    [stiffness, damping]: [V::Number; 2],
) -> (V::Number, V) {
    let damping = damping / b;
    (stiffness + damping, (posed - direction) * (stiffness * length) - slip * damping)
}

/// The unit vector across a bone and toward its pose, and the sine of the angle by which it is past
/// a limit, which is a cosine.
///
/// The limit acts if the bone is past it now, or was when the sub-step began. So a bone that rests on
/// its limit does not bounce there.
#[inline(always)]
pub(crate) fn bone_limit<V: Vector>(
    [direction, posed]: [V; 2],
    limit: V::Number,
) -> (V, V::Number) {
    let cosine = direction.along(posed);
    let sine = V::sine(cosine);
    let inward = (posed - direction * cosine) * (sine / (sine * sine));
    (inward, sine * limit - cosine * V::sine(limit))
}

/// The forces on a bone's far end, and their stiffness between its ends.
pub(crate) struct BoneForces {
    /// The spring's stiffness is the same in every direction.
    pub(crate) spring: (f32, Vec3),
    /// If the limit acts: a direction, and the stiffness and the force along it.
    pub(crate) limit: Option<(Vec3, [f32; 2])>,
}

/// One bone in one step, for the kernels that solve in positions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoneTerm {
    /// The particle at its far end. The one before is at its near end.
    pub(crate) end: usize,
    spring: BoneSpring,
    /// Its direction in the pose when the step starts and ends.
    posed: [Vec3; 2],
}

impl BoneTerm {
    /// The bones of a part whose particles are numbered from `first`.
    pub(crate) fn all(mount: &Mount, first: usize) -> impl Iterator<Item = Self> {
        let springs = mount.springs().iter().enumerate().skip(1).filter(|own| own.1.moment > 0.0);
        springs.map(move |(at, &spring)| {
            let posed = [(0, mount.starting_pose()), (1, &mount.rest_pose)].map(|(end, places)| {
                let direction = (places[at] - places[at - 1]).normalize_or_zero();
                mount.poses[end].turn(direction.as_dvec3()).as_vec3()
            });
            Self { end: first + at, spring, posed }
        })
    }

    /// The forces where the bone lies along `span` a `fraction` of the way through a step of `dt`,
    /// and has changed by `change` in `b` seconds.
    #[inline]
    pub(crate) fn forces(
        &self,
        [span, change]: [Vec3; 2],
        fraction: f32,
        b: f32,
        dt: f32,
    ) -> BoneForces {
        let (BoneSpring { moment, stiffness, damping, limit }, [from, to]) =
            (self.spring, self.posed);
        let ((direction, length), posed) = (span.normalize_and_length(), from.lerp(to, fraction));
        let turn = (to - from) * (b / dt);
        let (stiffness, force) = bone_pull(
            [direction, posed, change - turn * length],
            [length, b],
            [stiffness, damping],
        );
        let is_held = span.dot(posed).min((span - change).dot(posed - turn)) < limit * length;
        let limit = is_held.then(|| {
            let ((inward, excess), stiffness) =
                (bone_limit([direction, posed], limit), LIMIT_STIFFNESS * moment);
            (inward, [stiffness, stiffness * excess * length])
        });
        BoneForces { spring: (stiffness * moment, force * moment), limit }
    }
}
