//! The terms of each segment by itself, linearised before a pass.
//!
//! A segment's unknowns are the change of its vector along its own axes. Tension `t` resists a
//! change across it with the geometric stiffness `t / length` (Tournier and others, 2015). A segment
//! that cannot extend has no unknown along it. It is given its exact length instead, which moves
//! the rest of the rope with it, so the solve works in joint coordinates.

use super::rows::Batch;
use crate::common::lanes::{LaneSet, Mask, Wide, Wide3, inverse, mask_of, only, positive};
use crate::common::min_max::MinMax;
use crate::soft::model::RIGID_RATE;
use crate::soft::solver::laws::COMPRESSION_STIFFENING;
use fearless_simd::prelude::*;

/// A vector's direction and length. Coincident particles part along x.
#[inline(always)]
fn direction_of<S: Simd>(span: Wide3<S>) -> (Wide3<S>, Wide<S>) {
    let length = span.length();
    let mut direction = span * inverse(length + 1e-18);
    direction.x = positive(length).select(direction.x, length + 1.0);
    (direction, length)
}

impl Batch {
    /// The stiffness of a whole rope that is meant to be rigid. Nothing need be stiffer.
    #[inline(always)]
    pub(super) fn rigid_stiffness<S: Simd>(&self, simd: S) -> Wide<S> {
        let phase = self.settings.implicit.get(simd) * RIGID_RATE;
        self.constants.total_mass.get(simd) * phase * phase
    }

    /// Sets each segment's `axes`, `stiffness` and `impulse`. Only `open` lanes are moved.
    #[inline(always)]
    pub(super) fn linearise<S: Simd, const EXTENDS: bool>(&mut self, simd: S, open: Mask<S>) {
        let (settings, constants) = (&self.settings, &self.constants);
        let one = Wide::splat(simd, 1.0);
        let (per_newton, viscosity) =
            (settings.impulse_per_newton.get(simd), settings.viscosity.get(simd));
        let least_compliance =
            inverse(self.rigid_stiffness(simd) * constants.segment_count.get(simd));
        let compliance = constants.compliance.get(simd) * settings.newtons.get(simd);

        let rows = &mut self.rows[..self.count];
        let (mut shift, mut drift) = (rows[0].shift.get(simd), Wide3::zero(simd));
        for index in 1..rows.len() {
            let [row, next] = &mut rows[index - 1..=index] else { return };
            let (rest, per_rest) = (row.rest.get(simd), row.per_rest.get(simd));
            let (present, next_shift) = (positive(rest), next.shift.get(simd));
            let mut change = next_shift - shift;
            let (direction, length) = direction_of((row.span.get(simd) + change).only(present));
            if !EXTENDS {
                let correction = direction * only(open, rest - length);
                (change, drift) = (change + correction, drift + correction);
                next.shift.set(next_shift + drift);
            }
            shift = next_shift;

            // A dashpot beside the segment resists the velocity of one end past the other.
            let dashpot = viscosity * per_rest;
            let damped = (next.coast.get(simd) - row.coast.get(simd) - change) * dashpot;
            let tension = row.tension.get(simd) * per_newton;
            let stiffening = tension.at_least(tension * -COMPRESSION_STIFFENING);
            let across =
                if EXTENDS { stiffening / length.at_least(rest) } else { stiffening * per_rest };
            let [u, v] = direction.across();
            row.axes[0].set(u);
            row.axes[1].set(v);
            row.axes[2].set(direction);
            row.stiffness[0].set(present.select(across + dashpot, one));
            row.impulse[0].set(damped.dot(u));
            row.impulse[1].set(damped.dot(v));
            if EXTENDS {
                // A segment between two pins could move nothing.
                let acts = present & positive(row.inertia.get(simd) + next.inertia.get(simd));
                let along = only(acts, inverse(least_compliance + compliance * rest));
                row.stiffness[1].set(acts.select(along + dashpot, one));
                row.impulse[2].set(only(acts, damped.dot(direction) + (rest - length) * along));
            }
        }
    }

    /// Takes out the error that the last pass left in the lengths, and changes no velocity. A rope
    /// with no pin keeps its centre of mass.
    #[inline(always)]
    pub(super) fn restore_lengths<S: Simd>(&mut self, simd: S, lanes: LaneSet) {
        let (count, lanes) = (self.count, mask_of(simd, lanes));
        let (mut drift, mut moment) = (Wide3::zero(simd), Wide3::zero(simd));
        for (row, next) in self.rows[..count - 1].iter().zip(&mut self.states[1..count]) {
            let (rest, (direction, length)) =
                (row.rest.get(simd), direction_of(row.span.get(simd)));
            drift = drift + (direction * (rest - length)).only(lanes & positive(rest));
            moment = moment + drift * next.mass.get(simd);
            next.moved.add(drift);
        }
        let is_loose = lanes & !positive(self.constants.pin_count.get(simd));
        if is_loose.any_true() {
            let back = (moment * -inverse(self.constants.total_mass.get(simd))).only(is_loose);
            for state in &mut self.states[..count] {
                state.moved.add(back);
            }
        }
    }
}
