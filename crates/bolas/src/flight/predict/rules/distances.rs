//! The contact distances of the engines, each in its own unit of length.

/// The linear slop: the overlap that Box2D and Rapier allow. Their other distances are multiples of
/// it.
pub(super) const SLOP: f64 = 0.005;

/// The speculative distance: a contact is solved when its gap is under this. A contact that is not
/// being solved is measured again after the ball has drifted this far.
pub(super) const TOUCHING: f64 = 4.0 * SLOP;
/// How far the ball may drift before a touching contact is measured again.
pub(super) const DRIFT: f64 = 10.0 * SLOP;
/// A slow ball is tracked from this gap on, which it cannot cross before it touches.
pub(super) const WATCHED: f64 = 20.0 * SLOP;
/// The cosine of the angle that either body may turn before a contact is measured again.
pub(super) const LEAST_COSINE: f64 = 0.98;
/// Box2D 2.4's polygon radius: polygons and edges collide as if they were this much larger.
pub(super) const SKIN: f64 = 2.0 * SLOP;

/// Jolt's speculative distance.
pub(super) const JOLT_SPECULATIVE: f64 = 0.02;
/// The default margin of Godot's `move_and_collide`.
pub(super) const SAFE_MARGIN: f64 = 0.08;
/// Matter.js rounds the corners of a circle to a thousandth, so two polygons can reach this far
/// beyond their circles.
pub(super) const MATTER_ROUNDING: f64 = 0.002;
/// Phaser rounds a circle's radius down and moves its centre by as much, so two circles can reach
/// this far beyond their true outlines.
pub(super) const ARCADE_ROUNDING: f64 = 1.0;
