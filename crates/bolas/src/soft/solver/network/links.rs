//! The forces of sticks, segments and joints.

use super::state::{AngularState, Attachment, Joint};
use super::substep::Substep;
use super::system::{Spring, outer};
use super::workspace::Network;
use crate::soft::solver::laws::{
    COMPRESSION_STIFFENING, MEAN_STRAIN, MOUSE_JOINT_RATE, WORST_STRAIN, spring_target,
};
use glam::{DMat3, DVec3};

impl Network {
    /// A bar of direction `n`, length `l` and tension `t` has the stiffness
    /// `n nᵀ / compliance + (t / l)(I - n nᵀ)`. The second term is its geometric stiffness.
    pub(super) fn add_bars(&mut self, now: &Substep<'_>) {
        for index in 0..self.bars.len() {
            let flows = self.flow_gradient(&self.bars[index]);
            let bar = &mut self.bars[index];
            let [a, b] = bar.ends;
            if self.points[a].pinned && self.points[b].pinned {
                continue;
            }
            let span = self.end[b] - self.end[a];
            // Coincident particles part along x.
            let (direction, length) = span.normalize_and_length();
            bar.direction = direction;
            if bar.is_slack() {
                continue;
            }
            let rest = bar.free_length();
            let mut along = (bar.compliance + now.rigid).recip();
            if let Some([first, second]) = flows {
                let gradient = [(a, -direction), (b, direction), first, second];
                self.system.add_scalar(&gradient, std::mem::take(&mut along), length - rest);
            }
            let stiffening = bar.tension.max(-bar.tension * f64::from(COMPRESSION_STIFFENING));
            let mut across = stiffening / length.max(rest);
            let mut force = direction * ((rest - length) * along);
            let stiffness = outer(direction, along - across);
            if bar.viscosity > 0.0 {
                let coasted =
                    |at: usize| self.start[at] + self.points[at].kinematics.coast(now.h, now.b);
                across += bar.viscosity / now.b;
                force -= (span - (coasted(b) - coasted(a))) * (bar.viscosity / now.b);
            }
            let stiffness = stiffness + DMat3::from_diagonal(DVec3::splat(across));
            self.system.add(
                &Spring { points: &[(a, -1.0), (b, 1.0)], arm: None },
                stiffness,
                force,
            );
        }
    }

    /// Takes each bar's new tension from the linear system. Returns whether lengths are still off.
    pub(super) fn read_bars(&mut self, now: &Substep<'_>) -> bool {
        let (mut worst, mut sum) = (0.0_f64, 0.0);
        for bar in &mut self.bars {
            let [a, b] = bar.ends;
            if self.points[a].pinned && self.points[b].pinned || bar.is_slack() {
                bar.tension = 0.0;
                continue;
            }
            let span = self.end[b] - self.end[a];
            let (rest, length) = (bar.free_length(), bar.direction.dot(span));
            bar.tension = (length - rest) / (bar.compliance + now.rigid);
            let strain = (span.length() - length) / rest.abs();
            (worst, sum) = (worst.max(strain), sum + strain);
        }
        worst > f64::from(WORST_STRAIN) || sum > f64::from(MEAN_STRAIN) * self.bars.len() as f64
    }

    /// Where a joint's point should be, and the arm to there from a body's centre.
    fn place_of(&self, joint: &Joint, now: &Substep<'_>) -> (DVec3, DVec3) {
        match joint.attachment {
            Attachment::Point(other, [from, to]) => {
                (self.end[other] + from.lerp(to, now.fractions[1]), DVec3::ZERO)
            }
            Attachment::Mouse(target, strength) => (
                spring_target(self.start[joint.point], target, strength / self.masses[0], now.h),
                DVec3::ZERO,
            ),
            Attachment::Body(angular, offset) => {
                let arm = self.angular_states[angular].rotation() * offset;
                (self.end[self.angular_states[angular].point] + arm, arm)
            }
        }
    }

    /// Calls `then` with the spring whose extension is a joint's `apart`.
    fn with_spring<R>(
        angular_states: &[AngularState],
        joint: &Joint,
        then: impl FnOnce(&Spring<'_>) -> R,
    ) -> R {
        let own = (joint.point, 1.0);
        match joint.attachment {
            Attachment::Point(other, _) => {
                then(&Spring { points: &[own, (other, -1.0)], arm: None })
            }
            Attachment::Mouse(..) => then(&Spring { points: &[own], arm: None }),
            Attachment::Body(angular, _) => {
                let arm = Some((angular_states[angular].unknown, -joint.arm));
                then(&Spring { points: &[own, (angular_states[angular].point, -1.0)], arm })
            }
        }
    }

    pub(super) fn add_joints(&mut self, now: &Substep<'_>) {
        for index in 0..self.joints.len() {
            let (place, arm) = self.place_of(&self.joints[index], now);
            let joint = &mut self.joints[index];
            (joint.arm, joint.apart) = (arm, self.end[joint.point] - place);
            joint.stiffness = (joint.compliance + now.rigid).recip();
            match joint.attachment {
                Attachment::Point(other, _)
                    if self.points[other].pinned && self.points[joint.point].pinned =>
                {
                    joint.stiffness = 0.0;
                }
                Attachment::Point(..) => {}
                Attachment::Mouse(_, strength) => {
                    let rate = f64::from(MOUSE_JOINT_RATE) / f64::from(now.environment.dt);
                    joint.stiffness =
                        (self.masses[0] * rate * rate).min(strength / joint.apart.length());
                }
                Attachment::Body(angular, _) => {
                    // A pull on an arm resists the body's turning, as tension resists a string's.
                    let (direction, length) = arm.normalize_and_length();
                    let resistance = joint.tension * length;
                    let stiffness = DMat3::from_diagonal(DVec3::splat(resistance))
                        - outer(direction, resistance);
                    self.system.add_diagonal(
                        self.angular_states[angular].unknown,
                        stiffness,
                        DVec3::ZERO,
                    );
                }
            }
            let (stiffness, force) = (
                DMat3::from_diagonal(DVec3::splat(joint.stiffness)),
                joint.apart * -joint.stiffness,
            );
            Self::with_spring(&self.angular_states, joint, |spring| {
                self.system.add(spring, stiffness, force)
            });
        }
    }

    pub(super) fn read_joints(&mut self) {
        for joint in &mut self.joints {
            joint.apart += Self::with_spring(&self.angular_states, joint, |spring| {
                self.system.extension(spring)
            });
            joint.tension = joint.apart.length() * joint.stiffness;
        }
    }

    pub(super) fn joints_are_strained(&self, now: &Substep<'_>) -> bool {
        self.joints.iter().any(|joint| match joint.attachment {
            Attachment::Point(..) => false,
            Attachment::Mouse(_, strength) => joint.tension > 1.1 * strength,
            Attachment::Body(..) => {
                let apart = self.end[joint.point] - self.place_of(joint, now).0;
                apart.distance(joint.apart) > f64::from(WORST_STRAIN) * joint.size
            }
        })
    }
}
