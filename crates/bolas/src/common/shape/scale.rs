//! A shape at another size.

use super::cavity::Cavity;
use super::chain::Chain;
use super::convex::Core;
use super::frustum::Frustum;
use super::hull::Hull;
use super::mesh::Mesh;
use super::pieces::Shape;
use super::polygon::Polygon;
use super::taper::Taper;
use glam::DVec3;

fn scaled(points: &[DVec3], factor: f64) -> Vec<DVec3> {
    points.iter().map(|point| *point * factor).collect()
}

impl Shape {
    /// The same shape, larger by a factor about its own origin.
    pub(crate) fn scaled(&self, factor: f64) -> Self {
        match self {
            Self::Convex(core) => Self::Convex(core.scaled(factor)),
            Self::Chain(chain) => Self::Chain(Chain::new(scaled(chain.points(), factor))),
            Self::Room { half, flat } => Self::Room { half: *half * factor, flat: *flat },
            Self::Mesh(mesh) => {
                let vertices = scaled(mesh.vertices(), factor);
                let new = Mesh::from_arranged(vertices, mesh.triangles().to_vec(), mesh.kind());
                Self::Mesh(new.unwrap_or_else(|| mesh.clone()))
            }
        }
    }
}

impl Core {
    fn scaled(&self, factor: f64) -> Self {
        match self {
            Self::Plane { .. } | Self::Point => self.clone(),
            Self::Segment { from, to } => Self::Segment { from: *from * factor, to: *to * factor },
            Self::Cuboid { half, flat } => Self::Cuboid { half: *half * factor, flat: *flat },
            Self::Polygon(own) => Self::Polygon(Polygon::from_stored(
                &scaled(own.corners(), factor),
                own.normal(),
                own.is_flat(),
            )),
            Self::Frustum(Frustum { half_height, radii }) => Self::Frustum(Frustum {
                half_height: half_height * factor,
                radii: radii.map(|radius| radius * factor),
            }),
            Self::Taper { taper, flat } => Self::Taper { taper: taper.scaled(factor), flat: *flat },
            Self::Cavity(Cavity::Round { core, radius }) => {
                Self::Cavity(Cavity::Round { core: core.scaled(factor), radius: radius * factor })
            }
            Self::Cavity(Cavity::Wall { outward, distance }) => {
                Self::Cavity(Cavity::Wall { outward: *outward, distance: distance * factor })
            }
            Self::Hull(own) => {
                Self::Hull(Hull::from_facets(scaled(own.corners(), factor), own.facets().to_vec()))
            }
        }
    }
}

impl Taper {
    fn scaled(self, factor: f64) -> Self {
        Self { tip: self.tip * factor, base: self.base * factor, bulge: self.bulge * factor }
    }
}
