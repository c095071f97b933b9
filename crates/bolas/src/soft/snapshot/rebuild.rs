//! From the records of format 2 to a live world.
//!
//! The physical state alone gives a cold start: particles have always moved as they do now, each
//! tension starts from its last mean, and contacts are found afresh. Only what rebuilding itself
//! relies on is checked here, and `validate` checks the rest.

use super::caches::restore_caches;
use super::characters::restore_characters;
use super::convert::Convert;
use super::refusal::{impossible, require};
use super::shot_settings::restore_shot_settings;
use super::slots::rebuild_slots;
use super::solids::rebuild_solid;
use super::v2;
use crate::common::error::Result;
use crate::common::obstacles::ObstacleSet;
use crate::soft::model::{
    Arenas, BodyState, ClothState, ContactCache, Forces, Link, Loose, Node, ParticleId, Pins,
    RawAccess, RestMesh, RopeState, Segment, State, Stepping, Store,
};
use glam::{DVec3, Vec3};

pub(super) fn rebuild_state(stored: v2::Snapshot, flat: bool) -> Result<State> {
    let mut state = State::new(flat);
    let v2::World { gravity, fields, gusts, clock, budget } = &stored.world;
    state.forces = Forces { gravity: gravity.to(), fields: fields.to(), gusts: gusts.to() };
    state.forces.fields.check()?;
    (state.clock, state.budget) = (clock.to(), *budget);

    let (obstacles, colliders) = (stored.obstacles, &mut state.colliders);
    let mut solids = rebuild_slots(obstacles.solids, rebuild_solid)?;
    restore_shot_settings(&mut solids, &stored.shot_settings)?;
    *colliders.obstacles = ObstacleSet::from_stored(solids, obstacles.revision, obstacles.time)?;
    colliders.set_planets(&state.forces.fields);
    (colliders.on_anchors, colliders.on_bodies) =
        (obstacles.on_anchors.to(), obstacles.on_bodies.to());
    colliders.edited = obstacles.edited;

    state.targets.anchors = rebuild_slots(stored.targets.anchors, |anchor| Ok(anchor.to()))?;
    state.targets.pins =
        Pins::from_sorted(stored.targets.pins.to()).ok_or_else(|| impossible("pins"))?;

    let arenas = Arenas {
        particles: rebuild_slots(stored.particle_ids, Ok)?,
        ropes: rebuild_slots(stored.ropes, rebuild_rope)?,
        loose_particles: rebuild_slots(stored.loose_particles, |part| rebuild_loose(&part))?,
        bodies: rebuild_slots(stored.bodies, rebuild_body)?,
        cloths: rebuild_slots(stored.cloths, rebuild_cloth)?,
        links: rebuild_slots(stored.links, |link| Ok(rebuild_link(&link)))?,
    };
    state.store = Store::from_arenas(arenas).ok_or_else(|| impossible("particles"))?;
    if let Some(characters) = stored.characters {
        restore_characters(&mut state, characters)?;
    }
    if let Some(caches) = &stored.caches {
        restore_caches(&mut state.store, caches)?;
    }
    Ok(state)
}

fn rebuild_node(particle: &v2::Particle) -> Node {
    let v2::Particle { mass, radius, is_pinned, .. } = *particle;
    Node {
        position: particle.position.to(),
        inverse_mass: if is_pinned { 0.0 } else { Node::inverse_of(mass) },
        residue: particle.residue.to(),
        mass,
        velocity: particle.velocity.to(),
        radius,
        mean_velocity: particle.velocity.to(),
        acceleration: Vec3::ZERO,
        previous: particle.previous.to(),
        pin_force: particle.pin_force.to(),
        scaled_mass: 0.0,
    }
}

/// The live fields that every part has, other than its nodes and its material.
type Common = (Vec<ParticleId>, Stepping, Option<Box<ContactCache>>);

impl v2::Part {
    fn nodes(&self) -> Vec<Node> {
        self.particles.iter().map(rebuild_node).collect()
    }

