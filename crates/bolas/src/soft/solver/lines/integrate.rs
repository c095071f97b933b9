//! Time integration of the unconstrained motion, and the growth and decay of mass scaling.

use super::points::{Block, MAX_STIFFNESS_RATIO, Points};
use super::substep::Substep;
use crate::common::lanes::{LANES, Wide, Wide3, vector};
use crate::common::min_max::MinMax;
use crate::soft::model::RUNAWAY;
use fearless_simd::prelude::*;
use glam::Vec3;

/// A scaled mass grows by at most this factor in a sub-step.
const MASS_GROWTH: f32 = 1.5;
/// A scaled mass is at most this multiple of the particle's own.
const MAX_MASS_SCALE: f32 = 1e7;
/// A scaled mass shrinks at this rate a second once less than half of it is needed. At a higher
/// rate it would oscillate.
const MASS_DECAY: f32 = 2.0;
/// A scaled mass shrinks at this rate if the whole island has been unloaded.
const UNLOADED_MASS_DECAY: f32 = 100.0;

/// How a step left the particles.
pub(super) struct Outcome {
    pub(super) is_finite: bool,
    /// The fraction of the particles whose mass is scaled.
    pub(super) scaled_fraction: f32,
    /// The fraction whose mass would have to be, with longer sub-steps.
    pub(super) loaded_fraction: f32,
}

impl Points {
    /// Gives each particle the scaled mass that the last step left, converted to this step's
    /// sub-step length.
    #[inline(always)]
    pub(super) fn apply_mass_scaling<S: Simd>(&mut self, simd: S, now: &Substep<'_>) {
        let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        let origin = Wide3::splat(simd, Vec3::ZERO);
        debug_assert_eq!(self.positions.len(), (self.count + 1).next_multiple_of(LANES));
        debug_assert!(
            [&self.residues, &self.velocities, &self.mean_velocities]
                .iter()
                .all(|list| list.len() == self.positions.len())
        );
        self.blocks.resize(self.positions.len() / LANES, Block::default());
        for list in [&mut self.moved, &mut self.spare, &mut self.places] {
            list.resize(self.positions.len(), [0.0; 4]);
        }
        let first = vector(self.positions[0]);
        self.origin = first.as_dvec3();
        let mut places = self.places.as_chunks_mut().0.iter_mut();
        let starts = self.positions.as_chunks().0.iter().zip(self.residues.as_chunks().0);
        let states = self.moved.as_chunks_mut().0.iter_mut().zip(self.velocities.as_chunks_mut().0);
        for ((block, (positions, residues)), (moved, velocities)) in
            self.blocks.iter_mut().zip(starts).zip(states)
        {
            let ((position, own), (residue, scaled_mass)) =
                (Wide3::gather(simd, positions), Wide3::gather(simd, residues));
            let (heavy, place) = (
                scaled_mass * now.impulse_per_newton,
                position - Wide3::splat(simd, first) + residue,
            );
            block.place.set(place);
            if let Some(places) = places.next() {
                *places = place.scatter(own);
            }
            let inverse_mass = (heavy * own).simd_gt(one).select(one / heavy, own);
            block.unscaled_inverse_mass.set(own);
            block.geometric_stiffness.set(zero);
            *moved = origin.scatter(inverse_mass);
            let (velocity, radius) = Wide3::gather(simd, velocities);
            block.radius.set(radius);
            *velocities = velocity.scatter(inverse_mass);
        }
    }

    /// Encodes each velocity as a displacement. From here on, a velocity is the last sub-step's
    /// displacement divided by its length.
    #[inline(always)]
    pub(super) fn begin<S: Simd>(&mut self, simd: S, h: f32) {
        for (block, velocities) in self.blocks.iter_mut().zip(self.velocities.as_chunks().0) {
            block.start.set(Wide3::gather(simd, velocities).0 * Wide::splat(simd, -h));
        }
    }

