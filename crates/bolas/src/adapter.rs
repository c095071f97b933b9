//! What this project's own adapters need beyond the API. It may change in any release.

use crate::common::error::{Error, ErrorKind, Result};
use crate::common::obstacles::Obstacle;
use crate::soft::{BodyId, Placement, World};

pub use crate::common::obstacles::whole::{Seams, Swept, Unit, Whole};

/// An error whose `problem` continues a sentence that starts with the field's name.
pub fn error(kind: ErrorKind, field: &'static str, problem: &str) -> Error {
    Error::new(kind, field, problem)
}

/// Marks a shape as a piece of a Rapier collider, whose materials are already those of the pair.
#[inline]
pub fn piece_of<const D: usize>(shape: Obstacle<D>, whole: Whole) -> Obstacle<D> {
    shape.piece_of(whole)
}

/// A cylinder or a cone about y, with these radii at its bottom and its top.
pub fn frustum(center: [f32; 3], half_height: f32, radii: [f32; 2]) -> Obstacle<3> {
    Obstacle::frustum(center, half_height, radii)
}

/// The faces of a mesh, a heightfield or a hull, before any turn, for drawing.
pub fn faces<const D: usize>(shape: &Obstacle<D>) -> Vec<Vec<[f64; 3]>> {
    shape.solid(0.0).map_or(Vec::new(), |solid| crate::common::obstacles::faces(&solid))
}

/// Moves a body's centre and axes to a placement in its old frame. Its ties and shapes stay put.
pub fn reframe<const D: usize>(
    world: &mut World<D>,
    body: BodyId,
    frame: Placement<D>,
) -> Result<()> {
    world.reframe_body(body, frame)
}

/// Changes the acceleration that a body's engine adds to gravity. Snapshots leave it out, so the
/// caller keeps the one before.
pub fn drive<const D: usize>(
    world: &mut World<D>,
    body: BodyId,
    before_and_now: [[f32; D]; 2],
) -> Result<()> {
    world.drive_body(body, before_and_now)
}

/// Runs a call that keeps to the caller's thread, whatever the world's setting is.
pub fn on_one_thread<const D: usize, T>(
    world: &mut World<D>,
    call: impl FnOnce(&mut World<D>) -> T,
) -> T {
    let threads = std::mem::replace(world.thread_limit(), 1);
    let outcome = call(world);
    *world.thread_limit() = threads;
    outcome
}

/// For tests: calls `run` on this thread once under each SIMD instruction set, with its name.
pub fn under_each_instruction_set(mut run: impl FnMut(&str)) {
    crate::common::simd::under_each_level(|level| run(&format!("{level:?}")));
}
