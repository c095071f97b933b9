//! The settings that ropes, cloths and loose particles have in common.

use super::ids::CharacterId;
use super::limits;
use crate::common::error::{Result, check};
use crate::common::obstacles::{Layers, ObstacleId};

/// Which obstacles a part can find, besides what its layers say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Scope {
    /// The character whose anchor holds it. It meets that character's obstacles, and no other's.
    pub(crate) owner: Option<CharacterId>,
    /// The obstacles that it passes through for now, to get free of a snag. Each is its slot plus
    /// one, and 0 stands for none.
    pub(crate) ignored: [u32; 4],
}

impl Scope {
    pub(crate) const WORLD: Self = Self { owner: None, ignored: [0; 4] };

    #[inline]
    pub(crate) fn ignores(&self, obstacle: ObstacleId) -> bool {
        self.ignored.contains(&(obstacle.to_bits() as u32 + 1))
    }

    /// Adds an obstacle to those that it ignores, in place of the oldest.
    pub(crate) fn ignore(&mut self, obstacle: ObstacleId) {
        if !self.ignores(obstacle) {
            self.ignored.rotate_right(1);
            self.ignored[0] = obstacle.to_bits() as u32 + 1;
        }
    }
}

/// How particles meet the air and the obstacles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ParticleMaterial {
    pub(crate) damping: f32,
    pub(crate) drag: f32,
    pub(crate) friction: f32,
    pub(crate) layers: Layers,
    pub(crate) sleeps: bool,
    pub(crate) scope: Scope,
}

impl ParticleMaterial {
    pub(crate) const DEFAULT: Self = Self {
        damping: 0.0,
        drag: 0.0,
        friction: 0.4,
        layers: Layers::ALL,
        sleeps: true,
        scope: Scope::WORLD,
    };

    pub(crate) fn checked(self) -> Result<Self> {
        limits::amount("damping", self.damping)?;
        limits::amount("drag", self.drag)?;
        check::within("friction", self.friction, 0.0, 100.0)?;
        Ok(self)
    }

    pub(crate) fn feels_air(&self) -> bool {
        self.damping > 0.0 || self.drag > 0.0
    }
}
