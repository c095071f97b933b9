//! Barriers, which prove cheaply that a step misses a part.
//!
//! A peg's barrier is the sphere that the ball's centre cannot enter. Any other part has a cached
//! plane that touches it. Parts are convex, so a step whose two ends are outside that plane misses
//! the part. The plane is computed again only when the ball reaches it.

use super::part::Part;
use super::planar::{dot, flat, square};
use crate::common::math::to_dvec;
use crate::common::shape::{Bounds, Core};
use glam::DVec3;

/// Free steps are tested this many at a time.
pub(super) const BATCH: usize = 8;

/// Some free steps in a row.
pub(super) struct StepBatch<'a, const D: usize> {
    /// The index of the first step.
    pub(super) step: usize,
    /// The start, and each step's end.
    pub(super) points: &'a [[f64; D]; BATCH + 1],
    /// The box around the points.
    pub(super) bounds: Bounds,
    /// How far each step has to keep from every part.
    pub(super) margins: [f64; BATCH],
}

impl<const D: usize> StepBatch<'_, D> {
    #[inline(always)]
    pub(super) fn point(&self, index: usize) -> DVec3 {
        to_dvec(self.points[index])
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Barrier {
    /// The gap at a centre `p` is at least `normal · p - offset`.
    Plane { normal: DVec3, offset: f64 },
    /// The gap at a centre `p` is `|p - center| - reach`.
    Sphere { center: DVec3, reach: f64 },
}

impl Barrier {
    /// A plane that separates nothing, so that the first test replaces it.
    pub(super) const NONE: Self = Self::Plane { normal: DVec3::ZERO, offset: f64::INFINITY };

    /// Whether a chord keeps more than `margin` outside.
    #[inline(always)]
    pub(super) fn clears<const D: usize>(&self, from: DVec3, to: DVec3, margin: f64) -> bool {
        match *self {
            Self::Plane { normal, offset } => {
                let limit = offset + margin;
                (dot::<D>(normal, to) > limit) & (dot::<D>(normal, from) > limit)
            }
            Self::Sphere { center, reach } => {
                clears_sphere::<D>(from - center, to - center, reach + margin)
            }
        }
    }

    /// The same for a point.
    #[inline(always)]
    pub(super) fn clears_point<const D: usize>(&self, point: DVec3, margin: f64) -> bool {
        match *self {
            Self::Plane { normal, offset } => dot::<D>(normal, point) > offset + margin,
            Self::Sphere { center, reach } => {
                square::<D>(point - center) > (reach + margin) * (reach + margin)
            }
        }
    }

    /// Whether a step keeps more than `margin` from the part. A plane that does not show this is
    /// replaced by one that faces the end of the step. The plane of a moving part or of a cavity
    /// serves only there, so it is not stored.
    #[inline(always)]
    pub(super) fn clears_step<const D: usize>(
        &mut self,
        part: &Part,
        [from, to]: [DVec3; 2],
        span: impl FnOnce() -> [f64; 2],
        margin: f64,
    ) -> bool {
        let is_clear = self.clears::<D>(from, to, margin);
        if is_clear || matches!(self, Self::Sphere { .. }) {
            return is_clear;
        }
        let span = span();
        let gap = part.gap::<D>(to, span[1]);
        let offset = dot::<D>(gap.normal, to) - gap.distance;
        let faced = Self::Plane { normal: gap.normal, offset };
        if part.still && !matches!(part.core, Core::Cavity(_)) {
            *self = faced;
            return faced.clears::<D>(from, to, margin);
        }
        faced.clears::<D>(from, to, margin + part.most_travel(to, from.distance(to) + margin, span))
    }

    /// A quick test of whether every step of a batch keeps more than `margin` outside.
    #[inline(always)]
    pub(super) fn clears_batch<const D: usize>(&self, batch: &StepBatch<D>, margin: f64) -> bool {
        let Bounds { min, max } = batch.bounds;
        match *self {
            Self::Plane { normal, offset } => {
                let is_outside = |index| self.clears_point::<D>(batch.point(index), margin);
                dot::<D>((normal * min).min(normal * max), DVec3::ONE) > offset + margin
                    || (0..=BATCH).rev().all(is_outside)
            }
            Self::Sphere { center, .. } => self.clears_point::<D>(center.max(min).min(max), margin),
        }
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
            let span = || [(batch.step + index) as f64 * dt, (batch.step + index + 1) as f64 * dt];
            let ends = [batch.point(*index), batch.point(index + 1)];
            self.clears_step::<D>(part, ends, span, batch.margins[*index])
        };
        (0..most.min(BATCH)).take_while(is_clear).count()
    }
}

/// Whether a chord keeps more than `radius` from the origin.
#[inline(always)]
fn clears_sphere<const D: usize>(from: DVec3, to: DVec3, radius: f64) -> bool {
    let (limit, between) = (radius * radius, dot::<D>(from, to));
    let (start, end) = (square::<D>(from), square::<D>(to));
    let nearer = if start < end { start } else { end };
    // The square of a point's distance is a weighted mean of these three numbers. It is least at an
    // end, unless the middle number is the smallest.
    nearer > limit
        && (between > limit
            || between < nearer && {
                let chord = flat::<D>(to - from);
                flat::<D>(from).cross(chord).length_squared() > limit * square::<D>(chord)
            })
}
