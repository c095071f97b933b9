//! Resistance to bending, along whole lines.
//!
//! Where two edges of a line meet, the energy is `½ k (|v| - rest)²`, with the kink
//!
//! ```text
//! v = behind (x_{j-1} - x_j) + ahead (x_{j+1} - x_j) + aside (x_side - x_j)
//! ```
//!
//! The side particle cancels a turn within the surface, so a line that is not straight feels only
//! the cloth's own curvature. A line's kinks make one pentadiagonal system, so any stiffness is
//! stable.

use super::hinges::{Hinge, HingeBatch, Hinges};
use super::plan::Plan;
use super::points::{Indices, Points, gather, scatter, scatter_add};
use super::substep::Substep;
use crate::common::lanes::{Lanes, Lanes3, Wide, Wide3, lanes_in, positive, set_of};
use crate::common::min_max::MinMax;
use crate::common::simd::stage;
use fearless_simd::prelude::*;
use glam::Vec3;

/// Keeps the pivots clear of rounding.
const MIN_COMPLIANCE: f32 = 1e-6;
/// Lines share side particles, but are solved independently. So a batch with side particles is
/// under-relaxed: it multiplies every inverse mass by this factor, and a side particle's twice.
const UNDER_RELAXATION: f32 = 2.0;
/// In such a batch, a hinge's compliance is at least this fraction of its inverse mass. The hinges
/// of a sliver are far stiffer than the sub-steps allow for, and would keep it shaking.
const MIN_SIDE_COMPLIANCE: f32 = 0.03;

/// A row during one solve: `λ_j = lone_j - first_{j+1} λ_{j+1} - second_{j+2} λ_{j+2}`.
#[derive(Clone, Copy, Debug, Default)]
struct Work {
    moved: Lanes3,
    inverse_mass: Lanes,
    side_inverse_mass: Lanes,
    rhs: Lanes3,
    first: Lanes,
    second: Lanes,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bending {
    /// Each hinge's kink when the step began.
    kinks: Vec<Lanes3>,
    work: Vec<Work>,
}

impl Bending {
    #[inline(always)]
    pub(super) fn begin<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        hinges: &Hinges,
        points: &Points,
    ) {
        let places = &points.places;
        self.kinks.resize(hinges.rows.len(), Lanes3::default());
        self.work.resize(plan.longest_batch, Work::default());
        for run in &hinges.runs {
            let rows = &hinges.rows[run.rows.clone()];
            debug_assert!((2..=plan.longest_batch).contains(&rows.len()));
            let (mut before, mut here) =
                (gather(simd, places, &rows[0].at).0, gather(simd, places, &rows[1].at).0);
            for (pair, kept) in rows[1..].windows(2).zip(&mut self.kinks[run.rows.start + 1..]) {
                let next = gather(simd, places, &pair[1].at).0;
                let [behind, _, ahead, aside] = pair[0].weights(simd);
                let mut kink = (before - here) * behind + (next - here) * ahead;
                if run.has_sides {
                    kink = kink + (gather(simd, places, &pair[0].side).0 - here) * aside;
                }
                kept.set(kink);
                (before, here) = (here, next);
            }
        }
    }

    pub(super) fn solve<S: Simd>(
        &mut self,
        simd: S,
        hinges: &Hinges,
        points: &mut Points,
        now: &Substep<'_>,
    ) {
        for run in &hinges.runs {
            let rows = &hinges.rows[run.rows.clone()];
            stage!(simd, self.eliminate(simd, run, rows, points, now.impulse_per_newton.recip()));
            stage!(simd, self.substitute(simd, run, rows, points, now.share));
        }
    }

