//! Sticks, joints and ties between particles.

use super::front::World;
use crate::common::error::{Error, Result};
use crate::soft::model::{BodyId, Link, LinkKind, ParticleId, Stick, StickId};
use crate::soft::view::StickView;

impl<const D: usize> World<D> {
    /// Checks a stick and adds it.
    pub fn add_stick(&mut self, stick: &Stick) -> Result<StickId> {
        let store = &mut self.state.store;
        Ok(StickId(store.add_link(stick.build(store)?)))
    }

    /// Knots two particles together, such as the ends of two ropes: a [`Stick`] of length 0.
    pub fn join(&mut self, from: ParticleId, to: ParticleId) -> Result<StickId> {
        self.add_stick(&Stick::new(from, to).length(0.0))
    }

    /// Ties a particle to the point of a body at which it is now.
    pub fn tie(&mut self, particle: ParticleId, body: BodyId) -> Result<StickId> {
        let store = &mut self.state.store;
        store.find("particle", particle)?;
        let offset = store.find_body(body)?.pose().local(store.node(particle).exact()).as_vec3();
        Ok(StickId(store.add_link(Link::new(particle, LinkKind::Tie { body, offset }))))
    }

    /// Makes a stick, a joint or a tie into an eyelet, which its rope slides through.
    ///
    /// It must hold an inner particle of a rope. If it holds two, the first one slides. `friction` is
    /// Coulomb's coefficient, and 0 makes a pulley. Ends, weights, pins and knots do not pass.
    pub fn make_eyelet(&mut self, stick: StickId, friction: f32) -> Result<()> {
        self.stick(stick)?;
        self.state.store.make_eyelet(stick.0, friction)
    }

    /// Reads a stick, a joint or a tie.
    pub fn stick(&self, stick: StickId) -> Result<StickView<'_>> {
        let link = self.state.store.links().get(stick.0).filter(|link| !link.is_grab());
        link.map(StickView).ok_or_else(|| Error::stale("stick"))
    }

    /// Every stick, joint and tie.
    pub fn sticks(&self) -> impl Iterator<Item = StickId> {
        let links = self.state.store.links().iter();
        links.filter(|(_, link)| !link.is_grab()).map(|(key, _)| StickId(key))
    }

    /// Removes a stick, a joint or a tie.
    pub fn remove_stick(&mut self, stick: StickId) -> Result<()> {
        self.stick(stick)?;
        self.state.store.unlink(stick.0);
        Ok(())
    }
}
