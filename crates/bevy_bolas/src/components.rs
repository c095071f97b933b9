//! The components that put something in the world.

use crate::BolasWorld;
use bevy::ecs::{lifecycle::HookContext, world::DeferredWorld};
use bevy::prelude::*;
use bolas::{Anchor, Character, Cloth, Obstacle, Placement, Rope};

/// A rope, laid out in its entity's frame. Its pins move and turn with the entity.
///
/// Changing or inserting it again starts the rope afresh. Removing it removes the rope, with every
/// piece that was cut from it.
#[derive(Component, Clone, Debug, PartialEq, Deref, DerefMut)]
#[component(on_add = expect_plugin::<D>)]
#[require(Transform)]
pub struct BolasRope<const D: usize>(pub Rope<D>);

/// A cloth, laid out in its entity's frame. Its pins move and turn with the entity.
///
/// Changing or inserting it again starts the cloth afresh. Removing it removes the cloth.
#[derive(Component, Clone, Debug, PartialEq, Deref, DerefMut)]
#[component(on_add = expect_plugin::<D>)]
#[require(Transform)]
pub struct BolasCloth<const D: usize>(pub Cloth<D>);

/// A shape in its entity's frame, which ropes, cloth and aim guides hit. It pushes ropes aside as
/// the entity moves. For several shapes, use child entities.
///
/// A velocity, spin or track in the definition lasts until the entity first moves. The shape then
/// goes back to its place on the entity.
#[derive(Component, Clone, Debug, PartialEq, Deref, DerefMut)]
#[component(on_add = expect_plugin::<D>)]
#[require(Transform)]
pub struct BolasObstacle<const D: usize>(pub Obstacle<D>);

/// How much of an entity's motion is felt by the rope or cloth that rides on it.
///
/// An entity with a rope or a cloth is an anchor already, so this is needed only to change the
/// defaults, or to [attach](bolas::World::attach) particles by hand. Changes apply at once.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[must_use]
pub struct BolasAnchor {
    motion_share: f32,
    max_speed: f32,
    max_spin: f32,
}

impl Default for BolasAnchor {
    fn default() -> Self {
        Self::new()
    }
}

impl BolasAnchor {
    /// An anchor whose whole motion is felt.
    pub fn new() -> Self {
        Self { motion_share: 1.0, max_speed: f32::INFINITY, max_spin: f32::INFINITY }
    }

    /// The share that is felt, from 0 to 1: see [`Anchor::motion_share`].
    pub fn motion_share(self, share: f32) -> Self {
        Self { motion_share: share, ..self }
    }

    /// The highest speed that is felt: see [`Anchor::max_speed`].
    pub fn max_speed(self, speed: f32) -> Self {
        Self { max_speed: speed, ..self }
    }

    /// The fastest turn that is felt: see [`Anchor::max_spin`].
    pub fn max_spin(self, radians_per_second: f32) -> Self {
        Self { max_spin: radians_per_second, ..self }
    }

    pub(crate) fn at<const D: usize>(self, placement: Placement<D>) -> Anchor<D> {
        let anchor = Anchor::new(placement).motion_share(self.motion_share);
        anchor.max_speed(self.max_speed).max_spin(self.max_spin)
    }

    pub(crate) fn character<const D: usize>(
        self,
        bones: impl Iterator<Item = (Option<usize>, Placement<D>)>,
    ) -> Character<D> {
        let character = Character::new(bones).motion_share(self.motion_share);
        character.max_speed(self.max_speed).max_spin(self.max_spin)
    }
}

/// Without its plugin a component does nothing, which is hard to see the reason for.
pub(crate) fn expect_plugin<const D: usize>(world: DeferredWorld, context: HookContext) {
    if !world.contains_resource::<BolasWorld<D>>() {
        warn!("{} has a {D}D bolas component, but there is no `BolasPlugin<{D}>`", context.entity);
    }
}
