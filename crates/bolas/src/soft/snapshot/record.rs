//! From a live world to the records of format 2.

use super::caches::record_caches;
use super::characters::record_characters;
use super::convert::Convert;
use super::shot_settings::record_shot_settings;
use super::slots::record_slots;
use super::solids::record_solid;
use super::{records, v2};
use crate::common::arena::Key;
use crate::soft::model::{
    Forces, Link, Part, ParticleId, RawAccess, Segment, State, Stepping, Store,
};

pub(super) fn record_state(state: &State) -> v2::Snapshot {
    let State { store, targets, colliders, forces, clock, budget, characters: _, events: _ } =
        state;
    let Forces { gravity, fields, gusts } = forces;
    let pins = targets.pins.iter().map(|(particle, pin)| (particle.to(), pin.to()));
    v2::Snapshot {
        world: v2::World {
            gravity: gravity.to(),
            fields: fields.to(),
            gusts: gusts.to(),
            budget: *budget,
            clock: clock.to(),
        },
        obstacles: v2::Obstacles {
            solids: record_slots(colliders.obstacles.solids(), |_, solid| record_solid(solid)),
            revision: colliders.obstacles.revision(),
            time: colliders.obstacles.time(),
            on_anchors: colliders.on_anchors.to(),
            on_bodies: colliders.on_bodies.to(),
            edited: colliders.edited,
        },
        shot_settings: record_shot_settings(colliders.obstacles.solids()),
        targets: records::Targets {
            anchors: record_slots(&targets.anchors, |_, own| own.to()),
            pins: pins.collect(),
        },
        particle_ids: record_slots(store.addresses(), |_, _| ()),
        ropes: record_slots(store.ropes(), |key, _| record_rope(store, key)),
        cloths: record_slots(store.cloths(), |key, _| record_cloth(store, key)),
        loose_particles: record_slots(store.loose_particles(), |key, _| {
            record_part(store, Part::Loose(key))
        }),
        bodies: record_slots(store.bodies(), |key, _| record_body(store, key)),
        links: record_slots(store.links(), |_, link| record_link(link)),
        characters: record_characters(state),
        caches: Some(record_caches(store)),
    }
}

fn record_part(store: &Store, part: Part) -> v2::Part {
    // A body's centre has no id, and no id is 0.
    let ids = store.ids(part).iter().copied().chain([ParticleId::from_bits(0)]);
    let particles = store.particles(part).iter().zip(ids).map(|(node, id)| v2::Particle {
        id: id.to(),
        position: node.position.to(),
        residue: node.residue.to(),
        previous: node.previous.to(),
        velocity: node.velocity.to(),
        mass: node.mass,
        radius: node.radius,
        is_pinned: node.is_pinned(),
        pin_force: node.pin_force.to(),
    });
    let Stepping { asleep, still_for, speed, .. } = *store.stepping(part);
    let loads = store.contact_cache(part).map_or_else(Vec::new, |cache| cache.loads.to());
    v2::Part {
        particles: particles.collect(),
        material: store.material(part).to(),
        asleep,
        still_for,
        speed,
        loads,
    }
}

fn record_rope(store: &Store, key: Key) -> v2::Rope {
    let (rope, segments) = (store.rope(key), store.segments(key));
    v2::Rope {
        part: record_part(store, Part::Rope(key)),
        segments: segments.map(|Segment { rest, load, .. }| v2::Segment { rest, load }).collect(),
        properties: rope.properties.to(),
        mount: rope.mount.to(),
        reel: rope.reel.to(),
        drum: rope.drum.to(),
        marks: rope.marks.to(),
        rod: rope.rod.to(),
        max_passes: rope.max_passes,
    }
}

fn record_cloth(store: &Store, key: Key) -> v2::Cloth {
    let cloth = store.cloth(key);
    v2::Cloth {
        part: record_part(store, Part::Cloth(key)),
        rest: cloth.rest.to(),
        vertices: cloth.vertices.to(),
        triangles: cloth.triangles.clone(),
        sides: cloth.sides.to(),
        source_count: cloth.source_count,
        skipped: cloth.skipped.clone(),
        edge_loads: cloth.edges.iter().map(|edge| edge.load).collect(),
        properties: cloth.properties.to(),
        pose: cloth.pose.to(),
        is_animated: cloth.is_animated,
        is_pose_new: cloth.is_pose_new,
        pose_rate: cloth.pose_rate,
        backstops: cloth.backstops.clone(),
        hits_ropes: cloth.hits_ropes,
        hits_cloth: cloth.hits_cloth,
        stroke_end: cloth.stroke_end.to(),
        revision: cloth.revision,
        max_passes: cloth.max_passes,
        mount: cloth.mount.to(),
    }
}

fn record_body(store: &Store, key: Key) -> v2::Body {
    let body = store.body(key);
    v2::Body {
        center: record_part(store, Part::Body(key)),
        rotation: body.rotation.to(),
        previous_rotation: body.previous_rotation.to(),
        inertia: body.inertia.to(),
        spin: body.spin.to(),
        engine_motion: body.engine_motion.to(),
        engine_lead: body.engine_lead,
        impulse: body.impulse.to(),
    }
}

fn record_link(link: &Link) -> v2::Link {
    let Link { particle, kind, heading, eyelet, compliance, strength, load, tension: _ } = *link;
    v2::Link {
        particle: particle.to(),
        kind: kind.to(),
        heading: heading.to(),
        eyelet,
        compliance,
        strength,
        load,
    }
}
