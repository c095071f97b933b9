//! Calls the code of each engine's rule. A new rule is added here and in [`Rule`].

use super::any_engine::Any;
use super::pair::{Pair, Side};
use super::rule::{IS_COMPLETE, Rule};
use super::step::{Step, Tuning};
use super::{
    arcade, box2d_2, box2d_3, chipmunk, godot, godot_script, ideal, jolt, matter, rapier,
    soft_pair, soft_step,
};
use crate::flight::engine::Stepper;
use crate::flight::predict::ball::Ball;
use crate::flight::predict::body::MassProperties;
use crate::flight::predict::event::ContactEvent;
use crate::flight::predict::nearby::Nearby;

impl Rule {
    /// Moves the ball through a step, and lists the surfaces that pushed on it.
    #[inline(always)]
    pub(in crate::flight::predict) fn step<const D: usize>(
        self,
        step: &Step,
        ball: &mut Ball,
        nearby: &mut Nearby<D>,
        events: &mut Vec<ContactEvent>,
    ) {
        match self {
            Self::Box2d24 => box2d_2::step(step, ball, nearby, events),
            #[cfg(target_family = "wasm")]
            Self::Box2d31 | Self::Box2d32 | Self::Rapier => {
                soft_step::step::<Any, D>(step, ball, nearby, events)
            }
            #[cfg(not(target_family = "wasm"))]
            Self::Box2d31 => soft_step::step::<box2d_3::Version1, D>(step, ball, nearby, events),
            #[cfg(not(target_family = "wasm"))]
            Self::Box2d32 => soft_step::step::<box2d_3::Version2, D>(step, ball, nearby, events),
            #[cfg(not(target_family = "wasm"))]
            Self::Rapier => soft_step::step::<rapier::Rapier, D>(step, ball, nearby, events),
            Self::Chipmunk => chipmunk::step(step, ball, nearby, events),
            Self::Godot if IS_COMPLETE => godot::step(step, ball, nearby, events),
            // These tests of `D` keep each rule out of the dimension that never chooses it.
            Self::Jolt if D == 3 => jolt::step(step, ball, nearby, events),
            Self::GodotScript if D == 2 && IS_COMPLETE => {
                godot_script::step(step, ball, nearby, events)
            }
            Self::Matter if D == 2 => matter::step(step, ball, nearby, events),
            Self::Arcade if D == 2 => arcade::step(step, ball, nearby, events),
            _ => ideal::step(step, ball, nearby, events),
        }
    }

    /// Whether [`Self::step_pair`] knows the rule. It takes one step of Box2D 2 at a time.
    pub(in crate::flight::predict) fn has_pairs<const D: usize>(self, stepper: &Stepper) -> bool {
        match self {
            Self::Rapier => true,
            Self::Box2d31 | Self::Box2d32 => D == 2,
            _ => D == 2 && self == Self::Box2d24 && stepper.substeps == 1,
        }
    }

    /// Moves two balls through a step if they are near enough to affect each other, and says
    /// whether it has.
    pub(in crate::flight::predict) fn step_pair<const D: usize>(
        self,
        sides: &mut [Side<D>; 2],
        pair: &mut Pair,
    ) -> bool {
        match self {
            Self::Box2d24 if D == 2 => box2d_2::step_pair(sides, pair),
            _ => soft_pair::step::<Any, D>(sides, pair),
        }
    }

    pub(in crate::flight::predict) fn tuning(
        self,
        body: &MassProperties,
        stepper: &Stepper,
    ) -> Tuning {
        let springs = match self {
            Self::Rapier => rapier::springs(stepper),
            _ => box2d_3::springs(stepper),
        };
        Tuning { per_h: 1.0 / stepper.h, most_spin: self.most_spin(body, stepper.dt), springs }
    }
}
