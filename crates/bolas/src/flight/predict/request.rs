//! Checks a prediction's input and runs it. From here down, nothing is compiled in other crates.

use super::outcome::Doubt;
use super::prediction::Prediction;
use super::rules::IS_COMPLETE;
use super::setup::{Limits, Setup};
use crate::common::error::{Result, check};
use crate::common::fields::{FieldSet, Force};
use crate::common::math::Real;
use crate::common::obstacles::ErasedGeometry;
use crate::common::precompiled::precompiled;
use crate::flight::engine::EngineDef;
use crate::flight::free::{Dynamics, ShotDef, SpinForce};

/// Over 46 hours at 60 Hz, and under 500 MB of path.
const MOST_STEPS: usize = 10_000_000;

/// A predictor and a shot, unchecked and with no type parameters.
pub(super) struct Request<'a> {
    pub(super) engine: &'a EngineDef,
    pub(super) shot: &'a ShotDef,
    pub(super) fields: &'a FieldSet,
    pub(super) geometry: &'a dyn ErasedGeometry,
    pub(super) force: Option<Force<'a>>,
    pub(super) spin_force: Option<SpinForce<'a>>,
    pub(super) pool: bool,
    pub(super) limits: &'a Limits,
}

precompiled! {
    /// See [`Predictor::predict_into`](crate::Predictor::predict_into).
    pub(super) fn predict(&Request<'_>, &mut Prediction) = check_and_fly
}

fn check_and_fly<T: Real, const D: usize>(
    request: &Request<'_>,
    prediction: &mut Prediction<T, D>,
) -> Result<()> {
    let Request { engine, shot, fields, geometry, force, spin_force, pool, limits } = *request;
    let (stepper, start) = shot.resolve(engine, D)?;
    fields.check()?;
    check::count("steps", limits.steps, MOST_STEPS)?;
    let tolerance = limits.tolerance.unwrap_or(0.0);
    for (field, distance) in [("max_length", limits.length), ("tolerance", tolerance)] {
        if distance != f64::INFINITY {
            check::non_negative(field, distance)?;
        }
    }
    let dynamics = Dynamics::new(&stepper, shot.drag, fields, force).with_spin(shot, spin_force, D);
    let setup = Setup::new(shot, &dynamics, geometry);
    setup.fly(start, limits, prediction)?;
    if pool && IS_COMPLETE {
        setup.strike(start, limits, prediction)?;
    }
    if setup.doubt == Some(Doubt::BodyShape) { setup.doubt_the_shape(prediction) } else { Ok(()) }
}
