//! What changes about the ball from step to step.

use super::body::{MassProperties, Velocity};
use super::contact::Contact;
use super::overlap::Overlap;
use super::point::Point;
use crate::flight::engine::State;
use glam::{DQuat, DVec3};

#[derive(Clone, Debug)]
pub(super) struct Ball {
    pub(super) state: State,
    pub(super) spin: DVec3,
    /// Radians about z. Only Matter's rule keeps this up to date, and reads it.
    pub(super) angle: f64,
    /// The engine's persistent contacts with the surfaces near the ball. Godot and Jolt keep
    /// `points` instead, and Matter.js keeps `overlaps`.
    pub(super) contacts: Vec<Contact>,
    pub(super) points: Vec<Point>,
    pub(super) overlaps: Vec<Overlap>,
    /// The launch, and each step near a surface in Box2D 3 or Rapier. The other steps were free.
    pub(super) turns: Vec<Turn>,
    /// The part of Matter's last position correction that it applies again.
    pub(super) shift: DVec3,
    /// What a rule knows of the engine's errors in this step, beyond the usual rounding.
    pub(super) errors: Errors,
    /// Set by a rule that has met a contact for which it is not exact.
    pub(super) is_guess: bool,
    /// Whether this is the twin. Where the engine's choice cannot be known, such as which of two
    /// contacts it solves first, the twin takes the less likely one.
    pub(super) is_twin: bool,
    /// Whether this is the twin of a second flight, which errs on the other side of the ball.
    pub(super) is_mirrored: bool,
    /// How many of Box2D 2.4's ties the twin has met.
    pub(super) ties: u32,
}

/// How the ball turned in one step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    /// The steps that had been taken by the end of it.
    pub(super) steps: usize,
    pub(super) rotation: DQuat,
    /// The spin at the end of it.
    pub(super) spin: DVec3,
    /// Whether a sweep cut it short.
    pub(super) was_stopped: bool,
}

impl Turn {
    /// No more steps than this are replayed, so that a long, slow path does not take quadratic time.
    pub(super) const MOST_STEPS: usize = 2048;
}

/// Errors of either sign. The twin is given them with whichever sign takes it further from the ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Errors {
    pub(super) position: DVec3,
    /// Across the path.
    pub(super) speed: f64,
}

impl Errors {
    pub(super) const NONE: Self = Self { position: DVec3::ZERO, speed: 0.0 };
}

impl Ball {
    pub(super) const fn new(is_twin: bool) -> Self {
        let state = State { position: DVec3::ZERO, velocity: DVec3::ZERO };
        Self {
            state,
            spin: DVec3::ZERO,
            angle: 0.0,
            contacts: Vec::new(),
            points: Vec::new(),
            overlaps: Vec::new(),
            turns: Vec::new(),
            shift: DVec3::ZERO,
            errors: Errors::NONE,
            is_guess: false,
            is_twin,
            is_mirrored: false,
            ties: 0,
        }
    }

    pub(super) fn launch(&mut self, state: State, spin: DVec3, angle: f64) {
        (self.state, self.spin, self.angle) = (state, spin, angle);
        (self.shift, self.errors, self.is_guess) = (DVec3::ZERO, Errors::NONE, false);
        (self.is_mirrored, self.ties) = (false, 0);
        self.contacts.clear();
        self.points.clear();
        self.overlaps.clear();
        self.turns.clear();
        self.note_turn(0, DQuat::IDENTITY, false);
    }

    #[inline]
    pub(super) fn note_turn(&mut self, steps: usize, rotation: DQuat, was_stopped: bool) {
        if self.turns.len() == 2 * Turn::MOST_STEPS {
            self.turns.copy_within(Turn::MOST_STEPS.., 0);
            self.turns.truncate(Turn::MOST_STEPS);
        }
        self.turns.push(Turn { steps, rotation, spin: self.spin, was_stopped });
    }

    /// Whether the engine remembers nothing about the ball that could change its next step.
    #[inline]
    pub(super) fn is_free(&self) -> bool {
        (self.contacts.len() | self.points.len() | self.overlaps.len()) == 0
            && self.shift == DVec3::ZERO
    }

    /// A factor for a limit that a round speed or size may meet exactly. The engine's rounding then
    /// decides, so the ball and its twin fall on opposite sides.
    #[inline]
    pub(super) fn tie_breaker(&self) -> f64 {
        if self.is_twin { 1.0 - 2e-5 } else { 1.0 + 2e-5 }
    }

    /// Turns the ball and damps its spin, through some free steps.
    #[inline]
    pub(super) fn turn_freely(&mut self, body: &MassProperties, steps: usize) {
        let (kept, turn) = body.spin_over(steps);
        self.angle += self.spin.z * turn;
        self.spin *= kept;
    }

    #[inline]
    pub(super) fn velocity(&self) -> Velocity {
        Velocity { linear: self.state.velocity, spin: self.spin }
    }

    #[inline]
    pub(super) fn set_velocity(&mut self, velocity: Velocity) {
        (self.state.velocity, self.spin) = (velocity.linear, velocity.spin);
    }
}

/// A safety factor on the twin's error. The twin reveals a discontinuity, such as a graze becoming
/// a miss, only on its own side of the ball. Once it touches something its error is multiplied by
/// this, to allow for the other side.
pub(super) const SAFETY_FACTOR: f64 = 5.0;
