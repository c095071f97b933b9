//! One pass of Newton's method over whole chains: a sweep down each and a sweep back.
//!
//! Let `f_j` be the impulse of segment j on particle j. About its present direction `n` and
//! tension `t`, a segment of rest length `L` and compliance `α` is linear in its impulse:
//!
//! ```text
//! span_j + shift_{j+1} - shift_j = L n + C f_j        C = α n nᵀ + (L / t)(I - n nᵀ)
//! shift_j = free_j + w_j (f_j - f_{j-1})
//! ```
//!
//! `L / t` is the sideways give of a taut string. The system is block tridiagonal. It is
//! eliminated as `shift_j = base_j + G_j f_j`, which subtracts no two large numbers:
//!
//! ```text
//! P = G_j + C        G_{j+1} = w (P + w I)⁻¹ P
//! ```

use super::LaneSet;
use super::rows::{Batch, Row, SLOTS, Slot};
use crate::solver::lanes::{Mask, Wide, Wide3, WideSym};
use crate::solver::pace::{MEAN_STRAIN, SQUEEZE_STIFFENING, WORST_STRAIN};
use fearless_simd::prelude::*;
use glam::Vec3;

/// A slack segment's sideways give is held to this multiple of its particles' own.
const SLACK_GIVE: f32 = 100.0;
/// `f32` cannot keep a give below this share of the largest in the same matrix.
const RESOLUTION: f32 = 1e-5;

/// A particle's free displacement and give, with friction taken in.
#[inline(always)]
fn particle<S: Simd>(simd: S, batch: &Batch, index: usize) -> (Wide3<S>, Wide<S>) {
    let (free, give) = (batch.rows[index].free.get(simd), batch.rows[index].give.get(simd));
    if !batch.is_held {
        return (free, give);
    }
    let (hold, one) = (&batch.holds[index], Wide::splat(simd, 1.0));
    let share = one / (one + give * hold.stiffness.get(simd));
    ((free + hold.pull.get(simd) * give) * share, give * share)
}

/// Row j on the way down: `shift_{j+1} = end + P F`, where `-F` is the impulse on particle j + 1.
struct Reduced<S: Simd> {
    end: Wide3<S>,
    give: WideSym<S>,
}

impl<S: Simd> Reduced<S> {
    /// Eliminates a row's contacts one by one. A contact at the share `s` of the segment, with
    /// normal `m`, moves the next particle by `(G + s C) m` for each unit of its impulse.
    #[inline(always)]
    fn hold(
        &mut self,
        simd: S,
        slots: &mut [Slot],
        row: &Row,
        step: Wide3<S>,
        segment: WideSym<S>,
    ) {
        let (base, response, zero) =
            (row.base.get(simd), row.response.get(simd), Wide::splat(simd, 0.0));
        for count in 0..slots.len() {
            let (earlier, [slot, ..]) = slots.split_at_mut(count) else { return };
            let (normal, along) = (slot.normal.get(simd), slot.along.get(simd));
            let (by_particle, by_segment) = (response.apply(normal), segment.apply(normal) * along);
            let mut reach = by_particle + by_segment;
            let least = (response.trace() + segment.trace() * (along * along)) * (2.0 * RESOLUTION);
            let least = least.max(slot.softness.get(simd));
            let mut give = normal.dot(by_particle + by_segment * along) + least;
            let mut excess = slot.depth.get(simd) - normal.dot(base + step * along);
            let mut couplings = [zero; SLOTS];
            for (place, other) in earlier.iter().enumerate() {
                let at_other = by_particle + by_segment * other.along.get(simd);
                let mut coupling = other.normal.get(simd).dot(at_other);
                for before in 0..place {
                    coupling -= other.coupling[before].get(simd) * couplings[before];
                }
                let factor = coupling * other.gain.get(simd);
                couplings[place] = coupling;
                slot.coupling[place].set(factor);
                reach = reach - other.reach.get(simd) * factor;
                give -= coupling * factor;
                excess -= other.excess.get(simd) * factor;
            }
            let used = normal.dot(normal).simd_gt(zero) & least.simd_gt(zero);
            let gain = used.select(Wide::splat(simd, 1.0) / give.max(least), zero);
            slot.reach.set(reach);
            slot.gain.set(gain);
            slot.excess.set(excess);
            self.end = self.end + reach * (excess * gain);
            self.give = self.give + WideSym::outer(reach, -gain);
        }
    }
}

/// Finds a row's contact impulses from `F`. Returns their sum, and the part borne by particle j + 1.
#[inline(always)]
fn release<S: Simd>(simd: S, slots: &mut [Slot], impulse: Wide3<S>) -> (Wide3<S>, Wide3<S>) {
    let mut sums = (Wide3::splat(simd, Vec3::ZERO), Wide3::splat(simd, Vec3::ZERO));
    for place in (0..slots.len()).rev() {
        let ([.., slot], later) = slots.split_at_mut(place + 1) else { break };
        let excess = slot.excess.get(simd) - slot.reach.get(simd).dot(impulse);
        let mut push = excess * slot.gain.get(simd);
        for other in later {
            push -= other.coupling[place].get(simd) * other.impulse.get(simd);
        }
        slot.impulse.set(push);
        let push = slot.normal.get(simd) * push;
        sums = (sums.0 + push, sums.1 + push * slot.along.get(simd));
    }
    sums
}

