//! Pins particles in place or to anchors, and lets them go.

use crate::common::error::{Error, Result};
use crate::soft::model::ids::{AnchorId, ParticleId};
use crate::soft::model::node::Node;
use crate::soft::model::state::State;
use crate::soft::model::targets::{Hold, Pin};
use glam::DVec3;

impl State {
    fn is_pinned(&self, particle: ParticleId) -> Result<bool> {
        self.store.find("particle", particle)?;
        Ok(self.store.node(particle).is_pinned())
    }

    fn remount_part_of(&mut self, particle: ParticleId) {
        let part = self.store.address(particle).part;
        self.targets.remount(&mut self.store, part);
    }

    pub(crate) fn pin(&mut self, particle: ParticleId) -> Result<()> {
        if !self.is_pinned(particle)? || self.targets.pins.remove(particle).is_some() {
            self.store.edit(particle, Node::pin)?;
            self.remount_part_of(particle);
        }
        Ok(())
    }

    pub(crate) fn unpin(&mut self, particle: ParticleId) -> Result<()> {
        if self.is_pinned(particle)? {
            self.store.edit(particle, Node::unpin)?;
            self.targets.pins.remove(particle);
            self.remount_part_of(particle);
        }
        Ok(())
    }

    pub(crate) fn move_pin(&mut self, particle: ParticleId, to: DVec3) -> Result<()> {
        if let Some(Pin { hold: Hold::Point { latest, .. }, .. }) =
            self.targets.pins.get_mut(particle)
        {
            *latest = to;
            return Ok(());
        }
        self.pin(particle)?;
        let at = self.store.node(particle).exact();
        self.targets.hold(particle, Hold::Point { last_frame: at, latest: to }, at);
        Ok(())
    }

    pub(crate) fn attach(&mut self, particle: ParticleId, anchor: AnchorId) -> Result<()> {
        let frame = self.targets.anchor(anchor)?.stepped[1];
        self.store.edit(particle, Node::pin)?;
        let at = self.store.node(particle).exact();
        self.targets.hold(particle, Hold::Anchor { anchor, offset: frame.local(at) }, at);
        self.remount_part_of(particle);
        Ok(())
    }

    pub(crate) fn remove_anchor(&mut self, anchor: AnchorId) -> Result<()> {
        if self.targets.anchor(anchor)?.owner.is_some() {
            return Err(Error::invalid("anchor", "is a bone's, and goes only with its character"));
        }
        let held: Vec<ParticleId> = self.targets.pins_on(anchor).collect();
        held.into_iter().try_for_each(|particle| self.unpin(particle))?;
        let colliders = &mut self.colliders;
        colliders.on_anchors.retain(|attached| colliders.obstacles.contains(attached.obstacle));
        while let Some(attached) = colliders.on_anchors.iter().find(|own| own.anchor == anchor) {
            colliders.detach(attached.obstacle)?;
        }
        self.targets.anchors.remove(anchor.0);
        Ok(())
    }
}
