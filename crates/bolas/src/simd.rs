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

#[cfg(test)]
#[path = "../tests/golden/scenarios.rs"]
mod scenarios;

#[test]
fn every_instruction_set_gives_the_golden_hashes() {
    let best = Level::new();
    let mut levels = vec![best, Level::fallback()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse2().map(Level::Sse2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx2().map(Level::Avx2));
    }
    for level in levels {
        FORCED.set(Some(level));
        assert_eq!(scenarios::hashes(1), include_str!("../tests/golden/hashes.txt"), "{level:?}");
    }
}
