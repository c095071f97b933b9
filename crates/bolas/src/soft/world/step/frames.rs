//! Fixed steps from frames of any length.

use crate::common::error::{Result, check};
use crate::soft::model::{Clock, External, State, limits};
use crate::soft::solver::Schedule;

/// What one call of [`World::advance`](crate::World::advance) did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advance {
    /// How many fixed steps it took.
    pub steps: usize,
    /// The seconds that it skipped because they were past the cap on catching up.
    pub dropped: f64,
}

impl State {
    pub(crate) fn step(
        &mut self,
        schedule: &mut Schedule,
        dt: f64,
        external: External<'_>,
    ) -> Result<()> {
        let dt = limits::timestep(dt)?;
        self.begin_frame();
        self.take_step(schedule, dt, 1.0, external);
        self.end_frame();
        self.clock.drawn_fraction = 1.0;
        Ok(())
    }

    pub(crate) fn advance(
        &mut self,
        schedule: &mut Schedule,
        elapsed: f64,
        external: External<'_>,
    ) -> Result<Advance> {
        let elapsed = check::non_negative("elapsed", elapsed)?;
        let Clock { dt, catch_up, owed, .. } = self.clock;
        // With this allowance, a frame that is one step long but for rounding takes exactly one.
        let due = ((owed + elapsed) / dt + 1e-4).floor();
        let steps = (due as usize).min(catch_up);
        let kept = if due > steps as f64 { steps as f64 * dt } else { elapsed };
        let dropped = elapsed - kept;

        self.begin_frame();
        if dropped > 0.0 {
            self.skip_anchors(dropped / elapsed);
        }
        for step in 1..=steps {
            let fraction = if kept > 0.0 { (step as f64 * dt - owed) / kept } else { 0.0 };
            self.take_step(schedule, dt, fraction.clamp(0.0, 1.0), external);
        }
        if kept > 0.0 {
            self.end_frame();
        }
        self.clock.owed = owed + kept - steps as f64 * dt;
        self.clock.drawn_fraction = (self.clock.owed / dt).clamp(0.0, 1.0) as f32;
        Ok(Advance { steps, dropped })
    }

    fn begin_frame(&mut self) {
        self.events.clear();
        for slot in 0..self.store.bodies().slots() {
            if let Some(key) = self.store.bodies().key_at(slot) {
                self.store.body_mut(key).impulse = Default::default();
            }
        }
    }

    /// What the caller gave for the end of this frame is where the next one starts.
    fn end_frame(&mut self) {
        self.targets.end_frame();
        for slot in 0..self.store.ropes().slots() {
            self.store.ropes().key_at(slot).inspect(|&key| self.store.end_winch_frame(key));
        }
        for slot in 0..self.store.cloths().slots() {
            if let Some(key) = self.store.cloths().key_at(slot) {
                self.store.cloth_mut(key).end_frame(&self.targets);
            }
        }
    }
}
