//! Whichever engine of the [soft step](super::soft_step) is in use, chosen as the step runs.
//!
//! One copy of the solver then serves all three. Rare paths use it, and so does WebAssembly, where
//! the size of the download matters more than a few predictable branches.

use super::box2d_3::{Version1, Version2};
use super::rapier::Rapier;
use super::rule::Rule;
use super::soft_engine::{Choices, Margins, SoftEngine};
use crate::flight::predict::contact::Contact;
use crate::flight::predict::part::Part;
use glam::{DQuat, DVec3};

pub(super) struct Any;

macro_rules! dispatch {
    ($rule:ident, $function:ident $(::<$dimensions:ident>)? ($($argument:ident),*)) => {
        match $rule {
            Rule::Box2d31 => Version1::$function$(::<$dimensions>)?($rule, $($argument),*),
            Rule::Box2d32 => Version2::$function$(::<$dimensions>)?($rule, $($argument),*),
            _ => Rapier::$function$(::<$dimensions>)?($rule, $($argument),*),
        }
    };
}

impl SoftEngine for Any {
    #[inline]
    fn choices(rule: Rule) -> Choices {
        dispatch!(rule, choices())
    }

    fn rebounds(rule: Rule, contact: &Contact, threshold: f64) -> bool {
        dispatch!(rule, rebounds(contact, threshold))
    }

    fn travel<const D: usize>(
        rule: Rule,
        moved: f64,
        turn: DQuat,
        by_speed: impl FnOnce() -> f64,
        radius: f64,
    ) -> f64 {
        dispatch!(rule, travel::<D>(moved, turn, by_speed, radius))
    }

    fn stop<const D: usize>(
        rule: Rule,
        part: &Part,
        chord: [DVec3; 2],
        radius: f64,
        slop: f64,
    ) -> Option<f64> {
        // The two versions of Box2D sweep alike.
        let stop = if rule == Rule::Rapier { Rapier::stop::<D> } else { Version2::stop::<D> };
        stop(rule, part, chord, radius, slop)
    }

    fn margins(rule: Rule, radius: f64, unit: f64) -> Margins {
        dispatch!(rule, margins(radius, unit))
    }

    fn ball_comes_first(rule: Rule, part: &Part, is_twin: bool) -> bool {
        dispatch!(rule, ball_comes_first(part, is_twin))
    }

    fn swing<const D: usize>(rule: Rule, turn: DQuat, part: &Part, radius: f64) -> f64 {
        dispatch!(rule, swing::<D>(turn, part, radius))
    }
}
