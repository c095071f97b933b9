//! Closest-point queries on a rounded box in each lane, and continuous collision detection that is
//! built on them. Every position is in the box's coordinates.

use super::tolerances::{IMPACT_DEPTH, SLIDING_DEPTH};
use super::wide_box::WideBox;
use crate::common::lanes::{LaneSet, Mask, Wide, Wide3, inverse, only, positive, saturate, set_of};
use crate::common::min_max::MinMax;
use crate::common::simd::stage;
use fearless_simd::prelude::*;

/// Keeps a division finite where its terms vanish.
const TINY: f32 = 1e-30;

/// A probe of an edge or a corner may lean into the box by this sine. With no allowance, a segment
/// that rocks on a narrow face could be turned down by the edges on both sides of it.
const LEAN: f32 = 0.5;

/// The result of a query between a box, without its rounding, and a point, a segment or a face.
#[derive(Clone, Copy)]
pub(crate) struct WideProbe<S: Simd> {
    pub(crate) distance: Wide<S>,
    /// The normal points out of the box. It is zero if the direction cannot be determined.
    pub(crate) normal: Wide3<S>,
    /// The nearest point of the box.
    pub(crate) point: Wide3<S>,
    /// The barycentric weights of the second and third corners of what was probed.
    pub(crate) along: [Wide<S>; 2],
}

impl<S: Simd> WideProbe<S> {
    #[inline(always)]
    fn new(point: Wide3<S>, apart: Wide3<S>, along: [Wide<S>; 2]) -> Self {
        let distance = apart.length();
        Self { distance, normal: apart * inverse(distance + TINY), point, along }
    }

    /// The lanes in which a segment's nearest point is not one of its ends.
    #[inline(always)]
    pub(crate) fn is_between_ends(&self) -> Mask<S> {
        positive(self.along[0].at_most(-self.along[0] + 1.0))
    }

    #[inline(always)]
    fn select(mask: Mask<S>, yes: &Self, no: &Self) -> Self {
        Self {
            distance: mask.select(yes.distance, no.distance),
            normal: Wide3::select(mask, yes.normal, no.normal),
            point: Wide3::select(mask, yes.point, no.point),
            along: [mask.select(yes.along[0], no.along[0]), mask.select(yes.along[1], no.along[1])],
        }
    }
}

/// The taper of each lane's capsule, which runs along z and is thickest at `top`. It is the union of
/// balls along that axis. Distances count from the rounding of the thickest.
#[derive(Clone, Copy)]
pub(crate) struct Taper<S: Simd> {
    is_present: bool,
    slope: Wide<S>,
    bulge: Wide<S>,
    top: Wide<S>,
}

impl<S: Simd> Taper<S> {
    #[inline(always)]
    fn of(simd: S, shape: &WideBox) -> Self {
        let (slope, bulge) = (shape.slope.get(simd), shape.bulge.get(simd));
        Self { is_present: shape.is_tapered, slope, bulge, top: shape.corners[1].0[2].get(simd) }
    }

    /// In the tapered lanes, adds to a probe of a ball's centre the radius that the ball lacks.
    #[inline(always)]
    fn narrowed(&self, probe: WideProbe<S>, plain: &WideProbe<S>) -> WideProbe<S> {
        let lack = self.slope * (self.top - probe.point.z);
        let (distance, point) = (probe.distance + lack, probe.point - probe.normal * lack);
        WideProbe::select(positive(self.slope), &WideProbe { distance, point, ..probe }, plain)
    }

