//! Paths through fields and among obstacles.

use crate::bridge::{self, Result};
use crate::engine::Throw;
use crate::fields::fields;
use crate::input::{Callback, Input};
use crate::options::{Options, set};
use crate::output::{Record, list, vector, word};
use crate::space::{Space, each};
use bolas::{Doubt, Ending, Hit, Obstacles, Prediction, Predictor, Struck};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn predict(engine: JsValue, shot: &JsValue, options: &JsValue) -> Result<JsValue> {
    let throw = Throw::new(engine, shot)?;
    if throw.is_2d()? { among::<2>(None, throw, options) } else { among::<3>(None, throw, options) }
}

#[wasm_bindgen]
impl Space {
    pub fn predict(&self, engine: JsValue, shot: &JsValue, options: &JsValue) -> Result<JsValue> {
        let throw = Throw::new(engine, shot)?;
        each!(self, |world| among(Some(world.obstacles()), throw, options))
    }
}

fn among<const D: usize>(
    obstacles: Option<&Obstacles<D>>,
    throw: Throw,
    options: &JsValue,
) -> Result<JsValue> {
    let (engine, shot) = throw.read::<D>()?;
    let mut options = Options::new("options", options)?;
    let fields = options.optional("fields", fields::<D>)?.unwrap_or_default();
    let callback = options.optional("force", Input::callback)?;
    let force = callback.as_ref().map(force);
    let spin_callback = options.optional("spinForce", Input::callback)?;
    let spin_force = spin_callback.as_ref().map(|callback| {
        |position: [f64; D], velocity: [f64; D], spin: [f64; 3], time: f64| {
            callback.call::<D>(&[vector(position), vector(velocity), vector(spin), time.into()])
        }
    });
    let mut predictor = Predictor::new(&engine).fields(&fields);
    if let Some(obstacles) = obstacles {
        predictor = predictor.obstacles(obstacles);
    }
    if let Some(force) = &force {
        predictor = predictor.force(force);
    }
    if let Some(force) = &spin_force {
        predictor = predictor.spin_force(force);
    }
    set!(predictor, options, {
        "steps" => steps(count),
        "maxBounces" => max_bounces(count),
        "maxLength" => max_length(number),
        "stopAtRest" => stop_at_rest(flag),
        "pool" => pool(flag),
        "tolerance" => tolerance(number),
    });
    options.finish()?;

    let mut path = Prediction::new();
    let outcome = predictor.predict_into(&shot, &mut path);
    callback.iter().chain(&spin_callback).try_for_each(Callback::rethrow)?;
    outcome?;
    Ok(describe(&path).into())
}

pub(crate) fn force<const D: usize>(
    callback: &Callback,
) -> impl Fn([f64; D], [f64; D], f64) -> [f64; D] {
    |position, velocity, time| callback.call(&[vector(position), vector(velocity), time.into()])
}

fn describe<const D: usize>(path: &Prediction<f64, D>) -> Record {
    let ending = match path.ending() {
        Ending::Hit => "hit",
        Ending::Length => "length",
        Ending::Rest => "rest",
        _ => "steps",
    };
    let doubt = path.doubt().map(|doubt| match doubt {
        Doubt::Sleep => "sleep",
        Doubt::IdealBounce => "ideal-bounce",
        Doubt::BodyShape => "body-shape",
        Doubt::DynamicObstacle => "dynamic-obstacle",
        _ => "rounding",
    });
    Record::new()
        .with("positions", bridge::copy_f64(path.positions().as_flattened()))
        .with("velocities", bridge::copy_f64(path.velocities().as_flattened()))
        .with("hits", list(path.hits().iter().map(hit)))
        .with("duration", path.duration())
        .with("ending", word(ending))
        .with("trustedSteps", path.trusted_steps())
        .with("doubt", doubt.map(word))
        .with("tolerance", path.tolerance())
        .with("struck", path.struck().map(describe))
}

fn hit<const D: usize>(hit: &Hit<f64, D>) -> Record {
    struck(hit.struck)
        .with("step", hit.step)
        .with("time", hit.time)
        .vector("point", hit.point)
        .vector("normal", hit.normal)
        .vector("position", hit.position)
        .vector("incoming", hit.incoming)
        .vector("outgoing", hit.outgoing)
        .with("exact", hit.exact)
}

/// A record that starts with what was struck.
pub(crate) fn struck(struck: Struck) -> Record {
    match struck {
        Struck::Obstacle(id) => Record::new().with("obstacle", id.to_bits()),
        Struck::Planet(index) => Record::new().with("planet", index),
        _ => Record::new(),
    }
}
