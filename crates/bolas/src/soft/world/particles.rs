//! Adding, reading and changing one particle, whatever it belongs to.

use super::front::World;
use crate::common::error::{Error, Result};
use crate::soft::model::{Part, Particle, ParticleId, limits};
use crate::soft::view::ParticleView;
use glam::Vec3;

impl<const D: usize> World<D> {
    /// Checks a particle and adds it.
    pub fn add_particle(&mut self, particle: &Particle<D>) -> Result<ParticleId> {
        self.state.store.check_room(1)?;
        let (node, material) = particle.build()?;
        Ok(self.state.store.add_loose(node, material))
    }

    /// Removes a particle that belongs to no rope, with its sticks.
    pub fn remove_particle(&mut self, particle: ParticleId) -> Result<()> {
        let part @ Part::Loose(_) = self.state.store.find("particle", particle)?.part else {
            let problem = "is part of a rope or a cloth; cut or remove that instead";
            return Err(Error::invalid("particle", problem));
        };
        self.state.remove(part);
        Ok(())
    }

    /// Reads a particle.
    pub fn particle(&self, particle: ParticleId) -> Result<ParticleView<'_, D>> {
        let store = &self.state.store;
        let address = store.find("particle", particle)?;
        Ok(ParticleView {
            particles: store.particles(address.part),
            address,
            drawing: self.state.drawing(address.part),
        })
    }

    /// Holds a particle where it is.
    pub fn pin(&mut self, particle: ParticleId) -> Result<()> {
        self.state.pin(particle)
    }

    /// Lets a particle go, from a pin or an anchor, with the velocity that it had there.
    pub fn unpin(&mut self, particle: ParticleId) -> Result<()> {
        self.state.unpin(particle)
    }

    /// Says where a pin is at the end of the coming step or frame. It gets there whatever the
    /// rope's length. A particle that is free or on an anchor becomes a plain pin.
    pub fn move_pin(&mut self, particle: ParticleId, position: impl Into<[f32; D]>) -> Result<()> {
        self.state.move_pin(particle, limits::vector("position", position)?.as_dvec3())
    }

    /// Draws a particle toward a point, with at most `max_force`, until [`release`](Self::release).
    /// Call it each frame to drag. Unlike a pin, a grab cannot over-pull a rope.
    pub fn grab(
        &mut self,
        particle: ParticleId,
        target: impl Into<[f32; D]>,
        max_force: f32,
    ) -> Result<()> {
        self.state.store.grab(particle, limits::vector("target", target)?, max_force)
    }

    /// Ends a [`grab`](Self::grab), if there is one.
    pub fn release(&mut self, particle: ParticleId) -> Result<()> {
        self.state.store.release(particle)
    }

    /// Strikes a particle with an impulse: mass times a change of velocity. A pin ignores it.
    pub fn push(&mut self, particle: ParticleId, impulse: impl Into<[f32; D]>) -> Result<()> {
        let (impulse, store) = (limits::vector("impulse", impulse)?, &mut self.state.store);
        let address = store.find("particle", particle)?;
        let change = limits::bounded("impulse", impulse * store.node(particle).inverse_mass)?;
        if change != Vec3::ZERO {
            store.update(address, |node| node.kick(change));
            store.stepping_mut(address.part).wake();
        }
        Ok(())
    }

    /// Sets a free particle's velocity. A pin ignores it.
    pub fn set_velocity(
        &mut self,
        particle: ParticleId,
        velocity: impl Into<[f32; D]>,
    ) -> Result<()> {
        let velocity = limits::vector("velocity", velocity)?;
        if !self.particle(particle)?.is_pinned() {
            self.state.store.edit(particle, |node| node.set_velocity(velocity))?;
        }
        Ok(())
    }

    /// Sets a particle's whole mass, such as to hang a weight on a rope.
    pub fn set_mass(&mut self, particle: ParticleId, mass: f32) -> Result<()> {
        if limits::mass("mass", mass)? != self.particle(particle)?.mass() {
            self.state.store.edit(particle, |node| node.set_mass(mass))?;
        }
        Ok(())
    }

    /// Sets a particle's size against obstacles, such as that of a weight on a rope.
    pub fn set_radius(&mut self, particle: ParticleId, radius: f32) -> Result<()> {
        if limits::amount("radius", radius)? != self.particle(particle)?.radius() {
            let store = &mut self.state.store;
            store.edit(particle, |node| node.radius = radius)?;
            if let Some(cache) = store.contact_cache_mut(store.address(particle).part) {
                cache.cached_positions.clear();
            }
        }
        Ok(())
    }
}
