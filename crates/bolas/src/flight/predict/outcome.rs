//! Why a prediction ends, and why trust in it ends.

/// Why a prediction has no more steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It has all the [`steps`](crate::Predictor::steps) that were asked for.
    Steps,
    /// It reached a hit with no [`bounces`](crate::Predictor::max_bounces) left.
    Hit,
    /// It reached its [`max_length`](crate::Predictor::max_length).
    Length,
    /// The ball [came to rest](crate::Predictor::stop_at_rest).
    Rest,
}

/// Why the real ball may leave the predicted path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The engine's rounding may have grown past the tolerance.
    Rounding,
    /// The engine would put the ball to sleep. The path goes on as if it stayed awake.
    Sleep,
    /// This library lacks the engine's rule for this contact, so the bounce is only a likely one.
    IdealBounce,
    /// The body is a [box or a capsule](crate::Shot::half_extents), and could touch something here.
    BodyShape,
    /// The ball touches a [dynamic](crate::Obstacle::dynamic) obstacle, which would give way.
    DynamicObstacle,
}
