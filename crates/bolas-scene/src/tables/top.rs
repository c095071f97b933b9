//! The keys at the top of a scene, and the world that its tables are read into.

use super::aim::AimPlan;
use super::environment::Environment;
use super::names::Names;
use super::objects::Objects;
use super::resources::Resources;
use super::shot::ShotPlan;
use super::{collider, engine, picture, planet, region};
use crate::error::Result;
use crate::input::{Field, Key, Kind, Node, Table};
use crate::limits;
use crate::record::Scenery;
use bolas::{Engine, Fields, ObstacleId, Obstacles};
use std::collections::BTreeMap;

pub(crate) const FORMAT: u32 = 1;
const DEFAULT_STEPS: usize = 240;

pub(crate) const STEPS: Key =
    Key::new("steps", Kind::Number, "How many steps to run [default: 240]");

/// The keys that are flags too.
pub(crate) const SETTINGS: &[Key] = &[
    Key::new("gravity", Kind::Vector, "[default: the engine's own, else 0,-9.81]"),
    Key::new("dt", Kind::Number, "Seconds per step, such as 1/60 [default: the engine's own]"),
    Key::new("wind", Kind::Vector, "The air's velocity, which acts through drag [default: still]"),
];
const OTHER_KEYS: [&str; 11] = [
    "format",
    "steps",
    "gusts",
    "engine",
    "planet",
    "region",
    "collider",
    "anchor",
    "body",
    "character",
    "picture",
];
/// The tables that `--scene` leaves out.
pub(crate) const MOVING: [&str; 8] =
    ["shot", "aim", "rope", "cloth", "chain", "particle", "stick", "edit"];

/// A whole scene, checked and ready to run.
#[derive(Debug)]
pub(crate) struct Plan<const D: usize> {
    pub(crate) environment: Environment<D>,
    pub(crate) scenery: Scenery,
    pub(crate) shots: Vec<ShotPlan<D>>,
    pub(crate) aims: Vec<AimPlan<D>>,
    pub(crate) objects: Objects<D>,
    /// The id of each collider, in the order of the file.
    pub(crate) collider_ids: Vec<ObstacleId>,
    /// Every collider, including those that an anchor or a body carries.
    pub(crate) all_obstacles: Obstacles<D>,
}

impl<const D: usize> Plan<D> {
    pub(crate) fn read(document: &Node, folder: &std::path::Path) -> Result<Self> {
        let top = Table::root(document);
        // The format is checked first, since a newer one would be the real cause of any unknown
        // key.
        top.get("format", check_format)?;
        top.allow_only(&[&OTHER_KEYS, &Key::names(&[SETTINGS])[..], &MOVING].concat(), "scene")?;

        let given = top.get("engine", |field| engine::read(field, &top.origin()))?;
        let (engine, origin) = given.unwrap_or_else(|| (Engine::ideal(), top.origin()));
        let engine = top.set(engine, "gravity", Field::vector::<D>, Engine::gravity)?;
        let engine = top.set(engine, "dt", Field::seconds, Engine::dt)?;
        origin.locate(engine.coefficients(None))?;
        let steps =
            top.get("steps", |field| field.count(0, limits::STEPS))?.unwrap_or(DEFAULT_STEPS);

        let wind = top.get("wind", Field::vector::<D>)?;
        let mut fields = Fields::new().wind(wind.unwrap_or([0.0; D]));
        let mut scenery = Scenery { wind: wind.map(Into::into), ..Scenery::default() };
        scenery.picture = top.get("picture", picture::read::<D>)?.unwrap_or_default();
        for (planet, drawn) in top.each("planet", planet::read)? {
            fields = fields.planet(planet);
            scenery.planets.push(drawn);
        }
        for (region, drawn) in top.each("region", region::read)? {
            fields = fields.region(region);
            scenery.regions.push(drawn);
        }
        let mut names = Names::default();
        let resources = &mut Resources { folder, particles: 0, mesh_bytes: 0, model_bytes: 0 };
        let mut objects = Objects::read(top, &mut names, resources)?;
        let (mut all_obstacles, mut colliders) = (Obstacles::new(), BTreeMap::new());
        let mut collider_ids = Vec::new();
        let seconds = limits::STEPS as f64 * engine.current_dt();
        scenery.colliders = top.each("collider", |field| {
            let (id, drawn) = collider::add(field, &mut all_obstacles, seconds, &names, resources)?;
            colliders.insert(id, collider_ids.len());
            collider_ids.push(id);
            Ok(drawn)
        })?;

        objects.bone_anchors = names.into_bone_anchors();

        let mut obstacles = all_obstacles.clone();
        for (&id, _) in
            colliders.iter().filter(|(_, index)| scenery.colliders[**index].carrier.is_some())
        {
            origin.locate(obstacles.remove(id))?;
        }
        let environment = Environment { engine, steps, fields, obstacles, colliders, origin };
        Ok(Self {
            shots: top.each("shot", |field| ShotPlan::read(field, &environment))?,
            aims: top.each("aim", |field| AimPlan::read(field, &environment))?,
            objects,
            collider_ids,
            all_obstacles,
            environment,
            scenery,
        })
    }
}

fn check_format(field: Field<'_>) -> Result<()> {
    match field.whole()? {
        format if format == FORMAT as isize => Ok(()),
        other => Err(field
            .fault(format_args!("is {other}, and this version of bolas reads format {FORMAT}"))),
    }
}
