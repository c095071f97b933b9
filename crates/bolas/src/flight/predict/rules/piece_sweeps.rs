//! Rapier's continuous collision detection against a collider that is supplied as separate pieces.

use super::impact::{self, Impact, stop_one_slop_deep};
use super::rapier::Rapier;
use super::rule::Rule;
use super::soft_engine::SoftEngine;
use crate::common::obstacles::whole::{Seams, Swept};
use crate::common::shape::Core;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::part::Part;
use glam::DVec3;

/// The fraction of the chord at which the ball stops. The parts come in the engine's order, and
/// each is searched only as far as the best fraction so far.
#[inline(never)]
pub(super) fn first_stop<const D: usize>(
    nearby: &Nearby<D>,
    chord: [DVec3; 2],
    radius: f64,
    slop: f64,
) -> f64 {
    let parts = nearby.near(chord[0], chord[1], 2.0 * slop).filter(|part| part.still);
    parts
        .fold(1.0, |most, part| most * stop(nearby, part, chord, most, radius, slop).unwrap_or(1.0))
}

fn stop<const D: usize>(
    nearby: &Nearby<D>,
    part: &Part,
    chord: [DVec3; 2],
    most: f64,
    radius: f64,
    slop: f64,
) -> Option<f64> {
    let searched = [chord[0], chord[0].lerp(chord[1], most)];
    let Some(whole) = part.whole.filter(|_| !matches!(part.core, Core::Plane { .. })) else {
        return Rapier::stop::<D>(Rule::Rapier, part, searched, radius, slop);
    };
    let skin = f64::from(whole.skin);
    let bare = (skin > 0.0).then(|| Part {
        rounding: (part.rounding - skin).max(0.0),
        reach: part.reach - skin,
        ..part.clone()
    });
    let part = bare.as_ref().unwrap_or(part);
    // The radius of the smaller ball that is swept if the full ball touches at the start.
    let in_mesh = if D == 2 { 0.25 * radius } else { (0.5 * radius).max(slop) };
    let core = match whole.swept {
        Swept::Never => return None,
        Swept::ToSurface => return stop_at_surface::<D>(part, searched, slop),
        Swept::OneSidedMesh if skips_face(part, chord, in_mesh) => return None,
        Swept::Convex if whole.seams == Seams::Smooth => {
            return stop_at_hull(nearby, part, searched, in_mesh, slop);
        }
        _ if D == 2 => Some(in_mesh),
        Swept::Convex => None,
        Swept::Compound => Some((0.75 * radius).max(4.0 * slop) + slop),
        Swept::Mesh | Swept::OneSidedMesh => Some(in_mesh + slop),
    };
    stop_one_slop_deep::<D>(part, searched, radius, core, slop)
}

/// A one-sided face ignores a ball that starts behind it, or closes slowly and stays in front.
fn skips_face(part: &Part, chord: [DVec3; 2], core: f64) -> bool {
    let Some((corner, normal)) = part.face() else { return false };
    let [start, end] = chord.map(|center| (part.pose_at(0.0).local(center) - corner).dot(normal));
    start < 0.0 || (start - end < core && end > core)
}

fn stop_at_surface<const D: usize>(part: &Part, chord: [DVec3; 2], slop: f64) -> Option<f64> {
    let closest = |center| part.distance::<D>(center, 0.0);
    fraction_of(impact::search(closest, chord, part.reach, slop / 100.0))
}

/// Sweeps against a convex hull. The engine has it as one shape and this library as triangles, so
/// the nearest triangle gives the distance.
fn stop_at_hull<const D: usize>(
    nearby: &Nearby<D>,
    part: &Part,
    chord: [DVec3; 2],
    core: f64,
    slop: f64,
) -> Option<f64> {
    let closest = |center| {
        let each = nearby.pieces_of(part.key.struck).map(|piece| piece.distance::<D>(center, 0.0));
        each.fold(
            part.distance::<D>(center, 0.0),
            |a, b| if b.distance < a.distance { b } else { a },
        )
    };
    fraction_of(match impact::search(closest, chord, part.reach - slop, slop) {
        Impact::At(0.0) if D == 2 => {
            impact::search(closest, chord, part.rounding + core - slop, slop)
        }
        impact => impact,
    })
}

fn fraction_of(impact: Impact) -> Option<f64> {
    match impact {
        Impact::At(fraction) if fraction > 0.0 => Some(fraction),
        _ => None,
    }
}
