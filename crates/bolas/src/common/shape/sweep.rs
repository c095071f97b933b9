//! The time of impact of a moving ball with a moving core, by conservative advancement.
//!
//! In the core's frame the distance to it is a convex function of the ball's centre. So from any
//! moment on, with `A` a bound on the centre's acceleration in that frame,
//!
//! ```text
//! gap(t) >= gap + rate t - A t² / 2
//! ```
//!
//! Stepping to the root of the right side never passes the contact, and closes on it as fast as
//! Newton's method. Nothing is sampled, so no speed or thinness lets a ball through.

use super::cavity::Cavity;
use super::closest::Closest;
use super::convex::Core;
use super::curve::Curve;
use super::motion::Motion;
use glam::DVec3;

/// The limit on iterations. It is enough for a graze, where each iteration only halves the
/// distance, and for many turns of a spinning obstacle.
const ROUNDS: usize = 400;

/// A core in the world. Curves and spans count their time from `epoch` on the motion's clock,
/// which keeps them precise however long the game has run.
#[derive(Clone, Copy)]
pub(crate) struct Moving<'a> {
    pub(crate) core: &'a Core,
    pub(crate) motion: &'a Motion,
    pub(crate) epoch: f64,
}

impl Moving<'_> {
    /// The closest-point query for a point in world space. The normal is in world space too.
    #[inline]
    pub(crate) fn closest(&self, point: DVec3, time: f64) -> Closest {
        let pose = self.motion.pose_at(self.epoch + time);
        let closest = self.core.closest(pose.local(point));
        Closest { normal: pose.turn(closest.normal), ..closest }
    }

    /// The first time in a span at which the centre is within `reach` of the core and approaching
    /// it, and the normal there. A ball that touches at the start and is moving away does not
    /// count.
    pub(crate) fn first_touch(
        &self,
        curve: &impl Curve,
        reach: f64,
        [start, end]: [f64; 2],
    ) -> Option<(f64, DVec3)> {
        let mut time = start;
        let mut approach: Option<DVec3> = None;
        let mut rounds = 0;
        while rounds < ROUNDS {
            let (point, velocity) = curve.at(time);
            let Closest { distance, mut normal, .. } = self.closest(point, time);
            let size = point.abs().max_element() + velocity.abs().max_element() * (end - start);
            let rounding = 1e-13 * (size + reach + self.motion.pose.origin.abs().max_element());
            if distance.abs() <= 16.0 * rounding {
                // A point on a sheet is on neither side of it: keep the side that it came from.
                normal = self.side(approach, normal, point, time, 64.0 * rounding);
            }
            let gap = distance - reach;
            let rate = normal.dot(velocity - self.motion.velocity_at(point, self.epoch + time));
            if gap <= rounding && rate < 0.0 {
                return Some((time, normal));
            }
            let key = self.motion.next_key(self.epoch + time) - self.epoch;
            let until = key.max(time + 1e-12 * (self.epoch.abs() + end.abs())).min(end);
            let bend = if self.motion.spin == DVec3::ZERO {
                curve.most_acceleration_along(-normal, [time, until])
            } else {
                self.most_acceleration(curve, time, until - time)
            };
            let mut clear = time_to_close(gap.max(0.0), rate, bend);
            if let Core::Cavity(cavity) = self.core {
                clear = self.time_in_cavity(cavity, curve, [time, until], [gap.max(0.0), rate]);
            }
            if gap <= rounding {
                // A ball that skims along the surface would take steps of zero length, so enforce a
                // minimum. Even that step must not take the centre through a sheet.
                let safe = if distance > 0.0 && reach > 0.0 {
                    (distance / bend).sqrt()
                } else {
                    f64::INFINITY
                };
                clear = clear.max(safe.min((end - start) / 64.0));
            }
            if time + clear <= until {
                time += clear;
                rounds += 1;
            } else if until < end {
                time = until;
            } else {
                return None;
            }
            approach = Some(normal);
        }
        None
    }

    /// A time for which a ball stays clear of a cavity. Its wall curves toward the ball, which adds
    /// to the acceleration. Near its middle that has no bound, but the ball's speed has one.
    #[cold]
    fn time_in_cavity(
        &self,
        cavity: &Cavity,
        curve: &impl Curve,
        [time, until]: [f64; 2],
        [gap, rate]: [f64; 2],
    ) -> f64 {
        let (point, velocity) = curve.at(time);
        let speed = (velocity - self.motion.velocity_at(point, self.epoch + time)).length();
        let own = self.most_acceleration(curve, time, until - time);
        let curvature = cavity.curvature_at(self.motion.pose_at(self.epoch + time).local(point));
        time_to_close(gap, -speed, own).max(time_to_close(
            gap,
            rate,
            own + speed * speed * curvature,
        ))
    }

    /// The normal at a point that is on the core to within rounding. `came` is the normal of the
    /// previous iteration, if there was one.
    #[cold]
    fn side(&self, came: Option<DVec3>, found: DVec3, at: DVec3, time: f64, back: f64) -> DVec3 {
        match came {
            // A spinning core has turned since that iteration, so query again from just outside.
            Some(came) if self.motion.spin != DVec3::ZERO => {
                self.closest(at + came * back, time).normal
            }
            Some(came) => came,
            None => found,
        }
    }

    /// Bounds the centre's acceleration in a spinning core's frame: its own, Coriolis and
    /// centrifugal.
    #[inline]
    fn most_acceleration(&self, curve: &impl Curve, time: f64, ahead: f64) -> f64 {
        let own = curve.most_acceleration();

        let (point, velocity) = curve.at(time);
        let (pivot, pivot_velocity) = self.motion.pivot_at(self.epoch + time);
        let speed = (velocity - pivot_velocity).length() + own * ahead;
        let radius = (point - pivot).length() + speed * ahead;
        let spin = self.motion.spin.length();
        own + 2.0 * spin * speed + spin * spin * radius
    }
}

/// The positive root of `gap + rate t - bend t² / 2`, or infinity.
#[inline]
fn time_to_close(gap: f64, rate: f64, bend: f64) -> f64 {
    if bend == 0.0 {
        return if rate < 0.0 { gap / -rate } else { f64::INFINITY };
    }
    let root = (rate * rate + 2.0 * bend * gap).sqrt();
    if rate < 0.0 { 2.0 * gap / (root - rate) } else { (root + rate) / bend }
}
