//! The world as a game holds it.

use crate::common::error::{Error, Result};
use crate::common::reuse::reusing_clone;
use crate::soft::model::{Event, State, limits};
use crate::soft::snapshot::{restore, save};
use crate::soft::solver::Schedule;

/// Particles, sticks, ropes and cloth, and the obstacles, anchors and bodies that they meet.
///
/// `D` is 2 or 3. Any units of length and mass work, with time in seconds, and any axis may be up.
///
/// ```
/// use bolas::{Rope, World};
/// let mut world = World::new([0.0, -9.81])?;
/// let rope = world.add_rope(&Rope::new([0.0, 5.0], [3.0, 5.0]).weight(-1, 50.0))?;
/// world.advance(0.25)?;
/// assert!((world.rope(rope)?.length() - 3.0).abs() < 0.001);
/// # Ok::<(), bolas::Error>(())
/// ```
#[derive(Debug)]
pub struct World<const D: usize> {
    pub(super) state: State,
    pub(super) schedule: Schedule,
}

reusing_clone!([const D: usize] for World<D>: state, schedule);

impl<const D: usize> World<D> {
    /// An empty world with this gravity, in units per second squared.
    pub fn new(gravity: impl Into<[f32; D]>) -> Result<Self> {
        let mut state = State::new(D == 2);
        state.forces.gravity = limits::vector("gravity", gravity)?;
        Ok(Self { state, schedule: Schedule::default() })
    }

    /// The most threads that a step may use, with the caller's own. Default 1. Results are the
    /// same for any number. Without the `threads` feature it has no effect.
    ///
    /// The others come from rayon's global pool, and only for worlds of thousands of particles.
    pub fn set_threads(&mut self, threads: usize) -> Result<()> {
        if threads == 0 {
            return Err(Error::invalid("threads", "must be at least 1"));
        }
        self.schedule.threads = threads;
        Ok(())
    }

    pub(crate) fn thread_limit(&mut self) -> &mut usize {
        &mut self.schedule.threads
    }

    /// What happened during the last call of [`step`](Self::step) or [`advance`](Self::advance).
    pub fn events(&self) -> &[Event<D>] {
        self.state.events.get::<Vec<Event<D>>>()
    }

    /// The whole world as bytes, the same on every platform. Every later version of this library
    /// can [`restore`](Self::restore) them.
    ///
    /// For rollback in memory, keep a second `World` and use [`Clone::clone_from`] both ways. That
    /// is quicker than a step, and allocates nothing once both have held the same things.
    pub fn save(&self) -> Vec<u8> {
        save(&self.state)
    }

    /// Replaces this world with a [saved](Self::save) one, whose ids are then valid again.
    ///
    /// If this version of the library saved it, stepping gives the same bits as if it had never
    /// stopped. Bytes that are damaged, cut short, of the other dimension or in a newer format are
    /// refused, and this world is then as it was.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        self.state = restore(snapshot, D == 2)?;
        Ok(())
    }
}
