//! Steps ropes and cloth with a Rapier world.

use super::rapier::prelude::*;
use super::stand_in::{Original, StandIn};
use super::{Colliders, D, find_body};
use bolas::{BodyId, ErrorKind, ParticleId, Result, StickId, World, adapter};
use std::collections::BTreeMap;

/// Joins one [`World`] of ropes and cloth to one Rapier world.
///
/// Every collider stops and pushes ropes and cloth. Bodies that are [tied](Self::tie) or
/// [added](Self::add_body) are pulled and borne by them too. To roll back, keep a clone of it with each
/// clone or snapshot of the world.
#[derive(Clone, Debug)]
pub struct Coupling {
    /// By the parts of their handles.
    bodies: BTreeMap<(u32, u32), StandIn>,
    groups: InteractionGroups,
}

impl Default for Coupling {
    fn default() -> Self {
        Self::new()
    }
}

impl Coupling {
    /// With no bodies.
    pub fn new() -> Self {
        Self { bodies: BTreeMap::new(), groups: InteractionGroups::all() }
    }

    /// The collision groups of the ropes and cloth. Default: all.
    #[must_use]
    pub fn groups(self, groups: InteractionGroups) -> Self {
        Self { groups, ..self }
    }

    /// Ties a particle to the point of a body at which it is now, and [adds](Self::add_body) the
    /// body. To untie it, call [`World::remove_stick`].
    pub fn tie(
        &mut self,
        world: &mut World<D>,
        physics: &PhysicsWorld,
        particle: ParticleId,
        body: RigidBodyHandle,
    ) -> Result<StickId> {
        world.particle(particle)?;
        let body = self.add_body(world, physics, body)?;
        world.tie(particle, body)
    }

    /// Lets ropes and cloth bear a body's weight and push it, as a hammock or a bridge does.
    ///
    /// Returns its stand-in, whose [impulse](bolas::BodyView::impulse) is what they give it. A
    /// second call returns the same one. A body that is not dynamic pulls, and is not pulled.
    pub fn add_body(
        &mut self,
        world: &mut World<D>,
        physics: &PhysicsWorld,
        body: RigidBodyHandle,
    ) -> Result<BodyId> {
        let original = Original { physics, handle: body, body: find_body(physics, body)? };
        if physics.integration_parameters.dt != 0.0 {
            world.set_dt(physics.integration_parameters.dt)?;
        }
        world.set_gravity(physics.gravity)?;
        self.forget_the_removed(world, physics);
        if let Some(known) = self.bodies.get_mut(&body.into_raw_parts()) {
            return known.follow(world, original, self.groups).map(|()| known.id);
        }
        let mut new = StandIn::new(world, original)?;
        new.follow(world, original, self.groups).inspect_err(|_| new.remove(world))?;
        Ok(self.bodies.entry(body.into_raw_parts()).or_insert(new).id)
    }

    /// Unties a body, and makes it a plain obstacle again. Removing it from Rapier unties it too.
    pub fn remove_body(&mut self, world: &mut World<D>, body: RigidBodyHandle) -> Result<()> {
        let unknown = || adapter::error(ErrorKind::StaleId, "body", "is not tied or added");
        self.bodies.remove(&body.into_raw_parts()).ok_or_else(unknown)?.remove(world);
        Ok(())
    }

    /// Steps `world` with Rapier's gravity and step, and gives the bodies their impulses.
    ///
    /// Call it once just before each `PhysicsWorld::step`, after the game has moved and pushed its
    /// bodies. It does nothing while Rapier's `dt` is 0.
    ///
    /// # Errors
    /// A bad setting or body is refused before the step. A bad collider is left out, and refused
    /// after it.
    pub fn step(&mut self, world: &mut World<D>, physics: &mut PhysicsWorld) -> Result<()> {
        let settings = physics.integration_parameters;
        if settings.dt == 0.0 {
            return Ok(());
        }
        world.set_dt(settings.dt)?;
        world.set_gravity(physics.gravity)?;
        self.forget_the_removed(world, physics);
        for (&parts, stand_in) in &mut self.bodies {
            stand_in.follow(world, original(physics, parts)?, self.groups)?;
        }

        let is_plain = |_, collider: &Collider| {
            collider.parent().is_none_or(|body| !self.bodies.contains_key(&body.into_raw_parts()))
        };
        let colliders = Colliders::new(physics).groups(self.groups).filter(&is_plain);
        let stepped = world.step_among(settings.dt, &colliders);

        for (&parts, stand_in) in &self.bodies {
            let original = original(physics, parts)?;
            if let (true, handle) = (original.takes_impulses(), original.handle) {
                stand_in.pull(world, &mut physics.bodies[handle], &settings)?;
            }
        }
        stepped
    }

    /// Drops each body that either world no longer has.
    fn forget_the_removed(&mut self, world: &mut World<D>, physics: &PhysicsWorld) {
        self.bodies.retain(|&(index, generation), stand_in| {
            let handle = RigidBodyHandle::from_raw_parts(index, generation);
            let stays = physics.bodies.contains(handle) && world.body(stand_in.id).is_ok();
            if !stays {
                stand_in.remove(world);
            }
            stays
        });
    }
}

fn original(physics: &PhysicsWorld, (index, generation): (u32, u32)) -> Result<Original<'_>> {
    let handle = RigidBodyHandle::from_raw_parts(index, generation);
    Ok(Original { physics, handle, body: find_body(physics, handle)? })
}
