//! Finds the hinges along each line, and their weights in the shape at rest.

use super::plan::{NO_EDGE, Plan};
use super::points::Indices;
use super::topology::EdgeKind;
use super::tracing::{span_of, tail_of};
use crate::common::lanes::{LANES, Lanes, Wide};
use fearless_simd::prelude::*;
use glam::Vec3;
use std::ops::Range;

/// A kink below this fraction of the edges' length is taken to be rounding error.
const STRAIGHT: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hinge {
    pub(super) at: Indices,
    pub(super) side: Indices,
    /// `ahead` is 0 where there is no hinge.
    pub(super) behind: Lanes,
    pub(super) ahead: Lanes,
    pub(super) aside: Lanes,
    pub(super) rest: Lanes,
    pub(super) compliance: Lanes,
}

#[derive(Clone, Debug)]
pub(super) struct HingeBatch {
    pub(super) rows: Range<usize>,
    pub(super) has_sides: bool,
    pub(super) is_curved: bool,
}

/// The rows of the batches that resist bending.
#[derive(Clone, Debug, Default)]
pub(super) struct Hinges {
    pub(super) rows: Vec<Hinge>,
    pub(super) runs: Vec<HingeBatch>,
    /// The mean stiffness toward side particles. It takes full effect only with short sub-steps.
    pub(super) side_stiffness: f32,
}

impl Hinges {
    pub(super) fn find(&mut self, plan: &Plan) {
        self.rows.clear();
        self.runs.clear();
        let (edges, spare) = (&plan.topology.edges, plan.topology.rest.len() as u32);
        let is_stiff = |half: &u32| *half != NO_EDGE && edges[*half as usize / 2].rigidity > 0.0;
        for batch in &plan.batches {
            if !plan.half_edges[batch.rows.clone()].as_flattened().iter().any(is_stiff) {
                continue;
            }
            let (first, mut before) = (self.rows.len(), [NO_EDGE; LANES]);
            for row in batch.rows.clone() {
                let at = plan.rows[row].at;
                let mut hinge = Hinge { at, side: [spare; LANES], ..Hinge::default() };
                for (lane, (before, after)) in before.iter().zip(&plan.half_edges[row]).enumerate()
                {
                    if is_stiff(before) && is_stiff(after) {
                        hinge.fit(lane, plan, [before ^ 1, *after]);
                    }
                }
                self.rows.push(hinge);
                before = plan.half_edges[row];
            }
            let any = |of: fn(&Hinge) -> Lanes| {
                self.rows[first..].iter().any(|row| of(row).0 != [0.0; LANES])
            };
            let (has_sides, is_curved) = (any(|row| row.aside), any(|row| row.rest));
            self.runs.push(HingeBatch { rows: first..self.rows.len(), has_sides, is_curved });
        }
        let (mut sum, mut count) = (0.0, 0_u32);
        for row in &self.rows {
            for (aside, compliance) in row.aside.0.into_iter().zip(row.compliance.0) {
                count += u32::from(compliance > 0.0);
                sum +=
                    if aside != 0.0 && compliance > 0.0 { aside * aside / compliance } else { 0.0 };
            }
        }
        self.side_stiffness = sum / count.max(1) as f32;
    }
}

impl Hinge {
    /// `half_edges` leave the hinge backward and forward.
    fn fit(&mut self, lane: usize, plan: &Plan, half_edges: [u32; 2]) {
        let edges = &plan.topology.edges;
        let [back, on] = half_edges.map(|half| span_of(edges, half));
        let [a, b] = half_edges.map(|half| &edges[half as usize / 2]);
        let length = (a.rest + b.rest) / 2.0;
        let (mut behind, mut ahead) = (length / a.rest, length / b.rest);
        let mut kink = back * behind + on * ahead;
        let is_bent =
            |kink: Vec3| kink.length_squared() > (STRAIGHT * length) * (STRAIGHT * length);
        if is_bent(kink) {
            let along = on - back;
            let across = |half: u32| span_of(edges, half).reject_from(along);
            let width = |half: u32| across(half).length() / edges[half as usize / 2].rest;
            let others =
                plan.lines.leaving(self.at[lane] as usize).iter().copied().filter(|half| {
                    !half_edges.contains(half)
                        && edges[*half as usize / 2].kind <= EdgeKind::Structural
                });
            if let Some(side) = others.max_by(|a, b| width(*a).total_cmp(&width(*b))) {
                let aside = -kink.dot(across(side)) / across(side).length_squared();
                if !(-4.0..4.0).contains(&aside) {
                    return;
                }
                if aside.abs() > STRAIGHT {
                    kink += span_of(edges, side) * aside;
                    let slide = -kink.dot(along) / along.length_squared();
                    (behind, ahead, kink) = (behind - slide, ahead + slide, kink + along * slide);
                    (self.side[lane], self.aside.0[lane]) = (tail_of(edges, side ^ 1), aside);
                }
            }
        }
        (self.behind.0[lane], self.ahead.0[lane]) = (behind, ahead);
        self.rest.0[lane] = if is_bent(kink) { kink.length() } else { 0.0 };
        self.compliance.0[lane] =
            (2.0 * length / (a.rigidity + b.rigidity) * length * length).min(1e20);
    }

    #[inline(always)]
    pub(super) fn weights<S: Simd>(&self, simd: S) -> [Wide<S>; 4] {
        let (behind, ahead) = (self.behind.get(simd), self.ahead.get(simd));
        let aside = self.aside.get(simd);
        [behind, -(behind + ahead + aside), ahead, aside]
    }
}
