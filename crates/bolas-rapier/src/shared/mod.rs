//! The source of both dimensions. It is compiled once for each.

mod colliders;
mod coupling;
mod cutter;
mod motion;
mod preview;
mod projectile;
mod stand_in;

pub use colliders::{Colliders, collider_handle};
pub use coupling::Coupling;
pub use preview::Preview;

pub(super) use cutter::Cutter;

use super::{
    D, about_axes, cut_special, from_axes, inverse_inertia, principal_axes, quaternion, rapier,
};
use bolas::{Engine, ErrorKind, Placement, Result, adapter};
use rapier::prelude::*;

/// Rapier's rule with this world's gravity, step, sub-steps, unit of length and speed cap.
///
/// They are checked by the call that uses the engine.
pub fn engine(physics: &PhysicsWorld) -> Engine<D> {
    let settings = &physics.integration_parameters;
    let cap = settings.max_linear_velocity();
    Engine::named("rapier-0.36")
        .expect("the core lists this engine")
        .gravity::<f32>(physics.gravity)
        .dt(settings.dt)
        .substeps(settings.num_solver_iterations)
        .length_unit(settings.length_unit)
        .max_speed(if cap >= 1e30 { f32::INFINITY } else { cap })
}

/// A pose of Rapier's, such as a body's, for an [`Anchor`](bolas::Anchor) to follow.
pub fn placement(pose: &Pose) -> Placement<D> {
    Placement::at(pose.translation).rotation(quaternion(pose.rotation))
}

fn find_body(physics: &PhysicsWorld, body: RigidBodyHandle) -> Result<&RigidBody> {
    let stale = || adapter::error(ErrorKind::StaleId, "body", "names no body of the Rapier world");
    physics.bodies.get(body).ok_or_else(stale)
}

fn substeps_of(physics: &PhysicsWorld, body: &RigidBody) -> usize {
    let usual = physics.integration_parameters.num_solver_iterations;
    usual.saturating_add(body.additional_solver_iterations())
}

/// `Aabb::loosened`, which would panic on NaN.
fn grown(bounds: &Aabb, margin: f32) -> Aabb {
    Aabb::new(bounds.mins - margin, bounds.maxs + margin)
}
