//! All that a scene's world simulates.

use super::anchor::AnchorPlan;
use super::cloth::{ClothPlan, Supply};
use super::edit::{self, Edit};
use super::names::Names;
use super::parts::{BodyPlan, ParticlePlan, STICK_KEYS, StickPlan};
use super::rope::RopePlan;
use crate::error::Result;
use crate::input::{Origin, Table};

#[derive(Debug, Default)]
pub(crate) struct Cast<const D: usize> {
    pub(crate) anchors: Vec<AnchorPlan<D>>,
    pub(crate) bodies: Vec<BodyPlan<D>>,
    pub(crate) particles: Vec<ParticlePlan<D>>,
    pub(crate) ropes: Vec<RopePlan<D>>,
    pub(crate) cloths: Vec<ClothPlan<D>>,
    pub(crate) sticks: Vec<StickPlan<D>>,
    /// In the order of the file.
    pub(crate) edits: Vec<Edit<D>>,
    pub(crate) gusts: Option<([f32; 2], Origin)>,
}

impl<const D: usize> Cast<D> {
    /// Reads each kind after those that it can refer to.
    pub(crate) fn read(
        top: Table<'_>,
        names: &mut Names,
        folder: &std::path::Path,
    ) -> Result<Self> {
        let (mut cast, mut supply) =
            (Self::default(), Supply { folder, particles: 0, mesh_bytes: 0 });
        top.each("anchor", |field| {
            let anchor = AnchorPlan::read(field, names, &cast.anchors)?;
            names.add("anchor", anchor.name.as_ref(), 1);
            cast.anchors.push(anchor);
            Ok(())
        })?;
        cast.bodies = top.each("body", BodyPlan::read)?;
        cast.bodies.iter().for_each(|body| names.add("body", body.name.as_ref(), 1));
        cast.particles = top.each("particle", |field| ParticlePlan::read(field, names))?;
        cast.particles.iter().for_each(|particle| names.add("particle", particle.name.as_ref(), 1));
        cast.cloths = top.each("cloth", |field| ClothPlan::read(field, names, &mut supply))?;
        cast.cloths.iter().for_each(|cloth| names.add("cloth", cloth.name.as_ref(), 1));
        cast.ropes = top.each("rope", |field| {
            let rope = RopePlan::read(field, names, &mut supply.particles)?;
            names.add("rope", rope.name.as_ref(), rope.copies);
            Ok(rope)
        })?;
        cast.sticks =
            top.each("stick", |field| StickPlan::read(field.table(STICK_KEYS)?, names))?;
        cast.edits = top.each("edit", |field| Edit::read(field, names))?;
        cast.gusts = top.get("gusts", |field| {
            let table = field.table(edit::GUST_KEYS)?;
            Ok((edit::gusts(table)?, table.origin()))
        })?;
        Ok(cast)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.ropes.is_empty() && self.cloths.is_empty() && self.singles() == 0
    }

    /// How many things have one position each.
    pub(crate) fn singles(&self) -> usize {
        self.anchors.len() + self.bodies.len() + self.particles.len()
    }
}
