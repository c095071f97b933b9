//! `[[rope]]`: a row of particles, perhaps repeated.

use super::names::{Names, ParticleRef};
use super::pins::{Pin, Weight, pin, weight};
use crate::error::Result;
use crate::input::{Field, Origin, Table};
use crate::limits;
use crate::record::Vector;
use bolas::Rope;

const OTHER_KEYS: [&str; 17] = [
    "name",
    "time",
    "anchor",
    "character",
    "bone",
    "from",
    "to",
    "points",
    "segments",
    "pins",
    "weights",
    "repeat",
    "layers",
    "hits_ropes",
    "keeps_shape",
    "max_passes",
    "sleeps",
];
const DEFAULT_SEGMENTS: usize = 20;

type Setter<const D: usize> = fn(Rope<D>, f32) -> Rope<D>;

/// The settings of a rope. Each repeat needs its own definition, so those are built during the run.
#[derive(Debug)]
pub(crate) struct RopePlan<const D: usize> {
    pub(crate) name: Option<String>,
    pub(crate) pins: Vec<Pin>,
    pub(crate) weights: Vec<Weight>,
    /// When it is added.
    pub(crate) time: f64,
    pub(crate) anchor: Option<usize>,
    /// The particles at which it starts and ends, and to which it is knotted.
    pub(crate) knots: [Option<ParticleRef<D>>; 2],
    pub(crate) copies: usize,
    pub(crate) origin: Origin,
    /// Every particle's start, or with `by_ends` only the first's and the last's.
    points: Vec<[f64; D]>,
    by_ends: bool,
    segments: usize,
    offset: Vector,
    amounts: Vec<(Setter<D>, f32)>,
    layers: Option<Vec<u32>>,
    hits_ropes: Option<bool>,
    keeps_shape: Option<bool>,
    max_passes: Option<usize>,
    sleeps: Option<bool>,
}

impl<const D: usize> RopePlan<D> {
    /// The keys that hold one number.
    const AMOUNTS: [(&str, Setter<D>); 13] = [
        ("length", Rope::length),
        ("mass", Rope::mass),
        ("radius", Rope::radius),
        ("damping", Rope::damping),
        ("drag", Rope::drag),
        ("internal_damping", Rope::internal_damping),
        ("bend", Rope::bend),
        ("twist", Rope::twist),
        ("angle_limit", Rope::angle_limit),
        ("pose", Rope::pose),
        ("compliance", Rope::compliance),
        ("friction", Rope::friction),
        ("break_force", Rope::break_force),
    ];

    /// `particles` counts those of all ropes so far.
    pub(crate) fn read(field: Field<'_>, names: &Names, particles: &mut usize) -> Result<Self> {
        let table = field.table(&[&OTHER_KEYS, &Self::AMOUNTS.map(|(key, _)| key)[..]].concat())?;
        let by_ends = table.field("points").is_none();
        let points = Self::points(table)?;
        let segments = table.get("segments", |field| field.count(1, limits::PARTICLES))?;
        let segments =
            segments.unwrap_or(if by_ends { DEFAULT_SEGMENTS } else { points.len() - 1 });
        let (copies, offset) =
            table.get("repeat", repeat::<D>)?.unwrap_or((1, [0.0_f64; D].into()));

        let has = |key: &&str| table.field(key).is_some();
        let hits_ropes = table.get("hits_ropes", Field::switch)? == Some(true);
        let is_stiff = ["bend", "twist", "angle_limit"].iter().any(has);
        let [from, to, apart] = [points[0].into(), points[points.len() - 1].into(), offset]
            .map(|vector: Vector| glam::DVec3::from(vector.xyz));
        let (each, kind) = if hits_ropes && copies > 1 && 100.0 * apart.length() < from.distance(to)
        {
            (limits::PARTICLES_PER_OVERLAPPING, "ropes that start inside each other")
        } else if segments > limits::LONG_ROPE && (is_stiff || hits_ropes) {
            (limits::PARTICLES_PER_LONG, "so long a rope that is stiff or hits ropes")
        } else {
            (1, "")
        };
        *particles = particles.saturating_add(copies.saturating_mul((segments + 1) * each));
        if *particles > limits::PARTICLES {
            let mut problem = format!(
                "brings the scene to {particles} particles, past the limit of {}",
                limits::PARTICLES
            );
            if each > 1 {
                problem += &format!("; a particle of {kind} counts as {each}");
            }
            let size =
                ["repeat", "segments", "points"].into_iter().find_map(|key| table.field(key));
            return Err(size.map_or_else(|| table.fault(&problem), |field| field.fault(&problem)));
        }

        let mut amounts = Vec::new();
        for (key, setter) in Self::AMOUNTS {
            amounts.extend(table.get(key, Field::limit)?.map(|amount| (setter, amount as f32)));
        }
        let pins = table.get("pins", |pins| pins.list(pin::<D>))?;
        let knot = |key| {
            table.field(key).filter(|end| !end.is_list()).map(|end| names.particle(end)).transpose()
        };
        let knots = [knot("from")?, knot("to")?];
        let usual_pin = knots[0].is_none().then_some(Pin { at: 0, track: None });
        Ok(Self {
            name: table.name()?,
            time: table.get("time", Field::time_in_run)?.unwrap_or(0.0),
            anchor: names.anchor(table)?,
            knots,
            pins: pins.unwrap_or_else(|| usual_pin.into_iter().collect()),
            weights: table.each("weights", weight)?,
            copies,
            origin: table.origin(),
            points,
            by_ends,
            segments,
            offset,
            amounts,
            layers: table.get("layers", |layers| layers.list(Field::layer))?,
            hits_ropes: table.get("hits_ropes", Field::switch)?,
            keeps_shape: table.get("keeps_shape", Field::switch)?,
            max_passes: table.get("max_passes", |field| field.count(1, u16::MAX.into()))?,
            sleeps: table.get("sleeps", Field::switch)?,
        })
    }

