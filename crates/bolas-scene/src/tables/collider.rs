//! `[[collider]]`: a solid shape.

use super::level;
use super::names::Names;
use super::resources::Resources;
use super::track;
use crate::error::Result;
use crate::input::{Field, Table};
use crate::record::{Carrier, Collider, Outline, Track, Vector};
use bolas::{Combine, Obstacle, ObstacleId, Obstacles};

#[derive(Clone, Copy)]
enum Shape {
    Box,
    Ball,
    Capsule,
    Plane,
    Polygon,
    Chain,
    Mesh,
    Heightfield,
    Hull,
}

/// Each shape, and the keys that describe it.
const SHAPES: [(&str, (Shape, &[&str])); 10] = [
    ("box", (Shape::Box, &["center", "half_extents", "inside"])),
    ("circle", (Shape::Ball, &["center", "inside"])),
    ("sphere", (Shape::Ball, &["center", "inside"])),
    ("capsule", (Shape::Capsule, &["from", "to", "end_radius", "inside"])),
    ("plane", (Shape::Plane, &["point", "normal"])),
    ("polygon", (Shape::Polygon, &["points"])),
    ("chain", (Shape::Chain, &["points"])),
    ("mesh", (Shape::Mesh, &["vertices", "indices", "mesh", "origin", "scale"])),
    ("heightfield", (Shape::Heightfield, &["center", "scale", "columns", "heights"])),
    ("hull", (Shape::Hull, &["points", "mesh", "origin", "scale"])),
];
const COMMON_KEYS: &[&str] = &[
    "name",
    "shape",
    "radius",
    "angle",
    "axis",
    "restitution",
    "friction",
    "restitution_combine",
    "friction_combine",
    "dynamic",
    "layer",
    "track",
    "velocity",
    "spin",
    "pivot",
    "anchor",
    "character",
    "bone",
    "body",
];

/// Adds the collider to `obstacles`. Its drawn route covers at least `seconds`.
pub(crate) fn add<const D: usize>(
    field: Field<'_>,
    obstacles: &mut Obstacles<D>,
    seconds: f64,
    names: &Names,
    resources: &mut Resources<'_>,
) -> Result<(ObstacleId, Collider)> {
    let any_shape_keys = SHAPES.iter().flat_map(|(_, (_, keys))| *keys);
    let table = field.table(&any_shape_keys.chain(COMMON_KEYS).copied().collect::<Vec<_>>())?;
    let shape_name = table.need("shape")?;
    let (shape, keys) = shape_name.choice(&SHAPES)?;
    table.allow_only(&[keys, COMMON_KEYS].concat(), shape_name.text()?)?;
    let (obstacle, outline) = geometry::<D>(table, shape, names, resources)?;

    let obstacle = table.set(obstacle, "radius", Field::number, Obstacle::radius)?;
    let inside = table.get("inside", Field::switch)?.unwrap_or(false);
    let obstacle = obstacle.inside(inside);
    let obstacle = table.set(obstacle, "restitution", Field::number, Obstacle::restitution)?;
    let obstacle = table.set(obstacle, "friction", Field::number, Obstacle::friction)?;
    let obstacle =
        table.set(obstacle, "restitution_combine", combine, Obstacle::restitution_combine)?;
    let obstacle = table.set(obstacle, "friction_combine", combine, Obstacle::friction_combine)?;
    let obstacle = table.set(obstacle, "dynamic", Field::switch, Obstacle::dynamic)?;
    let obstacle = table.set(obstacle, "layer", Field::layer, Obstacle::layer)?;

    let axis = axis::<D>(table)?;
    let [angle, spin] = ["angle", "spin"].map(|key| table.get(key, Field::angle));
    let (angle, spin) = (angle?.unwrap_or(0.0), spin?.unwrap_or(0.0));
    let [turn, spin] = [angle, spin].map(|amount| axis.map(|part| part * amount));
    let (sine, cosine) = libm::sincos(angle / 2.0);
    let [x, y, z] = axis.map(|part| part * sine);
    let obstacle = obstacle.rotation([x, y, z, cosine]).angular_velocity(spin);

    // The obstacle is added without its track or pivot first, to ask the library for its centre.
    let origin = table.origin();
    let id = origin.locate(obstacles.add(&obstacle))?;
    let center: [f64; D] = origin.locate(obstacles.center(id))?;
    let pivot = table.get("pivot", Field::vector)?.unwrap_or(center);
    let (obstacle, route) = read_route(table, obstacle.pivot(pivot), pivot.into(), seconds)?;
    origin.locate(obstacles.replace(id, &obstacle))?;

    let rounding = match outline {
        Outline::Capsule { .. } => 0.0,
        _ => table.get("radius", Field::number)?.unwrap_or(0.0),
    };
    let (name, center, pivot) = (table.name()?, center.into(), pivot.into());
    let carrier = carrier(table, names)?;
    Ok((
        id,
        Collider { name, outline, inside, rounding, center, turn, pivot, spin, route, carrier },
    ))
}

