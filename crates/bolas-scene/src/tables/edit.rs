//! `[[edit]]`: one thing done to the world at one time.

use super::names::{Names, ParticleRef};
use super::parts::{FarEnd, STICK_KEYS, StickPlan};
use super::track;
use crate::error::Result;
use crate::input::{Field, Origin, Table};
use crate::limits;
use crate::record::{Track, Vector};

/// Each value of `do`, and the keys that it accepts.
const VERBS: [(&str, &[&str]); 20] = [
    ("tear", &["particle", "normal"]),
    ("cut", &["rope", "segment"]),
    ("swipe", &["from", "to"]),
    ("join", STICK_KEYS),
    ("untie", &["particle"]),
    ("attach", &["particle", "anchor"]),
    ("detach", &["particle"]),
    ("pin", &["particle", "track"]),
    ("unpin", &["particle"]),
    ("reel", &["particle", "length", "speed", "max_force"]),
    ("spool", &["particle", "length", "drag"]),
    ("grab", &["particle", "target", "track", "max_force"]),
    ("release", &["particle"]),
    ("push", &["particle", "impulse"]),
    ("set", &["particle", "mass", "radius", "velocity"]),
    ("predict", &["particle", "steps", "name"]),
    ("remove", &["rope"]),
    ("wind", &["velocity"]),
    ("gusts", GUST_KEYS),
    ("gravity", &["acceleration"]),
];
const COMMON_KEYS: &[&str] = &["time", "do", "label"];
pub(crate) const GUST_KEYS: &[&str] = &["strength", "rate"];

#[derive(Debug)]
pub(crate) struct Edit<const D: usize> {
    pub(crate) time: f64,
    pub(crate) verb: &'static str,
    pub(crate) label: Option<String>,
    pub(crate) action: Action<D>,
    pub(crate) origin: Origin,
}

#[derive(Debug)]
pub(crate) enum Action<const D: usize> {
    Cut {
        rope: usize,
        segment: usize,
    },
    /// The blade's ends before and after. In 2D both ends are the same.
    Swipe([[[f32; D]; 2]; 2]),
    Join(Box<StickPlan<D>>),
    Remove(usize),
    Wind([f32; D]),
    Gusts([f32; 2]),
    Gravity([f32; D]),
    On(ParticleRef<D>, ParticleAction<D>),
}

/// What is done to one particle.
#[derive(Debug)]
pub(crate) enum ParticleAction<const D: usize> {
    Untie,
    Tear([f32; D]),
    Attach(usize),
    Pin(Option<Track>),
    Unpin,
    Reel { length: f32, speed: f32, max_force: Option<f32> },
    Spool { length: f32, drag: f32 },
    Grab { track: Track, max_force: f32 },
    Release,
    Push([f32; D]),
    Set { mass: Option<f32>, radius: Option<f32>, velocity: Option<[f32; D]> },
    Predict { steps: usize, name: Option<String> },
}

impl<const D: usize> Edit<D> {
    pub(crate) fn read(field: Field<'_>, names: &Names) -> Result<Self> {
        let mut any_keys = COMMON_KEYS.to_vec();
        for key in VERBS.iter().flat_map(|(_, keys)| *keys) {
            any_keys.extend(Some(key).filter(|key| !any_keys.contains(key)));
        }
        let table = field.table(&any_keys)?;
        let (verb, keys) = table.need("do")?.choice(&VERBS.map(|verb| (verb.0, verb)))?;
        table.allow_only(&[keys, COMMON_KEYS].concat(), verb)?;
        Ok(Self {
            time: table.need("time")?.time_in_run()?,
            verb,
            label: table.get("label", Field::text)?.map(String::from),
            action: action(verb, table, names)?,
            origin: table.origin(),
        })
    }
}

fn action<const D: usize>(verb: &str, table: Table<'_>, names: &Names) -> Result<Action<D>> {
    let rope = || names.find("rope", table.need("rope")?);
    Ok(match verb {
        "cut" => {
            Action::Cut { rope: rope()?, segment: table.need("segment")?.count(0, usize::MAX)? }
        }
        "swipe" => Action::Swipe([blade(table.need("from")?)?, blade(table.need("to")?)?]),
        "join" => {
            let mut knot = StickPlan::read(table, names)?;
            knot.length = knot.length.or(matches!(knot.to, FarEnd::Particle(_)).then_some(0.0));
            Action::Join(Box::new(knot))
        }
        "remove" => Action::Remove(rope()?),
        "wind" => Action::Wind(table.need("velocity")?.vector32()?),
        "gusts" => Action::Gusts(gusts(table)?),
        "gravity" => Action::Gravity(table.need("acceleration")?.vector32()?),
        _ => Action::On(
            names.particle(table.need("particle")?)?,
            particle_action(verb, table, names)?,
        ),
    })
}

fn particle_action<const D: usize>(
    verb: &str,
    table: Table<'_>,
    names: &Names,
) -> Result<ParticleAction<D>> {
    Ok(match verb {
        "tear" => ParticleAction::Tear(table.need("normal")?.vector32()?),
        "untie" => ParticleAction::Untie,
        "attach" => ParticleAction::Attach(names.find("anchor", table.need("anchor")?)?),
        "pin" => ParticleAction::Pin(table.get("track", track::read::<D>)?),
        "unpin" | "detach" => ParticleAction::Unpin,
        "reel" => ParticleAction::Reel {
            length: table.need("length")?.amount()?,
            speed: table.get("speed", Field::amount)?.unwrap_or(1.0),
            max_force: table.get("max_force", Field::amount)?,
        },
        "spool" => ParticleAction::Spool {
            length: table.need("length")?.amount()?,
            drag: table.get("drag", Field::amount)?.unwrap_or(0.0),
        },
        "grab" => ParticleAction::Grab {
            track: match table.one_of(&["target", "track"])? {
                Some(("track", field)) => track::read::<D>(field)?,
                _ => Track {
                    keys: vec![(0.0, Vector::from(table.need("target")?.vector::<D>()?).xyz)],
                },
            },
            max_force: table.need("max_force")?.amount()?,
        },
        "release" => ParticleAction::Release,
        "push" => ParticleAction::Push(table.need("impulse")?.vector32()?),
        "set" => ParticleAction::Set {
            mass: table.get("mass", Field::amount)?,
            radius: table.get("radius", Field::amount)?,
            velocity: table.get("velocity", Field::vector32)?,
        },
        _ => ParticleAction::Predict {
            steps: table.get("steps", |steps| steps.count(0, limits::STEPS))?.unwrap_or(60),
            name: table.name()?,
        },
    })
}

/// Reads the strength and the rate of gusts.
pub(crate) fn gusts(table: Table<'_>) -> Result<[f32; 2]> {
    Ok([table.need("strength")?.amount()?, table.get("rate", Field::amount)?.unwrap_or(1.0)])
}

fn blade<const D: usize>(field: Field<'_>) -> Result<[[f32; D]; 2]> {
    if D == 2 {
        return Ok([field.vector32()?; 2]);
    }
    let ends = field.list(Field::vector32).ok().and_then(|ends| ends.try_into().ok());
    ends.ok_or_else(|| {
        field.fault("must be a blade's two ends in 3D").help("as [[0, 1, 0], [2, 1, 0]]")
    })
}