    /// Predicts the motion under the soft forces alone.
    #[inline(always)]
    pub(super) fn predict<S: Simd>(&mut self, simd: S, now: &Substep<'_>) {
        let (zero, one, h) =
            (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0), Wide::splat(simd, now.h));
        let rate = match std::mem::take(&mut self.is_loaded) {
            _ if now.fractions[0] == 0.0 => 0.0,
            true => MASS_DECAY,
            false => UNLOADED_MASS_DECAY,
        };
        let (per_h, decay) = (one / h, one + h * rate);
        let blocks = self.blocks.iter_mut().zip(self.moved.as_chunks_mut().0);
        for (index, (block, quads)) in blocks.enumerate() {
            let (moved, mut inverse_mass) = Wide3::gather(simd, quads);
            let (own, geometric_stiffness) =
                (block.unscaled_inverse_mass.get(simd), block.geometric_stiffness.get(simd));
            let mut velocity = (moved - block.start.get(simd)) * per_h;
            let need = geometric_stiffness * inverse_mass * MAX_STIFFNESS_RATIO.recip();
            block.geometric_stiffness.set(zero);
            if (need.simd_gt(one) | inverse_mass.simd_lt(own)).any_true() {
                let kept = one / need.at_least(one).at_most(Wide::splat(simd, MASS_GROWTH));
                let mean_velocity =
                    Wide3::gather(simd, &self.mean_velocities.as_chunks().0[index]).0;
                // Added mass that started at the particle's own velocity would feed energy into
                // every vibration.
                velocity = velocity + (mean_velocity - velocity) * (one - kept);
                let lighter = (inverse_mass * decay).at_most(own);
                inverse_mass =
                    need.simd_lt(Wide::splat(simd, 0.5)).select(lighter, inverse_mass * kept);
                inverse_mass = inverse_mass.at_least(own * MAX_MASS_SCALE.recip());
            }
            // A force that was found for a scaled mass would be too strong for a lighter one.
            let response = inverse_mass.at_most(block.held_inverse_mass.get(simd)) * h;
            velocity = velocity + block.force.get(simd) * response;
            block.start.set(moved);
            *quads = (moved + velocity * h).scatter(inverse_mass);
        }
    }

    /// Converts the state back to what a particle stores, and sets `mean_velocities` to those of
    /// this step. `longer` is the factor by which sub-steps are lengthened for the `loaded_fraction`.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(&mut self, simd: S, now: &Substep<'_>, longer: f32) -> Outcome {
        let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        let (per_h, per_dt) = (one / now.h, one / now.environment.dt);
        let (mut size, mut scaled_count, mut loaded_count) = (zero, zero, zero);
        for (index, block) in self.blocks.iter().enumerate() {
            let (moved, inverse_mass) = Wide3::gather(simd, &self.moved.as_chunks().0[index]);
            let velocity = (moved - block.start.get(simd)) * per_h;
            let is_heavy = inverse_mass.simd_lt(block.unscaled_inverse_mass.get(simd));
            let scaled_mass = is_heavy.select(one / (inverse_mass * now.impulse_per_newton), zero);
            let square = velocity.dot(velocity);
            size += square + moved.dot(moved) + scaled_mass * RUNAWAY.recip();
            scaled_count += is_heavy.select(one, zero);
            let ratio = block.geometric_stiffness.get(simd) * block.unscaled_inverse_mass.get(simd);
            loaded_count +=
                (ratio * (longer * longer)).simd_gt(zero + MAX_STIFFNESS_RATIO).select(one, zero);

            let positions = &mut self.positions.as_chunks_mut().0[index];
            let residues = &mut self.residues.as_chunks_mut().0[index];
            let before = Wide3::gather(simd, positions).0;
            let whole = Wide3::gather(simd, residues).0 + moved;
            let position = before + whole;
            *positions = position.scatter(zero);
            *residues = (whole - (position - before)).scatter(scaled_mass);
            self.velocities.as_chunks_mut().0[index] = velocity.scatter(square);
            self.mean_velocities.as_chunks_mut().0[index] = (moved * per_dt).scatter(zero);
        }
        let fraction = |count: Wide<S>| count.to_array().iter().sum::<f32>() / self.count as f32;
        Outcome {
            is_finite: size.simd_lt(Wide::splat(simd, RUNAWAY * RUNAWAY)).all_true(),
            scaled_fraction: fraction(scaled_count),
            loaded_fraction: fraction(loaded_count),
        }
    }
}
