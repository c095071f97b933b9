//! Packs the edges of triangles into rows of eight that share no particle.
//!
//! The rows are in order of distance from the pins, so one sweep carries a pull far into the cloth.

use super::plan::{NO_EDGE, Plan};
use super::points::Indices;
use super::topology::EdgeKind;
use crate::common::lanes::{LANES, Lanes};

/// An edge may go this many rows past the first that has room.
const WINDOW: u32 = 48;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EdgeRow {
    pub(super) ends: [Indices; 2],
    /// The rest length, or 0 where there is no edge.
    pub(super) rest: Lanes,
    /// Extension per newton when it is pulled, and when it is squeezed.
    pub(super) compliance: [Lanes; 2],
    pub(super) viscosity: Lanes,
    /// The reciprocal of the length by which its extension is judged. That is at least the usual
    /// edge's, so that a sliver does not set the pace.
    pub(super) per_size: Lanes,
}

#[derive(Clone, Debug, Default)]
pub(super) struct EdgePlan {
    pub(super) rows: Vec<EdgeRow>,
    /// For each edge, its row times [`LANES`] plus its lane.
    pub(super) slots: Vec<u32>,
    pub(super) count: usize,
    filled: Vec<u8>,
    /// For each particle, a row and a mask of the rows from there on that hold it.
    used: Vec<(u32, u64)>,
}

impl EdgePlan {
    /// `order` has every particle, from the pins outward.
    pub(super) fn pack(&mut self, plan: &Plan, order: &[usize]) {
        let (edges, spare) = (&plan.topology.edges, plan.topology.rest.len() as u32);
        let loose = edges.iter().filter(|edge| edge.kind == EdgeKind::Triangle);
        self.count = loose.clone().count();
        self.rows.clear();
        self.slots.clear();
        if self.count == 0 {
            return;
        }
        let size = loose.map(|edge| edge.rest).sum::<f32>() / self.count as f32;
        self.slots.resize(edges.len(), NO_EDGE);
        self.filled.clear();
        self.used.clear();
        self.used.resize(spare as usize, (0, 0));
        let (mut first, mut full) = (0_u32, 0_u64);
        for &half in order.iter().flat_map(|&particle| plan.lines.leaving(particle)) {
            let (index, edge) = (half as usize / 2, &edges[half as usize / 2]);
            if edge.kind != EdgeKind::Triangle || self.slots[index] != NO_EDGE {
                continue;
            }
            let offset = loop {
                let taken = edge.ends.into_iter().fold(0, |taken, end| {
                    let (from, rows) = self.used[end as usize];
                    taken | rows.checked_shr(first - from).unwrap_or(0)
                });
                // With no particle in neighbouring rows either, the processor can overlap them.
                let offset = (full | taken | taken << 1 | taken >> 1).trailing_ones();
                if full & 1 == 0 && offset < WINDOW {
                    break offset;
                }
                (first, full) = (first + 1, full >> 1);
            };
            for end in edge.ends {
                let (from, rows) = self.used[end as usize];
                self.used[end as usize] =
                    (first, rows.checked_shr(first - from).unwrap_or(0) | 1 << offset);
            }
            let at = (first + offset) as usize;
            if self.rows.len() <= at {
                let empty = EdgeRow { ends: [[spare; LANES]; 2], ..EdgeRow::default() };
                self.rows.resize(at + 1, empty);
                self.filled.resize(at + 1, 0);
            }
            let (row, lane) = (&mut self.rows[at], usize::from(self.filled[at]));
            [row.ends[0][lane], row.ends[1][lane]] = edge.ends;
            (row.rest.0[lane], row.viscosity.0[lane]) = (edge.rest, edge.viscosity);
            (row.compliance[0].0[lane], row.compliance[1].0[lane]) =
                (edge.compliance, edge.squeezing);
            row.per_size.0[lane] = edge.rest.max(size).recip();
            self.slots[index] = (at * LANES + lane) as u32;
            self.filled[at] += 1;
            full |= u64::from(lane + 1 == LANES) << offset;
        }
    }
}
