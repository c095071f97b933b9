//! The stretch constraints, which restore the lengths along whole lines.

use super::buckling::BuckledEdge;
use super::plan::{NO_EDGE, Plan};
use super::points::{Points, gather};
use super::substep::Substep;
use super::topology::EdgeKind;
use super::tridiagonal::{EdgeCompliance, LineRow, Smoothing, Work, eliminate, smooth, substitute};
use crate::common::lanes::{LANES, Lanes, Wide, Wide3, lanes_in, only, set_of};
use crate::common::min_max::MinMax;
use crate::common::simd::stage;
use crate::soft::model::Reel;
use fearless_simd::prelude::*;
use glam::Vec3;

/// The strain that a step left in the edges, beyond what their compliance explains.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strain {
    pub(super) mean: f32,
    pub(super) worst: f32,
    /// The most that an edge turned, in radians.
    pub(super) turn: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stretch {
    rows: Vec<LineRow>,
    /// The sum of each row's impulses so far. They are stored apart from the rows, since a step
    /// ends by reading them in any order.
    loads: Vec<Lanes>,
    /// The row and lane of each pin with an edge that acts, in order.
    pins: Vec<(usize, usize)>,
    /// The slot, first rest length and winch of each edge that is being reeled.
    pub(super) winches: Vec<(usize, f32, Reel)>,
    pub(super) buckled: Vec<BuckledEdge>,
    work: Vec<Work>,
    smoothing: Vec<Smoothing>,
}

/// Changes the rest length of the edge in a slot, unless that edge does not act.
#[inline]
fn set_length(rows: &mut [LineRow], slot: usize, length: f32) {
    let kept = &mut rows[slot / LANES].rest.0[slot % LANES];
    *kept = if *kept > 0.0 { length } else { 0.0 };
}

impl Stretch {
    /// Returns the most that an elastic edge's length is, as a multiple of its rest length.
    #[inline(always)]
    pub(super) fn begin<S: Simd>(&mut self, simd: S, plan: &Plan, points: &Points) -> f32 {
        self.rows.resize(plan.rows.len(), LineRow::default());
        self.loads.clear();
        self.loads.resize(self.rows.len(), Lanes::default());
        self.work.resize(plan.longest_batch, Work::default());
        self.smoothing.resize(plan.longest_batch, Smoothing::default());
        self.pins.clear();
        let zero = Wide::splat(simd, 0.0);
        let mut extension = zero + 1.0;
        for batch in plan.batches.iter().filter(|batch| batch.kind != EdgeKind::Triangle) {
            let first = &plan.rows[batch.rows.start];
            let (mut here, mut acted) = (points.origins(simd, &first.at), zero.simd_gt(zero));
            for index in batch.rows.clone() {
                let (row, plan_row) = (&mut self.rows[index], &plan.rows[index]);
                let next = points.origins(simd, &plan.rows.get(index + 1).unwrap_or(plan_row).at);
                let rest = plan_row.rest.get(simd);
                let acts =
                    rest.simd_gt(zero) & (here.inverse_mass + next.inverse_mass).simd_gt(zero);
                (row.at, row.compliance) = (plan_row.at, plan_row.compliance);
                row.span.set(Wide3::select(acts, here.to(next), Wide3::splat(simd, Vec3::X)));
                row.rest.set(acts.select(rest, zero));
                if plan.is_elastic {
                    extension = extension.at_least(only(acts, here.to(next).length() / rest));
                }
                let pins = set_of(here.inverse_mass.simd_eq(zero) & (acts | acted));
                self.pins.extend(lanes_in(pins).map(|lane| (index, lane)));
                (here, acted) = (next, acts);
            }
        }
        extension.greatest()
    }

