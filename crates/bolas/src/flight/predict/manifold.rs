//! What Box2D 3 and Rapier keep with a contact from one step to the next, beside its impulses.

use crate::common::shape::Pose;
use glam::{DQuat, DVec3};

/// The geometry of a contact when it was last measured.
#[derive(Clone, Copy, Debug)]
pub(super) struct Manifold {
    pub(super) center: DVec3,
    pub(super) gap: f64,
    pub(super) pose: Pose,
    /// Whether the pair was touching then. `recycled` says whether the present step reuses this
    /// geometry.
    pub(super) touching: bool,
    pub(super) recycled: bool,
    /// Whether the ball is the pair's first body. The engine measures the drift of one body's
    /// origin in the other's frame, so the order matters.
    pub(super) ball_first: bool,
    /// The ball's rotation since the measurement, as a unit quaternion.
    pub(super) turn: DQuat,
}

impl Manifold {
    pub(super) const NONE: Self = Self {
        center: DVec3::INFINITY,
        gap: 0.0,
        pose: Pose { origin: DVec3::ZERO, rotation: DQuat::IDENTITY },
        touching: false,
        recycled: false,
        ball_first: false,
        turn: DQuat::IDENTITY,
    };

    /// Records the ball's rotation in a step.
    #[inline(always)]
    pub(super) fn add_turn(&mut self, turn: DQuat) {
        self.turn = if self.recycled { turn * self.turn } else { turn };
    }
}

/// The place of a contact among the contacts with the other pieces of a Rapier collider.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Membership {
    /// The sort key: the index of the cluster's first piece, in the order in which the engine finds
    /// pieces, and then this contact's index within the cluster.
    pub(super) order: [u32; 2],
    /// The piece's nearest point.
    pub(super) foot: DVec3,
    /// From the ball's centre to where the contact acts.
    pub(super) arm: DVec3,
}