impl Batch {
    /// The sweep down.
    #[inline(always)]
    pub(super) fn eliminate<S: Simd>(&mut self, simd: S) {
        let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        let (least_compliance, compliance) =
            (self.settings.least_compliance.get(simd), self.settings.compliance.get(simd));
        let (mut base, mut give) = particle(simd, self, 0);
        let mut response = WideSym::diagonal(give);

        for index in 0..self.rows.len() - 1 {
            let (next_free, next_give) = particle(simd, self, index + 1);
            let next_shift = self.rows[index + 1].shift.get(simd);
            let row = &mut self.rows[index];
            row.base.set(base);
            row.response.set(response);

            let (span, rest, tension) =
                (row.span.get(simd), row.rest.get(simd), row.tension.get(simd));
            let present = rest.simd_gt(zero);
            let mut now = span + (next_shift - row.shift.get(simd));
            // Coincident particles part along x.
            now.x += 1e-18;
            let direction = now * (one / now.length());
            row.direction.set(direction);

            let mut along = least_compliance + compliance * rest;
            let slack = (give + next_give) * SLACK_GIVE;
            let length = rest + along * tension.max(zero);
            let mut stiffening = tension.max(tension * -SQUEEZE_STIFFENING);
            if self.is_held {
                stiffening += present.select(self.holds[index].rocking.get(simd) / rest, zero);
            }
            let (reach, mut resistance) = (slack * length, (stiffening * slack).max(length));
            let viscosity = if self.is_viscous {
                present.select(self.settings.viscosity.get(simd) / rest, zero)
            } else {
                zero
            };
            resistance += viscosity * reach;
            let across = present.select(reach / resistance, zero);
            // This extra give acts only on the change of tension, so it vanishes as the solve settles.
            let extra = across * RESOLUTION;
            let mut unloaded = direction * (rest - extra * tension);
            along += extra;
            if self.is_viscous {
                // A dashpot beside the segment adds the impulse `viscosity * (now - coasting)`.
                let (coasting, share) =
                    (self.coasting[index].get(simd), one / (one + along * viscosity));
                let ahead = direction * direction.dot(coasting);
                unloaded = (unloaded + ahead * (along * viscosity)) * share
                    + (coasting - ahead) * (across * viscosity);
                along *= share;
            }
            let segment = WideSym::outer(direction, along - across).plus_diagonal(across);
            let step = unloaded - span;

            let mut reduced = Reduced { end: base + step, give: response + segment };
            if self.is_held {
                reduced.hold(
                    simd,
                    &mut self.slots[index][..self.holds[index].slots],
                    row,
                    step,
                    segment,
                );
            }
            let (adjugate, determinant) = reduced.give.plus_diagonal(next_give).adjugate();
            let scale = present.select(one / determinant, zero);
            let lone_impulse = adjugate.apply(next_free - reduced.end) * scale;
            row.lone_impulse.set(lone_impulse);
            base = next_free - lone_impulse * next_give;
            response = adjugate.times_commuting(reduced.give) * (next_give * scale);
            give = next_give;
        }
    }

    /// The sweep back, which changes only `lanes`. Returns those of them that are still strained.
    #[inline(always)]
    pub(super) fn substitute<S: Simd>(&mut self, simd: S, lanes: LaneSet) -> LaneSet {
        let (zero, origin) = (Wide::splat(simd, 0.0), Wide3::splat(simd, Vec3::ZERO));
        let (least_compliance, compliance) =
            (self.settings.least_compliance.get(simd), self.settings.compliance.get(simd));
        let open = Mask::from_bitmask(simd, lanes.into());
        let (mut worst, mut sum) = (zero, zero);
        // The impulse on the next particle from beyond it, less what that particle's inertia takes.
        let (mut passed_on, mut next_shift, mut next_has_pin) = (origin, origin, false);

        let count = self.rows.len() - 1;
        for (index, row) in self.rows[..count].iter_mut().enumerate().rev() {
            let on_next = row.lone_impulse.get(simd) + passed_on;
            let (mut on_this, mut in_segment) = (on_next, on_next);
            let mut inertia = row.inertia.get(simd);
            let is_free = inertia.simd_gt(zero);
            if self.is_held {
                let hold = &self.holds[index];
                let (whole, far_part) =
                    release(simd, &mut self.slots[index][..hold.slots], on_next);
                (on_this, in_segment) = (on_next + whole, on_next + far_part);
                inertia += hold.stiffness.get(simd);
            }
            let moved = row.response.get(simd).apply(on_this);
            passed_on = Wide3::select(is_free, on_this - moved * inertia, origin);
            let shift = row.base.get(simd) + moved;

            let (rest, direction) = (row.rest.get(simd), row.direction.get(simd));
            let present = rest.simd_gt(zero);
            let now = row.span.get(simd) + (next_shift - shift);
            let mut tension = direction.dot(in_segment);
            if self.is_viscous {
                let strain = direction.dot(now - self.coasting[index].get(simd)) / rest;
                tension -= present.select(self.settings.viscosity.get(simd) * strain, zero);
            }
            let length = rest + (least_compliance + compliance * rest) * tension;
            let strain = present.select((now.length() - length).abs() / rest, zero);
            (worst, sum) = (worst.max(strain), sum + strain);

            row.shift.set(Wide3::select(open, shift, row.shift.get(simd)));
            row.tension.set(open.select(tension, row.tension.get(simd)));
            let has_pin = self.states[index].has_pin;
            if has_pin || next_has_pin {
                let kept = &mut self.impulses[index];
                kept.set(Wide3::select(open, in_segment, kept.get(simd)));
            }
            (next_shift, next_has_pin) = (shift, has_pin);
        }
        let strained = worst.simd_gt(Wide::splat(simd, WORST_STRAIN))
            | sum.simd_gt(self.segment_count.get(simd) * MEAN_STRAIN);
        strained.to_bitmask() as LaneSet & lanes
    }
}
