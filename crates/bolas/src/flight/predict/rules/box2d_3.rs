//! Box2D 3.1 and the 3.2 snapshot: their choices within the [soft step](super::soft_step).

use super::distances::TOUCHING;
use super::impact::stop_one_slop_deep;
use super::rule::Rule;
use super::soft_engine::{Choices, Margins, SoftEngine, Spring};
use crate::common::shape::Core;
use crate::flight::engine::Stepper;
use crate::flight::predict::contact::{Contact, is_round};
use crate::flight::predict::part::{Origin, Part};
use crate::flight::predict::planar::half_sine;
use glam::{DQuat, DVec3};

/// The fraction of the radius that is swept when the ball touches at the start.
const CORE: f64 = 0.25;

pub(super) struct Box2d<const MINOR: u8>;
pub(super) type Version1 = Box2d<1>;
pub(super) type Version2 = Box2d<2>;

pub(super) fn springs(stepper: &Stepper) -> [Spring; 2] {
    let frequency = (0.125 / stepper.h).min(30.0);
    Spring::pair(stepper, [2.0 * frequency, frequency], true)
}

impl<const MINOR: u8> SoftEngine for Box2d<MINOR> {
    #[inline(always)]
    fn choices(_: Rule) -> Choices {
        Choices {
            recycles: MINOR == 2,
            recycles_whole: false,
            anchors_on_surfaces: false,
            smooth_chains: true,
            newest_first: MINOR == 2,
            early_cap_and_friction: MINOR == 1,
            damps_last: false,
        }
    }

    #[inline]
    fn rebounds(_: Rule, contact: &Contact, threshold: f64) -> bool {
        contact.approach <= -threshold
    }

    #[inline]
    fn travel<const D: usize>(
        _: Rule,
        moved: f64,
        turn: DQuat,
        by_speed: impl FnOnce() -> f64,
        radius: f64,
    ) -> f64 {
        if MINOR == 1 { by_speed() } else { by_speed().max(moved + sine::<D>(turn) * radius) }
    }

    #[inline]
    fn stop<const D: usize>(
        _: Rule,
        part: &Part,
        chord: [DVec3; 2],
        radius: f64,
        slop: f64,
    ) -> Option<f64> {
        let core = CORE * radius;
        if let (Origin::Link, Core::Segment { from, to }, 2) = (part.origin, &part.core, D) {
            // A chain does not stop a ball that moves almost parallel to it.
            let normal = (*to - *from).cross(DVec3::Z).normalize_or_zero();
            let [before, after] =
                chord.map(|center| (part.motion.pose.local(center) - *from).dot(normal));
            let (before, after) = (before.abs(), after * before.signum());
            if before - after < core && after > core {
                return None;
            }
        }
        stop_one_slop_deep::<D>(part, chord, radius, Some(core), slop)
    }

    fn margins(_: Rule, radius: f64, unit: f64) -> Margins {
        let slack = (0.125 * radius).min(0.05 * unit);
        Margins { padding: [TOUCHING * unit, 0.0], slack: [slack; 2], fixed: 2.0 * TOUCHING * unit }
    }

    /// Box2D puts a circle second in a pair with any other shape. Two circles are ordered by their
    /// indices among the static and the moving shapes, and a level usually has more static shapes
    /// than moving ones. A resting ball is older than the shot.
    #[inline]
    fn ball_comes_first(_: Rule, part: &Part, is_twin: bool) -> bool {
        is_round(part) && (part.is_oldest() || part.dynamic) == is_twin
    }

    #[inline]
    fn swing<const D: usize>(_: Rule, turn: DQuat, part: &Part, radius: f64) -> f64 {
        let extent = if part.still { 0.0 } else { part.corner.length() + part.rounding };
        sine::<D>(turn) * radius.max(extent)
    }
}

#[inline]
fn sine<const D: usize>(turn: DQuat) -> f64 {
    2.0 * half_sine::<D>(turn) * turn.w.abs()
}
