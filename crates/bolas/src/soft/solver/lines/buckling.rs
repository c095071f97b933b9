//! Lets the edges of a skirt or a sleeve buckle when a limb has turned them over.
//!
//! An edge of a quad is a rigid strut. A row of them that has been turned over locks against the
//! garment's hoops and holds it up for good, where real cloth would crumple and slide down. So such
//! an edge resists only stretch, until it has turned back and has its length again.

use super::members::Member;
use super::plan::{NO_EDGE, Plan};
use super::points::Points;
use super::topology::EdgeKind;
use crate::soft::model::{ClothState, Node};
use glam::{Mat3, Vec3};

/// An edge has turned over if the cosine of its angle from the pose is below this.
const TURNED: f32 = 0.3;
/// An edge is buckled below the first of these fractions of its length, and stops at the second.
const BUCKLED: f32 = 0.985;
const SHORTEST: f32 = 0.1;
/// The angular frequency of the weak spring that straightens it.
const RECOVERY_RATE: f32 = 12.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct BuckledEdge {
    pub(super) slot: usize,
    ends: [usize; 2],
    /// The vector between its ends when the step began.
    span: Vec3,
    rest: f32,
}

impl BuckledEdge {
    /// The length to hold it to in a sub-step of `h` seconds, once the motion has been predicted.
    #[inline]
    pub(super) fn length(&self, points: &Points, h: f32) -> f32 {
        let length = (self.span + points.shift(self.ends[1]) - points.shift(self.ends[0])).length();
        let regained = (self.rest - length) * (RECOVERY_RATE * RECOVERY_RATE * h * h).min(1.0);
        (length + regained).clamp(SHORTEST * self.rest, self.rest)
    }
}

/// Lists the edges of a cloth that may buckle in this step.
pub(super) fn find_buckled(
    (cloth, nodes): (&ClothState, &[Node]),
    (plan, member): (&Plan, &Member),
    found: &mut Vec<BuckledEdge>,
) {
    let Some(mount) = cloth.mount.as_ref().filter(|_| cloth.is_worn_tube()) else { return };
    let turn = Mat3::from_quat(mount.poses[0].rotation.as_quat());
    for index in member.edges.clone() {
        let (edge, slot) = (&plan.topology.edges[index], plan.slots[index]);
        if edge.kind != EdgeKind::Structural || slot == NO_EDGE {
            continue;
        }
        let ends = edge.ends.map(|end| end as usize);
        let [a, b] = ends.map(|end| end - member.first);
        let (span, rest) = (nodes[b].position - nodes[a].position, edge.rest);
        let (length, posed) = (span.length(), turn * (mount.rest_pose[b] - mount.rest_pose[a]));
        if length < BUCKLED * rest || span.dot(posed) < TURNED * rest * length {
            found.push(BuckledEdge { slot: slot as usize, ends, span, rest });
        }
    }
}
