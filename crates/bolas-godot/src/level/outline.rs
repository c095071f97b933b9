//! Turns Godot's collision shapes into obstacles.

use crate::convert::{Lift, array, number_in, placement, transform_in, turn_of, vector_in};
use bolas::Obstacle;
use godot::classes::Resource;
use godot::classes::physics_server_2d::ShapeType as Flat;
use godot::classes::physics_server_3d::ShapeType as Solid;
use godot::prelude::*;
use std::f32::consts::TAU;

/// A cylinder is taken as a prism of this many sides, which is within 0.5% of its radius.
const CYLINDER_SIDES: usize = 32;

/// A collision shape, in its own axes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outline {
    Plane {
        normal: Vector3,
        distance: f32,
    },
    Ball(f32),
    /// Along y. `reach` is from its middle to the centre of a cap.
    Capsule {
        reach: f32,
        radius: f32,
    },
    Cuboid(Vector3),
    Convex(Vec<Vector3>),
    /// Pairs of ends.
    Segments(Vec<Vector3>),
    /// Threes of corners.
    Triangles(Vec<Vector3>),
    /// Rows along x of heights that are a unit apart. A hole is not a number.
    Heights {
        columns: usize,
        heights: Vec<f32>,
    },
    /// A separation ray, or a soft body. Nothing bounces off these.
    Nothing,
}

impl Outline {
    /// Whether a shape's data may be large, so that it is not worth reading at every step.
    pub(crate) fn is_large<const D: usize>(shape: Rid) -> bool {
        with_server!(D, |server| {
            let kind = server.shape_get_type(shape);
            kind == api::ShapeType::CONCAVE_POLYGON
                || D == 3
                    && [Solid::HEIGHTMAP.ord(), Solid::CONVEX_POLYGON.ord()].contains(&kind.ord())
        })
    }

    pub(crate) fn read<const D: usize>(shape: Rid) -> Self {
        let (kind, data) = with_server!(D, |server| (
            server.shape_get_type(shape).ord(),
            server.shape_get_data(shape)
        ));
        let read = if D == 2 {
            Self::flat(Flat::from_ord(kind), &data)
        } else {
            Self::solid(Solid::from_ord(kind), &data)
        };
        read.unwrap_or(Self::Nothing)
    }

    fn flat(kind: Flat, data: &Variant) -> Option<Self> {
        let points = || {
            let points = data.try_to::<PackedVector2Array>().ok()?;
            Some(points.as_slice().iter().map(|&point| point.lift()).collect())
        };
        Some(match kind {
            Flat::WORLD_BOUNDARY => {
                let parts = data.try_to::<VarArray>().ok()?;
                Self::Plane {
                    normal: vector_in(&parts.get(0)?),
                    distance: number_in(&parts.get(1)?),
                }
            }
            Flat::SEGMENT => {
                // The rectangle's two vectors are the segment's ends.
                let ends = data.try_to::<Rect2>().ok()?;
                Self::Segments(vec![ends.position.lift(), ends.size.lift()])
            }
            Flat::CIRCLE => Self::Ball(number_in(data)),
            Flat::RECTANGLE => Self::Cuboid(vector_in(data)),
            Flat::CAPSULE => {
                let sizes = vector_in(data);
                let (radius, height) = (sizes.x.min(sizes.y), sizes.x.max(sizes.y));
                Self::Capsule { reach: height / 2.0 - radius, radius }
            }
            Flat::CONVEX_POLYGON => Self::Convex(points()?),
            Flat::CONCAVE_POLYGON => Self::Segments(points()?),
            _ => return None,
        })
    }

