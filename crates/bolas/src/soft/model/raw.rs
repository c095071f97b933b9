//! Particles as they lie in memory, for kernels and snapshots alone.
//!
//! The methods are on traits so that a file must import one to use them, which a test can check.

use super::body::BodyState;
use super::cloth::ClothState;
use super::contact_cache::ContactCache;
use super::link::Link;
use super::loose::Loose;
use super::material::ParticleMaterial;
use super::node::Node;
use super::part::{Address, Part};
use super::rope::{RopeState, Segment};
use super::stepping::Stepping;
use super::store::Store;
use crate::common::arena::Arena;
#[cfg(feature = "threads")]
use crate::common::arena::Key;
use crate::common::shared::Shared;
use std::slice;

/// What every kind of part has.
pub(crate) struct PartRef<'a> {
    pub(crate) nodes: &'a [Node],
    /// Empty unless it is a rope.
    pub(crate) segments: &'a [Segment],
    pub(crate) material: &'a ParticleMaterial,
    pub(crate) stepping: &'a Stepping,
    pub(crate) contact_cache: Option<&'a ContactCache>,
}

pub(crate) struct PartMut<'a> {
    pub(crate) nodes: &'a mut [Node],
    /// Empty unless it is a rope.
    pub(crate) segments: &'a mut [Segment],
    pub(crate) material: &'a ParticleMaterial,
    pub(crate) stepping: &'a mut Stepping,
    pub(crate) contact_cache: &'a mut Option<Box<ContactCache>>,
}

pub(crate) trait RawRope {
    fn nodes(&self) -> &[Node];
    fn segments(&self) -> &[Segment];
    fn raw_mut(&mut self) -> PartMut<'_>;
}

impl RawRope for RopeState {
    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline(always)]
    fn segments(&self) -> &[Segment] {
        &self.segments
    }

    #[inline(always)]
    fn raw_mut(&mut self) -> PartMut<'_> {
        let Self { nodes, segments, material, stepping, contact_cache, .. } = self;
        PartMut { nodes, segments, material, stepping, contact_cache }
    }
}

/// The contents of a [`Store`], with each particle's slot but not yet its address.
pub(crate) struct Arenas {
    pub(crate) particles: Arena<()>,
    pub(crate) ropes: Arena<Box<RopeState>>,
    pub(crate) loose_particles: Arena<Loose>,
    pub(crate) bodies: Arena<BodyState>,
    pub(crate) cloths: Arena<Box<ClothState>>,
    pub(crate) links: Arena<Link>,
}

pub(crate) trait RawAccess: Sized {
    fn part(&self, part: Part) -> PartRef<'_>;
    fn part_mut(&mut self, part: Part) -> PartMut<'_>;
    fn addresses(&self) -> &Arena<Address>;
    /// For handing ropes to a thread. A rope must be back under its key before the step ends.
    fn ropes_mut(&mut self) -> &mut Arena<Box<RopeState>>;
    /// Moves parts and links into another store, under the same keys. They must be back before the
    /// step ends.
    #[cfg(feature = "threads")]
    fn hand_over(&mut self, to: &mut Self, parts: &[Part], links: &[Key]);
    /// Makes this store look particles up as another does.
    #[cfg(feature = "threads")]
    fn share_addresses(&mut self, of: &Self);
    /// `None` unless each live particle is in exactly one place.
    fn from_arenas(arenas: Arenas) -> Option<Self>;
}

impl RawAccess for Store {
    #[inline]
    fn part(&self, part: Part) -> PartRef<'_> {
        let (nodes, segments, material, stepping, cache): (&[_], &[_], _, _, _) = match part {
            Part::Rope(key) => {
                let own = self.rope(key);
                (&own.nodes, &own.segments, &own.material, &own.stepping, &own.contact_cache)
            }
            Part::Cloth(key) => {
                let own = self.cloth(key);
                (&own.nodes, &[], &own.material, &own.stepping, &own.contact_cache)
            }
            Part::Loose(key) | Part::Body(key) => {
                let own =
                    if part == Part::Loose(key) { self.loose(key) } else { &self.body(key).center };
                (slice::from_ref(&own.node), &[], &own.material, &own.stepping, &own.contact_cache)
            }
        };
        PartRef { nodes, segments, material, stepping, contact_cache: cache.as_deref() }
    }

    #[inline]
    fn part_mut(&mut self, part: Part) -> PartMut<'_> {
        let loose = match part {
            Part::Rope(key) => return self.rope_mut(key).raw_mut(),
            Part::Cloth(key) => {
                let ClothState { nodes, material, stepping, contact_cache, .. } =
                    self.cloth_mut(key);
                return PartMut { nodes, segments: &mut [], material, stepping, contact_cache };
            }
            Part::Loose(key) => self.loose_mut(key),
            Part::Body(key) => &mut self.body_mut(key).center,
        };
        let Loose { node, material, stepping, contact_cache, .. } = loose;
        PartMut {
            nodes: slice::from_mut(node),
            segments: &mut [],
            material,
            stepping,
            contact_cache,
        }
    }

    fn addresses(&self) -> &Arena<Address> {
        &self.addresses
    }

    #[inline]
    fn ropes_mut(&mut self) -> &mut Arena<Box<RopeState>> {
        &mut self.ropes
    }

    #[cfg(feature = "threads")]
    fn hand_over(&mut self, to: &mut Self, parts: &[Part], links: &[Key]) {
        for &part in parts {
            match part {
                Part::Rope(key) => self.ropes.hand_over(&mut to.ropes, key),
                Part::Loose(key) => self.loose_particles.hand_over(&mut to.loose_particles, key),
                Part::Body(key) => self.bodies.hand_over(&mut to.bodies, key),
                Part::Cloth(key) => self.cloths.hand_over(&mut to.cloths, key),
            }
        }
        links.iter().for_each(|&key| self.links.hand_over(&mut to.links, key));
    }

    #[cfg(feature = "threads")]
    fn share_addresses(&mut self, of: &Self) {
        self.addresses = of.addresses.share();
    }

    fn from_arenas(arenas: Arenas) -> Option<Self> {
        let Arenas { particles, ropes, loose_particles, bodies, cloths, links } = arenas;
        let store =
            Self { addresses: Shared::default(), ropes, loose_particles, bodies, cloths, links };
        let (generations, slots, free) = particles.to_parts();
        let (mut addresses, mut count) = (vec![None; slots.len()], 0);
        for part in store.parts() {
            for (index, id) in (0..).zip(store.ids(part)) {
                particles.get(id.0)?;
                if addresses[id.0.slot as usize].replace(Address { part, index }).is_some() {
                    return None;
                }
                count += 1;
            }
        }
        let addresses = Arena::from_parts(generations.to_vec(), addresses, free.to_vec())?;
        (count == particles.iter().count())
            .then_some(Self { addresses: Shared::new(addresses), ..store })
    }
}
