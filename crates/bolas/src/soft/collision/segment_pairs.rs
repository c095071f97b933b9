//! Tests of pairs of moving segments, eight pairs at a time.

use super::probe::Probe;
use crate::common::lanes::{
    LANES, LaneSet, Lanes, Lanes3, Mask, Quad, Wide, Wide3, inverse, only, positive, saturate,
    set_of,
};
use crate::common::min_max::MinMax;
use fearless_simd::prelude::*;
use glam::DVec3;

/// Segments lie side by side if the sine of their angle is below this.
const PARALLEL: f32 = 0.3;
/// Keeps a division finite where its terms vanish.
const TINY: f32 = 1e-30;

/// A segment of a rope over a sub-step. Each vector is followed by a number.
#[derive(Clone, Copy, Debug)]
pub(super) struct MovingSegment {
    /// Its middle at the end, and its radius.
    pub(super) center: Quad,
    /// Half its vector at the end, and the rope's usual segment length.
    pub(super) half: Quad,
    /// How far its middle has moved, and how much further its ends have.
    pub(super) shift: Quad,
    /// Half its vector at the start, and its index in its rope.
    pub(super) first_half: Quad,
}

/// Two segments in each lane.
pub(super) struct SegmentPairs<S: Simd> {
    /// From the second's middle to the first's at the end, and what that was at the start.
    apart: [Wide3<S>; 2],
    /// Half of each one's vector: at the end, and at the start.
    halves: [[Wide3<S>; 2]; 2],
    clearance: Wide<S>,
    size: Wide<S>,
    swing: Wide<S>,
    /// How many segments lie between them, if they are in one rope.
    between: Wide<S>,
}

/// The nearest points of each lane's segments.
#[derive(Default)]
pub(super) struct Nearest {
    distance: Lanes,
    normal: Lanes3,
    along: [Lanes; 2],
}

impl Nearest {
    #[inline(always)]
    pub(super) fn probe(&self, lane: usize) -> Probe {
        Probe {
            distance: self.distance.0[lane].into(),
            normal: self.normal.lane(lane).as_dvec3(),
            point: DVec3::ZERO,
            along: [self.along[0].0[lane].into(), self.along[1].0[lane].into()],
            curved: true,
        }
    }
}

impl<S: Simd> SegmentPairs<S> {
    #[inline(always)]
    pub(super) fn gather(simd: S, pairs: &[[&MovingSegment; 2]; LANES]) -> Self {
        macro_rules! both {
            ($field:ident) => {{
                let mut quads = [[[0.0; 4]; LANES]; 2];
                for (lane, [a, b]) in pairs.iter().enumerate() {
                    (quads[0][lane], quads[1][lane]) = (a.$field, b.$field);
                }
                [Wide3::gather(simd, &quads[0]), Wide3::gather(simd, &quads[1])]
            }};
        }
        let (centers, halves) = (both!(center), both!(half));
        let (shifts, first_halves) = (both!(shift), both!(first_half));
        let apart = centers[0].0 - centers[1].0;
        Self {
            apart: [apart, apart + (shifts[1].0 - shifts[0].0)],
            halves: [[halves[0].0, halves[1].0], [first_halves[0].0, first_halves[1].0]],
            clearance: centers[0].1 + centers[1].1,
            size: halves[0].1.at_most(halves[1].1),
            swing: shifts[0].1 + shifts[1].1,
            between: first_halves[1].1 - first_halves[0].1 - 1.0,
        }
    }

    /// The lanes whose segments overlap however they lie, if they are in one rope.
    #[inline(always)]
    pub(super) fn neighbours(&self) -> LaneSet {
        set_of((self.between * self.size).simd_lt(self.clearance * 1.6))
    }

    #[inline(always)]
    pub(super) fn parallel(&self) -> LaneSet {
        let [a, b] = self.halves[0];
        let square = a.length_squared() * b.length_squared();
        set_of(a.cross(b).length_squared().simd_le(square * (PARALLEL * PARALLEL)))
    }

    /// The lanes in which an axis keeps them `margin` segment lengths apart for the whole sub-step.
    #[inline(always)]
    pub(super) fn separated(&self, margin: f32) -> LaneSet {
        let ([a, b], reach) = (self.halves[0], self.clearance + self.size * margin + self.swing);
        set_of(self.separates(a.cross(b), reach) | self.separates(self.apart[0], reach))
    }

    #[inline(always)]
    fn separates(&self, axis: Wide3<S>, reach: Wide<S>) -> Mask<S> {
        let (now, before) = (axis.dot(self.apart[0]), axis.dot(self.apart[1]));
        let extent = axis.dot(self.halves[0][0]).abs() + axis.dot(self.halves[0][1]).abs();
        let gap = now.at_most(before).at_least(-now.at_least(before)) - extent;
        positive(gap) & (gap * gap).simd_gt(reach * reach * axis.length_squared())
    }

    /// The most that any point of one moves past any point of the other.
    #[inline(always)]
    pub(super) fn travel(&self) -> Wide<S> {
        (self.apart[0] - self.apart[1]).length() + self.swing
    }

    /// The lanes in which points that end nearest are within `margin` segment lengths, or may have
    /// passed through each other.
    #[inline(always)]
    pub(super) fn within(&self, at_end: &Nearest, margin: f32) -> LaneSet {
        let reach = (self.clearance + self.size * margin).at_least(self.travel());
        set_of(at_end.distance.get(reach.simd).simd_le(reach))
    }

    /// The nearest points at the end, or at the start. For each segment, `only_at` is the fraction
    /// of the way along it that is tested, or is negative to test the whole.
    #[inline(always)]
    pub(super) fn nearest(&self, at_start: bool, only_at: [Wide<S>; 2]) -> Nearest {
        let ([a, b], zero) = (self.halves[usize::from(at_start)], Wide::splat(self.size.simd, 0.0));
        let (u, v, between) = (a + a, b + b, a - b - self.apart[usize::from(at_start)]);
        let (uu, uv, vv) = (u.dot(u) + TINY, u.dot(v), v.dot(v) + TINY);
        let (ub, vb) = (u.dot(between), v.dot(between));
        let is_whole = [positive(-only_at[0]), positive(-only_at[1])];
        // As in `closest_between`.
        let skew = uu * vv - uv * uv;
        let first =
            skew.simd_gt(uu * vv * 1e-6).select(saturate((ub * vv - vb * uv) / skew), zero + 0.5);
        let first = is_whole[0].select(first, only_at[0]);
        let second = is_whole[1].select(saturate((first * uv - vb) * inverse(vv)), only_at[1]);
        let first = is_whole[0].select(saturate((second * uv + ub) * inverse(uu)), only_at[0]);
        let apart = u * first - v * second - between;
        let distance = apart.length();
        // Where segments cross in a plane, what is left of `apart` is rounding.
        let has_normal = (distance * distance).simd_gt((uu + vv) * 1e-10);
        Nearest {
            distance: Lanes::of(distance),
            normal: Lanes3::of(apart * only(has_normal, inverse(distance))),
            along: [Lanes::of(first), Lanes::of(second)],
        }
    }
}
