//! The broad phase, which finds once a step whether a part has any obstacle near it.

use crate::common::obstacles::{PieceId, Solid};
use crate::common::shape::{Bounds, Core, Shape};
use crate::soft::model::{ContactCache, Environment, Neighbourhood, Node, ParticleMaterial};
use glam::Vec3;
use std::ops::{Add, Mul};

/// The length that stands in for a segment's where a particle has none.
pub(crate) fn length_scale(node: &Node, environment: &Environment<'_>) -> f32 {
    let fall = environment.gravity.length() * environment.dt * environment.dt;
    node.radius.max(8.0 * fall).max(1e-4)
}

/// The lowest and highest velocity on each axis.
type Velocities = [Vec3; 2];

/// How far a particle may get in a step, if the fastest would now cover `travel`. A whip's tip can
/// outrun the fastest particle of the step before.
#[inline(always)]
pub(crate) fn step_margin<T: Mul<f32, Output = T> + Add<Output = T>>(travel: T, size: T) -> T {
    travel * 3.0 + size * 2.0
}

/// A box that particles should stay within for a step, and the range of their velocities.
pub(crate) fn swept_bounds(
    nodes: &[Node],
    size: f32,
    dt: f32,
    gravity: Vec3,
) -> (Bounds, Velocities) {
    let (mut low, mut high, mut radius) = (Vec3::MAX, Vec3::MIN, 0.0_f32);
    let (mut slowest, mut fastest) = (low, high);
    for node in nodes {
        (low, high) = (low.min(node.position), high.max(node.position));
        (slowest, fastest) = (slowest.min(node.velocity), fastest.max(node.velocity));
        radius = if node.radius > radius { node.radius } else { radius };
    }
    let speed = slowest.abs().max(fastest.abs()).length() + gravity.length() * dt;
    let margin = step_margin(speed * dt, size) + radius;
    let bounds = Bounds { min: low.as_dvec3(), max: high.as_dvec3() };
    (bounds.grown(margin.into()), [slowest, fastest])
}

/// The summary of one piece over a span of time.
#[inline]
pub(crate) fn note_piece(id: PieceId, solid: &Solid, span: [f64; 2]) -> Neighbourhood {
    let hash = id.obstacle.to_bits() ^ u64::from(id.piece) << 20 ^ solid.stamp << 40;
    let motion = &solid.motion;
    let moving = match motion.track {
        Some(_) => motion.pose_at(span[0]) != motion.pose_at(span[1]),
        None => !motion.is_still(),
    };
    Neighbourhood { pieces: 1, checksum: hash.wrapping_mul(0x9e37_79b9_7f4a_7c15), moving }
}

/// Records what is in a part's region at the start of a step, and drops what that outdates.
#[inline]
pub(crate) fn note_neighbourhood(
    cache: &mut ContactCache,
    region: Option<Bounds>,
    seen: Neighbourhood,
) {
    cache.loads.clear();
    if seen != cache.neighbourhood || seen.moving {
        cache.cached_positions.clear();
    }
    (cache.neighbourhood, cache.region) = (seen, region);
    if seen.pieces == 0 {
        cache.contacts.clear();
        cache.grips.clear();
    }
}

/// Summarises the pieces in a region, and calls `each` with every one.
fn summarise(
    environment: &Environment<'_>,
    region: &Bounds,
    material: &ParticleMaterial,
    mut each: impl FnMut(&Solid),
) -> Neighbourhood {
    let (mut seen, span) = (Neighbourhood::default(), environment.span);
    let Some(colliders) = environment.colliders else { return seen };
    colliders.visit(material.scope, region, span, &mut |id, solid| {
        if material.layers.has(solid.layer) {
            seen.add(note_piece(id, solid, span));
            each(solid);
        }
    });
    seen
}

/// Returns `None` if no obstacle is within reach in this step. Otherwise it returns a rate for
/// sub-step control, such that no curved obstacle passes by more than about a segment in each
/// sub-step.
pub(crate) fn broad_phase(
    environment: &Environment<'_>,
    nodes: &[Node],
    material: &ParticleMaterial,
    size: f32,
    contact_cache: &mut Option<Box<ContactCache>>,
) -> Option<f32> {
    if environment.colliders.is_none() && contact_cache.is_none() {
        return None;
    }
    let (region, [slowest, fastest]) =
        swept_bounds(nodes, size, environment.dt, environment.gravity);
    let mut passing = 0.0_f32;
    let seen = summarise(environment, &region, material, |solid| {
        if !matches!(solid.shape, Shape::Convex(Core::Plane { .. })) {
            let own = solid.motion.velocity_at(region.center(), environment.span[0]).as_vec3();
            passing = passing.max((slowest - own).abs().max((fastest - own).abs()).length());
        }
    });
    note_neighbourhood(contact_cache.get_or_insert_default(), Some(region), seen);
    (seen.pieces > 0).then_some(passing / (2.0 * size))
}

/// Whether an obstacle near something asleep has moved, changed, come or gone.
pub(crate) fn is_disturbed(
    environment: &Environment<'_>,
    material: &ParticleMaterial,
    contact_cache: Option<&ContactCache>,
) -> bool {
    let Some(ContactCache { region: Some(region), neighbourhood, .. }) = contact_cache else {
        // It fell asleep in a world without obstacles.
        return environment.colliders.is_some();
    };
    let seen = summarise(environment, region, material, |_| {});
    seen.moving || seen != *neighbourhood
}
