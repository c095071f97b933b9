//! Vectors and symmetric matrices in eight SIMD lanes, and their storage.
//!
//! Only operations that IEEE 754 rounds exactly are used, so every SIMD level gives the same bits.

use super::min_max::MinMax;
use fearless_simd::{f32x4, f32x8, mask32x8, prelude::*};
use glam::{Mat3, Vec3};
use std::ops::{Add, Mul, Sub};

pub(crate) const LANES: usize = 8;

pub(crate) type Wide<S> = f32x8<S>;
pub(crate) type Mask<S> = mask32x8<S>;

/// One bit for each lane.
pub(crate) type LaneSet = u8;

#[inline(always)]
pub(crate) fn lanes_in(mut set: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then_some(set.trailing_zeros() as usize % LANES);
        set &= set.wrapping_sub(1);
        lane
    })
}

#[inline(always)]
pub(crate) fn mask_of<S: Simd>(simd: S, set: LaneSet) -> Mask<S> {
    Mask::from_bitmask(simd, set.into())
}

#[inline(always)]
pub(crate) fn set_of<S: Simd>(mask: Mask<S>) -> LaneSet {
    mask.to_bitmask() as LaneSet
}

/// The value in the lanes of a mask, and 0 in the others.
#[inline(always)]
pub(crate) fn only<S: Simd>(mask: Mask<S>, value: Wide<S>) -> Wide<S> {
    mask.select(value, Wide::splat(value.simd, 0.0))
}

#[inline(always)]
pub(crate) fn positive<S: Simd>(value: Wide<S>) -> Mask<S> {
    value.simd_gt(Wide::splat(value.simd, 0.0))
}

#[inline(always)]
pub(crate) fn inverse<S: Simd>(value: Wide<S>) -> Wide<S> {
    Wide::splat(value.simd, 1.0) / value
}

/// Clamps to the range from 0 to 1.
#[inline(always)]
pub(crate) fn saturate<S: Simd>(value: Wide<S>) -> Wide<S> {
    value.at_least(Wide::splat(value.simd, 0.0)).at_most(Wide::splat(value.simd, 1.0))
}

/// A vector and a number, which load together.
pub(crate) type Quad = [f32; 4];

#[inline(always)]
pub(crate) fn quad(vector: Vec3, fourth: f32) -> Quad {
    [vector.x, vector.y, vector.z, fourth]
}

#[inline(always)]
pub(crate) fn vector(quad: Quad) -> Vec3 {
    Vec3::new(quad[0], quad[1], quad[2])
}

/// A number for each lane, in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Lanes(pub(crate) [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub(crate) fn of<S: Simd>(value: Wide<S>) -> Self {
        Self(value.to_array())
    }

    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn set<S: Simd>(&mut self, value: Wide<S>) {
        value.store_array(&mut self.0);
    }

    #[inline(always)]
    pub(crate) fn add<S: Simd>(&mut self, value: Wide<S>) {
        self.set(self.get(value.simd) + value);
    }

    /// Sets only the lanes of a mask.
    #[inline(always)]
    pub(crate) fn blend<S: Simd>(&mut self, mask: Mask<S>, value: Wide<S>) {
        self.set(mask.select(value, self.get(value.simd)));
    }
}

/// A vector for each lane, in memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lanes3(pub(crate) [Lanes; 3]);

