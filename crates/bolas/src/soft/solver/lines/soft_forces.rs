//! The forces that change slowly: gravity, the air, the pull toward a pose, bending and shear.
//!
//! They are found a few times in a step, and each is held for the sub-steps until the next. Bending
//! and shear are solved implicitly over that interval, so any stiffness is stable.

use super::aerodynamics::Aerodynamics;
use super::members::Member;
use super::points::Points;
use super::substep::Substep;
use crate::common::lanes::{Wide, Wide3, inverse, only, positive};
use crate::common::min_max::MinMax;
use crate::soft::model::{Environment, Part, Store};
use fearless_simd::prelude::*;

/// The faces' normals are found again once the air may have crossed this many faces.
const STALE_FACES: f32 = 1.5;
/// The pull toward a cloth's pose is found again after this many radians of its swing.
const POSE_PHASE: f32 = 0.5;

/// How many times a second a member's soft forces must be found again.
pub(super) fn soft_rate(
    store: &Store,
    member: &Member,
    environment: &Environment<'_>,
    has_diagonals: bool,
) -> f32 {
    let air = (member.material.damping + member.material.drag * member.airspeed) * 3.0;
    match member.part {
        Part::Cloth(key) => {
            let cloth = &store.cloth(key).properties;
            let has_faces = member.material.drag > 0.0 && !environment.flat;
            let crossing =
                if has_faces { member.airspeed / member.size / STALE_FACES } else { 0.0 };
            // Held for a time `t`, shear is too soft by about twice the fraction of the cloth that
            // its waves cross in `t`. In a stiff cloth, more of that goes unseen.
            let wave_speed = (cloth.shear / cloth.density).sqrt();
            let crossings = wave_speed / cloth.size * environment.dt / 0.03;
            let crossings = crossings.min((40.0 * crossings).sqrt().sqrt());
            let shear = if has_diagonals { crossings / environment.dt } else { 0.0 };
            air.max(crossing).max(shear).max(store.cloth(key).pose_rate / POSE_PHASE)
        }
        Part::Rope(key) => {
            let rope = &store.rope(key).properties;
            if rope.rigidity > 0.0 || rope.pose_rate > 0.0 { f32::INFINITY } else { air }
        }
        _ => air,
    }
}

impl Points {
    /// Holds the external forces for an `interval`, after sub-steps of length `h`. Leaves in `spare`
    /// where the particles would end the interval with no forces at all.
    ///
    /// Forces act on a particle's true mass, so with a scaled mass they count for a shorter
    /// `duration`. Drag is explicit, and limited so that it at most stops the particle in the air.
    /// This makes forces at rest and terminal speeds exact.
    #[inline(always)]
    pub(super) fn hold_external_forces<S: Simd>(
        &mut self,
        simd: S,
        aerodynamics: &Aerodynamics,
        h: f32,
        interval: &Substep<'_>,
    ) {
        let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        let (per_h, span) = (one / h, Wide::splat(simd, interval.h));
        let quads = self.moved.as_chunks().0.iter().zip(self.spare.as_chunks_mut().0);
        for (index, (block, (moved, coasting))) in self.blocks.iter_mut().zip(quads).enumerate() {
            let (moved, inverse_mass) = Wide3::gather(simd, moved);
            let (own, before) =
                (block.unscaled_inverse_mass.get(simd), (moved - block.start.get(simd)) * per_h);
            let is_free = positive(own);
            let duration = only(is_free, span * inverse_mass / own);
            let mut velocity = before;

            let forces = &self.forces[index.min(self.forces.len() - 1)];
            let (air, drag) = (forces.air.get(simd), forces.drag.get(simd));
            let (damping, pose_stiffness) =
                (forces.damping.get(simd), forces.pose_stiffness.get(simd));
            let mut change = forces.acceleration.get(simd) * duration;
            if positive(drag + damping).any_true() {
                let (through, speed) = (velocity - air, (velocity - air).length());
                let push = aerodynamics.push(simd, index, through, speed, duration);
                change = change + push
                    - (through + push) * (duration * (damping + drag * speed)).at_most(one);
            }
            if positive(pose_stiffness).any_true() {
                let resistance = forces.pose_damping.get(simd) + pose_stiffness * span;
                change = change + forces.pose_drift.get(simd) * (duration * interval.fractions[1]);
                velocity = (velocity + change - moved * (pose_stiffness * duration))
                    * inverse(one + duration * resistance);
                change = velocity - before;
            }
            block.force.set(change * is_free.select(inverse(inverse_mass * span), zero));
            block.held_inverse_mass.set(inverse_mass);
            block.coasting.set(moved + before * span);
            *coasting = block.coasting.get(simd).scatter(inverse_mass);
        }
    }

    /// Adds the forces that have moved `spare` since [`Self::hold_external_forces`].
    #[inline(always)]
    pub(super) fn hold_corrections<S: Simd>(&mut self, simd: S, interval: &Substep<'_>) {
        for (block, corrected) in self.blocks.iter_mut().zip(self.spare.as_chunks().0) {
            let (corrected, inverse_mass) = Wide3::gather(simd, corrected);
            let per_length = inverse(inverse_mass * (interval.h * interval.h));
            let correction = corrected - block.coasting.get(simd);
            block.force.add(correction * only(positive(inverse_mass), per_length));
        }
    }
}
