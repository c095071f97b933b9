//! Steps among geometry that the game keeps itself.

use super::front::World;
use super::step::Advance;
use crate::common::error::{Error, Result};
use crate::common::math::Real;
use crate::common::obstacles::{Geometry, Layers, ObstacleId, PieceId, Solid, Vicinity};
use crate::common::shape::{Bounds, Cavity, Core, Motion, Shape};
use crate::soft::model::{External, ExternalColliders, State};
use crate::soft::solver::Schedule;
use glam::DVec3;
use std::sync::OnceLock;

/// Flips bits of the game's ids, so that small numbers and handles differ from the world's own.
const ID_MASK: u64 = 0x9e37_79b9_7f00_0000;

/// The game's geometry, as the solvers see the world's own.
struct Borrowed<'a, const D: usize> {
    geometry: &'a (dyn Geometry<D> + Sync),
    /// The time on the world's clock that the geometry calls now.
    epoch: f64,
    error: OnceLock<Error>,
}

impl<const D: usize> ExternalColliders for Borrowed<'_, D> {
    fn visit(&self, region: &Bounds, span: [f64; 2], visit: &mut dyn FnMut(PieceId, &Solid)) {
        let from_now = span.map(|time| time - self.epoch);
        let found = &mut |id: PieceId, solid: &Solid, index, now| {
            let obstacle = ObstacleId::from_bits(id.obstacle.to_bits() ^ ID_MASK);
            let piece = own_piece(solid, index, from_now.map(|time| now + time), span[0]);
            visit(PieceId { obstacle, ..id }, &piece);
        };
        if let Err(error) = Vicinity::collect(self.geometry, *region, from_now, Layers::ALL, found)
        {
            _ = self.error.set(error);
        }
    }
}

/// One piece of the game's solid, as a solid on the world's clock. The arguments are [`retimed`]'s.
fn own_piece(solid: &Solid, index: u32, span: [f64; 2], since: f64) -> Solid {
    let core = solid.shape.piece(index);
    Solid {
        stamp: fingerprint(&core, solid),
        shape: Shape::Convex(core),
        motion: retimed(&solid.motion, span, since),
        ..*solid
    }
}

/// Takes a motion over a `span` of its own clock to a clock that reads `since` when the span starts.
fn retimed(motion: &Motion, [start, end]: [f64; 2], since: f64) -> Motion {
    if motion.is_still() {
        return motion.clone();
    }
    let velocity = match motion.track {
        Some(_) if end > start => {
            (motion.pivot_at(end).0 - motion.pivot_at(start).0) / (end - start)
        }
        _ => motion.pivot_at(start).1,
    };
    Motion { since, velocity, track: None, ..motion.restarted(start) }
}

/// A hash that changes when a piece does, so that whatever sleeps on the piece wakes.
fn fingerprint(core: &Core, solid: &Solid) -> u64 {
    let points = match core {
        Core::Point => &[],
        Core::Plane { normal: point } | Core::Cuboid { half: point, .. } => &[*point][..],
        Core::Segment { from, to } => &[*from, *to],
        Core::Polygon(polygon) => polygon.corners(),
        Core::Hull(hull) => hull.corners(),
        Core::Frustum(frustum) => &[frustum.sizes()],
        Core::Taper { taper, .. } => &[taper.tip, taper.base, DVec3::X * taper.bulge],
        Core::Cavity(Cavity::Round { core, radius }) => {
            &[core.tip, core.base, DVec3::new(core.bulge, *radius, 0.0)]
        }
        Core::Cavity(Cavity::Wall { outward, distance }) => &[*outward, DVec3::X * *distance],
    };
    let (pose, friction) = (solid.motion.pose, solid.material.friction.unwrap_or(-1.0));
    let rest = [pose.origin, pose.rotation.xyz(), DVec3::new(solid.rounding, friction, 0.0)];
    points.iter().chain(&rest).flat_map(|vector| vector.to_array()).fold(0, |hash, value| {
        (hash ^ value.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}

impl<const D: usize> World<D> {
    /// As [`step`](Self::step), with the game's own [`Geometry`] beside the world's obstacles.
    ///
    /// It is asked for its [`shapes`](Geometry::shapes) near each rope, cloth and particle, with
    /// now as the step's start. Nothing is kept, so it may differ at every step, and what sleeps on
    /// a shape wakes when that changes.
    ///
    /// # Errors
    /// A bad shape is left out, and refused after the step has been taken.
    pub fn step_among(&mut self, dt: impl Real, geometry: &(dyn Geometry<D> + Sync)) -> Result<()> {
        self.among(geometry, |state, schedule, external| state.step(schedule, dt.into(), external))
    }

    /// As [`advance`](Self::advance), with geometry as in [`step_among`](Self::step_among). Now is
    /// the start of the first step.
    pub fn advance_among(
        &mut self,
        elapsed: impl Real,
        geometry: &(dyn Geometry<D> + Sync),
    ) -> Result<Advance> {
        self.among(geometry, |state, schedule, external| {
            state.advance(schedule, elapsed.into(), external)
        })
    }

    fn among<T>(
        &mut self,
        geometry: &(dyn Geometry<D> + Sync),
        run: impl FnOnce(&mut State, &mut Schedule, External<'_>) -> Result<T>,
    ) -> Result<T> {
        let external = Borrowed { geometry, epoch: self.time(), error: OnceLock::new() };
        let outcome = run(&mut self.state, &mut self.schedule, Some(&external))?;
        external.error.into_inner().map_or(Ok(outcome), Err)
    }
}
