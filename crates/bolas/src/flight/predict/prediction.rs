//! The result of a prediction, which is also the memory that the next one reuses.

use super::ball::Ball;
use super::event::{ContactEvent, Supports};
use super::hit::Hit;
use super::nearby::Cache;
use super::outcome::{Doubt, Ending};
use super::trajectory::Trajectory;
use crate::common::math::{Real, to_dvec};
use crate::common::shape::{Cubic, Curve};
use crate::flight::engine::State;
use crate::flight::free::Moment;

/// A shot's path, which a [`Predictor`](crate::Predictor) fills.
///
/// Keep one and fill it again every frame: once it has grown, nothing is allocated.
#[derive(Clone, Debug)]
pub struct Prediction<T, const D: usize> {
    pub(super) path: Trajectory<T, D>,
    pub(super) scratch: Scratch,
    /// The struck ball's path. Its memory is kept when `has_struck` says that there is none.
    pub(super) struck: Option<Box<Self>>,
    pub(super) has_struck: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Scratch {
    pub(super) cache: Cache,
    pub(super) ball: Ball,
    pub(super) twin: Ball,
    pub(super) events: Vec<ContactEvent>,
    pub(super) supports: Supports,
}

impl<T: Real, const D: usize> Default for Prediction<T, D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Real, const D: usize> Prediction<T, D> {
    /// An empty path.
    pub const fn new() -> Self {
        let path = Trajectory {
            positions: Vec::new(),
            velocities: Vec::new(),
            hits: Vec::new(),

            dt: 1.0,
            continuous: false,
            duration: 0.0,
            length: 0.0,
            ending: Ending::Steps,
            tolerance: 0.0,
            doubt: None,
        };
        let scratch = Scratch {
            cache: Cache::new(),
            ball: Ball::new(false),
            twin: Ball::new(true),
            events: Vec::new(),
            supports: Supports::new(),
        };
        Self { path, scratch, struck: None, has_struck: false }
    }

    /// The ball's centre after 0, 1, 2... steps. If the path stops at a hit or a length, the last
    /// entry is that place, which may be only part of a step on.
    pub fn positions(&self) -> &[[T; D]] {
        &self.path.positions
    }

    /// The velocity at each of the [`positions`](Self::positions), in units/s.
    pub fn velocities(&self) -> &[[T; D]] {
        &self.path.velocities
    }

    /// The hits, in order of time.
    pub fn hits(&self) -> &[Hit<T, D>] {
        &self.path.hits
    }

    /// Seconds from the launch to the last position.
    pub fn duration(&self) -> T {
        T::from_f64(self.path.duration)
    }

    /// Why the path ends where it does.
    pub fn ending(&self) -> Ending {
        self.path.ending
    }

    /// The last step up to which the real ball should stay within [`tolerance`](Self::tolerance)
    /// of the path. Fade the dots from there. It is an estimate, which holds for about 99 shots
    /// in 100.
    pub fn trusted_steps(&self) -> usize {
        let last = self.path.positions.len().saturating_sub(1);
        self.path.doubt.map_or(last, |(step, _)| step.min(last))
    }

    /// Why trust ends before the path does, if it does.
    pub fn doubt(&self) -> Option<Doubt> {
        let ends_early = self.trusted_steps() + 1 < self.path.positions.len();
        self.path.doubt.filter(|_| ends_early).map(|(_, doubt)| doubt)
    }

    /// The distance that [`trusted_steps`](Self::trusted_steps) was judged by.
    pub fn tolerance(&self) -> T {
        T::from_f64(self.path.tolerance)
    }

    /// Under [`Predictor::pool`](crate::Predictor::pool), the path of the resting ball that the
    /// shot strikes, if it strikes one. It starts at the shot's launch, and has a trust of its own.
    pub fn struck(&self) -> Option<&Self> {
        self.struck.as_deref().filter(|_| self.has_struck)
    }

    /// The ball `time` seconds after launch, or `None` outside the path. Between two steps it is
    /// on the straight line between them; under the ideal engine it is on its curve, through any
    /// hits.
    pub fn at_time(&self, time: T) -> Option<Moment<T, D>> {
        let (path, time): (_, f64) = (&self.path, time.into());
        let last = path.positions.len().checked_sub(1)?;
        if !(0.0..=path.duration.max(self.duration().into())).contains(&time) {
            return None;
        }
        let state =
            |position, velocity| State { position: to_dvec(position), velocity: to_dvec(velocity) };
        let knot = |step: usize| {
            let time = (step as f64 * path.dt).min(path.duration);
            (time, state(path.positions[step], path.velocities[step]))
        };
        let step = ((time / path.dt) as usize).min(last);
        let (mut from, mut to) = (knot(step), knot((step + 1).min(last)));
        if path.continuous {
            let passed = path.hits.partition_point(|hit| hit.time.into() <= time);
            let before = path.hits[..passed].last().filter(|hit| hit.time.into() >= from.0);
            let after = path.hits.get(passed).filter(|hit| hit.time.into() <= to.0);
            from = before.map_or(from, |hit| (hit.time.into(), state(hit.position, hit.outgoing)));
            to = after.map_or(to, |hit| (hit.time.into(), state(hit.position, hit.incoming)));
        }
        let ((start, from), (end, to)) = (from, to);
        let state = if end - start < 1e-9 * path.dt {
            from
        } else if path.continuous {
            let ends = [from, to].map(|state| (state.position, state.velocity));
            let (position, velocity) = Cubic::through(ends, [start, end]).at(time);
            State { position, velocity }
        } else {
            from.lerp(to, (time - start) / (end - start))
        };
        Some(Moment::new(time, state))
    }
}
