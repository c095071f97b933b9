//! Entities that hold a particle, and entities that a particle carries.

use crate::BolasWorld;
use crate::messages::Reporter;
use crate::pose::{Hierarchy, rigid, to_array, to_vec};
use bevy::prelude::*;
use bolas::{ClothId, ParticleId, Result, RopeId};
use std::collections::BTreeMap;

/// Pins a particle of another entity's rope or cloth to this entity, as a hand holds a leash.
///
/// The particle comes to this entity's origin in one step. It is let go when this component is
/// removed. Nothing happens while the other entity has no rope or cloth.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct HoldsParticle {
    /// The entity with the rope or the cloth.
    #[entities]
    pub of: Entity,
    /// The rope's particle or the cloth's vertex, counted from 0, or from -1 at the end.
    pub index: i32,
}

impl HoldsParticle {
    /// Holds the particle that has this index now. It stays the same one through cuts.
    pub fn new(of: Entity, index: i32) -> Self {
        Self { of, index }
    }
}

/// Moves this entity to where a particle of another entity's rope or cloth is drawn, as a lamp
/// hangs on a cord. It adds no weight. In 2D the entity keeps its z.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct FollowsParticle {
    /// The entity with the rope or the cloth.
    #[entities]
    pub of: Entity,
    /// The rope's particle or the cloth's vertex, counted from 0, or from -1 at the end.
    pub index: i32,
    /// Whether it also turns, so that its y axis points along a rope toward the start.
    pub turns: bool,
}

impl FollowsParticle {
    /// Follows the particle that has this index now. It stays the same one through cuts.
    pub fn new(of: Entity, index: i32) -> Self {
        Self { of, index, turns: false }
    }

    /// Sets [`turns`](#structfield.turns). Default `false`.
    #[must_use]
    pub fn turns(self, turns: bool) -> Self {
        Self { turns, ..self }
    }
}

/// A particle's name. It changes when the rope or the cloth is built again.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Target {
    Rope(RopeId, i32),
    Cloth(ClothId, i32),
}

#[derive(Clone, Copy, Debug)]
struct Link {
    target: Target,
    /// `None` if the index was refused.
    particle: Option<ParticleId>,
    /// For a hold: whether the particle has reached the entity, and is on its anchor.
    is_attached: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    holds: BTreeMap<Entity, Link>,
    follows: BTreeMap<Entity, Link>,
}

impl Links {
    /// Makes an entity take hold again, once it has a new anchor.
    pub(crate) fn loosen(&mut self, entity: Entity) {
        self.holds.entry(entity).and_modify(|hold| hold.is_attached = false);
    }
}

impl<const D: usize> BolasWorld<D> {
    fn target(&self, of: Entity, index: i32) -> Option<Target> {
        let rope = self.ropes.get(of).map(|pieces| Target::Rope(pieces.first, index));
        rope.or_else(|| Some(Target::Cloth(self.cloth_of(of)?, index)))
    }

    fn resolve(&self, target: Target) -> Result<ParticleId> {
        match target {
            Target::Rope(rope, index) => self.world.rope(rope)?.particle(index),
            Target::Cloth(cloth, index) => self.world.cloth(cloth)?.particle(index),
        }
    }

    /// Sends each newly held particle to its holder in the coming step.
    pub(crate) fn fetch_held(&mut self) {
        for (entity, hold) in self.links.holds.iter().filter(|(_, hold)| !hold.is_attached) {
            if let Some((particle, frame)) = hold.particle.zip(self.frames.get(entity)) {
                // This fails only for a particle that a winch has wound in.
                _ = self.world.move_pin(particle, to_array(frame.stepped[1].translation));
            }
        }
    }

    /// Puts the particles that the last step fetched on their holders' anchors.
    pub(crate) fn attach_held(&mut self) {
        let Self { world, links, frames, .. } = self;
        for (entity, hold) in links.holds.iter_mut().filter(|(_, hold)| !hold.is_attached) {
            if let Some((particle, frame)) = hold.particle.zip(frames.get_mut(entity)) {
                _ = frame.anchor(world).and_then(|anchor| world.attach(particle, anchor));
                hold.is_attached = true;
            }
        }
    }