    fn solid(kind: Solid, data: &Variant) -> Option<Self> {
        let entry = |name: &str| data.try_to::<VarDictionary>().ok()?.get(name);
        let number = |name| Some(number_in(&entry(name)?));
        let points = |list: &Variant| Some(list.try_to::<PackedVector3Array>().ok()?.to_vec());
        Some(match kind {
            Solid::WORLD_BOUNDARY => {
                let plane = data.try_to::<Plane>().ok()?;
                Self::Plane { normal: plane.normal, distance: plane.d }
            }
            Solid::SPHERE => Self::Ball(number_in(data)),
            Solid::BOX => Self::Cuboid(vector_in(data)),
            Solid::CAPSULE => {
                let radius = number("radius")?;
                Self::Capsule { reach: number("height")? / 2.0 - radius, radius }
            }
            Solid::CYLINDER => {
                let (radius, top) = (number("radius")?, number("height")? / 2.0);
                let rim = (0..CYLINDER_SIDES)
                    .map(|side| (side as f32 * TAU / CYLINDER_SIDES as f32).sin_cos());
                let corners = rim.flat_map(|(x, z)| {
                    [top, -top].map(|y| Vector3::new(x * radius, y, z * radius))
                });
                Self::Convex(corners.collect())
            }
            Solid::CONVEX_POLYGON => Self::Convex(points(data)?),
            Solid::CONCAVE_POLYGON => Self::Triangles(points(&entry("faces")?)?),
            Solid::HEIGHTMAP => Self::Heights {
                columns: number("width")? as usize,
                heights: entry("heights")?.try_to::<PackedFloat32Array>().ok()?.to_vec(),
            },
            _ => return None,
        })
    }

    /// How far it reaches from the origin along each axis, if it is put at `transform`.
    pub(crate) fn reach(&self, transform: Transform3D) -> Vector3 {
        let along = |half: Vector3| {
            Vector3::from_array(transform.basis.rows.map(|row| row.abs().dot(half)))
        };
        let round = |radius: f32| {
            Vector3::from_array(transform.basis.rows.map(|row| row.length() * radius))
        };
        transform.origin.abs()
            + match self {
                &Self::Ball(radius) => round(radius),
                &Self::Capsule { reach, radius } => along(Vector3::UP * reach) + round(radius),
                &Self::Cuboid(half) => along(half),
                Self::Convex(points) | Self::Segments(points) | Self::Triangles(points) => {
                    (points.iter()).fold(Vector3::ZERO, |most, &point| {
                        most.coord_max((transform.basis * point).abs())
                    })
                }
                _ => Vector3::ZERO,
            }
    }

    /// Its obstacles, after a scale, shear or mirroring.
    fn obstacles<const D: usize>(&self, stretch: Basis) -> Vec<Obstacle<D>> {
        let at = |point: Vector3| array::<D>(stretch * point);
        let (center, size) = ([0.0; D], stretch.col_a().length());
        vec![match self {
            &Self::Plane { normal, distance } => Obstacle::plane(at(normal * distance), at(normal)),
            Self::Ball(radius) => Obstacle::ball(center, radius * size),
            &Self::Capsule { reach, radius } => {
                Obstacle::capsule(at(Vector3::DOWN * reach), at(Vector3::UP * reach), radius * size)
            }
            &Self::Cuboid(half) => Obstacle::cuboid(center, at(half).map(f32::abs)),
            Self::Convex(points) => Obstacle::hull(points.iter().copied().map(at)),
            Self::Segments(ends) => {
                let segment = |ends: &[Vector3]| Obstacle::capsule(at(ends[0]), at(ends[1]), 0.0);
                return ends.chunks_exact(2).map(segment).collect();
            }
            Self::Triangles(corners) => {
                let faces = (0..corners.len() as u32 / 3)
                    .map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
                Obstacle::mesh(corners.iter().copied().map(at), faces)
            }
            Self::Heights { columns, heights } => terrain(*columns, heights, at),
            Self::Nothing => return Vec::new(),
        }]
    }
}

