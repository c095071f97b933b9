//! Pins beyond a rope's first particle, by the augmented Lagrangian method: a stiff spring holds
//! each one, on top of the force that it bore in the last pass.

use super::rows::Batch;
use crate::common::lanes::{Wide3, WideSym, only, positive};
use crate::common::min_max::MinMax;
use fearless_simd::prelude::*;
use glam::Vec3;

/// A pin is this many times as stiff as the rope beside it is across its length. With more, `f32`
/// would lose the second beside the first.
const STIFFNESS_RATIO: f32 = 2e4;

impl Batch {
    /// A pin's stored force includes its particle's weight, which the rope does not bear.
    #[inline(always)]
    pub(super) fn warm_start_pins<S: Simd>(&mut self, simd: S, gravity: Vec3) {
        for pin in &mut self.pins {
            let (force, mass) = (pin.force.get(simd), pin.mass.get(simd));
            let was_stepped = positive(mass.at_most(force.length_squared()));
            pin.force.set((force - Wide3::splat(simd, gravity) * mass).only(was_stepped));
        }
    }

    #[inline(always)]
    pub(super) fn add_pins<S: Simd>(&mut self, simd: S) {
        let per_newton = self.settings.impulse_per_newton.get(simd);
        for index in 0..self.pins.len() {
            let row = self.pins[index].row;
            if row == 0 {
                continue;
            }
            let scale = self.stiffness_across(simd, row) + 1.0;
            let pin = &mut self.pins[index];
            let is_pin = positive(pin.mass.get(simd));
            let stiffness = only(is_pin, scale * STIFFNESS_RATIO);
            pin.stiffness.set(stiffness);
            let impulse = (pin.force.get(simd) * -per_newton).only(is_pin);
            self.terms.add_to_particle(row, WideSym::diagonal(stiffness), impulse);
        }
    }
}
