//! The path as it is being built.

use super::event::ContactEvent;
use super::hit::Hit;
use super::outcome::{Doubt, Ending};
use crate::common::math::{Real, from_dvec, to_dvec};
use crate::flight::engine::State;
use std::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct Trajectory<T, const D: usize> {
    pub(super) positions: Vec<[T; D]>,
    pub(super) velocities: Vec<[T; D]>,
    pub(super) hits: Vec<Hit<T, D>>,

    pub(super) dt: f64,
    /// Whether the ball follows a curve between steps, rather than the chord.
    pub(super) continuous: bool,
    pub(super) duration: f64,
    /// The distance travelled. It is measured only if there is a limit on it.
    pub(super) length: f64,
    pub(super) ending: Ending,
    pub(super) tolerance: f64,
    /// The last trusted step and why it is the last, if trust ends before the path does.
    pub(super) doubt: Option<(usize, Doubt)>,
}

impl<T: Real, const D: usize> Trajectory<T, D> {
    pub(super) fn clear(&mut self) {
        self.positions.clear();
        self.velocities.clear();
        self.hits.clear();
        (self.duration, self.length, self.ending, self.doubt) = (0.0, 0.0, Ending::Steps, None);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, state: State) {
        self.positions.push(from_dvec(state.position));
        self.velocities.push(from_dvec(state.velocity));
    }

    /// Appends the first `count` of `N` steps. Converting all `N` and truncating is quicker than a
    /// loop of variable length.
    #[inline(always)]
    pub(super) fn push_some<const N: usize>(
        &mut self,
        positions: &[[f64; D]; N],
        velocities: &[[f64; D]; N],
        count: usize,
    ) {
        debug_assert!(count <= N && self.positions.len() == self.velocities.len());
        for (list, new) in [(&mut self.positions, positions), (&mut self.velocities, velocities)] {
            let (kept, mut converted) = (list.len() + count, [[T::from_f64(0.0); D]; N]);
            for (entry, value) in converted.as_flattened_mut().iter_mut().zip(new.as_flattened()) {
                *entry = T::from_f64(*value);
            }
            list.extend_from_slice(&converted);
            list.truncate(kept);
        }
    }

    /// Whether the ball has been within a distance of where it is now for the last `steps` steps.
    pub(super) fn has_stayed(&self, steps: usize, distance: f64) -> bool {
        let mut back = self.positions.iter().rev().map(|&position| to_dvec(position));
        let Some(now) = back.next().filter(|_| self.positions.len() > steps) else { return false };
        back.take(steps).all(|then| then.distance(now) < distance)
    }

    /// Keeps the earliest reason for doubt.
    pub(super) fn doubt(&mut self, last_trusted: usize, doubt: Doubt) {
        if self.doubt.is_none_or(|(step, _)| last_trusted < step) {
            self.doubt = Some((last_trusted, doubt));
        }
    }

    /// Makes `state` the last entry, in place of the end of a step.
    fn stop(&mut self, step: usize, time: f64, state: State, ending: Ending) {
        self.positions.truncate(step);
        self.velocities.truncate(step);
        self.push(state);
        (self.duration, self.ending) = (time, ending);
    }

    /// Records a hit. `doubt` says why it is not exact, if it is not.
    pub(super) fn hit(&mut self, event: &ContactEvent, doubt: Option<Doubt>, bounces: usize) {
        let hit = event.hit(self.dt, doubt.is_none());
        self.hits.push(hit);
        if self.hits.len() > bounces {
            let state = State { position: event.center, velocity: event.incoming };
            self.stop(hit.step, event.time, state, Ending::Hit);
        } else if let Some(doubt) = doubt {
            self.doubt(hit.step.saturating_sub(1), doubt);
        }
    }

    /// Measures steps that have just been pushed, and ends the path where its length reaches
    /// `most`.
    #[inline]
    pub(super) fn measure(&mut self, steps: Range<usize>, most: f64) {
        if most < f64::INFINITY {
            steps.for_each(|step| self.measure_step(step, most));
        }
    }

    fn measure_step(&mut self, step: usize, most: f64) {
        let state = |step: usize| {
            let velocity = to_dvec(*self.velocities.get(step)?);
            Some(State { position: to_dvec(self.positions[step]), velocity })
        };
        let (Some(from), Some(to)) = (state(step), state(step + 1)) else { return };
        let (chord, left) = (from.position.distance(to.position), most - self.length);
        self.length += chord;
        if chord >= left {
            let (fraction, start) =
                (if left > 0.0 { left / chord } else { 0.0 }, step as f64 * self.dt);
            let time = start + fraction * (self.duration - start).min(self.dt);
            self.hits.retain(|hit| hit.time.into() <= time);
            self.stop(
                step + usize::from(fraction > 0.0),
                time,
                from.lerp(to, fraction),
                Ending::Length,
            );
        }
    }
}
