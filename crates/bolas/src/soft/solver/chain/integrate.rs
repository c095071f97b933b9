//! Time integration: the prediction that starts a sub-step, and the update that ends it.

use super::forces::Forces;
use super::rows::Batch;
use super::substep::Substep;
use crate::common::lanes::{Wide, Wide3, inverse, positive};
use crate::soft::model::Environment;
use fearless_simd::prelude::*;
use glam::Vec3;

impl Batch {
    /// Sets each lane's constants for a sub-step.
    #[inline(always)]
    pub(super) fn configure<S: Simd>(&mut self, simd: S, now: &Substep<'_>) {
        let settings = &mut self.settings;
        for (lane, control) in now.controls.iter().enumerate() {
            (settings.h.0[lane], settings.implicit.0[lane]) = (control.h, control.implicit_part());
            settings.fractions[1].0[lane] = control.substeps.into();
        }
        let (count, index) = (settings.fractions[1].get(simd), Wide::splat(simd, now.index.into()));
        settings.fractions[0].set(index / count);
        settings.fractions[1].set((index + 1.0) / count);
        let (b, unit) = (settings.implicit.get(simd), self.constants.unit.get(simd));
        settings.impulse_per_newton.set(b * b / unit);
        settings.newtons.set(unit / (b * b));
        settings.viscosity.set(self.constants.viscosity.get(simd) * b / unit);
    }

    /// Predicts each particle's unconstrained displacement. With `b` the implicit part, `c` the
    /// damping rate and `k` the stiffness of the pull toward the rest pose:
    ///
    /// ```text
    /// coast = (h - b) mean_velocity            v' = (shift - coast) / b
    /// (1 + b c + b² k) shift = (1 + b c) coast + b (v + (h - b) acceleration) + b² (a + c air) + impulse / m
    /// ```
    #[inline(always)]
    pub(super) fn predict<S: Simd>(
        &mut self,
        simd: S,
        forces: &Forces,
        environment: &Environment<'_>,
    ) {
        let (h, b) = (self.settings.h.get(simd), self.settings.implicit.get(simd));
        let (damping, drag) = (self.constants.damping.get(simd), self.constants.drag.get(simd));
        let has_drag = positive(drag).any_true();
        let (pose_stiffness, pose_damping) =
            (forces.pose_stiffness.get(simd), forces.pose_damping.get(simd));
        let pose_lead = self.settings.fractions[1].get(simd) * pose_stiffness
            + pose_damping * environment.dt.recip();
        let resistance = |rate: Wide<S>| {
            let slowing = b * (rate + pose_damping) + 1.0;
            (slowing, slowing + b * b * pose_stiffness)
        };
        let (mut slowing, mut whole) = resistance(damping);
        let (mut fraction, uniform) = (inverse(whole), environment.uniform());

        let rows = self.rows[..self.count].iter_mut().zip(&self.states);
        for (index, (row, state)) in rows.enumerate() {
            let (mut acceleration, mut air) = match forces.sampled.get(index) {
                Some(own) => (own.acceleration.get(simd), own.air.get(simd)),
                None => (Wide3::splat(simd, uniform.acceleration), Wide3::splat(simd, uniform.air)),
            };
            if let Some(own) = forces.mounted.get(index) {
                air = air + own.air.get(simd);
                acceleration = acceleration * forces.felt_gravity.get(simd)
                    + ((own.to_pose.get(simd) - state.moved.get(simd)) * pose_stiffness
                        + own.pose_shift.get(simd) * pose_lead);
            }
            let coast = state.mean_velocity.get(simd) * (h - b);
            let velocity = state.velocity.get(simd) + state.acceleration.get(simd) * (h - b);
            let mut rate = damping;
            if has_drag {
                rate += drag * (velocity - air).length();
                (slowing, whole) = resistance(rate);
                fraction = inverse(whole);
            }
            let pushed = velocity + (acceleration + air * rate) * b;
            let mass = state.mass.get(simd);
            row.coast.set(coast);
            row.shift.set(coast + velocity * b);
            // Past a rope's end nothing is sampled, and nothing may be multiplied by its zero mass.
            row.free.set(((coast * slowing + pushed * b) * fraction).only(positive(mass)));
            row.inertia.set(mass * whole);
        }
    }

    /// Updates the velocities, history and forces from the solved displacements.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S, gravity: Vec3) {
        let h = self.settings.h.get(simd);
        let (per_h, per_b) = (inverse(h), inverse(self.settings.implicit.get(simd)));
        let mut next_shift = Wide3::zero(simd);
        let count = self.count;
        for (row, state) in self.rows[..count].iter_mut().zip(&mut self.states[..count]).rev() {
            let (shift, before) = (row.shift.get(simd), state.velocity.get(simd));
            let velocity = (shift - row.coast.get(simd)) * per_b;
            state.velocity.set(velocity);
            state.mean_velocity.set(shift * per_h);
            state.acceleration.set((velocity - before) * per_h);
            state.moved.add(shift);
            state.load.add(row.tension.get(simd) * h);
            row.span.add(next_shift - shift);
            next_shift = shift;
        }
        for pin in &mut self.pins {
            let (state, mass) = (&mut self.states[pin.row], pin.mass.get(simd));
            state.velocity.blend(positive(mass), pin.velocity.get(simd));
            state.mean_velocity.blend(positive(mass), pin.velocity.get(simd));
            state.acceleration.blend(positive(mass), Wide3::zero(simd));
            pin.force_sum.add((pin.force.get(simd) + Wide3::splat(simd, gravity) * mass) * h);
        }
    }
}
