//! Every particle of a world, whatever it belongs to, and the way from an id to its state.
//!
//! Its fields are private to the model. Views, queries and edits use the accessors here, and only
//! kernels and snapshots use [`RawAccess`](super::RawAccess).

use super::body::BodyState;
use super::cloth::ClothState;
use super::contact_cache::ContactCache;
use super::ids::{BodyId, CharacterId, ClothId, ParticleId, RopeId};
use super::link::Link;
use super::loose::Loose;
use super::material::ParticleMaterial;
use super::mount::Mount;
use super::node::Node;
use super::part::{Address, Part};
use super::particles::{Particles, ParticlesMut};
use super::rope::{RopeState, Segment};
use super::stepping::Stepping;
use crate::common::arena::{Arena, Key};
use crate::common::error::{Error, Result};
use crate::common::reuse::reusing_clone;
use crate::common::shared::Shared;
use std::slice;

#[derive(Debug, Default)]
pub(crate) struct Store {
    pub(super) addresses: Shared<Arena<Address>>,
    /// Boxed, so that a step can sort them and hand them to threads cheaply.
    pub(super) ropes: Arena<Box<RopeState>>,
    pub(super) loose_particles: Arena<Loose>,
    pub(super) bodies: Arena<BodyState>,
    pub(super) cloths: Arena<Box<ClothState>>,
    pub(super) links: Arena<Link>,
}

reusing_clone!(Store: addresses, ropes, loose_particles, bodies, cloths, links);

/// For each kind of thing: one by a live key, the same to change, and all of them to read.
macro_rules! accessors {
    ($($one:ident, $one_mut:ident, $all:ident: $state:ty, kept as $kept:ty;)*) => {
        impl Store {$(
            #[inline]
            pub(crate) fn $one(&self, key: Key) -> &$state {
                &self.$all[key]
            }

            #[inline]
            pub(crate) fn $one_mut(&mut self, key: Key) -> &mut $state {
                &mut self.$all[key]
            }

            #[inline]
            pub(crate) fn $all(&self) -> &Arena<$kept> {
                &self.$all
            }
        )*}
    };
}

accessors! {
    rope, rope_mut, ropes: RopeState, kept as Box<RopeState>;
    cloth, cloth_mut, cloths: ClothState, kept as Box<ClothState>;
    loose, loose_mut, loose_particles: Loose, kept as Loose;
    body, body_mut, bodies: BodyState, kept as BodyState;
    link, link_mut, links: Link, kept as Link;
}

/// A field that ropes, cloths and loose particles all have. A body's is its centre's.
macro_rules! of_part {
    ($store:expr, $part:expr, &$($borrow:ident)? .$field:ident) => {
        match $part {
            Part::Rope(key) => &$($borrow)? $store.ropes[key].$field,
            Part::Cloth(key) => &$($borrow)? $store.cloths[key].$field,
            Part::Loose(key) => &$($borrow)? $store.loose_particles[key].$field,
            Part::Body(key) => &$($borrow)? $store.bodies[key].center.$field,
        }
    };
}

/// From a caller's ids, which may be stale.
impl Store {
    pub(crate) fn find(&self, field: &'static str, id: ParticleId) -> Result<Address> {
        self.addresses.get(id.0).copied().ok_or_else(|| Error::stale(field))
    }

    pub(crate) fn find_rope(&self, id: RopeId) -> Result<&RopeState> {
        self.ropes.get(id.0).map(Box::as_ref).ok_or_else(|| Error::stale("rope"))
    }

    pub(crate) fn find_cloth(&self, id: ClothId) -> Result<&ClothState> {
        self.cloths.get(id.0).map(Box::as_ref).ok_or_else(|| Error::stale("cloth"))
    }

    pub(crate) fn find_body(&self, id: BodyId) -> Result<&BodyState> {
        self.bodies.get(id.0).ok_or_else(|| Error::stale("body"))
    }

    /// Changes a particle for a caller, and restarts its part.
    pub(crate) fn edit(&mut self, id: ParticleId, change: impl FnOnce(&mut Node)) -> Result<()> {
        let address = self.find("particle", id)?;
        self.stepping_mut(address.part).restart();
        self.update(address, change);
        Ok(())
    }
}

/// From ids and parts that are known to be live.
impl Store {
    #[inline]
    pub(crate) fn address(&self, id: ParticleId) -> Address {
        self.addresses[id.0]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn particles(&self, part: Part) -> Particles<'_> {
        Particles(match part {
            Part::Rope(key) => &self.ropes[key].nodes,
            Part::Cloth(key) => &self.cloths[key].nodes,
            Part::Loose(key) => slice::from_ref(&self.loose_particles[key].node),
            Part::Body(key) => slice::from_ref(&self.bodies[key].center.node),
        })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn particles_mut(&mut self, part: Part) -> ParticlesMut<'_> {
        ParticlesMut(match part {
            Part::Rope(key) => &mut self.ropes[key].nodes,
            Part::Cloth(key) => &mut self.cloths[key].nodes,
            Part::Loose(key) => slice::from_mut(&mut self.loose_particles[key].node),
            Part::Body(key) => slice::from_mut(&mut self.bodies[key].center.node),
        })
    }

