//! Gives each character's animated pose to the world, and turns its bones as its chains say.
//!
//! The root follows its [`Frame`]. The other bones are seen once a frame, relative to the root, and
//! the next frame's steps play their motion back.

use crate::frames::{Frame, Look};
use crate::messages::Reporter;
use crate::pose::{Hierarchy, between, placement, rigid};
use crate::{BolasAnchor, BolasChain, BolasCharacter, BolasWorld};
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bolas::{ChainId, CharacterId, Placement, Result};

#[derive(Clone, Copy, Debug)]
struct Bone {
    entity: Entity,
    parent: Option<usize>,
    /// Whether a chain turns it.
    swings: bool,
    /// Its animated rotation, and the one that was written over that. An animation that has no key
    /// for the bone leaves the second in its `Transform`.
    rotations: [Quat; 2],
    /// Its place in the root's frame, in the frame before the last and in the last.
    seen: [Isometry3d; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Skeleton<const D: usize> {
    /// `None` if it was refused.
    pub(crate) id: Option<CharacterId>,
    /// Each comes after its parent.
    bones: Vec<Bone>,
    places: HashMap<Entity, usize>,
    chains: Vec<(Entity, BolasChain, Option<ChainId>)>,
    scale: f32,
    /// The virtual time at which its bones were last seen.
    seen_at: f64,
    pose: Vec<Placement<D>>,
    rotations: Vec<[f32; 4]>,
}

/// What a walk down a character's hierarchy finds. It is kept only for its memory.
#[derive(Default)]
pub(crate) struct Walk {
    bones: Vec<(Entity, Option<usize>, Quat, Affine3A)>,
    chains: Vec<Entity>,
}

type BoneData = (&'static Transform, Option<&'static Children>, Option<&'static BolasChain>);

#[derive(SystemParam)]
pub(crate) struct Rigs<'w, 's> {
    bones: Query<'w, 's, BoneData>,
    hierarchy: Hierarchy<'w, 's>,
    walk: Local<'s, Walk>,
}

impl Rigs<'_, '_> {
    /// Finds each bone's animated rotation, and its transform in the world.
    fn walk<const D: usize>(&mut self, root: Entity, known: &Skeleton<D>) {
        let Walk { bones, chains } = &mut *self.walk;
        bones.clear();
        chains.clear();
        bones.push((root, None, Quat::IDENTITY, self.hierarchy.global(root)));
        for index in 0.. {
            let Some(&(entity, .., global)) = bones.get(index) else { return };
            let Ok((_, children, chain)) = self.bones.get(entity) else { continue };
            chains.extend(chain.filter(|_| index > 0).map(|_| entity));
            for &child in children.into_iter().flatten() {
                let Ok((&own, ..)) = self.bones.get(child) else { continue };
                let known = known.places.get(&child).map(|&place| known.bones[place].rotations);
                let rotation = known
                    .filter(|known| known[1] == own.rotation)
                    .map_or(own.rotation, |known| known[0]);
                bones.push((
                    child,
                    Some(index),
                    rotation,
                    global * own.with_rotation(rotation).compute_affine(),
                ));
            }
        }
    }

    fn chain(&self, entity: Entity) -> Option<&BolasChain> {
        self.bones.get(entity).ok()?.2
    }

    fn matches<const D: usize>(&self, known: &Skeleton<D>) -> bool {
        let chains =
            self.walk.chains.iter().map(|&own| (own, self.chain(own).map(|chain| &chain.others)));
        self.walk
            .bones
            .iter()
            .map(|own| (own.0, own.1))
            .eq(known.bones.iter().map(|own| (own.entity, own.parent)))
            && chains.eq(known.chains.iter().map(|own| (own.0, Some(&own.1.others))))
    }
}

impl<const D: usize> Skeleton<D> {
    /// Lays its bones out on a root, a share of the way between the last two frames.
    fn lay_out(&mut self, root: Isometry3d, share: f32) {
        let own = |bone: &Bone| {
            if share < 1.0 { between(bone.seen[0], bone.seen[1], share) } else { bone.seen[1] }
        };
        self.pose.clear();
        self.pose.extend(self.bones.iter().map(|bone| placement::<D>(root * own(bone))));
    }

    /// Gives the pose for a step that ends at the first of these times, in the frame that ends at the
    /// second.
    pub(crate) fn drive(
        &mut self,
        world: &mut bolas::World<D>,
        frame: &Frame<D>,
        [step, now]: [f64; 2],
    ) -> Result<()> {
        self.lay_out(
            frame.stepped[1],
            ((step - self.seen_at) / (now - self.seen_at).max(1e-9)).max(0.0) as f32,
        );
        self.id.map_or(Ok(()), |id| world.pose_character(id, &self.pose))
    }

    fn restart(&mut self, rigs: &Rigs) {
        let blank = |&(entity, parent, rotation, _): &_| Bone {
            entity,
            parent,
            swings: false,
            rotations: [rotation; 2],
            seen: default(),
        };
        let before =
            std::mem::replace(&mut self.bones, rigs.walk.bones.iter().map(blank).collect());
        self.places =
            self.bones.iter().zip(0..).map(|(bone, place)| (bone.entity, place)).collect();
        // A bone that no longer swings still needs its animated rotation back.
        for bone in before.iter().filter(|bone| bone.swings) {
            self.places.get(&bone.entity).inspect(|&&place| self.bones[place].swings = true);
        }
        self.chains = rigs
            .walk
            .chains
            .iter()
            .filter_map(|&own| Some((own, rigs.chain(own)?.clone(), None)))
            .collect();
    }

    fn see(&mut self, rigs: &Rigs, root: Isometry3d, is_new: bool) {
        for (bone, &(_, _, rotation, global)) in self.bones.iter_mut().zip(&rigs.walk.bones) {
            let seen = root.inverse_mul(rigid::<D>(global));
            (bone.rotations[0], bone.seen) =
                (rotation, [if is_new { seen } else { bone.seen[1] }, seen]);
        }
        self.lay_out(root, 1.0);
    }

    /// Adds the chains that are new or were refused, and changes those whose component has changed.
    fn update_chains(
        &mut self,
        id: CharacterId,
        world: &mut bolas::World<D>,
        rigs: &Rigs,
        is_new: bool,
        reporter: &mut Reporter,
    ) {
        for (entity, known, built) in &mut self.chains {
            let Some(chain) = rigs.chain(*entity).filter(|&chain| is_new || chain != known) else {
                continue;
            };
            known.clone_from(chain);
            let roots = [*entity].into_iter().chain(chain.others.iter().copied());
            let roots = Vec::from_iter(
                roots.map(|root| self.places.get(&root).copied().unwrap_or(usize::MAX)),
            );
            let result = match *built {
                Some(own) => world.set_chain_material(own, chain).map(|()| own),
                None => world.add_chain(id, &chain.definition.clone().roots(roots.iter().copied())),
            };
            *built = reporter.check(*entity, "BolasChain", result).or(*built);
            for index in 0..self.bones.len() {
                let inherits =
                    self.bones[index].parent.is_some_and(|parent| self.bones[parent].swings);
                self.bones[index].swings |= inherits || roots.contains(&index);
            }
        }
    }

    fn update(
        &mut self,
        id: CharacterId,
        world: &mut bolas::World<D>,
        settings: &BolasCharacter<D>,
        scale: f32,
    ) -> Result<()> {
        if (scale / self.scale - 1.0).abs() > 1e-3 {
            world.scale_character(id, scale / self.scale)?;
            self.scale = scale;
        }
        world.set_character_speed(id, settings.speed)?;
        world.set_character_detail(id, settings.detail)?;
        world.pose_character(id, &self.pose)?;
        world.character(id)?.rotations_into(settings.weight, &mut self.rotations)
    }
}

/// Adds, poses and removes characters to match the entities.
pub(crate) fn follow_characters<const D: usize>(
    InMut(&mut look): InMut<Look>,
    mut bolas: ResMut<BolasWorld<D>>,
    characters: Query<(Entity, &BolasCharacter<D>, Option<&BolasAnchor>)>,
    mut rigs: Rigs,
    time: Res<Time<Virtual>>,
    mut reporter: Reporter,
) {
    let BolasWorld { world, frames, skeletons, ropes, cloths, obstacles, .. } = &mut *bolas;
    for (entity, skeleton) in skeletons.iter_mut() {
        // An id goes stale when a snapshot from before the entity's time is restored.
        let is_gone =
            |id: &mut CharacterId| !characters.contains(*entity) || world.character(*id).is_err();
        skeleton.id.take_if(is_gone).inspect(|&id| _ = world.remove_character(id));
        if let (Some(id), Some(frame)) = (skeleton.id, frames.get_mut(entity))
            && let Some(mode) = frame.jump.take()
        {
            skeleton.lay_out(frame.stepped[1], 1.0);
            reporter.check(
                *entity,
                "Transform",
                world.teleport_character(id, &skeleton.pose, mode),
            );
        }
    }
    skeletons.retain(|&entity, _| characters.contains(entity));

    for (entity, settings, anchor) in
        characters.iter().filter(|_| matches!(look, Look::BeforeDrawing))
    {
        let (skeleton, Some(frame)) = (skeletons.entry(entity).or_default(), frames.get(&entity))
        else {
            continue;
        };
        rigs.walk(entity, skeleton);
        let (is_new, scale) = (
            skeleton.id.is_none() || !rigs.matches(skeleton),
            rigs.walk.bones[0].3.y_axis.length(),
        );
        if is_new {
            skeleton.restart(&rigs);
        }
        skeleton.see(&rigs, frame.pose, is_new);
        skeleton.seen_at = time.elapsed_secs_f64();
        if is_new {
            skeleton.id.take().inspect(|&id| _ = world.remove_character(id));
            let bones =
                skeleton.bones.iter().map(|bone| bone.parent).zip(skeleton.pose.iter().copied());
            let added = world.add_character(&anchor.copied().unwrap_or_default().character(bones));
            (skeleton.id, skeleton.scale) =
                (reporter.check(entity, "BolasCharacter", added), scale);
        }
        let Some(id) = skeleton.id else { continue };
        reporter.check(entity, "BolasCharacter", skeleton.update(id, world, settings, scale));
        skeleton.update_chains(id, world, &rigs, is_new, &mut reporter);
    }

    // What an entity holds is built again when it joins a character, or leaves one.
    for (&entity, frame) in frames.iter_mut() {
        let bone = skeletons.values().find_map(|own| Some((own.id?, *own.places.get(&entity)?)));
        if std::mem::replace(&mut frame.bone, bone) != bone {
            ropes.discard(entity, world);
            cloths.discard(entity, world);
            obstacles.discard(entity, world);
        }
    }
}

pub(crate) fn turn_bones<const D: usize>(
    mut bolas: ResMut<BolasWorld<D>>,
    mut transforms: Query<&mut Transform>,
) {
    for Skeleton { bones, rotations, .. } in
        bolas.skeletons.values_mut().filter(|own| own.id.is_some())
    {
        for (bone, rotation) in bones.iter_mut().zip(rotations).filter(|own| own.0.swings) {
            if let Ok(mut transform) = transforms.get_mut(bone.entity) {
                bone.rotations[1] = Quat::from_array(*rotation);
                transform.rotation = bone.rotations[1];
            }
        }
    }
}
