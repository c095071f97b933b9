//! Paths through fields and among obstacles.

use super::engine::BolasEngine;
use super::fields::BolasFields;
use super::geometry::{BolasGeometry, among};
use super::obstacles::BolasObstacles;
use super::prediction::BolasPrediction;
use super::shot::{BolasShotDef, read_shot};
use crate::abi::*;
use bolas::{Engine, Prediction, Predictor, Shot};
use std::ffi::c_void;
use std::ptr::{null, null_mut};

/// The game's own force, `time` seconds after launch. It sets *acceleration, which starts at 0 and is
/// held for a step. It is also called beside the path, so it should depend on its arguments alone.
pub type BolasForceFn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        position: *const BolasDVec,
        velocity: *const BolasDVec,
        time: f64,
        acceleration: *mut BolasDVec,
    ),
>;

/// Like BolasForceFn, for a force that depends on the spin too. That is in rad/s, along z in 2D.
pub type BolasSpinForceFn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        position: *const BolasDVec,
        velocity: *const BolasDVec,
        spin: *const BolasDVec,
        time: f64,
        acceleration: *mut BolasDVec,
    ),
>;

pub(super) unsafe fn adapt_force<const D: usize>(
    force: BolasForceFn,
    context: *mut c_void,
) -> Option<impl Fn([f64; D], [f64; D], f64) -> [f64; D]> {
    let force = force?;
    Some(move |position: [f64; D], velocity: [f64; D], time| {
        let mut acceleration = BolasDVec::ZERO;
        force(context, &position.into(), &velocity.into(), time, &mut acceleration);
        acceleration.parts()
    })
}

/// What a predicted shot meets, and when to stop.
#[repr(C)]
pub struct BolasPredictorDef {
    size: u32,
    /// What the shot can hit. It is launched at their clock's time.
    obstacles: *const BolasObstacles,
    /// Planets, wind and regions.
    fields: *const BolasFields,
    force: BolasForceFn,
    /// Passed to force and spin_force.
    context: *mut c_void,
    /// The most steps to take, up to ten million. Default 240.
    steps: u32,
    /// Stops at the hit after this many bounces, so 0 stops at the first. Default: no limit.
    max_bounces: u32,
    /// Stops once the path is this long. Default: no limit.
    max_length: f64,
    /// How far the real ball may be from the path while it is trusted. Default: 4% of its radius.
    /// INFINITY skips the estimate.
    tolerance: f64,
    /// Whether to stop once the engine would put the ball to sleep.
    stop_at_rest: bool,
    /// Not used. It fills what was padding on 32-bit ARM, where a new field must not lie.
    reserved: u32,
    spin_force: BolasSpinForceFn,
    /// Whether dynamic balls of the shot's radius are resting balls like it. See bolas_prediction_struck.
    pool: bool,
    /// The game's own geometry, beside the obstacles or in their place.
    geometry: *const BolasGeometry,
}

impl Definition for BolasPredictorDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            obstacles: null(),
            fields: null(),
            force: None,
            context: null_mut(),
            steps: BOLAS_DEFAULT_COUNT,
            max_bounces: BOLAS_DEFAULT_COUNT,
            max_length: BOLAS_DEFAULT,
            tolerance: BOLAS_DEFAULT,
            stop_at_rest: false,
            reserved: 0,
            spin_force: None,
            pool: false,
            geometry: null(),
        }
    }
}

impl BolasPredictorDef {
    unsafe fn predict<const D: usize>(
        self,
        engine: &Engine<D>,
        shot: &Shot<f64, D>,
        path: &mut Prediction<f64, D>,
    ) -> Result {
        let force = adapt_force::<D>(self.force, self.context);
        let spin_force = self.spin_force.map(|force| {
            move |position: [f64; D], velocity: [f64; D], spin: [f64; 3], time| {
                let (position, velocity, mut acceleration) =
                    (position.into(), velocity.into(), BolasDVec::ZERO);
                force(self.context, &position, &velocity, &spin.into(), time, &mut acceleration);
                acceleration.parts()
            }
        });
        let mut predictor = Predictor::new(engine);
        if let Some(fields) = self.fields.as_ref() {
            predictor = predictor.fields(fields.get()?);
        }
        if let Some(force) = &force {
            predictor = predictor.force(force);
        }
        if let Some(force) = &spin_force {
            predictor = predictor.spin_force(force);
        }
        set!(predictor, self: steps, max_bounces, max_length, tolerance, stop_at_rest, pool);
        among(self.obstacles, self.geometry, |geometry| {
            Ok(predictor.obstacles(geometry.unwrap_or(&())).predict_into(shot, path)?)
        })
    }
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_predictor_def_init(
    def: *mut BolasPredictorDef,
    size: usize,
) -> BolasStatus {
    Definition::init(def, size)
}

/// Fills a prediction with a shot's path, step for step with its engine. `def` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_predict(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    def: *const BolasPredictorDef,
    prediction: Option<&mut BolasPrediction>,
) -> BolasStatus {
    guard(|| {
        let (def, path) =
            (Definition::read_or_default("def", def)?, need("prediction", prediction)?);
        each!(&need("engine", engine)?.any, |engine| {
            def.predict(engine, &read_shot(shot)?, path.0.get_mut("prediction")?)
        })
    })
}
