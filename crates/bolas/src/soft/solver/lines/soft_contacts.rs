//! Keeps a cloth apart from ropes and from other cloths. The test and the response are those of
//! ropes that cross, with a particle against a face as a second kind of pair.

use super::crossings::push_apart;
use super::members::Member;
use super::points::Points;
use super::soft_pairs::{SoftPair, SoftPairs};
use super::substep::Substep;
use super::topology::Topology;
use crate::soft::collision::{DEPENETRATION_SPEED, Probe, probe_apart, probe_feature};
use glam::{DVec3, Vec3};

#[derive(Clone, Debug, Default)]
pub(super) struct SoftContacts {
    broad_phase: SoftPairs,
    /// Each particle's displacement at the last solve, and how far it has gone since.
    seen: Vec<Vec3>,
    moves: Vec<Vec3>,
}

impl SoftContacts {
    pub(super) fn forget_plan(&mut self) {
        self.broad_phase.forget_plan();
    }

    /// Both members of each pair that is listed.
    pub(super) fn members(&self) -> impl Iterator<Item = usize> {
        self.broad_phase.pairs.iter().flat_map(|pair| pair.members.map(|member| member as usize))
    }

    pub(super) fn solve(
        &mut self,
        topology: &Topology,
        (members, pins): (&[Member], &[usize]),
        points: &mut Points,
        now: &Substep<'_>,
    ) {
        let Self { broad_phase, seen, moves } = self;
        let is_new = broad_phase.update(topology, (members, pins), points, now);
        if broad_phase.pairs.is_empty() {
            return;
        }
        seen.resize(points.count, Vec3::ZERO);
        moves.resize(points.count, Vec3::ZERO);
        for (at, (seen, moved)) in seen.iter_mut().zip(moves.iter_mut()).enumerate() {
            *moved = points.shift(at) - std::mem::replace(seen, points.shift(at));
        }
        broad_phase.pairs.retain_mut(|pair| {
            pair.gap = if is_new { 0.0 } else { pair.gap - pair.travel(|at| moves[at]) };
            if pair.gap <= 0.0 {
                pair.solve(points, now.h);
            }
            !is_new || pair.gap < broad_phase.margin
        });
    }
}

impl SoftPair {
    /// The most that a corner of one element moves past a corner of the other.
    #[inline]
    fn travel(&self, moved: impl Fn(usize) -> Vec3) -> f32 {
        let [a, b, c, d] = self.corners.map(|at| moved(at as usize));
        let apart =
            if self.has_face { [a - d, b - d, c - d, c - d] } else { [a - c, a - d, b - c, b - d] };
        apart.map(Vec3::length_squared).into_iter().fold(0.0, f32::max).sqrt()
    }

    fn solve(&mut self, points: &mut Points, h: f32) {
        let corners = self.corners.map(|at| at as usize);
        let probe_at = |[a, b, c, d]: [DVec3; 4]| match self.has_face {
            true => probe_feature(&[a, b, c], [d; 2]),
            false => Probe::between([a, b], [c, d]),
        };
        let end = corners.map(|at| points.place(at));
        let (last, travel) = (probe_at(end), self.travel(|at| points.shift(at) - points.start(at)));
        self.gap = last.distance as f32 - self.clearance;
        if self.gap > 0.0 && last.distance > travel.into() {
            return;
        }
        let start = corners.map(|at| points.place_before(at));
        let probe = |fraction| probe_at([0, 1, 2, 3].map(|at| start[at].lerp(end[at], fraction)));
        let lengths = [self.clearance, DEPENETRATION_SPEED * self.size * h].map(f64::from);
        let Some((found, offset)) = probe_apart(probe, last, travel.into(), lengths) else {
            return;
        };
        if found.distance != last.distance {
            self.gap = 0.0;
        }
        let [s, t] = found.along.map(|along| along as f32);
        let weights =
            if self.has_face { [1.0 - s - t, s, t, -1.0] } else { [1.0 - s, s, t - 1.0, -t] };
        let ends = [0, 1, 2, 3].map(|at| (corners[at], weights[at]));
        push_apart(points, ends, (found.normal.as_vec3(), offset as f32), self.friction, self.size);
    }
}
