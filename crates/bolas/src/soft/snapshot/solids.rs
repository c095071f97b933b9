//! Copies obstacles to their records, and back.

use super::convert::Convert;
use super::refusal::{impossible, require};
use super::{records, v2};
use crate::common::error::Result;
use crate::common::obstacles::{Material, Solid};
use crate::common::shape::{Chain, Core, Facet, Frustum, Hull, MOST_CORNERS, Mesh, Polygon, Shape};
use glam::DVec3;

pub(super) fn record_solid(solid: &Solid) -> v2::Solid {
    // Only a game's own geometry has a `whole`, and a world keeps none of that.
    let Solid { shape, rounding, motion, material, layer, stamp, whole: _ } = solid;
    v2::Solid {
        shape: match shape {
            Shape::Convex(core) => record_core(core),
            Shape::Chain(chain) => v2::Shape::Chain(chain.points().to()),
            &Shape::Room { half, flat } => v2::Shape::Room { half: half.to(), flat },
            Shape::Mesh(mesh) => v2::Shape::Mesh {
                vertices: mesh.vertices().to(),
                triangles: mesh.triangles().to_vec(),
                kind: mesh.kind().to(),
            },
        },
        rounding: *rounding,
        motion: motion.to(),
        restitution: material.restitution,
        friction: material.friction,
        layer: *layer,
        stamp: *stamp,
    }
}

fn record_core(core: &Core) -> v2::Shape {
    v2::Shape::Convex(match core {
        Core::Plane { normal } => records::Core::Plane { normal: normal.to() },
        Core::Point => records::Core::Point,
        Core::Segment { from, to } => records::Core::Segment { from: from.to(), to: to.to() },
        &Core::Cuboid { half, flat } => records::Core::Cuboid { half: half.to(), flat },
        Core::Polygon(polygon) => records::Core::Polygon {
            corners: records::Corners::Many(polygon.corners().to()),
            normal: polygon.normal().to(),
            flat: polygon.is_flat(),
        },
        &Core::Frustum(Frustum { half_height, radii }) => {
            records::Core::Frustum { half_height, radii }
        }
        &Core::Taper { taper, flat } => return v2::Shape::Taper { taper: taper.to(), flat },
        Core::Cavity(cavity) => return v2::Shape::Cavity(cavity.to()),
        Core::Hull(hull) => {
            return v2::Shape::Hull {
                corners: hull.corners().to(),
                triangles: hull.facets().iter().map(|facet| facet.corners).collect(),
                normals: hull.facets().iter().map(|facet| facet.normal.to()).collect(),
            };
        }
    })
}

pub(super) fn rebuild_solid(solid: v2::Solid) -> Result<Solid> {
    let v2::Solid { shape, rounding, motion, restitution, friction, layer, stamp } = solid;
    let shape = match shape {
        v2::Shape::Convex(core) => Shape::Convex(rebuild_core(core)),
        v2::Shape::Taper { taper, flat } => Shape::Convex(Core::Taper { taper: taper.to(), flat }),
        v2::Shape::Cavity(cavity) => Shape::Convex(Core::Cavity(cavity.to())),
        v2::Shape::Room { half, flat } => Shape::Room { half: half.to(), flat },
        v2::Shape::Chain(points) => {
            require("points", points.len() > 1)?;
            Shape::Chain(Chain::new(points.to()))
        }
        v2::Shape::Mesh { vertices, triangles, kind } => {
            require_indices(&triangles, vertices.len())?;
            let mesh = Mesh::from_arranged(vertices.to(), triangles, kind.to());
            Shape::Mesh(mesh.ok_or_else(|| impossible("indices"))?)
        }
        v2::Shape::Hull { corners, triangles, normals } => {
            require_indices(&triangles, corners.len())?;
            let is_whole = normals.len() == triangles.len();
            require("points", is_whole && (4..2 * MOST_CORNERS).contains(&normals.len()))?;
            let facets = triangles.iter().zip(&normals);
            let facets = facets.map(|(&corners, normal)| Facet { corners, normal: normal.to() });
            Shape::Convex(Core::Hull(Hull::from_facets(corners.to(), facets.collect())))
        }
    };
    let material = Material { restitution, friction, ..Material::default() };
    Ok(Solid { shape, rounding, motion: motion.to(), material, layer, stamp, whole: None })
}

fn require_indices(triangles: &[[u32; 3]], vertices: usize) -> Result<()> {
    require("indices", triangles.as_flattened().iter().all(|&index| (index as usize) < vertices))
}

fn rebuild_core(core: records::Core) -> Core {
    match core {
        records::Core::Plane { normal } => Core::Plane { normal: normal.to() },
        records::Core::Point => Core::Point,
        records::Core::Segment { from, to } => Core::Segment { from: from.to(), to: to.to() },
        records::Core::Cuboid { half, flat } => Core::Cuboid { half: half.to(), flat },
        records::Core::Polygon { corners, normal, flat } => {
            let corners: Vec<DVec3> = match corners {
                records::Corners::Three(corners) => corners[..].to(),
                records::Corners::Many(corners) => corners.to(),
            };
            Core::Polygon(Polygon::from_stored(&corners, normal.to(), flat))
        }
        records::Core::Frustum { half_height, radii } => {
            Core::Frustum(Frustum { half_height, radii })
        }
    }
}
