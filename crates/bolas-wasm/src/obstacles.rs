//! A space's obstacles.

use crate::bridge::Result;
use crate::input::Input;
use crate::options::{Options, set};
use crate::output::{Record, vector};
use crate::space::{Space, each, each_mut};
use bolas::{Obstacle, ObstacleId, Obstacles, Sweep};
use wasm_bindgen::prelude::*;

#[derive(Clone, Copy)]
enum Shape {
    Plane,
    Ball,
    Capsule,
    Cuboid,
    Polygon,
    Chain,
    Mesh,
    Heightfield,
    Hull,
}

const SHAPES: [(&str, Shape); 9] = [
    ("plane", Shape::Plane),
    ("ball", Shape::Ball),
    ("capsule", Shape::Capsule),
    ("cuboid", Shape::Cuboid),
    ("polygon", Shape::Polygon),
    ("chain", Shape::Chain),
    ("mesh", Shape::Mesh),
    ("heightfield", Shape::Heightfield),
    ("hull", Shape::Hull),
];

fn shape<const D: usize>(options: &mut Options) -> Result<Obstacle<D>> {
    let vector = Input::vector::<D>;
    Ok(match options.required("shape", |shape| shape.choice(&SHAPES))? {
        Shape::Plane => {
            Obstacle::plane(options.required("point", vector)?, options.required("normal", vector)?)
        }
        Shape::Ball => Obstacle::ball(
            options.required("center", vector)?,
            options.required("radius", Input::number)?,
        ),
        Shape::Capsule => Obstacle::capsule(
            options.required("from", vector)?,
            options.required("to", vector)?,
            options.required("radius", Input::number)?,
        ),
        Shape::Cuboid => Obstacle::cuboid(
            options.required("center", vector)?,
            options.required("halfExtents", vector)?,
        ),
        Shape::Polygon => Obstacle::polygon(options.required("points", Input::vectors::<D>)?),
        Shape::Chain => Obstacle::chain(options.required("points", Input::vectors::<D>)?),
        Shape::Mesh => Obstacle::mesh(
            options.required("vertices", Input::vectors::<D>)?,
            options.required("indices", Input::triangles)?,
        ),
        Shape::Heightfield => Obstacle::heightfield(
            options.required("center", vector)?,
            options.required("scale", vector)?,
            options.required("columns", Input::count)?,
            options.required("heights", Input::numbers)?,
        ),
        Shape::Hull => Obstacle::hull(options.required("points", Input::vectors::<D>)?),
    })
}

fn track_key<const D: usize>(input: &Input) -> Result<(f64, [f64; D])> {
    let mut options = input.options()?;
    let time = options.required("time", Input::number)?;
    let position = options.required("position", Input::vector)?;
    options.finish()?;
    Ok((time, position))
}

#[inline(never)]
fn obstacle<const D: usize>(options: &JsValue) -> Result<Obstacle<D>> {
    let mut options = Options::new("obstacle", options)?;
    let mut obstacle = shape(&mut options)?;
    set!(obstacle, options, {
        "radius" => radius(number),
        "endRadius" => end_radius(number),
        "inside" => inside(flag),
        "angle" => angle(number),
        "rotation" => rotation(vector::<4>),
        "restitution" => restitution(number),
        "friction" => friction(number),
        "restitutionCombine" => restitution_combine(combine),
        "frictionCombine" => friction_combine(combine),
        "dynamic" => dynamic(flag),
        "layer" => layer(unsigned),
        "velocity" => velocity(vector::<D>),
        "spin" => spin(number),
        "angularVelocity" => angular_velocity(vector::<3>),
        "pivot" => pivot(vector::<D>),
    });
    if let Some(keys) = options.optional("track", |keys| keys.each(track_key::<D>))? {
        obstacle = obstacle.track(keys);
    }
    options.finish()?;
    Ok(obstacle)
}

fn sweep<const D: usize>(obstacles: &Obstacles<D>, options: &JsValue) -> Result<Option<Record>> {
    let mut options = Options::new("sweep", options)?;
    let mut sweep = Sweep::new(
        options.required("from", Input::vector::<D>)?,
        options.required("to", Input::vector::<D>)?,
        options.optional("radius", Input::number)?.unwrap_or(0.0),
    );
    set!(sweep, options, { "layers" => layers(layers), });
    if let Some([start, end]) = options.optional("during", Input::vector)? {
        sweep = sweep.during(start, end);
    }
    options.finish()?;
    Ok(sweep.cast(obstacles)?.map(|touch| {
        Record::new()
            .with("obstacle", touch.obstacle().to_bits())
            .with("fraction", touch.fraction())
            .vector("point", touch.point())
            .vector("normal", touch.normal())
    }))
}

#[wasm_bindgen]
impl Space {
    pub fn add_obstacle(&mut self, options: &JsValue) -> Result<u64> {
        each_mut!(self, |world| Ok(world.obstacles_mut().add(&obstacle(options)?)?.to_bits()))
    }

    pub fn replace_obstacle(&mut self, id: u64, options: &JsValue) -> Result<()> {
        let id = ObstacleId::from_bits(id);
        each_mut!(self, |world| Ok(world.obstacles_mut().replace(id, &obstacle(options)?)?))
    }

    pub fn move_obstacle(&mut self, id: u64, position: JsValue) -> Result<()> {
        let (id, position) = (ObstacleId::from_bits(id), Input::new("position", position));
        each_mut!(self, |world| Ok(world.obstacles_mut().move_to(id, position.vector::<D>()?)?))
    }

    pub fn remove_obstacle(&mut self, id: u64) -> Result<()> {
        each_mut!(self, |world| Ok(world.obstacles_mut().remove(ObstacleId::from_bits(id))?))
    }

    pub fn has_obstacle(&self, id: u64) -> bool {
        each!(self, |world| world.obstacles().contains(ObstacleId::from_bits(id)))
    }

    pub fn obstacle_center(&self, id: u64) -> Result<JsValue> {
        let id = ObstacleId::from_bits(id);
        each!(self, |world| Ok(vector(world.obstacles().center::<f64>(id)?)))
    }

    pub fn obstacle_count(&self) -> usize {
        each!(self, |world| world.obstacles().len())
    }

    pub fn obstacle_time(&self) -> f64 {
        each!(self, |world| world.obstacles().time())
    }

    pub fn set_obstacle_time(&mut self, seconds: JsValue) -> Result<()> {
        let seconds = Input::new("time", seconds).number()?;
        each_mut!(self, |world| Ok(world.obstacles_mut().set_time(seconds)?))
    }

    pub fn sweep(&self, options: &JsValue) -> Result<JsValue> {
        each!(self, |world| Ok(sweep(world.obstacles(), options)?.into()))
    }
}
