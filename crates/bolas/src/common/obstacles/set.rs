//! Obstacles in a spatial index, with no dimension, so that it is compiled once.

use super::id::{ObstacleId, PieceId};
use super::index::Index;
use super::solid::Solid;
use crate::common::arena::{Arena, Key};
use crate::common::error::{Error, Result, check};
use crate::common::reuse::reusing_clone;
use crate::common::shape::{Bounds, Core, Motion, Shape};
use glam::DVec3;

const MOST_OBSTACLES: usize = 1 << 24;

#[derive(Debug)]
pub(crate) struct ObstacleSet {
    solids: Arena<Solid>,
    index: Index,
    time: f64,
    revision: u64,
    /// How many solids have a velocity, a spin or a track.
    movers: usize,
    /// For each slot, the character that keeps its obstacle to itself. Such an obstacle is not in
    /// the index, so no shot or query finds it.
    owners: Vec<Option<Key>>,
    /// The same, as owners and slots in order.
    owned: Vec<(Key, u32)>,
}

reusing_clone!(ObstacleSet: solids, index, time, revision, movers, owners, owned);

impl Default for ObstacleSet {
    fn default() -> Self {
        let (solids, time, revision, movers, owners, owned) = Default::default();
        Self { solids, index: Index::new(), time, revision, movers, owners, owned }
    }
}

impl ObstacleSet {
    pub(crate) fn add(&mut self, solid: Solid) -> Result<ObstacleId> {
        check::count("obstacles", self.solids.len() + 1, MOST_OBSTACLES)?;
        let id = ObstacleId::from_bits(self.solids.insert(solid).to_bits());
        self.changed(id);
        Ok(id)
    }

    pub(crate) fn replace(&mut self, id: ObstacleId, solid: Solid) -> Result<()> {
        *self.edit(id)? = solid;
        self.changed(id);
        Ok(())
    }

    pub(super) fn move_to(&mut self, id: ObstacleId, position: DVec3) -> Result<()> {
        let (position, now) = (check::vector("position", position)?, self.time);
        let motion = &mut self.edit(id)?.motion;
        *motion = Motion { track: None, ..motion.restarted(now) };
        motion.pose.origin = position + motion.arm;
        self.changed(id);
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: ObstacleId) -> Result<()> {
        self.set_owner(id, None);
        self.edit(id)?;
        self.solids.remove(id.key());
        self.index.remove(id.slot());
        self.revision += 1;
        Ok(())
    }

    #[inline]
    pub(crate) fn contains(&self, id: ObstacleId) -> bool {
        self.solids.get(id.key()).is_some()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.solids.is_empty()
    }

    #[inline]
    pub(crate) fn time(&self) -> f64 {
        self.time
    }

    pub(crate) fn set_time(&mut self, seconds: f64) -> Result<()> {
        self.time = check::finite("time", seconds)?;
        self.index.advance(self.time, |slot| self.solids.at(slot).1);
        Ok(())
    }

    fn changed(&mut self, id: ObstacleId) {
        self.revision += 1;
        let solid = &mut self.solids[id.key()];
        solid.stamp = self.revision;
        self.movers += usize::from(!solid.motion.is_still());
        if self.owner_of(id).is_none() {
            self.index.place(id.slot(), &self.solids[id.key()]);
        }
    }

    #[inline]
    pub(crate) fn owner_of(&self, id: ObstacleId) -> Option<Key> {
        self.owners.get(id.slot() as usize).copied().flatten().filter(|_| self.contains(id))
    }

    /// Takes an obstacle out of the index for an owner, or puts it back.
    pub(crate) fn set_owner(&mut self, id: ObstacleId, owner: Option<Key>) {
        if !self.contains(id) || self.owner_of(id) == owner {
            return;
        }
        let slot = id.slot();
        self.owners.resize(self.solids.slots(), None);
        self.owners[slot as usize] = owner;
        self.owned.retain(|own| own.1 != slot);
        let Some(owner) = owner else { return self.index.place(slot, &self.solids[id.key()]) };
        self.index.remove(slot);
        self.owned.insert(self.owned.partition_point(|own| *own < (owner, slot)), (owner, slot));
    }

