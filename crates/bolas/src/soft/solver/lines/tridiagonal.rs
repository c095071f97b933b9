//! The tridiagonal solves along a line, by the Thomas algorithm.
//!
//! With `n_j` the direction of edge j, `w_j` the inverse mass of its first particle and `α_j` its
//! compliance, the impulses `λ` solve this system:
//!
//! ```text
//! (w_j + w_{j+1} + α_j) λ_j - w_j (n_{j-1}·n_j) λ_{j-1} - w_{j+1} (n_j·n_{j+1}) λ_{j+1} = length_j - rest_j
//! ```
//!
//! That system leaves out the geometric stiffness with which a taut line resists being bent, so
//! past `w λ / length = 1/4` it would straighten a kink too far and oscillate. The excess then acts
//! as springs `q` between neighbours' corrections, and a second tridiagonal solve smooths the
//! corrections with them. The same solve gives internal damping.

use super::points::{Indices, MAX_STIFFNESS_RATIO, Points, gather, scatter};
use super::substep::Substep;
use crate::common::lanes::{Lanes, Lanes3, Quad, Wide, Wide3, lanes_in, set_of};
use crate::common::min_max::MinMax;
use crate::common::simd::prefetch_beyond;
use fearless_simd::prelude::*;
use glam::Vec3;

/// Up to this stiffness ratio, `w λ / length`, corrections need no smoothing.
const STABLE_STIFFNESS_RATIO: f32 = 0.5 * MAX_STIFFNESS_RATIO;
/// Keeps the pivots of a straight line between two pins clear of rounding.
const MIN_COMPLIANCE: f32 = 1e-6;
/// A rigid edge is a spring on which the whole island would ring at this many radians a second.
const RIGID_RATE: f32 = 2000.0;

/// The data of a row that lasts for one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineRow {
    pub(super) at: Indices,
    /// The edge when the step began.
    pub(super) span: Lanes3,
    /// The rest length. It is 0 where there is no edge, or none that could move anything.
    pub(super) rest: Lanes,
    pub(super) compliance: Lanes,
}

/// A row during one solve.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Work {
    /// The displacement or velocity that the solve corrects, and the inverse mass.
    pub(super) value: Lanes3,
    pub(super) inverse_mass: Lanes,
    /// First the edge's direction, and then its impulse on this row's particle.
    pub(super) edge_impulse: Lanes3,
    /// First the inverse of the length, and then `q`.
    pub(super) spring: Lanes,
    /// `λ_j = lone_j + carried_{j+1} λ_{j+1}`.
    pub(super) rhs: Lanes,
    pub(super) factor: Lanes,
}

/// A row's correction, as `base + factor * (the correction of the row before)`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Smoothing {
    pub(super) base: Lanes3,
    pub(super) factor: Lanes,
}

/// An edge's extension per impulse is `rigid + per_compliance * compliance`.
#[derive(Clone, Copy)]
pub(super) struct EdgeCompliance {
    pub(super) rigid: f32,
    pub(super) per_compliance: f32,
}

impl EdgeCompliance {
    pub(super) fn new(points: &Points, now: &Substep<'_>) -> Self {
        let rate = RIGID_RATE * now.h;
        let rigid = (points.total_mass * rate * rate).recip();
        Self { rigid, per_compliance: now.impulse_per_newton.recip() }
    }
}

/// Forward elimination.
#[inline(always)]
pub(super) fn eliminate<S: Simd>(
    simd: S,
    rows: &[LineRow],
    work: &mut [Work],
    moved: &[Quad],
    edge_compliance: EdgeCompliance,
) {
    let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
    let origin = Wide3::splat(simd, Vec3::ZERO);
    let (mut here, mut inverse_mass) = gather(simd, moved, &rows[0].at);
    let (mut last_direction, mut last_inverse, mut last_rhs) = (origin, zero, zero);
    for (pair, work) in rows.windows(2).zip(work.iter_mut()) {
        let (row, (next, next_inverse_mass)) = (&pair[0], gather(simd, moved, &pair[1].at));
        prefetch_beyond(row);
        let mut span = row.span.get(simd) + (next - here);
        // Coincident particles part along x.
        span.x += 1e-18;
        let (length, rest) = (span.length(), row.rest.get(simd));
        let per_length = one / length;
        let direction = span * per_length;
        let coupling = inverse_mass * direction.dot(last_direction);
        let compliance =
            row.compliance.get(simd) * edge_compliance.per_compliance + edge_compliance.rigid;
        let diagonal = (inverse_mass + next_inverse_mass) * (1.0 + MIN_COMPLIANCE) + compliance;
        let acts = rest.simd_gt(zero).select(one, zero);
        let inverse = acts / (diagonal - coupling * coupling * last_inverse);
        let rhs = ((length - rest) + coupling * last_rhs) * inverse;
        work.value.set(here);
        work.inverse_mass.set(inverse_mass);
        work.edge_impulse.set(direction);
        work.spring.set(per_length);
        work.rhs.set(rhs);
        work.factor.set(coupling * last_inverse);
        (here, inverse_mass) = (next, next_inverse_mass);
        (last_direction, last_inverse, last_rhs) = (direction, inverse, rhs);
    }
    let last = &mut work[rows.len() - 1];
    *last = Work::default();
    last.value.set(here);
    last.inverse_mass.set(inverse_mass);
}

