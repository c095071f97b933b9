//! A cloth's pose: where its first shape or an animation has each particle.
//!
//! On an anchor the pose is kept in the anchor's frame, as the mount's rest pose. So it teleports
//! with the anchor, and rides on it through any frame for which the game gives none.

use super::cloth::{ClothState, PoseTarget};
use super::mount::Mount;
use super::targets::KinematicTargets;
use crate::common::shape::Pose;
use glam::Vec3;

impl ClothState {
    /// Gives each particle a place in the pose, unless it has one.
    pub(crate) fn require_pose(&mut self) {
        for index in self.pose.len()..self.nodes.len() {
            let stepped = match &self.mount {
                Some(mount) => [mount.poses[1].world(mount.rest_pose[index].into()).as_vec3(); 2],
                None => [self.nodes[index].position; 2],
            };
            self.pose.push(PoseTarget { max_distance: f32::INFINITY, framed: stepped, stepped });
        }
    }

    /// Whether the pose acts on the particles that are not pinned.
    pub(crate) fn feels_pose(&self) -> bool {
        let is_limited = |target: &PoseTarget| target.max_distance.is_finite();
        self.pose_rate > 0.0 || !self.backstops.is_empty() || self.pose.iter().any(is_limited)
    }

    /// A particle's place in the pose, in the anchor's frame, with a fraction of the frame `left`.
    /// The anchor ends the frame at `latest`.
    #[inline]
    pub(crate) fn pose_on(&self, mount: &Mount, latest: &Pose, index: usize, left: f32) -> Vec3 {
        let from = mount.rest_pose[index];
        if !self.is_pose_new {
            return from;
        }
        let to = latest.local(self.pose[index].framed[1].into()).as_vec3();
        to + (from - to) * left
    }

    /// Where the caller last told the pose to have a particle.
    pub(crate) fn latest_pose(&self, targets: &KinematicTargets, index: usize) -> Vec3 {
        match self.mount.as_deref().filter(|_| !self.is_pose_new) {
            Some(mount) => targets.anchors[mount.anchor.0]
                .latest
                .world(mount.rest_pose[index].into())
                .as_vec3(),
            None => self.pose[index].framed[1],
        }
    }

    /// The pose that the caller gave for the end of this frame is where the next one starts.
    pub(crate) fn end_frame(&mut self, targets: &KinematicTargets) {
        if std::mem::take(&mut self.is_pose_new)
            && let Some(mount) = &mut self.mount
        {
            let latest = &targets.anchors[mount.anchor.0].latest;
            for (place, target) in mount.rest_pose.iter_mut().zip(&self.pose) {
                *place = latest.local(target.framed[1].into()).as_vec3();
            }
        }
        self.pose.iter_mut().for_each(|target| target.framed[0] = target.framed[1]);
    }

    /// Takes the pose from one frame to another, apart from one that is new on an anchor.
    pub(super) fn carry_pose(&mut self, from: &Pose, to: &Pose) {
        let count = if self.is_pose_new && self.mount.is_some() { 1 } else { 2 };
        for PoseTarget { framed, stepped, .. } in &mut self.pose {
            for place in framed[..count].iter_mut().chain(stepped) {
                *place = to.world(from.local((*place).into())).as_vec3();
            }
        }
    }

    /// Takes a new pose along when its anchor is teleported. A game may have skinned it for either
    /// place, so it is taken to be for the one that keeps it nearer to the last pose.
    pub(super) fn carry_new_pose(&mut self, from: &Pose, to: &Pose) {
        let Some(mount) = self.mount.as_deref().filter(|_| self.is_pose_new) else { return };
        let change = |frame: &Pose| -> f64 {
            let pairs = self.pose.iter().zip(&mount.rest_pose);
            pairs.map(|(new, old)| frame.local(new.framed[1].into()).distance((*old).into())).sum()
        };
        if change(from) < change(to) {
            for PoseTarget { framed: [_, place], .. } in &mut self.pose {
                *place = to.world(from.local((*place).into())).as_vec3();
            }
        }
    }
}
