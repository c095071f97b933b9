//! `[[body]]`, `[[particle]]` and `[[stick]]`: what ropes hold, and what holds them together.

use super::collider;
use super::names::{Names, ParticleRef};
use crate::error::Result;
use crate::input::{Field, Origin, Table};
use crate::pose::Pose;
use crate::record::Vector;
use bolas::{Body, Particle};
use glam::DVec3;

#[derive(Debug)]
pub(crate) struct BodyPlan<const D: usize> {
    pub(crate) name: Option<String>,
    pub(crate) definition: Body<D>,
    pub(crate) mass: f32,
    pub(crate) radius: f32,
    pub(crate) origin: Origin,
}

impl<const D: usize> BodyPlan<D> {
    pub(crate) fn read(field: Field<'_>) -> Result<Self> {
        let table = field.table(&[
            "name", "position", "mass", "angle", "axis", "inertia", "velocity", "spin", "radius",
            "friction",
        ])?;
        let position = Vector::from(table.need("position")?.vector::<D>()?).xyz.into();
        let axis = DVec3::from(collider::axis::<D>(table)?);
        let pose = Pose::new(position, axis * table.get("angle", Field::angle)?.unwrap_or(0.0));
        let mass = table.get("mass", Field::amount)?.unwrap_or(1.0);
        let radius = table.get("radius", Field::amount)?.unwrap_or(0.0);
        let moments = |field: Field<'_>| match field.is_list() {
            true => Ok(field.numbers()?.map(|moment| moment as f32)),
            false => Ok([field.amount()?; 3]),
        };
        let body = Body::new(pose.placement(), mass).radius(radius);
        let body = table.set(body, "inertia", moments, Body::principal_inertia)?;
        let body = table.set(body, "velocity", Field::vector32, Body::velocity)?;
        let body = table.set(body, "friction", Field::amount, Body::friction)?;
        let definition = table.set(body, "spin", Field::angle, |body, rate| {
            body.angular_velocity((axis * rate).as_vec3())
        })?;
        Ok(Self { name: table.name()?, definition, mass, radius, origin: table.origin() })
    }
}

#[derive(Debug)]
pub(crate) struct ParticlePlan<const D: usize> {
    pub(crate) name: Option<String>,
    pub(crate) definition: Particle<D>,
    pub(crate) anchor: Option<usize>,
    pub(crate) origin: Origin,
}

impl<const D: usize> ParticlePlan<D> {
    pub(crate) fn read(field: Field<'_>, names: &Names) -> Result<Self> {
        let table = field.table(&[
            "name", "position", "velocity", "mass", "radius", "pinned", "anchor", "damping",
            "drag", "friction", "layers",
        ])?;
        let particle = Particle::new(table.need("position")?.vector32()?);
        let particle = table.set(particle, "velocity", Field::vector32, Particle::velocity)?;
        let particle = table.set(particle, "mass", Field::amount, Particle::mass)?;
        let particle = table.set(particle, "radius", Field::amount, Particle::radius)?;
        let particle = table.set(particle, "pinned", Field::switch, Particle::pinned)?;
        let particle = table.set(particle, "damping", Field::amount, Particle::damping)?;
        let particle = table.set(particle, "drag", Field::amount, Particle::drag)?;
        let particle = table.set(particle, "friction", Field::amount, Particle::friction)?;
        Ok(Self {
            name: table.name()?,
            definition: table.set(
                particle,
                "layers",
                |list| list.list(Field::layer),
                Particle::layers,
            )?,
            anchor: table.get("anchor", |anchor| names.find("anchor", anchor))?,
            origin: table.origin(),
        })
    }
}

/// A stick, a knot, or a tie to a body.
#[derive(Debug)]
pub(crate) struct StickPlan<const D: usize> {
    pub(crate) name: Option<String>,
    pub(crate) from: ParticleRef<D>,
    pub(crate) to: FarEnd<D>,
    pub(crate) length: Option<f32>,
    pub(crate) compliance: Option<f32>,
    pub(crate) break_force: Option<f32>,
    /// The friction, if its rope slides through it.
    pub(crate) eyelet: Option<f32>,
    pub(crate) origin: Origin,
}

#[derive(Debug)]
pub(crate) enum FarEnd<const D: usize> {
    Particle(ParticleRef<D>),
    Body(usize),
}

pub(crate) const STICK_KEYS: &[&str] =
    &["name", "from", "to", "body", "length", "compliance", "break_force", "eyelet"];

impl<const D: usize> StickPlan<D> {
    pub(crate) fn read(table: Table<'_>, names: &Names) -> Result<Self> {
        for setting in ["length", "compliance", "break_force"] {
            table.one_of(&["body", setting])?;
        }
        Ok(Self {
            name: table.name()?,
            from: names.particle(table.need("from")?)?,
            to: match table.one_of(&["to", "body"])? {
                Some(("body", body)) => FarEnd::Body(names.find("body", body)?),
                _ => FarEnd::Particle(names.particle(table.need("to")?)?),
            },
            length: table.get("length", Field::amount)?,
            compliance: table.get("compliance", Field::amount)?,
            break_force: table.get("break_force", Field::amount)?,
            eyelet: table.get("eyelet", Field::amount)?,
            origin: table.origin(),
        })
    }
}
