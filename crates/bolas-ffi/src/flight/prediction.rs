//! Reading a predicted path.

use super::dots::BolasMoment;
use crate::abi::*;
use bolas::{Doubt, Ending, Hit, Prediction, Struck};

/// A shot's path. Keep one and fill it again every frame: once it has grown, nothing is allocated.
pub struct BolasPrediction(pub(super) Dimensional<Prediction<f64, 2>, Prediction<f64, 3>>);

/// Why a prediction has no more steps.
#[repr(C)]
pub enum BolasEnding {
    /// It has all the steps that were asked for.
    Steps = 0,
    /// It reached a hit with no bounces left.
    Hit = 1,
    /// It reached its max_length.
    Length = 2,
    /// The ball came to rest.
    Rest = 3,
}

/// Why the real ball may leave the predicted path.
#[repr(C)]
pub enum BolasDoubt {
    /// The whole path is trusted.
    None = 0,
    /// The engine's rounding may have grown past the tolerance.
    Rounding = 1,
    /// The engine would put the ball to sleep. The path goes on as if it stayed awake.
    Sleep = 2,
    /// This library lacks the engine's rule for contacts, so the bounce is only an ideal one.
    IdealBounce = 3,
    /// The body is a box or a capsule, and could touch something here.
    BodyShape = 4,
    /// The ball touches a dynamic obstacle, which would give way.
    DynamicObstacle = 5,
}

/// A path as a whole.
#[repr(C)]
pub struct BolasPredictionState {
    position_count: u32,
    hit_count: u32,
    /// The last step up to which the real ball should stay within tolerance. Fade the dots from there.
    trusted_steps: u32,
    ending: BolasEnding,
    doubt: BolasDoubt,
    /// Seconds from the launch to the last position.
    duration: f64,
    tolerance: f64,
}

/// The start of a contact. Rolling or lying on a surface adds no more.
#[repr(C)]
pub struct BolasHit {
    /// The obstacle that it hit, or 0.
    obstacle: BolasObstacleId,
    /// The planet that it hit, or -1.
    planet: i32,
    /// The first step by whose end the ball has touched.
    step: u32,
    /// Seconds since launch.
    time: f64,
    /// The point on the surface.
    point: BolasDVec,
    normal: BolasDVec,
    /// Where the ball's centre is.
    position: BolasDVec,
    /// Its velocity just before.
    incoming: BolasDVec,
    /// Its velocity once the engine has dealt with the hit.
    outgoing: BolasDVec,
    /// Whether the bounce follows the engine's own rule. If not, it is an ideal one.
    exact: bool,
}

pub(super) fn obstacle_and_planet(struck: Struck) -> (BolasObstacleId, i32) {
    match struck {
        Struck::Obstacle(id) => (id.to_bits(), -1),
        Struck::Planet(index) => (0, i32::try_from(index).unwrap_or(i32::MAX)),
        _ => (0, -1),
    }
}

impl<const D: usize> From<&Hit<f64, D>> for BolasHit {
    fn from(hit: &Hit<f64, D>) -> Self {
        let (obstacle, planet) = obstacle_and_planet(hit.struck);
        Self {
            obstacle,
            planet,
            step: narrow(hit.step),
            time: hit.time,
            point: hit.point.into(),
            normal: hit.normal.into(),
            position: hit.position.into(),
            incoming: hit.incoming.into(),
            outgoing: hit.outgoing.into(),
            exact: hit.exact,
        }
    }
}

impl<const D: usize> From<&Prediction<f64, D>> for BolasPredictionState {
    fn from(path: &Prediction<f64, D>) -> Self {
        Self {
            position_count: narrow(path.positions().len()),
            hit_count: narrow(path.hits().len()),
            trusted_steps: narrow(path.trusted_steps()),
            ending: match path.ending() {
                Ending::Hit => BolasEnding::Hit,
                Ending::Length => BolasEnding::Length,
                Ending::Rest => BolasEnding::Rest,
                _ => BolasEnding::Steps,
            },
            doubt: match path.doubt() {
                None => BolasDoubt::None,
                Some(Doubt::Sleep) => BolasDoubt::Sleep,
                Some(Doubt::IdealBounce) => BolasDoubt::IdealBounce,
                Some(Doubt::BodyShape) => BolasDoubt::BodyShape,
                Some(Doubt::DynamicObstacle) => BolasDoubt::DynamicObstacle,
                Some(_) => BolasDoubt::Rounding,
            },
            duration: path.duration(),
            tolerance: path.tolerance(),
        }
    }
}

/// Makes an empty path, for bolas_predict.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_prediction_create(
    dimension: u32,
    out: Option<&mut *mut BolasPrediction>,
) -> BolasStatus {
    create(out, || Ok(BolasPrediction(dimensional!(dimension, Prediction::<f64, D>::new()))))
}

/// Frees a path. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_prediction_destroy(prediction: *mut BolasPrediction) {
    destroy(prediction);
}

/// Reads a path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_prediction_state(
    prediction: Option<&BolasPrediction>,
    out: *mut BolasPredictionState,
    size: usize,
) -> BolasStatus {
    record(out, size, || Ok(each!(&need("prediction", prediction)?.0, |path| path.into())))
}

/// Copies into `struck` the path of the resting ball that a shot struck under pool, or empties it if
/// there is none. The two may be the same prediction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_prediction_struck(
    prediction: *const BolasPrediction,
    struck: *mut BolasPrediction,
) -> BolasStatus {
    guard(|| {
        each!(&need("prediction", prediction.as_ref())?.0, |path| {
            *need("struck", struck.as_mut())?.0.get_mut("struck")? =
                path.struck().cloned().unwrap_or_default();
            Ok(())
        })
    })
}

/// Lists the ball's centre after 0, 1, 2... steps. If the path stops at a hit or a length, the last
/// item is that place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_prediction_positions(
    prediction: Option<&BolasPrediction>,
    out: *mut BolasDVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        each!(&need("prediction", prediction)?.0, |path| list
            .fill(path.positions().iter().copied()))
    })
}

/// Lists the velocity at each position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_prediction_velocities(
    prediction: Option<&BolasPrediction>,
    out: *mut BolasDVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        each!(&need("prediction", prediction)?.0, |path| list
            .fill(path.velocities().iter().copied()))
    })
}

/// Lists the hits, in order of time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_prediction_hits(
    prediction: Option<&BolasPrediction>,
    out: *mut BolasHit,
    size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::of_records(out, size, capacity, count)?;
        each!(&need("prediction", prediction)?.0, |path| list.fill(path.hits()))
    })
}

/// The ball `time` seconds after launch. None is found outside the path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_prediction_at_time(
    prediction: Option<&BolasPrediction>,
    time: f64,
    out: *mut BolasMoment,
    size: usize,
    found: Option<&mut bool>,
) -> BolasStatus {
    search(out, size, found, || {
        Ok(each!(&need("prediction", prediction)?.0, |path| path.at_time(time).map(Into::into)))
    })
}
