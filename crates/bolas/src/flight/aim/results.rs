//! The launches that an aim has found so far.

use super::launch::{Candidate, Launch};
use super::problem::Problem;
use crate::common::sort::sort_by;

/// The launches that have been refined and flown.
#[derive(Clone, Debug, Default)]
pub(super) struct Results {
    /// Those that hit, though perhaps blocked or outside the limits.
    pub(super) hits: Vec<Candidate>,
    /// The best of those that miss.
    pub(super) nearest: Option<Candidate>,
}

impl Results {
    #[inline]
    pub(super) fn record(&mut self, problem: &Problem, found: Candidate) {
        if !problem.hits(&found) {
            if self.nearest.as_ref().is_none_or(|nearest| found.error() < nearest.error()) {
                self.nearest = Some(found);
            }
        } else if !self.hits.iter().any(|hit| problem.are_alike(&hit.launch, &found.launch))
            && !problem.is_noise(&found)
        {
            self.hits.push(found);
        }
    }

    /// `key` is a function pointer, so that the sort is compiled once.
    pub(super) fn sort(&mut self, key: fn(&Launch) -> f64) {
        sort_by(&mut self.hits, |a, b| key(&a.launch).total_cmp(&key(&b.launch)));
    }
}
