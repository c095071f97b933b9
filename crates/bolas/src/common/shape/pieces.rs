//! A whole shape, as a list of convex pieces.

use super::bounds::Bounds;
use super::cavity::Cavity;
use super::chain::Chain;
use super::convex::Core;
use super::mesh::Mesh;
use glam::DVec3;

/// A whole shape in its local frame, before rounding.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Convex(Core),
    Chain(Chain),
    Mesh(Mesh),
    /// The walls around a box. A `flat` one has none across z.
    Room {
        half: DVec3,
        flat: bool,
    },
}

impl Shape {
    /// One of the convex pieces, by an index that [`Self::pieces_in`] gave.
    #[inline]
    pub(crate) fn piece(&self, index: u32) -> Core {
        match self {
            Self::Convex(core) => core.clone(),
            Self::Chain(chain) => chain.segment(index),
            Self::Mesh(mesh) => mesh.triangle(index),
            Self::Room { half, .. } => Core::Cavity(Cavity::wall(*half, index)),
        }
    }

    /// Visits, in rising order, each piece that may reach into a region of the local frame.
    #[inline]
    pub(crate) fn pieces_in(&self, region: impl FnOnce() -> Bounds, mut visit: impl FnMut(u32)) {
        match self {
            Self::Convex(_) => visit(0),
            Self::Chain(chain) => chain.segments_in(&region(), &mut visit),
            Self::Mesh(mesh) => mesh.triangles_in(&region(), &mut visit),
            Self::Room { flat, .. } => (0..if *flat { 4 } else { 6 }).for_each(visit),
        }
    }

    /// `None` for a plane or a cavity, which has no bounds.
    #[inline]
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Convex(core) => core.bounds(),
            Self::Chain(chain) => Some(chain.bounds()),
            Self::Mesh(mesh) => Some(mesh.bounds()),
            Self::Room { .. } => None,
        }
    }
}
