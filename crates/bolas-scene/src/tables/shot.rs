//! `[[shot]]`: a thrown ball. Aims share the keys of its body.

use super::environment::Environment;
use super::{collider, engine};
use crate::error::Result;
use crate::input::{Field, Key, Kind, Origin, Table};
use crate::record::{Hit, PathRecord, ShotRecord};
use bolas::{Doubt, Ending, Engine, Prediction, Predictor, Shot};

pub(crate) const LAUNCH: &[Key] = &[
    Key::new("from", Kind::Vector, "Where the shot starts"),
    Key::new("velocity", Kind::Vector, "Its velocity there, in units per second"),
];

pub(crate) const BODY: &[Key] = &[
    Key::new("name", Kind::Text, "A label for the report and the picture"),
    Key::new("radius", Kind::Number, "The ball's radius [default: 0]"),
    Key::new("half_extents", Kind::Vector, "Makes it a box, or with a radius a capsule"),
    Key::new("orientation", Kind::Number, "Its angle in degrees, for Matter.js [default: 0]"),
    Key::new("mass", Kind::Number, "Its mass, for Matter.js [default: from its area]"),
    Key::new(
        "inertia",
        Kind::Number,
        "Its moment of inertia over its mass [default: a solid ball's]",
    ),
    Key::new("fixed_rotation", Kind::Switch, "It cannot spin"),
    Key::new("damping", Kind::Number, "The engine's own damping parameter [default: its own]"),
    Key::new("deceleration", Kind::Number, "Phaser's plain drag [default: 0]"),
    Key::new("axis_damping", Kind::Vector, "Phaser's damping, for each axis"),
    Key::new("axis_deceleration", Kind::Vector, "Phaser's plain drag, for each axis"),
    Key::new("max_velocity", Kind::Vector, "Phaser's limit on the speed along each axis"),
    Key::new("gravity_scale", Kind::Number, "Multiplies gravity [default: 1]"),
    Key::new("drag", Kind::Number, "Quadratic air drag, per unit of length [default: 0]"),
    Key::new(
        "restitution",
        Kind::Number,
        "The share of speed that a bounce returns [default: the engine's own]",
    ),
    Key::new("friction", Kind::Number, "Against colliders [default: the engine's own]"),
    Key::new(
        "restitution_combine",
        Kind::Text,
        "average, min, multiply or max [default: the engine's own]",
    ),
    Key::new("friction_combine", Kind::Text, "The same, for friction"),
    Key::new("spin", Kind::Number, "Degrees per second, from x toward y [default: 0]"),
    Key::new("axis", Kind::Vector, "In 3D, what the spin is about [default: 0,0,1]"),
    Key::new("angular_damping", Kind::Number, "The engine's own parameter [default: its own]"),
    Key::new("magnus", Kind::Number, "Curve from spin: this times spin × airspeed [default: 0]"),
    Key::new("layers", Kind::List, "The collider layers that it hits [default: all]"),
];

pub(crate) const STOPS: &[Key] = &[
    Key::new(
        "max_bounces",
        Kind::Number,
        "Stop at the hit after this many bounces; 0 is the first hit",
    ),
    Key::new("max_length", Kind::Number, "Stop once the path is this long"),
    Key::new(
        "pool",
        Kind::Switch,
        "Dynamic balls of its radius are like it, and the first that it strikes moves",
    ),
    Key::new("stop_at_rest", Kind::Switch, "Stop once the engine would put the ball to sleep"),
    Key::new(
        "tolerance",
        Kind::Number,
        "How far off a trusted step may be [default: 4% of the radius]",
    ),
];

/// What shots and aims have in common: a ball, and the engine that flies it.
#[derive(Debug)]
pub(crate) struct Projectile<const D: usize> {
    pub(crate) name: Option<String>,
    pub(crate) shot: Shot<f64, D>,
    pub(crate) radius: f64,
    pub(crate) engine: Engine<D>,
    pub(crate) origin: Origin,
}

