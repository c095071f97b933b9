//! The area that a swipe covers, and which segments pass through it.

use super::geometry::nearest_fraction;
use crate::common::error::{Error, Result, check};
use crate::common::math::to_vec;
use crate::soft::collision::pierce;
use crate::soft::model::limits;
use glam::{DVec3, Vec3};

/// A cutting stroke, for [`World::swipe`](crate::World::swipe).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Swipe<const D: usize> {
    /// The blade's two ends, before and after.
    from: [Vec3; 2],
    to: [Vec3; 2],
    is_line: bool,
    duration: f32,
}

impl<const D: usize> Swipe<D> {
    /// In 2D: a finger or a point that goes straight from one place to another.
    pub fn line(from: impl Into<[f32; D]>, to: impl Into<[f32; D]>) -> Self {
        // A blade that stands upright through the plane.
        let [from, to] = [to_vec(from), to_vec(to)].map(|at| [at - Vec3::Z, at + Vec3::Z]);
        Self { from, to, is_line: true, duration: 0.0 }
    }

    /// In 3D: a blade, given by its two ends, that moves from one place to another. For a stroke
    /// across the screen, give the pointer's ray before and after.
    pub fn blade(from: [impl Into<[f32; D]>; 2], to: [impl Into<[f32; D]>; 2]) -> Self {
        Self { from: from.map(to_vec), to: to.map(to_vec), is_line: false, duration: 0.0 }
    }

    /// The seconds that the stroke took. Default 0. If you swipe a little each frame, give the
    /// frame's length, so that a rope that swings against the stroke cannot slip between two.
    pub fn duration(mut self, seconds: f32) -> Self {
        self.duration = seconds;
        self
    }

    pub(super) fn checked(&self) -> Result<Blade> {
        if self.is_line != (D == 2) {
            let problem = if D == 2 { "must be a line in 2D" } else { "must be a blade in 3D" };
            return Err(Error::invalid("swipe", problem));
        }
        let ends = |field, [a, b]: [Vec3; 2]| -> Result<_> {
            Ok([limits::bounded(field, a)?.as_dvec3(), limits::bounded(field, b)?.as_dvec3()])
        };
        let duration = check::within("duration", self.duration, 0.0, 10.0)?.into();
        Ok(Blade { from: ends("from", self.from)?, to: ends("to", self.to)?, duration })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Blade {
    from: [DVec3; 2],
    to: [DVec3; 2],
    duration: f64,
}

impl Blade {
    /// If it starts at a point, the same stroke with its start moved as that point has since moved.
    pub(super) fn resumed(&self, was: Vec3, is: Vec3, tolerance: f32) -> Option<Self> {
        let (was, is) = (was.as_dvec3(), is.as_dvec3());
        let nearest = self.from[0].lerp(self.from[1], nearest_fraction(self.from, was));
        let from = self.from.map(|end| end + (is - was));
        (nearest.distance(was) < tolerance.into()).then_some(Self { from, duration: 0.0, ..*self })
    }

    /// The weights of a triangle's corners at the point where the blade stops in it.
    pub(super) fn stop_in(&self, corners: [Vec3; 3]) -> Option<Vec3> {
        let [hilt, tip] = self.to;
        let (along, weights) = pierce(corners.map(|corner| corner.as_dvec3()), hilt, tip - hilt)?;
        (0.0..=1.0).contains(&along).then(|| DVec3::from(weights).as_vec3())
    }

    /// The fraction of the way from `a` to `b` at which it cuts a segment that has this velocity.
    pub(super) fn crossing(&self, a: Vec3, b: Vec3, velocity: Vec3) -> Option<f32> {
        // As the segment sees it, the blade started further along the segment's own path.
        let drift = velocity.as_dvec3() * self.duration;
        let ([hilt, tip], [last_hilt, last_tip]) = (self.from.map(|end| end + drift), self.to);
        let (start, path) = (a.as_dvec3(), b.as_dvec3() - a.as_dvec3());
        // Neighbouring segments drift differently, so each is lengthened a little to leave no gap.
        let spare = if drift == DVec3::ZERO { 1e-9 } else { 0.05 };
        let halves = [[hilt, tip, last_tip], [hilt, last_tip, last_hilt]];
        let mut fractions =
            halves.into_iter().filter_map(|half| Some(pierce(half, start, path)?.0));
        fractions
            .find(|fraction| (-spare..=1.0 + spare).contains(fraction))
            .map(|fraction| fraction.clamp(0.0, 1.0) as f32)
    }
}
