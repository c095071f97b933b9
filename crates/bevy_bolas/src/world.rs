//! The resource that holds the simulation.

use crate::BolasEvent;
use crate::definitions::Records;
use crate::frames::Frame;
use crate::links::Links;
use crate::pieces::Pieces;
use crate::playback::Playback;
use crate::skeletons::Skeleton;
use bevy::prelude::*;
use bolas::{AnchorId, CharacterId, ClothId, Event, ObstacleId, RopeId, Teleport};
use std::collections::BTreeMap;

/// The [`bolas::World`] that the plugin steps, and which entity each part of it belongs to.
///
/// It dereferences to that world, for cuts, winches, wind, rays and snapshots. Leave the stepping
/// to the plugin. What is added here by hand is stepped too, and belongs to no entity.
///
/// A clone holds the entities' records as well, so putting one back rolls back across spawns.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_bolas::prelude::*;
/// fn haul(mut bolas: ResMut<BolasWorld<2>>, winch: Single<Entity, With<BolasRope<2>>>) -> Result {
///     if let Some(rope) = bolas.rope_of(*winch) {
///         let start = bolas.rope(rope)?.particle(0)?;
///         bolas.reel(start, 100.0, 50.0)?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Resource, Clone, Debug, Deref, DerefMut)]
pub struct BolasWorld<const D: usize> {
    #[deref]
    pub(crate) world: bolas::World<D>,
    pub(crate) frames: BTreeMap<Entity, Frame<D>>,
    pub(crate) ropes: Records<Pieces>,
    pub(crate) cloths: Records<ClothId>,
    pub(crate) obstacles: Records<ObstacleId>,
    pub(crate) skeletons: BTreeMap<Entity, Skeleton<D>>,
    pub(crate) links: Links,
    /// The world's ropes when they were last given to entities.
    pub(crate) known_ropes: Vec<RopeId>,
    pub(crate) teleports: Vec<(Entity, Teleport)>,
    pub(crate) playback: Playback,
    /// How many of the world's events have become messages.
    pub(crate) events_sent: usize,
    /// Whether the last fixed tick took a step. A run condition may have paused them.
    pub(crate) has_stepped: bool,
    pub(crate) drawn_share: f32,
}

impl<const D: usize> BolasWorld<D> {
    pub(crate) fn new(world: bolas::World<D>) -> Self {
        Self {
            world,
            frames: default(),
            ropes: default(),
            cloths: default(),
            obstacles: default(),
            skeletons: default(),
            links: default(),
            known_ropes: default(),
            teleports: default(),
            playback: default(),
            events_sent: 0,
            has_stepped: false,
            drawn_share: 1.0,
        }
    }

    /// An entity's rope, from the first [`Sync`](crate::BolasSystems::Sync) after it was spawned.
    /// After a cut it is the piece that holds the start.
    pub fn rope_of(&self, entity: Entity) -> Option<RopeId> {
        Some(self.ropes.get(entity)?.first).filter(|rope| self.world.rope(*rope).is_ok())
    }

    /// An entity's rope, and each piece that had parted from it by the last
    /// [`Sync`](crate::BolasSystems::Sync) or step.
    pub fn pieces_of(&self, entity: Entity) -> impl Iterator<Item = RopeId> {
        let pieces = self.ropes.get(entity).into_iter().flat_map(|pieces| &pieces.ropes);
        pieces.copied().filter(|rope| self.world.rope(*rope).is_ok())
    }

    /// An entity's cloth.
    pub fn cloth_of(&self, entity: Entity) -> Option<ClothId> {
        self.cloths.get(entity).copied()
    }

    /// An entity's obstacle.
    pub fn obstacle_of(&self, entity: Entity) -> Option<ObstacleId> {
        self.obstacles.get(entity).copied()
    }

    /// The character of an entity with a [`BolasCharacter`](crate::BolasCharacter).
    pub fn character_of(&self, entity: Entity) -> Option<CharacterId> {
        self.skeletons.get(&entity)?.id
    }

    /// The anchor that follows an entity with a rope, a cloth or a [`BolasAnchor`](crate::BolasAnchor).
    pub fn anchor_of(&self, entity: Entity) -> Option<AnchorId> {
        self.frames.get(&entity)?.anchor
    }

    /// The entity that a rope, or a piece of one, belongs to. It looks through them all.
    pub fn entity_of_rope(&self, rope: RopeId) -> Option<Entity> {
        self.ropes
            .iter()
            .find_map(|(entity, pieces)| pieces.ropes.contains(&rope).then_some(entity))
    }

    /// The entity that a cloth belongs to. It looks through them all.
    pub fn entity_of_cloth(&self, cloth: ClothId) -> Option<Entity> {
        self.cloths.iter().find_map(|(entity, id)| (*id == cloth).then_some(entity))
    }

    /// The entity that an obstacle belongs to, such as one that a guide hit. It looks through them all.
    pub fn entity_of_obstacle(&self, obstacle: ObstacleId) -> Option<Entity> {
        self.obstacles.iter().find_map(|(entity, id)| (*id == obstacle).then_some(entity))
    }

    /// Says that an entity's new `Transform` is a jump, not a motion. Call it where you set that.
    ///
    /// What the entity and its descendants carry [arrives with them](bolas::World::teleport), and
    /// their obstacles sweep nothing on the way.
    pub fn teleport_entity(&mut self, entity: Entity, mode: Teleport) {
        self.teleports.push((entity, mode));
    }

    /// The move that puts an entity's drawn cloth back on the entity, if it is pinned.
    pub(crate) fn cloth_lead(&self, entity: Entity) -> Isometry3d {
        let is_pinned =
            |particle: &_| self.world.particle(*particle).is_ok_and(|it| it.is_pinned());
        let lead = || {
            let lead = self.frames.get(&entity)?.lead(self.drawn_share)?;
            let cloth = self.world.cloth(self.cloth_of(entity)?).ok()?;
            cloth.particles().iter().any(is_pinned).then_some(lead)
        };
        lead().unwrap_or_default()
    }

    pub(crate) fn draw_at(&mut self, share: f32) {
        if self.world.set_drawn_share(share).is_ok() {
            self.drawn_share = share;
        }
    }

    /// Sends the events of the last step, and those that the game's own cuts have added since.
    pub(crate) fn send_events(&mut self, messages: &mut MessageWriter<BolasEvent<D>>) {
        for &event in self.world.events().iter().skip(self.events_sent) {
            let entity = match event {
                Event::RopeBroke { rope, .. }
                | Event::WinchStalled { rope, .. }
                | Event::RopeSetAside(rope) => self.entity_of_rope(rope),
                Event::ClothTore { cloth, .. } | Event::ClothSetAside(cloth) => {
                    self.entity_of_cloth(cloth)
                }
                _ => None,
            };
            messages.write(BolasEvent { entity, event });
        }
        self.events_sent = self.world.events().len();
    }
}
