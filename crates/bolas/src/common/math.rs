//! The boundary between callers' arrays and the 3D vectors used inside.
//!
//! Everything is computed in 3D. In 2D, z is exactly 0 and stays so. The conversions have no loops,
//! since a build for size would not unroll them.

use glam::{DVec3, Vec3};

mod sealed {
    pub trait Sealed {}
    impl Sealed for f32 {}
    impl Sealed for f64 {}
}

/// `f32` or `f64`: the caller's number type. Flight is computed in `f64` either way.
pub trait Real: sealed::Sealed + Copy + PartialOrd + Into<f64> + std::fmt::Debug + 'static {
    /// The nearest finite value of this type.
    fn from_f64(value: f64) -> Self;
}

impl Real for f32 {
    #[inline]
    fn from_f64(value: f64) -> Self {
        (value as f32).clamp(f32::MIN, f32::MAX)
    }
}

impl Real for f64 {
    #[inline]
    fn from_f64(value: f64) -> Self {
        value.clamp(f64::MIN, f64::MAX)
    }
}

/// Pads a 2D or 3D array to three numbers. Any other length fails to compile.
#[inline]
fn pad<T: Copy, const D: usize>(vector: [T; D], zero: T) -> [T; 3] {
    const { assert!(D == 2 || D == 3, "vectors have two or three numbers") };
    [vector[0], vector[1], if D == 3 { vector[D - 1] } else { zero }]
}

/// The first two or three numbers.
#[inline]
fn trim<T: Copy, const D: usize>([x, y, z]: [T; 3]) -> [T; D] {
    let mut vector = [z; D];
    (vector[0], vector[1]) = (x, y);
    vector
}

/// A caller's vector in double precision.
#[inline]
pub(crate) fn to_dvec<T: Real, const D: usize>(vector: impl Into<[T; D]>) -> DVec3 {
    let [x, y, z] = pad(vector.into(), T::from_f64(0.0));
    DVec3::new(x.into(), y.into(), z.into())
}

/// A double-precision vector as the caller's array.
#[inline]
pub(crate) fn from_dvec<T: Real, const D: usize>(vector: DVec3) -> [T; D] {
    trim([T::from_f64(vector.x), T::from_f64(vector.y), T::from_f64(vector.z)])
}

/// A caller's vector in single precision.
#[inline]
pub(crate) fn to_vec<const D: usize>(vector: impl Into<[f32; D]>) -> Vec3 {
    Vec3::from_array(pad(vector.into(), 0.0))
}

/// A single-precision vector as the caller's array.
#[inline]
pub(crate) fn from_vec<const D: usize>(vector: Vec3) -> [f32; D] {
    trim(vector.to_array())
}
