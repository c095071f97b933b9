//! Geometry with no physics in it: convex cores, how they move, and when a ball meets them.
//!
//! Every shape is a list of convex [`Core`]s in a local frame, each grown by one rounding radius.

mod bounds;
mod box32;
mod cavity;
mod chain;
mod closest;
mod convex;
mod curve;
mod frustum;
mod hull;
mod mesh;
mod motion;
mod pieces;
mod polygon;
mod quickhull;
mod scale;
mod sweep;
mod taper;

pub(crate) use bounds::Bounds;
pub(crate) use box32::Box32;
pub(crate) use cavity::Cavity;
pub(crate) use chain::Chain;
pub(crate) use closest::Closest;
pub(crate) use convex::Core;
pub(crate) use curve::{Cubic, Curve, Line};
pub(crate) use frustum::Frustum;
pub(crate) use hull::Hull;
pub(crate) use mesh::{Mesh, MeshKind};
pub(crate) use motion::{Motion, Pose, Track};
pub(crate) use pieces::Shape;
pub(crate) use polygon::Polygon;
pub(crate) use quickhull::{Facet, HullFault, MOST_CORNERS, convex_outline};
pub(crate) use sweep::Moving;
pub(crate) use taper::Taper;
