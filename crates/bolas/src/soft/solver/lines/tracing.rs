//! Traces lines through the edges, and colours them by greedy graph colouring so that no two lines
//! of a colour share a particle.
//!
//! Half-edge `2 e + i` is edge `e` as it leaves its end `i`.

use super::topology::{Edge, EdgeKind};
use crate::common::buckets::Buckets;
use crate::common::sort::sort_by;
use glam::{Vec3, Vec3A};
use std::ops::Range;

/// Edges continue each other if the cosine of the turn between them is at least this.
const MIN_STRAIGHTNESS: f32 = 0.7;
/// At a particle with more edges than this, the further edges end their lines.
const MAX_PAIRED: usize = 24;
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) kind: EdgeKind,
    pub(super) colour: u32,
    /// Its half-edges in [`Lines::steps`].
    pub(super) steps: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    /// The lines are in the order of solving, and within a colour the longest comes first.
    pub(super) list: Vec<Line>,
    pub(super) steps: Vec<u32>,
    /// The mean of `1 - cos(turn)` where edges continue each other.
    pub(super) mean_turn: f32,
    /// Each particle's half-edges.
    leaving: Buckets<u32>,
    /// The half-edge that leaves the same particle the opposite way.
    opposites: Vec<u32>,
    pairs: Vec<(f32, u32, u32)>,
    is_traced: Vec<bool>,
    /// For each particle, `visitors` holds the last line through it. `colours` holds a mask of the
    /// first 64 colours in use there, and how many further ones are.
    visitors: Vec<u32>,
    colours: Vec<(u64, u32)>,
}

pub(super) fn tail_of(edges: &[Edge], half: u32) -> u32 {
    edges[half as usize / 2].ends[half as usize % 2]
}

pub(super) fn span_of(edges: &[Edge], half: u32) -> Vec3 {
    let span = edges[half as usize / 2].span;
    if half.is_multiple_of(2) { span } else { -span }
}

impl Lines {
    pub(super) fn find(&mut self, edges: &[Edge], particles: usize) {
        let halves = (0..2 * edges.len() as u32).map(|half| (tail_of(edges, half), half));
        self.leaving.fill(particles, halves);
        self.pair(edges, particles);
        self.trace(edges, particles);
        self.colour(edges, particles);
    }

    pub(super) fn leaving(&self, particle: usize) -> &[u32] {
        self.leaving.of(particle)
    }

    /// Pairs the edges that continue each other at each particle, taking the straightest pairs
    /// first.
    fn pair(&mut self, edges: &[Edge], particles: usize) {
        self.opposites.clear();
        self.opposites.resize(2 * edges.len(), NONE);
        let (mut turns, mut count) = (0.0, 1.0_f64);
        let mut pairs = std::mem::take(&mut self.pairs);
        let mut around = [(EdgeKind::Diagonal, Vec3A::ZERO, 0); MAX_PAIRED];
        for particle in 0..particles {
            for (place, &a) in self.leaving(particle).iter().enumerate().take(MAX_PAIRED) {
                let edge = &edges[a as usize / 2];
                let direction = Vec3A::from(span_of(edges, a)) * edge.rest.recip();
                for (_, other, b) in around[..place].iter().filter(|own| own.0 == edge.kind) {
                    let cosine = -Vec3::from(direction * other).element_sum();
                    if cosine > MIN_STRAIGHTNESS {
                        pairs.push((1.0 - cosine, a, *b));
                    }
                }
                around[place] = (edge.kind, direction, a);
            }
            sort_by(&mut pairs, |a, b| a.0.total_cmp(&b.0));
            for (turn, a, b) in pairs.drain(..) {
                if self.opposites[a as usize] == NONE && self.opposites[b as usize] == NONE {
                    (self.opposites[a as usize], self.opposites[b as usize]) = (b, a);
                    if edges[a as usize / 2].kind > EdgeKind::Triangle {
                        (turns, count) = (turns + f64::from(turn), count + 1.0);
                    }
                }
            }
        }
        (self.pairs, self.mean_turn) = (pairs, (turns / count) as f32);
    }

    /// Traces lines from their loose ends first. The edges that are left form rings, which may be
    /// opened anywhere.
    fn trace(&mut self, edges: &[Edge], particles: usize) {
        self.list.clear();
        self.steps.clear();
        self.is_traced.clear();
        self.is_traced.extend(edges.iter().map(|edge| edge.compliance > 1e30));
        self.visitors.clear();
        self.visitors.resize(particles, NONE);
        for in_rings in [false, true] {
            if in_rings && !self.is_traced.contains(&false) {
                break;
            }
            for start in 0..2 * edges.len() as u32 {
                if in_rings || self.opposites[start as usize] == NONE {
                    let mut half = start;
                    while self.is_open(half) {
                        half = self.follow(edges, half);
                    }
                }
            }
        }
    }

    fn is_open(&self, half: u32) -> bool {
        half != NONE && !self.is_traced[half as usize / 2]
    }

    /// Adds one line, which stops short of crossing itself. Returns where it stopped.
    fn follow(&mut self, edges: &[Edge], mut half: u32) -> u32 {
        let (line_index, first, kind) =
            (self.list.len() as u32, self.steps.len(), edges[half as usize / 2].kind);
        self.visitors[tail_of(edges, half) as usize] = line_index;
        while self.is_open(half) {
            let visitor = &mut self.visitors[tail_of(edges, half ^ 1) as usize];
            if std::mem::replace(visitor, line_index) == line_index {
                break;
            }
            self.is_traced[half as usize / 2] = true;
            self.steps.push(half);
            half = self.opposites[half as usize ^ 1];
        }
        self.list.push(Line { kind, colour: 0, steps: first..self.steps.len() });
        half
    }

    fn colour(&mut self, edges: &[Edge], particles: usize) {
        sort_by(&mut self.list, |a, b| (a.kind, a.steps.start).cmp(&(b.kind, b.steps.start)));
        for lines in self.list.chunk_by_mut(|a, b| a.kind == b.kind) {
            self.colours.clear();
            self.colours.resize(particles, (0, 0));
            for line in lines {
                let steps = &self.steps[line.steps.clone()];
                let heads = steps.iter().map(|half| half ^ 1);
                let passed = heads.chain([steps[0]]).map(|half| tail_of(edges, half) as usize);
                let (low, high) = (passed.clone().map(|at| self.colours[at]))
                    .fold((0, 0), |taken, own| (taken.0 | own.0, own.1.max(taken.1)));
                let bit = 1_u64.checked_shl(low.trailing_ones());
                line.colour = if bit.is_some() { low.trailing_ones() } else { u64::BITS + high };
                for at in passed {
                    match bit {
                        Some(bit) => self.colours[at].0 |= bit,
                        None => self.colours[at].1 = high + 1,
                    }
                }
            }
        }
        let key =
            |line: &Line| (line.kind, line.colour, usize::MAX - line.steps.len(), line.steps.start);
        sort_by(&mut self.list, |a, b| key(a).cmp(&key(b)));
    }
}
