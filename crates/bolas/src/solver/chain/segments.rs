//! A segment's law, made linear before each pass and checked after it.
//!
//! Let `f` be the impulse of a segment on its first particle. About its present direction `n` and
//! tension `t`, a segment of rest length `L` and compliance `α` is linear in `f`:
//!
//! ```text
//! span + shift_{j+1} - shift_j = L n + C f        C = α n nᵀ + (L / t)(I - n nᵀ)
//! ```
//!
//! `L / t` is the sideways give of a taut string. Rows are independent here, and keeping this work
//! out of the sweeps lets the processor overlap its square roots.

use super::LaneSet;
use super::rows::Batch;
use crate::solver::lanes::{Mask, Wide, Wide3, WideSym};
use crate::solver::pace::{MEAN_STRAIN, SQUEEZE_STIFFENING, WORST_STRAIN};
use fearless_simd::prelude::*;
use glam::Vec3;

/// A slack segment's sideways give is held to this multiple of its particles' own.
const SLACK_GIVE: f32 = 100.0;
/// `f32` cannot keep a give below this share of the largest in the same matrix.
pub(super) const RESOLUTION: f32 = 1e-5;

impl Batch {
    /// Leaves `C` in each row's `matrix`, and `L n - span` in its `offset`.
    #[inline(always)]
    pub(super) fn linearise<S: Simd, const HELD: bool, const VISCOUS: bool>(&mut self, simd: S) {
        let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        let (least_compliance, compliance) =
            (self.settings.least_compliance.get(simd), self.settings.compliance.get(simd));
        let (mut next_shift, mut next_give) = (Wide3::splat(simd, Vec3::ZERO), zero);

        let count = self.rows.len() - 1;
        for (index, row) in self.rows[..count].iter_mut().enumerate().rev() {
            let (span, shift, give) = (row.span.get(simd), row.shift.get(simd), row.give.get(simd));
            let (rest, tension) = (row.rest.get(simd), row.tension.get(simd));
            let mut now = span + (next_shift - shift);
            // Coincident particles part along x.
            now.x += 1e-18;
            let direction = now * (one / now.length());

            let present = rest.simd_gt(zero);
            let per_rest = present.select(one / rest, zero);
            let mut along = least_compliance + compliance * rest;
            let mut stiffening = tension.max(tension * -SQUEEZE_STIFFENING);
            if HELD {
                stiffening += self.holds[index].rocking.get(simd) * per_rest;
            }
            let (slack, length) =
                ((give + next_give) * SLACK_GIVE, rest + along * tension.max(zero));
            let (reach, mut resistance) = (slack * length, (stiffening * slack).max(length));
            let viscosity = self.settings.viscosity.get(simd) * per_rest;
            if VISCOUS {
                resistance += viscosity * reach;
            }
            let across = present.select(reach / resistance, zero);
            // This extra give acts only on the change of tension, so it vanishes as the solve settles.
            let extra = across * RESOLUTION;
            let mut unloaded = direction * (rest - extra * tension);
            along += extra;
            if VISCOUS {
                // A dashpot beside the segment adds the impulse `viscosity * (now - coasting)`.
                let (coasting, share) =
                    (self.coasting[index].get(simd), one / (one + along * viscosity));
                let ahead = direction * direction.dot(coasting);
                unloaded = (unloaded + ahead * (along * viscosity)) * share
                    + (coasting - ahead) * (across * viscosity);
                along *= share;
            }
            row.direction.set(direction);
            row.matrix.set(WideSym::outer(direction, along - across).plus_diagonal(across));
            row.offset.set(unloaded - span);
            (next_shift, next_give) = (shift, give);
        }
    }

    /// Takes the sweeps' answer, except in the lanes that are `waiting` with theirs. Returns the
    /// others whose lengths are still off.
    #[inline(always)]
    pub(super) fn accept<S: Simd, const VISCOUS: bool>(
        &mut self,
        simd: S,
        waiting: LaneSet,
    ) -> LaneSet {
        let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        let (least_compliance, compliance) =
            (self.settings.least_compliance.get(simd), self.settings.compliance.get(simd));
        let open = Mask::from_bitmask(simd, (!waiting).into());
        let (mut worst, mut sum, mut next_shift) = (zero, zero, Wide3::splat(simd, Vec3::ZERO));

        let count = self.rows.len() - 1;
        for (index, row) in self.rows[..count].iter_mut().enumerate().rev() {
            let (rest, direction, shift) =
                (row.rest.get(simd), row.direction.get(simd), row.offset.get(simd));
            let per_rest = rest.simd_gt(zero).select(one / rest, zero);
            let now = row.span.get(simd) + (next_shift - shift);
            let mut tension = direction.dot(row.impulse.get(simd));
            if VISCOUS {
                let strain = direction.dot(now - self.coasting[index].get(simd)) * per_rest;
                tension -= self.settings.viscosity.get(simd) * strain;
            }
            let length = rest + (least_compliance + compliance * rest) * tension;
            let strain = (now.length() - length).abs() * per_rest;
            (worst, sum) = (worst.max(strain), sum + strain);
            if waiting == 0 {
                row.shift.set(shift);
                row.tension.set(tension);
            } else {
                row.shift.set(Wide3::select(open, shift, row.shift.get(simd)));
                row.tension.set(open.select(tension, row.tension.get(simd)));
            }
            next_shift = shift;
        }
        for pin in &mut self.pins {
            let mut impulse = self.rows[pin.row].impulse.get(simd);
            if let Some(before) = pin.row.checked_sub(1) {
                impulse = impulse - self.rows[before].impulse.get(simd);
            }
            pin.impulse.set(Wide3::select(open, impulse, pin.impulse.get(simd)));
        }
        let strained = worst.simd_gt(Wide::splat(simd, WORST_STRAIN))
            | sum.simd_gt(self.segment_count.get(simd) * MEAN_STRAIN);
        strained.to_bitmask() as LaneSet & !waiting
    }
}
