//! The minimum and maximum of SIMD lanes, with one answer on every processor.
//!
//! x86 gives the second operand when either is NaN or both are zero. ARM and WebAssembly give NaN,
//! and put -0 below +0. These follow x86, where they are one instruction. Elsewhere they are a
//! comparison and a select. `clippy.toml` forbids the platform's own.

use fearless_simd::{f32x8, f64x8, prelude::*};

pub(crate) trait MinMax: Sized {
    type Number;

    /// `self` where it is greater than `floor`, and otherwise `floor`.
    fn at_least(self, floor: Self) -> Self;

    /// `self` where it is less than `ceiling`, and otherwise `ceiling`.
    fn at_most(self, ceiling: Self) -> Self;

    /// The greatest lane. The lanes are compared in a fixed order.
    fn greatest(self) -> Self::Number;
}

macro_rules! min_max {
    ($wide:ident, $number:ty) => {
        #[cfg_attr(target_arch = "x86_64", expect(clippy::disallowed_methods))]
        impl<S: Simd> MinMax for $wide<S> {
            type Number = $number;

            #[inline(always)]
            fn at_least(self, floor: Self) -> Self {
                #[cfg(target_arch = "x86_64")]
                if self.simd.level().as_sse2().is_some() {
                    return self.max(floor);
                }
                self.simd_gt(floor).select(self, floor)
            }

            #[inline(always)]
            fn at_most(self, ceiling: Self) -> Self {
                #[cfg(target_arch = "x86_64")]
                if self.simd.level().as_sse2().is_some() {
                    return self.min(ceiling);
                }
                self.simd_lt(ceiling).select(self, ceiling)
            }

            #[inline(always)]
            fn greatest(self) -> $number {
                let max = |a: $number, b: $number| if a > b { a } else { b };
                let [a, b, c, d, e, f, g, h] = self.to_array();
                max(max(max(a, e), max(c, g)), max(max(b, f), max(d, h)))
            }
        }
    };
}

min_max!(f32x8, f32);
min_max!(f64x8, f64);
