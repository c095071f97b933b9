//! The time of impact as Box2D and Rapier find it: to within a quarter of their slop.
//!
//! Where in that band the search stops shifts the whole bounce, so it is followed round for round.

use crate::shape::Core;
use glam::DVec3;

const MOST_ROUNDS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Impact {
    /// The centre starts inside the core, and the engine gives up.
    Inside,
    /// The share of the chord at which the centre is at the wanted distance, or nearer.
    At(f64),
    Miss,
}

/// Searches the first `most` of a chord, given in the core's frame, for `distance` from the core.
#[inline]
pub(super) fn search(
    core: &Core,
    [from, to]: [DVec3; 2],
    distance: f64,
    slop: f64,
    most: f64,
) -> Impact {
    let (chord, distance, band) = (to - from, distance.max(slop), slop / 4.0);
    let mut share = 0.0;
    for _ in 0..MOST_ROUNDS {
        let closest = core.closest(from + chord * share);
        let excess = closest.distance - distance;
        if closest.distance <= 0.0 {
            return Impact::Inside;
        } else if excess <= band {
            return Impact::At(share);
        }
        // Along the normal the distance is linear. The engines try the end, then the middle, then
        // the root.
        let rate = chord.dot(closest.normal);
        let at_end = excess + rate * (most - share);
        share = if at_end > band {
            return Impact::Miss;
        } else if at_end > -band {
            most
        } else if (excess + at_end).abs() < 2.0 * band {
            (share + most) / 2.0
        } else {
            share - excess / rate
        };
    }
    Impact::At(share)
}
