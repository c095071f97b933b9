//! Particles, and the sticks between them.

use crate::bridge::Result;
use crate::input::Input;
use crate::options::{Options, set};
use crate::output::{list, vector};
use crate::space::{Space, each, each_mut};
use bolas::{Particle, ParticleId, ParticleView, Stick, StickId, World};
use wasm_bindgen::prelude::*;

fn particle<const D: usize>(options: &JsValue) -> Result<Particle<D>> {
    let mut options = Options::new("particle", options)?;
    let mut particle = Particle::new(options.required("position", Input::point::<D>)?);
    set!(particle, options, {
        "velocity" => velocity(point::<D>),
        "mass" => mass(float),
        "radius" => radius(float),
        "pinned" => pinned(flag),
        "damping" => damping(float),
        "drag" => drag(float),
        "friction" => friction(float),
        "layers" => layers(layers),
    });
    options.finish()?;
    Ok(particle)
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum ParticleData {
    Position,
    DrawnPosition,
    Velocity,
    Mass,
    Radius,
    Pinned,
    PinForce,
}

fn read<const D: usize>(particle: ParticleView<D>, data: ParticleData) -> JsValue {
    match data {
        ParticleData::Position => vector(particle.position()),
        ParticleData::DrawnPosition => vector(particle.drawn_position()),
        ParticleData::Velocity => vector(particle.velocity()),
        ParticleData::Mass => particle.mass().into(),
        ParticleData::Radius => particle.radius().into(),
        ParticleData::Pinned => particle.is_pinned().into(),
        ParticleData::PinForce => vector(particle.pin_force()),
    }
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum ParticleEdit {
    Pin,
    Unpin,
    MovePin,
    Release,
    Push,
    Velocity,
    Mass,
    Radius,
    Remove,
}

fn edit<const D: usize>(
    world: &mut World<D>,
    id: ParticleId,
    edit: ParticleEdit,
    value: JsValue,
) -> Result<()> {
    let named = |field| Input::new(field, value);
    Ok(match edit {
        ParticleEdit::Pin => world.pin(id),
        ParticleEdit::Unpin => world.unpin(id),
        ParticleEdit::MovePin => world.move_pin(id, named("position").point::<D>()?),
        ParticleEdit::Release => world.release(id),
        ParticleEdit::Push => world.push(id, named("impulse").point::<D>()?),
        ParticleEdit::Velocity => world.set_velocity(id, named("velocity").point::<D>()?),
        ParticleEdit::Mass => world.set_mass(id, named("mass").float()?),
        ParticleEdit::Radius => world.set_radius(id, named("radius").float()?),
        ParticleEdit::Remove => world.remove_particle(id),
    }?)
}

#[wasm_bindgen]
impl Space {
    pub fn add_particle(&mut self, options: &JsValue) -> Result<u64> {
        each_mut!(self, |world| Ok(world.add_particle(&particle(options)?)?.to_bits()))
    }

    pub fn has_particle(&self, id: u64) -> bool {
        each!(self, |world| world.particle(ParticleId::from_bits(id)).is_ok())
    }

    pub fn read_particle(&self, id: u64, data: ParticleData) -> Result<JsValue> {
        each!(self, |world| Ok(read(world.particle(ParticleId::from_bits(id))?, data)))
    }

    pub fn edit_particle(&mut self, id: u64, change: ParticleEdit, value: JsValue) -> Result<()> {
        each_mut!(self, |world| edit(world, ParticleId::from_bits(id), change, value))
    }

    pub fn grab(&mut self, id: u64, target: JsValue, max_force: JsValue) -> Result<()> {
        let (id, target) = (ParticleId::from_bits(id), Input::new("target", target));
        let max_force = Input::new("maxForce", max_force).float()?;
        each_mut!(self, |world| Ok(world.grab(id, target.point::<D>()?, max_force)?))
    }

    pub fn add_stick(&mut self, from: u64, to: u64, options: &JsValue) -> Result<u64> {
        let mut options = Options::new("stick", options)?;
        let mut stick = Stick::new(ParticleId::from_bits(from), ParticleId::from_bits(to));
        set!(stick, options, {
            "length" => length(float),
            "compliance" => compliance(float),
            "breakForce" => break_force(float),
        });
        options.finish()?;
        each_mut!(self, |world| Ok(world.add_stick(&stick)?.to_bits()))
    }

    pub fn make_eyelet(&mut self, id: u64, friction: JsValue) -> Result<()> {
        let friction = Input::new("friction", friction).float()?;
        each_mut!(self, |world| Ok(world.make_eyelet(StickId::from_bits(id), friction)?))
    }

    pub fn remove_stick(&mut self, id: u64) -> Result<()> {
        each_mut!(self, |world| Ok(world.remove_stick(StickId::from_bits(id))?))
    }

    pub fn has_stick(&self, id: u64) -> bool {
        each!(self, |world| world.stick(StickId::from_bits(id)).is_ok())
    }

    pub fn sticks(&self) -> JsValue {
        each!(self, |world| list(world.sticks().map(StickId::to_bits)))
    }

    pub fn stick_tension(&self, id: u64) -> Result<f32> {
        Ok(each!(self, |world| world.stick(StickId::from_bits(id)))?.tension())
    }

    pub fn stick_particles(&self, id: u64) -> Result<JsValue> {
        let (first, second) = each!(self, |world| world.stick(StickId::from_bits(id)))?.particles();
        Ok(list([first].into_iter().chain(second).map(ParticleId::to_bits)))
    }
}
