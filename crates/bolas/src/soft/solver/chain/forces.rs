//! The external forces that vary along a rope: fields and gusts, and what its anchor adds.

use super::bones::Bones;
use super::rows::{Batch, grow};
use super::taken_rope::TakenRope;
use super::transfer::{Columns, gather};
use crate::common::lanes::{
    LANES, LaneSet, Lanes, Lanes3, LanesMat, Wide, Wide3, lanes_in, mask_of, quad,
};
use crate::soft::model::{AnchorId, Environment, Mount};
use crate::soft::solver::laws::pose_spring;
use fearless_simd::prelude::*;
use glam::{DMat3, Vec3};

/// What an anchor does to a particle in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mounted {
    /// The velocity of the air that the anchor carries along.
    pub(super) air: Lanes3,
    /// The vector to the particle's place in the rest pose when the step began, and how far that
    /// place moves in the step.
    pub(super) to_pose: Lanes3,
    pub(super) pose_shift: Lanes3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sampled {
    pub(super) acceleration: Lanes3,
    pub(super) air: Lanes3,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Forces {
    /// This is empty if no rope is carried or posed.
    pub(super) mounted: Vec<Mounted>,
    pub(super) pose_stiffness: Lanes,
    pub(super) pose_damping: Lanes,
    /// The fraction of gravity and of the fields that each lane feels, if any is mounted.
    pub(super) felt_gravity: Lanes,
    pub(super) bones: Bones,
    /// This is empty if gravity and wind are the same everywhere.
    pub(super) sampled: Vec<Sampled>,
    anchors: Anchors,
    /// The anchor that every lane of `anchors` has, if they all have one.
    pub(super) shared_anchor: Option<AnchorId>,
}

/// The lanes whose anchor carries them or draws them toward a pose.
#[inline(always)]
pub(super) fn mounted_lanes(ropes: &[TakenRope]) -> LaneSet {
    let mut lanes = 0;
    for (lane, (_, rope)) in ropes.iter().enumerate() {
        let acts = |mount: &Mount| rope.is_posed() || mount.is_carried();
        lanes |= LaneSet::from(rope.mount.as_deref().is_some_and(acts)) << lane;
    }
    lanes
}

/// The motion of each lane's anchor over a step.
#[derive(Clone, Debug, Default)]
struct Anchors {
    /// The vector from the anchor to the lane's origin.
    arm: Lanes3,
    /// The anchor's axes, and how they and its origin change.
    axes: LanesMat,
    step: (LanesMat, Lanes3),
    /// The carried motion of a point, by its offset from the anchor.
    carry: (LanesMat, Lanes3),
}

impl Forces {
    #[inline(always)]
    pub(super) fn load<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        ropes: &[TakenRope],
        lanes: LaneSet,
        dt: f32,
    ) {
        (self.pose_stiffness, self.pose_damping, self.bones.lanes) = Default::default();
        self.felt_gravity = Lanes([1.0; LANES]);
        self.mounted.resize(if lanes == 0 { 0 } else { batch.count }, Mounted::default());
        if lanes == 0 {
            return;
        }
        let (anchors, mut last) = (&mut self.anchors, self.shared_anchor.take());
        let mut is_shared = lanes == LaneSet::MAX;
        if !is_shared {
            (*anchors, last) = Default::default();
        }
        for lane in lanes_in(lanes) {
            let rope = &*ropes[lane].1;
            let Some(mount) = &rope.mount else { continue };
            let [from, to] = &mount.poses;
            (self.pose_stiffness.0[lane], self.pose_damping.0[lane]) = pose_spring(rope);
            self.felt_gravity.0[lane] = mount.felt_gravity();
            self.bones.lanes |= LaneSet::from(!mount.springs().is_empty()) << lane;
            anchors.arm.set_lane(lane, (batch.constants.origin(lane) - from.origin).as_vec3());
            // Neighbours mostly share an anchor, so it is written to all the later lanes at once.
            if last.replace(mount.anchor) != Some(mount.anchor) {
                is_shared &= lane == 0;
                let (mask, carry) = (mask_of(simd, lanes >> lane << lane), mount.carry());
                let [axes, later] = [from, to].map(|pose| DMat3::from_quat(pose.rotation));
                anchors.axes.blend_transposed(simd, mask, &axes.as_mat3());
                anchors.step.0.blend_transposed(simd, mask, &(later - axes).as_mat3());
                anchors.step.1.blend(mask, Wide3::splat(simd, (to.origin - from.origin).as_vec3()));
                anchors.carry.0.blend_transposed(simd, mask, &carry.turn.transpose().into());
                anchors.carry.1.blend(mask, Wide3::splat(simd, carry.at(from.origin.as_vec3())));
            }
        }
        self.shared_anchor = last.filter(|_| is_shared);

        if self.bones.lanes != 0 {
            self.bones.load(simd, batch, ropes, [anchors.axes.get(simd), anchors.step.0.get(simd)]);
        }
        let rest_poses = Columns::new(ropes, &Vec3::ZERO, |rope| rope.rest_pose());
        let per_dt = Wide::splat(simd, dt.recip());
        for (index, (own, place)) in self.mounted.iter_mut().zip(&batch.places).enumerate() {
            let at_rest = gather!(simd, rest_poses.at(index), |place| quad(*place, 0.0)).0;
            let arm = anchors.arm.get(simd) + place.get(simd);
            own.air
                .set((anchors.carry.0.get(simd).apply(arm) + anchors.carry.1.get(simd)) * per_dt);
            own.to_pose.set(anchors.axes.get(simd).apply_transposed(at_rest) - arm);
            let turned = anchors.step.0.get(simd).apply_transposed(at_rest);
            own.pose_shift.set(turned + anchors.step.1.get(simd));
        }
    }

    /// Samples fields and gusts where each particle is expected to end the sub-step.
    #[inline(always)]
    pub(super) fn sample(&mut self, batch: &Batch, environment: &Environment<'_>, lanes: LaneSet) {
        if environment.is_uniform() {
            self.sampled.clear();
        } else {
            self.sample_each(batch, environment, lanes);
        }
    }

    fn sample_each(&mut self, batch: &Batch, environment: &Environment<'_>, lanes: LaneSet) {
        grow(&mut self.sampled, batch.count);
        for lane in lanes_in(lanes) {
            let (h, fraction) = (batch.settings.h.0[lane], batch.settings.fractions[1].0[lane]);
            for index in 0..=batch.constants.segment_count.0[lane] as usize {
                let state = &batch.states[index];
                let place = batch.places[index].lane(lane)
                    + (state.moved.lane(lane) + state.velocity.lane(lane) * h);
                let place = batch.constants.origin(lane) + place.as_dvec3();
                let forcing = environment.forcing_at(place, fraction.into());
                self.sampled[index].acceleration.set_lane(lane, forcing.acceleration);
                self.sampled[index].air.set_lane(lane, forcing.air);
            }
        }
    }
}
