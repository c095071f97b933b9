//! The sub-step that a batch is taking.

use crate::common::lanes::{LANES, LaneSet};
use crate::soft::model::Environment;
use crate::soft::solver::laws::SubstepControl;

/// One sub-step of each lane that still has one to take.
pub(super) struct Substep<'a> {
    pub(super) environment: &'a Environment<'a>,
    pub(super) controls: &'a [SubstepControl; LANES],
    pub(super) index: u8,
    pub(super) lanes: LaneSet,
}
