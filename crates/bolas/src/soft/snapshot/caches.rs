//! Records and restores the solvers' caches.

use super::convert::Convert;
use super::refusal::require;
use super::v2;
use crate::common::error::Result;
use crate::soft::model::{ContactCache, PartMut, PartRef, RawAccess, Stepping, Store};

pub(super) fn record_caches(store: &Store) -> v2::Caches {
    let spins = store.bodies().iter().map(|(_, body)| [body.mean_spin, body.spin_rate].to());
    v2::Caches {
        parts: store.parts().map(|part| record_part_cache(&store.part(part))).collect(),
        spins: spins.collect(),
        link_tensions: store.links().iter().map(|(_, link)| link.tension).collect(),
    }
}

fn record_part_cache(part: &PartRef<'_>) -> v2::PartCache {
    let history = part.nodes.iter().map(|node| v2::History {
        mean_velocity: node.mean_velocity.to(),
        acceleration: node.acceleration.to(),
        scaled_mass: node.scaled_mass,
    });
    let Stepping { substep, substeps, line_substeps, counts, .. } = *part.stepping;
    v2::PartCache {
        history: history.collect(),
        segment_tensions: part.segments.iter().map(|segment| segment.tension).collect(),
        substep,
        substeps,
        line_substeps,
        counts: counts.to(),
        contacts: part.contact_cache.map(|cache| v2::Contacts {
            contacts: cache.contacts.to(),
            crossings: cache.crossings.to(),
            wraps: cache.wraps.to(),
            grips: cache.grips.to(),
            cached_positions: cache.cached_positions.to(),
            region: cache.region.to(),
            neighbourhood: cache.neighbourhood.to(),
        }),
    }
}

/// Replaces the cold start that the store was rebuilt with.
pub(super) fn restore_caches(store: &mut Store, caches: &v2::Caches) -> Result<()> {
    let parts = Vec::from_iter(store.parts());
    for (part, cache) in one_each(parts, &caches.parts)? {
        restore_part_cache(store.part_mut(part), cache)?;
    }
    let bodies = store.bodies().iter().map(|(key, _)| key).collect();
    for (key, spins) in one_each(bodies, &caches.spins)? {
        let body = store.body_mut(key);
        [body.mean_spin, body.spin_rate] = spins.to();
    }
    let links = store.links().iter().map(|(key, _)| key).collect();
    for (key, tension) in one_each(links, &caches.link_tensions)? {
        store.link_mut(key).tension = *tension;
    }
    Ok(())
}

fn one_each<K, T>(keys: Vec<K>, caches: &[T]) -> Result<impl Iterator<Item = (K, &T)>> {
    require("caches", keys.len() == caches.len())?;
    Ok(keys.into_iter().zip(caches))
}

fn restore_part_cache(part: PartMut<'_>, cache: &v2::PartCache) -> Result<()> {
    let v2::PartCache { history, segment_tensions, contacts, .. } = cache;
    require(
        "caches",
        history.len() == part.nodes.len() && segment_tensions.len() == part.segments.len(),
    )?;
    for (node, own) in part.nodes.iter_mut().zip(history) {
        (node.mean_velocity, node.acceleration) = (own.mean_velocity.to(), own.acceleration.to());
        node.scaled_mass = own.scaled_mass;
    }
    for (segment, tension) in part.segments.iter_mut().zip(segment_tensions) {
        segment.tension = *tension;
    }
    let v2::PartCache { substep, substeps, line_substeps, .. } = *cache;
    *part.stepping =
        Stepping { substep, substeps, line_substeps, counts: cache.counts.to(), ..*part.stepping };
    let loads = part.contact_cache.take().map_or_else(Vec::new, |cold| cold.loads);
    require("caches", contacts.is_some() || loads.is_empty())?;
    *part.contact_cache = contacts.as_ref().map(|own| {
        Box::new(ContactCache {
            contacts: own.contacts.to(),
            crossings: own.crossings.to(),
            wraps: own.wraps.to(),
            grips: own.grips.to(),
            cached_positions: own.cached_positions.to(),
            region: own.region.to(),
            neighbourhood: own.neighbourhood.to(),
            loads,
        })
    });
    Ok(())
}
