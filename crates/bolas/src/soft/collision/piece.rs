//! A piece of an obstacle, and the features of it that can come between particles.

use super::probe::{Probe, probe_feature};
use crate::common::obstacles::{PieceId, Solid};
use crate::common::shape::{Core, Pose, Taper};
use glam::DVec3;

/// Which of a triangle's edges and corners cloth can ignore. Edge `n` starts at corner `n`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Skipped {
    pub(crate) edges: [bool; 3],
    pub(crate) corners: [bool; 3],
}

/// Coulomb's coefficient of a pair, from an obstacle's and that of what touches it.
#[inline]
pub(crate) fn mixed_friction(obstacle: Option<f64>, own: f32) -> f32 {
    obstacle.map_or(own, |its| (its as f32 * own).sqrt())
}

/// One convex piece of an obstacle over the sub-step.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) id: PieceId,
    pub(crate) core: Core,
    pub(crate) rounding: f64,
    pub(crate) poses: [Pose; 2],
    pub(crate) friction: f32,
    pub(crate) skipped: Skipped,
}

impl Piece {
    /// A piece that stands where it is at a time, for tests of its shape alone.
    pub(super) fn at(id: PieceId, solid: &Solid, time: f64) -> Self {
        Self {
            id,
            core: solid.shape.piece(id.piece),
            rounding: solid.rounding,
            poses: [solid.motion.pose_at(time); 2],
            friction: 0.0,
            skipped: Skipped::default(),
        }
    }

    #[inline]
    pub(crate) fn probe(&self, local: DVec3) -> Probe {
        let closest = self.core.closest(local);
        let (distance, normal) = (closest.distance, closest.normal);
        let point = local - normal * distance;
        Probe { distance, normal, point, along: [0.0; 2], curved: closest.corner }
    }

    /// How far its core stands out from its edges and corners.
    #[inline]
    pub(crate) fn bulge(&self) -> f64 {
        if let Core::Taper { taper, .. } = &self.core { taper.bulge } else { 0.0 }
    }

    /// Takes a probe of an edge or a face against one of its features out to its core's surface.
    #[inline]
    pub(crate) fn onto_surface(&self, corners: &[DVec3], probe: Probe) -> Probe {
        if let Core::Taper { taper, .. } = &self.core {
            onto_taper(taper, corners, probe)
        } else {
            probe
        }
    }

    /// Visits what can come between two particles: corners in 2D, edges in 3D.
    pub(crate) fn edges(&self, flat: bool, mut visit: impl FnMut([DVec3; 2])) {
        match &self.core {
            Core::Plane { .. } | Core::Cavity(_) => {}
            Core::Point => visit([DVec3::ZERO; 2]),
            Core::Segment { from, to } if flat => {
                [*from, *to].into_iter().for_each(|at| visit([at; 2]))
            }
            Core::Segment { from, to } => visit([*from, *to]),
            Core::Taper { taper, .. } if flat => {
                [taper.tip, taper.base].into_iter().for_each(|at| visit([at; 2]))
            }
            Core::Taper { taper, .. } => visit([taper.tip, taper.base]),
            Core::Cuboid { half, .. } => {
                for axis in if flat { 2..3 } else { 0..3 } {
                    for signs in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
                        let mut ends = [*half; 2];
                        ends[0][axis] *= -1.0;
                        for end in &mut ends {
                            end[(axis + 1) % 3] *= signs[0];
                            end[(axis + 2) % 3] *= signs[1];
                        }
                        visit(ends);
                    }
                }
            }
            Core::Frustum(frustum) => frustum.edges(visit),
            Core::Hull(hull) => hull.edges(visit),
            Core::Polygon(polygon) => {
                let corners = polygon.corners();
                for (index, next) in corners.iter().cycle().skip(1).take(corners.len()).enumerate()
                {
                    if self.skipped.edges.get(index) != Some(&true) {
                        visit([corners[index], if flat { corners[index] } else { *next }]);
                    }
                }
            }
        }
    }

    /// Visits what can come through a face, in 3D.
    pub(crate) fn corners(&self, mut visit: impl FnMut(DVec3)) {
        if let Core::Polygon(polygon) = &self.core
            && let corners @ [_, _, _] = polygon.corners()
        {
            let kept = corners.iter().zip(self.skipped.corners).filter(|(_, skipped)| !skipped);
            return kept.for_each(|(corner, _)| visit(*corner));
        }
        if let Core::Hull(hull) = &self.core {
            return hull.corners().iter().copied().for_each(visit);
        }
        // Every corner starts or ends an edge, and a box has the most.
        let (mut seen, mut count) = ([DVec3::NAN; 8], 0);
        self.edges(false, |edge| {
            for corner in edge {
                if !seen.contains(&corner) {
                    (seen[count % seen.len()], count) = (corner, count + 1);
                    visit(corner);
                }
            }
        });
    }

    /// Whether a probe of one edge faces away from the rest of the piece.
    pub(crate) fn exposes(&self, probe: &Probe, step: f64) -> bool {
        matches!(self.core, Core::Point)
            || self.core.closest(probe.point + probe.normal * step).distance > 0.5 * step
    }
}

/// Finds in turn the taper's nearest ball, and the point that is nearest to that ball.
#[inline(never)]
fn onto_taper(taper: &Taper, corners: &[DVec3], mut probe: Probe) -> Probe {
    const ROUNDS: usize = 3;
    let mut radius = 0.0;
    for _ in 0..ROUNDS {
        let center;
        (center, radius) = taper.nearest_ball(probe.point + probe.normal * probe.distance);
        probe = probe_feature(corners, [center; 2]);
    }
    Probe { distance: probe.distance - radius, point: probe.point + probe.normal * radius, ..probe }
}
