//! The box of space for which a game hands over its own shapes.

use super::obstacle::BolasObstacleDef;
use crate::abi::*;
use bolas::{ObstacleId, Vicinity};
use std::sync::OnceLock;

/// A box of space over a span of time, which collects the game's shapes that reach into it. It lasts
/// only until the callback that was given it returns.
pub struct BolasVicinity<'a> {
    pub(super) collector: &'a mut dyn Collector,
    /// The first shape that could not be read. It fails the call that asked for the shapes.
    pub(super) refusal: &'a OnceLock<Postponed>,
}

/// What a vicinity covers.
#[repr(C)]
pub struct BolasVicinityState {
    /// The box's lowest corner.
    min: BolasDVec,
    /// The box's highest corner.
    max: BolasDVec,
    /// When the span starts and ends, in seconds from now. Only moving shapes need it.
    times: [f64; 2],
    /// A bit for each layer that is wanted. Shapes on others are dropped.
    layers: u64,
}

/// A [`Vicinity`] of either dimension.
pub(super) trait Collector {
    fn state(&self) -> BolasVicinityState;

    unsafe fn collect(&mut self, id: ObstacleId, part: u32, def: BolasObstacleDef) -> Result;
}

impl<const D: usize> Collector for Vicinity<'_, D> {
    fn state(&self) -> BolasVicinityState {
        let (min, max) = (self.min().into(), self.max().into());
        let layers = layer_mask(|layer| self.wants_layer(layer));
        BolasVicinityState { min, max, times: self.times(), layers }
    }

    unsafe fn collect(&mut self, id: ObstacleId, part: u32, def: BolasObstacleDef) -> Result {
        self.add(id, part, &def.build()?);
        Ok(())
    }
}

/// Reads a vicinity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_vicinity_state(
    vicinity: Option<&BolasVicinity<'_>>,
    out: *mut BolasVicinityState,
    size: usize,
) -> BolasStatus {
    record(out, size, || Ok(need("vicinity", vicinity)?.collector.state()))
}

/// Hands over a shape as it is now, with track times that count from now. Hits report `id` as their
/// obstacle. `part` tells apart the shapes that share an id, and must be the same each time. A chain
/// takes one number for each segment, from `part` on. A bad shape fails the call that asked for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_vicinity_add(
    vicinity: Option<&mut BolasVicinity<'_>>,
    id: u64,
    part: u32,
    def: *const BolasObstacleDef,
) -> BolasStatus {
    guard(|| {
        let BolasVicinity { collector, refusal } = need("vicinity", vicinity)?;
        Definition::read("def", def)
            .and_then(|def| collector.collect(ObstacleId::from_bits(id), part, def))
            .inspect_err(|failure| _ = refusal.get_or_init(|| failure.postponed()))
    })
}
