//! The results of shots and aims.

use super::points::{Points, Vector};
use serde::Serialize;

/// Something solid, by its place among the scene's tables of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstruction {
    /// A `[[collider]]`.
    Collider(usize),
    /// The surface of a `[[planet]]`.
    Planet(usize),
}

/// A ball meeting something solid.
#[derive(Debug, Serialize)]
pub struct Hit {
    /// The step in which it happened.
    pub step: usize,
    /// Seconds since launch.
    pub time: f64,
    /// What was hit.
    #[serde(flatten)]
    pub of: Obstruction,
    /// The point of contact, on the surface.
    pub point: Vector,
    /// The normal, pointing out of the surface.
    pub normal: Vector,
}

/// One flight, step by step.
#[derive(Debug, Serialize)]
pub struct PathRecord {
    /// The positions after 0, 1, 2... steps.
    pub positions: Points<f64>,
    /// The velocities at the same steps.
    pub velocities: Points<f64>,
    /// Seconds to the last position, which may be only part of a step after the one before.
    pub duration: f64,
    /// The hits, in the order in which they happened.
    pub hits: Vec<Hit>,
    /// How long the real ball is expected to follow these positions.
    pub trusted_steps: usize,
    /// Why trust ends before the path does, if it does.
    pub doubt: Option<&'static str>,
    /// Whether it bounced by the ideal rule, because bolas has no contact rule for its engine.
    pub ideal_bounce: bool,
    /// Why it ends where it does.
    pub ending: &'static str,
    /// The path of the resting ball that it struck, under `pool`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub struck: Option<Box<PathRecord>>,
    /// The radius of the ball.
    #[serde(skip)]
    pub radius: f64,
}

/// The result of a `[[shot]]`.
#[derive(Debug, Serialize)]
pub struct ShotRecord {
    /// Its label.
    pub name: Option<String>,
    /// The full name of its engine.
    pub engine: &'static str,
    /// Its flight.
    #[serde(flatten)]
    pub path: PathRecord,
}

/// A way to launch a shot.
#[derive(Debug, Serialize)]
pub struct Launch {
    /// The velocity to give the body.
    pub velocity: Vector,
    /// The same without the shooter's velocity.
    pub muzzle_velocity: Vector,
    /// Seconds to the target.
    pub time: f64,
    /// The distance from the target then.
    pub miss: f64,
    /// Where the shot starts.
    pub from: Vector,
    /// Where it is at `time`.
    pub position: Vector,
    /// The speed at the muzzle.
    pub speed: f64,
    /// Degrees above level.
    pub elevation: f64,
    /// The number of bounces on the way to the target.
    pub bounces: usize,
    /// The error in direction that it forgives, in degrees.
    pub angle_margin: f64,
    /// The error in speed that it forgives, as a fraction.
    pub speed_margin: f64,
    /// Its flight.
    #[serde(skip)]
    pub path: PathRecord,
}

/// A launch that would hit, were something not in the way.
#[derive(Debug, Serialize)]
pub struct Blocked {
    /// The launch.
    #[serde(flatten)]
    pub launch: Launch,
    /// What is in the way.
    #[serde(flatten)]
    pub by: Obstruction,
    /// Where the ball's centre is when it meets that.
    pub blocked_at: Vector,
}

/// Why an aim has no solution.
#[derive(Debug, Serialize)]
pub struct Reason {
    /// The reason as a fixed word, for programs.
    pub reason: &'static str,
    /// The reason as a sentence, for people.
    #[serde(skip)]
    pub explanation: String,
}

/// The result of an `[[aim]]`.
#[derive(Debug, Serialize)]
pub struct AimRecord {
    /// Its label.
    pub name: Option<String>,
    /// The full name of its engine.
    pub engine: &'static str,
    /// Whether there is a solution.
    pub reachable: bool,
    /// Whether these are all the solutions, rather than those that a search found.
    pub complete: bool,
    /// The launches that hit, quickest first.
    pub solutions: Vec<Launch>,
    /// The launches that are blocked, quickest first.
    pub blocked: Vec<Blocked>,
    /// If there is no solution.
    #[serde(flatten)]
    pub reason: Option<Reason>,
    /// With no solution, the shot that comes nearest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closest: Option<Launch>,
    /// The launch that lands farthest, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longest_range: Option<Launch>,
    /// Where the target is after 0, 1, 2... steps.
    #[serde(skip)]
    pub target: Points<f64>,
    /// The target's size.
    #[serde(skip)]
    pub target_radius: f64,
}
