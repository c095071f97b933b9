//! Everything that a prediction needs, read from a Rapier world.

use super::projectile::{Mounted, Projectile};
use super::rapier::prelude::*;
use super::{Colliders, D, about_axes, engine, find_body, substeps_of};
use bolas::{Aim, Engine, ErrorKind, Predictor, Result, Shot, adapter};

/// A body as a [`Shot`], its world's settings as an [`Engine`], and the [`Colliders`] that it hits.
///
/// It borrows the world and allocates nothing, so make one in each frame.
///
/// A body that is not a ball flies exactly, and then bounces as the ball that holds it would. At
/// that contact, and at any other that cannot be exact, the prediction's
/// [trust](bolas::Prediction::trusted_steps) ends.
#[derive(Clone, Debug)]
#[must_use]
pub struct Preview<'a> {
    engine: Engine<D>,
    shot: Shot<f32, D>,
    colliders: Colliders<'a>,
    /// Against the world's gravity, if a force has turned the engine's.
    up: Option<Vector>,
}

impl<'a> Preview<'a> {
    /// For a body in the world. One that is held as kinematic, fixed or disabled until its launch
    /// is taken as it will be once it is dynamic.
    ///
    /// # Errors
    /// A stale handle is refused, and so is a body with no mass.
    pub fn new(physics: &'a PhysicsWorld, body: RigidBodyHandle) -> Result<Self> {
        let own = find_body(physics, body)?;
        let colliders = own.colliders().iter().filter_map(|&handle| physics.colliders.get(handle));
        let mounted = colliders
            .filter(|collider| collider.is_enabled() || !own.is_enabled())
            .filter_map(|collider| Some((collider, *collider.position_wrt_parent()?)));
        Self::of(physics, Some(body), own, mounted)
    }

    /// For a body and a collider that the game will give to `PhysicsWorld::insert` when it fires.
    ///
    /// # Errors
    /// A body with no mass is refused.
    pub fn before_insert(
        physics: &'a PhysicsWorld,
        body: &RigidBody,
        collider: &Collider,
    ) -> Result<Self> {
        let pose = collider.position_wrt_parent().unwrap_or(collider.position());
        Self::of(physics, None, body, std::iter::once((collider, *pose)))
    }

    fn of<'b>(
        physics: &'a PhysicsWorld,
        handle: Option<RigidBodyHandle>,
        body: &RigidBody,
        colliders: impl Iterator<Item = Mounted<'b>> + Clone,
    ) -> Result<Self> {
        let projectile = Projectile::new(&physics.integration_parameters, handle, body, colliders);
        if !(projectile.mass > 0.0 && projectile.mass.is_finite()) {
            let problem = "must have a finite mass above 0, or Rapier will not make it fall";
            return Err(adapter::error(ErrorKind::Invalid, "body", problem));
        }
        let shot = Shot::new(*body.position() * projectile.center, body.linvel())
            .radius(projectile.radius)
            .angular_velocity(about_axes(body.angvel()))
            .damping(body.linear_damping())
            .angular_damping(body.angular_damping())
            .restitution(projectile.material.restitution.max(0.0))
            .friction(projectile.material.friction.max(0.0));
        let shot = projectile
            .inertia
            .filter(|&inertia| inertia > 1e-15)
            .map_or(shot, |inertia| shot.inertia(inertia));
        let (engine, scale) =
            (engine(physics).substeps(substeps_of(physics, body)), body.gravity_scale());
        let colliders = Colliders::against(physics, Some(projectile));
        let free = free_axes(body.locked_axes());
        if body.user_force() == Vector::ZERO && free == Vector::ONE {
            return Ok(Self { engine, shot: shot.gravity_scale(scale), colliders, up: None });
        }
        // Rapier keeps a force until it is reset, which makes it one more gravity.
        let gravity = (physics.gravity * scale + body.user_force() / projectile.mass) * free;
        let up = (-physics.gravity).try_normalize();
        Ok(Self { engine: engine.gravity::<f32>(gravity), shot, colliders, up })
    }

    /// Keeps only the colliders for which this returns `true`, such as all but the shooter's.
    pub fn filter(self, filter: &'a (dyn Fn(ColliderHandle, &Collider) -> bool + Sync)) -> Self {
        Self { colliders: self.colliders.filter(filter), ..self }
    }

    /// The body where it is, with the velocity that it has. Give it a
    /// [`velocity`](Shot::velocity) to try a launch.
    ///
    /// Against [`colliders`](Self::colliders), the materials are the body's whatever the shot says.
    pub fn shot(&self) -> Shot<f32, D> {
        self.shot
    }

    /// The world's settings. A force that has been added to the body is part of the gravity.
    pub fn engine(&self) -> &Engine<D> {
        &self.engine
    }

    /// What the body can hit, with the materials that Rapier's combine rules give each pair.
    pub fn colliders(&self) -> &Colliders<'a> {
        &self.colliders
    }

    /// A predictor with this engine and these colliders.
    pub fn predictor(&self) -> Predictor<'_, f32, D> {
        Predictor::new(&self.engine).obstacles(&self.colliders)
    }

    /// Aims the body past these colliders. Solve it with [`engine`](Self::engine).
    pub fn aim_at(&self, to: impl Into<[f32; D]>) -> Aim<'_, f32, D> {
        let aim = self.shot.aim_at(to).obstacles(&self.colliders);
        match self.up {
            Some(up) => aim.up(up),
            None => aim,
        }
    }
}

/// 1 along each axis that a body may move on, and 0 along the others.
fn free_axes(locked: LockedAxes) -> Vector {
    // The flags of x, y and z are the lowest bits.
    let is_free = |axis| locked.bits() & LockedAxes::TRANSLATION_LOCKED_X.bits() << axis == 0;
    Vector::from(std::array::from_fn::<f32, D, _>(|axis| is_free(axis).into()))
}
