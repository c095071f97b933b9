//! Constraints on single particles: joints, ties to bodies and mouse joints.

use super::angular::AngularState;
use super::points::Points;
use super::substep::Substep;
use crate::common::arena::Key;
use crate::soft::solver::laws::{MOUSE_JOINT_RATE, spring_target};
use glam::{DMat3, DVec3, Vec3};

/// A mouse joint moves its particle by at most this fraction of an edge in a sub-step, so that the
/// lines can follow.
const MAX_MOUSE_CORRECTION: f32 = 0.06;

#[derive(Clone, Copy, Debug)]
pub(super) enum Attachment {
    /// A point, and the offset from it at the start and the end of the step.
    Point(usize, [Vec3; 2]),
    /// A body's index in `angular_states`, and a place in that body's frame.
    Body(usize, DVec3),
    /// A mouse joint's target in world space, and its force limit.
    Mouse(DVec3, f32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Joint {
    /// `None` for the clamp on a stiff rope's end.
    pub(super) link: Option<Key>,
    pub(super) point: usize,
    pub(super) attachment: Attachment,
    pub(super) compliance: f32,
    /// The shortest usual edge at either end.
    pub(super) size: f32,
    /// The sum of the magnitudes of its impulses so far.
    pub(super) load: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Joints {
    pub(super) list: Vec<Joint>,
    pub(super) angular_states: Vec<AngularState>,
}

impl Joints {
    pub(super) fn predict(&mut self, now: &Substep<'_>) {
        for angular in &mut self.angular_states {
            let inertia =
                angular.inertia.max(DVec3::splat(4.0 * std::mem::take(&mut angular.leverage)));
            let axes = DMat3::from_quat(angular.start);
            angular.inverse_inertia =
                axes * DMat3::from_diagonal(inertia.recip()) * axes.transpose();
            angular.turn = angular.spin * f64::from(now.h);
        }
    }

    /// This runs before the stretch constraints, so that a mouse joint cannot leave the lines
    /// stretched.
    pub(super) fn solve_mouse_joints(&mut self, points: &mut Points, now: &Substep<'_>) {
        for joint in &mut self.list {
            let (Attachment::Mouse(target, strength), inverse_mass) =
                (joint.attachment, points.inverse_mass(joint.point))
            else {
                continue;
            };
            let rate = MOUSE_JOINT_RATE * now.h / now.environment.dt;
            let acceleration = f64::from(strength) / f64::from(points.total_mass * points.unit);
            let target =
                spring_target(points.place_before(joint.point), target, acceleration, now.h.into());
            let apart = (target - points.place(joint.point)).as_vec3();
            let most = (strength * now.impulse_per_newton)
                .min(MAX_MOUSE_CORRECTION * joint.size / inverse_mass);
            let impulse = apart / (inverse_mass + (points.total_mass * rate * rate).recip());
            let impulse = impulse.clamp_length_max(most);
            points.push_with_mass_scaling(joint.point, impulse, joint.size);
            joint.load += impulse.length();
        }
    }

    pub(super) fn solve(&mut self, points: &mut Points, now: &Substep<'_>) {
        for joint in &mut self.list {
            let (at, soft) = (joint.point, joint.compliance / now.impulse_per_newton);
            let (other, impulse) = match joint.attachment {
                Attachment::Mouse(..) => continue,
                Attachment::Point(other, [from, to]) => {
                    let apart = (points.place(other) - points.place(at)).as_vec3();
                    let inverse_mass = points.inverse_mass(at) + points.inverse_mass(other);
                    let apart = apart + from.lerp(to, now.fractions[1]);
                    (
                        other,
                        if inverse_mass > 0.0 { apart / (inverse_mass + soft) } else { Vec3::ZERO },
                    )
                }
                Attachment::Body(angular, offset) => {
                    let angular = &mut self.angular_states[angular];
                    let arm = angular.rotation() * offset;
                    let inverse_mass = f64::from(
                        points.inverse_mass(at) + points.inverse_mass(angular.point) + soft,
                    );
                    let [x, y, z] =
                        DVec3::AXES.map(|axis| axis * inverse_mass + angular.response(arm, axis));
                    let apart = points.place(angular.point) + arm - points.place(at);
                    let impulse = DMat3::from_cols(x, y, z).inverse() * apart;
                    angular.apply_impulse(arm, -impulse);
                    angular.leverage += impulse.length() * arm.length();
                    (angular.point, impulse.as_vec3())
                }
            };
            for (end, impulse) in [(at, impulse), (other, -impulse)] {
                points.push_with_mass_scaling(end, impulse, joint.size);
            }
            joint.load += impulse.length();
        }
    }

    pub(super) fn advance(&mut self, now: &Substep<'_>) {
        for angular in &mut self.angular_states {
            (angular.start, angular.spin) =
                (angular.rotation().normalize(), angular.turn / f64::from(now.h));
            angular.turned += std::mem::take(&mut angular.turn);
        }
    }
}
