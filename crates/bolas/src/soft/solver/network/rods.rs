//! An island's rods. Each segment's angle about itself is the x of one more unknown.

use super::substep::Substep;
use super::workspace::Network;
use crate::soft::solver::laws::rod::LIMIT_SLACK;
use crate::soft::solver::rod_terms::RodTerm;
use glam::{DMat3, DVec3};

/// A term's unknowns, each with how it adds to the term's angle.
fn gradient(term: &RodTerm, first_twist: usize) -> [(usize, DVec3); 5] {
    let [a, b, c] = term.points.map(|(point, by)| (point, by.as_dvec3()));
    let [d, e] = term.twists.map(|(twist, by)| (first_twist + twist, DVec3::X * f64::from(by)));
    [a, b, c, d, e]
}

impl Network {
    fn first_twist(&self) -> usize {
        self.points.len() + self.angular_states.len()
    }

    pub(super) fn add_rods(&mut self, now: &Substep<'_>) {
        let (first, end) = (self.first_twist(), &self.end);
        self.rods
            .linearise(&|point| (end[point + 1] - end[point]).as_vec3(), now.fractions[1] as f32);
        for (unknown, twist) in (first..).zip(&self.rods.twists) {
            let stiffness = f64::from(twist.inertia) / (now.b * now.b);
            let torque = DVec3::X * (stiffness * f64::from(twist.free - twist.angle));
            self.system.add_diagonal(
                unknown,
                DMat3::from_diagonal(DVec3::splat(stiffness)),
                torque,
            );
        }
        for term in &self.rods.terms {
            self.system.add_scalar(
                &gradient(term, first),
                term.stiffness.into(),
                term.angle.into(),
            );
        }
    }

    /// Takes in a pass's angles. Returns whether a joint has reached or left its limit.
    pub(super) fn read_rods(&mut self, may_release: bool) -> bool {
        let (first, mut has_changed) = (self.first_twist(), false);
        for (unknown, twist) in (first..).zip(&mut self.rods.twists) {
            twist.angle += self.system.correction(unknown).x as f32;
        }
        for term in &self.rods.terms {
            let Some(joint) = term.limit else { continue };
            let changes =
                gradient(term, first).map(|(unknown, by)| by.dot(self.system.correction(unknown)));
            let excess = f64::from(term.angle) + changes.iter().sum::<f64>();
            let (was_held, is_past) = (term.stiffness > 0.0, excess > 0.0);
            has_changed |=
                if was_held { !is_past && may_release } else { excess > LIMIT_SLACK.into() };
            self.rods.limited[joint] = (
                Some(is_past || was_held && !may_release),
                term.stiffness * excess.max(0.0) as f32,
            );
        }
        has_changed
    }
}