    /// Probes a segment, whose ends may coincide, against the capsule whose axis starts at `bottom`.
    #[cold]
    #[inline(never)]
    fn probe(self, bottom: Wide3<S>, [a, b]: [Wide3<S>; 2], plain: WideProbe<S>) -> WideProbe<S> {
        stage!(self.slope.simd, {
            // At a distance `ρ` from the axis, the nearest ball is `ρ lean` further along it. So the
            // segment is nearest to the cone where `ρ - lean z` is least.
            let lean = self.slope * inverse((-self.slope * self.slope + 1.0).sqrt());
            let (span, offset, zero) = (b - a, a - bottom, Wide::splat(lean.simd, 0.0));
            let (offset, level) = (Wide3 { z: zero, ..offset }, Wide3 { z: zero, ..span });
            let (across, rise) = (span.x * span.x + span.y * span.y + TINY, lean * span.z);
            let foot = -(offset.x * span.x + offset.y * span.y) / across;
            let spare = (across - rise * rise).at_least(zero + TINY);
            let past_foot =
                rise * (offset + level * foot).length() / (across.sqrt() * spare.sqrt());
            let along = across.simd_gt(rise * rise).select(foot + past_foot, rise / TINY);
            let along = saturate(along);
            let z = (a.z + span.z * along + (offset + level * along).length() * lean)
                .at_least(bottom.z)
                .at_most(self.top);
            let center = Wide3 { z, ..bottom };
            let along = saturate((center - a).dot(span) / (across + span.z * span.z));
            self.narrowed(WideProbe::new(center, a + span * along - center, [along, zero]), &plain)
        })
    }
}

/// A part of a box that `N` corners can be tested against.
pub(crate) trait Feature<S: Simd, const N: usize> {
    /// The corners must be [aligned](Self::align).
    fn probe(&self, corners: &[Wide3<S>; N]) -> WideProbe<S>;

    fn taper(&self) -> &Taper<S>;

    /// The vector to a point from the nearest point of the feature. It is zero inside.
    fn outside(&self, point: Wide3<S>) -> Wide3<S>;

    /// The lanes in which a probe makes a contact that no other feature makes.
    fn exposes(&self, probe: &WideProbe<S>) -> Mask<S>;

    /// Takes the box's coordinates to those in which the feature is probed.
    #[inline(always)]
    fn align(&self, vector: Wide3<S>) -> Wide3<S> {
        vector
    }

    /// The reverse of [`Self::align`].
    #[inline(always)]
    fn restore(&self, vector: Wide3<S>) -> Wide3<S> {
        vector
    }
}

/// The whole box, for particles.
#[derive(Clone, Copy)]
pub(crate) struct Volume<S: Simd> {
    low: Wide3<S>,
    high: Wide3<S>,
    taper: Taper<S>,
}

impl<S: Simd> Volume<S> {
    #[inline(always)]
    pub(crate) fn of(simd: S, shape: &WideBox) -> Self {
        Self {
            low: shape.corners[0].get(simd),
            high: shape.corners[1].get(simd),
            taper: Taper::of(simd, shape),
        }
    }

    /// Which faces' planes are within `reach` of a box from `low` to `high`.
    #[inline(always)]
    pub(crate) fn edges_near(&self, low: Wide3<S>, high: Wide3<S>, reach: Wide<S>) -> NearFaces {
        let (low, high) =
            ((low - Wide3::all(reach)).to_array(), (high + Wide3::all(reach)).to_array());
        let mut near = [[0; 2]; 3];
        for (side, faces) in [self.low.to_array(), self.high.to_array()].iter().enumerate() {
            for axis in 0..3 {
                near[axis][side] =
                    set_of(low[axis].simd_le(faces[axis]) & faces[axis].simd_le(high[axis]));
            }
        }
        NearFaces(near)
    }
}

/// For each axis and side, the lanes in which something is near the plane of that face.
pub(crate) struct NearFaces([[LaneSet; 2]; 3]);

impl NearFaces {
    /// A byte for each edge: those of some lanes that have the edge, and in which it is near both of
    /// the planes that meet there.
    #[inline(always)]
    pub(crate) fn at_edges(&self, shape: &WideBox, lanes: LaneSet) -> u128 {
        let mut edges = 0;
        for axis in 0..3 {
            let ([a, b], [c, d]) = (self.0[(axis + 1) % 3], self.0[(axis + 2) % 3]);
            let near = u32::from_le_bytes([a, b, a, b]) & u32::from_le_bytes([c, c, d, d]);
            edges |= u128::from(near & u32::from_le_bytes([lanes; 4])) << (32 * axis);
        }
        edges & shape.edge_lanes
    }
}

impl<S: Simd> Feature<S, 1> for Volume<S> {
    #[inline(always)]
    fn taper(&self) -> &Taper<S> {
        &self.taper
    }

