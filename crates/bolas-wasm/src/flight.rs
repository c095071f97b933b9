//! Flight through empty space, in closed form.

use crate::bridge::{self, Result};
use crate::engine::Throw;
use crate::input::Input;
use crate::options::Options;
use crate::output::{Record, list};
use bolas::{Flight, Moment};
use wasm_bindgen::prelude::*;

/// As many as the steps of the longest prediction.
const MOST_DOTS: usize = 10_000_000;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Question {
    Dots,
    AtStep,
    AtTime,
    Apex,
    Crossings,
}

#[wasm_bindgen]
pub fn flight(
    engine: JsValue,
    shot: &JsValue,
    question: Question,
    argument: JsValue,
) -> Result<JsValue> {
    let throw = Throw::new(engine, shot)?;
    if throw.is_2d()? {
        answer::<2>(throw, question, argument)
    } else {
        answer::<3>(throw, question, argument)
    }
}

fn answer<const D: usize>(throw: Throw, question: Question, argument: JsValue) -> Result<JsValue> {
    let (engine, shot) = throw.read::<D>()?;
    let flight = shot.flight(&engine)?;
    Ok(match question {
        Question::Dots => dots(&flight, Options::new("dots", &argument)?)?,
        Question::AtStep => {
            let step = Input::new("step", argument).count()?;
            let time = step as f64 * engine.current_dt();
            state(time, flight.position(step), flight.velocity(step))
        }
        Question::AtTime => moment(flight.at_time(Input::new("time", argument).number()?)?),
        Question::Apex => flight.apex().map(moment).into(),
        Question::Crossings => crossings(&flight, Options::new("level", &argument)?)?,
    })
}

fn dots<const D: usize>(flight: &Flight<f64, D>, mut options: Options) -> Result<JsValue> {
    let count = options.required("count", |count| match count.count()? {
        count @ ..=MOST_DOTS => Ok(count),
        _ => Err(count.refuse("is past the limit of ten million")),
    })?;
    let dots: Box<dyn Iterator<Item = [f64; D]>> =
        match options.one_of(&["every", "interval", "spacing"])? {
            ("every", steps) => Box::new(flight.dots_by_step(steps.count()?)),
            ("interval", seconds) => Box::new(flight.dots_by_time(seconds.number()?)?),
            (_, distance) => Box::new(flight.dots_by_distance(distance.number()?)?),
        };
    options.finish()?;
    Ok(bridge::copy_f64(dots.take(count).collect::<Vec<_>>().as_flattened()))
}

fn crossings<const D: usize>(flight: &Flight<f64, D>, mut options: Options) -> Result<JsValue> {
    let moments = match options.one_of(&["height", "point"])? {
        ("height", height) => list(flight.height_crossings(height.number()?)?.map(moment)),
        (_, point) => {
            let normal = options.required("normal", Input::vector::<D>)?;
            list(flight.plane_crossings(point.vector::<D>()?, normal)?.map(moment))
        }
    };
    options.finish()?;
    Ok(moments)
}

fn moment<const D: usize>(moment: Moment<f64, D>) -> JsValue {
    state(moment.time, moment.position, moment.velocity)
}

fn state<const D: usize>(time: f64, position: [f64; D], velocity: [f64; D]) -> JsValue {
    Record::new()
        .with("time", time)
        .vector("position", position)
        .vector("velocity", velocity)
        .into()
}