    pub(crate) fn owned_by(&self, owner: Key) -> impl Iterator<Item = (ObstacleId, &Solid)> {
        let own = self.owned[self.owned.partition_point(|own| own.0 < owner)..].iter();
        own.take_while(move |own| own.0 == owner).map(|own| {
            let (key, solid) = self.solids.at(own.1);
            (ObstacleId::from_bits(key.to_bits()), solid)
        })
    }

    /// Replaces an obstacle's motion, which must be finite and not have both a track and a
    /// velocity.
    pub(crate) fn set_motion(&mut self, id: ObstacleId, motion: Motion) -> Result<()> {
        self.edit(id)?.motion = motion;
        self.changed(id);
        Ok(())
    }

    /// Whether any obstacle has a velocity, a spin or a track.
    pub(crate) fn has_movers(&self) -> bool {
        self.movers > 0
    }

    /// Begins an edit. The obstacle is left out of `movers` until [`Self::changed`] is called.
    fn edit(&mut self, id: ObstacleId) -> Result<&mut Solid> {
        let solid = self.solids.get_mut(id.key()).ok_or_else(|| Error::stale("obstacle"))?;
        self.movers -= usize::from(!solid.motion.is_still());
        Ok(solid)
    }

    #[inline]
    pub(crate) fn solids(&self) -> &Arena<Solid> {
        &self.solids
    }

    /// Counts the edits so far.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Checks stored solids, and indexes them.
    pub(crate) fn from_stored(solids: Arena<Solid>, revision: u64, time: f64) -> Result<Self> {
        if revision > u64::MAX / 2 {
            return Err(Error::invalid(
                "obstacles",
                "have been edited more often than is possible",
            ));
        }
        let mut set = Self { revision, ..Self::default() };
        set.set_time(time)?;
        for (key, solid) in solids.iter() {
            solid.check_stored()?;
            set.movers += usize::from(!solid.motion.is_still());
            set.index.place(key.slot, solid);
        }
        Ok(Self { solids, ..set })
    }

    pub(crate) fn solid(&self, id: ObstacleId) -> Result<&Solid> {
        self.solids.get(id.key()).ok_or_else(|| Error::stale("obstacle"))
    }

    /// As [`Self::pieces_in`], but with an owner's obstacles too. Each triangle of a mesh comes as a
    /// solid of its own, so that the solid's bounds are those of the triangle.
    #[inline]
    pub(crate) fn faces_in(
        &self,
        owner: Option<Key>,
        region: &Bounds,
        span: [f64; 2],
        visit: &mut impl FnMut(PieceId, &Solid),
    ) {
        let mut visit = |id: PieceId, solid: &Solid| match solid.shape {
            Shape::Mesh(_) => {
                let shape = Shape::Convex(solid.shape.piece(id.piece));
                visit(id, &Solid { shape, motion: solid.motion.clone(), ..*solid });
            }
            _ => visit(id, solid),
        };
        self.pieces_in(region, span, &mut visit);
        for (obstacle, solid) in owner.into_iter().flat_map(|owner| self.owned_by(owner)) {
            solid.pieces_in(region, span, |piece| visit(PieceId { obstacle, piece }, solid));
        }
    }

    /// Visits the pieces that may reach into a region during a span of the clock. The order is
    /// the same after the same edits; sort by id for one that does not depend on them.
    #[inline]
    pub(crate) fn pieces_in<'a>(
        &'a self,
        region: &Bounds,
        span: [f64; 2],
        mut visit: impl FnMut(PieceId, &'a Solid),
    ) {
        self.index.visit(region, span, |slot| {
            let (key, solid) = self.solids.at(slot);
            let obstacle = ObstacleId::from_bits(key.to_bits());
            match &solid.shape {
                // The index has already tested the bounding box of a still, convex obstacle.
                Shape::Convex(core)
                    if solid.motion.is_still() && !matches!(core, Core::Plane { .. }) =>
                {
                    visit(PieceId { obstacle, piece: 0 }, solid);
                }
                _ => {
                    solid.pieces_in(region, span, |piece| visit(PieceId { obstacle, piece }, solid))
                }
            }
        });
    }
}
