//! The linear solve of whole ropes, as in the articulated-body method (Featherstone, 1983): a sweep
//! from the tip to the root, and a sweep back.
//!
//! The corrections of a segment's two ends obey `s' = s + E x`, where `x` holds its `N` unknowns and
//! `E` its axes. The first sweep carries the energy of all that is beyond the segment as a
//! quadratic in `s'` and `x`, with the blocks `A`, `B` and `C` and the impulses `a` and `c`. With the
//! segment's own stiffness `D` and impulse `d`, and its coupling `M` with the last segment:
//!
//! ```text
//! U = A E + B        H = Eᵀ U + Bᵀ E + C + D        g = Eᵀ a + c + d
//! x = H⁻¹ (g - Uᵀ s + M x_last)
//! A ← A - U H⁻¹ Uᵀ    B ← U H⁻¹ M    C ← -Mᵀ H⁻¹ M    a ← a - U H⁻¹ g    c ← Mᵀ H⁻¹ g
//! ```
//!
//! `H` is factored as `L D Lᵀ`. Without bending, `M`, `B`, `C` and `c` are 0.

#![expect(clippy::needless_range_loop, reason = "the indices are those of the equations")]

use super::rows::Batch;
use crate::common::lanes::{LaneSet, Mask, Wide, Wide3, WideSym, inverse, mask_of, only, positive};
use crate::common::min_max::MinMax;
use crate::common::simd::stage;
use fearless_simd::prelude::*;

/// `f32` cannot resolve a stiffness below this fraction of the largest in the same matrix.
const RESOLUTION: f32 = 5e-7;

/// How far a pass left each lane from its solution.
#[derive(Clone, Copy)]
pub(super) struct Residual<S: Simd> {
    /// The strain that the linear system did not foresee: the worst, and the sum.
    pub(super) worst_strain: Wide<S>,
    pub(super) strain_sum: Wide<S>,
    /// The square of the largest correction.
    pub(super) correction: Wide<S>,
}

impl Batch {
    pub(super) fn solve<S: Simd, const N: usize, const BENDS: bool>(
        &mut self,
        simd: S,
        open: LaneSet,
    ) -> Residual<S> {
        let first = stage!(simd, self.eliminate::<S, N, BENDS>(simd, mask_of(simd, open)));
        stage!(simd, self.substitute::<S, N, BENDS>(simd, first, mask_of(simd, open)))
    }

    /// Adds a particle's inertia and its other terms to `A` and `a`.
    #[inline(always)]
    fn add_particle<S: Simd>(&self, simd: S, index: usize, to: &mut (WideSym<S>, Wide3<S>)) {
        let row = &self.rows[index];
        let inertia = row.inertia.get(simd);
        let impulse = (row.free.get(simd) - row.shift.get(simd)) * inertia;
        *to = (to.0.plus_diagonal(inertia), to.1 + impulse);
        if let Some((stiffness, impulse)) = self.terms.particles.get(index) {
            *to = (to.0 + stiffness.get(simd), to.1 + impulse.get(simd));
        }
    }

    /// The sweep from the tip to the root. Returns the first particle's correction.
    #[inline(always)]
    fn eliminate<S: Simd, const N: usize, const BENDS: bool>(
        &mut self,
        simd: S,
        open: Mask<S>,
    ) -> Wide3<S> {
        let (zero, none) = (Wide::splat(simd, 0.0), Wide3::zero(simd));
        let mut beyond = (WideSym::diagonal(zero), none);
        let (mut b_block, mut c_block, mut c_impulse) = ([none; N], [[zero; N]; N], [zero; N]);
        for index in (0..self.count - 1).rev() {
            self.next_nodes.fetch();
            self.add_particle(simd, index + 1, &mut beyond);
            let (row, factor) = (&self.rows[index], &mut self.factors[index]);
            let (a_block, a_impulse) = beyond;
            let (direction, least) = (row.axes[2].get(simd), a_block.trace() * RESOLUTION);
            factor.pull.set(direction.dot(a_impulse));
            factor.pull_by_shift.set(a_block.apply(direction));

            let (mut u, mut h, mut g) = ([none; N], [[zero; N]; N], [zero; N]);
            let mut m = [[zero; N]; N];
            for i in 0..N {
                let axis = row.axes.get(i).map_or(
                    none,
                    #[inline(always)]
                    |axis| axis.get(simd),
                );
                u[i] = a_block.apply(axis);
                g[i] = axis.dot(a_impulse) + row.impulse[i].get(simd);
                if BENDS {
                    (u[i], g[i]) = (u[i] + b_block[i], g[i] + c_impulse[i]);
                    self.joints[index].pull_by_unknown[i].set(direction.dot(b_block[i]));
                    for j in 0..N {
                        m[i][j] = self.joints[index].coupling[i][j].get(simd);
                    }
                }
                for j in 0..=i {
                    h[i][j] = axis.dot(u[j]);
                    if BENDS {
                        h[i][j] += c_block[i][j];
                    }
                    if BENDS && j < 3 {
                        h[i][j] += row.axes[j].get(simd).dot(b_block[i]);
                    }
                    if N == 4 {
                        let own = self.joints[index].stiffness[i][j].get(simd);
                        h[i][j] += if i == j { own * (1.0 + RESOLUTION) } else { own };
                    }
                }
                if i < 3 {
                    h[i][i] += row.stiffness[i / 2].get(simd) + least;
                }
            }
            if let Some(own) = self.terms.segments.get(index) {
                let own = own.get(simd);
                for i in 0..N.min(3) {
                    for j in 0..=i {
                        h[i][j] += own.entry(i, j);
                    }
                }
            }

            (b_block, c_block, c_impulse) = ([none; N], [[zero; N]; N], [zero; N]);
            // From the determinant, the second pivot's division need not wait for the first's.
            let first = h[0][0].at_least(least);
            let per_second = first / (first * h[1][1] - h[1][0] * h[1][0]).at_least(first * least);
            for i in 0..N {
                let least = if i < 3 {
                    least
                } else {
                    self.joints[index].stiffness[i][i].get(simd) * RESOLUTION
                };
                let per_pivot = if i == 1 { per_second } else { inverse(h[i][i].at_least(least)) };
                for later in i + 1..N {
                    let lower = h[later][i] * per_pivot;
                    factor.unknowns[later].lower[i].set(lower);
                    (u[later], g[later]) = (u[later] - u[i] * lower, g[later] - g[i] * lower);
                    for j in i + 1..=later {
                        h[later][j] -= h[j][i] * lower;
                    }
                    for j in 0..if BENDS { N } else { 0 } {
                        m[later][j] -= m[i][j] * lower;
                    }
                }
                let (by_shift, value) = (u[i] * per_pivot, g[i] * per_pivot);
                factor.unknowns[i].by_shift.set(by_shift);
                factor.unknowns[i].value.set(value);
                beyond = (beyond.0.minus_outer(by_shift, u[i]), beyond.1 - u[i] * value);
                for j in 0..if BENDS { N } else { 0 } {
                    let by_last = m[i][j] * per_pivot;
                    self.joints[index].coupling[i][j].set(by_last);
                    b_block[j] = b_block[j] + u[i] * by_last;
                    c_impulse[j] += m[i][j] * value;
                    for k in 0..=j {
                        c_block[j][k] -= m[i][k] * by_last;
                    }
                }
            }
        }

        self.add_particle(simd, 0, &mut beyond);
        if let Some(pin) = self.pins.last_mut().filter(|pin| pin.row == 0) {
            pin.force.blend(open, beyond.1 * self.settings.newtons.get(simd));
        }
        let is_free = positive(self.rows[0].inertia.get(simd));
        if !is_free.any_true() {
            return none;
        }
        beyond.0.solve(beyond.1, beyond.0.trace() * RESOLUTION).only(is_free)
    }

