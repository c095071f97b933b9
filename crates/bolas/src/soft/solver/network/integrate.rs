//! Time integration: the prediction that starts a sub-step, and the update that ends it.

use super::substep::Substep;
use super::workspace::Network;
use crate::soft::model::{RawAccess, Store};
use crate::soft::solver::laws::pose_spring;
use glam::DVec3;

impl Network {
    /// Predicts the unconstrained motion, by the same formula as the chain solver's `predict`.
    pub(super) fn predict(&mut self, store: &Store, now: &Substep<'_>, air_has_acted: bool) {
        let Substep { h, b, .. } = *now;
        debug_assert!(self.start.len() == self.points.len() && self.end.len() == self.points.len());
        self.rods.predict(h as f32, b as f32);
        std::mem::swap(&mut self.start, &mut self.end);
        for member in &self.members {
            let (material, rope) = (store.part(member.part).material, member.rope(store));
            let (pose_stiffness, pose_damping) = rope.map_or((0.0, 0.0), pose_spring);
            for (index, at) in member.range().enumerate() {
                let (point, start) = (&mut self.points[at], self.start[at]);
                let coast = point.kinematics.coast(h, b);
                let velocity = point.kinematics.extrapolated(h, b);
                self.end[at] = start + coast + velocity * b;
                let forcing = match rope {
                    Some(rope) => now.environment.forcing_on(
                        rope,
                        index,
                        [start, self.end[at]],
                        now.fractions[1],
                    ),
                    None => now
                        .environment
                        .forcing_at(self.end[at], now.fractions[1])
                        .driven(store, member.part),
                };
                let (acceleration, air) = (forcing.acceleration.as_dvec3(), forcing.air.as_dvec3());
                let rate =
                    f64::from(material.damping) + f64::from(material.drag) * velocity.distance(air);
                let rate = if air_has_acted { 0.0 } else { rate };
                let slowing = 1.0 + b * (rate + f64::from(pose_damping));
                let whole = slowing + b * b * f64::from(pose_stiffness);
                let pushed = velocity + (acceleration + air * rate) * b;
                point.free = start + (coast * slowing + pushed * b) / whole;
                point.stiffness = point.mass * whole / (b * b);
            }
        }
        for angular in &mut self.angular_states {
            angular.free =
                angular.kinematics.coast(h, b) + angular.kinematics.extrapolated(h, b) * b;
            angular.turn = angular.free;
            angular.stiffness =
                store.body(angular.body).tensor(angular.rotation()) * (b * b).recip();
        }
    }

    /// The second-order formula would rebound from a jolt, so after one velocities are first-order.
    pub(super) fn advance(&mut self, now: &Substep<'_>, is_jolted: bool) {
        let Substep { h, b, .. } = *now;
        for (at, point) in self.points.iter_mut().enumerate() {
            if point.pinned {
                let weight = now.environment.gravity.as_dvec3() * point.mass;
                point.pin_impulse += (self.system.reaction(at) + weight) * h;
            } else {
                point.kinematics.advance(self.end[at] - self.start[at], h, b);
                if is_jolted {
                    point.kinematics.velocity = point.kinematics.mean_velocity;
                }
            }
        }
        for angular in &mut self.angular_states {
            angular.kinematics.advance(angular.turn, h, b);
            (angular.start, angular.turned) =
                (angular.rotation().normalize(), angular.turned + angular.turn);
            angular.turn = DVec3::ZERO;
        }
        self.rods.advance(&|point| (self.end[point + 1] - self.end[point]).as_vec3());
        self.bars.iter_mut().for_each(|bar| bar.load += bar.tension * h);
        self.joints.iter_mut().for_each(|joint| joint.load += joint.tension * h);
    }
}
