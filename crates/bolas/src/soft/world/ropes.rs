//! Adding, reading, cutting, reeling and removing ropes.

use super::front::World;
use crate::common::error::Result;
use crate::soft::model::{Part, ParticleId, Rope, RopeDef, RopeId, State};
use crate::soft::solver::Schedule;
use crate::soft::view::RopeView;

impl<const D: usize> World<D> {
    /// Checks a rope and adds it.
    pub fn add_rope(&mut self, rope: &Rope<D>) -> Result<RopeId> {
        self.state.add_rope(&mut self.schedule, &rope.0)
    }

    /// Reads a rope.
    pub fn rope(&self, rope: RopeId) -> Result<RopeView<'_, D>> {
        RopeView::new(&self.state, rope)
    }

    /// Every rope, with the pieces that cuts and breaks have made.
    pub fn ropes(&self) -> impl Iterator<Item = RopeId> {
        self.state.store.ropes().iter().map(|(key, _)| RopeId(key))
    }

    /// Removes a rope, with its particles and the sticks that hold them.
    pub fn remove_rope(&mut self, rope: RopeId) -> Result<()> {
        // Other ropes may be asleep on it.
        if self.state.store.find_rope(rope)?.properties.hits_ropes {
            self.state.store.wake_all();
        }
        self.state.remove(Part::Rope(rope.0));
        Ok(())
    }

    /// Cuts a rope in the middle of a segment, and returns the piece that holds its end.
    ///
    /// `rope` goes on naming the piece that holds its start. Every particle keeps its id, and each
    /// piece gains one at the cut.
    pub fn cut(&mut self, rope: RopeId, segment: usize) -> Result<RopeId> {
        self.state.cut(rope, segment, 0.5)
    }

    /// Winds a rope in or out at one of its ends, at up to `speed`, until it is `length` long.
    ///
    /// The winch starts and stops gently, and pays out a limp rope only as it is pulled. If it cannot
    /// wind in, it stops with [`Event::WinchStalled`](crate::Event::WinchStalled). Particles that it
    /// winds in lose their ids. Call it again to change its mind.
    pub fn reel(&mut self, end: ParticleId, length: f32, speed: f32) -> Result<()> {
        self.state.store.reel(end, length, speed)
    }

    /// Lets a rope run freely off a spool at one of its ends, until it is `length` long.
    ///
    /// The spool turns at any speed while the rope pulls with more than `drag`, which is a force.
    pub fn spool(&mut self, end: ParticleId, length: f32, drag: f32) -> Result<()> {
        self.state.store.spool(end, length, drag)
    }

    /// Winds a rope at one of its ends so that it is `length` long at the end of the next step or
    /// advance. Call it every frame to drive a winch yourself.
    pub fn set_length(&mut self, end: ParticleId, length: f32) -> Result<()> {
        self.state.store.set_length(end, length)
    }

    /// Gives a rope the material of a definition, while it goes on moving as it was.
    ///
    /// It takes every setting but the shape, the length, the mass and the weights, and what holds the
    /// rope: its pins and its anchor.
    pub fn set_rope_material(&mut self, rope: RopeId, material: &Rope<D>) -> Result<()> {
        *self.state.store.rope_mut(rope.0) =
            material.0.remade(self.state.store.find_rope(rope)?)?;
        Ok(())
    }

    /// Sets the most force with which a winch winds this rope in.
    ///
    /// Until this is called, it is ten times what lifting everything on the rope would take.
    pub fn set_winch_force(&mut self, rope: RopeId, max_force: f32) -> Result<()> {
        self.state.store.set_winch_force(rope, max_force)
    }
}

impl State {
    fn add_rope(&mut self, schedule: &mut Schedule, rope: &RopeDef) -> Result<RopeId> {
        rope.anchor.map(|anchor| self.targets.anchor(anchor)).transpose()?;
        let key = self.store.add_rope(rope.build(&self.store, self.forces.gravity)?);
        if rope.is_hung() && self.store.rope(key).rod.is_none() {
            self.settle_rope(schedule, key);
        }
        if let Some(anchor) = rope.anchor {
            self.targets.mount(&mut self.store, Part::Rope(key), anchor);
        }
        Ok(RopeId(key))
    }
}
