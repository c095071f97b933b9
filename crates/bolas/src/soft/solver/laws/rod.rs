//! A rod's joints, after the Cosserat rods of Kugelstadt and Schömer (2016).
//!
//! Each segment has a rotation from the rope's first shape. Where two differ by the quaternion
//! `(v, w)`, the joint is off its rest pose by `Ω = 2 v`, and its energy is `½ Σ k_e (e·Ω)²` over
//! three axes `e`: two across the rope, which bend, and one along it, which twists. Turning the
//! later segment by `θ` changes `e·Ω` by `θ·(w e + v × e)`, in the earlier segment's frame.

use crate::common::lanes::{Lanes, Lanes3, Wide, Wide3, inverse, positive};
use crate::common::min_max::MinMax;
use crate::soft::model::RopeState;
use fearless_simd::prelude::*;
use glam::Quat;
use std::f32::consts::PI;
use std::ops::{Add, Div};

/// A joint's terms: two of bending, one of torsion, and its angle limit.
pub(crate) const JOINT_TERMS: usize = 4;
pub(crate) const LIMIT: usize = 3;
/// A joint within this many radians of its limit starts a sub-step held there.
pub(crate) const LIMIT_SLACK: f32 = 2e-3;

/// A segment's moment of inertia about itself for each unit of its length, and the rate at which its
/// spin dies away.
pub(crate) fn spin_properties(rope: &RopeState) -> [f32; 2] {
    let own = &rope.properties;
    let length = own.mean_length * rope.segment_count() as f32;
    let internal = own.viscosity / own.density * (PI * PI / (length * length));
    // With no torsion a spin cannot be seen, and an angle limit converges better on more inertia.
    let is_seen = rope.rod.as_ref().is_some_and(|rod| rod.torsion > 0.0);
    let inertia =
        if is_seen { rope.spin_inertia() } else { own.density * own.mean_length * own.mean_length };
    [inertia, rope.material.damping + internal]
}

/// The stiffness of an angle limit, as a multiple of that with which one segment's own mass resists
/// turning. `mass` is the rope's, in segment masses.
pub(crate) fn limit_stiffness(mass: f32, segments: f32) -> f32 {
    (30.0 * mass * segments * segments).min(1e5 * (mass / segments).max(1.0))
}

/// A limit is a cone, so its torque resists a turn around it, as tension resists a turn of a rope.
/// This is that stiffness, from the sine of half the limit.
#[inline(always)]
pub(crate) fn limit_curving<T: Copy + Add<f32, Output = T> + Add<Output = T> + Div<Output = T>>(
    torque: T,
    sine: T,
) -> T {
    torque / (sine + sine + LIMIT_SLACK)
}

/// A quaternion in each lane.
#[derive(Clone, Copy)]
pub(crate) struct WideQuat<S: Simd> {
    pub(crate) v: Wide3<S>,
    pub(crate) w: Wide<S>,
}

impl<S: Simd> WideQuat<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, own: Quat) -> Self {
        Self { v: Wide3::splat(simd, own.xyz()), w: Wide::splat(simd, own.w) }
    }

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self {
            v: self.v * next.w + next.v * self.w + next.v.cross(self.v),
            w: next.w * self.w - next.v.dot(self.v),
        }
    }

    #[inline(always)]
    fn scaled(self, scale: Wide<S>) -> Self {
        Self { v: self.v * scale, w: self.w * scale }
    }

    #[inline(always)]
    fn normalised(self) -> Self {
        self.scaled(inverse((self.v.length_squared() + self.w * self.w + 1e-30).sqrt()))
    }

    #[inline(always)]
    pub(crate) fn turn(self, vector: Wide3<S>) -> Wide3<S> {
        let doubled = (self.v + self.v).cross(vector);
        vector + doubled * self.w + self.v.cross(doubled)
    }

    /// The rotation about a fraction of the way to another.
    #[inline(always)]
    pub(crate) fn toward(self, other: Self, fraction: Wide<S>) -> Self {
        let is_near = positive(self.v.dot(other.v) + self.w * other.w);
        let (own, other) =
            (self.scaled(-fraction + 1.0), other.scaled(is_near.select(fraction, -fraction)));
        Self { v: own.v + other.v, w: own.w + other.w }.normalised()
    }

    /// A segment's rotation once it has swung the shortest way to a `direction`, and then turned
    /// about that by a small `angle`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn following(self, at_rest: Wide3<S>, direction: Wide3<S>, angle: Wide<S>) -> Self {
        let (from, one) = (self.turn(at_rest), Wide::splat(angle.simd, 1.0));
        let swing =
            Self { v: from.cross(direction), w: (from.dot(direction) + 1.0).at_least(one * 1e-6) };
        self.then(swing).then(Self { v: direction * (angle * 0.5), w: one }).normalised()
    }
}

/// A quaternion for each lane, in memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LanesQuat(pub(crate) Lanes3, pub(crate) Lanes);

impl LanesQuat {
    #[inline(always)]
    pub(crate) fn of<S: Simd>(own: WideQuat<S>) -> Self {
        Self(Lanes3::of(own.v), Lanes::of(own.w))
    }

    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S) -> WideQuat<S> {
        WideQuat { v: self.0.get(simd), w: self.1.get(simd) }
    }

    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> Quat {
        Quat::from_vec4(self.0.lane(lane).extend(self.1.0[lane]))
    }

    #[inline(always)]
    pub(crate) fn set_lane(&mut self, lane: usize, own: Quat) {
        self.0.set_lane(lane, own.xyz());
        self.1.0[lane] = own.w;
    }
}

/// For each of a joint's terms, the axis in the world about which turning the later segment adds to
/// it, and the angle by which it is off. `at_rest` is the sum of the segments' first directions,
/// and the last argument is [`Rod::limit`](crate::soft::model::Rod::limit).
#[cfg_attr(not(target_family = "wasm"), inline(always))]
#[cfg_attr(target_family = "wasm", inline(never))]
pub(crate) fn joint_terms<S: Simd>(
    [earlier, later]: [WideQuat<S>; 2],
    at_rest: Wide3<S>,
    [limit_sine, limit_cosine, spares_twist]: [Wide<S>; 3],
) -> [(Wide3<S>, Wide<S>); JOINT_TERMS] {
    let one = Wide::splat(earlier.w.simd, 1.0);
    let apart = later.then(WideQuat { w: -earlier.w, ..earlier });
    let WideQuat { v, w } = apart.scaled(positive(apart.w).select(one, -one));
    let mut along = at_rest * inverse(at_rest.length() + 1e-18);
    along.x = positive(at_rest.length_squared()).select(along.x, one);
    let ([first, second], limited) = (along.across(), v - along * (along.dot(v) * spares_twist));
    let sine = limited.length();
    let mut terms = [(v, w); JOINT_TERMS];
    for (term, axis) in
        terms.iter_mut().zip([first, second, along, limited * inverse(sine + 1e-18)])
    {
        *term = (axis * w + v.cross(axis), axis.dot(v) * 2.0);
    }
    let cosine = (one - sine * sine).at_least(one * 0.01).sqrt();
    terms[LIMIT] =
        (terms[LIMIT].0 * inverse(cosine), (sine * limit_cosine - cosine * limit_sine) * 2.0);
    for term in &mut terms {
        term.0 = earlier.turn(term.0);
    }
    terms
}
