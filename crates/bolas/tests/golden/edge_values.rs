//! The lanes' minimum and maximum of NaNs and signed zeros, on which processors disagree.

#[path = "../../src/common/min_max.rs"]
mod min_max;

use fearless_simd::{Level, f32x8, f64x8, prelude::*};
use min_max::MinMax;
use std::hint::black_box;

/// Panics unless this processor's lanes give what a comparison gives.
pub(crate) fn check() {
    fearless_simd::dispatch!(Level::new(), simd => check_with(simd));
    fearless_simd::dispatch!(Level::baseline(), simd => check_with(simd));
}

#[inline(always)]
fn check_with<S: Simd>(simd: S) {
    macro_rules! check {
        ($wide:ident, $number:ident) => {
            let (nan, far) = ($number::NAN, $number::INFINITY);
            let values = black_box([0.0, -0.0, nan, -nan, 1.0, -1.0, far, -far]);
            let bits = |lanes: [$number; 8]| lanes.map($number::to_bits);
            for bound in values {
                let (lanes, bounds) =
                    ($wide::load_array_ref(simd, &values), $wide::splat(simd, bound));
                let raised = values.map(|value| if value > bound { value } else { bound });
                let lowered = values.map(|value| if value < bound { value } else { bound });
                assert_eq!(bits(lanes.at_least(bounds).to_array()), bits(raised), "{bound}");
                assert_eq!(bits(lanes.at_most(bounds).to_array()), bits(lowered), "{bound}");
            }
            for lane in 0..8 {
                let mut values = [-1.0; 8];
                values[lane] = 2.0;
                assert_eq!($wide::load_array_ref(simd, &values).greatest(), 2.0);
            }
        };
    }
    check!(f32x8, f32);
    check!(f64x8, f64);
}
