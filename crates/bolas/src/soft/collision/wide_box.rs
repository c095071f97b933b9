//! A rounded box in each lane, and its frame at any moment of a step.
//!
//! Positions count from each lane's own origin, and the box's coordinates are shifted to match. So
//! `f32` keeps its digits far from the world's origin, and on a box that is kilometres wide.

use super::rounded_box::RoundedBox;
use crate::common::lanes::{
    LANES, LaneSet, Lanes, Lanes3, LanesMat, Wide, Wide3, WideMat, lanes_in, mask_of,
};
use fearless_simd::prelude::*;
use glam::DVec3;

#[derive(Clone, Debug, Default)]
pub(crate) struct WideBox {
    /// The lanes that have a box.
    pub(crate) lanes: LaneSet,
    /// The edges that any lane has, numbered as in [`RoundedBox::edges`], and the lanes with each.
    pub(crate) edges: u16,
    pub(crate) edge_lanes: [LaneSet; 12],
    pub(crate) corners: [Lanes3; 2],
    pub(crate) rounding: Lanes,
    /// Whether any lane has a tapered capsule. The other two are as in [`RoundedBox`].
    pub(super) is_tapered: bool,
    pub(super) slope: Lanes,
    pub(super) bulge: Lanes,
    axes: LanesMat,
    /// The rest is valid only if some lane's box moves.
    is_moving: bool,
    /// The vector from the box's centre to the lane's origin.
    arm: Lanes3,
    motion: [(LanesMat, Lanes3); 2],
}

/// Takes positions into a box's coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Frame<S: Simd> {
    axes: WideMat<S>,
    offset: Wide3<S>,
}

impl<S: Simd> Frame<S> {
    #[inline(always)]
    pub(crate) fn local(&self, point: Wide3<S>) -> Wide3<S> {
        self.axes.apply(point) + self.offset
    }

    /// A direction of the box's in the world.
    #[inline(always)]
    pub(crate) fn turn(&self, direction: Wide3<S>) -> Wide3<S> {
        self.axes.apply_transposed(direction)
    }
}

impl WideBox {
    /// Empties every lane.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        (self.lanes, self.edges, self.edge_lanes, self.is_moving) = (0, 0, [0; 12], false);
        self.is_tapered = false;
    }

    /// Gives a box to some lanes that have none.
    #[inline(always)]
    pub(crate) fn fill<S: Simd>(
        &mut self,
        simd: S,
        lanes: LaneSet,
        shape: &RoundedBox,
        origins: &[DVec3; LANES],
    ) {
        let (mask, edges) = (mask_of(simd, lanes), shape.edges());
        (self.lanes, self.edges) = (self.lanes | lanes, self.edges | edges);
        for (edge, own) in self.edge_lanes.iter_mut().enumerate() {
            *own |= lanes * (edges >> edge & 1) as LaneSet;
        }
        self.rounding.blend(mask, Wide::splat(simd, shape.rounding));
        self.is_tapered |= shape.slope > 0.0;
        self.slope.blend(mask, Wide::splat(simd, shape.slope));
        self.bulge.blend(mask, Wide::splat(simd, shape.bulge));
        self.axes.blend_transposed(simd, mask, &shape.axes.as_mat3());
        for lane in lanes_in(lanes) {
            let arm = origins[lane] - shape.center;
            let origin = shape.axes.transpose_mul_vec3(arm);
            self.corners[0].set_lane(lane, (shape.corners[0] - origin).as_vec3());
            self.corners[1].set_lane(lane, (shape.corners[1] - origin).as_vec3());
            self.arm.set_lane(lane, arm.as_vec3());
        }
        let Some(motion) = &shape.motion else { return };
        let was_moving = std::mem::replace(&mut self.is_moving, true);
        for (own, (turn, shift)) in self.motion.iter_mut().zip(motion) {
            for vector in own.0.0.iter_mut().chain([&mut own.1]).filter(|_| !was_moving) {
                vector.set(Wide3::zero(simd));
            }
            own.0.blend_transposed(simd, mask, turn);
            own.1.blend(mask, Wide3::splat(simd, *shift));
        }
    }

    /// Gives every lane the same box and the same origin.
    #[inline(always)]
    pub(crate) fn fill_all<S: Simd>(&mut self, simd: S, shape: &RoundedBox, origin: DVec3) {
        self.clear();
        self.fill(simd, LaneSet::MAX, shape, &[origin; LANES]);
    }

    /// The frame, a fraction of the way through the step.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn frame<S: Simd>(&self, simd: S, fraction: Wide<S>) -> Frame<S> {
        let axes = self.axes.get(simd);
        if !self.is_moving {
            return Frame { axes, offset: Wide3::zero(simd) };
        }
        let [(turn, shift), (late_turn, late_shift)] = &self.motion;
        let turn = turn.get(simd).plus(late_turn.get(simd), fraction);
        let shift = shift.get(simd) + late_shift.get(simd) * fraction;
        let axes = axes.plus(turn, fraction);
        Frame { axes, offset: (turn.apply(self.arm.get(simd)) - axes.apply(shift)) * fraction }
    }

    /// How far a point of the box moves between two frames.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn shift_at<S: Simd>(&self, frames: &[Frame<S>; 2], point: Wide3<S>) -> Wide3<S> {
        if !self.is_moving {
            return Wide3::zero(point.x.simd);
        }
        frames[1].turn(frames[0].local(point) - frames[1].local(point))
    }

    /// At least the angle by which the box turns between two frames.
    #[inline(always)]
    pub(crate) fn turn_between<S: Simd>(&self, [from, to]: &[Frame<S>; 2]) -> Wide<S> {
        let WideMat([x, y, z]) = to.axes.plus(from.axes, Wide::splat(to.offset.x.simd, -1.0));
        ((x.length_squared() + y.length_squared() + z.length_squared()) * 0.5).sqrt()
    }
}
