//! Keeps an anchor on each entity that carries something.

use crate::messages::Reporter;
use crate::playback::{Lag, Playback};
use crate::pose::{Hierarchy, between, checked, placement};
use crate::{BolasAnchor, BolasCloth, BolasObstacle, BolasRope, BolasWorld, HoldsParticle};
use bevy::prelude::*;
use bolas::{AnchorId, ObstacleId, Result, Teleport};

/// An entity's place, as the world follows it. Every pose here has been checked.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// Made when first needed, so that scenery that never moves costs the step nothing.
    pub(crate) anchor: Option<AnchorId>,
    /// The entity's obstacle, until the first move attaches it to the anchor.
    pub(crate) unattached: Option<ObstacleId>,
    /// Where the entity was last seen.
    pub(crate) pose: Isometry3d,
    /// Where the world had it at the start and the end of the last step.
    pub(crate) stepped: [Isometry3d; 2],
    /// Where the entity was when the last fixed tick ended.
    after_tick: Isometry3d,
    lag: Option<Lag>,
    settings: BolasAnchor,
}

impl Frame {
    fn new(pose: Isometry3d) -> Self {
        let (stepped, settings) = ([pose; 2], BolasAnchor::new());
        Self {
            anchor: None,
            unattached: None,
            pose,
            stepped,
            after_tick: pose,
            lag: None,
            settings,
        }
    }

    pub(crate) fn anchor<const D: usize>(
        &mut self,
        world: &mut bolas::World<D>,
    ) -> Result<AnchorId> {
        if let Some(anchor) = self.anchor {
            return Ok(anchor);
        }
        let anchor = world.add_anchor(&self.settings.at(placement(self.stepped[1])))?;
        self.anchor = Some(anchor);
        world.move_anchor(anchor, placement(self.pose)).map(|()| anchor)
    }

    fn configure<const D: usize>(
        &mut self,
        world: &mut bolas::World<D>,
        settings: BolasAnchor,
    ) -> Result<()> {
        let anchor = self.anchor(world)?;
        world.replace_anchor(anchor, &settings.at(placement(self.pose)))?;
        self.settings = settings;
        Ok(())
    }

    fn attach_obstacle<const D: usize>(&mut self, world: &mut bolas::World<D>) -> Result<()> {
        let Some(obstacle) = self.unattached.take() else { return Ok(()) };
        let anchor = self.anchor(world)?;
        world.move_anchor(anchor, placement(self.stepped[1]))?;
        // The game may have removed it by hand, and then there is nothing to carry.
        _ = world.attach_obstacle(obstacle, anchor);
        Ok(())
    }

    fn teleport<const D: usize>(
        &mut self,
        world: &mut bolas::World<D>,
        pose: Isometry3d,
        mode: Teleport,
    ) -> Result<()> {
        self.attach_obstacle(world)?;
        let mut arrived = Self { anchor: self.anchor, settings: self.settings, ..Self::new(pose) };
        if mode == Teleport::Keep {
            // The steps stay as far behind the entity as they were, so its ropes feel no jolt.
            let carry = |old: Isometry3d| pose * self.pose.inverse_mul(old);
            (arrived.stepped, arrived.lag) = (self.stepped.map(carry), self.lag);
            arrived.after_tick =
                if self.after_tick == self.pose { pose } else { carry(self.after_tick) };
        }
        if let Some(anchor) = self.anchor {
            world.teleport(anchor, placement(arrived.stepped[1]), mode)?;
        }
        *self = arrived;
        Ok(())
    }

    pub(crate) fn begin_tick(&mut self, playback: &Playback) {
        if self.pose != self.after_tick {
            self.lag = Some(playback.defer(self.lag, self.after_tick, self.pose));
        }
        self.lag = self.lag.and_then(|lag| playback.replay(lag));
    }

    pub(crate) fn end_tick(&mut self) {
        self.after_tick = self.pose;
    }

    /// Says where the anchor is at the end of the coming step.
    pub(crate) fn drive<const D: usize>(&mut self, world: &mut bolas::World<D>) -> Result<()> {
        let to = self.lag.map_or(self.pose, |lag| self.pose * lag.offset);
        if to != self.stepped[1] {
            self.attach_obstacle(world)?;
        }
        self.anchor.map_or(Ok(()), |anchor| world.move_anchor(anchor, placement(to)))?;
        self.stepped = [self.stepped[1], to];
        Ok(())
    }

    /// The move from where the entity is drawn, a share of the way through the last step, to where it is.
    pub(crate) fn lead(&self, share: f32) -> Option<Isometry3d> {
        let [from, to] = self.stepped;
        (self.stepped != [self.pose; 2]).then(|| self.pose * between(from, to, share).inverse())
    }
}

type Carries<const D: usize> = Or<(
    With<BolasRope<D>>,
    With<BolasCloth<D>>,
    With<BolasObstacle<D>>,
    With<BolasAnchor>,
    With<HoldsParticle>,
)>;

/// Adds, moves and removes frames to match the entities.
pub(crate) fn follow_entities<const D: usize>(
    mut bolas: ResMut<BolasWorld<D>>,
    carriers: Query<(Entity, Option<&BolasAnchor>), Carries<D>>,
    hierarchy: Hierarchy,
    mut reporter: Reporter,
) {
    let BolasWorld { world, frames, teleports, ropes, cloths, obstacles, links, .. } = &mut *bolas;
    frames.retain(|&entity, frame| {
        let is_live = |anchor| world.move_anchor(anchor, placement(frame.pose)).is_ok();
        if !frame.anchor.is_none_or(is_live) {
            // A snapshot from before the entity's time was restored.
            ropes.discard(entity, world);
            cloths.discard(entity, world);
            obstacles.discard(entity, world);
            links.loosen(entity);
            return false;
        }
        let stays = carriers.contains(entity);
        if let (false, Some(anchor)) = (stays, frame.anchor) {
            _ = world.remove_anchor(anchor);
        }
        stays
    });

    for (entity, settings) in &carriers {
        let pose = checked::<D>(hierarchy.pose::<D>(entity));
        let Some(pose) = reporter.check(entity, "Transform", pose) else { continue };
        let frame = frames.entry(entity).or_insert_with(|| Frame::new(pose));
        if let Some(&(_, mode)) =
            teleports.iter().rfind(|(root, _)| hierarchy.is_under(entity, *root))
        {
            reporter.check(entity, "Transform", frame.teleport(world, pose, mode));
        }
        frame.pose = pose;
        // Ropes are laid out at this pose, and drawn to meet it.
        if let Some(anchor) = frame.anchor {
            reporter.check(entity, "Transform", world.move_anchor(anchor, placement(pose)));
        }
        let wanted = settings.copied().unwrap_or_default();
        if settings.is_some() || wanted != frame.settings {
            reporter.check(entity, "BolasAnchor", frame.configure(world, wanted));
        }
    }
    teleports.clear();
}
