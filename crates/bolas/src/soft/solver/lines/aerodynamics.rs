//! Aerodynamics: the drag and lift on a cloth's faces.
//!
//! A face that moves through the air at `u` feels `-drag |u| (u·n) n` for each unit of its mass.
//! The part of that along `u` is its drag, and the rest its lift. Each corner bears a third.

use super::plan::Plan;
use super::points::{Points, gather, scatter_add};
use crate::common::lanes::{Lanes, Lanes3, Quad, Wide, Wide3};
use crate::common::min_max::MinMax;
use fearless_simd::prelude::*;
use glam::Vec3;

/// Air that slides along a face drags this fraction as hard as air that meets it squarely.
pub(super) const SKIN_FRICTION: f32 = 0.03;

/// The normals and aerodynamic coefficients of eight particles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AeroBlock {
    /// `drag` for each unit of the sum of the faces' cross products.
    pub(super) drag_per_area: Lanes,
    pub(super) lift: Lanes,
    normal: Lanes3,
    drag: Lanes,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Aerodynamics {
    /// One for each block, or none if no cloth has drag.
    pub(super) blocks: Vec<AeroBlock>,
    /// The sum of the cross products of each particle's faces.
    areas: Vec<Quad>,
}

impl Aerodynamics {
    /// Finds the normals for the present positions, which it leaves in `spare`.
    #[inline(always)]
    pub(super) fn find_normals<S: Simd>(&mut self, simd: S, plan: &Plan, points: &mut Points) {
        if self.blocks.is_empty() {
            return;
        }
        self.areas.clear();
        self.areas.resize(points.moved.len(), [0.0; 4]);
        for ((spare, place), moved) in
            points.spare.iter_mut().zip(&points.places).zip(&points.moved)
        {
            *spare = [0, 1, 2, 3].map(|axis| place[axis] + moved[axis]);
        }
        for [a, b, c] in &plan.corners {
            let corner = gather(simd, &points.spare, a).0;
            let u = gather(simd, &points.spare, b).0 - corner;
            let v = gather(simd, &points.spare, c).0 - corner;
            let area = u.cross(v);
            scatter_add(simd, &mut self.areas, a, area);
            scatter_add(simd, &mut self.areas, b, area);
            scatter_add(simd, &mut self.areas, c, area);
        }
        for (aero, areas) in self.blocks.iter_mut().zip(self.areas.as_chunks().0) {
            let area = Wide3::gather(simd, areas).0;
            let size = area.length();
            aero.normal.set(area * (Wide::splat(simd, 1.0) / (size + 1e-30)));
            aero.drag.set(size * aero.drag_per_area.get(simd));
        }
    }

    /// The change in a block's velocity over `duration` seconds of moving `through` the air.
    #[inline(always)]
    pub(super) fn push<S: Simd>(
        &self,
        simd: S,
        block: usize,
        through: Wide3<S>,
        speed: Wide<S>,
        duration: Wide<S>,
    ) -> Wide3<S> {
        let Some(aero) = self.blocks.get(block) else { return Wide3::splat(simd, Vec3::ZERO) };
        let (normal, lift) = (aero.normal.get(simd), aero.lift.get(simd));
        let (slowing, facing) = (aero.drag.get(simd) * speed * duration, through.dot(normal));
        let pressure = -facing * slowing.at_most(Wide::splat(simd, 1.0));
        let along = pressure * facing / (speed * speed + 1e-30);
        normal * (pressure * lift) + through * (along - along * lift)
    }
}