    /// Where a particle of an entity is drawn, and the way from there to its rope's start.
    fn drawn_particle(&self, of: Entity, particle: ParticleId) -> Option<(Vec3, Option<Dir3>)> {
        let particle = self.world.particle(particle).ok()?;
        let Some((rope, index)) = particle.rope() else {
            let position = to_vec(particle.drawn_position(), 0.0);
            return Some((self.cloth_lead(of) * position, None));
        };
        let points = self.world.rope(rope).ok()?.meeting_pins().drawn_positions();
        let mut segment = points.skip(index.saturating_sub(1)).map(|point| to_vec(point, 0.0));
        let (start, end) = (segment.next()?, segment.next()?);
        Some((if index == 0 { start } else { end }, Dir3::new(start - end).ok()))
    }
}

pub(crate) fn update_holds<const D: usize>(
    mut bolas: ResMut<BolasWorld<D>>,
    holders: Query<(Entity, &HoldsParticle)>,
    mut reporter: Reporter,
    mut freed: Local<Vec<ParticleId>>,
) {
    let mut holds = std::mem::take(&mut bolas.links.holds);
    holds.retain(|&entity, hold| {
        let wanted =
            holders.get(entity).ok().and_then(|(_, held)| bolas.target(held.of, held.index));
        let stays = wanted == Some(hold.target);
        freed.extend(hold.particle.filter(|_| !stays));
        stays
    });
    for particle in freed.drain(..) {
        _ = bolas.world.unpin(particle);
        // Another entity that holds the same one takes over.
        let others = holds.values_mut().filter(|hold| hold.particle == Some(particle));
        others.for_each(|hold| hold.is_attached = false);
    }
    for (entity, held) in &holders {
        let Some(target) = bolas.target(held.of, held.index) else { continue };
        holds.entry(entity).or_insert_with(|| {
            let particle = reporter.check(entity, "HoldsParticle", bolas.resolve(target));
            Link { target, particle, is_attached: false }
        });
    }
    bolas.links.holds = holds;
}

pub(crate) fn update_follows<const D: usize>(
    mut bolas: ResMut<BolasWorld<D>>,
    followers: Query<(Entity, &FollowsParticle)>,
    mut reporter: Reporter,
) {
    bolas.links.follows.retain(|&entity, _| followers.contains(entity));
    for (entity, follows) in &followers {
        let Some(target) = bolas.target(follows.of, follows.index) else { continue };
        if bolas.links.follows.get(&entity).is_none_or(|link| link.target != target) {
            let particle = reporter.check(entity, "FollowsParticle", bolas.resolve(target));
            bolas.links.follows.insert(entity, Link { target, particle, is_attached: false });
        }
    }
}

pub(crate) fn move_followers<const D: usize>(
    bolas: Res<BolasWorld<D>>,
    followers: Query<(Entity, &FollowsParticle, Option<&ChildOf>)>,
    mut transforms: ParamSet<(Hierarchy, Query<&mut Transform>)>,
) {
    for (entity, follows, child_of) in &followers {
        let particle = bolas.links.follows.get(&entity).and_then(|link| link.particle);
        let drawn = particle.and_then(|particle| bolas.drawn_particle(follows.of, particle));
        let Some((mut position, up)) = drawn else { continue };
        let hierarchy = transforms.p0();
        let parent =
            child_of.map(|child_of| hierarchy.global(child_of.parent())).unwrap_or_default();
        if D == 2 {
            position.z = hierarchy.global(entity).translation.z;
        }
        let translation = parent.inverse().transform_point3(position);
        let mut writable = transforms.p1();
        let Ok(mut transform) = writable.get_mut(entity) else { continue };
        let mut moved = transform.with_translation(translation);
        if let Some(up) = up.filter(|_| follows.turns) {
            let up = (rigid::<D>(parent).rotation.inverse() * *up).normalize();
            moved.rotation = if D == 2 {
                Quat::from_rotation_z(Vec2::Y.angle_to(up.truncate()))
            } else {
                // The least turn from how it is now, so that it never spins about the rope.
                (Quat::from_rotation_arc(*moved.up(), up) * moved.rotation).normalize()
            };
        }
        // A parent with a scale of 0 has no inside to put it in.
        if moved.is_finite() {
            transform.set_if_neq(moved);
        }
    }
}