    #[inline(always)]
    fn eliminate<S: Simd>(
        &mut self,
        simd: S,
        run: &HingeBatch,
        rows: &[Hinge],
        points: &Points,
        softness: f32,
    ) {
        let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        let origin = Wide3::splat(simd, Vec3::ZERO);
        let relaxation = if run.has_sides { UNDER_RELAXATION } else { 1.0 };
        let least = if run.has_sides { MIN_SIDE_COMPLIANCE } else { 0.0 };
        let (work, kinks) = (&mut self.work[..rows.len()], &self.kinks[run.rows.clone()]);
        let mut before = gather(simd, &points.moved, &rows[0].at);
        let mut here = gather(simd, &points.moved, &rows[1].at);
        work[0] = Work::default();
        work[0].moved.set(before.0);
        work[0].inverse_mass.set(before.1);
        // Each array holds the value for the last row, and for the one before it.
        let (mut inverses, mut excesses, mut aheads) = ([zero; 2], [origin; 2], [zero; 2]);
        let (mut last_own, mut last_first) = (zero, zero);
        for index in 1..rows.len() - 1 {
            let (row, work) = (&rows[index], &mut work[index]);
            let next = gather(simd, &points.moved, &rows[index + 1].at);
            let [behind, own, ahead, aside] = row.weights(simd);
            let mut kink =
                kinks[index].get(simd) + (before.0 - here.0) * behind + (next.0 - here.0) * ahead;
            let (on_before, on_here) = (behind * before.1 * relaxation, own * here.1 * relaxation);
            let mut diagonal =
                on_before * behind + on_here * own + ahead * ahead * next.1 * relaxation;
            if run.has_sides {
                let (side, inverse_mass) = gather(simd, &points.moved, &row.side);
                kink = kink + (side - here.0) * aside;
                diagonal += aside * aside * inverse_mass * (UNDER_RELAXATION * UNDER_RELAXATION);
                work.side_inverse_mass.set(inverse_mass);
            }
            if run.is_curved {
                kink = kink * (one - row.rest.get(simd) / (kink.length() + 1e-20));
            }
            let acts = diagonal.simd_gt(zero);
            let compliance = (row.compliance.get(simd) * softness).at_least(diagonal * least);
            diagonal = diagonal * (1.0 + MIN_COMPLIANCE) + compliance;
            let two_back = on_before * aheads[1];
            let one_back = on_before * last_own + on_here * aheads[0] - two_back * last_first;
            let (first, second) = (one_back * inverses[0], two_back * inverses[1]);
            let pivot = (diagonal - second * two_back - first * one_back)
                .at_least(diagonal * MIN_COMPLIANCE);
            let inverse = acts.select(one / pivot, zero);
            let excess = kink - excesses[0] * first - excesses[1] * second;
            work.moved.set(here.0);
            work.inverse_mass.set(here.1);
            work.rhs.set(excess * inverse);
            work.first.set(first);
            work.second.set(second);
            (inverses, excesses) = ([inverse, inverses[0]], [excess, excesses[0]]);
            (aheads, last_own, last_first) = ([ahead, aheads[0]], own, first);
            (before, here) = (here, next);
        }
        let last = &mut work[rows.len() - 1];
        *last = Work::default();
        last.moved.set(here.0);
        last.inverse_mass.set(here.1);
    }

    #[inline(always)]
    fn substitute<S: Simd>(
        &mut self,
        simd: S,
        run: &HingeBatch,
        rows: &[Hinge],
        points: &mut Points,
        share: f32,
    ) {
        let (zero, origin) = (Wide::splat(simd, 0.0), Wide3::splat(simd, Vec3::ZERO));
        let work = &mut self.work[..rows.len()];
        // `taken` is what later rows subtract from the next two impulses, and `put` is what they
        // apply to the next two particles.
        let (mut taken, mut put) = ([origin; 2], [origin; 2]);
        for index in (0..=rows.len()).rev() {
            let mut on_particle = put[0];
            if let Some(hinge) = index.checked_sub(1) {
                let (work, [behind, own, ahead, _]) = (&mut work[hinge], rows[hinge].weights(simd));
                let impulse = work.rhs.get(simd) - taken[0];
                taken =
                    [taken[1] + impulse * work.first.get(simd), impulse * work.second.get(simd)];
                on_particle = on_particle - impulse * ahead;
                put = [put[1] - impulse * own, origin - impulse * behind];
                work.rhs.set(impulse);
            }
            let Some(row) = rows.get(index) else { continue };
            let (moved, inverse_mass) =
                (work[index].moved.get(simd), work[index].inverse_mass.get(simd));
            scatter(&mut points.moved, &row.at, moved + on_particle * inverse_mass, inverse_mass);
            if inverse_mass.simd_eq(zero).any_true() {
                add_pin_impulses(points, &row.at, inverse_mass, on_particle * (zero + share));
            }
        }
        for (row, work) in rows.iter().zip(work).filter(|_| run.has_sides) {
            let (impulse, inverse_mass) =
                (work.rhs.get(simd) * -row.aside.get(simd), work.side_inverse_mass.get(simd));
            scatter_add(simd, &mut points.moved, &row.side, impulse * inverse_mass);
            if inverse_mass.simd_eq(zero).any_true() {
                add_pin_impulses(points, &row.side, inverse_mass, impulse * (zero + share));
            }
        }
    }
}

#[inline(always)]
fn add_pin_impulses<S: Simd>(
    points: &mut Points,
    at: &Indices,
    inverse_mass: Wide<S>,
    impulses: Wide3<S>,
) {
    let mut kept = Lanes3::default();
    kept.set(impulses);
    for lane in lanes_in(set_of(!positive(inverse_mass) & positive(impulses.length_squared()))) {
        points.pin_impulses[at[lane] as usize] += kept.lane(lane);
    }
}
