//! Keeps an anchor on each entity that carries something.

use crate::messages::Reporter;
use crate::playback::{Lag, Playback};
use crate::pose::{Hierarchy, between, checked, placement};
use crate::{
    BolasAnchor, BolasCharacter, BolasCloth, BolasObstacle, BolasRope, BolasWorld, HoldsParticle,
};
use bevy::prelude::*;
use bolas::{AnchorId, CharacterId, Obstacle, ObstacleId, Result, Teleport};

/// The points of a frame at which entities are looked at.
#[derive(Clone, Copy)]
pub(crate) enum Look {
    BeforeTick,
    BeforeStep,
    AfterTick,
    BeforeDrawing,
    AfterFollowers,
}

/// An entity's place, as the world follows it. Every pose here has been checked.
#[derive(Clone, Debug)]
pub(crate) struct Frame<const D: usize> {
    /// Made when first needed, so that scenery that never moves costs the step nothing.
    pub(crate) anchor: Option<AnchorId>,
    /// Where the entity was last seen.
    pub(crate) pose: Isometry3d,
    /// Where the world had it at the start and the end of the last step.
    pub(crate) stepped: [Isometry3d; 2],
    /// Where the entity was when the last fixed tick ended.
    after_tick: Isometry3d,
    /// The move that each kind of [`Look`] last found, in the entity's own frame.
    strides: [Option<Isometry3d>; Look::AfterFollowers as usize + 1],
    lag: Option<Lag>,
    settings: BolasAnchor,
    limb: Option<Limb<D>>,
    /// The character and the bone that it is, if any.
    pub(crate) bone: Option<(CharacterId, usize)>,
    /// A teleport that its character has yet to make.
    pub(crate) jump: Option<Teleport>,
}

/// An entity's obstacle, which is attached to its anchor at the first move.
#[derive(Clone, Debug)]
struct Limb<const D: usize> {
    id: ObstacleId,
    definition: Obstacle<D>,
    /// On the world's clock. A snapshot that is no later than this does not have it attached.
    attached_at: f64,
}

impl<const D: usize> Frame<D> {
    fn new(pose: Isometry3d) -> Self {
        Self {
            anchor: None,
            pose,
            stepped: [pose; 2],
            after_tick: pose,
            strides: default(),
            lag: None,
            settings: BolasAnchor::new(),
            limb: None,
            bone: None,
            jump: None,
        }
    }

    pub(crate) fn anchor(&mut self, world: &mut bolas::World<D>) -> Result<AnchorId> {
        if let Some(anchor) = self.anchor {
            return Ok(anchor);
        }
        let anchor = world.add_anchor(&self.settings.at(placement(self.stepped[1])))?;
        self.anchor = Some(anchor);
        world.move_anchor(anchor, placement(self.pose)).map(|()| anchor)
    }

    /// The anchor for what the entity holds, which on a character is its bone's.
    pub(crate) fn holder(&mut self, world: &mut bolas::World<D>) -> Result<AnchorId> {
        let Some((character, bone)) = self.bone else { return self.anchor(world) };
        let anchor = world.bone_anchor(character, bone)?;
        world.move_anchor(anchor, placement(self.pose)).map(|()| anchor)
    }

    fn configure(&mut self, world: &mut bolas::World<D>, settings: BolasAnchor) -> Result<()> {
        let anchor = self.anchor(world)?;
        world.replace_anchor(anchor, &settings.at(placement(self.pose)))?;
        self.settings = settings;
        Ok(())
    }

    pub(crate) fn add_obstacle(
        &mut self,
        world: &mut bolas::World<D>,
        definition: &Obstacle<D>,
    ) -> Result<ObstacleId> {
        if self.bone.is_some() {
            let (placed, anchor) =
                (definition.clone().placed(placement(self.pose))?, self.holder(world)?);
            let id = world.obstacles_mut().add(&placed)?;
            return world.attach_obstacle(id, anchor).map(|()| id);
        }
        let placed = definition.clone().placed(placement(self.stepped[1]))?;
        let id = world.obstacles_mut().add(&placed)?;
        self.limb = Some(Limb { id, definition: definition.clone(), attached_at: f64::INFINITY });
        Ok(id)
    }

    fn attach_obstacle(&mut self, world: &mut bolas::World<D>) -> Result<()> {
        self.limb.take_if(|limb| !world.obstacles().contains(limb.id));
        let (now, place) = (world.time(), placement(self.stepped[1]));
        let Some(limb) = self.limb.as_mut().filter(|limb| limb.attached_at >= now) else {
            return Ok(());
        };
        // Its own motion, or a snapshot, may have left it elsewhere.
        world.obstacles_mut().replace(limb.id, &limb.definition.clone().placed(place)?)?;
        limb.attached_at = now;
        let (obstacle, anchor) = (limb.id, self.anchor(world)?);
        world.move_anchor(anchor, place)?;
        world.attach_obstacle(obstacle, anchor)
    }

    fn see(&mut self, pose: Isometry3d, look: Look) {
        self.strides[look as usize] = (pose != self.pose).then(|| self.pose.inverse_mul(pose));
        self.pose = pose;
    }

    fn teleport(
        &mut self,
        world: &mut bolas::World<D>,
        (pose, look): (Isometry3d, Look),
        mode: Teleport,
    ) -> Result<()> {
        self.attach_obstacle(world)?;
        if mode == Teleport::Keep {
            // The jump hides a runner's stride. Without one like the last, its ropes would feel it stop.
            let from = self.strides[look as usize].map_or(self.pose, |stride| self.pose * stride);
            let carry = |old| if old == from { pose } else { pose * from.inverse_mul(old) };
            (self.stepped, self.after_tick) = (self.stepped.map(carry), carry(self.after_tick));
        } else {
            (self.stepped, self.after_tick) = ([pose; 2], pose);
            (self.strides, self.lag) = default();
        }
        (self.pose, self.jump) = (pose, Some(mode));
        let place = placement(self.stepped[1]);
        self.anchor.map_or(Ok(()), |anchor| world.teleport(anchor, place, mode))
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
    pub(crate) fn drive(&mut self, world: &mut bolas::World<D>) -> Result<()> {
        let to = self.lag.map_or(self.pose, |lag| self.pose * lag.offset);
        if to != self.stepped[1] {
            self.attach_obstacle(world)?;
        }
        self.anchor.map_or(Ok(()), |anchor| world.move_anchor(anchor, placement(to)))?;
        self.stepped = [self.stepped[1], to];
        Ok(())
    }

    /// The move from a share of the way through the last step to where the entity is.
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
    With<BolasCharacter<D>>,
    With<HoldsParticle>,
)>;

/// Adds, moves and removes frames to match the entities.
pub(crate) fn follow_entities<const D: usize>(
    InMut(&mut look): InMut<Look>,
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
        let pose = hierarchy.pose::<D>(entity);
        let is_known = frames.get(&entity).is_some_and(|frame| frame.pose == pose);
        let pose = if is_known { Ok(pose) } else { checked::<D>(pose) };
        let Some(pose) = reporter.check(entity, "Transform", pose) else { continue };
        let frame = frames.entry(entity).or_insert_with(|| Frame::new(pose));
        match teleports.iter().rfind(|(root, _)| hierarchy.is_under(entity, *root)) {
            Some(&(_, mode)) => {
                reporter.check(entity, "Transform", frame.teleport(world, (pose, look), mode));
            }
            None => frame.see(pose, look),
        }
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