/// A height map as a mesh, since it may have holes.
fn terrain<const D: usize>(
    columns: usize,
    heights: &[f32],
    at: impl Fn(Vector3) -> [f32; D],
) -> Obstacle<D> {
    let columns = columns.max(1);
    let rows = heights.len() / columns;
    let centred = |index: usize, count: usize| index as f32 - (count as f32 - 1.0) / 2.0;
    let vertices = heights.iter().enumerate().map(|(index, &height)| {
        let height = if height.is_finite() { height } else { 0.0 };
        at(Vector3::new(centred(index % columns, columns), height, centred(index / columns, rows)))
    });
    let cells = (0..rows.saturating_sub(1) * columns).filter(|cell| cell % columns + 1 < columns);
    let faces = cells.flat_map(|cell| {
        [[cell, cell + 1, cell + columns], [cell + 1, cell + columns + 1, cell + columns]]
    });
    let solid = faces.filter(|face| face.iter().all(|&corner| heights[corner].is_finite()));
    Obstacle::mesh(vertices, solid.map(|face| face.map(|corner| corner as u32)))
}

/// A shape at one scale, ready to be put anywhere.
#[derive(Debug)]
pub(crate) struct Form<const D: usize> {
    obstacles: Vec<Obstacle<D>>,
    /// False if the scale distorts the shape in a way that an obstacle cannot follow.
    pub(crate) is_exact: bool,
}

impl<const D: usize> Form<D> {
    /// Scales that differ by less than this are taken as equal, since a rotation rounds them.
    const SAME_SCALE: f32 = 1e-5;

    /// What is left of a basis without its rotation.
    pub(crate) fn stretch_of(basis: Basis) -> Basis {
        let stretch = turn_of::<D>(basis).transposed() * basis;
        if Self::is_same(stretch, Basis::IDENTITY) { Basis::IDENTITY } else { stretch }
    }

    pub(crate) fn is_same(a: Basis, b: Basis) -> bool {
        a.rows
            .iter()
            .zip(b.rows)
            .all(|(&a, b)| (a - b).length() <= Self::SAME_SCALE * (1.0 + b.length()))
    }

    pub(crate) fn new(outline: &Outline, stretch: Basis) -> Self {
        let sizes =
            Vector3::from_array(std::array::from_fn(|axis| stretch.rows[axis].to_array()[axis]));
        let is_square = Self::is_same(stretch, Basis::from_diagonal(sizes.x, sizes.y, sizes.z));
        let is_even = array::<D>(sizes)
            .iter()
            .all(|size| (size.abs() / sizes.x - 1.0).abs() <= Self::SAME_SCALE);
        let is_exact = match outline {
            Outline::Plane { .. } | Outline::Ball(_) | Outline::Capsule { .. } => {
                is_square && is_even
            }
            Outline::Cuboid(_) => is_square,
            _ => true,
        };
        Self { obstacles: outline.obstacles(stretch), is_exact }
    }

    /// Its obstacles in the world. A shape with no size, which Godot allows, gives none.
    pub(crate) fn placed(&self, transform: Transform3D) -> impl Iterator<Item = Obstacle<D>> {
        let frame =
            placement::<D>(Transform3D::new(turn_of::<D>(transform.basis), transform.origin));
        self.obstacles.iter().filter_map(move |obstacle| obstacle.clone().placed(frame).ok())
    }
}

/// The enabled shapes of a `CollisionObject2D` or a `CollisionObject3D`, each with its transform on
/// that node.
pub(crate) fn outlines_of<const D: usize>(node: &Gd<Node>) -> Vec<(Outline, Transform3D)> {
    let (mut node, mut found) = (node.clone(), Vec::new());
    let owners: PackedInt32Array = node.call("get_shape_owners", &[]).to();
    for owner in owners.as_slice().iter().map(ToGodot::to_variant) {
        let mut ask = |method: &str| node.call(method, std::slice::from_ref(&owner));
        if ask("is_shape_owner_disabled").booleanize() {
            continue;
        }
        let transform = transform_in(&ask("shape_owner_get_transform"));
        for index in 0..ask("shape_owner_get_shape_count").to::<i32>() {
            let shape = node.call("shape_owner_get_shape", &[owner.clone(), index.to_variant()]);
            found.push((Outline::read::<D>(shape.to::<Gd<Resource>>().get_rid()), transform));
        }
    }
    found
}
