//! The choices that an engine makes within the [soft step](super::soft_step), and its contact
//! spring.

use super::rule::Rule;
use crate::flight::engine::Stepper;
use crate::flight::predict::contact::Contact;
use crate::flight::predict::part::Part;
use glam::{DQuat, DVec3};
use std::f64::consts::TAU;

const DAMPING_RATIO: f64 = 10.0;
/// The fastest that a spring pushes an overlap out.
pub(super) const PUSH_SPEED: f64 = 3.0;

/// The choices that are a yes or a no.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    /// Whether old contact geometry is reused.
    pub(super) recycles: bool,
    /// Whether all the pieces of a chain or mesh are reused together.
    pub(super) recycles_whole: bool,
    /// Whether a recycled contact is anchored on the two surfaces, rather than halfway between
    /// them.
    pub(super) anchors_on_surfaces: bool,
    pub(super) smooth_chains: bool,
    /// Whether the newest contact is solved first, rather than last.
    pub(super) newest_first: bool,
    /// Whether speeds are capped before the first solve, and friction acts in both.
    pub(super) early_cap_and_friction: bool,
    /// Whether damping acts once at the end, rather than in every sub-step.
    pub(super) damps_last: bool,
}

/// The differences between the engines that use the soft step. Each function takes the rule, which
/// only [`Any`](super::any_engine::Any) reads.
pub(super) trait SoftEngine {
    fn choices(rule: Rule) -> Choices;
    fn rebounds(rule: Rule, contact: &Contact, threshold: f64) -> bool;
    /// The engine's estimate of how far the ball's rim has moved, which decides whether it sweeps
    /// the ball.
    fn travel<const D: usize>(
        rule: Rule,
        moved: f64,
        turn: DQuat,
        by_speed: impl FnOnce() -> f64,
        radius: f64,
    ) -> f64;
    /// The fraction of the chord at which a fast ball is stopped by a part.
    fn stop<const D: usize>(
        rule: Rule,
        part: &Part,
        chord: [DVec3; 2],
        radius: f64,
        slop: f64,
    ) -> Option<f64>;
    fn margins(rule: Rule, radius: f64, unit: f64) -> Margins;
    /// Whether the ball is the first body of the pair. `is_twin` asks for the less likely answer.
    fn ball_comes_first(rule: Rule, part: &Part, is_twin: bool) -> bool;
    /// The drift that the engine adds for a relative rotation, when it decides whether to recycle a
    /// contact.
    fn swing<const D: usize>(rule: Rule, turn: DQuat, part: &Part, radius: f64) -> f64;
}

/// How much larger than their shapes an engine's boxes are.
pub(super) struct Margins {
    /// The margin of a body's tight box: in most steps, and in one in which it is swept.
    pub(super) padding: [f64; 2],
    /// What its fat box has beyond that: when it is moved, and when the body is created.
    pub(super) slack: [f64; 2],
    /// The whole margin of a static body.
    pub(super) fixed: f64,
}

/// A soft constraint: a stiff, heavily damped spring, integrated implicitly.
#[derive(Clone, Copy)]
pub(super) struct Spring {
    /// The fraction of an overlap that it aims to remove each second.
    pub(super) rate: f64,
    /// The fraction of the rigid impulse that it gives.
    pub(super) softness: f64,
    pub(super) fastest: f64,
}

impl Spring {
    /// The springs against still and against moving surfaces, with these frequencies in hertz. The
    /// flag says whether [`PUSH_SPEED`] limits the push after softening, rather than before.
    pub(super) fn pair(
        stepper: &Stepper,
        frequencies: [f64; 2],
        limits_softened_push: bool,
    ) -> [Self; 2] {
        frequencies.map(|frequency| {
            let (h, omega) = (stepper.h, TAU * frequency);
            let resistance = 2.0 * DAMPING_RATIO + h * omega;
            let stiffness = h * omega * resistance;
            let softness = stiffness / (1.0 + stiffness);
            let fastest = PUSH_SPEED * stepper.length_unit
                / if limits_softened_push { softness } else { 1.0 };
            Self { rate: omega / resistance, softness, fastest }
        })
    }
}

/// Integrates a rotation as the engines do, by a linear step and then normalising. That turns by
/// `atan(angle)` in 2D, where they store a sine and a cosine, and by `2 atan(angle / 2)` in 3D.
#[inline]
pub(super) fn turned<const D: usize>(turn: DQuat, angle: DVec3) -> DQuat {
    if D == 2 {
        let half = angle.z / (1.0 + (1.0 + angle.z * angle.z).sqrt());
        return DQuat::from_xyzw(0.0, 0.0, turn.z + turn.w * half, turn.w - turn.z * half);
    }
    DQuat::from_xyzw(angle.x / 2.0, angle.y / 2.0, angle.z / 2.0, 1.0) * turn
}
