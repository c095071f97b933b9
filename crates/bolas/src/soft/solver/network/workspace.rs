//! The network solver's working memory.

use super::state::{AngularState, Bar, Flow, HeldWrap, Joint, Member, Point};
use super::system::System;
use crate::common::obstacles::ObstacleId;
use crate::common::shape::Pose;
use crate::soft::collision::{Crossings, Detector};
use crate::soft::model::{Part, ParticleId, RawAccess, Store};
use crate::soft::solver::rod_terms::RodTerms;
use glam::DVec3;

/// Nothing in this outlasts an island, except an elimination ordering that may be reused.
#[derive(Clone, Debug, Default)]
pub(crate) struct Network {
    pub(super) members: Vec<Member>,
    /// For each place in the store, the index of that part among the members.
    pub(super) member_at: Vec<u32>,
    pub(super) points: Vec<Point>,
    /// Each point's position at the start of the sub-step, and the current estimate of it at the
    /// end.
    pub(super) start: Vec<DVec3>,
    pub(super) end: Vec<DVec3>,
    pub(super) bars: Vec<Bar>,
    pub(super) joints: Vec<Joint>,
    /// The rotation of each body. These unknowns follow those of the points.
    pub(super) angular_states: Vec<AngularState>,
    /// The obstacles attached to this island's bodies, each with its body's index in
    /// `angular_states` and its pose in that body's frame.
    pub(super) body_colliders: Vec<(ObstacleId, usize, Pose)>,
    /// The total and the least mass that can move.
    pub(super) masses: [f64; 2],
    pub(super) rods: RodTerms,
    /// These unknowns are the last.
    pub(super) flows: Vec<Flow>,
    pub(super) wraps: Vec<HeldWrap>,
    pub(super) system: System,
    pub(super) attached: Vec<usize>,
    pub(super) detector: Detector,
    pub(super) crossings: Crossings,
}

impl Network {
    pub(super) fn member_of(&self, store: &Store, part: Part) -> Option<&Member> {
        let member = self.members.get(*self.member_at.get(store.place_of(part))? as usize)?;
        (member.part == part).then_some(member)
    }

    /// A particle's index among the points, if it is in this island.
    pub(super) fn point_of(&self, store: &Store, particle: ParticleId) -> Option<usize> {
        let address = store.addresses().get(particle.0)?;
        Some(self.member_of(store, address.part)?.first + address.index as usize)
    }
}
