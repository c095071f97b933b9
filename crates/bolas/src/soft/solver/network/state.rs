//! An island's particles, sticks and bodies, as the solve sees them.

use crate::common::arena::Key;
use crate::common::shape::Pose;
use crate::soft::model::{Part, RopeState, Store, Wrap};
use glam::{DMat3, DQuat, DVec3};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) part: Part,
    /// The range of its points among the island's.
    pub(super) first: usize,
    pub(super) count: usize,
    /// For a rope, the index of its first segment among the bars. For a body, its index in
    /// `angular_states`.
    pub(super) first_bar_or_body: usize,
    /// The length that its tolerances scale with.
    pub(super) size: f32,
    /// The mass of a usual particle.
    pub(super) mass: f32,
    pub(super) radius: f32,
    /// The speed of its fastest particle after the last step.
    pub(super) speed: f32,
    pub(super) near_obstacles: bool,
    /// Whether rope flows through any of its particles in this step.
    pub(super) has_flows: bool,
}

impl Member {
    pub(super) fn range(&self) -> Range<usize> {
        self.first..self.first + self.count
    }

    /// A rope's segments among the bars.
    pub(super) fn bars(&self) -> Range<usize> {
        self.first_bar_or_body..self.first_bar_or_body + self.count - 1
    }

    pub(super) fn rope<'a>(&self, store: &'a Store) -> Option<&'a RopeState> {
        match self.part {
            Part::Rope(key) => Some(store.rope(key)),
            _ => None,
        }
    }

    pub(super) fn angular(&self) -> Option<usize> {
        matches!(self.part, Part::Body(_)).then_some(self.first_bar_or_body)
    }
}

/// A linear or angular velocity, with its history.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Kinematics {
    pub(super) velocity: DVec3,
    pub(super) mean_velocity: DVec3,
    pub(super) acceleration: DVec3,
}

impl Kinematics {
    /// The displacement over a sub-step that ends at rest.
    pub(super) fn coast(&self, h: f64, b: f64) -> DVec3 {
        self.mean_velocity * (h - b)
    }

    /// The velocity at the end of a sub-step that ends with no acceleration.
    pub(super) fn extrapolated(&self, h: f64, b: f64) -> DVec3 {
        self.velocity + self.acceleration * (h - b)
    }

    pub(super) fn advance(&mut self, shift: DVec3, h: f64, b: f64) {
        let (velocity, per_h) = ((shift - self.coast(h, b)) * b.recip(), h.recip());
        let acceleration = (velocity - self.velocity) * per_h;
        *self = Self { velocity, mean_velocity: shift * per_h, acceleration };
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point {
    pub(super) kinematics: Kinematics,
    pub(super) mass: f64,
    pub(super) pinned: bool,
    /// Inertia acts as a spring of this `stiffness` toward `free`, the unconstrained position.
    pub(super) free: DVec3,
    pub(super) stiffness: f64,
    /// The force on its pin, summed over time.
    pub(super) pin_impulse: DVec3,
    /// The index of the flow through it. The fields below are set only in an island with flows.
    pub(super) flow: Option<u32>,
    /// Whether the flow is at an eyelet or an edge, and not at a winch.
    pub(super) is_slider: bool,
    /// Whether it is an end or holds something, and so cannot pass a slider.
    pub(super) is_held: bool,
    /// The part of its mass that is not the rope's own.
    pub(super) weight: f64,
}

/// A distance constraint, which is a rope's segment or a stick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bar {
    pub(super) ends: [usize; 2],
    pub(super) rest: f64,
    /// Extension per newton, and newtons per relative speed.
    pub(super) compliance: f64,
    pub(super) viscosity: f64,
    pub(super) tension: f64,
    /// Tension summed over time.
    pub(super) load: f64,
    /// The direction when the pass began.
    pub(super) direction: DVec3,
    pub(super) link: Option<Key>,
    /// Moving particles along a rope can leave a segment beside a slider shorter than its length, by
    /// this much. It may keep that play, and so pushes nothing, but it may not gain more.
    pub(super) play: f64,
    pub(super) fit: Fit,
}

/// Where a segment is within its play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Fit {
    #[default]
    Taut,
    Slack,
    Squeezed,
}

impl Bar {
    /// The length at which it has no force.
    pub(super) fn free_length(&self) -> f64 {
        if self.fit == Fit::Squeezed { self.rest - self.play } else { self.rest }
    }

    pub(super) fn is_slack(&self) -> bool {
        self.fit == Fit::Slack
    }
}

/// What keeps a particle in place while rope flows through it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Seat {
    Winch,
    Eyelet(Key),
    /// An index in `wraps`.
    Wrap(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Slip {
    /// At one of a flow's `stops`.
    Held(usize),
    /// Between one of its `stops` and the next.
    Sliding(usize),
}

/// The length of rope that passes through a particle in a sub-step, toward the rope's start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flow {
    pub(super) member: usize,
    pub(super) point: usize,
    pub(super) seat: Seat,
    pub(super) friction: f64,
    /// Its least amount, one at which friction can hold it, and its greatest amount.
    pub(super) stops: [f64; 3],
    /// The force that resists it between each stop and the next.
    pub(super) forces: [f64; 2],
    pub(super) slip: Slip,
    /// Its state, and that of the segments beside it, when the sub-step began.
    pub(super) expected: Slip,
    pub(super) was_slack: [bool; 2],
    pub(super) amount: f64,
    /// The sum of its amounts in this step.
    pub(super) total: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct HeldWrap {
    pub(super) wrap: Wrap,
    /// Its obstacle's poses when the step starts and ends, and when the sub-step ends.
    pub(super) poses: [Pose; 2],
    pub(super) pose: Pose,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Attachment {
    /// A point, and the offset from it at the start and the end of the step.
    Point(usize, [DVec3; 2]),
    /// A body's index in `angular_states`, and a place in that body's frame.
    Body(usize, DVec3),
    /// A mouse joint's target in world space, and its force limit.
    Mouse(DVec3, f64),
}

/// Holds a point to a place, on all three axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Joint {
    pub(super) link: Key,
    pub(super) point: usize,
    pub(super) attachment: Attachment,
    pub(super) compliance: f64,
    pub(super) size: f64,
    pub(super) tension: f64,
    pub(super) load: f64,
    /// The joint's stiffness, and the arm from the body's centre to the attachment, when the pass
    /// began.
    pub(super) stiffness: f64,
    pub(super) arm: DVec3,
    /// The vector from the attachment to the point, as the linear system predicts it.
    pub(super) apart: DVec3,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct AngularState {
    pub(super) body: Key,
    /// The index of the body's centre among the points, and of its rotation among the unknowns.
    pub(super) point: usize,
    pub(super) unknown: usize,
    pub(super) kinematics: Kinematics,
    /// `start` is the rotation when the sub-step began. `turn` is the solved rotation vector since
    /// then, and `free` is what that would be with no torque.
    pub(super) start: DQuat,
    pub(super) turn: DVec3,
    pub(super) free: DVec3,
    pub(super) stiffness: DMat3,
    /// The rotation vector since the step began.
    pub(super) turned: DVec3,
}

impl AngularState {
    pub(super) fn rotation(&self) -> DQuat {
        Pose::rotation_by(self.turn) * self.start
    }
}