impl<const D: usize> Projectile<D> {
    /// The keys of a table that has a body and the keys in `own`.
    pub(crate) fn keys(own: &[&[Key]]) -> Vec<&'static str> {
        [Key::names(own), Key::names(&[BODY]), vec!["engine"]].concat()
    }

    pub(crate) fn read(
        table: Table<'_>,
        velocity: [f64; D],
        environment: &Environment<D>,
    ) -> Result<Self> {
        let radius = table.get("radius", Field::number)?.unwrap_or(0.0);
        let shot = Shot::new(table.need("from")?.vector()?, velocity).radius(radius);
        let shot = table.set(shot, "damping", Field::number, Shot::damping)?;
        let shot = table.set(shot, "deceleration", Field::number, Shot::deceleration)?;
        let shot = table.set(shot, "gravity_scale", Field::number, Shot::gravity_scale)?;
        let shot = table.set(shot, "drag", Field::number, Shot::drag)?;
        let shot = table.set(shot, "restitution", Field::number, Shot::restitution)?;
        let shot = table.set(shot, "friction", Field::number, Shot::friction)?;
        let shot = table.set(shot, "angular_damping", Field::number, Shot::angular_damping)?;
        let shot = table.set(shot, "layers", |layers| layers.list(Field::layer), Shot::layers)?;
        let shot = table.set(shot, "half_extents", Field::vector::<D>, Shot::half_extents)?;
        let shot = table.set(shot, "orientation", Field::angle, Shot::orientation)?;
        let shot = table.set(shot, "mass", Field::number, Shot::mass)?;
        let shot = table.set(shot, "inertia", Field::limit, Shot::inertia)?;
        let shot = table.set(shot, "fixed_rotation", Field::switch, Shot::fixed_rotation)?;
        let shot = table.set(shot, "axis_damping", Field::vector::<D>, Shot::axis_damping)?;
        let shot =
            table.set(shot, "axis_deceleration", Field::vector::<D>, Shot::axis_deceleration)?;
        let shot = table.set(shot, "max_velocity", Field::vector::<D>, Shot::max_velocity)?;
        let shot =
            table.set(shot, "restitution_combine", collider::combine, Shot::restitution_combine)?;
        let shot =
            table.set(shot, "friction_combine", collider::combine, Shot::friction_combine)?;
        let shot = table.set(shot, "magnus", Field::number, Shot::magnus)?;
        let axis = collider::axis::<D>(table)?;
        let shot = table.set(shot, "spin", Field::angle, |shot, rate| {
            shot.angular_velocity(axis.map(|part| part * rate))
        })?;

        // An engine of its own still runs at the scene's step, in the scene's gravity.
        let (engine, origin) =
            match table.get("engine", |field| engine::read::<D>(field, &table.origin()))? {
                Some((own, origin)) => (
                    own.gravity(environment.engine.current_gravity())
                        .dt(environment.engine.current_dt()),
                    origin,
                ),
                None => (environment.engine, table.origin()),
            };
        let origin = origin.within(&environment.origin);
        origin.locate(Predictor::new(&engine).steps(0).predict(&shot))?;
        Ok(Self { name: table.name()?, shot, radius, engine, origin })
    }

    pub(crate) fn predictor<'a>(
        &'a self,
        environment: &'a Environment<D>,
    ) -> Predictor<'a, f64, D> {
        Predictor::new(&self.engine).fields(&environment.fields).obstacles(&environment.obstacles)
    }

    pub(crate) fn fly(
        &self,
        predictor: Predictor<'_, f64, D>,
        shot: &Shot<f64, D>,
        environment: &Environment<D>,
    ) -> Result<PathRecord> {
        let path = self.origin.locate(predictor.predict(shot))?;
        Ok(record(&path, self.radius, environment))
    }
}

pub(crate) fn record<const D: usize>(
    path: &Prediction<f64, D>,
    radius: f64,
    environment: &Environment<D>,
) -> PathRecord {
    let hit = |hit: &bolas::Hit<f64, D>| Hit {
        step: hit.step,
        time: hit.time,
        of: environment.obstruction(hit.struck),
        point: hit.point.into(),
        normal: hit.normal.into(),
    };
    PathRecord {
        positions: path.positions().iter().copied().collect(),
        velocities: path.velocities().iter().copied().collect(),
        duration: path.duration(),
        hits: path.hits().iter().map(hit).collect(),
        trusted_steps: path.trusted_steps(),
        doubt: path.doubt().map(|doubt| match doubt {
            Doubt::Sleep => "sleep",
            Doubt::IdealBounce => "ideal_bounce",
            Doubt::BodyShape => "body_shape",
            Doubt::DynamicObstacle => "dynamic_obstacle",
            _ => "rounding",
        }),
        ideal_bounce: path.hits().iter().any(|hit| !hit.exact),
        ending: match path.ending() {
            Ending::Hit => "hit",
            Ending::Length => "length",
            Ending::Rest => "rest",
            _ => "steps",
        },
        struck: path.struck().map(|struck| Box::new(record(struck, radius, environment))),
        radius,
    }
}

#[derive(Debug)]
pub(crate) struct ShotPlan<const D: usize> {
    projectile: Projectile<D>,
    max_bounces: Option<usize>,
    max_length: Option<f64>,
    stop_at_rest: bool,
    pool: bool,
    tolerance: Option<f64>,
}

impl<const D: usize> ShotPlan<D> {
    pub(crate) fn read(field: Field<'_>, environment: &Environment<D>) -> Result<Self> {
        let table = field.table(&Projectile::<D>::keys(&[LAUNCH, STOPS]))?;
        let plan = Self {
            projectile: Projectile::read(table, table.need("velocity")?.vector()?, environment)?,
            max_bounces: table.get("max_bounces", |field| field.count(0, usize::MAX))?,
            max_length: table.get("max_length", Field::limit)?,
            stop_at_rest: table.get("stop_at_rest", Field::switch)?.unwrap_or(false),
            pool: table.get("pool", Field::switch)?.unwrap_or(false),
            tolerance: table.get("tolerance", Field::limit)?,
        };
        // Predicting a flight of zero steps makes the library check every value now.
        plan.run(environment, 0)?;
        Ok(plan)
    }

    pub(crate) fn run(&self, environment: &Environment<D>, steps: usize) -> Result<ShotRecord> {
        let Self { projectile, .. } = self;
        let predictor = projectile
            .predictor(environment)
            .steps(steps)
            .stop_at_rest(self.stop_at_rest)
            .pool(self.pool);
        let predictor = self.max_bounces.map_or(predictor, |most| predictor.max_bounces(most));
        let predictor = self.max_length.map_or(predictor, |most| predictor.max_length(most));
        let predictor = self.tolerance.map_or(predictor, |most| predictor.tolerance(most));
        let path = projectile.fly(predictor, &projectile.shot, environment)?;
        Ok(ShotRecord {
            name: projectile.name.clone(),
            engine: projectile.engine.info().name(),
            path,
        })
    }
}