    fn points(table: Table<'_>) -> Result<Vec<[f64; D]>> {
        table.one_of(&["points", "to"])?;
        match table.one_of(&["points", "from"])? {
            None => Err(table.fault("needs `from` and `to`, or `points`")),
            Some(("from", from)) => {
                // An end that names a particle gets its place when the rope is added.
                let end = |end: Field<'_>| {
                    if end.is_table() || end.text().is_ok() { Ok([0.0; D]) } else { end.vector() }
                };
                Ok(vec![end(from)?, end(table.need("to")?)?])
            }
            Some((_, field)) => Some(field.vectors()?)
                .filter(|points| points.len() >= 2)
                .ok_or_else(|| field.fault("needs at least two points")),
        }
    }

    pub(crate) fn particles(&self) -> usize {
        self.segments + 1
    }

    /// How far one of the repeats is from the first rope.
    pub(crate) fn shift(&self, copy: usize) -> [f64; 3] {
        self.offset.xyz.map(|part| part * copy as f64)
    }

    /// `knots` are the places of the particles that its ends name.
    pub(crate) fn definition(&self, copy: usize, knots: [Option<[f32; D]>; 2]) -> Rope<D> {
        let shift = self.shift(copy);
        let place = |point: &[f64; D]| -> [f32; D] {
            std::array::from_fn(|axis| (point[axis] + shift[axis]) as f32)
        };
        let end = |end: usize| knots[end].unwrap_or(place(&self.points[end]));
        let rope = match self.by_ends {
            true => Rope::new(end(0), end(1)),
            false => Rope::through(self.points.iter().map(place)),
        };
        let rope = rope.segments(self.segments).pins(self.pins.iter().map(|pin| pin.at));
        let rope =
            self.weights.iter().fold(rope, |rope, weight| rope.weight(weight.at, weight.mass));
        let rope = self.amounts.iter().fold(rope, |rope, &(setter, amount)| setter(rope, amount));
        let rope = self.layers.iter().cloned().fold(rope, Rope::layers);
        let rope = self.hits_ropes.into_iter().fold(rope, Rope::hits_ropes);
        let rope = self.keeps_shape.into_iter().fold(rope, Rope::keeps_shape);
        let rope = self.max_passes.into_iter().fold(rope, Rope::max_passes);
        self.sleeps.into_iter().fold(rope, Rope::sleeps)
    }
}

fn repeat<const D: usize>(field: Field<'_>) -> Result<(usize, Vector)> {
    let table = field.table(&["count", "offset"])?;
    Ok((
        table.need("count")?.count(1, limits::PARTICLES)?,
        table.need("offset")?.vector::<D>()?.into(),
    ))
}