    #[inline]
    pub(crate) fn node(&self, id: ParticleId) -> Node {
        let Address { part, index } = self.address(id);
        self.particles(part).get(index as usize)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn update<R>(&mut self, address: Address, change: impl FnOnce(&mut Node) -> R) -> R {
        self.particles_mut(address.part).update(address.index as usize, change)
    }

    #[inline]
    pub(crate) fn segments(
        &self,
        rope: Key,
    ) -> impl ExactSizeIterator<Item = Segment> + Clone + use<'_> {
        self.ropes[rope].segments.iter().copied()
    }

    /// A body's centre has no id.
    #[inline]
    pub(crate) fn ids(&self, part: Part) -> &[ParticleId] {
        match part {
            Part::Rope(key) => &self.ropes[key].ids,
            Part::Cloth(key) => &self.cloths[key].ids,
            Part::Loose(key) => slice::from_ref(&self.loose_particles[key].id),
            Part::Body(_) => &[],
        }
    }

    #[inline]
    pub(crate) fn material(&self, part: Part) -> &ParticleMaterial {
        of_part!(self, part, &.material)
    }

    #[inline]
    pub(crate) fn material_mut(&mut self, part: Part) -> &mut ParticleMaterial {
        of_part!(self, part, &mut .material)
    }

    #[inline]
    pub(crate) fn stepping(&self, part: Part) -> &Stepping {
        of_part!(self, part, &.stepping)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn stepping_mut(&mut self, part: Part) -> &mut Stepping {
        of_part!(self, part, &mut .stepping)
    }

    #[inline]
    pub(crate) fn contact_cache(&self, part: Part) -> Option<&ContactCache> {
        of_part!(self, part, &.contact_cache).as_deref()
    }

    #[inline]
    pub(crate) fn contact_cache_mut(&mut self, part: Part) -> &mut Option<Box<ContactCache>> {
        of_part!(self, part, &mut .contact_cache)
    }

    /// How a rope or a cloth follows its anchor, if it has one.
    #[inline]
    pub(crate) fn mount(&self, part: Part) -> Option<&Mount> {
        match part {
            Part::Rope(key) => self.ropes[key].mount.as_deref(),
            Part::Cloth(key) => self.cloths[key].mount.as_deref(),
            Part::Loose(_) | Part::Body(_) => None,
        }
    }

    /// The particles of a rope or a cloth, with its mount. Other parts cannot follow an anchor.
    #[inline]
    pub(crate) fn mountable(
        &mut self,
        part: Part,
    ) -> Option<(ParticlesMut<'_>, &mut Option<Box<Mount>>)> {
        match part {
            Part::Rope(key) => Some(self.ropes[key].mountable()),
            Part::Cloth(key) => {
                let ClothState { nodes, mount, .. } = &mut *self.cloths[key];
                Some((ParticlesMut(nodes), mount))
            }
            Part::Loose(_) | Part::Body(_) => None,
        }
    }

    pub(crate) fn wake_all(&mut self) {
        for place in 0..self.places() {
            if let Some(part) = self.part_at(place) {
                self.stepping_mut(part).wake();
            }
        }
    }
}

/// Parts are numbered by their places: ropes, then loose particles, bodies and cloths.
impl Store {
    /// How many places [`Self::part_at`] has.
    #[inline]
    pub(crate) fn places(&self) -> usize {
        self.ropes.slots()
            + self.loose_particles.slots()
            + self.bodies.slots()
            + self.cloths.slots()
    }

    /// A small number for each part, good until the next one is added.
    #[inline]
    pub(crate) fn place_of(&self, part: Part) -> usize {
        match part {
            Part::Rope(key) => key.slot as usize,
            Part::Loose(key) => self.ropes.slots() + key.slot as usize,
            Part::Body(key) => {
                self.ropes.slots() + self.loose_particles.slots() + key.slot as usize
            }
            Part::Cloth(key) => self.places() - self.cloths.slots() + key.slot as usize,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn part_at(&self, place: usize) -> Option<Part> {
        let Some(place) = place.checked_sub(self.ropes.slots()) else {
            return self.ropes.key_at(place).map(Part::Rope);
        };
        let Some(place) = place.checked_sub(self.loose_particles.slots()) else {
            return self.loose_particles.key_at(place).map(Part::Loose);
        };
        match place.checked_sub(self.bodies.slots()) {
            None => self.bodies.key_at(place).map(Part::Body),
            Some(place) => self.cloths.key_at(place).map(Part::Cloth),
        }
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> {
        (0..self.places()).filter_map(|place| self.part_at(place))
    }

    /// The ropes and cloths that hang on a character.
    pub(crate) fn parts_of(&self, owner: CharacterId) -> impl Iterator<Item = Part> {
        self.parts().filter(move |&part| self.material(part).scope.owner == Some(owner))
    }

    #[inline]
    pub(crate) fn holds(&self, part: Part) -> bool {
        let place = self.place_of(part);
        place < self.places() && self.part_at(place) == Some(part)
    }
}