    /// It must have a particle.
    fn common(&self) -> Common {
        let Self { asleep, still_for, speed, .. } = *self;
        let place: Vec3 = self.particles[0].position.to();
        let cache = (asleep || !self.loads.is_empty())
            .then(|| Box::new(ContactCache::cold(place, self.loads.to())));
        let ids = self.particles.iter().map(|particle| particle.id.to()).collect();
        (ids, Stepping { asleep, still_for, speed, ..Stepping::default() }, cache)
    }
}

fn rebuild_rope(stored: v2::Rope) -> Result<Box<RopeState>> {
    let v2::Rope { part, segments, properties, mount, reel, drum, marks, rod, max_passes } = stored;
    require("segments", !segments.is_empty() && part.particles.len() == segments.len() + 1)?;
    let segments =
        segments.iter().map(|&v2::Segment { rest, load }| Segment { rest, tension: load, load });
    let mut rope =
        RopeState::new(part.nodes(), segments.collect(), part.material.to(), properties.to());
    (rope.ids, rope.stepping, rope.contact_cache) = part.common();
    (rope.mount, rope.reel, rope.marks) = (mount.to(), reel.to(), marks.to());
    (rope.drum, rope.rod, rope.max_passes) = (drum.to(), rod.to(), max_passes);
    Ok(Box::new(rope))
}

fn rebuild_loose(part: &v2::Part) -> Result<Loose> {
    let [particle] = &part.particles[..] else { return Err(impossible("particles")) };
    let mut loose = Loose::new(rebuild_node(particle), particle.id.to(), part.material.to());
    (_, loose.stepping, loose.contact_cache) = part.common();
    Ok(loose)
}

fn rebuild_body(stored: v2::Body) -> Result<BodyState> {
    Ok(BodyState {
        center: rebuild_loose(&stored.center)?,
        rotation: stored.rotation.to(),
        previous_rotation: stored.previous_rotation.to(),
        inertia: stored.inertia.to(),
        spin: stored.spin.to(),
        mean_spin: stored.spin.to(),
        spin_rate: DVec3::ZERO,
        engine_motion: stored.engine_motion.to(),
        engine_lead: stored.engine_lead,
        impulse: stored.impulse.to(),
        drive: Vec3::ZERO,
    })
}

fn rebuild_cloth(stored: v2::Cloth) -> Result<Box<ClothState>> {
    let v2::Cloth { part, rest, vertices, triangles, sides, .. } = stored;
    let count = part.particles.len();
    require("particles", count > 2 && rest.len() == count)?;
    require("vertices", vertices.iter().all(|vertex| (vertex.node as usize) < count))?;
    let has_corners = triangles.as_flattened().iter().all(|&at| (at as usize) < vertices.len());
    require("faces", has_corners && !triangles.is_empty() && sides.len() == triangles.len())?;

    let mesh = RestMesh { rest: rest.to(), vertices: vertices.to(), triangles, sides: sides.to() };
    let mut cloth = ClothState::new(part.nodes(), mesh, part.material.to(), stored.properties.to());
    require("edges", cloth.edges.len() == stored.edge_loads.len())?;
    cloth.edges.iter_mut().zip(stored.edge_loads).for_each(|(edge, load)| edge.load = load);
    (cloth.ids, cloth.stepping, cloth.contact_cache) = part.common();
    (cloth.source_count, cloth.skipped, cloth.revision) =
        (stored.source_count, stored.skipped, stored.revision);
    cloth.stroke_end = stored.stroke_end.to();
    (cloth.pose, cloth.is_animated, cloth.mount) =
        (stored.pose.to(), stored.is_animated, stored.mount.to());
    (cloth.is_pose_new, cloth.pose_rate, cloth.backstops) =
        (stored.is_pose_new, stored.pose_rate, stored.backstops);
    (cloth.hits_ropes, cloth.hits_cloth) = (stored.hits_ropes, stored.hits_cloth);
    require("max_passes", stored.max_passes > 0)?;
    cloth.max_passes = stored.max_passes;
    Ok(Box::new(cloth))
}

fn rebuild_link(stored: &v2::Link) -> Link {
    let v2::Link { eyelet, compliance, strength, load, .. } = *stored;
    let (particle, kind, heading) = (stored.particle.to(), stored.kind.to(), stored.heading.to());
    Link { particle, kind, heading, eyelet, compliance, strength, tension: load, load }
}
