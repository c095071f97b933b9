//! The commonest aim, made quick: both arcs at a given speed, with target and shooter at rest.
//!
//! `F(n) = |sight|² - (barrel + pv speed)² - offset²` has at most two roots here, because it is
//! convex in the fall `pa`. Each is found from the textbook's answer by jumping to the root of
//! `F`'s quadratic model, and at last solved exactly on its step's chord.

use super::linear::{Linear, Pace};
use glam::DVec3;

impl Linear<'_> {
    /// The times of the low and the high arc. `None` leaves the question to the general scan.
    #[inline]
    pub(super) fn both_arcs(&self, speed: f64) -> Option<[Pace; 2]> {
        let problem = self.problem;
        let at_rest =
            problem.target_velocity == DVec3::ZERO && problem.shooter_velocity == DVec3::ZERO;
        if !at_rest || !problem.target_is_steady() || problem.muzzle_offset.x < 0.0 {
            return None;
        }
        // In a vacuum, t² solves g² t⁴ / 4 - (speed² + d·g) t² + d² = 0.
        let (offset, pull) = (problem.to - problem.from, self.gravity.length_squared());
        let middle = speed * speed + offset.dot(self.gravity);
        let sum = middle + (middle * middle - pull * offset.length_squared()).sqrt();
        let squares = [2.0 * offset.length_squared() / sum, 2.0 * sum / pull];
        let [low, high] = squares.map(|square| square.sqrt() / problem.dt);
        if !(low > 1e-3 && high < 1e9) {
            return None;
        }
        // Damping delays the low arc, and brings the high one down sooner.
        let rate = self.series.rate;
        let low = self.arc(speed, low * (1.0 + 0.5 * rate * low), -1.0)?;
        let high = self.arc(speed, high * (6.0 + rate * high) / (6.0 + 2.0 * rate * high), 1.0)?;
        // Near the edge of range, the corners between chords can add roots.
        (high.steps - low.steps > 4.0).then_some([low, high])
    }

    /// The root near `steps` at which `F`'s slope has the sign of `side`.
    #[inline]
    fn arc(&self, speed: f64, mut steps: f64, side: f64) -> Option<Pace> {
        let (problem, step) = (self.problem, &self.series.step);
        let smooth = problem.motion.stepper.is_continuous();
        let (toward, offset) = (problem.to - problem.from, problem.muzzle_offset);
        let pull = self.gravity.length_squared();
        let root = |value: f64, half_slope: f64, half_curve: f64| {
            let spread = side * (half_slope * half_slope - value * half_curve).max(0.0).sqrt();
            if half_slope * side > 0.0 {
                -value / (half_slope + spread)
            } else {
                (spread - half_slope) / half_curve
            }
        };
        for _ in 0..12 {
            if !(steps > 0.0 && steps < 1e9) {
                return None;
            }
            let pace = self.pace(if smooth { steps } else { f64::from(steps as u32) });
            let sight = toward - self.gravity * pace.map.pa;
            let reach = offset.x + speed * pace.map.pv;
            let value =
                sight.length_squared() - reach * reach - offset.y * offset.y - offset.z * offset.z;
            let (by_fall, by_reach) = (-sight.dot(self.gravity), -reach * speed);
            let half_slope = by_fall * pace.pa_slope + by_reach * pace.pv_slope;
            let straight = pull * pace.pa_slope * pace.pa_slope
                - speed * speed * pace.pv_slope * pace.pv_slope;
            let bend = (by_fall * step.va - by_reach * (1.0 - step.vv)) * pace.pv_slope;
            let chord_lag = if smooth { 0.0 } else { 0.5 * bend };
            let mut jump = root(value, half_slope - chord_lag, straight + bend);
            let arrived = if smooth {
                jump.abs() < 1e-6 * steps.min(100.0)
            } else if (-0.01..1.01).contains(&jump) {
                jump = root(value, half_slope, straight);
                (0.0..=1.0).contains(&jump)
            } else {
                false
            };
            if arrived {
                return Some(pace.extended(jump));
            }
            steps = pace.steps + jump;
        }
        None
    }
}
