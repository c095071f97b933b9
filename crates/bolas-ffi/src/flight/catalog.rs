//! The list of named engines.

use crate::abi::*;
use bolas::Evidence;
use std::ffi::{CString, c_char};
use std::sync::LazyLock;

/// What an engine's rule of flight rests on.
#[repr(C)]
pub enum BolasEvidence {
    /// The rule is a definition: there is no outside engine to compare it with.
    Defined = 0,
    /// The real engine was run.
    Run = 1,
    /// The rule was read from the engine's source. That version was not run.
    Read = 2,
}

/// A named engine and its defaults. Its strings last for good.
#[repr(C)]
pub struct BolasEngineInfo {
    name: *const c_char,
    /// The version that was run or read, in words.
    checked: *const c_char,
    evidence: BolasEvidence,
    substeps: u32,
    dt: f64,
    gravity_2d: BolasDVec,
    gravity_3d: BolasDVec,
    damping: f64,
    /// INFINITY if it has no cap.
    max_speed: f64,
    restitution: f64,
    friction: f64,
}

static STRINGS: LazyLock<Vec<[CString; 2]>> = LazyLock::new(|| {
    let texts = bolas::engines().iter().map(|info| [info.name(), info.checked()]);
    texts.map(|texts| texts.map(|text| CString::new(text).unwrap_or_default())).collect()
});

/// Lists the named engines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_engines(
    out: *mut BolasEngineInfo,
    size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let engines = bolas::engines().iter().zip(STRINGS.iter());
        List::of_records(out, size, capacity, count)?.fill(engines.map(
            |(info, [name, checked])| BolasEngineInfo {
                name: name.as_ptr(),
                checked: checked.as_ptr(),
                evidence: match info.evidence() {
                    Evidence::Run => BolasEvidence::Run,
                    Evidence::Read => BolasEvidence::Read,
                    _ => BolasEvidence::Defined,
                },
                substeps: narrow(info.substeps()),
                dt: info.dt(),
                gravity_2d: info.gravity::<2>().into(),
                gravity_3d: info.gravity::<3>().into(),
                damping: info.damping(),
                max_speed: info.max_speed().unwrap_or(f64::INFINITY),
                restitution: info.restitution(),
                friction: info.friction(),
            },
        ))
    })
}
