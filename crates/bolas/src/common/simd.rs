//! Chooses the instruction set, at run time.

use super::lanes::LANES;
use fearless_simd::Level;

const CACHE_LINE: usize = 64;

thread_local! {
    static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// The best instruction set that this processor has.
#[inline]
pub(crate) fn level() -> Level {
    FORCED.get().unwrap_or_else(Level::new)
}

/// Calls `run` once under each instruction set that this build and this processor both have.
pub(crate) fn under_each_level(mut run: impl FnMut(Level)) {
    let levels = [
        Some(Level::new()),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_sse2().map(Level::Sse2),
        #[cfg(feature = "test-scalar")]
        Some(Level::fallback()),
    ];
    for level in levels.into_iter().flatten() {
        FORCED.set(Some(level));
        run(level);
    }
    FORCED.set(None);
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
            #[cfg(feature = "test-scalar")]
            (None, None) => {
                let $simd = fearless_simd::Fallback::new();
                $op
            }
            #[cfg(not(feature = "test-scalar"))]
            (None, None) => unreachable!("every x86-64 processor has SSE2"),
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(level, $simd => $op)
    }};
}

/// Compiles a call as a function of its own, for the lanes' instruction set.
macro_rules! stage {
    ($simd:expr, $call:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $call,
        )
    };
}

pub(crate) use {dispatch, stage};

/// Prefetches memory that will soon be read. It changes no result.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    prefetch_bytes(items.as_ptr().cast(), size_of_val(items));
}

/// Prefetches ahead of a walk along a list that outgrows the cache. The address need not be valid.
#[inline(always)]
pub(crate) fn prefetch_beyond<T>(item: &T) {
    const BYTES_AHEAD: usize = 4096;
    prefetch_bytes(std::ptr::from_ref(item).cast::<i8>().wrapping_add(BYTES_AHEAD), size_of::<T>());
}

/// Prefetches some lists a cache line at a time. A processor drops the prefetches that it has no room
/// for, so long lists must be asked for in small parts, from inside other work.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trickle {
    addresses: [usize; LANES],
    /// How many bytes of each have been asked for, and the size of the longest.
    fetched: usize,
    size: usize,
}

impl Trickle {
    #[inline(always)]
    pub(crate) fn new<'a, T: 'a>(lists: impl Iterator<Item = &'a [T]>) -> Self {
        let mut trickle = Self::default();
        for (address, list) in trickle.addresses.iter_mut().zip(lists) {
            *address = list.as_ptr().addr();
            trickle.size = trickle.size.max(size_of_val(list) + CACHE_LINE - 1);
        }
        trickle
    }

    /// Asks for the next line of each list.
    #[inline(always)]
    pub(crate) fn fetch(&mut self) {
        if cfg!(target_arch = "x86_64") && self.fetched < self.size {
            for address in self.addresses {
                prefetch_bytes(std::ptr::without_provenance(address + self.fetched), 1);
            }
            self.fetched += CACHE_LINE;
        }
    }
}

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn prefetch_bytes(start: *const i8, count: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn line_at(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T1>(address);
            }
        );
        (0..count).step_by(CACHE_LINE).for_each(|offset| line_at(sse2, start.wrapping_add(offset)));
    }
}