impl Lanes3 {
    #[inline(always)]
    pub(crate) fn of<S: Simd>(value: Wide3<S>) -> Self {
        Self([Lanes::of(value.x), Lanes::of(value.y), Lanes::of(value.z)])
    }

    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S) -> Wide3<S> {
        Wide3 { x: self.0[0].get(simd), y: self.0[1].get(simd), z: self.0[2].get(simd) }
    }

    #[inline(always)]
    pub(crate) fn set<S: Simd>(&mut self, value: Wide3<S>) {
        self.0[0].set(value.x);
        self.0[1].set(value.y);
        self.0[2].set(value.z);
    }

    #[inline(always)]
    pub(crate) fn add<S: Simd>(&mut self, value: Wide3<S>) {
        self.set(self.get(value.x.simd) + value);
    }

    /// Sets only the lanes of a mask.
    #[inline(always)]
    pub(crate) fn blend<S: Simd>(&mut self, mask: Mask<S>, value: Wide3<S>) {
        self.set(Wide3::select(mask, value, self.get(value.x.simd)));
    }

    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0].0[lane], self.0[1].0[lane], self.0[2].0[lane])
    }

    #[inline(always)]
    pub(crate) fn set_lane(&mut self, lane: usize, value: Vec3) {
        [self.0[0].0[lane], self.0[1].0[lane], self.0[2].0[lane]] = value.to_array();
    }
}

/// A symmetric matrix for each lane, in memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LanesSym([Lanes3; 2]);

impl LanesSym {
    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S) -> WideSym<S> {
        WideSym { on: self.0[0].get(simd), off: self.0[1].get(simd) }
    }

    #[inline(always)]
    pub(crate) fn set<S: Simd>(&mut self, value: WideSym<S>) {
        self.0[0].set(value.on);
        self.0[1].set(value.off);
    }

    #[inline(always)]
    pub(crate) fn add<S: Simd>(&mut self, value: WideSym<S>) {
        self.0[0].add(value.on);
        self.0[1].add(value.off);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Wide3<S: Simd> {
    pub(crate) x: Wide<S>,
    pub(crate) y: Wide<S>,
    pub(crate) z: Wide<S>,
}

impl<S: Simd> Wide3<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, vector: Vec3) -> Self {
        let (x, y, z) = (vector.x, vector.y, vector.z);
        Self { x: Wide::splat(simd, x), y: Wide::splat(simd, y), z: Wide::splat(simd, z) }
    }

    #[inline(always)]
    pub(crate) fn zero(simd: S) -> Self {
        Self::splat(simd, Vec3::ZERO)
    }

    #[inline(always)]
    pub(crate) fn from_array([x, y, z]: [Wide<S>; 3]) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub(crate) fn to_array(self) -> [Wide<S>; 3] {
        [self.x, self.y, self.z]
    }

    /// The same number on every axis.
    #[inline(always)]
    pub(crate) fn all(value: Wide<S>) -> Self {
        Self { x: value, y: value, z: value }
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> Wide<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self { x: self.x.at_most(other.x), y: self.y.at_most(other.y), z: self.z.at_most(other.z) }
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            x: self.x.at_least(other.x),
            y: self.y.at_least(other.y),
            z: self.z.at_least(other.z),
        }
    }

    #[inline(always)]
    pub(crate) fn lerp(self, other: Self, fraction: Wide<S>) -> Self {
        self + (other - self) * fraction
    }

    /// The part at right angles to a unit vector.
    #[inline(always)]
    pub(crate) fn reject(self, unit: Self) -> Self {
        self - unit * unit.dot(self)
    }

    /// Two unit vectors that make a right-handed basis with this unit vector, by the method of Duff
    /// and others (2017). For a vector in the xy plane, the first is in that plane too.
    #[inline(always)]
    pub(crate) fn across(self) -> [Self; 2] {
        let one = Wide::splat(self.x.simd, 1.0);
        let sign = positive(-self.x).select(-one, one);
        let scale = -inverse(sign + self.x);
        let (y, z) = (self.y * scale, self.z * scale);
        let mixed = y * self.z;
        [
            Self { x: -sign * self.y, y: one + sign * (y * self.y), z: sign * mixed },
            Self { x: -self.z, y: mixed, z: sign + z * self.z },
        ]
    }

    /// The vector in the lanes of a mask, and 0 in the others.
    #[inline(always)]
    pub(crate) fn only(self, mask: Mask<S>) -> Self {
        Self { x: only(mask, self.x), y: only(mask, self.y), z: only(mask, self.z) }
    }

    #[inline(always)]
    pub(crate) fn length_squared(self) -> Wide<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub(crate) fn length(self) -> Wide<S> {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub(crate) fn select(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self {
            x: mask.select(yes.x, no.x),
            y: mask.select(yes.y, no.y),
            z: mask.select(yes.z, no.z),
        }
    }

    /// Turns a vector and a number from each lane into wide ones.
    #[inline(always)]
    pub(crate) fn gather(simd: S, quads: &[Quad; LANES]) -> (Self, Wide<S>) {
        let mut rows = [Wide::splat(simd, 0.0); 4];
        for lane in 0..4 {
            rows[lane] = f32x4::load_array_ref(simd, &quads[lane])
                .combine(f32x4::load_array_ref(simd, &quads[lane + 4]));
        }
        let [x, y, z, fourth] = transpose_halves(rows);
        (Self { x, y, z }, fourth)
    }

    /// The reverse of [`Self::gather`].
    #[inline(always)]
    pub(crate) fn scatter(self, fourth: Wide<S>) -> [Quad; LANES] {
        let rows = transpose_halves([self.x, self.y, self.z, fourth]);
        let mut quads = [[0.0; 4]; LANES];
        for lane in 0..4 {
            let (low, high) = rows[lane].split();
            (quads[lane], quads[lane + 4]) = (low.to_array(), high.to_array());
        }
        quads
    }
}