    /// Solves the lines of diagonals, or else all the others.
    pub(super) fn solve<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        points: &mut Points,
        now: &Substep<'_>,
        diagonals: bool,
    ) {
        for &(slot, rest, reel) in &self.winches {
            set_length(&mut self.rows, slot, rest + reel.planned(now.fractions[1]));
        }
        if !diagonals {
            self.buckle(points, now.h);
        }
        debug_assert!(self.rows.len() == plan.rows.len() && self.pins.is_sorted());
        let compliance = EdgeCompliance::new(points, now);
        let is_due =
            |kind| if diagonals { kind == EdgeKind::Diagonal } else { kind > EdgeKind::Triangle };
        for batch in plan.batches.iter().filter(|batch| is_due(batch.kind)) {
            let (rows, loads) =
                (&self.rows[batch.rows.clone()], &mut self.loads[batch.rows.clone()]);
            let work = &mut self.work[..rows.len()];
            stage!(simd, eliminate(simd, rows, work, &points.moved, compliance));
            let is_taut =
                stage!(simd, substitute(simd, rows, loads, work, points, (now.share, !diagonals)));
            if is_taut {
                stage!(simd, smooth(simd, rows, work, &mut self.smoothing, &mut points.moved));
            }
            self.add_pin_impulses(batch.rows.clone(), points, is_taut, now.share);
        }
    }

    /// Lets the buckled edges take the lengths that they have now, and straighten for `h` seconds.
    pub(super) fn buckle(&mut self, points: &Points, h: f32) {
        for edge in &self.buckled {
            set_length(&mut self.rows, edge.slot, edge.length(points, h));
        }
    }

    /// Internal damping for the whole step: dashpots between neighbours, solved implicitly.
    pub(super) fn damp<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        points: &mut Points,
        now: &Substep<'_>,
    ) {
        let dt = now.environment.dt;
        for batch in
            plan.batches.iter().filter(|batch| batch.is_viscous && batch.kind != EdgeKind::Triangle)
        {
            let (rows, plan_rows) =
                (&self.rows[batch.rows.clone()], &plan.rows[batch.rows.clone()]);
            let work = &mut self.work[..rows.len()];
            stage!(simd, {
                let mut next = Wide3::splat(simd, Vec3::ZERO);
                for (plan_row, work) in plan_rows.iter().zip(work.iter_mut()).rev() {
                    let (velocity, inverse_mass) = gather(simd, &points.velocities, &plan_row.at);
                    let spring = plan_row.viscosity.get(simd) * (dt / points.unit);
                    work.value.set(velocity);
                    work.inverse_mass.set(inverse_mass);
                    work.edge_impulse.set((next - velocity) * spring);
                    work.spring.set(spring);
                    next = velocity;
                }
                smooth(simd, rows, work, &mut self.smoothing, &mut points.velocities);
            });
            self.add_pin_impulses(batch.rows.clone(), points, true, now.h);
        }
    }

    /// Adds the impulses of the last solve to the pins in its rows.
    fn add_pin_impulses(
        &self,
        rows: std::ops::Range<usize>,
        points: &mut Points,
        was_smoothed: bool,
        scale: f32,
    ) {
        let pins = &self.pins[self.pins.partition_point(|pin| pin.0 < rows.start)..];
        for &(row, lane) in pins.iter().take_while(|pin| pin.0 < rows.end) {
            let index = row - rows.start;
            let through = |edge: usize, neighbour: usize, sign: f32| {
                let work = &self.work[edge];
                let spring = if was_smoothed { work.spring.0[lane] } else { 0.0 };
                let correction = if spring > 0.0 {
                    self.smoothing[neighbour].base.lane(lane)
                } else {
                    Vec3::ZERO
                };
                work.edge_impulse.lane(lane) * sign + correction * spring
            };
            let behind = if index > 0 { through(index - 1, index - 1, -1.0) } else { Vec3::ZERO };
            points.pin_impulses[self.rows[row].at[lane] as usize] +=
                (through(index, index + 1, 1.0) + behind) * scale;
        }
    }

    /// The sum of an edge's impulses over the step.
    #[inline]
    pub(super) fn load(&self, slot: u32) -> f32 {
        let slot = slot as usize;
        if slot == NO_EDGE as usize { 0.0 } else { self.loads[slot / LANES].0[slot % LANES] }
    }

    #[inline(always)]
    pub(super) fn measure<S: Simd>(
        &self,
        simd: S,
        plan: &Plan,
        points: &Points,
        now: &Substep<'_>,
    ) -> Strain {
        let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        let (mut sum, mut count, mut worst, mut turn) = (zero, zero, zero, zero);
        let newtons = now.h / now.environment.dt / now.impulse_per_newton;
        for batch in plan.batches.iter().filter(|batch| batch.kind > EdgeKind::Triangle) {
            let mut next = Wide3::splat(simd, Vec3::ZERO);
            let loads = &self.loads[batch.rows.clone()];
            for (row, load) in self.rows[batch.rows.clone()].iter().zip(loads).rev() {
                let (moved, rest) = (gather(simd, &points.moved, &row.at).0, row.rest.get(simd));
                let (change, acts) = (next - moved, rest.simd_gt(zero));
                let per_rest = acts.select(one / rest, zero);
                // The load is a mean over the step, so it explains an extension only roughly.
                let elastic = (row.compliance.get(simd) * load.get(simd) * newtons).abs();
                let extension = ((row.span.get(simd) + change).length() - rest).abs();
                let strain = (extension - elastic * 1.5).at_least(zero) * per_rest;
                (sum, count) = (sum + strain, count + acts.select(one, zero));
                worst = worst.at_least(strain);
                turn = turn.at_least(change.dot(change) * (per_rest * per_rest));
                next = moved;
            }
        }
        let total = |wide: Wide<S>| wide.to_array().iter().sum::<f32>();
        let most = |wide: Wide<S>| wide.to_array().into_iter().fold(0.0, f32::max);
        let mean = total(sum) / total(count).max(1.0);
        Strain { mean, worst: most(worst), turn: most(turn).sqrt() }
    }
}
