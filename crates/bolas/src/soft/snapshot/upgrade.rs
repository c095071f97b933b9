//! From format 1 to format 2.

use super::refusal::require;
use super::{records, v1, v2};
use crate::common::error::Result;

pub(super) fn upgrade(old: v1::Snapshot) -> Result<v2::Snapshot> {
    let mut caches = v2::Caches { parts: Vec::new(), spins: Vec::new(), link_tensions: Vec::new() };
    // The parts go in the order in which their caches are listed.
    let ropes = old.ropes.try_map(|rope| upgrade_rope(rope, &mut caches))?;
    let loose_particles = old.loose_particles.try_map(|own| upgrade_loose(own, &mut caches))?;
    let bodies = old.bodies.try_map(|body| upgrade_body(body, &mut caches))?;
    let cloths = old.cloths.try_map(|cloth| upgrade_cloth(cloth, &mut caches))?;
    let links = old.links.try_map(|link| {
        let v1::Link { particle, kind, heading, compliance, strength, tension, load } = link;
        caches.link_tensions.push(tension);
        Ok(v2::Link { particle, kind, heading, eyelet: None, compliance, strength, load })
    })?;
    let v1::Snapshot {
        gravity,
        fields,
        gusts,
        clock,
        solids,
        revision,
        time,
        on_anchors,
        on_bodies,
        ..
    } = old;
    let (edited, solids) = (old.obstacles_edited, solids.try_map(upgrade_solid)?);
    Ok(v2::Snapshot {
        world: v2::World { gravity, fields, gusts, clock, budget: u64::MAX },
        obstacles: v2::Obstacles { solids, revision, time, on_anchors, on_bodies, edited },
        shot_settings: Vec::new(),
        characters: None,
        targets: old.targets,
        particle_ids: old.addresses.try_map(|_| Ok(()))?,
        ropes,
        cloths,
        loose_particles,
        bodies,
        links,
        caches: Some(caches),
    })
}

/// What every part of format 1 has.
struct OldPart {
    nodes: Vec<v1::Node>,
    ids: Vec<records::Id>,
    material: records::Material,
    stepping: v1::Stepping,
    contact_cache: Option<v1::ContactCache>,
}

fn upgrade_part(
    old: OldPart,
    segment_tensions: Vec<f32>,
    caches: &mut v2::Caches,
) -> Result<v2::Part> {
    require("particles", old.ids.len() == old.nodes.len())?;
    let (particles, history) = old.nodes.into_iter().zip(old.ids).map(upgrade_particle).unzip();
    let (contacts, loads) = old.contact_cache.map(upgrade_contacts).unzip();
    let v1::Stepping { substep, substeps, line_substeps, asleep, speed, still_for, .. } =
        old.stepping;
    let counts = v2::Counts { kernel: None, substeps: 0, passes: 0, contacts: 0 };
    caches.parts.push(v2::PartCache {
        history,
        segment_tensions,
        substep,
        substeps,
        line_substeps,
        counts,
        contacts,
    });
    let (material, loads) = (old.material, loads.unwrap_or_default());
    Ok(v2::Part { particles, material, asleep, still_for, speed, loads })
}

fn upgrade_particle((old, id): (v1::Node, records::Id)) -> (v2::Particle, v2::History) {
    let v1::Node { position, residue, previous, velocity, mass, radius, pin_force, .. } = old;
    let v1::Node { mean_velocity, acceleration, scaled_mass, .. } = old;
    let is_pinned = old.inverse_mass == 0.0;
    (
        v2::Particle {
            id,
            position,
            residue,
            previous,
            velocity,
            mass,
            radius,
            is_pinned,
            pin_force,
        },
        v2::History { mean_velocity, acceleration, scaled_mass },
    )
}

fn upgrade_contacts(old: v1::ContactCache) -> (v2::Contacts, Vec<records::ObstacleLoad>) {
    let v1::ContactCache { contacts, crossings, cached_positions, region, neighbourhood, loads } =
        old;
    (
        v2::Contacts {
            contacts,
            crossings,
            wraps: Vec::new(),
            grips: Vec::new(),
            cached_positions,
            region,
            neighbourhood,
        },
        loads,
    )
}

fn upgrade_rope(old: v1::Rope, caches: &mut v2::Caches) -> Result<v2::Rope> {
    let v1::Rope { nodes, ids, material, stepping, contact_cache, .. } = old;
    let v1::Rope { segments, properties, mount, reel, marks, .. } = old;
    let split = |v1::Segment { rest, tension, load }| (v2::Segment { rest, load }, tension);
    let (segments, tensions) = segments.into_iter().map(split).unzip();
    let part =
        upgrade_part(OldPart { nodes, ids, material, stepping, contact_cache }, tensions, caches)?;
    let reel = reel.map(|old| v2::Winch {
        at_start: old.at_start,
        length: old.length,
        drive: v2::Drive::Motor { speed: old.speed },
        rates: old.rates,
        force: 0.0,
        growth: 0.0,
        held_for: 0.0,
    });
    Ok(v2::Rope {
        part,
        segments,
        properties,
        mount,
        reel,
        drum: None,
        marks,
        rod: None,
        max_passes: u16::MAX,
    })
}

fn upgrade_loose(old: v1::Loose, caches: &mut v2::Caches) -> Result<v2::Part> {
    let v1::Loose { node, id, material, stepping, contact_cache } = old;
    let old = OldPart { nodes: vec![node], ids: vec![id], material, stepping, contact_cache };
    upgrade_part(old, Vec::new(), caches)
}

fn upgrade_body(old: v1::Body, caches: &mut v2::Caches) -> Result<v2::Body> {
    let v1::Body {
        rotation,
        previous_rotation,
        inertia,
        spin,
        engine_motion,
        engine_lead,
        impulse,
        ..
    } = old;
    caches.spins.push([old.mean_spin, old.spin_rate]);
    let center = upgrade_loose(old.center, caches)?;
    Ok(v2::Body {
        center,
        rotation,
        previous_rotation,
        inertia,
        spin,
        engine_motion,
        engine_lead,
        impulse,
    })
}

fn upgrade_cloth(old: v1::Cloth, caches: &mut v2::Caches) -> Result<v2::Cloth> {
    let v1::Cloth { nodes, ids, material, stepping, contact_cache, .. } = old;
    let part = OldPart { nodes, ids, material, stepping, contact_cache };
    Ok(v2::Cloth {
        part: upgrade_part(part, Vec::new(), caches)?,
        max_passes: u16::MAX,
        rest: old.rest,
        vertices: old.vertices,
        triangles: old.triangles,
        sides: old.sides,
        source_count: old.source_count,
        skipped: old.skipped,
        edge_loads: old.edges.iter().map(|edge| edge.load).collect(),
        properties: old.properties,
        // Format 1 kept no pose for a cloth that had only its pins animated.
        is_animated: old.is_animated && !old.pose.is_empty(),
        is_pose_new: old.is_animated && !old.pose.is_empty(),
        pose: old.pose,
        pose_rate: 0.0,
        backstops: Vec::new(),
        hits_ropes: false,
        hits_cloth: false,
        stroke_end: None,
        revision: old.revision,
        mount: old.mount,
    })
}

fn upgrade_solid(old: records::Solid) -> Result<v2::Solid> {
    let records::Solid { shape, rounding, motion, restitution, friction, layer, stamp } = old;
    let shape = match shape {
        records::Shape::Convex(core) => v2::Shape::Convex(core),
        records::Shape::Chain(points) => v2::Shape::Chain(points),
    };
    Ok(v2::Solid { shape, rounding, motion, restitution, friction, layer, stamp })
}
