//! Adds and removes sticks, joints, ties and grabs.

use crate::common::arena::Key;
use crate::common::error::{Error, Result};
use crate::soft::model::ids::ParticleId;
use crate::soft::model::limits;
use crate::soft::model::link::{Link, LinkKind};
use crate::soft::model::part::{Address, Part};
use crate::soft::model::store::Store;
use glam::Vec3;

impl Store {
    /// Adds a link between live particles, and wakes what it holds.
    pub(crate) fn add_link(&mut self, link: Link) -> Key {
        self.restart_ends(&link);
        self.links.insert(link)
    }

    pub(crate) fn unlink(&mut self, key: Key) -> Option<Link> {
        let link = self.links.remove(key)?;
        self.restart_ends(&link);
        Some(link)
    }

    /// Lets a rope slide through the end of a link that is on it.
    pub(crate) fn make_eyelet(&mut self, key: Key, friction: f32) -> Result<()> {
        let mut link =
            Link { eyelet: Some(limits::amount("friction", friction)?), ..self.links[key] };
        let can_slide = |id: ParticleId| {
            let Address { part, index } = self.address(id);
            let rope = part.as_rope().map(|key| self.rope(key)).filter(|rope| rope.rod.is_none());
            rope.is_some_and(|rope| (1..rope.segments.len()).contains(&(index as usize)))
        };
        if !can_slide(link.particle) {
            let Some(particle) = link.other_particle().filter(|&other| can_slide(other)) else {
                let problem = "must hold an inner particle of a rope that has no twist, \
                    kept shape or angle limit";
                return Err(Error::invalid("stick", problem));
            };
            let other = std::mem::replace(&mut link.particle, particle);
            link.kind = match link.kind {
                LinkKind::Stick { length, .. } => LinkKind::Stick { other, length },
                _ => self.joint(particle, other),
            };
        }
        self.restart_ends(&link);
        self.links[key] = link;
        Ok(())
    }

    fn restart_ends(&mut self, link: &Link) {
        for particle in [link.particle].into_iter().chain(link.other_particle()) {
            self.stepping_mut(self.address(particle).part).restart();
        }
    }

    fn unlink_where(&mut self, doomed: impl Fn(&Self, &Link) -> bool) {
        for slot in 0..self.links.slots() {
            if let Some(key) = self.links.key_at(slot).filter(|&key| doomed(self, &self.links[key]))
            {
                self.unlink(key);
            }
        }
    }

    /// Starts a grab, or moves the one that the particle has.
    pub(crate) fn grab(
        &mut self,
        particle: ParticleId,
        target: Vec3,
        max_force: f32,
    ) -> Result<()> {
        let part = self.find("particle", particle)?.part;
        let strength = limits::strength("max_force", max_force)?;
        let grab = Link { strength, ..Link::new(particle, LinkKind::Grab { target }) };
        let held = self.links.values_mut().find(|link| link.is_grab() && link.holds(particle));
        match held {
            None => _ = self.add_link(grab),
            Some(old) if (old.kind, old.strength) == (grab.kind, strength) => {}
            Some(old) => {
                *old = grab;
                self.stepping_mut(part).wake();
            }
        }
        Ok(())
    }

    pub(crate) fn release(&mut self, particle: ParticleId) -> Result<()> {
        self.find("particle", particle)?;
        self.unlink_where(|_, link| link.is_grab() && link.holds(particle));
        Ok(())
    }

    pub(super) fn unlink_part(&mut self, part: Part) {
        self.unlink_where(|store, link| store.parts_joined_by(link).contains(&part));
    }

    /// The part at a link's first particle, and the part at its other end. A grab has only one.
    #[inline]
    pub(crate) fn parts_joined_by(&self, link: &Link) -> [Part; 2] {
        let other = match link.kind {
            LinkKind::Tie { body, .. } => Part::Body(body.0),
            _ => self.address(link.other_particle().unwrap_or(link.particle)).part,
        };
        [self.address(link.particle).part, other]
    }

    /// Call this after particles have been put somewhere new, so that their joints close gently and
    /// do not snap shut.
    pub(crate) fn reopen_joints(&mut self) {
        for slot in 0..self.links.slots() {
            let Some(key) = self.links.key_at(slot) else { continue };
            if let Link { particle, kind: LinkKind::Joint { other, .. }, .. } = self.links[key] {
                self.links[key].kind = self.joint(particle, other);
            }
        }
    }

    /// A joint between two live particles, as far apart as they are now.
    pub(crate) fn joint(&self, particle: ParticleId, other: ParticleId) -> LinkKind {
        let [a, b] = [particle, other].map(|id| self.node(id).exact());
        LinkKind::Joint { other, gap: (a - b).as_vec3() }
    }
}
