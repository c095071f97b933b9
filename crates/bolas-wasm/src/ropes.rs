//! Ropes: making, reading, drawing, cutting and reeling.

use crate::bridge::{self, Result, Thrown};
use crate::input::Input;
use crate::options::{Options, set};
use crate::output::{Record, floats, list, word};
use crate::space::{AnyWorld, Space, each, each_mut};
use bolas::{AnchorId, Mesh, ParticleId, Rope, RopeId, RopeView, Skin, StepCost};
use wasm_bindgen::prelude::*;

pub(crate) fn weight(input: &Input) -> Result<(i32, f32)> {
    let mut options = input.options()?;
    let weight = (options.required("at", Input::index)?, options.required("mass", Input::float)?);
    options.finish()?;
    Ok(weight)
}

/// Applies the settings that can change in play.
fn with_material<const D: usize>(mut rope: Rope<D>, options: &mut Options) -> Result<Rope<D>> {
    set!(rope, options, {
        "radius" => radius(float),
        "damping" => damping(float),
        "drag" => drag(float),
        "internalDamping" => internal_damping(float),
        "compliance" => compliance(float),
        "bend" => bend(float),
        "keepsShape" => keeps_shape(flag),
        "twist" => twist(float),
        "angleLimit" => angle_limit(float),
        "maxPasses" => max_passes(count),
        "pose" => pose(float),
        "friction" => friction(float),
        "layers" => layers(layers),
        "hitsRopes" => hits_ropes(flag),
        "breakForce" => break_force(float),
        "sleeps" => sleeps(flag),
    });
    Ok(rope)
}