    #[inline(always)]
    fn outside(&self, point: Wide3<S>) -> Wide3<S> {
        point - point.max(self.low).min(self.high)
    }

    #[inline(always)]
    fn exposes(&self, probe: &WideProbe<S>) -> Mask<S> {
        Mask::splat(probe.distance.simd, true)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn probe(&self, &[point]: &[Wide3<S>; 1]) -> WideProbe<S> {
        let (zero, apart) = (Wide::splat(point.x.simd, 0.0), self.outside(point));
        let mut outside = WideProbe::new(point - apart, apart, [zero; 2]);
        let is_inside = outside.distance.simd_eq(zero);
        if self.taper.is_present {
            outside = self.taper.probe(self.low, [point; 2], outside);
        }
        if !is_inside.any_true() {
            return outside;
        }
        // From inside, the way out is through the nearest face. A tie goes to the y axis, which is
        // in the plane of a 2D world.
        let (below, above) = ((point - self.low).to_array(), (self.high - point).to_array());
        let (mut depth, mut normal) = (Wide::splat(zero.simd, f32::MAX), [zero; 3]);
        for axis in [1, 0, 2] {
            let own = below[axis].at_most(above[axis]);
            let is_nearer = own.simd_lt(depth);
            normal = [only(!is_nearer, normal[0]), only(!is_nearer, normal[1]), zero];
            normal[axis] = only(is_nearer, own.simd_eq(above[axis]).select(zero + 1.0, zero - 1.0));
            depth = depth.at_most(own);
        }
        let normal = Wide3::from_array(normal);
        let inside =
            WideProbe { distance: -depth, normal, point: point + normal * depth, along: [zero; 2] };
        WideProbe::select(is_inside, &inside, &outside)
    }
}

/// The sign of the way out of a box through one of its faces, or 0 if it has no thickness there.
#[inline(always)]
fn outward_of<S: Simd>(simd: S, shape: &WideBox, axis: usize, side: usize) -> Wide<S> {
    let is_thick = shape.corners[0].0[axis].get(simd).simd_lt(shape.corners[1].0[axis].get(simd));
    only(is_thick, Wide::splat(simd, 2.0 * side as f32 - 1.0))
}

/// One edge of a box, for segments. Its coordinates are rotated so that it runs along z.
#[derive(Clone, Copy)]
pub(crate) struct Edge<S: Simd> {
    axis: usize,
    start: Wide3<S>,
    end: Wide<S>,
    outward: [Wide<S>; 2],
    taper: Taper<S>,
}

impl<S: Simd> Edge<S> {
    /// The edges are numbered as in `RoundedBox::edges`.
    #[inline(always)]
    pub(crate) fn of(simd: S, shape: &WideBox, edge: usize) -> Self {
        let (axis, [low, high]) = (edge / 4, &shape.corners);
        let mut start = [low.0[axis].get(simd); 3];
        let mut outward = [start[0]; 2];
        for place in 0..2 {
            let (other, side) = ((axis + 1 + place) % 3, edge >> place & 1);
            start[place] = shape.corners[side].0[other].get(simd);
            outward[place] = outward_of(simd, shape, other, side);
        }
        Self {
            axis,
            start: Wide3::from_array(start),
            end: high.0[axis].get(simd),
            outward,
            taper: Taper::of(simd, shape),
        }
    }
}

impl<S: Simd> Feature<S, 2> for Edge<S> {
    #[inline(always)]
    fn taper(&self) -> &Taper<S> {
        &self.taper
    }

    #[inline(always)]
    fn outside(&self, point: Wide3<S>) -> Wide3<S> {
        let point = self.align(point);
        point - Wide3 { z: point.z.at_least(self.start.z).at_most(self.end), ..self.start }
    }

    #[inline(always)]
    fn align(&self, Wide3 { x, y, z }: Wide3<S>) -> Wide3<S> {
        Wide3::from_array(match self.axis {
            0 => [y, z, x],
            1 => [z, x, y],
            _ => [x, y, z],
        })
    }

    #[inline(always)]
    fn restore(&self, Wide3 { x, y, z }: Wide3<S>) -> Wide3<S> {
        Wide3::from_array(match self.axis {
            0 => [z, x, y],
            1 => [y, z, x],
            _ => [x, y, z],
        })
    }

