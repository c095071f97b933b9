//! Rapier 0.36, in 2D and 3D: its choices within the [soft step](super::soft_step).

use super::distances::TOUCHING;
use super::impact::stop_one_slop_deep;
use super::rule::Rule;
use super::soft_engine::{Choices, Margins, SoftEngine, Spring};
use crate::common::shape::Core;
use crate::flight::engine::Stepper;
use crate::flight::predict::contact::Contact;
use crate::flight::predict::part::{Origin, Part};
use crate::flight::predict::planar::half_sine;
use glam::{DQuat, DVec3};

pub(super) struct Rapier;

pub(super) fn springs(stepper: &Stepper) -> [Spring; 2] {
    Spring::pair(stepper, [60.0, 30.0], false)
}

impl SoftEngine for Rapier {
    #[inline(always)]
    fn choices(_: Rule) -> Choices {
        Choices {
            recycles: true,
            recycles_whole: true,
            anchors_on_surfaces: true,
            smooth_chains: false,
            newest_first: true,
            early_cap_and_friction: false,
            damps_last: true,
        }
    }

    /// Rapier has no speed threshold for restitution. A contact that pushed in the last step is
    /// treated as resting, unless its restitution is at least 1.
    #[inline]
    fn rebounds(_: Rule, contact: &Contact, _: f64) -> bool {
        contact.approach < 0.0 && (!contact.was_loaded || contact.pair.restitution >= 1.0)
    }

    #[inline]
    fn travel<const D: usize>(
        _: Rule,
        moved: f64,
        turn: DQuat,
        _: impl FnOnce() -> f64,
        radius: f64,
    ) -> f64 {
        // The angle is 2 asin(s), and the cap on spin keeps s under 0.4.
        let s = half_sine::<D>(turn);
        let square = s * s;
        moved + 2.0 * s * (1.0 + square * (1.0 / 6.0 + square * (0.075 + square * 0.05))) * radius
    }

    #[inline]
    fn stop<const D: usize>(
        _: Rule,
        part: &Part,
        chord: [DVec3; 2],
        radius: f64,
        slop: f64,
    ) -> Option<f64> {
        // Rapier cannot sweep against a half-space: a ball sinks in, and rebounds from there.
        if matches!(part.core, Core::Plane { .. }) && part.origin == Origin::Whole && radius > 0.0 {
            return None;
        }
        let in_mesh = part.origin == Origin::Link || matches!(part.core, Core::Polygon(_));
        let core = match D {
            2 => Some(0.25 * radius),
            _ => in_mesh.then(|| (0.5 * radius).max(slop) + slop),
        };
        stop_one_slop_deep::<D>(part, chord, radius, core, slop)
    }

    fn margins(_: Rule, _: f64, unit: f64) -> Margins {
        let padding = TOUCHING * unit / 2.0;
        Margins { padding: [padding; 2], slack: [0.04 * unit, 0.0], fixed: padding }
    }

    /// Rapier orders a pair's colliders by age, and a ball is usually added after the level.
    #[inline]
    fn ball_comes_first(_: Rule, _: &Part, _: bool) -> bool {
        false
    }

    #[inline]
    fn swing<const D: usize>(_: Rule, turn: DQuat, part: &Part, radius: f64) -> f64 {
        let corner = (part.corner + part.rounding).max(DVec3::ZERO);
        let own = || if D == 2 { corner.truncate().length() } else { corner.length() };
        let extent = part.whole.map_or_else(own, |whole| whole.extent.into());
        2.0 * half_sine::<D>(turn) * extent.max(radius * (D as f64).sqrt())
    }
}