fn rope<const D: usize>(options: &JsValue) -> Result<Rope<D>> {
    let mut options = Options::new("rope", options)?;
    let outline = match options.one_of(&["from", "points"])? {
        ("from", from) => Rope::new(from.point::<D>()?, options.required("to", Input::point::<D>)?),
        (_, points) => Rope::through(points.points::<D>()?),
    };
    let mut rope = with_material(outline, &mut options)?;
    set!(rope, options, {
        "length" => length(float),
        "segments" => segments(count),
        "mass" => mass(float),
        "pins" => pins(indices),
    });
    for (at, mass) in options.optional("weights", |all| all.each(weight))?.unwrap_or_default() {
        rope = rope.weight(at, mass);
    }
    if let Some(anchor) = options.optional("anchor", Input::id)? {
        rope = rope.anchor(AnchorId::from_bits(anchor));
    }
    options.finish()?;
    Ok(rope)
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum RopeData {
    Positions,
    DrawnPositions,
    Velocities,
    Tensions,
    Bones,
    Segments,
    Length,
    RestLength,
    Radius,
    OverPull,
    Asleep,
    Cost,
}

pub(crate) fn cost(cost: StepCost) -> JsValue {
    let record = Record::new().with("kernel", word(cost.kernel)).with("substeps", cost.substeps);
    record.with("passes", cost.passes).with("contacts", cost.contacts).into()
}

fn read<const D: usize>(rope: RopeView<D>, data: RopeData, into: &JsValue) -> Result<JsValue> {
    Ok(match data {
        RopeData::Positions => floats(rope.positions(), into)?,
        RopeData::DrawnPositions => floats(rope.drawn_positions(), into)?,
        RopeData::Velocities => floats(rope.velocities(), into)?,
        RopeData::Tensions => floats(rope.tensions().map(|tension| [tension]), into)?,
        RopeData::Bones => list(
            rope.bones()
                .map(|bone| crate::bodies::pose(bone.position, bone.angle(), bone.rotation())),
        ),
        RopeData::Segments => (rope.particles().len() - 1).into(),
        RopeData::Length => rope.length().into(),
        RopeData::RestLength => rope.rest_length().into(),
        RopeData::Radius => rope.radius().into(),
        RopeData::OverPull => rope.over_pull().into(),
        RopeData::Asleep => rope.is_asleep().into(),
        RopeData::Cost => cost(rope.cost()),
    })
}

fn mesh<'a, const D: usize>(
    rope: RopeView<'a, D>,
    options: &JsValue,
    cover: fn(RopeView<'a, D>, &Skin<D>, &mut Mesh<D>) -> bolas::Result<()>,
) -> Result<JsValue> {
    let mut options = Options::new("skin", options)?;
    let mut skin = Skin::new();
    set!(skin, options, {
        "perSegment" => per_segment(count),
        "sides" => sides(count),
        "radius" => radius(float),
        "taper" => taper(float),
        "tileLength" => tile_length(float),
        "caps" => caps(flag),
        "facing" => facing(point::<D>),
    });
    options.finish()?;
    let mut mesh = Mesh::new();
    cover(rope, &skin, &mut mesh)?;
    let copy = |values| bridge::copy_f32(values, &JsValue::UNDEFINED);
    Ok(Record::new()
        .with("positions", copy(mesh.positions.as_flattened())?)
        .with("normals", copy(mesh.normals.as_flattened())?)
        .with("uvs", copy(mesh.uvs.as_flattened())?)
        .with("indices", bridge::copy_u32(&mesh.indices))
        .into())
}

#[wasm_bindgen]
impl Space {
    pub fn add_rope(&mut self, options: &JsValue) -> Result<u64> {
        each_mut!(self, |world| Ok(world.add_rope(&rope(options)?)?.to_bits()))
    }

    pub fn remove_rope(&mut self, id: u64) -> Result<()> {
        each_mut!(self, |world| Ok(world.remove_rope(RopeId::from_bits(id))?))
    }

    pub fn has_rope(&self, id: u64) -> bool {
        each!(self, |world| world.rope(RopeId::from_bits(id)).is_ok())
    }

    pub fn ropes(&self) -> JsValue {
        each!(self, |world| list(world.ropes().map(RopeId::to_bits)))
    }

    pub fn read_rope(&self, id: u64, data: RopeData, into: &JsValue) -> Result<JsValue> {
        each!(self, |world| read(world.rope(RopeId::from_bits(id))?, data, into))
    }

    pub fn rope_particle(&self, id: u64, index: JsValue) -> Result<u64> {
        let index = Input::new("index", index).index()?;
        each!(self, |world| Ok(world.rope(RopeId::from_bits(id))?.particle(index)?.to_bits()))
    }

    pub fn smooth_points(&self, id: u64, per_segment: JsValue, into: &JsValue) -> Result<JsValue> {
        let (id, pieces) = (RopeId::from_bits(id), Input::new("perSegment", per_segment).count()?);
        each!(self, |world| floats(world.rope(id)?.smooth_points(pieces), into))
    }

    pub fn ribbon(&self, id: u64, skin: &JsValue) -> Result<JsValue> {
        each!(self, |world| mesh(world.rope(RopeId::from_bits(id))?, skin, RopeView::ribbon))
    }

    pub fn tube(&self, id: u64, skin: &JsValue) -> Result<JsValue> {
        let AnyWorld::Three(world) = &self.0 else {
            return Err(Thrown::invalid("tube", "needs a 3D world; in 2D, use a ribbon"));
        };
        mesh(world.rope(RopeId::from_bits(id))?, skin, RopeView::tube)
    }

    pub fn cut(&mut self, id: u64, segment: JsValue) -> Result<u64> {
        let segment = Input::new("segment", segment).count()?;
        each_mut!(self, |world| Ok(world.cut(RopeId::from_bits(id), segment)?.to_bits()))
    }

    pub fn reel(&mut self, end: u64, options: &JsValue) -> Result<()> {
        let mut options = Options::new("reel", options)?;
        let length = options.required("length", Input::float)?;
        let speed = options.required("speed", Input::float)?;
        options.finish()?;
        each_mut!(self, |world| Ok(world.reel(ParticleId::from_bits(end), length, speed)?))
    }

    pub fn spool(&mut self, end: u64, options: &JsValue) -> Result<()> {
        let mut options = Options::new("spool", options)?;
        let length = options.required("length", Input::float)?;
        let drag = options.required("drag", Input::float)?;
        options.finish()?;
        each_mut!(self, |world| Ok(world.spool(ParticleId::from_bits(end), length, drag)?))
    }

    pub fn set_length(&mut self, end: u64, length: JsValue) -> Result<()> {
        let length = Input::new("length", length).float()?;
        each_mut!(self, |world| Ok(world.set_length(ParticleId::from_bits(end), length)?))
    }

    pub fn set_rope_material(&mut self, id: u64, options: &JsValue) -> Result<()> {
        let mut options = Options::new("material", options)?;
        each_mut!(self, |world| {
            let material = with_material(Rope::new([0.0; D], [0.0; D]), &mut options)?;
            options.finish()?;
            Ok(world.set_rope_material(RopeId::from_bits(id), &material)?)
        })
    }

    pub fn set_winch_force(&mut self, id: u64, force: JsValue) -> Result<()> {
        let force = Input::new("maxForce", force).float()?;
        each_mut!(self, |world| Ok(world.set_winch_force(RopeId::from_bits(id), force)?))
    }
}