    /// A probe must face away from the rest of the box.
    #[inline(always)]
    fn exposes(&self, probe: &WideProbe<S>) -> Mask<S> {
        let facing = (probe.normal.x * self.outward[0]).at_most(probe.normal.y * self.outward[1]);
        positive((facing + LEAN).at_most(probe.distance))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn probe(&self, &[a, b]: &[Wide3<S>; 2]) -> WideProbe<S> {
        // Find the point of the segment that is nearest to the edge's line, then the point of the
        // edge that is nearest to that, and then the point of the segment again.
        let (span, to_line) = (b - a, self.start - a);
        let across = span.x * span.x + span.y * span.y + TINY;
        let toward = to_line.x * span.x + to_line.y * span.y;
        let z = (a.z + span.z * saturate(toward / across)).at_least(self.start.z).at_most(self.end);
        let along = saturate((toward + (z - a.z) * span.z) / (across + span.z * span.z));
        let point = Wide3 { z, ..self.start };
        let plain =
            WideProbe::new(point, span * along - (point - a), [along, Wide::splat(z.simd, 0.0)]);
        if self.taper.is_present { self.taper.probe(self.start, [a, b], plain) } else { plain }
    }
}

/// One corner of a box, for faces.
#[derive(Clone, Copy)]
pub(crate) struct Corner<S: Simd> {
    point: Wide3<S>,
    outward: Wide3<S>,
    taper: Taper<S>,
}

impl<S: Simd> Corner<S> {
    /// Bit `a` of `corner` chooses its side on axis `a`.
    #[inline(always)]
    pub(crate) fn of(simd: S, shape: &WideBox, corner: usize) -> Self {
        let mut point = [Wide::splat(simd, 0.0); 3];
        let mut outward = point;
        for axis in 0..3 {
            point[axis] = shape.corners[corner >> axis & 1].0[axis].get(simd);
            outward[axis] = outward_of(simd, shape, axis, corner >> axis & 1);
        }
        Self {
            point: Wide3::from_array(point),
            outward: Wide3::from_array(outward),
            taper: Taper::of(simd, shape),
        }
    }
}

impl<S: Simd> Feature<S, 3> for Corner<S> {
    #[inline(always)]
    fn taper(&self) -> &Taper<S> {
        &self.taper
    }

    #[inline(always)]
    fn outside(&self, point: Wide3<S>) -> Wide3<S> {
        point - self.point
    }

