//! Vectors and symmetric matrices in eight SIMD lanes, and their storage.
//!
//! Only operations that IEEE 754 rounds exactly are used, so every SIMD level gives the same bits.

use fearless_simd::{f32x4, f32x8, mask32x8, prelude::*};
use glam::Vec3;
use std::ops::{Add, Mul, Sub};

pub(crate) const LANES: usize = 8;

pub(super) type Wide<S> = f32x8<S>;
pub(super) type Mask<S> = mask32x8<S>;

/// A number for each lane, in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Lanes(pub(super) [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, value: Wide<S>) {
        value.store_array(&mut self.0);
    }
}

/// A vector for each lane, in memory.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lanes3([Lanes; 3]);

impl Lanes3 {
    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S) -> Wide3<S> {
        Wide3 { x: self.0[0].get(simd), y: self.0[1].get(simd), z: self.0[2].get(simd) }
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, value: Wide3<S>) {
        self.0[0].set(value.x);
        self.0[1].set(value.y);
        self.0[2].set(value.z);
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0].0[lane], self.0[1].0[lane], self.0[2].0[lane])
    }

    #[inline(always)]
    pub(super) fn set_lane(&mut self, lane: usize, value: Vec3) {
        [self.0[0].0[lane], self.0[1].0[lane], self.0[2].0[lane]] = value.to_array();
    }
}

/// A symmetric matrix for each lane, in memory.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LanesSym([Lanes3; 2]);

impl LanesSym {
    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S) -> WideSym<S> {
        WideSym { on: self.0[0].get(simd), off: self.0[1].get(simd) }
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, value: WideSym<S>) {
        self.0[0].set(value.on);
        self.0[1].set(value.off);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Wide3<S: Simd> {
    pub(super) x: Wide<S>,
    pub(super) y: Wide<S>,
    pub(super) z: Wide<S>,
}

impl<S: Simd> Wide3<S> {
    #[inline(always)]
    pub(super) fn splat(simd: S, vector: Vec3) -> Self {
        let (x, y, z) = (vector.x, vector.y, vector.z);
        Self { x: Wide::splat(simd, x), y: Wide::splat(simd, y), z: Wide::splat(simd, z) }
    }

    /// The same number on every axis.
    #[inline(always)]
    pub(super) fn all(value: Wide<S>) -> Self {
        Self { x: value, y: value, z: value }
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> Wide<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(super) fn length(self) -> Wide<S> {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub(super) fn select(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self {
            x: mask.select(yes.x, no.x),
            y: mask.select(yes.y, no.y),
            z: mask.select(yes.z, no.z),
        }
    }

    /// Turns a vector and a number from each lane into wide ones.
    #[inline(always)]
    pub(super) fn gather(simd: S, quads: &[[f32; 4]; LANES]) -> (Self, Wide<S>) {
        let (low, high) = quads.as_flattened().split_at(16);
        let (low, high) =
            (f32x4::load_four_interleaved(simd, low), f32x4::load_four_interleaved(simd, high));
        let (x, y, z) = (low[0].combine(high[0]), low[1].combine(high[1]), low[2].combine(high[2]));
        (Self { x, y, z }, low[3].combine(high[3]))
    }

    /// The reverse of [`Self::gather`].
    #[inline(always)]
    pub(super) fn scatter(self, fourth: Wide<S>) -> [[f32; 4]; LANES] {
        let (x, y, z, w) = (self.x.split(), self.y.split(), self.z.split(), fourth.split());
        let mut quads = [[0.0; 4]; LANES];
        let (low, high) = quads.as_flattened_mut().split_at_mut(16);
        f32x4::store_four_interleaved([x.0, y.0, z.0, w.0], low);
        f32x4::store_four_interleaved([x.1, y.1, z.1, w.1], high);
        quads
    }
}

impl<S: Simd> Add for Wide3<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Wide3<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> Mul<Wide<S>> for Wide3<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: Wide<S>) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}

#[derive(Clone, Copy)]
pub(super) struct WideSym<S: Simd> {
    /// xx, yy and zz.
    on: Wide3<S>,
    /// yz, xz and xy: each entry stands opposite the axis that names it.
    off: Wide3<S>,
}

impl<S: Simd> WideSym<S> {
    #[inline(always)]
    pub(super) fn diagonal(value: Wide<S>) -> Self {
        Self { on: Wide3::all(value), off: Wide3::splat(value.simd, Vec3::ZERO) }
    }

    /// `scale v vᵀ`.
    #[inline(always)]
    pub(super) fn outer(v: Wide3<S>, scale: Wide<S>) -> Self {
        let s = v * scale;
        let on = Wide3 { x: s.x * v.x, y: s.y * v.y, z: s.z * v.z };
        Self { on, off: Wide3 { x: s.y * v.z, y: s.x * v.z, z: s.x * v.y } }
    }

    #[inline(always)]
    pub(super) fn plus_diagonal(self, value: Wide<S>) -> Self {
        Self { on: self.on + Wide3::all(value), off: self.off }
    }

    #[inline(always)]
    pub(super) fn trace(self) -> Wide<S> {
        self.on.x + self.on.y + self.on.z
    }

    #[inline(always)]
    pub(super) fn apply(self, v: Wide3<S>) -> Wide3<S> {
        let Self { on, off } = self;
        Wide3 {
            x: on.x * v.x + off.z * v.y + off.y * v.z,
            y: off.z * v.x + on.y * v.y + off.x * v.z,
            z: off.y * v.x + off.x * v.y + on.z * v.z,
        }
    }

    /// The inverse times the determinant, and the determinant.
    #[inline(always)]
    pub(super) fn adjugate(self) -> (Self, Wide<S>) {
        let Self { on: a, off: b } = self;
        let on =
            Wide3 { x: a.y * a.z - b.x * b.x, y: a.x * a.z - b.y * b.y, z: a.x * a.y - b.z * b.z };
        let off =
            Wide3 { x: b.y * b.z - a.x * b.x, y: b.x * b.z - a.y * b.y, z: b.x * b.y - a.z * b.z };
        (Self { on, off }, a.x * on.x + b.z * off.z + b.y * off.y)
    }

    /// The product with a matrix that commutes with this one, which makes it symmetric.
    #[inline(always)]
    pub(super) fn times_commuting(self, other: Self) -> Self {
        let (Self { on: a, off: b }, Self { on: c, off: d }) = (self, other);
        let (yz, xz, xy) = (b.x * d.x, b.y * d.y, b.z * d.z);
        let on = Wide3 { x: a.x * c.x + xy + xz, y: xy + a.y * c.y + yz, z: xz + yz + a.z * c.z };
        let off = Wide3 {
            x: b.z * d.y + a.y * d.x + b.x * c.z,
            y: a.x * d.y + b.z * d.x + b.y * c.z,
            z: a.x * d.z + b.z * c.y + b.y * d.x,
        };
        Self { on, off }
    }
}

impl<S: Simd> Add for WideSym<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { on: self.on + other.on, off: self.off + other.off }
    }
}

impl<S: Simd> Mul<Wide<S>> for WideSym<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: Wide<S>) -> Self {
        Self { on: self.on * scale, off: self.off * scale }
    }
}