fn carrier(table: Table<'_>, names: &Names) -> Result<Option<Carrier>> {
    let anchor = names.anchor(table)?;
    let Some((kind, field)) = table.one_of(&["anchor", "bone", "body"])? else { return Ok(None) };
    for own_motion in ["track", "velocity", "spin"] {
        table.one_of(&[kind, own_motion])?;
    }
    anchor
        .map_or_else(
            || names.find(kind, field).map(Carrier::Body),
            |index| Ok(Carrier::Anchor(index)),
        )
        .map(Some)
}

fn geometry<const D: usize>(
    table: Table<'_>,
    shape: Shape,
    names: &Names,
    resources: &mut Resources<'_>,
) -> Result<(Obstacle<D>, Outline)> {
    let vector = |key| names.point::<D>(table, table.need(key)?);
    let capsule = |from: [f64; D], to: [f64; D], radii| Outline::Capsule {
        from: from.into(),
        to: to.into(),
        radii,
    };
    let points = || {
        let points = table.need("points")?.vectors::<D>()?;
        Ok((points.iter().map(|&point| point.into()).collect(), points))
    };
    let with_faces = |obstacle: Obstacle<D>| {
        let faces = bolas::adapter::faces(&obstacle);
        (obstacle, Outline::Faces { faces })
    };
    Ok(match shape {
        Shape::Mesh => with_faces(level::mesh(table, resources)?),
        Shape::Heightfield => with_faces(level::heightfield(table)?),
        Shape::Hull => with_faces(level::hull(table, resources)?),
        Shape::Box => {
            let (center, half) = (vector("center")?, vector("half_extents")?);
            (
                Obstacle::cuboid(center, half),
                Outline::Box { center: center.into(), half_extents: half.into() },
            )
        }
        Shape::Ball => {
            let (center, radius) = (vector("center")?, table.need("radius")?.number()?);
            (Obstacle::ball(center, radius), capsule(center, center, [radius; 2]))
        }
        Shape::Capsule => {
            let (from, to, radius) =
                (vector("from")?, vector("to")?, table.need("radius")?.number()?);
            let end_radius = table.get("end_radius", Field::number)?.unwrap_or(radius);
            let obstacle = Obstacle::capsule(from, to, radius).end_radius(end_radius);
            (obstacle, capsule(from, to, [radius, end_radius]))
        }
        Shape::Plane => {
            let (point, normal) = (vector("point")?, vector("normal")?);
            (
                Obstacle::plane(point, normal),
                Outline::Plane { point: point.into(), normal: normal.into() },
            )
        }
        Shape::Polygon => {
            let (drawn, points) = points()?;
            (Obstacle::polygon::<f64>(points), Outline::Polygon { points: drawn })
        }
        Shape::Chain => {
            let (drawn, points) = points()?;
            (Obstacle::chain::<f64>(points), Outline::Chain { points: drawn })
        }
    })
}

pub(crate) fn combine(field: Field<'_>) -> Result<Combine> {
    field.named(Combine::ALL, Combine::name)
}

/// The unit vector that `angle` and `spin` turn about.
pub(crate) fn axis<const D: usize>(table: Table<'_>) -> Result<[f64; 3]> {
    let Some(field) = table.field("axis") else { return Ok([0.0, 0.0, 1.0]) };
    if D == 2 {
        return Err(field.fault("is only for 3D"));
    }
    let axis = Vector::from(field.vector::<D>()?);
    if axis.length() == 0.0 {
        return Err(field.fault("must not be all zeros"));
    }
    Ok(axis.xyz.map(|part| part / axis.length()))
}

fn read_route<const D: usize>(
    table: Table<'_>,
    obstacle: Obstacle<D>,
    pivot: Vector,
    seconds: f64,
) -> Result<(Obstacle<D>, Track)> {
    Ok(match table.one_of(&["track", "velocity"])? {
        None => (obstacle, Track { keys: vec![(0.0, pivot.xyz)] }),
        Some(("track", field)) => {
            let route = track::read::<D>(field)?;
            (
                obstacle.track(route.keys.iter().map(|&(time, at)| (time, track::narrow::<D>(at)))),
                route,
            )
        }
        Some((_, field)) => {
            let velocity = field.vector::<D>()?;
            let end = std::array::from_fn(|axis| {
                pivot.xyz[axis] + Vector::from(velocity).xyz[axis] * seconds
            });
            (obstacle.velocity(velocity), Track { keys: vec![(0.0, pivot.xyz), (seconds, end)] })
        }
    })
}
