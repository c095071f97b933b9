//! When the broad phase of Rapier or Box2D 3.2 first pairs a slow ball with a surface.
//!
//! From then on the engine measures the gap again each time the ball has drifted by the speculative
//! distance. So that first step decides the gap at which the contact is found, and with it the step
//! of the bounce. A pair begins when the ball's fat box overlaps the surface's. The fat box is
//! moved only when the ball leaves it, so it has to be followed from the launch.

use super::any_engine::Any;
use super::distances::{DRIFT, LEAST_COSINE, TOUCHING};
use super::soft_engine::{Margins, SoftEngine, turned};
use super::step::Step;
use crate::common::shape::Bounds;
use crate::flight::predict::ball::{Ball, Turn};
use crate::flight::predict::part::Part;
use crate::flight::predict::planar::{flat, square};
use glam::{DQuat, DVec3};

/// The angle whose cosine is [`LEAST_COSINE`].
const MOST_TURN: f64 = 0.2;

/// Where the ball was when the engine last measured its gap to a still part, and how it has turned
/// since. `None` if the two are not yet a pair.
#[inline(never)]
pub(super) fn last_measured<const D: usize>(
    step: &Step,
    ball: &Ball,
    part: &Part,
) -> Option<(DVec3, DQuat)> {
    let (stepper, radius, now) = (step.dynamics.stepper, step.body.radius, step.index);
    let Margins { padding, slack: [slack, first_slack], fixed } =
        Any::margins(step.rule, radius, stepper.length_unit);
    // A stride that divides one of these distances is a tie, which the twin breaks the other way.
    let (tie, offset) = (ball.tie_breaker(), ball.state.position - (step.history)(now));
    let (slack, unit) = (slack * tie, stepper.length_unit);
    let at = |index: usize| flat::<D>((step.history)(index) + offset);
    let apart = |a: DVec3, b: DVec3| (a - b).abs().max_element();
    // A step this long moves the fat box and measures the gap, whatever came before.
    let long = (2.0 * (slack + padding[0] - padding[1]))
        .max(DRIFT * unit + hidden_drift::<Any>(step, ball, part));
    let (mut first, mut center) = (now, at(now));
    let mut previous = at(now.saturating_sub(1));
    while first > now.saturating_sub(Turn::MOST_STEPS) && apart(center, previous) <= long {
        first -= 1;
        (center, previous) = (previous, at(first.saturating_sub(1)));
    }

    let created = padding[0] + first_slack;
    let bounds = part
        .bounds()
        .map(|bounds| bounds.grown(radius + if part.dynamic { created } else { fixed }));
    let (mut middle, mut room) = (at(0), if first == 0 { created } else { f64::NEG_INFINITY });
    let (origin, ball_first) =
        (part.motion.pose.origin, Any::ball_comes_first(step.rule, part, ball.is_twin));
    let mut noted = ball.turns.iter().rposition(|turn| turn.steps <= first).unwrap_or(0);
    let free_steps = first.saturating_sub(ball.turns[noted].steps + 1);
    let mut spin = ball.turns[noted].spin * step.body.spin_over(free_steps).0;
    let (mut measured, mut most_drift) = (None::<(DVec3, DQuat)>, 0.0);
    // An undamped ball turns alike in every free step.
    let mut steady_turn = None;
    for index in first..now + 1 {
        let center = at(index);
        let (rotation, was_stopped) =
            match ball.turns[noted..].iter().take(2).position(|turn| turn.steps == index) {
                Some(ahead) => {
                    noted += ahead;
                    (spin, steady_turn) = (ball.turns[noted].spin, None);
                    (ball.turns[noted].rotation, ball.turns[noted].was_stopped)
                }
                None => {
                    let turn = steady_turn.unwrap_or_else(|| free_turn::<D>(step, &mut spin));
                    steady_turn = (step.body.spin_kept == 1.0).then_some(turn);
                    (turn, false)
                }
            };
        let moved = square::<D>(center - std::mem::replace(&mut previous, center)).sqrt();
        let is_swept = Any::travel::<D>(step.rule, moved, rotation, || 0.0, radius) > radius / 2.0;
        let tight = padding[usize::from(is_swept && !was_stopped && stepper.sweeps != Some(false))];
        if apart(center, middle) + tight > room {
            (middle, room) = (center, tight + slack);
        }
        let is_pair =
            bounds.is_none_or(|bounds| bounds.overlaps(&Bounds::point(middle).grown(room)));
        measured = measured.filter(|_| is_pair).and_then(|(then, turn)| {
            let turn = rotation * turn;
            // The drift is measured in the frame of the pair's first body.
            let seen = if ball_first { origin + turn * (then - origin) } else { then };
            let drift =
                square::<D>(seen - center).sqrt() + Any::swing::<D>(step.rule, turn, part, radius);
            (drift < most_drift * tie && 2.0 * turn.w * turn.w - 1.0 > LEAST_COSINE)
                .then_some((then, turn))
        });
        if is_pair && measured.is_none() {
            let touches = part.gap::<D>(center, step.span[0]).distance < TOUCHING * unit;
            most_drift = if touches { DRIFT } else { TOUCHING } * unit;
            measured = Some((center, DQuat::IDENTITY));
        }
    }
    measured
}

/// How much of a stride the ball's turn can hide, where drift is measured in the ball's frame.
#[inline]
pub(super) fn hidden_drift<S: SoftEngine>(step: &Step, ball: &Ball, part: &Part) -> f64 {
    if S::ball_comes_first(step.rule, part, ball.is_twin) { MOST_TURN * part.rounding } else { 0.0 }
}

/// How the ball turns in a free step, which also damps its spin.
fn free_turn<const D: usize>(step: &Step, spin: &mut DVec3) -> DQuat {
    let (stepper, kept) = (step.dynamics.stepper, step.body.spin_kept);
    let (early, late) = if Any::choices(step.rule).damps_last { (1.0, kept) } else { (kept, 1.0) };
    let turn = (0..stepper.substeps).fold(DQuat::IDENTITY, |turn, _| {
        *spin *= early;
        turned::<D>(turn, *spin * stepper.h)
    });
    *spin *= late;
    turn.normalize()
}
