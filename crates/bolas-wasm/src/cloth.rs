//! Cloth: making, reading and tearing.

use crate::bridge::{self, Result};
use crate::input::Input;
use crate::options::{Options, set};
use crate::output::{floats, list};
use crate::ropes::{cost, weight};
use crate::space::{Space, each, each_mut};
use bolas::{AnchorId, Cloth, ClothId, ClothPreset, ClothView, ParticleId};
use wasm_bindgen::prelude::*;

/// Polygons, or the corners of triangles in a row.
fn faces(input: &Input) -> Result<Vec<Vec<u32>>> {
    if !input.is_flat() {
        return input.each(|face| face.each(Input::unsigned));
    }
    Ok(input.triangles()?.iter().map(|corners| corners.to_vec()).collect())
}

fn outline<const D: usize>(options: &mut Options) -> Result<Cloth<D>> {
    Ok(match options.one_of(&["origin", "vertices"])? {
        ("origin", origin) => Cloth::grid(
            origin.point::<D>()?,
            options.required("across", Input::point::<D>)?,
            options.required("down", Input::point::<D>)?,
            [options.required("columns", Input::count)?, options.required("rows", Input::count)?],
        ),
        (_, vertices) => Cloth::mesh(vertices.points::<D>()?, options.required("faces", faces)?),
    })
}

type Setter<const D: usize> = fn(Cloth<D>) -> Cloth<D>;

/// Applies the settings that can change in play.
fn with_material<const D: usize>(mut cloth: Cloth<D>, options: &mut Options) -> Result<Cloth<D>> {
    if let Some(fabric) = options.take("fabric") {
        let fabrics: [(_, Setter<D>); 3] =
            [("silk", Cloth::silk), ("canvas", Cloth::canvas), ("leather", Cloth::leather)];
        cloth = fabric.choice(&fabrics)?(cloth);
    }
    if let Some(preset) = options.take("preset") {
        let presets = [("skirt", ClothPreset::Skirt), ("cape", ClothPreset::Cape)];
        cloth = cloth.preset(preset.choice(&presets)?);
    }
    set!(cloth, options, {
        "radius" => radius(float),
        "damping" => damping(float),
        "drag" => drag(float),
        "lift" => lift(float),
        "internalDamping" => internal_damping(float),
        "compliance" => compliance(float),
        "shear" => shear(float),
        "bend" => bend(float),
        "pose" => pose(float),
        "friction" => friction(float),
        "layers" => layers(layers),
        "hitsItself" => hits_itself(flag),
        "hitsRopes" => hits_ropes(flag),
        "hitsCloth" => hits_cloth(flag),
        "breakForce" => break_force(float),
        "maxPasses" => max_passes(count),
        "sleeps" => sleeps(flag),
    });
    Ok(cloth)
}

/// A material, on a shape that serves for nothing.
fn material<const D: usize>(options: &JsValue) -> Result<Cloth<D>> {
    let mut options = Options::new("material", options)?;
    let cloth = with_material(Cloth::grid([0.0; D], [0.0; D], [0.0; D], [2; 2]), &mut options)?;
    options.finish()?;
    Ok(cloth)
}