    /// A probe must face away from the rest of the box. On the face's rim, the edge's own contact
    /// serves.
    #[inline(always)]
    fn exposes(&self, probe: &WideProbe<S>) -> Mask<S> {
        let (Wide3 { x, y, z }, [s, t]) = (probe.normal, probe.along);
        let facing = (x * self.outward.x).at_most(y * self.outward.y).at_most(z * self.outward.z);
        positive(
            (facing + LEAN).at_most(s.at_most(t).at_most(-(s + t) + 1.0)).at_most(probe.distance),
        )
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn probe(&self, &[a, b, c]: &[Wide3<S>; 3]) -> WideProbe<S> {
        let (u, v, to_point) = (b - a, c - a, self.point - a);
        let (uu, uv, vv) = (u.dot(u) + TINY, u.dot(v), v.dot(v) + TINY);
        let (up, vp, per_area) = (u.dot(to_point), v.dot(to_point), inverse(uu * vv - uv * uv));
        let (s, t) = ((vv * up - uv * vp) * per_area, (uu * vp - uv * up) * per_area);
        let is_inside = positive(s) & positive(t) & positive(-(s + t) + 1.0);

        // Otherwise the nearest point is on a side. Each side's is ranked by how much nearer than
        // the first corner it is.
        let (on_u, on_v) = (saturate(up / uu), saturate(vp / vv));
        let (ww, wp) = ((uu + vv - uv * 2.0).abs() + TINY, uu - uv + vp - up);
        let on_w = saturate(wp / ww);
        let (by_u, by_v) = (on_u * (up * 2.0 - on_u * uu), on_v * (vp * 2.0 - on_v * vv));
        let by_w = up * 2.0 - uu + on_w * (wp * 2.0 - on_w * ww);
        let (is_u, is_w) = (by_u.simd_ge(by_v), by_w.simd_gt(by_u.at_least(by_v)));
        let s = is_inside.select(s, is_w.select(-on_w + 1.0, only(is_u, on_u)));
        let t = is_inside.select(t, is_w.select(on_w, only(!is_u, on_v)));
        let plain = WideProbe::new(self.point, u * s + v * t - to_point, [s, t]);
        if self.taper.is_present { self.taper.narrowed(plain, &plain) } else { plain }
    }
}

/// Conservative advancement, for `N` corners that move from `start` to `end` by at most `travel`.
pub(crate) struct Sweep<S: Simd, const N: usize> {
    pub(crate) end: [Wide3<S>; N],
    pub(crate) travel: Wide<S>,
    /// The distance to keep from the box.
    pub(crate) clearance: Wide<S>,
    /// What starts too near may be moved out by only this much.
    pub(crate) depenetration: Wide<S>,
}

impl<S: Simd, const N: usize> Sweep<S, N> {
    /// Returns the probe whose plane the motion must respect, and the gap from that plane at the
    /// end. It is `at_end` if the way there is clear, or else the last probe before passing through.
    /// Where the corners `start` is seldom needed.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn contact(
        &self,
        feature: &impl Feature<S, N>,
        (start, at_end): (impl FnOnce() -> [Wide3<S>; N], WideProbe<S>),
        lanes: Mask<S>,
    ) -> (WideProbe<S>, Wide<S>) {
        // A taper's solid core is this much nearer than its probes say.
        let bulge = feature.taper().bulge;
        let is_fast = lanes & at_end.distance.simd_le(self.travel + bulge);
        let is_deep = lanes & at_end.distance.simd_lt(self.clearance - self.depenetration);
        if !(is_fast | is_deep).any_true() {
            return (at_end, at_end.distance - self.clearance);
        }
        let start = start();
        let first = feature.probe(&start);
        let reachable = self.clearance.at_most(first.distance + self.depenetration);
        let clearance = (is_fast | is_deep).select(reachable, self.clearance);
        let has_turned = !positive(first.normal.dot(at_end.normal) - 0.7);
        let is_swept = is_fast & positive(first.distance - bulge) & has_turned;
        if !is_swept.any_true() {
            return (at_end, at_end.distance - clearance);
        }

        let simd = clearance.simd;
        let is_impact = Mask::splat(simd, N == 1)
            & first.distance.simd_gt(self.clearance)
            & at_end.distance.simd_lt(self.clearance);
        let share =
            is_impact.select(Wide::splat(simd, IMPACT_DEPTH), Wide::splat(simd, SLIDING_DEPTH));
        let depth = (self.clearance.at_most(first.distance) - bulge) * share;
        let (mut last, mut fraction, mut is_open) = (first, Wide::splat(simd, 0.0), is_swept);
        while is_open.any_true() {
            let step = (last.distance - bulge - depth * 0.5) / self.travel;
            // Written so that a step that is not a number is the least one.
            let least = Wide::splat(simd, 1.0 / 32.0);
            fraction = saturate(fraction + step.simd_gt(least).select(step, least));
            let mut corners = start;
            for (corner, end) in corners.iter_mut().zip(self.end) {
                *corner = corner.lerp(end, fraction);
            }
            let next = feature.probe(&corners);
            is_open &=
                next.distance.simd_ge(depth + bulge) & positive(next.normal.dot(last.normal));
            last = WideProbe::select(is_open, &next, &last);
            is_open &= positive(-fraction + 1.0);
        }
        let found = WideProbe::select(is_swept, &last, &at_end);
        let distance = found.normal.dot(blend(&self.end, &found.along) - found.point);
        (found, is_swept.select(distance, at_end.distance) - clearance)
    }
}

/// The point of a particle, a segment or a face that has the barycentric weights `along`.
#[inline(always)]
pub(crate) fn blend<S: Simd, const N: usize>(
    corners: &[Wide3<S>; N],
    along: &[Wide<S>; 2],
) -> Wide3<S> {
    let mut point = corners[0];
    for corner in 1..N {
        point = point + (corners[corner] - corners[0]) * along[corner - 1];
    }
    point
}
