//! The objects that a scene's world simulates, and the edits that are made to them.

use super::anchor::AnchorPlan;
use super::chain::ChainPlan;
use super::character::CharacterPlan;
use super::cloth::ClothPlan;
use super::edit::{self, Edit};
use super::names::Names;
use super::parts::{BodyPlan, ParticlePlan, STICK_KEYS, StickPlan};
use super::resources::Resources;
use super::rope::RopePlan;
use crate::error::Result;
use crate::input::{Origin, Table};

#[derive(Debug, Default)]
pub(crate) struct Objects<const D: usize> {
    pub(crate) anchors: Vec<AnchorPlan<D>>,
    pub(crate) characters: Vec<CharacterPlan<D>>,
    pub(crate) chains: Vec<ChainPlan>,
    /// Each character and bone that holds something. Their anchors are numbered after `anchors`.
    pub(crate) bone_anchors: Vec<[usize; 2]>,
    pub(crate) bodies: Vec<BodyPlan<D>>,
    pub(crate) particles: Vec<ParticlePlan<D>>,
    pub(crate) ropes: Vec<RopePlan<D>>,
    pub(crate) cloths: Vec<ClothPlan<D>>,
    pub(crate) sticks: Vec<StickPlan<D>>,
    /// In the order of the file.
    pub(crate) edits: Vec<Edit<D>>,
    pub(crate) gusts: Option<([f32; 2], Origin)>,
}

impl<const D: usize> Objects<D> {
    /// Reads each kind after those that it can refer to.
    pub(crate) fn read(
        top: Table<'_>,
        names: &mut Names,
        resources: &mut Resources<'_>,
    ) -> Result<Self> {
        let mut objects = Self::default();
        top.each("anchor", |field| {
            let anchor = AnchorPlan::read(field, names, &objects.anchors)?;
            names.add("anchor", anchor.name.as_ref(), 1);
            objects.anchors.push(anchor);
            Ok(())
        })?;
        objects.characters = top.each("character", |field| {
            CharacterPlan::read(field, names, &objects.anchors, resources)
        })?;
        for own in &objects.characters {
            let pose = own.pose(&objects.anchors, 0.0, 0.0);
            let places = pose.iter().map(|joint| joint.matrix.translation.to_array()).collect();
            names.add_character(own.name.as_ref(), own.skeleton.names.clone(), places);
        }
        objects.chains = top.each("chain", |field| ChainPlan::read(field, names))?;
        objects.bodies = top.each("body", BodyPlan::read)?;
        objects.bodies.iter().for_each(|body| names.add("body", body.name.as_ref(), 1));
        objects.particles = top.each("particle", |field| ParticlePlan::read(field, names))?;
        objects
            .particles
            .iter()
            .for_each(|particle| names.add("particle", particle.name.as_ref(), 1));
        objects.cloths = top.each("cloth", |field| ClothPlan::read(field, names, resources))?;
        objects.cloths.iter().for_each(|cloth| names.add("cloth", cloth.name.as_ref(), 1));
        objects.ropes = top.each("rope", |field| {
            let rope = RopePlan::read(field, names, &mut resources.particles)?;
            names.add("rope", rope.name.as_ref(), rope.copies);
            Ok(rope)
        })?;
        objects.sticks =
            top.each("stick", |field| StickPlan::read(field.table(STICK_KEYS)?, names))?;
        objects.edits = top.each("edit", |field| Edit::read(field, names))?;
        objects.gusts = top.get("gusts", |field| {
            let table = field.table(edit::GUST_KEYS)?;
            Ok((edit::gusts(table)?, table.origin()))
        })?;
        Ok(objects)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.ropes.is_empty() && self.cloths.is_empty() && self.point_objects() == 0
    }

    /// The number of anchors, bones, bodies and loose particles, which have one position each.
    pub(crate) fn point_objects(&self) -> usize {
        let bones: usize = self.characters.iter().map(|own| own.skeleton.names.len()).sum();
        self.anchors.len() + bones + self.bodies.len() + self.particles.len()
    }
}
