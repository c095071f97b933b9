//! The distances and speeds by which contacts are judged.

/// Obstacles are looked for from this far off, in segment lengths.
pub(super) const MARGIN: f32 = 0.5;
/// A contact's gap may be wrong by this much, in segment lengths.
pub(crate) const TOLERANCE: f32 = 2e-3;
/// Nothing is thinner than this, in segment lengths, so that the two sides of an edge can be told
/// apart.
pub(crate) const MIN_RADIUS: f32 = 0.01;
/// Something that starts inside an obstacle comes out at this many segment lengths a second.
pub(crate) const DEPENETRATION_SPEED: f32 = 12.0;
/// A motion round a corner counts as clear while it keeps this fraction of its clearance.
pub(super) const SLIDING_DEPTH: f32 = 0.5;
/// The same for a particle that lands there. Pushing it out through the far face would throw it sideways.
pub(super) const IMPACT_DEPTH: f32 = 0.9;
/// The friction spring's greatest stretch, in segment lengths.
pub(crate) const MAX_FRICTION_STRETCH: f32 = 1e-3;
/// A contact penetrates by about this fraction of the distance that its load would move it if
/// nothing resisted.
pub(crate) const SOFTNESS: f32 = 0.02;
/// After this many passes, friction is accepted whether or not it has converged.
pub(crate) const FRICTION_PASSES: u32 = 4;
/// After this many passes no contact leaves the active set, which ends any cycle of leaving and
/// joining.
pub(crate) const RELEASE_PASSES: u32 = 10;
/// Around a pin that is inside an obstacle, the obstacle is ignored for this many times its depth.
pub(crate) const SHIELD_DEPTHS: f32 = 1.5;
/// A wrap lets go when an end, a weight or a knot comes within this many segment lengths.
pub(crate) const WRAP_CLEARANCE: f64 = 0.3;
/// A wrap lets go when its rope winds by more than this many radians, within this many segment
/// lengths of it. Further turns would use up the rope's particles, and friction soon holds them.
pub(crate) const MOST_WINDING: f64 = 4.3;
pub(crate) const WINDING_REACH: f64 = 0.5;
