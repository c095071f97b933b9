//! When the broad phase of Rapier or Box2D 3.2 first pairs a slow ball with a surface.
//!
//! From then on the engine measures the gap again each time the ball has drifted by the speculative
//! distance. So that first step decides the gap at which the contact is found, and with it the step
//! of the bounce. A pair begins when the ball's fat box overlaps the surface's. The fat box is
//! moved only when the ball leaves it, so it has to be followed from the launch.

use super::any_engine::Any;
use super::distances::{LEAST_COSINE, TOUCHING};
use super::soft_engine::{Margins, SoftEngine, turned};
use super::step::Step;
use crate::common::shape::Bounds;
use crate::flight::predict::ball::Ball;
use crate::flight::predict::part::Part;
use glam::{DQuat, DVec3};

/// No more steps than this are replayed, so that a long, slow path does not take quadratic time.
const MOST_STEPS: usize = 2048;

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
    let (slack, most_drift) = (slack * tie, TOUCHING * stepper.length_unit * tie);
    let at = |index: usize| (step.history)(index) + offset;
    let apart = |a: DVec3, b: DVec3| (a - b).abs().max_element();
    // A step this long moves the fat box and measures the gap, whatever came before.
    let long = (2.0 * (slack + padding[0] - padding[1])).max(most_drift);
    let is_start = |&index: &usize| index == 0 || apart(at(index), at(index - 1)) > long;
    let earliest = now.saturating_sub(MOST_STEPS);
    let first = (earliest..=now).rev().find(is_start).unwrap_or(earliest);

    let created = padding[0] + first_slack;
    let bounds = part
        .bounds()
        .map(|bounds| bounds.grown(radius + if part.dynamic { created } else { fixed }));
    let (spin, rim) = (ball.spin * stepper.h, ball.spin.length() * stepper.dt * radius);
    let (mut middle, mut room) = (at(0), if first == 0 { created } else { f64::NEG_INFINITY });
    let (origin, ball_first) =
        (part.motion.pose.origin, Any::ball_comes_first(step.rule, part, ball.is_twin));
    let mut measured: Option<(DVec3, DQuat)> = None;
    for index in first..=now {
        let center = at(index);
        let lack = radius / 2.0 - center.distance(at(index.saturating_sub(1)));
        // Spin counts toward a sweep, but only the present spin is known, so the twin doubts it.
        let is_swept = index > 0 && (lack < 0.0 || rim > 0.0 && (rim > lack) != ball.is_twin);
        let tight = padding[usize::from(is_swept)];
        if apart(center, middle) + tight > room {
            (middle, room) = (center, tight + slack);
        }
        let is_pair =
            bounds.is_none_or(|bounds| bounds.overlaps(&Bounds::point(middle).grown(room)));
        let kept = measured.and_then(|(then, turn)| {
            let turn =
                (0..stepper.substeps).fold(turn, |turn, _| turned::<D>(turn, spin)).normalize();
            // The drift is measured in the frame of the pair's first body.
            let seen = if ball_first { origin + turn * (then - origin) } else { then };
            let drift = seen.distance(center) + Any::swing::<D>(step.rule, turn, part, radius);
            (drift < most_drift && 2.0 * turn.w * turn.w - 1.0 > LEAST_COSINE)
                .then_some((then, turn))
        });
        measured = is_pair.then(|| kept.unwrap_or((center, DQuat::IDENTITY)));
    }
    measured
}
