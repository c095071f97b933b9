//! Anchors, which the game moves, and rigid bodies, which ropes pull on.

use crate::bridge::{self, Result};
use crate::input::Input;
use crate::options::{Options, set};
use crate::output::{Record, vector};
use crate::space::{Space, each, each_mut};
use bolas::{
    Anchor, AnchorId, Body, BodyId, BodyView, Impulse, ObstacleId, ParticleId, Placement, Teleport,
};
use wasm_bindgen::prelude::*;

#[inline(never)]
fn take_placement<const D: usize>(options: &mut Options) -> Result<Placement<D>> {
    let mut placement = Placement::at(options.required("position", Input::point::<D>)?);
    set!(placement, options, {
        "angle" => angle(float),
        "rotation" => rotation(point::<4>),
    });
    Ok(placement)
}

pub(crate) fn teleport_mode(mode: JsValue) -> Result<Teleport> {
    Input::new("mode", mode).choice(&[("keep", Teleport::Keep), ("reset", Teleport::Reset)])
}

pub(crate) fn placement<const D: usize>(mut options: Options) -> Result<Placement<D>> {
    let placement = take_placement(&mut options)?;
    options.finish()?;
    Ok(placement)
}

fn anchor<const D: usize>(options: &JsValue) -> Result<Anchor<D>> {
    let mut options = Options::new("anchor", options)?;
    let mut anchor = Anchor::new(take_placement(&mut options)?);
    set!(anchor, options, {
        "motionShare" => motion_share(float),
        "maxSpeed" => max_speed(float),
        "maxSpin" => max_spin(float),
    });
    options.finish()?;
    Ok(anchor)
}

#[inline(never)]
fn body<const D: usize>(options: &JsValue) -> Result<Body<D>> {
    let mut options = Options::new("body", options)?;
    let mut body =
        Body::new(take_placement(&mut options)?, options.required("mass", Input::float)?);
    set!(body, options, {
        "inertia" => inertia(float),
        "principalInertia" => principal_inertia(point::<3>),
        "velocity" => velocity(point::<D>),
        "spin" => spin(float),
        "angularVelocity" => angular_velocity(point::<3>),
        "radius" => radius(float),
        "friction" => friction(float),
        "substeps" => substeps(count),
    });
    options.finish()?;
    Ok(body)
}

pub(crate) fn pose<const D: usize>(position: [f32; D], angle: f32, rotation: [f32; 4]) -> JsValue {
    let [x, y, z, w] = rotation;
    let record = Record::new().vector("position", position).with("angle", angle);
    record.with("rotation", bridge::quaternion(x, y, z, w)).into()
}

fn impulse<const D: usize>(impulse: Impulse<D>) -> JsValue {
    Record::new().vector("linear", impulse.linear).vector("angular", impulse.angular).into()
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum BodyData {
    Placement,
    DrawnPlacement,
    Velocity,
    AngularVelocity,
    Impulse,
}

fn read<const D: usize>(body: BodyView<D>, data: BodyData) -> JsValue {
    let placed = |at: Placement<D>| pose(at.position(), at.to_angle(), at.to_rotation());
    match data {
        BodyData::Placement => placed(body.placement()),
        BodyData::DrawnPlacement => placed(body.drawn_placement()),
        BodyData::Velocity => vector(body.velocity()),
        BodyData::AngularVelocity => vector(body.angular_velocity()),
        BodyData::Impulse => impulse(body.impulse()),
    }
}

#[wasm_bindgen]
impl Space {
    pub fn add_anchor(&mut self, options: &JsValue) -> Result<u64> {
        each_mut!(self, |world| Ok(world.add_anchor(&anchor(options)?)?.to_bits()))
    }

    pub fn replace_anchor(&mut self, id: u64, options: &JsValue) -> Result<()> {
        let id = AnchorId::from_bits(id);
        each_mut!(self, |world| Ok(world.replace_anchor(id, &anchor(options)?)?))
    }

    pub fn move_anchor(&mut self, id: u64, to: &JsValue) -> Result<()> {
        each_mut!(self, |world| Ok(world.move_anchor(
            AnchorId::from_bits(id),
            placement::<D>(Options::new("placement", to)?)?
        )?))
    }

    pub fn teleport(&mut self, id: u64, to: &JsValue, mode: JsValue) -> Result<()> {
        let (id, mode) = (AnchorId::from_bits(id), teleport_mode(mode)?);
        each_mut!(self, |world| Ok(world.teleport(
            id,
            placement::<D>(Options::new("placement", to)?)?,
            mode
        )?))
    }

    pub fn remove_anchor(&mut self, id: u64) -> Result<()> {
        each_mut!(self, |world| Ok(world.remove_anchor(AnchorId::from_bits(id))?))
    }

    pub fn attach(&mut self, particle: u64, anchor: u64) -> Result<()> {
        let (particle, anchor) = (ParticleId::from_bits(particle), AnchorId::from_bits(anchor));
        each_mut!(self, |world| Ok(world.attach(particle, anchor)?))
    }

    pub fn attach_obstacle(&mut self, obstacle: u64, anchor: u64) -> Result<()> {
        let (obstacle, anchor) = (ObstacleId::from_bits(obstacle), AnchorId::from_bits(anchor));
        each_mut!(self, |world| Ok(world.attach_obstacle(obstacle, anchor)?))
    }

    pub fn add_body(&mut self, options: &JsValue) -> Result<u64> {
        each_mut!(self, |world| Ok(world.add_body(&body(options)?)?.to_bits()))
    }

    pub fn sync_body(&mut self, id: u64, options: &JsValue) -> Result<()> {
        each_mut!(self, |world| Ok(world.sync_body(BodyId::from_bits(id), &body(options)?)?))
    }

    pub fn read_body(&self, id: u64, data: BodyData) -> Result<JsValue> {
        each!(self, |world| Ok(read(world.body(BodyId::from_bits(id))?, data)))
    }

    pub fn remove_body(&mut self, id: u64) -> Result<()> {
        each_mut!(self, |world| Ok(world.remove_body(BodyId::from_bits(id))?))
    }

    pub fn tie(&mut self, particle: u64, body: u64) -> Result<u64> {
        let (particle, body) = (ParticleId::from_bits(particle), BodyId::from_bits(body));
        each_mut!(self, |world| Ok(world.tie(particle, body)?.to_bits()))
    }

    pub fn tie_obstacle(&mut self, obstacle: u64, body: u64) -> Result<()> {
        let (obstacle, body) = (ObstacleId::from_bits(obstacle), BodyId::from_bits(body));
        each_mut!(self, |world| Ok(world.tie_obstacle(obstacle, body)?))
    }

    pub fn detach_obstacle(&mut self, id: u64) -> Result<()> {
        each_mut!(self, |world| Ok(world.detach_obstacle(ObstacleId::from_bits(id))?))
    }

    pub fn impulse_on(&self, obstacle: u64) -> Result<JsValue> {
        each!(self, |world| Ok(impulse(world.impulse_on(ObstacleId::from_bits(obstacle))?)))
    }
}
