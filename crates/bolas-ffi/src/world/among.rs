//! Steps among geometry that the game keeps itself.
//!
//! They keep to the caller's thread. Most engines answer queries only there, and Mono waits at its
//! exit for any other thread that has ever run one of its callbacks.

use super::{BolasAdvance, BolasWorld};
use crate::abi::*;
use crate::flight::geometry::BolasGeometry;
use bolas::adapter::on_one_thread;

/// As bolas_world_step, on one thread, with the game's own shapes beside the world's obstacles. What
/// sleeps on a shape wakes when that changes. A bad shape is left out, and refused after the step.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_step_among(
    world: Option<&mut BolasWorld>,
    dt: f64,
    geometry: Option<&BolasGeometry>,
) -> BolasStatus {
    guard(|| {
        let geometry = need("geometry", geometry)?;
        in_world!(mut world, {
            geometry.lend(|own| Ok(on_one_thread(world, |world| world.step_among(dt, own))?))
        })
    })
}

/// As bolas_world_advance, with shapes as in bolas_world_step_among. `out` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_advance_among(
    world: Option<&mut BolasWorld>,
    elapsed: f64,
    geometry: Option<&BolasGeometry>,
    out: *mut BolasAdvance,
    size: usize,
) -> BolasStatus {
    let advance = || {
        let geometry = need("geometry", geometry)?;
        let done = in_world!(mut world, {
            geometry.lend(|own| Ok(on_one_thread(world, |it| it.advance_among(elapsed, own))?))
        })?;
        Ok(BolasAdvance { steps: narrow(done.steps), dropped: done.dropped })
    };
    if out.is_null() { guard(|| advance().map(drop)) } else { record(out, size, advance) }
}
