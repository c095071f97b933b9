//! A batch whose ropes hit others.

use super::step::Chains;
use crate::common::lanes::{LANES, LaneSet};
use crate::soft::solver::laws::SubstepControl;
use std::ops::Range;

/// One batch, and its ropes among all those being stepped.
#[derive(Clone, Debug)]
pub(super) struct HeapBatch {
    pub(super) chains: Chains,
    pub(super) ropes: Range<usize>,
    pub(super) controls: [SubstepControl; LANES],
    /// The lanes that take part in this sub-step.
    pub(super) running: LaneSet,
}
