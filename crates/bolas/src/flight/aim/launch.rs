//! The values that an aim's solvers pass around.

use crate::flight::engine::State;
use glam::{DVec3, DVec4};

/// A direction and a muzzle speed, and the time at which the shot should arrive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Launch {
    pub(super) direction: DVec3,
    pub(super) speed: f64,
    pub(super) time: f64,
}

impl Launch {
    #[inline]
    pub(super) fn velocity(&self) -> DVec3 {
        self.direction * self.speed
    }
}

/// What a shot has bounced off so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Route {
    pub(super) bounces: usize,
    pub(super) hash: u64,
}

/// A shot at the time that it should arrive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) position: DVec3,
    /// `xyz` is the vector from the target to the shot. When aiming by apex, `w` is how much too
    /// high the shot rose.
    pub(super) error: DVec4,
    /// The rate of change of `error.xyz` with time.
    pub(super) closing: DVec3,
    pub(super) route: Route,
}

/// The derivative of [`Arrival::error`] with respect to the muzzle velocity.
#[derive(Clone, Copy, Debug)]
pub(super) enum Jacobian {
    /// In closed form the derivative is diagonal, with one factor along the barrel and another
    /// across it.
    Diagonal { along: f64, across: f64 },
    /// The derivative along each of `Problem::axes`, by finite differences.
    Measured([DVec4; 3]),
}

impl Jacobian {
    /// For a launch whose margins are of no interest.
    pub(super) const NONE: Self = Self::Diagonal { along: 0.0, across: 0.0 };

    pub(super) fn columns(&self, axes: [DVec3; 3]) -> [DVec4; 3] {
        match *self {
            Self::Measured(columns) => columns,
            Self::Diagonal { along, across } => {
                [axes[0] * along, axes[1] * across, axes[2] * across].map(|part| part.extend(0.0))
            }
        }
    }
}

/// A launch that has been flown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) launch: Launch,
    pub(super) arrival: Arrival,
    pub(super) jacobian: Jacobian,
}

impl Candidate {
    pub(super) fn error(&self) -> f64 {
        self.arrival.error.length()
    }
}

/// One step of a flight.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    /// When the step starts and ends. Under the ideal engine a bounce ends it early.
    pub(super) time: f64,
    pub(super) until: f64,
    pub(super) from: State,
    pub(super) to: State,
    /// The bounces before it.
    pub(super) route: Route,
}

/// The launch with `push` added to its muzzle velocity.
pub(super) fn pushed(launch: &Launch, push: DVec3) -> Launch {
    let velocity = launch.velocity() + push;
    let direction = velocity.normalize_or(launch.direction);
    Launch { direction, speed: velocity.length(), time: launch.time }
}
