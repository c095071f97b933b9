//! The plan packs lines into SIMD lanes. It depends only on what its island is like at rest.

use super::members::Members;
use super::points::Indices;
use super::topology::{EdgeKind, Topology, describe};
use super::tracing::{Line, Lines, tail_of};
use crate::common::arena::Key;
use crate::common::lanes::{LANES, Lanes};
use crate::soft::model::Store;
use std::ops::Range;

/// Short lines follow each other in a lane, up to this many rows.
const USUAL_ROWS: usize = 32;
pub(super) const NO_EDGE: u32 = u32::MAX;

/// A particle in each lane, and the edge from it to the next row's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlanRow {
    pub(super) at: Indices,
    /// The rest length, or 0 where there is no edge.
    pub(super) rest: Lanes,
    pub(super) compliance: Lanes,
    pub(super) viscosity: Lanes,
}

impl PlanRow {
    /// Whether no two lanes hold the same particle, other than the spare. A scatter relies on it.
    fn has_distinct_particles(&self, spare: u32) -> bool {
        (0..LANES).all(|lane| self.at[lane] == spare || !self.at[..lane].contains(&self.at[lane]))
    }
}

/// Lines that share no particle, and so are solved together. The last row of a batch has no edges.
#[derive(Clone, Debug)]
pub(super) struct Batch {
    pub(super) rows: Range<usize>,
    pub(super) kind: EdgeKind,
    pub(super) is_viscous: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// A description of the island that the plan was made from, and a buffer for the one to compare
    /// it with.
    description: Vec<u64>,
    latest: Vec<u64>,
    pub(super) topology: Topology,
    pub(super) lines: Lines,
    pub(super) batches: Vec<Batch>,
    pub(super) rows: Vec<PlanRow>,
    /// The half-edge that each lane of each row follows.
    pub(super) half_edges: Vec<[u32; LANES]>,
    /// For each edge, its row times [`LANES`] plus its lane.
    pub(super) slots: Vec<u32>,
    /// The faces' corners, eight faces to a row.
    pub(super) corners: Vec<[Indices; 3]>,
    pub(super) longest_batch: usize,
    /// Whether any edge but a diagonal is meant to stretch.
    pub(super) is_elastic: bool,
}

impl Plan {
    /// Makes the plan again if the island has changed, and returns whether it did.
    pub(super) fn update(&mut self, store: &Store, members: &Members, links: &[Key]) -> bool {
        describe(store, members, links, &mut self.latest);
        if self.latest == self.description {
            return false;
        }
        self.description.clone_from(&self.latest);
        self.topology.read(store, members, links);
        let mut edges = self.topology.edges.iter();
        self.is_elastic =
            edges.any(|edge| edge.kind != EdgeKind::Diagonal && edge.compliance > 0.0);
        let spare = self.topology.rest.len();
        self.lines.find(&self.topology.edges, spare);

        self.batches.clear();
        self.rows.clear();
        self.half_edges.clear();
        self.slots.clear();
        self.slots.resize(self.topology.edges.len(), NO_EDGE);
        let list = std::mem::take(&mut self.lines.list);
        for mut lines in list.chunk_by(|a, b| (a.kind, a.colour) == (b.kind, b.colour)) {
            while !lines.is_empty() {
                lines = self.pack(lines, spare as u32);
            }
        }
        self.lines.list = list;
        self.longest_batch = self.batches.iter().map(|batch| batch.rows.len()).max().unwrap_or(0);

        self.corners.clear();
        self.corners.extend(self.topology.faces.chunks(LANES).map(|faces| {
            let corner = |lane: usize, at: usize| faces.get(lane).map_or(spare as u32, |f| f[at]);
            [0, 1, 2].map(|at| std::array::from_fn(|lane| corner(lane, at)))
        }));
        true
    }

    /// Fills one batch. Each lane takes the longest lines left and then the shortest, while they
    /// fit. Returns the lines that remain.
    fn pack<'a>(&mut self, mut lines: &'a [Line], spare: u32) -> &'a [Line] {
        let rows_of = |line: &Line| line.steps.len() + 1;
        let wanted = lines.iter().take(USUAL_ROWS * LANES).map(rows_of).sum::<usize>();
        let room = rows_of(&lines[0]).max(wanted.div_ceil(LANES).min(USUAL_ROWS));
        let (first, kind) = (self.rows.len(), lines[0].kind);
        let empty = PlanRow { at: [spare; LANES], ..PlanRow::default() };
        self.rows.resize(first + room, empty);
        self.half_edges.resize(first + room, [NO_EDGE; LANES]);
        for lane in 0..LANES {
            let mut row = first;
            while let [longest, ..] = lines
                && row + rows_of(longest) <= first + room
            {
                row = self.lay(longest, row, lane);
                lines = &lines[1..];
            }
            while let [rest @ .., shortest] = lines
                && row + rows_of(shortest) <= first + room
            {
                (row, lines) = (self.lay(shortest, row, lane), rest);
            }
        }
        debug_assert!(self.rows[first..].iter().all(|row| row.has_distinct_particles(spare)));
        debug_assert_eq!(
            self.half_edges[first + room - 1],
            [NO_EDGE; LANES],
            "the last row has no edges"
        );
        let is_viscous = self.rows[first..].iter().any(|row| row.viscosity.0 != [0.0; LANES]);
        self.batches.push(Batch { rows: first..first + room, kind, is_viscous });
        lines
    }

    /// Writes a line into a lane. Returns the row after the line's last.
    fn lay(&mut self, line: &Line, first: usize, lane: usize) -> usize {
        let edges = &self.topology.edges;
        for (row, &half) in (first..).zip(&self.lines.steps[line.steps.clone()]) {
            let (plan_row, edge) = (&mut self.rows[row], &edges[half as usize / 2]);
            plan_row.at[lane] = tail_of(edges, half);
            plan_row.rest.0[lane] = edge.rest;
            plan_row.compliance.0[lane] = edge.compliance;
            plan_row.viscosity.0[lane] = edge.viscosity;
            self.rows[row + 1].at[lane] = tail_of(edges, half ^ 1);
            self.half_edges[row][lane] = half;
            self.slots[half as usize / 2] = (row * LANES + lane) as u32;
        }
        first + line.steps.len() + 1
    }
}
