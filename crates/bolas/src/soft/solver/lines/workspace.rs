//! The line solver's working memory.

use super::aerodynamics::Aerodynamics;
use super::bending::Bending;
use super::box_contacts::BoxContacts;
use super::candidates::Contacts;
use super::crossings::RopeCrossings;
use super::edges::Edges;
use super::hanging_depth::HangingDepth;
use super::hinges::Hinges;
use super::joints::Joints;
use super::members::Members;
use super::plan::Plan;
use super::points::Points;
use super::pose_limits::PoseLimits;
use super::self_collision::SelfCollision;
use super::soft_contacts::SoftContacts;
use super::stretch::Stretch;
use super::substep_control::SubstepCount;
use super::work_limit::WorkLimit;
use crate::soft::solver::laws::BoneTerm;
use crate::soft::solver::rod_terms::RodTerms;

/// Steps one island: [`load`](Self::load), [`run`](Self::run), [`store`](Self::store).
///
/// Only the plan and what is derived from it outlast a step. They are made again whenever the
/// island changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineSolver {
    pub(super) plan: Plan,
    pub(super) hinges: Hinges,
    pub(super) depth: HangingDepth,
    pub(super) members: Members,
    pub(super) points: Points,
    pub(super) stretch: Stretch,
    pub(super) edges: Edges,
    pub(super) bending: Bending,
    pub(super) aerodynamics: Aerodynamics,
    pub(super) rods: RodTerms,
    pub(super) bones: Vec<BoneTerm>,
    pub(super) joints: Joints,
    pub(super) pose_limits: PoseLimits,
    pub(super) contacts: Contacts,
    pub(super) box_contacts: BoxContacts,
    pub(super) self_collision: SelfCollision,
    pub(super) crossings: RopeCrossings,
    pub(super) soft_contacts: SoftContacts,
    pub(super) work_limit: WorkLimit,
    /// The speed of winches. It is infinite if anything is elastic.
    pub(super) drive_speed: f32,
    pub(super) control: SubstepCount,
}

impl LineSolver {
    pub(crate) fn particle_count(&self) -> usize {
        self.points.count
    }
}
