//! Picking and swiping.

use crate::bridge::Result;
use crate::input::Input;
use crate::options::{Options, set};
use crate::output::{Record, list};
use crate::space::{Space, each, each_mut};
use bolas::{Cut, Found, Spot, Swipe, World};
use wasm_bindgen::prelude::*;

fn spot<const D: usize>(spot: Spot<D>) -> Record {
    let found = match spot.found {
        Found::Rope { rope, segment, share, .. } => Record::of_type("rope")
            .with("rope", rope.to_bits())
            .with("segment", segment)
            .with("share", share),
        Found::Cloth { cloth, .. } => Record::of_type("cloth").with("cloth", cloth.to_bits()),
        Found::Stick { stick, .. } => Record::of_type("stick").with("stick", stick.to_bits()),
        _ => Record::of_type("particle"),
    };
    found
        .with("particle", spot.particle.to_bits())
        .vector("point", spot.point)
        .vector("normal", spot.normal)
        .with("distance", spot.distance)
}

fn ray<const D: usize>(world: &World<D>, options: &JsValue) -> Result<JsValue> {
    let mut options = Options::new("ray", options)?;
    let from = options.required("from", Input::point::<D>)?;
    let to = options.required("to", Input::point::<D>)?;
    let radius = options.optional("radius", Input::float)?.unwrap_or(0.0);
    options.finish()?;
    Ok(world.ray(from, to, radius)?.map(spot).into())
}

fn blade_ends<const D: usize>(input: &Input) -> Result<[[f32; D]; 2]> {
    input.points()?.try_into().map_err(|_| input.refuse("must be the two ends of a blade"))
}

fn swipe<const D: usize>(options: &JsValue) -> Result<Swipe<D>> {
    let mut options = Options::new("swipe", options)?;
    let mut swipe = if D == 2 {
        let point = Input::point::<D>;
        Swipe::line(options.required("from", point)?, options.required("to", point)?)
    } else {
        Swipe::blade(options.required("from", blade_ends)?, options.required("to", blade_ends)?)
    };
    set!(swipe, options, { "duration" => duration(float), });
    options.finish()?;
    Ok(swipe)
}

fn cut<const D: usize>(cut: Cut<D>) -> Option<Record> {
    Some(match cut {
        Cut::Rope { rope, piece, segment, position, .. } => Record::of_type("rope")
            .with("rope", rope.to_bits())
            .with("piece", piece.to_bits())
            .with("segment", segment)
            .vector("position", position),
        Cut::Cloth { cloth, position, .. } => {
            Record::of_type("cloth").with("cloth", cloth.to_bits()).vector("position", position)
        }
        Cut::Stick { stick, position, .. } => {
            Record::of_type("stick").with("stick", stick.to_bits()).vector("position", position)
        }
        _ => return None,
    })
}

#[wasm_bindgen]
impl Space {
    pub fn nearest(&self, point: JsValue, reach: JsValue) -> Result<JsValue> {
        let (point, reach) = (Input::new("point", point), Input::new("reach", reach).float()?);
        each!(self, |world| Ok(world.nearest(point.point::<D>()?, reach)?.map(spot).into()))
    }

    pub fn ray(&self, options: &JsValue) -> Result<JsValue> {
        each!(self, |world| ray(world, options))
    }

    pub fn swipe(&mut self, options: &JsValue) -> Result<JsValue> {
        each_mut!(self, |world| Ok(list(
            world.swipe(&swipe(options)?)?.into_iter().filter_map(cut)
        )))
    }
}
