//! Rods in the lanes. Each segment has a fourth unknown: the angle by which it turns about itself in
//! the sub-step, times the usual segment length.

#![expect(clippy::needless_range_loop, reason = "the indices are those of the unknowns")]

use super::rows::{Batch, MAX_UNKNOWNS, grow};
use super::taken_rope::TakenRope;
use crate::common::lanes::{
    LaneSet, Lanes, Lanes3, Wide, Wide3, inverse, lanes_in, mask_of, only, positive, set_of,
};
use crate::common::min_max::MinMax;
use crate::soft::solver::laws::rod::{
    JOINT_TERMS, LIMIT, LIMIT_SLACK, LanesQuat, WideQuat, joint_terms, limit_curving,
    limit_stiffness, spin_properties,
};
use fearless_simd::prelude::*;

const TWIST: usize = MAX_UNKNOWNS - 1;

/// A segment, and the joint at its first particle.
#[derive(Clone, Copy, Debug, Default)]
struct RodRow {
    at_rest: Lanes3,
    /// The rotation when the sub-step began.
    rotation: LanesQuat,
    /// The spin, its mean and its rate.
    history: [Lanes; 3],
    /// The angle so far in this sub-step, the one with no torque, and the one that would end at rest.
    angle: Lanes,
    free: Lanes,
    coast: Lanes,
    /// The lanes in which the joint is held at its limit.
    limited: LaneSet,
    /// The torque with which its limit pushed after the last pass.
    torque: Lanes,
    /// How far the joint is past its limit, and how the unknowns of the segments before and after it
    /// change that.
    excess: Lanes,
    excess_by: [[Lanes; MAX_UNKNOWNS]; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rods {
    rows: Vec<RodRow>,
    /// The stiffness in bending and in torsion, and that of a limit for each unit of mass.
    stiffness: [Lanes; 3],
    limit: [Lanes; 3],
    inertia: Lanes,
    damping: Lanes,
    /// The rotation of the first and of the last clamp, when the step starts and ends.
    clamps: [[LanesQuat; 2]; 2],
}

/// A segment in one pass.
#[derive(Clone, Copy)]
struct Side<S: Simd> {
    rotation: WideQuat<S>,
    at_rest: Wide3<S>,
    /// The turn for each unit of each unknown. It is 0 for a clamp.
    turns: [Wide3<S>; MAX_UNKNOWNS],
}

impl Rods {
    pub(super) fn load(&mut self, batch: &Batch, ropes: &[TakenRope], lanes: LaneSet) {
        grow(&mut self.rows, batch.count);
        self.rows[..batch.count].fill(RodRow::default());
        for lane in lanes_in(lanes) {
            let rope = &ropes[lane].1;
            let Some(rod) = &rope.rod else { continue };
            let (count, size) = (rod.segments.len(), rope.properties.mean_length);
            let limit =
                limit_stiffness(batch.constants.total_mass.0[lane], count as f32) * size * size;
            for (kept, value) in self.stiffness.iter_mut().zip([rod.bending, rod.torsion, limit]) {
                kept.0[lane] = value;
            }
            [self.limit[0].0[lane], self.limit[1].0[lane], self.limit[2].0[lane]] = rod.limit();
            [self.inertia.0[lane], self.damping.0[lane]] = spin_properties(rope);
            for (end, kept) in self.clamps.iter_mut().enumerate() {
                let [from, to] = rope.clamp_rotations(end * count).unwrap_or_default();
                kept[0].set_lane(lane, from);
                kept[1].set_lane(lane, to);
            }
            for (row, own) in self.rows.iter_mut().zip(&rod.segments) {
                row.at_rest.set_lane(lane, own.rest.tangent);
                row.rotation.set_lane(lane, own.rotation);
                for (kept, value) in
                    row.history.iter_mut().zip([own.spin, own.mean_spin, own.spin_rate])
                {
                    kept.0[lane] = value;
                }
            }
        }
    }

    pub(super) fn store(&self, ropes: &mut [TakenRope], lanes: LaneSet) {
        for lane in lanes_in(lanes) {
            let rope = &mut *ropes[lane].1;
            let Some(rod) = rope.rod.as_mut().filter(|_| !rope.stepping.faulted) else { continue };
            for (row, own) in self.rows.iter().zip(&mut rod.segments) {
                own.rotation = row.rotation.lane(lane);
                [own.spin, own.mean_spin, own.spin_rate] = row.history.map(|kept| kept.0[lane]);
            }
            rope.count_spin();
        }
    }

    /// Predicts each segment's angle by the formula that particles use.
    #[inline(always)]
    pub(super) fn predict<S: Simd>(&mut self, simd: S, batch: &Batch) {
        let (h, b) = (batch.settings.h.get(simd), batch.settings.implicit.get(simd));
        let kept = inverse(b * self.damping.get(simd) + 1.0);
        for row in &mut self.rows[..batch.count] {
            let [spin, mean_spin, rate] = &row.history;
            let coast = mean_spin.get(simd) * (h - b);
            let turned = (spin.get(simd) + rate.get(simd) * (h - b)) * b;
            row.coast.set(coast);
            row.angle.set(coast + turned);
            row.free.set(coast + turned * kept);
        }
    }

    #[inline(always)]
    fn side<S: Simd>(&self, simd: S, batch: &Batch, index: usize) -> Side<S> {
        let (row, own) = (&batch.rows[index], &self.rows[index]);
        let (at_rest, direction) = (own.at_rest.get(simd), row.axes[2].get(simd));
        let per_rest = row.per_rest.get(simd);
        let per_size = only(positive(per_rest), inverse(batch.constants.size.get(simd)));
        Side {
            rotation: own.rotation.get(simd).following(at_rest, direction, own.angle.get(simd)),
            at_rest,
            turns: [
                row.axes[1].get(simd) * per_rest,
                row.axes[0].get(simd) * -per_rest,
                Wide3::zero(simd),
                direction * per_size,
            ],
        }
    }

    /// Adds each segment's inertia about itself, and each joint's terms. `add_bending` must have
    /// run. In a sub-step's first pass, the joints near their limits are held there.
    #[inline(always)]
    pub(super) fn add_terms<S: Simd>(&mut self, simd: S, batch: &mut Batch, is_first: bool) {
        let (zero, settings) = (Wide::splat(simd, 0.0), &batch.settings);
        let (per_newton, size) =
            (settings.impulse_per_newton.get(simd), batch.constants.size.get(simd));
        let (b, fraction) = (settings.implicit.get(simd), settings.fractions[1].get(simd));
        let slowing = b * self.damping.get(simd) + 1.0;
        let inertia =
            self.inertia.get(simd) * slowing / (batch.constants.unit.get(simd) * size * size);
        let [first, last] = &self.clamps;
        let first = first[0].get(simd).toward(first[1].get(simd), fraction);
        let last = last[0].get(simd).toward(last[1].get(simd), fraction);
        let limit = [self.limit[0].get(simd), self.limit[1].get(simd), self.limit[2].get(simd)];

        let none = Wide3::zero(simd);
        let mut earlier = Side { rotation: first, at_rest: none, turns: [none; MAX_UNKNOWNS] };
        for index in 0..batch.count {
            let (mut later, rest) =
                (self.side(simd, batch, index), batch.rows[index].rest.get(simd));
            let (present, own) = (positive(rest), &mut self.rows[index]);
            later.rotation = WideQuat {
                v: Wide3::select(present, later.rotation.v, last.v),
                w: present.select(later.rotation.w, last.w),
            };
            later.turns = [
                later.turns[0].only(present),
                later.turns[1].only(present),
                none,
                later.turns[TWIST].only(present),
            ];
            let (row, joint) = (&mut batch.rows[index], &mut batch.joints[index]);
            joint.stiffness = Default::default();
            joint.stiffness[TWIST][TWIST].set(present.select(inertia * rest, zero + 1.0));
            row.impulse[TWIST]
                .set((own.free.get(simd) - own.angle.get(simd)) * size * inertia * rest);
            for other in 0..MAX_UNKNOWNS {
                joint.coupling[TWIST][other].set(zero);
                joint.coupling[other][TWIST].set(zero);
            }

            let per_length = joint.per_length.get(simd);
            let terms = joint_terms(
                [earlier.rotation, later.rotation],
                earlier.at_rest + later.at_rest,
                limit,
            );
            let has_limit = positive(per_length.at_most(limit[1]));
            own.excess.set(has_limit.select(terms[LIMIT].1, zero - f32::MAX));
            own.limited = match is_first {
                true => set_of(positive(own.excess.get(simd) + LIMIT_SLACK)),
                false => own.limited | set_of(positive(own.excess.get(simd) - LIMIT_SLACK)),
            };
            let curving = limit_curving(own.torque.get(simd) * per_newton, limit[0]);
            for term in 0..JOINT_TERMS {
                let mut stiffness = match term {
                    LIMIT => only(mask_of(simd, own.limited), self.stiffness[2].get(simd)),
                    _ => self.stiffness[term / 2].get(simd) * per_length * per_newton,
                };
                let (axis, torque) = (terms[term].0, terms[term].1 * stiffness);
                if term != LIMIT {
                    stiffness += curving;
                }
                let mut by = [[zero; MAX_UNKNOWNS]; 2];
                for i in [0, 1, TWIST] {
                    (by[0][i], by[1][i]) = (axis.dot(earlier.turns[i]), axis.dot(later.turns[i]));
                    if term == LIMIT {
                        own.excess_by[0][i].set(by[0][i]);
                        own.excess_by[1][i].set(by[1][i]);
                    }
                }
                if positive(stiffness).any_true() {
                    batch.add_joint_term(index, &by, stiffness, torque);
                }
            }
            earlier = later;
        }
    }

    /// Takes in a pass's angles, and updates which joints are at their limits. Returns the `open`
    /// lanes where that changed.
    #[inline(always)]
    pub(super) fn update<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        open: LaneSet,
        may_release: bool,
    ) -> LaneSet {
        let (zero, per_size) = (Wide::splat(simd, 0.0), inverse(batch.constants.size.get(simd)));
        let (mut earlier, mut last_turn, mut unsettled) = ([zero; MAX_UNKNOWNS], zero, 0);
        for (index, own) in self.rows[..batch.count].iter_mut().enumerate() {
            let (mut excess, mut later) = (own.excess.get(simd), [zero; MAX_UNKNOWNS]);
            for i in [0, 1, TWIST] {
                if index + 1 < batch.count {
                    later[i] = batch.factors[index].unknowns[i].value.get(simd);
                }
                excess += own.excess_by[1][i].get(simd) * later[i]
                    - own.excess_by[0][i].get(simd) * earlier[i];
            }
            own.angle.add(only(mask_of(simd, open), later[TWIST] * per_size));
            let torque = only(mask_of(simd, own.limited), excess.at_least(zero))
                * self.stiffness[2].get(simd);
            own.torque.blend(mask_of(simd, open), torque * batch.settings.newtons.get(simd));
            let limited = set_of(positive(excess)) | if may_release { 0 } else { own.limited };
            unsettled |=
                own.limited & !limited | !own.limited & set_of(positive(excess - LIMIT_SLACK));
            // A turn by `θ` along the cone of a limit `ψ` leaves it by `θ² / 2ψ`, which the linear
            // system does not foresee.
            let per_rest = batch.rows[index].per_rest.get(simd);
            let turn = Wide3 {
                x: later[0] * per_rest,
                y: later[1] * per_rest,
                z: later[TWIST] * per_size,
            };
            let turn = turn.length_squared();
            let unforeseen = limit_curving(turn.at_least(last_turn) * 2.0, self.limit[0].get(simd));
            unsettled |= set_of(positive(excess.at_most(zero) + unforeseen - 3.0 * LIMIT_SLACK));
            last_turn = turn;
            (own.limited, earlier) = (own.limited & !open | limited & open, later);
        }
        unsettled & open
    }

    /// Ends a sub-step, once the batch has advanced its segments.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S, batch: &Batch) {
        let (per_h, per_b) =
            (inverse(batch.settings.h.get(simd)), inverse(batch.settings.implicit.get(simd)));
        for (own, row) in self.rows.iter_mut().zip(&batch.rows[..batch.count]) {
            let (angle, span) = (own.angle.get(simd), row.span.get(simd));
            let (spin, direction) =
                ((angle - own.coast.get(simd)) * per_b, span * inverse(span.length() + 1e-18));
            own.rotation = LanesQuat::of(own.rotation.get(simd).following(
                own.at_rest.get(simd),
                direction,
                angle,
            ));
            let rate = (spin - own.history[0].get(simd)) * per_h;
            own.history = [Lanes::of(spin), Lanes::of(angle * per_h), Lanes::of(rate)];
        }
    }
}

impl Batch {
    /// Adds a spring that now bears a torque, and extends by `by[1]·x - by[0]·x_last` with the
    /// unknowns of the segment at `index` and of the one before.
    #[inline(always)]
    fn add_joint_term<S: Simd>(
        &mut self,
        index: usize,
        by: &[[Wide<S>; MAX_UNKNOWNS]; 2],
        stiffness: Wide<S>,
        torque: Wide<S>,
    ) {
        for i in [0, 1, TWIST] {
            let (earlier, later) = (by[0][i] * stiffness, by[1][i] * stiffness);
            self.rows[index].impulse[i].add(-by[1][i] * torque);
            for j in [0, 1, TWIST] {
                self.joints[index].coupling[i][j].add(later * by[0][j]);
                if j <= i {
                    self.joints[index].stiffness[i][j].add(later * by[1][j]);
                }
            }
            let Some(before) = index.checked_sub(1) else { continue };
            self.rows[before].impulse[i].add(by[0][i] * torque);
            for j in [0, 1, TWIST].into_iter().filter(|&j| j <= i) {
                self.joints[before].stiffness[i][j].add(earlier * by[0][j]);
            }
        }
    }
}
