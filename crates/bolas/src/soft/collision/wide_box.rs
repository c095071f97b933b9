//! A rounded box in each lane, and its frame at any moment of a step.
//!
//! Positions count from each lane's own origin, and the box's coordinates are shifted to match. So
//! `f32` keeps its digits far from the world's origin, and on a box that is kilometres wide.

use super::rounded_box::RoundedBox;
use crate::common::lanes::{
    LANES, LaneSet, Lanes, Lanes3, LanesMat, Wide, Wide3, WideMat, mask_of,
};
use fearless_simd::prelude::*;
use glam::{DVec3, Mat3, Vec3};

#[derive(Clone, Debug, Default)]
pub(crate) struct WideBox {
    /// The lanes that have a box.
    pub(crate) lanes: LaneSet,
    /// The edges that any lane has, numbered as in [`RoundedBox::edges`], and a byte for each with
    /// its lanes.
    pub(crate) edges: u16,
    pub(super) edge_lanes: u128,
    pub(crate) corners: [Lanes3; 2],
    pub(crate) rounding: Lanes,
    /// Whether any lane has a tapered capsule. The other two are as in [`RoundedBox`].
    pub(super) is_tapered: bool,
    pub(super) slope: Lanes,
    pub(super) bulge: Lanes,
    axes: LanesMat,
    /// The lanes whose box moves. The rest is valid only if there are any.
    pub(crate) moving: LaneSet,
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
    /// Gives every lane a box, which is not yet [placed](Self::place) in any.
    #[inline(always)]
    pub(crate) fn set<S: Simd>(&mut self, simd: S, shape: &RoundedBox) {
        (self.moving, self.is_tapered) = (0, false);
        self.blend(simd, LaneSet::MAX, shape);
        self.clear();
    }

    /// Empties every lane, but keeps their shapes so that they can be placed again.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        (self.lanes, self.edges, self.edge_lanes) = (0, 0, 0);
    }

    /// Gives another box to some lanes.
    #[inline(always)]
    pub(crate) fn blend<S: Simd>(&mut self, simd: S, lanes: LaneSet, shape: &RoundedBox) {
        let mask = mask_of(simd, lanes);
        self.rounding.blend(mask, Wide::splat(simd, shape.rounding));
        self.is_tapered |= shape.slope > 0.0;
        self.slope.blend(mask, Wide::splat(simd, shape.slope));
        self.bulge.blend(mask, Wide::splat(simd, shape.bulge));
        self.axes.blend_transposed(simd, mask, &shape.axes.as_mat3());
        if shape.motion.is_none() && self.moving == 0 {
            return;
        }
        let was_moving = self.moving != 0;
        self.moving = self.moving & !lanes | if shape.motion.is_some() { lanes } else { 0 };
        let motion = shape.motion.unwrap_or([(Mat3::ZERO, Vec3::ZERO); 2]);
        for (own, (turn, shift)) in self.motion.iter_mut().zip(&motion) {
            for vector in own.0.0.iter_mut().chain([&mut own.1]).filter(|_| !was_moving) {
                vector.set(Wide3::zero(simd));
            }
            own.0.blend_transposed(simd, mask, turn);
            own.1.blend(mask, Wide3::splat(simd, *shift));
        }
    }

    /// Puts to use the box that some lanes have been given. `origins` holds x, y and z for each lane.
    #[inline(always)]
    pub(crate) fn place<S: Simd>(
        &mut self,
        simd: S,
        lanes: LaneSet,
        shape: &RoundedBox,
        origins: &[[f64; LANES]; 3],
    ) {
        (self.lanes, self.edges) = (self.lanes | lanes, self.edges | shape.edges);
        self.edge_lanes |= shape.edge_bytes & u128::from_le_bytes([lanes; 16]);
        let (mask, mut arms) = (mask_of(simd, lanes), *origins);
        for (axis, arms) in arms.iter_mut().enumerate() {
            let mut own = Lanes::default();
            for (own, arm) in own.0.iter_mut().zip(arms) {
                *arm -= shape.center[axis];
                *own = *arm as f32;
            }
            self.arm.0[axis].blend(mask, own.get(simd));
        }
        for axis in 0..3 {
            let (along, mut corners) = (shape.axes.col(axis), [Lanes::default(); 2]);
            for (lane, ((x, y), z)) in arms[0].iter().zip(&arms[1]).zip(&arms[2]).enumerate() {
                let origin = along.x * x + along.y * y + along.z * z;
                corners[0].0[lane] = (shape.corners[0][axis] - origin) as f32;
                corners[1].0[lane] = (shape.corners[1][axis] - origin) as f32;
            }
            self.corners[0].0[axis].blend(mask, corners[0].get(simd));
            self.corners[1].0[axis].blend(mask, corners[1].get(simd));
        }
    }

    /// Gives every lane the same box and the same origin.
    #[inline(always)]
    pub(crate) fn fill_all<S: Simd>(&mut self, simd: S, shape: &RoundedBox, origin: DVec3) {
        self.set(simd, shape);
        self.place(simd, LaneSet::MAX, shape, &origin.to_array().map(|own| [own; LANES]));
    }

    /// The frame when the step begins.
    #[inline(always)]
    pub(crate) fn first_frame<S: Simd>(&self, simd: S) -> Frame<S> {
        Frame { axes: self.axes.get(simd), offset: Wide3::zero(simd) }
    }

    /// The frame, a fraction of the way through the step.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn frame<S: Simd>(&self, simd: S, fraction: Wide<S>) -> Frame<S> {
        if self.moving == 0 {
            return self.first_frame(simd);
        }
        let [(turn, shift), (late_turn, late_shift)] = &self.motion;
        let turn = turn.get(simd).plus(late_turn.get(simd), fraction);
        let shift = shift.get(simd) + late_shift.get(simd) * fraction;
        let axes = self.axes.get(simd).plus(turn, fraction);
        Frame { axes, offset: (turn.apply(self.arm.get(simd)) - axes.apply(shift)) * fraction }
    }

    /// How far a point of the box moves between two frames.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn shift_at<S: Simd>(&self, frames: &[Frame<S>; 2], point: Wide3<S>) -> Wide3<S> {
        if self.moving == 0 {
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
