//! Builds ropes, cloth and obstacles from their components, and removes them with those.
//!
//! Each run compares the world's records with the entities, and relies on no hook or message. So
//! nothing is missed in a frame without a step, or when the game puts back an older `BolasWorld`.

use crate::frames::Frame;
use crate::messages::Reporter;
use crate::pieces::Pieces;
use crate::pose::placement;
use crate::{BolasCloth, BolasObstacle, BolasRope, BolasWorld};
use bevy::ecs::{change_detection::Tick, system::SystemChangeTick};
use bevy::prelude::*;
use bolas::{ClothId, ObstacleId, Result};
use std::collections::BTreeMap;

/// What a component has put in the world.
pub(crate) trait Built {
    /// Removes as much of it as the game has not removed by hand.
    fn remove<const D: usize>(self, world: &mut bolas::World<D>);

    fn is_in<const D: usize>(&self, world: &bolas::World<D>) -> bool;
}

impl Built for ClothId {
    fn remove<const D: usize>(self, world: &mut bolas::World<D>) {
        _ = world.remove_cloth(self);
    }

    fn is_in<const D: usize>(&self, world: &bolas::World<D>) -> bool {
        world.cloth(*self).is_ok()
    }
}

impl Built for ObstacleId {
    fn remove<const D: usize>(self, world: &mut bolas::World<D>) {
        _ = world.obstacles_mut().remove(self);
    }

    fn is_in<const D: usize>(&self, world: &bolas::World<D>) -> bool {
        world.obstacles().contains(*self)
    }
}

/// What each entity has built of one kind: `None` if it was refused, or removed by hand.
#[derive(Clone, Debug)]
pub(crate) struct Records<T> {
    built: BTreeMap<Entity, Option<T>>,
    /// Several systems do the comparing, so their own change detection would see a change twice.
    compared: Tick,
}

impl<T> Default for Records<T> {
    fn default() -> Self {
        Self { built: BTreeMap::new(), compared: Tick::new(0) }
    }
}

impl<T: Built> Records<T> {
    pub(crate) fn get(&self, entity: Entity) -> Option<&T> {
        self.built.get(&entity)?.as_ref()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.built.iter().filter_map(|(entity, built)| Some((*entity, built.as_ref()?)))
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.built.values_mut().flatten()
    }

    /// Makes an entity's component count as new.
    pub(crate) fn discard<const D: usize>(&mut self, entity: Entity, world: &mut bolas::World<D>) {
        if let Some(built) = self.built.remove(&entity).flatten() {
            built.remove(world);
        }
    }
}

type Frames<const D: usize> = BTreeMap<Entity, Frame<D>>;

pub(crate) trait Definition<const D: usize>: Component {
    const NAME: &'static str;
    /// Whether it is built again if it goes missing from the world.
    const RETURNS: bool = false;
    type Built: Built;

    fn parts(
        bolas: &mut BolasWorld<D>,
    ) -> (&mut Records<Self::Built>, &mut Frames<D>, &mut bolas::World<D>);

    fn build(&self, frame: &mut Frame<D>, world: &mut bolas::World<D>) -> Result<Self::Built>;
}

impl<const D: usize> Definition<D> for BolasRope<D> {
    const NAME: &'static str = "BolasRope";
    type Built = Pieces;

    fn parts(
        bolas: &mut BolasWorld<D>,
    ) -> (&mut Records<Pieces>, &mut Frames<D>, &mut bolas::World<D>) {
        (&mut bolas.ropes, &mut bolas.frames, &mut bolas.world)
    }

    fn build(&self, frame: &mut Frame<D>, world: &mut bolas::World<D>) -> Result<Pieces> {
        let rope = self.0.clone().placed(placement(frame.pose))?.anchor(frame.holder(world)?);
        let rope = world.add_rope(&rope)?;
        Ok(Pieces::new(rope, world))
    }
}

impl<const D: usize> Definition<D> for BolasCloth<D> {
    const NAME: &'static str = "BolasCloth";
    type Built = ClothId;

    fn parts(
        bolas: &mut BolasWorld<D>,
    ) -> (&mut Records<ClothId>, &mut Frames<D>, &mut bolas::World<D>) {
        (&mut bolas.cloths, &mut bolas.frames, &mut bolas.world)
    }

    fn build(&self, frame: &mut Frame<D>, world: &mut bolas::World<D>) -> Result<ClothId> {
        let cloth = self.0.clone().placed(placement(frame.pose))?.anchor(frame.holder(world)?);
        world.add_cloth(&cloth)
    }
}

impl<const D: usize> Definition<D> for BolasObstacle<D> {
    const NAME: &'static str = "BolasObstacle";
    // One that has never moved has no anchor, whose loss would tell of an older snapshot.
    const RETURNS: bool = true;
    type Built = ObstacleId;

    fn parts(
        bolas: &mut BolasWorld<D>,
    ) -> (&mut Records<ObstacleId>, &mut Frames<D>, &mut bolas::World<D>) {
        (&mut bolas.obstacles, &mut bolas.frames, &mut bolas.world)
    }

    fn build(&self, frame: &mut Frame<D>, world: &mut bolas::World<D>) -> Result<ObstacleId> {
        frame.add_obstacle(world, self)
    }
}

pub(crate) fn build_changed<const D: usize, C: Definition<D>>(
    mut bolas: ResMut<BolasWorld<D>>,
    components: Query<(Entity, Ref<C>)>,
    ticks: SystemChangeTick,
    mut reporter: Reporter,
) {
    let (records, frames, world) = C::parts(&mut bolas);
    // Stale ids go first: a restored world hands them out again.
    records.built.retain(|&entity, built| {
        let is_missing = built.take_if(|built| !built.is_in(world)).is_some();
        let stays = components.contains(entity) && !(is_missing && C::RETURNS);
        if let Some(built) = built.take_if(|_| !stays) {
            built.remove(world);
        }
        stays
    });

    let compared = std::mem::replace(&mut records.compared, ticks.this_run());
    for (entity, component) in &components {
        let has_changed = component.last_changed().is_newer_than(compared, ticks.this_run());
        if !has_changed && records.built.contains_key(&entity) {
            continue;
        }
        let Some(frame) = frames.get_mut(&entity) else { continue };
        let record = records.built.entry(entity).or_default();
        let built = reporter.check(entity, C::NAME, component.build(frame, world));
        if let Some(old) = built.and_then(|built| record.replace(built)) {
            old.remove(world);
        }
    }
}
