//! The springs of bones in the lanes. Each acts on one segment alone, so it needs no coupling.

use super::rows::{Batch, grow};
use super::taken_rope::TakenRope;
use super::transfer::{Columns, gather};
use crate::common::lanes::{
    LANES, LaneSet, Lanes, Lanes3, Wide, Wide3, WideMat, WideSym, inverse, only, positive, quad,
    set_of,
};
use crate::common::min_max::MinMax;
use crate::soft::model::BoneSpring;
use crate::soft::solver::laws::{LIMIT_STIFFNESS, bone_limit, bone_pull};
use fearless_simd::prelude::*;
use glam::Vec3;

/// A pass is repeated if it took a bone past its limit by this much of a cosine, unforeseen.
const LIMIT_SLACK: f32 = 0.003;

#[derive(Clone, Copy, Debug, Default)]
struct BoneRow {
    /// The direction in the pose when the step began, and its change over the step.
    posed: [Lanes3; 2],
    /// The fields of a [`BoneSpring`], with the moment in segment masses.
    spring: [Lanes; 4],
    /// The lanes that the last pass held at their limit.
    held: LaneSet,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bones {
    rows: Vec<BoneRow>,
    /// The lanes that have springs.
    pub(super) lanes: LaneSet,
}

/// Walks along a pose in each lane, bone by bone.
struct Directions<'a, S: Simd> {
    places: Columns<'a, Vec3>,
    start: Wide3<S>,
}

impl<'a, S: Simd> Directions<'a, S> {
    #[inline(always)]
    fn new(simd: S, places: Columns<'a, Vec3>) -> Self {
        Self { start: gather!(simd, places.at(0), |place| quad(*place, 0.0)).0, places }
    }

    #[inline(always)]
    fn next(&mut self, bone: usize) -> Wide3<S> {
        let end = gather!(self.start.x.simd, self.places.at(bone + 1), |place| quad(*place, 0.0)).0;
        let span = end - std::mem::replace(&mut self.start, end);
        span * inverse(span.length() + 1e-18)
    }
}

impl Bones {
    /// The matrices are the transposes of each anchor's axes, and of their change over the step.
    #[inline(always)]
    pub(super) fn load<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        ropes: &[TakenRope],
        [axes, turn]: [WideMat<S>; 2],
    ) {
        grow(&mut self.rows, batch.count);
        let springs = Columns::new(ropes, &BoneSpring::NONE, |rope| rope.springs());
        let mut posed =
            Directions::new(simd, Columns::new(ropes, &Vec3::ZERO, |rope| rope.rest_pose()));
        let per_unit = inverse(batch.constants.unit.get(simd));
        for (index, own) in self.rows[..batch.count - 1].iter_mut().enumerate() {
            let direction = posed.next(index);
            own.posed[0].set(axes.apply_transposed(direction));
            own.posed[1].set(turn.apply_transposed(direction));
            let (first, limit) = gather!(simd, springs.at(index + 1), |own| {
                [own.moment, own.stiffness, own.damping, own.limit]
            });
            let is_present = positive(batch.rows[index].rest.get(simd));
            own.spring[0].set(only(is_present, first.x * per_unit));
            own.spring[1].set(first.y);
            own.spring[2].set(first.z);
            own.spring[3].set(limit);
        }
        if ropes.iter().any(|rope| rope.1.mount.as_ref().is_some_and(|mount| mount.is_keyed())) {
            self.load_keys(simd, batch, ropes, axes);
        }
    }

    /// Starts each direction from the former pose, so that damping does not resist a bone's own keys.
    #[inline(always)]
    fn load_keys<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        ropes: &[TakenRope],
        axes: WideMat<S>,
    ) {
        let places = Columns::new(ropes, &Vec3::ZERO, |rope| {
            rope.mount.as_ref().map_or(&[], |mount| mount.starting_pose())
        });
        let mut posed = Directions::new(simd, places);
        for (index, own) in self.rows[..batch.count - 1].iter_mut().enumerate() {
            let former = axes.apply_transposed(posed.next(index));
            own.posed[1].set(own.posed[1].get(simd) + (own.posed[0].get(simd) - former));
            own.posed[0].set(former);
        }
    }

    /// Adds each spring to its segment, once that has been linearised.
    #[inline(always)]
    pub(super) fn add_terms<S: Simd>(&mut self, simd: S, batch: &mut Batch, dt: f32) {
        let (b, fraction) =
            (batch.settings.implicit.get(simd), batch.settings.fractions[1].get(simd));
        let start = batch.settings.fractions[0].get(simd);
        let extends = batch.form.extends || batch.form.twists;
        for (index, own) in self.rows[..batch.count - 1].iter_mut().enumerate() {
            let [row, next] = &mut batch.rows[index..index + 2] else { break };
            let (direction, rest, turn) =
                (row.axes[2].get(simd), row.rest.get(simd), own.posed[1].get(simd));
            let posed = own.posed[0].get(simd) + turn * fraction;
            let change = (next.shift.get(simd) - next.coast.get(simd))
                - (row.shift.get(simd) - row.coast.get(simd));
            let slip = change - turn * (rest * b * dt.recip());
            let spring = [own.spring[1].get(simd), own.spring[2].get(simd)];
            let (stiffness, mut force) = bone_pull([direction, posed, slip], [rest, b], spring);
            let (scale, cosine) = (own.spring[0].get(simd) * b * b, direction.dot(posed));
            let across = [row.axes[0].get(simd), row.axes[1].get(simd)];

            let (limit, before) = (own.spring[3].get(simd), own.posed[0].get(simd) + turn * start);
            let furthest = cosine.at_most(row.span.get(simd).dot(before) * row.per_rest.get(simd));
            let is_held = positive(scale) & positive(limit - furthest);
            own.held = set_of(is_held);
            if own.held != 0 {
                let (inward, excess) = bone_limit([direction, posed], limit);
                let limiting = only(is_held, Wide::splat(simd, LIMIT_STIFFNESS));
                let turned =
                    Wide3 { x: across[0].dot(inward), y: across[1].dot(inward), z: limiting * 0.0 };
                batch.terms.add_to_segment(index, WideSym::outer(turned, limiting * scale));
                force = force + inward * (limiting * excess * rest);
            }

            // A bone that points straight away from its pose would balance there.
            let tipping = only(positive(-cosine - 0.9999), stiffness * rest * 0.02);
            row.stiffness[0].add(stiffness * scale);
            row.impulse[0].add((force.dot(across[0]) + tipping) * scale);
            row.impulse[1].add(force.dot(across[1]) * scale);
            if extends {
                row.stiffness[1].add(stiffness * scale);
                row.impulse[2].add(force.dot(direction) * scale);
            }
        }
    }

    /// The lanes in which the last pass took a bone past a limit that was not holding it.
    #[inline(always)]
    pub(super) fn overshot<S: Simd>(&self, simd: S, batch: &Batch) -> LaneSet {
        let (fraction, mut lanes): (Wide<S>, _) = (batch.settings.fractions[1].get(simd), 0);
        for (own, rows) in self.rows.iter().zip(batch.rows[..batch.count].windows(2)) {
            let span = rows[0].span.get(simd) + rows[1].shift.get(simd) - rows[0].shift.get(simd);
            let posed = own.posed[0].get(simd) + own.posed[1].get(simd) * fraction;
            let least = (own.spring[3].get(simd) - LIMIT_SLACK) * rows[0].rest.get(simd);
            let is_past = positive(own.spring[0].get(simd)) & span.dot(posed).simd_lt(least);
            lanes |= set_of(is_past) & !own.held;
        }
        lanes
    }
}
