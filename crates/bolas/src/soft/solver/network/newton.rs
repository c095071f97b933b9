//! One pass of Newton's method: assemble the linear system, and apply its solution.

use super::substep::Substep;
use super::workspace::Network;
use crate::soft::model::Store;
use glam::{DMat3, DVec3};

impl Network {
    /// Assembles the forces at the current estimate, and their stiffness matrix.
    pub(super) fn assemble(&mut self, store: &mut Store, now: &Substep<'_>) {
        let fixed = self.points.iter().map(|point| point.pinned);
        let turns = self.angular_states.len() + self.rods.twists.len();
        self.system.begin(
            fixed.chain(std::iter::repeat_n(false, turns)).chain(Self::held_flows(&self.flows)),
        );
        for (at, point) in self.points.iter().enumerate().filter(|(_, point)| !point.pinned) {
            let stiffness = DMat3::from_diagonal(DVec3::splat(point.stiffness));
            self.system.add_diagonal(at, stiffness, (point.free - self.end[at]) * point.stiffness);
        }
        for angular in &self.angular_states {
            self.system.add_diagonal(
                angular.unknown,
                angular.stiffness,
                angular.stiffness * (angular.free - angular.turn),
            );
        }
        self.add_bars(now);
        self.add_flows(now);
        self.add_wraps(now);
        self.add_joints(now);
        self.add_bending(store, now);
        self.add_bones(store, now);
        self.add_rods(now);
        self.add_contacts(store, now);
    }

    /// Moves everything by the solved correction. Returns whether a length is still off.
    pub(super) fn update(&mut self, now: &Substep<'_>) -> bool {
        self.read_joints();
        for (at, end) in self.end.iter_mut().enumerate() {
            *end += self.system.correction(at);
        }
        for angular in &mut self.angular_states {
            angular.turn += self.system.correction(angular.unknown);
        }
        self.move_flows();
        self.read_bars(now) | self.joints_are_strained(now)
    }
}