/// Transposes the 4x4 block in each half of four rows.
#[inline(always)]
fn transpose_halves<S: Simd>(rows: [Wide<S>; 4]) -> [Wide<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = rows[0].simd.level().as_avx2() {
        let simd = rows[0].simd;
        use std::arch::x86_64::{__m256, _mm256_unpackhi_ps as high, _mm256_unpacklo_ps as low};
        fearless_simd::kernel!(
            #[inline(always)]
            fn both_at_once(avx2: Avx2, rows: [__m256; 4]) -> [__m256; 4] {
                let [a, b, c, d] = rows;
                let [a, b, c, d] = [low(a, c), high(a, c), low(b, d), high(b, d)];
                [low(a, c), high(a, c), low(b, d), high(b, d)]
            }
        );
        let [a, b, c, d] =
            both_at_once(avx2, [rows[0].into(), rows[1].into(), rows[2].into(), rows[3].into()]);
        return [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)];
    }
    let mut rows = rows;
    for _ in 0..2 {
        let before = rows;
        for pair in 0..2 {
            let (a, b) = (before[pair].split(), before[pair + 2].split());
            rows[2 * pair] = a.0.zip_low(b.0).combine(a.1.zip_low(b.1));
            rows[2 * pair + 1] = a.0.zip_high(b.0).combine(a.1.zip_high(b.1));
        }
    }
    rows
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
pub(crate) struct WideSym<S: Simd> {
    /// xx, yy and zz.
    on: Wide3<S>,
    /// yz, xz and xy: each entry stands opposite the axis that names it.
    off: Wide3<S>,
}

impl<S: Simd> WideSym<S> {
    #[inline(always)]
    pub(crate) fn diagonal(value: Wide<S>) -> Self {
        Self { on: Wide3::all(value), off: Wide3::splat(value.simd, Vec3::ZERO) }
    }

    /// `scale v vᵀ`.
    #[inline(always)]
    pub(crate) fn outer(v: Wide3<S>, scale: Wide<S>) -> Self {
        let s = v * scale;
        let on = Wide3 { x: s.x * v.x, y: s.y * v.y, z: s.z * v.z };
        Self { on, off: Wide3 { x: s.y * v.z, y: s.x * v.z, z: s.x * v.y } }
    }

    #[inline(always)]
    pub(crate) fn plus_diagonal(self, value: Wide<S>) -> Self {
        Self { on: self.on + Wide3::all(value), off: self.off }
    }

