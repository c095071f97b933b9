//! Adds a scene's characters and their chains, plays their animations, and records their bones.

use super::state::Simulation;
use crate::error::Result;
use crate::limits;
use crate::model::Joint;
use crate::record::{CharacterRecord, ClothRecord};
use crate::tables::character::placement;
use bolas::Placement;
use glam::{DAffine3, DQuat, Vec3};
use std::collections::BTreeSet;

fn placements<const D: usize>(pose: &[Joint]) -> Vec<Placement<D>> {
    pose.iter().map(placement).collect()
}

/// A bone's matrix, with its scale, once a chain has moved it to a placement.
fn moved<const D: usize>(joint: &Joint, to: &Placement<D>) -> DAffine3 {
    let turn = DQuat::from_array(to.to_rotation().map(f64::from)) * joint.rotation.conjugate();
    let position = Vec3::from_array(std::array::from_fn(|axis| {
        to.position().get(axis).copied().unwrap_or(0.0)
    }));
    DAffine3 {
        translation: position.into(),
        ..DAffine3::from_quat(turn.normalize()) * joint.matrix
    }
}

impl<const D: usize> Simulation<'_, D> {
    /// The anchors of the bones that other tables name come after the scene's own.
    pub(super) fn add_characters(&mut self) -> Result<()> {
        let (objects, world) = (&self.plan.objects, &mut self.world);
        for plan in &objects.characters {
            let id = plan.origin.locate(world.add_character(&plan.definition))?;
            plan.origin.locate(world.set_character_speed(id, plan.speed))?;
            plan.origin.locate(world.set_character_detail(id, plan.detail))?;
            self.characters.push(id);
            self.recorder.watch_character(CharacterRecord {
                name: plan.name.clone(),
                bones: plan.skeleton.names.clone(),
                parents: plan.skeleton.parents.clone(),
                surface: plan.surface.clone(),
                ..CharacterRecord::default()
            });
        }
        for &[character, bone] in &objects.bone_anchors {
            let origin = &objects.characters[character].origin;
            self.anchors.push(origin.locate(world.bone_anchor(self.characters[character], bone))?);
            self.recorder.watch_anchor::<D>(None, Placement::at([0.0; D]));
        }
        Ok(())
    }

    /// Their ropes take the places in the report from `first` on.
    pub(super) fn add_chains(&mut self, mut first: usize) -> Result<()> {
        for chain in &self.plan.objects.chains {
            let (world, recorder) = (&mut self.world, &mut self.recorder);
            let (ropes, cloths) =
                (BTreeSet::from_iter(world.ropes()), BTreeSet::from_iter(world.cloths()));
            chain
                .origin
                .locate(world.add_chain(self.characters[chain.character], &chain.definition))?;
            let new = Vec::from_iter(world.ropes().filter(|rope| !ropes.contains(rope)));
            recorder.ropes.expect(chain.name.as_ref(), new.len());
            for rope in new {
                recorder.ropes.watch(world, first, rope);
                first += 1;
            }
            for cloth in world.cloths().filter(|cloth| !cloths.contains(cloth)) {
                recorder.cloths.watch(
                    cloth,
                    ClothRecord { name: chain.name.clone(), ..ClothRecord::default() },
                );
            }
        }
        Ok(())
    }

    pub(super) fn move_characters(&mut self, [start, end]: [f64; 2]) -> Result<()> {
        let (objects, anchors) = (&self.plan.objects, &self.plan.objects.anchors);
        for (plan, &id) in objects.characters.iter().zip(&self.characters) {
            let at = |time| placements(&plan.pose(anchors, time, end));
            let teleport =
                plan.anchor.and_then(|anchor| anchors[anchor].teleport(anchors, start, end));
            let teleported =
                teleport.map_or(Ok(()), |mode| self.world.teleport_character(id, &at(start), mode));
            let posed = teleported.and_then(|()| self.world.pose_character(id, &at(end)));
            posed.map_err(|error| {
                plan.origin.place_of("animation").fault(format_args!("a bone's {error}"))
            })?;
        }
        Ok(())
    }

    /// Call this before the rest of a frame is recorded.
    pub(super) fn record_characters(&mut self) -> Result<()> {
        let (objects, time) = (&self.plan.objects, self.time(self.step));
        for (index, (plan, &id)) in objects.characters.iter().zip(&self.characters).enumerate() {
            let (view, pose) = (
                plan.origin.locate(self.world.character(id))?,
                plan.pose(&objects.anchors, time, time),
            );
            let (mut bones, mut rotations) = (Vec::new(), Vec::new());
            plan.origin.locate(view.placements_into(1.0, &mut bones))?;
            plan.origin.locate(view.rotations_into(1.0, &mut rotations))?;
            let anchors = objects.bone_anchors.iter().zip(objects.anchors.len()..);
            for ([_, bone], anchor) in anchors.filter(|own| own.0[0] == index) {
                self.recorder.place_anchor::<D>(anchor, placement(&pose[*bone]));
            }
            self.recorder.points += bones.len() as u64 * limits::POINTS_PER_OBJECT;
            let record = self.recorder.character_mut(index);
            record.frames.push(bones.iter().map(Placement::position).collect());
            record.rotations.push(rotations);
            record
                .matrices
                .push(pose.iter().zip(&bones).map(|(joint, to)| moved(joint, to)).collect());
        }
        Ok(())
    }
}
