//! The stretch constraints of triangle meshes, which are solved eight edges at a time.
//!
//! Such a mesh has no straight lines to solve whole. If its edges also resisted squeezing, it could
//! bend only along them, and would stand like card. So an edge is hard when it is pulled and soft
//! when it is squeezed, which stands for wrinkles that are finer than the mesh.

use super::edge_plan::{EdgePlan, EdgeRow};
use super::points::{MAX_STIFFNESS_RATIO, Points, gather, scatter};
use super::stretch::Strain;
use super::substep::Substep;
use super::tridiagonal::EdgeCompliance;
use crate::common::lanes::{
    LANES, Lanes, Lanes3, Quad, Wide, Wide3, inverse, lanes_in, only, positive, set_of,
};
use crate::common::min_max::MinMax;
use fearless_simd::prelude::*;

/// Masses are scaled up until a sub-step finds an edge too long by no more than this fraction.
const MAX_STRAIN: f32 = 0.05;

/// The data of a row that lasts for one step.
#[derive(Clone, Copy, Debug, Default)]
struct Work {
    /// The edge when the step began.
    span: Lanes3,
    /// The sum of its impulses so far.
    load: Lanes,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Edges {
    pub(super) plan: EdgePlan,
    work: Vec<Work>,
}

/// Adds the reaction of each edge's impulse on its first particle to whichever end is a pin.
#[inline(always)]
fn add_pin_impulses<S: Simd>(
    points: &mut Points,
    row: &EdgeRow,
    inverse_masses: [Wide<S>; 2],
    impulse: Wide3<S>,
) {
    let simd = impulse.x.simd;
    let pinned =
        !positive(inverse_masses[0].at_most(inverse_masses[1])) & positive(row.rest.get(simd));
    if pinned.any_true() {
        let mut impulses = Lanes3::default();
        impulses.set(impulse);
        for lane in lanes_in(set_of(pinned)) {
            for (ends, sign) in row.ends.iter().zip([1.0, -1.0]) {
                points.pin_impulses[ends[lane] as usize] += impulses.lane(lane) * sign;
            }
        }
    }
}

impl Edges {
    #[inline(always)]
    pub(super) fn begin<S: Simd>(&mut self, simd: S, points: &Points) {
        self.work.resize(self.plan.rows.len(), Work::default());
        for (row, work) in self.plan.rows.iter().zip(&mut self.work) {
            let [a, b] = &row.ends;
            work.span.set(gather(simd, &points.places, b).0 - gather(simd, &points.places, a).0);
            work.load = Lanes::default();
        }
    }

    /// Internal damping for the whole step: a dashpot beside each edge, solved implicitly.
    #[inline(always)]
    pub(super) fn damp<S: Simd>(&self, simd: S, points: &mut Points, now: &Substep<'_>) {
        for row in &self.plan.rows {
            let spring = row.viscosity.get(simd) * (now.environment.dt / points.unit);
            if !positive(spring).any_true() {
                continue;
            }
            let (a, wa) = gather(simd, &points.velocities, &row.ends[0]);
            let (b, wb) = gather(simd, &points.velocities, &row.ends[1]);
            let impulse = (b - a) * (spring / (spring * (wa + wb) + 1.0));
            scatter(&mut points.velocities, &row.ends[0], a + impulse * wa, wa);
            scatter(&mut points.velocities, &row.ends[1], b - impulse * wb, wb);
            add_pin_impulses(points, row, [wa, wb], impulse * Wide::splat(simd, now.h));
        }
    }

    #[inline(always)]
    pub(super) fn solve<S: Simd>(&mut self, simd: S, points: &mut Points, now: &Substep<'_>) {
        let EdgeCompliance { rigid, per_compliance } = EdgeCompliance::new(points, now);
        for (row, work) in self.plan.rows.iter().zip(&mut self.work) {
            let moved: &mut [Quad] = &mut points.moved;
            let ((a, wa), (b, wb)) =
                (gather(simd, moved, &row.ends[0]), gather(simd, moved, &row.ends[1]));
            let span = work.span.get(simd) + (b - a);
            let (length, inverse_mass) = (span.length() + 1e-18, wa + wb);
            let extension = length - row.rest.get(simd);
            let [pulled, squeezed] = &row.compliance;
            let compliance = positive(extension).select(pulled.get(simd), squeezed.get(simd));
            let resistance = inverse_mass + (compliance * per_compliance + rigid);
            let per_length = only(positive(inverse_mass), extension / (resistance * length));
            scatter(moved, &row.ends[0], a + span * (per_length * wa), wa);
            scatter(moved, &row.ends[1], b - span * (per_length * wb), wb);
            let impulse = per_length * length;
            work.load.add(impulse);

            let need = impulse * row.per_size.get(simd) * (MAX_STIFFNESS_RATIO / MAX_STRAIN);
            let is_loaded = positive(need * wa.at_least(wb) - 0.5 * MAX_STIFFNESS_RATIO);
            if is_loaded.any_true() {
                let need = need.to_array();
                for lane in lanes_in(set_of(is_loaded)) {
                    points.request_mass_scaling(row.ends[0][lane] as usize, need[lane]);
                    points.request_mass_scaling(row.ends[1][lane] as usize, need[lane]);
                }
            }
        }
    }

    /// Hands the step's impulses to the pins, and measures the strain that is left.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(
        &self,
        simd: S,
        points: &mut Points,
        now: &Substep<'_>,
    ) -> Strain {
        let zero = Wide::splat(simd, 0.0);
        let (mut sum, mut worst, mut turn) = (zero, zero, zero);
        let newtons = now.h / now.environment.dt / now.impulse_per_newton;
        for (row, work) in self.plan.rows.iter().zip(&self.work) {
            let (a, wa) = gather(simd, &points.moved, &row.ends[0]);
            let (b, wb) = gather(simd, &points.moved, &row.ends[1]);
            let (span, load) = (work.span.get(simd) + (b - a), work.load.get(simd));
            let (length, per_size) =
                (span.length(), only(positive(wa + wb), row.per_size.get(simd)));
            let elastic = (row.compliance[0].get(simd) * load * newtons).abs();
            let strain = (length - row.rest.get(simd) - elastic).at_least(zero) * per_size;
            (sum, worst) = (sum + strain, worst.at_least(strain));
            turn = turn.at_least((b - a).length_squared() * (per_size * per_size));
            add_pin_impulses(points, row, [wa, wb], span * (load * inverse(length + 1e-18)));
        }
        let mean = sum.reduce_sum() / self.plan.count.max(1) as f32;
        Strain { mean, worst: worst.greatest(), turn: turn.greatest().sqrt() }
    }

    /// The sum of an edge's impulses over the step, if it is the edge of a triangle.
    #[inline]
    pub(super) fn load(&self, edge: usize) -> Option<f32> {
        let slot = *self.plan.slots.get(edge)? as usize;
        Some(self.work.get(slot / LANES)?.load.0[slot % LANES])
    }
}
