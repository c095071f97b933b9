//! Wind, planets and regions.

use crate::bridge::Result;
use crate::input::Input;
use crate::options::set;
use crate::output::vector;
use bolas::{Fields, Planet, Region};
use wasm_bindgen::prelude::*;

pub(crate) fn fields<const D: usize>(input: &Input) -> Result<Fields<D>> {
    let mut options = input.options()?;
    let mut fields = Fields::new();
    set!(fields, options, { "wind" => wind(vector::<D>), });
    let planets = options.optional("planets", |planets| planets.each(planet))?;
    let regions = options.optional("regions", |regions| regions.each(region))?;
    options.finish()?;
    let fields = planets.unwrap_or_default().into_iter().fold(fields, Fields::planet);
    Ok(regions.unwrap_or_default().into_iter().fold(fields, Fields::region))
}

fn planet<const D: usize>(input: &Input) -> Result<Planet<D>> {
    let mut options = input.options()?;
    let position = options.required("position", Input::vector::<D>)?;
    let mut planet = match options.one_of(&["gm", "pull"])? {
        ("gm", gm) => Planet::inverse_square(position, gm.number()?),
        (_, pull) => Planet::constant(position, pull.number()?),
    };
    set!(planet, options, {
        "range" => range(number),
        "radius" => radius(number),
    });
    options.finish()?;
    Ok(planet)
}

fn region<const D: usize>(input: &Input) -> Result<Region<D>> {
    let mut options = input.options()?;
    let center = options.required("center", Input::vector::<D>)?;
    let acceleration = options.required("acceleration", Input::vector::<D>)?;
    let region = match options.one_of(&["radius", "halfExtents"])? {
        ("radius", radius) => Region::ball(center, radius.number()?, acceleration),
        (_, half_extents) => Region::cuboid(center, half_extents.vector::<D>()?, acceleration),
    };
    options.finish()?;
    Ok(region)
}

#[wasm_bindgen]
pub fn acceleration(definition: JsValue, point: JsValue) -> Result<JsValue> {
    fn at<const D: usize>(definition: &Input, point: &Input) -> Result<JsValue> {
        Ok(vector(fields::<D>(definition)?.acceleration(point.vector::<D>()?)?))
    }
    let (definition, point) = (Input::new("fields", definition), Input::new("point", point));
    if point.dimension()? == 2 {
        at::<2>(&definition, &point)
    } else {
        at::<3>(&definition, &point)
    }
}
