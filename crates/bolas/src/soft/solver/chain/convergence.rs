//! Judges, after each pass, which lanes need another and which need their contacts found again.

use super::contact_rows::Contacts;
use super::detect::MARGIN;
use super::rows::Batch;
use super::sweep::Residual;
use crate::common::lanes::{LaneSet, Lanes, Wide, mask_of, only, positive, set_of};
use crate::common::min_max::MinMax;
use crate::soft::collision::TOLERANCE;
use crate::soft::solver::laws::{MEAN_STRAIN, SHOCK_PASSES, WORST_STRAIN};
use fearless_simd::prelude::*;

/// An error in a rope with no weights jolts nothing, so it may be this many times as large. The
/// lengths are restored after the step in any case.
const LIGHT_LENIENCE: f32 = 10.0;

/// The progress of one sub-step's solve.
#[derive(Clone, Debug, Default)]
pub(super) struct Convergence {
    /// The lanes that take part in the next pass.
    pub(super) open: LaneSet,
    /// The lanes whose contacts must be detected before it.
    pub(super) stale: LaneSet,
    /// The lanes whose lengths the last pass left off by enough to restore.
    pub(super) inexact: LaneSet,
    /// The error that is allowed in a contact's gap.
    pub(super) tolerance: Lanes,
    /// The multiple of the usual strain that is allowed.
    lenience: Lanes,
    /// How far any particle has been corrected since contacts were detected.
    moved: Lanes,
    strained_passes: Lanes,
    /// The lanes that have an obstacle near them.
    near: LaneSet,
}

impl Convergence {
    #[inline(always)]
    pub(super) fn begin<S: Simd>(&mut self, simd: S, batch: &Batch, lanes: LaneSet, near: LaneSet) {
        let (constants, one) = (&batch.constants, Wide::splat(simd, 1.0));
        let lightness = constants.lightness(simd);
        let lenience = one + lightness * lightness * (LIGHT_LENIENCE - 1.0);
        // The tolerance stays below the rope's own motion, so that it can come to rest.
        let usual = constants.size.get(simd) * TOLERANCE;
        let travel = constants.speed.get(simd) * batch.settings.h.get(simd);
        self.tolerance.set((travel * 0.3).at_least(usual * 0.01).at_most(usual * lenience));
        self.lenience.set(if batch.form.extends || batch.form.twists { one } else { lenience });
        (self.open, self.stale, self.near) = (lanes, near, near);
        self.strained_passes = Lanes::default();
    }

    /// Updates the contacts after a pass, and leaves `open` only the lanes that have not converged.
    #[inline(always)]
    pub(super) fn judge<S: Simd>(
        &mut self,
        simd: S,
        (batch, contacts): (&Batch, &mut Contacts),
        residual: &Residual<S>,
        passes: u32,
    ) {
        let (open, size) = (self.open, batch.constants.size.get(simd));
        let mean_strain = residual.strain_sum / batch.constants.segment_count.get(simd);
        let excess = (residual.worst_strain * WORST_STRAIN.recip())
            .at_least(mean_strain * MEAN_STRAIN.recip());
        let is_strained = mask_of(simd, open) & excess.simd_gt(self.lenience.get(simd));
        self.strained_passes.add(only(is_strained, Wide::splat(simd, 1.0)));
        self.inexact = self.inexact & !open | set_of(positive(excess - 0.5)) & open;
        self.open = set_of(is_strained);
        if self.near & open != 0 {
            let moved =
                only(mask_of(simd, !self.stale), self.moved.get(simd)) + residual.correction.sqrt();
            self.moved.set(moved);
            // Sliding by `m` on a curve of radius `r` opens a gap of `m² / 2r`.
            let tolerance = self.tolerance.get(simd);
            let beyond = self.near & open & set_of(moved.simd_gt(size * MARGIN));
            self.stale =
                beyond | self.near & set_of((moved * moved).simd_gt(tolerance * size * 2.0));
            self.open |= beyond | contacts.update(simd, batch, (open, passes), tolerance);
        }
    }

    /// Ends a lane's solve. If that leaves it strained, its history is not to be trusted.
    #[inline(always)]
    pub(super) fn cut_short(&mut self, lane: usize) {
        self.strained_passes.0[lane] *= SHOCK_PASSES as f32 * f32::from(self.open >> lane & 1);
        self.open &= !(1 << lane);
    }

    /// The lanes that met a shock in this sub-step.
    #[inline(always)]
    pub(super) fn shocked<S: Simd>(&self, simd: S) -> LaneSet {
        set_of(positive(self.strained_passes.get(simd) + (2.0 - SHOCK_PASSES as f32)))
    }
}
