//! Stepping a world, and the settings of its clock.

use super::front::World;
use super::step::Advance;
use crate::common::error::{Error, Result, check};
use crate::common::math::Real;
use crate::soft::model::{MOST_CATCH_UP, limits};

impl<const D: usize> World<D> {
    /// Takes one step of `dt` seconds, for a game with a fixed step of its own.
    ///
    /// Pins and anchors that were moved since the last call get there at the step's end.
    pub fn step(&mut self, dt: impl Real) -> Result<()> {
        self.state.step(&mut self.schedule, dt.into(), None)
    }

    /// Takes as many fixed steps as fit in a frame of `elapsed` seconds, and keeps the remainder.
    ///
    /// Pins and anchors that were moved since the last call travel evenly through the frame. Draw
    /// the `drawn_` positions: they move smoothly, one step behind the frame.
    pub fn advance(&mut self, elapsed: impl Real) -> Result<Advance> {
        self.state.advance(&mut self.schedule, elapsed.into(), None)
    }

    /// Draws everything this fraction of the way through the last step, from 0 to 1. A game that
    /// calls [`step`](Self::step) sets it each frame, to its unspent time over its step, for even
    /// motion. `step` puts it back to 1, and [`advance`](Self::advance) sets its own.
    #[doc(alias("alpha", "interpolation"))]
    pub fn set_drawn_share(&mut self, share: f32) -> Result<()> {
        self.state.clock.drawn_fraction = check::within("share", share, 0.0, 1.0)?;
        Ok(())
    }

    /// The step that [`advance`](Self::advance) takes, in seconds. Default 1/60.
    pub fn set_dt(&mut self, dt: impl Real) -> Result<()> {
        let dt = limits::timestep(dt.into())?;
        if dt != self.state.clock.dt {
            (self.state.clock.dt, self.state.clock.owed) =
                (dt, self.state.clock.owed * dt / self.state.clock.dt);
        }
        Ok(())
    }

    /// The most steps that one [`advance`](Self::advance) takes, from 1 to 10,000. Default 8.
    /// A longer frame loses the rest, so that one slow frame does not make the next slower.
    pub fn set_catch_up(&mut self, steps: usize) -> Result<()> {
        if steps == 0 {
            return Err(Error::invalid("steps", "must be at least 1"));
        }
        self.state.clock.catch_up = check::count("steps", steps, MOST_CATCH_UP)?;
        Ok(())
    }

    /// Caps the work of each step, as [passes](crate::StepCost::passes) times particles, summed over
    /// all that is awake. Default: `u64::MAX`, which is no cap.
    ///
    /// Everything gets the same cap on its passes, which is at least 1, and
    /// [`max_passes`](crate::Rope::max_passes) says what that does. So under a budget, how one rope
    /// moves depends on how much else is awake.
    pub fn set_budget(&mut self, budget: u64) -> Result<()> {
        if budget == 0 {
            return Err(Error::invalid("budget", "must be at least 1"));
        }
        self.state.budget = budget;
        Ok(())
    }

    /// The seconds that have been stepped.
    pub fn time(&self) -> f64 {
        self.state.colliders.obstacles.time()
    }
}
