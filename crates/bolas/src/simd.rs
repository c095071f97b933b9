//! Chooses the instruction set, at run time.

use fearless_simd::Level;

#[cfg(test)]
thread_local! {
    static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// The best that this processor has.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(forced) = FORCED.get() {
        return forced;
    }
    Level::new()
}

/// Runs `$op` with `$simd` bound to a level's instruction set.
///
/// On x86-64 only AVX2 and the baseline, SSE2, are compiled. The kernels are eight lanes wide, so
/// AVX-512 adds little, and each further set makes the library much slower to build.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $op:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        match (level.as_avx2(), level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $op),
            (None, Some($simd)) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $op),
            #[cfg(test)]
            (None, None) => {
                let $simd = fearless_simd::Fallback::new();
                $op
            }
            #[cfg(not(test))]
            (None, None) => unreachable!("every x86-64 processor has SSE2"),
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(level, $simd => $op)
    }};
}

pub(crate) use dispatch;

#[cfg(test)]
#[path = "../tests/golden/scenarios.rs"]
mod scenarios;

#[test]
fn every_instruction_set_gives_the_golden_hashes() {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [best, Level::Sse2(best.as_sse2().unwrap()), Level::fallback()];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [best, Level::fallback()];
    for level in levels {
        FORCED.set(Some(level));
        assert_eq!(scenarios::hashes(1), include_str!("../tests/golden/hashes.txt"), "{level:?}");
    }
}
