//! Geometry that a game keeps itself, and supplies through callbacks.

use super::obstacles::{BolasObstacles, BolasSweepDef};
use super::vicinity::BolasVicinity;
use crate::abi::*;
use bolas::{Geometry, ObstacleId, Sweep, Touch, Vicinity};
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::OnceLock;

/// The game's own colliders, tiles or terrain, which it supplies through callbacks. They run on the
/// thread of the call that is given the geometry.
pub struct BolasGeometry {
    def: BolasGeometryDef,
    dimension: Dimensional<(), ()>,
}

// SAFETY: the context is only passed back to the game, on a thread from which the game has called.
unsafe impl Send for BolasGeometry {}
unsafe impl Sync for BolasGeometry {}

/// Adds every shape that may reach into a vicinity, with bolas_vicinity_add. Adding more does no harm.
pub type BolasShapesFn =
    Option<unsafe extern "C" fn(context: *mut c_void, vicinity: *mut BolasVicinity<'_>)>;

/// The game's answer to a sweep.
#[repr(C)]
pub struct BolasSurface {
    /// Any number. Hits report it as their obstacle.
    id: u64,
    /// The share of the path that the ball has travelled, from 0 to 1.
    fraction: f64,
    point: BolasDVec,
    /// Out of the solid, of any length.
    normal: BolasDVec,
    /// The surface's own, at the point.
    velocity: BolasDVec,
    /// Default: the ball's value stands for the pair.
    restitution: f64,
    /// Default: the ball's value stands for the pair.
    friction: f64,
}

/// Returns whether a ball meets a surface on a straight path, and fills in the first that it meets.
/// One that it starts in touch with counts, at fraction 0, unless the ball is leaving it.
pub type BolasSweepFn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        sweep: *const BolasSweepDef,
        surface: *mut BolasSurface,
    ) -> bool,
>;

/// How a game supplies its geometry. Give either callback, or each for a different part of the level.
#[repr(C)]
pub struct BolasGeometryDef {
    size: u32,
    /// It gives the same bounces as the same obstacles would. Ropes and cloth meet only these shapes.
    shapes: BolasShapesFn,
    /// It suits voxels or a distance field. A shot bounces off the plane that touches the surface.
    answer_sweep: BolasSweepFn,
    /// Passed to both. It must last as long as the geometry.
    context: *mut c_void,
}

impl Definition for BolasGeometryDef {
    fn defaults() -> Self {
        Self { size: 0, shapes: None, answer_sweep: None, context: null_mut() }
    }
}

/// The game's callbacks during one call, with the first of their answers that could not be read.
struct Lent<'a> {
    geometry: &'a BolasGeometry,
    refusal: OnceLock<Postponed>,
}

impl<const D: usize> Geometry<D> for Lent<'_> {
    fn shapes(&self, vicinity: &mut Vicinity<'_, D>) {
        let def = &self.geometry.def;
        if let Some(shapes) = def.shapes {
            let mut vicinity = BolasVicinity { collector: vicinity, refusal: &self.refusal };
            // SAFETY: the game promises that its callbacks and their context outlast the geometry.
            unsafe { shapes(def.context, &mut vicinity) }
        }
    }

    fn answer_sweep(&self, sweep: &Sweep<D>) -> Option<Touch<D>> {
        let (def, mut surface) = (&self.geometry.def, BolasSurface::UNSET);
        // SAFETY: as above.
        let found = unsafe { def.answer_sweep?(def.context, &sweep.into(), &mut surface) };
        let touch = found.then(|| surface.touch())?;
        touch.inspect_err(|failure| _ = self.refusal.get_or_init(|| failure.postponed())).ok()
    }

    fn has_sweeps(&self) -> bool {
        self.geometry.def.answer_sweep.is_some()
    }
}

impl BolasSurface {
    const UNSET: Self = Self {
        id: 0,
        fraction: 0.0,
        point: BolasDVec::ZERO,
        normal: BolasDVec::ZERO,
        velocity: BolasDVec::ZERO,
        restitution: BOLAS_DEFAULT,
        friction: BOLAS_DEFAULT,
    };

    fn touch<const D: usize>(self) -> Result<Touch<D>> {
        let (point, normal) = (self.point.read::<D>("point")?, self.normal.read::<D>("normal")?);
        let mut touch = Touch::new(ObstacleId::from_bits(self.id), self.fraction, point, normal);
        set!(touch, self: restitution, friction; velocity);
        Ok(touch)
    }
}

impl BolasGeometry {
    /// Runs a call of the library among this geometry.
    pub(crate) fn lend<const D: usize, T>(
        &self,
        call: impl FnOnce(&(dyn Geometry<D> + Sync)) -> Result<T>,
    ) -> Result<T> {
        self.dimension.check("geometry", D)?;
        let lent = Lent { geometry: self, refusal: OnceLock::new() };
        let outcome = call(&lent);
        lent.refusal.into_inner().map_or(outcome, |refusal| Err(refusal.raise()))
    }
}

/// Runs a call of the library among whichever of the two a definition gives, or among `None`.
pub(super) unsafe fn among<const D: usize, T>(
    obstacles: *const BolasObstacles,
    geometry: *const BolasGeometry,
    call: impl FnOnce(Option<&dyn Geometry<D>>) -> Result<T>,
) -> Result<T> {
    match (obstacles.as_ref().map(BolasObstacles::get::<D>).transpose()?, geometry.as_ref()) {
        (None, None) => call(None),
        (Some(obstacles), None) => call(Some(obstacles)),
        (None, Some(geometry)) => geometry.lend(|own| call(Some(own))),
        (Some(obstacles), Some(geometry)) => geometry.lend(|own| call(Some(&(obstacles, own)))),
    }
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_geometry_def_init(
    def: *mut BolasGeometryDef,
    size: usize,
) -> BolasStatus {
    Definition::init(def, size)
}

/// Makes a geometry, to give to a predictor, an aim or bolas_world_step_among. It keeps no shapes, so
/// the level may differ at every call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_geometry_create(
    dimension: u32,
    def: *const BolasGeometryDef,
    out: Option<&mut *mut BolasGeometry>,
) -> BolasStatus {
    create(out, || {
        let def = Definition::read("def", def)?;
        if def.shapes.is_none() && def.answer_sweep.is_none() {
            return Err(Failure::invalid("shapes", "or `answer_sweep` must be given"));
        }
        Ok(BolasGeometry { def, dimension: dimensional!(dimension, _ = D) })
    })
}

/// Frees a geometry. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_geometry_destroy(geometry: *mut BolasGeometry) {
    destroy(geometry);
}
