//! What a particular ball can hit, and how each convex piece of it becomes a [`Part`].

use super::hit::Struck;
use super::materials::MaterialCombiner;
use super::part::{Key, Origin, PairMaterial, Part};
use crate::common::fields::Attractor;
use crate::common::obstacles::{ErasedGeometry, Layers, Material, Solid};
use crate::common::shape::{Core, Motion, Shape};
use glam::DVec3;

pub(super) struct Environment<'a, const D: usize> {
    pub(super) geometry: &'a dyn ErasedGeometry,
    pub(super) planets: &'a [Attractor],
    pub(super) layers: Layers,
    /// An obstacle that is left out, because it is simulated as a ball.
    pub(super) skipped: Option<Struck>,
    pub(super) combiner: MaterialCombiner,
    pub(super) radius: f64,
    /// The least thickness of a sheet. With none, a point that touches the sheet would be on
    /// neither side.
    pub(super) least_reach: f64,
    /// The gap at which the engine starts to solve a contact.
    pub(super) touching: f64,
    /// The widest gap at which any rule looks at a surface.
    pub(super) margin: f64,
    pub(super) dt: f64,
    /// The engine turns a body by `atan(spin * this) / this` each second. Zero if it is exact.
    pub(super) turning_step: f64,
}

impl<const D: usize> Environment<'_, D> {
    /// An obstacle's motion from `now` on, with the slightly slower spin that the engine's
    /// integration gives it.
    #[inline]
    fn as_stepped(&self, motion: &Motion, now: f64) -> Motion {
        if motion.spin == DVec3::ZERO {
            return motion.clone();
        }
        let angle = motion.spin.length() * self.turning_step;
        let fraction = if angle > 1e-8 { libm::atan(angle) / angle } else { 1.0 };
        Motion { spin: motion.spin * fraction, ..motion.restarted(now) }
    }

    /// One piece of a solid whose clock reads `now` at the launch.
    #[inline(never)]
    pub(super) fn piece(&self, key: Key, solid: &Solid, index: u32, now: f64) -> Part {
        let core = solid.shape.piece(index);
        let least = if core.is_sheet::<D>() { self.least_reach } else { 0.0 };
        Part {
            key,
            origin: if matches!(solid.shape, Shape::Chain(_)) {
                Origin::Link
            } else {
                Origin::Whole
            },
            core,
            motion: self.as_stepped(&solid.motion, now),
            spin: solid.motion.spin,
            epoch: now,
            still: solid.motion.is_still()
                && !solid.material.dynamic
                && solid.whole.is_none_or(|whole| whole.fixed),
            dynamic: solid.material.dynamic,
            rounding: solid.rounding,
            reach: (self.radius + solid.rounding).max(least),
            corner: solid.shape.bounds().map_or(DVec3::splat(1e30), |local| local.max),
            pair: match (solid.whole, solid.material) {
                (
                    Some(_),
                    Material { restitution: Some(restitution), friction: Some(friction), .. },
                ) => PairMaterial { restitution, friction },
                _ => self.combiner.combine(solid.material),
            },
            whole: solid.collider(now),
        }
    }

    /// A still part with no rounding, for the caller to adjust.
    #[inline(never)]
    pub(super) fn part(&self, key: Key, core: Core, at: DVec3, material: Material) -> Part {
        Part {
            key,
            origin: Origin::Whole,
            core,
            motion: Motion::still(at),
            epoch: 0.0,
            still: true,
            dynamic: false,
            spin: DVec3::ZERO,
            rounding: 0.0,
            reach: self.radius,
            corner: DVec3::ZERO,
            pair: self.combiner.combine(material),
            whole: None,
        }
    }
}
