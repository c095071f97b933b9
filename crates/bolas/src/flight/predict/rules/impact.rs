//! The time of impact as Box2D and Rapier find it: by conservative advancement, to within a quarter
//! of their slop.
//!
//! The place in that band at which the search stops shifts the whole bounce, so this code repeats
//! the engines' iterations exactly.

use crate::common::shape::Closest;
use crate::flight::predict::part::Part;
use glam::DVec3;

const MOST_ROUNDS: usize = 20;
/// The search stops within this many slops of the wanted distance.
pub(super) const BAND: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Impact {
    /// The centre starts inside the core, and the engine gives up.
    Inside,
    /// The fraction of the chord at which the centre is at the wanted distance, or nearer.
    At(f64),
    Miss,
}

/// Searches a chord for where it is `distance` from the core that `closest` measures from.
#[inline(always)]
pub(super) fn search(
    closest: impl Fn(DVec3) -> Closest,
    [from, to]: [DVec3; 2],
    distance: f64,
    slop: f64,
) -> Impact {
    let (chord, distance, band) = (to - from, distance.max(slop), slop * BAND);
    let mut fraction = 0.0;
    for _ in 0..MOST_ROUNDS {
        let closest = closest(from + chord * fraction);
        let excess = closest.distance - distance;
        if closest.distance <= 0.0 {
            return Impact::Inside;
        } else if excess <= band {
            return Impact::At(fraction);
        }
        // Along the normal the distance is linear. The engines try the end, then the middle, then
        // the root.
        let rate = chord.dot(closest.normal);
        let at_end = excess + rate * (1.0 - fraction);
        fraction = if at_end > band {
            return Impact::Miss;
        } else if at_end > -band {
            1.0
        } else if (excess + at_end).abs() < 2.0 * band {
            (fraction + 1.0) / 2.0
        } else {
            fraction - excess / rate
        };
    }
    Impact::At(fraction)
}

/// As [`search`], against a part that rotates during the chord, which is given in world space. The
/// distance along a normal is then a curve, whose root the engine finds by alternating bisection
/// and false position.
pub(super) fn search_turning(
    part: &Part,
    chord: [DVec3; 2],
    span: [f64; 2],
    distance: f64,
    slop: f64,
) -> Impact {
    let (distance, band) = (distance.max(slop), slop * BAND);
    let at = |fraction: f64| {
        let time = part.epoch + span[0] + (span[1] - span[0]) * fraction;
        (part.motion.pose_at(time), chord[0].lerp(chord[1], fraction))
    };
    let mut fraction = 0.0;
    for _ in 0..MOST_ROUNDS {
        let (then, center) = at(fraction);
        let closest = part.core.closest(then.local(center));
        if closest.distance <= 0.0 {
            return Impact::Inside;
        } else if closest.distance - distance <= band {
            return Impact::At(fraction);
        }
        // A face's normal rotates with the part. The direction from a corner stays fixed.
        let anchor = then.local(center) - closest.normal * closest.distance;
        let excess = |fraction: f64| {
            let (pose, center) = at(fraction);
            let normal = if closest.corner { then } else { pose }.turn(closest.normal);
            (center - pose.world(anchor)).dot(normal) - distance
        };
        let (mut outside, mut inside) =
            ((fraction, closest.distance - distance), (1.0, excess(1.0)));
        if inside.1 > band {
            return Impact::Miss;
        }
        let mut tried = inside;
        for round in 0..MOST_ROUNDS {
            if tried.1.abs() < band {
                break;
            }
            let part = if round % 2 == 0 { 0.5 } else { outside.1 / (outside.1 - inside.1) };
            let fraction = outside.0 + (inside.0 - outside.0) * part;
            tried = (fraction, excess(fraction));
            *if tried.1 > 0.0 { &mut outside } else { &mut inside } = tried;
        }
        fraction = tried.0;
    }
    Impact::At(fraction)
}

/// The fraction of the chord at which the ball is one slop deep. A ball that starts that deep is
/// swept again with the smaller radius `core`, if there is one, so that it can slide along a
/// surface but not pass through.
#[inline(always)]
pub(super) fn stop_one_slop_deep<const D: usize>(
    part: &Part,
    chord: [DVec3; 2],
    radius: f64,
    core: Option<f64>,
    slop: f64,
) -> Option<f64> {
    let closest = |center| part.distance::<D>(center, 0.0);
    let mut impact = search(closest, chord, part.reach - slop, slop);
    if impact == Impact::At(0.0) && radius + part.rounding < slop {
        // A point or a tiny ball cannot be swept with a smaller radius, so it may instead travel
        // half of the remaining distance.
        let half = closest(chord[0]).distance / 2.0;
        impact = if part.core.is_sheet::<D>() {
            search(closest, chord, half, half)
        } else {
            Impact::Miss
        };
    } else if impact == Impact::At(0.0) {
        impact = search(closest, chord, part.rounding + core? - slop, slop);
    }
    match impact {
        Impact::At(fraction) if fraction > 0.0 => Some(fraction),
        _ => None,
    }
}
