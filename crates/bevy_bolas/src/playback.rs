//! Spreads motion that is made once a frame over the fixed steps.
//!
//! A frame may have no step or several, so an entity that is moved in `Update` or by an animation
//! seems to the steps to stall and leap, which would whip its ropes about. The steps replay such
//! motion evenly instead, one frame late. Motion that is made in the fixed schedules needs none of this.

use crate::pose::between;
use bevy::prelude::*;

/// After a slow frame the replay catches up at this many times its usual speed.
const FASTEST: f64 = 2.0;
/// It skips whatever is more seconds late than this.
const LATEST: f64 = 0.5;

/// Times on the virtual clock, in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Playback {
    /// The time that the entities' transforms are for: that of the last frame.
    known: f64,
    /// The span that the coming step replays.
    span: [f64; 2],
}

impl Playback {
    pub(crate) fn begin_step(&mut self, frames: &Time<Virtual>, steps: &Time<Fixed>) {
        self.known = frames.elapsed().saturating_sub(frames.delta()).as_secs_f64();
        let (due, dt) =
            (self.known - steps.overstep().as_secs_f64(), steps.timestep().as_secs_f64());
        let from = self.span[1].clamp(due - LATEST, self.known);
        self.span = [from, due.clamp(from, from + FASTEST * dt)];
    }

    /// Adds a move that was made between two steps to what is left of earlier ones.
    pub(crate) fn defer(&self, lag: Option<Lag>, from: Isometry3d, to: Isometry3d) -> Lag {
        let offset = to.inverse_mul(lag.map_or(from, |lag| from * lag.offset));
        Lag { offset, until: self.known }
    }

    /// What is left of a lag after the coming step.
    pub(crate) fn replay(&self, lag: Lag) -> Option<Lag> {
        let [from, to] = self.span;
        (to < lag.until).then(|| {
            let share = (to - from) / (lag.until - from);
            Lag { offset: between(lag.offset, Isometry3d::IDENTITY, share as f32), ..lag }
        })
    }
}

/// How far the steps are behind an entity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lag {
    /// Where they have it, in its own frame.
    pub(crate) offset: Isometry3d,
    /// When the replay will have caught up.
    until: f64,
}
