//! Separating planes, which prove cheaply that a step misses a part.
//!
//! Each part has a cached plane that touches it. Parts are convex, so a step whose two ends are
//! outside that plane misses the part. The plane is computed again only when the ball reaches it.

use super::part::Part;
use super::planar::dot;
use crate::common::shape::Core;
use glam::DVec3;

/// Free steps are tested this many at a time.
pub(super) const BATCH: usize = 8;

/// Some free steps in a row.
pub(super) struct StepBatch<const D: usize> {
    /// The index of the first step.
    pub(super) step: usize,
    /// The start and each step's end, by axis. The last is there twice, to fill the SIMD lanes.
    pub(super) points: [[f64; BATCH + 2]; D],
    /// How far each step has to keep from every part.
    pub(super) margins: [f64; BATCH],
}

impl<const D: usize> StepBatch<D> {
    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, point: DVec3) {
        (0..D).for_each(|axis| self.points[axis][index] = point[axis]);
    }

    #[inline(always)]
    pub(super) fn point(&self, index: usize) -> DVec3 {
        let z = if D == 3 { self.points[D - 1][index] } else { 0.0 };
        DVec3::new(self.points[0][index], self.points[1][index], z)
    }
}

/// The gap at a centre `p` is at least `normal · p - offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct SeparatingPlane {
    normal: DVec3,
    offset: f64,
}

impl SeparatingPlane {
    /// A plane that separates nothing, so that the first test replaces it.
    pub(super) const NONE: Self = Self { normal: DVec3::ZERO, offset: f64::INFINITY };

    /// The plane that touches the part at its nearest point to `center`.
    #[inline(always)]
    pub(super) fn facing<const D: usize>(part: &Part, center: DVec3, time: f64) -> Self {
        let gap = part.gap::<D>(center, time);
        Self { normal: gap.normal, offset: dot::<D>(gap.normal, center) - gap.distance }
    }

    #[inline(always)]
    pub(super) fn clears<const D: usize>(&self, from: DVec3, to: DVec3, margin: f64) -> bool {
        let limit = self.offset + margin;
        (dot::<D>(self.normal, to) > limit) & (dot::<D>(self.normal, from) > limit)
    }

    /// Replaces the plane by one that faces the end of a step, and returns whether that one clears
    /// the step. The plane of a moving part or of a cavity serves only there, so it is not stored.
    #[inline(always)]
    pub(super) fn face<const D: usize>(
        &mut self,
        part: &Part,
        [from, to]: [DVec3; 2],
        span: [f64; 2],
        margin: f64,
    ) -> bool {
        let faced = Self::facing::<D>(part, to, span[1]);
        if !part.still || matches!(part.core, Core::Cavity(_)) {
            let travel = part.most_travel(to, from.distance(to) + margin, span);
            return faced.clears::<D>(from, to, margin + travel);
        }
        *self = faced;
        faced.clears::<D>(from, to, margin)
    }

    /// Whether the plane clears every step of a batch.
    #[inline(always)]
    pub(super) fn clears_batch<const D: usize>(&self, batch: &StepBatch<D>, margin: f64) -> bool {
        let (limit, mut clears) = (self.offset + margin, true);
        for index in 0..BATCH + 2 {
            let along = (0..D).map(|axis| self.normal[axis] * batch.points[axis][index]);
            clears &= along.fold(-limit, |sum, part| sum + part) >= 0.0;
        }
        clears
    }

    /// How many of a batch's first `most` steps clear the part.
    #[inline(never)]
    pub(super) fn clear_steps<const D: usize>(
        &mut self,
        part: &Part,
        batch: &StepBatch<D>,
        most: usize,
        dt: f64,
    ) -> usize {
        let is_clear = |index: &usize| {
            let (ends, margin) =
                ([batch.point(*index), batch.point(index + 1)], batch.margins[*index]);
            let span = || [(batch.step + index) as f64 * dt, (batch.step + index + 1) as f64 * dt];
            self.clears::<D>(ends[0], ends[1], margin) || self.face::<D>(part, ends, span(), margin)
        };
        (0..most.min(BATCH)).take_while(is_clear).count()
    }
}
