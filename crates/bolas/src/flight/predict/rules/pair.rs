//! Two equal balls, and the contact between them.
//!
//! An impulse `j` on the first ball is `-j` on the second, and spins both the same way. So their
//! relative velocity and the sum of their spins change as one ball's would under `2 j`. The contact
//! is solved by the code for one ball, and each gets half of the change.

use super::step::Step;
use crate::common::shape::{Motion, Pose};
use crate::flight::predict::ball::Ball;
use crate::flight::predict::body::Velocity;
use crate::flight::predict::contact::Contact;
use crate::flight::predict::event::ContactEvent;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::part::Part;
use glam::{DQuat, DVec3};

/// One of the two balls, in one step.
pub(in crate::flight::predict) struct Side<'a, 'b, const D: usize> {
    pub(in crate::flight::predict) step: &'a Step<'a>,
    pub(in crate::flight::predict) ball: &'a mut Ball,
    pub(in crate::flight::predict) nearby: &'a mut Nearby<'b, D>,
    pub(in crate::flight::predict) events: &'a mut Vec<ContactEvent>,
}

/// What an engine keeps about the two.
#[derive(Clone, Debug)]
pub(in crate::flight::predict) struct Pair {
    /// The second ball, as the first one sees it.
    pub(super) part: Part,
    pub(in crate::flight::predict) contact: Option<Contact>,
    /// The second ball lies still until the first touches it.
    pub(in crate::flight::predict) is_awake: bool,
}

impl Pair {
    pub(in crate::flight::predict) fn new(part: &Part) -> Self {
        Self { part: Part { whole: None, ..part.clone() }, contact: None, is_awake: false }
    }

    /// Puts the second ball at `origin`, and turns it further.
    pub(super) fn place(&mut self, origin: DVec3, turn: DQuat) {
        let rotation = (turn * self.part.motion.pose.rotation).normalize();
        self.part.motion = Motion { pose: Pose { origin, rotation }, ..Motion::still(origin) };
    }
}

/// Solves the contact between two balls, by a function that solves it for one.
pub(super) fn between([first, second]: [&mut Velocity; 2], solve: impl FnOnce(&mut Velocity)) {
    let before = Velocity { linear: first.linear - second.linear, spin: first.spin + second.spin };
    let mut after = before;
    solve(&mut after);
    let (pushed, spun) = ((after.linear - before.linear) / 2.0, (after.spin - before.spin) / 2.0);
    *first = Velocity { linear: first.linear + pushed, spin: first.spin + spun };
    *second = Velocity { linear: second.linear - pushed, spin: second.spin + spun };
}
