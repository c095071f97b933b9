//! Free flight under gravity alone, where most steps of most shots are spent.
//!
//! The ball follows the engine's linear map, with no sub-steps. The twin covers a whole stretch of
//! steps at once, by the closed form.

use super::nearby::Nearby;
use super::planar::{axes, flat, square};
use super::rules::Rule;
use super::separation::{BATCH, StepBatch};
use super::trajectory::Trajectory;
use crate::common::math::{Real, to_dvec};
use crate::common::shape::Bounds;
use crate::flight::engine::{State, Stepper};
use crate::flight::free::Dynamics;
use glam::DVec3;
use std::ops::Range;

pub(super) struct Ballistic<'a> {
    stepper: &'a Stepper,
    rule: Rule,
    /// What gravity adds to the position and to the velocity in a step.
    fall: DVec3,
    gain: DVec3,
    /// The most that gravity adds to the speed in a step.
    gained: f64,
    /// The linear map is valid below this squared speed.
    fastest: f64,
    /// Below this squared speed, the map is valid for a whole batch of steps.
    batch_fastest: f64,
    /// Below this squared distance per step, the ball may be falling asleep.
    slowest: f64,
    /// Below this squared distance per step, the engine tracks surfaces from further away, so the
    /// wider margin applies.
    fast: f64,
}

impl<'a> Ballistic<'a> {
    /// The most steps in one stretch. The twin's rounding error is estimated from the two ends of a
    /// stretch, so stretches must be short.
    pub(super) const MOST_STEPS: usize = 48;

    /// `None` if anything but gravity acts.
    pub(super) fn new(dynamics: &Dynamics<'a>, rule: Rule, sleep_stride: f64) -> Option<Self> {
        let (stepper, gravity) = (dynamics.stepper, dynamics.stepper.gravity);
        let gained = gravity.length() * stepper.dt;
        let (fastest, batch_fastest) =
            (stepper.linear_below - gained, stepper.linear_below - gained * BATCH as f64);
        let fast = Rule::slow_stride(stepper.length_unit).max(sleep_stride);
        (dynamics.is_uniform() && batch_fastest > 0.0).then(|| Self {
            stepper,
            rule,
            fall: gravity * stepper.map.pa,
            gain: gravity * stepper.map.va,
            gained,
            fastest: fastest * fastest,
            batch_fastest: batch_fastest * batch_fastest,
            slowest: sleep_stride * sleep_stride,
            fast: fast * fast,
        })
    }

    /// How far a step moves a ball that begins it with this velocity.
    #[inline(always)]
    fn stride<const D: usize>(&self, velocity: DVec3) -> DVec3 {
        flat::<D>(velocity * self.stepper.map.pv + self.fall)
    }

    /// Whether the map is valid for a step that begins with this velocity.
    #[inline(always)]
    pub(super) fn holds_for<const D: usize>(&self, velocity: DVec3) -> bool {
        square::<D>(velocity) < self.fastest
    }

    /// One free step.
    #[inline(always)]
    pub(super) fn step<const D: usize>(&self, from: State) -> State {
        State {
            position: flat::<D>(from.position + self.stride::<D>(from.velocity)),
            velocity: flat::<D>(from.velocity * self.stepper.map.vv + self.gain),
        }
    }

    /// Adds steps to the path for as long as neither the ball, nor a twin within `twin_margin` of
    /// it, can touch anything. Returns the first step that was not taken, and whether that is
    /// because something is near. A step that is shorter than `unswept_stride` may end anywhere.
    #[inline(never)]
    pub(super) fn fly<T: Real, const D: usize>(
        &self,
        ball: &mut State,
        steps: Range<usize>,
        [twin_margin, unswept_stride]: [f64; 2],
        nearby: &mut Nearby<D>,
        path: &mut Trajectory<T, D>,
    ) -> (usize, bool) {
        let (dt, unit, map) = (self.stepper.dt, self.stepper.length_unit, self.stepper.map);
        // Damping only straightens a path, so the first step's bulge is a bound for all the steps.
        let bulge = self.rule.bulge(ball.velocity * (map.vv - 1.0) + self.gain, dt);
        let [fast, slow] = self.rule.margins();
        let margins = [fast * unit + twin_margin + bulge, slow * unit + twin_margin + bulge];
        let mut step = steps.start;
        while step < steps.end && square::<D>(ball.velocity) < self.batch_fastest {
            let (mut position, mut velocity) = (ball.position, ball.velocity);
            let (mut points, mut velocities) = ([[0.0; D]; BATCH + 1], [[0.0; D]; BATCH]);
            let mut bounds = Bounds::point(flat::<D>(position));
            points[0] = axes(position);
            for (point, after) in points[1..].iter_mut().zip(&mut velocities) {
                let stride = self.stride::<D>(velocity);
                (position, velocity) =
                    (flat::<D>(position + stride), flat::<D>(velocity * map.vv + self.gain));
                (*point, *after) = (axes(position), axes(velocity));
                (bounds.min, bounds.max) =
                    (flat::<D>(bounds.min.min(position)), flat::<D>(bounds.max.max(position)));
            }
            // On each axis the stride only grows or only shrinks, so no stride is shorter than this.
            let ends = Bounds::between(self.stride::<D>(ball.velocity), self.stride::<D>(velocity));
            let least = square::<D>(ends.min.max(-ends.max).max(DVec3::ZERO));
            let mut batch =
                StepBatch { step, points: &points, bounds, margins: [margins[0]; BATCH] };
            let mut wanted = BATCH.min(steps.end - step);
            if least < self.fast {
                let strides: [f64; BATCH] = std::array::from_fn(|index| {
                    let before = index.checked_sub(1).map(|last| to_dvec(velocities[last]));
                    square::<D>(self.stride::<D>(before.unwrap_or(ball.velocity)))
                });
                batch.margins = strides.map(|stride| margins[usize::from(stride < self.fast)]);
                wanted =
                    strides[..wanted].iter().take_while(|&&stride| stride >= self.slowest).count();
            }
            let widest = margins[usize::from(least < self.fast)];
            let clear = nearby.clear_steps(&batch, wanted, widest);
            let is_near = clear < wanted;
            // The next step begins where a clear one has ended.
            let is_unswept =
                is_near && clear > 0 && batch.margins[clear] <= batch.margins[clear - 1] && {
                    let speed = square::<D>(to_dvec(velocities[clear - 1])).sqrt();
                    (speed + self.gained) * dt < unswept_stride
                };
            let taken = clear + usize::from(is_unswept);
            let [_, positions @ ..] = &points;
            path.push_some::<BATCH>(positions, &velocities, taken);
            if taken > 0 {
                *ball = State {
                    position: batch.point(taken),
                    velocity: to_dvec(velocities[taken - 1]),
                };
            }
            step += taken;
            if clear < BATCH {
                return (step, is_near);
            }
        }
        (step, false)
    }
}
