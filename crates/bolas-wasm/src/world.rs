//! A world's settings, its clock, its events and its snapshots.

use crate::bridge::{Result, Thrown};
use crate::fields::fields;
use crate::input::Input;
use crate::options::Options;
use crate::output::{Record, list, vector};
use crate::space::{AnyWorld, Space, each, each_mut};
use bolas::{Event, World};
use wasm_bindgen::prelude::*;

fn configure<const D: usize>(world: &mut World<D>, options: &JsValue) -> Result<()> {
    let mut options = Options::new("settings", options)?;
    let gravity = options.optional("gravity", Input::point::<D>)?;
    let fields = options.optional("fields", fields::<D>)?;
    let wind = options.optional("wind", Input::point::<D>)?;
    let gusts = options.optional("gusts", gusts)?;
    let dt = options.optional("dt", Input::number)?;
    let budget = options.optional("budget", Input::number)?;
    let catch_up = options.optional("catchUp", Input::count)?;
    options.finish()?;

    let apply = |world: &mut World<D>| -> bolas::Result<()> {
        gravity.map(|gravity| world.set_gravity(gravity)).transpose()?;
        fields.as_ref().map(|fields| world.set_fields(fields)).transpose()?;
        wind.map(|wind| world.set_wind(wind)).transpose()?;
        gusts.map(|[strength, rate]| world.set_gusts(strength, rate)).transpose()?;
        dt.map(|dt| world.set_dt(dt)).transpose()?;
        budget.map(|budget| world.set_budget(budget as u64)).transpose()?;
        catch_up.map(|steps| world.set_catch_up(steps)).transpose()?;
        Ok(())
    };
    // Tried on an empty world first, so that one refused setting leaves all of them unmade.
    apply(&mut World::new([0.0; D])?)?;
    Ok(apply(world)?)
}

fn gusts(input: &Input) -> Result<[f32; 2]> {
    let mut options = input.options()?;
    let strength = options.required("strength", Input::float)?;
    let rate = options.required("rate", Input::float)?;
    options.finish()?;
    Ok([strength, rate])
}

fn event<const D: usize>(event: &Event<D>) -> Option<Record> {
    let set_aside = |key, id: u64| Record::of_type("set-aside").with(key, id);
    Some(match *event {
        Event::RopeBroke { rope, piece, segment, position, force, .. } => {
            Record::of_type("rope-broke")
                .with("rope", rope.to_bits())
                .with("piece", piece.to_bits())
                .with("segment", segment)
                .vector("position", position)
                .with("force", force)
        }
        Event::StickBroke { stick, position, force, .. } => Record::of_type("stick-broke")
            .with("stick", stick.to_bits())
            .vector("position", position)
            .with("force", force),
        Event::ClothTore { cloth, particle, piece, position, force, .. } => {
            Record::of_type("cloth-tore")
                .with("cloth", cloth.to_bits())
                .with("particle", particle.to_bits())
                .with("piece", piece.to_bits())
                .vector("position", position)
                .with("force", force)
        }
        Event::ClothSetAside(cloth) => set_aside("cloth", cloth.to_bits()),
        Event::WinchStalled { rope, position, force, .. } => Record::of_type("winch-stalled")
            .with("rope", rope.to_bits())
            .vector("position", position)
            .with("force", force),
        Event::RopeSetAside(rope) => set_aside("rope", rope.to_bits()),
        Event::ParticleSetAside(particle) => set_aside("particle", particle.to_bits()),
        Event::BodySetAside(body) => set_aside("body", body.to_bits()),
        _ => return None,
    })
}

#[wasm_bindgen]
impl Space {
    pub fn configure(&mut self, options: &JsValue) -> Result<()> {
        each_mut!(self, |world| configure(world, options))
    }

    pub fn gravity(&self) -> JsValue {
        each!(self, |world| vector(world.gravity()))
    }

    pub fn time(&self) -> f64 {
        each!(self, |world| world.time())
    }

    pub fn step(&mut self, dt: JsValue) -> Result<()> {
        let dt = Input::new("dt", dt).number()?;
        each_mut!(self, |world| Ok(world.step(dt)?))
    }

    pub fn advance(&mut self, elapsed: JsValue) -> Result<JsValue> {
        let elapsed = Input::new("elapsed", elapsed).number()?;
        let advance = each_mut!(self, |world| world.advance(elapsed))?;
        Ok(Record::new().with("steps", advance.steps).with("dropped", advance.dropped).into())
    }

    pub fn set_drawn_share(&mut self, share: JsValue) -> Result<()> {
        let share = Input::new("share", share).float()?;
        each_mut!(self, |world| Ok(world.set_drawn_share(share)?))
    }

    pub fn events(&self) -> JsValue {
        each!(self, |world| list(world.events().iter().filter_map(event)))
    }

    pub fn save(&self) -> Vec<u8> {
        each!(self, |world| world.save())
    }

    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        each_mut!(self, |world| Ok(world.restore(snapshot)?))
    }

    pub fn copy_from(&mut self, source: &Space) -> Result<()> {
        match (&mut self.0, &source.0) {
            (AnyWorld::Two(world), AnyWorld::Two(source)) => world.clone_from(source),
            (AnyWorld::Three(world), AnyWorld::Three(source)) => world.clone_from(source),
            _ => return Err(Thrown::invalid("source", "must have the same dimension")),
        }
        Ok(())
    }
}
