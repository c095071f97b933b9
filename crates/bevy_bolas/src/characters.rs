//! The components that make a skeleton's entities a character, and some of its bones swing.

use crate::components::expect_plugin;
use bevy::prelude::*;
use bolas::{BoneChain, Detail};

/// Makes an entity and all its descendants the bones of a [character](bolas::Character).
///
/// A rope, a cloth or an obstacle on one of them then belongs to the character. A
/// [`BolasAnchor`](crate::BolasAnchor) that is spawned beside this says how much of its motion is
/// felt. Changes to these fields apply at once. A change in the hierarchy starts the character afresh.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(on_add = expect_plugin::<D>)]
#[require(Transform)]
#[non_exhaustive]
pub struct BolasCharacter<const D: usize> {
    /// It blends from the animation, at 0, to the simulation, at 1. Default 1.
    pub weight: f32,
    /// How quickly its time passes. Default 1. At 0 it is paused.
    pub speed: f32,
    /// How much work it is worth.
    pub detail: Detail,
}

impl<const D: usize> Default for BolasCharacter<D> {
    fn default() -> Self {
        Self { weight: 1.0, speed: 1.0, detail: Detail::Full }
    }
}

/// Makes a bone and its descendants swing. The bone must be under a [`BolasCharacter`].
///
/// Their rotations are written after animation. A change to the definition
/// [applies in play](bolas::World::set_chain_material).
#[derive(Component, Clone, Debug, PartialEq, Deref, DerefMut)]
#[require(Transform)]
#[must_use]
pub struct BolasChain {
    #[deref]
    pub(crate) definition: BoneChain,
    pub(crate) others: Vec<Entity>,
}

impl BolasChain {
    /// A chain whose root is the entity itself. The definition's own roots are not read.
    pub fn new(definition: BoneChain) -> Self {
        Self { definition, others: Vec::new() }
    }

    /// Further roots after the entity itself, in order, as a skirt has.
    pub fn with_roots(self, roots: impl IntoIterator<Item = Entity>) -> Self {
        Self { others: roots.into_iter().collect(), ..self }
    }
}