/// Back substitution, which moves the particles. Returns whether the corrections should be smoothed
/// instead.
#[inline(always)]
pub(super) fn substitute<S: Simd>(
    simd: S,
    rows: &[LineRow],
    loads: &mut [Lanes],
    work: &mut [Work],
    points: &mut Points,
    (share, scales_masses): (f32, bool),
) -> bool {
    let (zero, origin) = (Wide::splat(simd, 0.0), Wide3::splat(simd, Vec3::ZERO));
    let (mut passed_back, mut next_impulse, mut is_taut) = (zero, origin, false);
    let count = rows.len();
    let (loads, work) = (&mut loads[..count], &mut work[..count]);
    for index in (1..count).rev() {
        let (value, next_inverse_mass) =
            (work[index].value.get(simd), work[index].inverse_mass.get(simd));
        let (next_at, edge) = (rows[index].at, &mut work[index - 1]);
        let impulse = edge.rhs.get(simd) + passed_back;
        let edge_impulse = edge.edge_impulse.get(simd) * impulse;
        scatter(
            &mut points.moved,
            &next_at,
            value + (next_impulse - edge_impulse) * next_inverse_mass,
            next_inverse_mass,
        );

        let (row, load) = (&rows[index - 1], &mut loads[index - 1]);
        load.set(load.get(simd) + impulse * share);
        let geometric_stiffness = impulse.abs() * edge.spring.get(simd);
        let inverse_mass = edge.inverse_mass.get(simd).at_least(next_inverse_mass);
        let strained =
            (geometric_stiffness * inverse_mass).simd_gt(Wide::splat(simd, STABLE_STIFFNESS_RATIO));
        let mut spring = zero;
        if strained.any_true() {
            spring = strained.select(
                geometric_stiffness - Wide::splat(simd, STABLE_STIFFNESS_RATIO) / inverse_mass,
                zero,
            );
            let needs = geometric_stiffness.to_array();
            for lane in lanes_in(set_of(strained)).filter(|_| scales_masses) {
                points.request_mass_scaling(row.at[lane] as usize, needs[lane]);
                points.request_mass_scaling(next_at[lane] as usize, needs[lane]);
            }
            is_taut = true;
        }
        edge.edge_impulse.set(edge_impulse);
        edge.spring.set(spring);
        (passed_back, next_impulse) = (edge.factor.get(simd) * impulse, edge_impulse);
    }
    let (value, inverse_mass) = (work[0].value.get(simd), work[0].inverse_mass.get(simd));
    scatter(&mut points.moved, &rows[0].at, value + next_impulse * inverse_mass, inverse_mass);
    is_taut
}

/// Solves `d_j = w_j (f_j - f_{j-1})` with `f_j = pull_j + q_j (d_{j+1} - d_j)`, and adds the
/// corrections `d` to the values. It leaves them in `base` too.
#[inline(always)]
pub(super) fn smooth<S: Simd>(
    simd: S,
    rows: &[LineRow],
    work: &[Work],
    smoothing: &mut [Smoothing],
    out: &mut [Quad],
) {
    let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
    let origin = Wide3::splat(simd, Vec3::ZERO);
    let (work, smoothing) = (&work[..rows.len()], &mut smoothing[..rows.len()]);
    // The rest of the line beyond a particle pulls it with `beyond - stiffness * d`.
    let (mut beyond, mut stiffness) = (origin, zero);
    for index in (0..rows.len()).rev() {
        let (edge_impulse, spring) = match index.checked_sub(1) {
            Some(before) => (work[before].edge_impulse.get(simd), work[before].spring.get(simd)),
            None => (origin, zero),
        };
        let inverse_mass = work[index].inverse_mass.get(simd);
        let diagonal = one + inverse_mass * stiffness;
        let fraction = one / (diagonal + inverse_mass * spring);
        let base = (beyond - edge_impulse) * (inverse_mass * fraction);
        smoothing[index].base.set(base);
        smoothing[index].factor.set(inverse_mass * spring * fraction);
        (beyond, stiffness) = (edge_impulse + base * spring, spring * diagonal * fraction);
    }
    let mut correction = origin;
    for ((row, work), smooth) in rows.iter().zip(work).zip(smoothing) {
        correction = smooth.base.get(simd) + correction * smooth.factor.get(simd);
        smooth.base.set(correction);
        scatter(out, &row.at, work.value.get(simd) + correction, work.inverse_mass.get(simd));
    }
}
