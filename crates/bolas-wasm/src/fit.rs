//! An unknown engine, from logs of its flights.

use crate::bridge::Result;
use crate::input::Input;
use crate::options::{Options, set};
use crate::output::{Record, list};
use bolas::{Fitter, FlightLog, Sample};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn fit(options: &JsValue) -> Result<JsValue> {
    let mut options = Options::new("fit", options)?;
    let gravity = options.take("gravity").ok_or_else(|| options.missing("gravity"))?;
    if gravity.dimension()? == 2 {
        fit_under(gravity.vector::<2>()?, options)
    } else {
        fit_under(gravity.vector::<3>()?, options)
    }
}

fn fit_under<const D: usize>(gravity: [f64; D], mut options: Options) -> Result<JsValue> {
    let logs = options.required("logs", |logs| logs.each(log))?;
    let mut fitter = logs.into_iter().fold(Fitter::new(gravity), Fitter::log);
    set!(fitter, options, { "dt" => dt(number), });
    options.finish()?;

    let fit = fitter.fit()?;
    let engine = Record::new()
        .with("coefficients", list(fit.coefficients()))
        .with("dt", fit.dt())
        .vector("gravity", gravity);
    Ok(Record::new()
        .with("engine", engine)
        .with("residual", fit.residual())
        .with("uncertainty", fit.uncertainty())
        .with("notes", list(fit.notes()))
        .into())
}

fn log<const D: usize>(input: &Input) -> Result<FlightLog<D>> {
    let mut options = input.options()?;
    let mut log = FlightLog::new(options.required("samples", |samples| samples.each(sample))?);
    set!(log, options, { "launchVelocity" => launch_velocity(vector::<D>), });
    options.finish()?;
    Ok(log)
}

fn sample<const D: usize>(input: &Input) -> Result<Sample<D>> {
    let mut options = input.options()?;
    let mut sample = Sample::new(options.required("position", Input::vector::<D>)?);
    if let Some(step) = options.optional("step", Input::unsigned)? {
        sample = sample.step(step.into());
    }
    set!(sample, options, {
        "time" => time(number),
        "velocity" => velocity(vector::<D>),
    });
    options.finish()?;
    Ok(sample)
}