    /// The sweep back from the root, which corrects `shift` and `tension` in the `open` lanes.
    #[inline(always)]
    fn substitute<S: Simd, const N: usize, const BENDS: bool>(
        &mut self,
        simd: S,
        mut correction: Wide3<S>,
        open: Mask<S>,
    ) -> Residual<S> {
        let (zero, newtons) = (Wide::splat(simd, 0.0), self.settings.newtons.get(simd));
        let viscosity = self.settings.viscosity.get(simd);
        let mut residual = Residual {
            worst_strain: zero,
            strain_sum: zero,
            correction: correction.length_squared(),
        };
        let (rows, mut last) = (&mut self.rows[..self.count], [zero; N]);
        rows[0].shift.add(correction.only(open));
        let mut pins = self.pins.iter_mut().rev().filter(|pin| pin.row > 0).peekable();
        for (index, factor) in self.factors[..rows.len() - 1].iter_mut().enumerate() {
            let [row, next] = &mut rows[index..index + 2] else { break };
            self.next_nodes.fetch();
            let mut x = [zero; N];
            for i in (0..N).rev() {
                let own = &factor.unknowns[i];
                x[i] = own.value.get(simd) - own.by_shift.get(simd).dot(correction);
                for j in 0..if BENDS { N } else { 0 } {
                    x[i] += self.joints[index].coupling[i][j].get(simd) * last[j];
                }
                for later in i + 1..N {
                    x[i] -= factor.unknowns[later].lower[i].get(simd) * x[later];
                }
            }
            let mut tension = factor.pull.get(simd);
            for i in 0..N {
                if i < 3 {
                    correction = correction + row.axes[i].get(simd) * x[i];
                }
                if N == 4 {
                    factor.unknowns[i].value.set(x[i]);
                }
                if BENDS {
                    tension -= self.joints[index].pull_by_unknown[i].get(simd) * x[i];
                }
            }
            tension -= factor.pull_by_shift.get(simd).dot(correction);
            last = x;

            let per_rest = row.per_rest.get(simd);
            let mut strain = (x[0] * x[0] + x[1] * x[1]) * (per_rest * per_rest * 0.5);
            let (mut moves, mut acts) = (open, positive(per_rest));
            if N > 2 {
                // A pin stays where it is, so what its spring gave is left in the segment.
                if let Some(pin) = pins.next_if(|pin| pin.row == index + 1) {
                    let is_pin = positive(pin.mass.get(simd));
                    let change = correction * (pin.stiffness.get(simd) * newtons);
                    pin.force.add(change.only(open));
                    (moves, strain) =
                        (open & !is_pin, strain + only(is_pin, correction.length() * per_rest));
                }
                acts &= positive(row.inertia.get(simd) + next.inertia.get(simd));
            }
            next.shift.add(correction.only(moves));
            if N > 2 {
                let coasting = next.coast.get(simd) - row.coast.get(simd);
                let sliding = next.shift.get(simd) - row.shift.get(simd) - coasting;
                tension -= row.axes[2].get(simd).dot(sliding) * (viscosity * per_rest);
            }
            row.tension.blend(open, only(acts, tension * newtons));
            residual.worst_strain = residual.worst_strain.at_least(strain);
            residual.strain_sum += strain;
            residual.correction = residual.correction.at_least(correction.length_squared());
        }
        residual
    }
}
