//! The record of a surface pushing on the ball, and how hits are told apart from rolling.

use super::hit::Hit;
use super::part::Key;
use crate::common::math::{Real, from_dvec};
use crate::common::sort::sort_by;
use glam::DVec3;

/// A surface that pushed on the ball during a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct ContactEvent {
    pub(super) key: Key,
    pub(super) time: f64,
    pub(super) center: DVec3,
    pub(super) point: DVec3,
    pub(super) normal: DVec3,
    pub(super) incoming: DVec3,
    pub(super) outgoing: DVec3,
    /// The speed at which the two were closing.
    pub(super) closing: f64,
    /// Whether the engine saw a new contact.
    pub(super) fresh: bool,
}

impl ContactEvent {
    /// A new contact with a still surface.
    pub(super) fn new(
        key: Key,
        time: f64,
        [center, point]: [DVec3; 2],
        normal: DVec3,
        [incoming, outgoing]: [DVec3; 2],
    ) -> Self {
        let closing = -incoming.dot(normal);
        Self { key, time, center, point, normal, incoming, outgoing, closing, fresh: true }
    }

    pub(super) fn hit<T: Real, const D: usize>(&self, dt: f64, exact: bool) -> Hit<T, D> {
        Hit {
            // The tolerance keeps a touch at the very end of a step from counting in the next step.
            step: (self.time / dt + (1.0 - 1e-9)) as usize,
            time: T::from_f64(self.time),
            struck: self.key.struck,
            point: from_dvec(self.point),
            normal: from_dvec(self.normal),
            position: from_dvec(self.center),
            incoming: from_dvec(self.incoming),
            outgoing: from_dvec(self.outgoing),
            exact,
        }
    }
}

/// Whether two normals are the same but for rounding.
pub(super) fn are_parallel(a: DVec3, b: DVec3) -> bool {
    a.dot(b) > 1.0 - 1e-12
}

/// Sorts by time, and breaks ties by the part's key. Two pieces that push at the corner which they
/// share make one event.
pub(super) fn sort_by_time(events: &mut Vec<ContactEvent>) {
    sort_by(events, |a, b| a.time.total_cmp(&b.time).then(a.key.cmp(&b.key)));
    events.dedup_by(|a, b| {
        a.key.struck == b.key.struck && a.time == b.time && are_parallel(a.normal, b.normal)
    });
}

/// The normals of the surfaces that pushed on the ball in the last few steps, each with its step.
#[derive(Clone, Debug)]
pub(super) struct Supports(Vec<(usize, DVec3)>);

impl Supports {
    /// A rolling ball hops a little in every engine, for up to this many steps.
    const MEMORY: usize = 4;
    /// The cosine of the sharpest bend in a surface that is rolled over rather than hit.
    const ALIKE: f64 = 0.95;

    pub(super) const fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Records a contact event, and returns whether it is a hit rather than rolling. `fall` is the
    /// speed gained in a free step.
    pub(super) fn is_hit(&mut self, event: &ContactEvent, step: usize, fall: f64) -> bool {
        self.0.retain(|&(then, _)| then + Self::MEMORY >= step);
        let alike = self.0.iter_mut().find(|(_, normal)| normal.dot(event.normal) > Self::ALIKE);
        let Some(support) = alike else {
            self.0.push((step, event.normal));
            return event.fresh;
        };
        *support = (step, event.normal);
        let gentle = Self::MEMORY as f64 * fall + 0.3 * event.incoming.length();
        event.fresh && event.closing > gentle
    }
}
