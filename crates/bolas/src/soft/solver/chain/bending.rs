//! A rope's resistance to bending.
//!
//! Where segments `a` and `b` meet, the energy is `EI |b/Lb - a/La|² / (La + Lb)`. For a rope that
//! does not stretch that is `½ EI κ²` along its length. It is quadratic in the segments, so it is
//! solved implicitly, and exactly, at any stiffness.

use super::rows::{Batch, grow};
use super::taken_rope::TakenRope;
use crate::common::lanes::{
    LaneSet, Lanes3, Wide, Wide3, inverse, lanes_in, mask_of, only, positive,
};
use crate::common::min_max::MinMax;
use crate::soft::model::RawRope;
use fearless_simd::prelude::*;

/// An end on an anchor is clamped: it keeps the direction that it has in the rest pose.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clamps {
    /// For the first end and the last: the lanes that are clamped, and the direction of the rope
    /// there when the step starts and ends.
    ends: [(LaneSet, [Lanes3; 2]); 2],
}

impl Clamps {
    pub(super) fn load(&mut self, ropes: &[TakenRope], lanes: LaneSet) {
        *self = Self::default();
        for lane in lanes_in(lanes) {
            let rope = &ropes[lane].1;
            for (at_end, (lanes, directions)) in self.ends.iter_mut().enumerate() {
                if let Some([from, to]) = rope.clamp(at_end * rope.segments().len()) {
                    *lanes |= 1 << lane;
                    directions[0].set_lane(lane, from);
                    directions[1].set_lane(lane, to);
                }
            }
        }
    }

    /// The direction of one end's clamp, a fraction of the way through the step.
    #[inline(always)]
    fn direction<S: Simd>(&self, simd: S, end: usize, fraction: Wide<S>) -> Wide3<S> {
        let [from, to] = &self.ends[end].1;
        let direction = from.get(simd).lerp(to.get(simd), fraction);
        direction * inverse(direction.length() + 1e-30)
    }
}

impl Batch {
    /// Finds the length of rope that each joint stands for. A clamp stands for half a segment.
    #[inline(always)]
    pub(super) fn load_joints<S: Simd>(&mut self, simd: S, clamps: &Clamps) {
        grow(&mut self.joints, self.count);
        let mut before = Wide::splat(simd, 0.0);
        let rows = self.rows[..self.count].iter().zip(&mut self.joints);
        for (index, (row, joint)) in rows.enumerate() {
            let rest = row.rest.get(simd);
            let is_clamped = mask_of(simd, clamps.ends[usize::from(index > 0)].0);
            let acts = positive(before.at_most(rest)) | is_clamped & positive(before + rest);
            joint.per_length.set(only(acts, inverse(before + rest) * 2.0));
            before = rest;
        }
    }

    /// Adds the joints on both sides of each segment to its `stiffness` and `impulse`, and sets the
    /// `coupling` of its `N` unknowns with the last segment's.
    #[inline(always)]
    pub(super) fn add_bending<S: Simd, const N: usize>(&mut self, simd: S, clamps: &Clamps) {
        let (zero, fraction) = (Wide::splat(simd, 0.0), self.settings.fractions[1].get(simd));
        let rigidity =
            self.constants.rigidity.get(simd) * self.settings.impulse_per_newton.get(simd);
        let last_clamp = clamps.direction(simd, 1, fraction);
        let (rows, joints) = (&mut self.rows[..self.count], &mut self.joints[..self.count]);
        macro_rules! tangent {
            ($index:expr) => {
                if N == 2 {
                    rows[$index].axes[2].get(simd)
                } else {
                    let change = rows[$index + 1].shift.get(simd) - rows[$index].shift.get(simd);
                    (rows[$index].span.get(simd) + change) * rows[$index].per_rest.get(simd)
                }
            };
        }
        let mut tangent = tangent!(0);
        let mut stiffness = joints[0].per_length.get(simd) * rigidity;
        let mut torque = (clamps.direction(simd, 0, fraction) - tangent) * stiffness;
        let (mut last_axes, mut last_per_rest) = ([Wide3::zero(simd); N], zero);
        for index in 0..rows.len() - 1 {
            let mut next = last_clamp;
            if index + 2 < rows.len() {
                let is_present = positive(rows[index + 1].rest.get(simd));
                next = Wide3::select(is_present, tangent!(index + 1), next);
            }
            let next_stiffness = joints[index + 1].per_length.get(simd) * rigidity;
            let next_torque = (tangent - next) * next_stiffness;

            let (row, joint) = (&mut rows[index], &mut joints[index]);
            let per_rest = row.per_rest.get(simd);
            let (impulse, coupling) =
                ((torque - next_torque) * per_rest, stiffness * per_rest * last_per_rest);
            // The small excess keeps the pivots of a very stiff rope clear of rounding.
            let own = (stiffness + next_stiffness) * (per_rest * per_rest) * (1.0 + 5e-7);
            row.stiffness[0].add(own);
            if N > 2 {
                row.stiffness[1].add(own);
            }
            let mut axes = last_axes;
            for (a, axis) in axes.iter_mut().enumerate() {
                *axis = row.axes[a].get(simd);
                row.impulse[a].add(impulse.dot(*axis));
                for (kept, last) in joint.coupling[a].iter_mut().zip(last_axes) {
                    kept.set(axis.dot(last) * coupling);
                }
            }
            (tangent, stiffness, torque) = (next, next_stiffness, next_torque);
            (last_axes, last_per_rest) = (axes, per_rest);
        }
    }
}
