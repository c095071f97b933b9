//! How far an aim has got. An answer keeps this, so that a later call can go on from it.

use super::launch::Candidate;
use super::least_speed::Descent;
use super::per_axis::TimeScan;
use super::results::Results;
use super::search::Search;
use super::settings::Settings;
use crate::flight::free::ShotDef;

#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    pub(super) stage: Stage,
    pub(super) results: Results,
    /// The hits of the last aim that a warm start has yet to refine.
    pub(super) previous: Vec<Candidate>,
    /// Whether the hits came from a warm start that may have missed some.
    pub(super) is_partial: bool,
    pub(super) outside_limits: bool,
    /// While the aim is unfinished: the numbers that it began with.
    pub(super) paused: Option<Box<(ShotDef, Settings)>>,
}

/// The stages in their order. Most aims skip most of them.
#[derive(Clone, Debug, Default)]
pub(super) enum Stage {
    #[default]
    Starting,
    /// Refining the last aim's hits.
    WarmStarting,
    Scanning(Box<TimeScan>),
    Searching(Box<Search>),
    /// Following the hits to the slowest one.
    Descending(Box<Descent>),
    /// Checking the hit with this index for obstacles, and measuring its margins.
    Reporting(usize),
    Done,
}

impl Progress {
    /// Begins a new aim. A warm one keeps the hits so far to start from.
    #[inline]
    pub(super) fn restart(&mut self, is_warm: bool) {
        self.previous.clear();
        if is_warm {
            self.previous.append(&mut self.results.hits);
        }
        self.results.hits.clear();
        (self.stage, self.results.nearest, self.paused) = (Stage::Starting, None, None);
        (self.is_partial, self.outside_limits) = (false, false);
    }
}