    #[inline(always)]
    pub(crate) fn trace(self) -> Wide<S> {
        self.on.x + self.on.y + self.on.z
    }

    #[inline(always)]
    pub(crate) fn apply(self, v: Wide3<S>) -> Wide3<S> {
        let Self { on, off } = self;
        Wide3 {
            x: on.x * v.x + off.z * v.y + off.y * v.z,
            y: off.z * v.x + on.y * v.y + off.x * v.z,
            z: off.y * v.x + off.x * v.y + on.z * v.z,
        }
    }

    #[inline(always)]
    pub(crate) fn entry(self, row: usize, column: usize) -> Wide<S> {
        if row == column { self.on.to_array()[row] } else { self.off.to_array()[3 - row - column] }
    }

    /// Subtracts `a bᵀ`, where the vectors are parallel.
    #[inline(always)]
    pub(crate) fn minus_outer(self, a: Wide3<S>, b: Wide3<S>) -> Self {
        let on = Wide3 { x: a.x * b.x, y: a.y * b.y, z: a.z * b.z };
        let off = Wide3 { x: a.y * b.z, y: a.x * b.z, z: a.x * b.y };
        Self { on: self.on - on, off: self.off - off }
    }

    /// Solves `self x = v` by LDLᵀ factorisation. No pivot is taken to be below `least`.
    #[inline(always)]
    pub(crate) fn solve(self, v: Wide3<S>, least: Wide<S>) -> Wide3<S> {
        let Self { on, off } = self;
        let per_x = inverse(on.x.at_least(least));
        let (yx, zx) = (off.z * per_x, off.y * per_x);
        let (per_y, reduced) = (inverse((on.y - yx * off.z).at_least(least)), off.x - zx * off.z);
        let (zy, y) = (reduced * per_y, v.y - yx * v.x);
        let z = (v.z - zx * v.x - zy * y) / (on.z - zx * off.y - zy * reduced).at_least(least);
        let y = y * per_y - zy * z;
        Wide3 { x: v.x * per_x - yx * y - zx * z, y, z }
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

/// A matrix in each lane, as its rows.
#[derive(Clone, Copy)]
pub(crate) struct WideMat<S: Simd>(pub(crate) [Wide3<S>; 3]);

impl<S: Simd> WideMat<S> {
    #[inline(always)]
    pub(crate) fn apply(self, v: Wide3<S>) -> Wide3<S> {
        Wide3 { x: self.0[0].dot(v), y: self.0[1].dot(v), z: self.0[2].dot(v) }
    }

    #[inline(always)]
    pub(crate) fn apply_transposed(self, v: Wide3<S>) -> Wide3<S> {
        self.0[0] * v.x + self.0[1] * v.y + self.0[2] * v.z
    }

    /// `self + scale other`.
    #[inline(always)]
    pub(crate) fn plus(self, other: Self, scale: Wide<S>) -> Self {
        let (Self([a, b, c]), Self([d, e, f])) = (self, other);
        Self([a + d * scale, b + e * scale, c + f * scale])
    }
}

/// A matrix for each lane, in memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LanesMat(pub(crate) [Lanes3; 3]);

impl LanesMat {
    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S) -> WideMat<S> {
        WideMat([self.0[0].get(simd), self.0[1].get(simd), self.0[2].get(simd)])
    }

    /// Sets the lanes of a mask to the transpose of a matrix.
    #[inline(always)]
    pub(crate) fn blend_transposed<S: Simd>(&mut self, simd: S, mask: Mask<S>, matrix: &Mat3) {
        self.0[0].blend(mask, Wide3::splat(simd, matrix.x_axis));
        self.0[1].blend(mask, Wide3::splat(simd, matrix.y_axis));
        self.0[2].blend(mask, Wide3::splat(simd, matrix.z_axis));
    }
}