pub(crate) fn cloth<const D: usize>(options: &JsValue) -> Result<Cloth<D>> {
    let mut options = Options::new("cloth", options)?;
    let mut cloth = with_material(outline(&mut options)?, &mut options)?;
    if let Some(pins) = options.take("pins") {
        let places: [(_, Setter<D>); 2] =
            [("top-edge", Cloth::pin_top_edge), ("top-corners", Cloth::pin_top_corners)];
        cloth =
            if pins.is_text() { pins.choice(&places)?(cloth) } else { cloth.pins(pins.indices()?) };
    }
    set!(cloth, options, {
        "uvs" => uvs(points::<2>),
        "weld" => weld(float),
        "mass" => mass(float),
        "maxDistance" => max_distance(float),
        "maxDistances" => max_distances(floats),
        "backstop" => backstop(float),
        "backstops" => backstops(floats),
    });
    for (at, mass) in options.optional("weights", |all| all.each(weight))?.unwrap_or_default() {
        cloth = cloth.weight(at, mass);
    }
    if let Some(anchor) = options.optional("anchor", Input::id)? {
        cloth = cloth.anchor(AnchorId::from_bits(anchor));
    }
    options.finish()?;
    Ok(cloth)
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum ClothData {
    Positions,
    DrawnPositions,
    PositionsMeetingPins,
    Velocities,
    Normals,
    Uvs,
    Indices,
    VertexCount,
    Revision,
    MeanStrain,
    WorstStrain,
    Asleep,
    Cost,
}

fn read<const D: usize>(cloth: ClothView<D>, data: ClothData, into: &JsValue) -> Result<JsValue> {
    Ok(match data {
        ClothData::Positions => floats(cloth.positions(), into)?,
        ClothData::DrawnPositions => floats(cloth.drawn_positions(), into)?,
        ClothData::PositionsMeetingPins => floats(cloth.meeting_pins().drawn_positions(), into)?,
        ClothData::Velocities => floats(cloth.velocities(), into)?,
        ClothData::Normals => {
            let mut normals = Vec::new();
            cloth.normals_into(&mut normals);
            bridge::copy_f32(normals.as_flattened(), into)?
        }
        ClothData::Uvs => floats(cloth.uvs(), into)?,
        ClothData::Indices => bridge::copy_u32(cloth.triangles().as_flattened()),
        ClothData::VertexCount => cloth.vertex_count().into(),
        ClothData::Revision => cloth.revision().into(),
        ClothData::MeanStrain => cloth.mean_strain().into(),
        ClothData::WorstStrain => cloth.worst_strain().into(),
        ClothData::Asleep => cloth.is_asleep().into(),
        ClothData::Cost => cost(cloth.cost()),
    })
}

#[wasm_bindgen]
impl Space {
    pub fn add_cloth(&mut self, options: &JsValue) -> Result<u64> {
        each_mut!(self, |world| Ok(world.add_cloth(&cloth(options)?)?.to_bits()))
    }

    pub fn remove_cloth(&mut self, id: u64) -> Result<()> {
        each_mut!(self, |world| Ok(world.remove_cloth(ClothId::from_bits(id))?))
    }

    pub fn set_cloth_material(&mut self, id: u64, options: &JsValue) -> Result<()> {
        let id = ClothId::from_bits(id);
        each_mut!(self, |world| Ok(world.set_cloth_material(id, &material(options)?)?))
    }

    pub fn has_cloth(&self, id: u64) -> bool {
        each!(self, |world| world.cloth(ClothId::from_bits(id)).is_ok())
    }

    pub fn cloths(&self) -> JsValue {
        each!(self, |world| list(world.cloths().map(ClothId::to_bits)))
    }

    pub fn read_cloth(&self, id: u64, data: ClothData, into: &JsValue) -> Result<JsValue> {
        each!(self, |world| read(world.cloth(ClothId::from_bits(id))?, data, into))
    }

    pub fn cloth_particle(&self, id: u64, index: JsValue) -> Result<u64> {
        let index = Input::new("index", index).index()?;
        each!(self, |world| Ok(world.cloth(ClothId::from_bits(id))?.particle(index)?.to_bits()))
    }

    pub fn move_pose(&mut self, id: u64, positions: JsValue) -> Result<()> {
        let (id, positions) = (ClothId::from_bits(id), Input::new("positions", positions));
        each_mut!(self, |world| Ok(world.move_pose(id, &positions.points()?)?))
    }

    pub fn tear(&mut self, particle: u64, normal: JsValue) -> Result<bool> {
        let (particle, normal) = (ParticleId::from_bits(particle), Input::new("normal", normal));
        each_mut!(self, |world| Ok(world.tear(particle, normal.point::<D>()?)?))
    }
}
