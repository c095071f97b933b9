//! Solids that fill all space but a hollow, and so keep things inside it.

use super::closest::Closest;
use super::taper::Taper;
use glam::DVec3;

/// The one core that need not be convex. The space that it leaves is convex instead, so a segment or
/// a face is clear of it whenever its corners are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cavity {
    /// Everything that is further than `radius` from a core, which may have no bulge or no length.
    Round { core: Taper, radius: f64 },
    /// One wall of a box: everything that is further than `distance` along `outward`.
    Wall { outward: DVec3, distance: f64 },
}

impl Cavity {
    /// Wall `2 a + s` of a box is on side `s` of axis `a`.
    pub(super) fn wall(half: DVec3, index: u32) -> Self {
        let (axis, sign) = (index as usize / 2, if index.is_multiple_of(2) { -1.0 } else { 1.0 });
        Self::Wall { outward: DVec3::AXES[axis] * sign, distance: half[axis] }
    }

    #[inline(never)]
    pub(super) fn closest(&self, point: DVec3) -> Closest {
        match *self {
            Self::Round { core, radius } => {
                let Closest { distance, normal, corner } = core.closest(point);
                Closest { distance: radius - distance, normal: -normal, corner }
            }
            Self::Wall { outward, distance } => {
                Closest::off_face(distance - outward.dot(point), -outward)
            }
        }
    }

    /// At least the curvature of the surface through a point that keeps its distance from the solid.
    pub(super) fn curvature_at(&self, point: DVec3) -> f64 {
        match self {
            Self::Round { core, .. } => point.distance(core.nearest_ball(point).0).recip(),
            Self::Wall { .. } => 0.0,
        }
    }
}
