//! Rigid bodies, which ropes pull on.

use super::BolasWorld;
use super::placement::{BolasImpulse, BolasPlacement};
use crate::abi::*;
use bolas::{Body, BodyId, ObstacleId, ParticleId};

/// A rigid body that ropes can hold, usually a stand-in for one in the game's engine. Each step: sync
/// it, step the world, give the engine's body its impulse, and step the engine.
#[repr(C)]
pub struct BolasBodyDef {
    size: u32,
    /// Of its centre of mass.
    placement: BolasPlacement,
    /// It must be given.
    mass: f32,
    /// Its moment about every axis. Default: a solid ball's; with no radius, it does not turn.
    inertia: f32,
    /// Its moments about its own axes. If they are not 0 they replace inertia.
    principal_inertia: BolasVec,
    velocity: BolasVec,
    /// In rad/s, from x toward y.
    spin: f32,
    /// About the world's axes. If it is not 0 it replaces spin.
    angular_velocity: BolasVec,
    /// Makes it roll on obstacles as a ball. Leave it at 0 if the game's engine collides it.
    radius: f32,
    /// For that ball. Default 0.4.
    friction: f32,
    /// How many sub-steps the game's engine takes. Default 1; Box2D 3 takes 4.
    substeps: u32,
}

impl Definition for BolasBodyDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            placement: BolasPlacement::default(),
            mass: 0.0,
            inertia: UNSET,
            principal_inertia: BolasVec::ZERO,
            velocity: BolasVec::ZERO,
            spin: 0.0,
            angular_velocity: BolasVec::ZERO,
            radius: 0.0,
            friction: UNSET,
            substeps: BOLAS_DEFAULT_COUNT,
        }
    }
}

impl BolasBodyDef {
    fn build<const D: usize>(self) -> Result<Body<D>> {
        let mut body = Body::new(self.placement.read::<D>()?, self.mass);
        set!(body, self: inertia, spin, radius, friction, substeps; velocity);
        if let Some(moments) = self.principal_inertia.nonzero() {
            body = body.principal_inertia(moments);
        }
        Ok(self.angular_velocity.nonzero().map_or(body, |spin| body.angular_velocity(spin)))
    }
}

/// A body as it is now.
#[repr(C)]
pub struct BolasBodyState {
    placement: BolasPlacement,
    /// Where to draw it: after bolas_world_advance, between the last two steps.
    drawn_placement: BolasPlacement,
    velocity: BolasVec,
    /// In 2D only z is used.
    angular_velocity: BolasVec,
    /// What its ropes gave it in the last step or frame. Apply it at the engine's centre of mass.
    impulse: BolasImpulse,
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_body_def_init(def: *mut BolasBodyDef, size: usize) -> BolasStatus {
    Definition::init(def, size)
}

/// Checks a body and adds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_add_body(
    world: Option<&mut BolasWorld>,
    def: *const BolasBodyDef,
    id: Option<&mut BolasBodyId>,
) -> BolasStatus {
    report(id, || {
        Ok(in_world!(mut world, world.add_body(&Definition::read("def", def)?.build()?))?.to_bits())
    })
}

/// Gives a body the state that it has in the game's engine. One that is never synced moves by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_sync_body(
    world: Option<&mut BolasWorld>,
    body: BolasBodyId,
    def: *const BolasBodyDef,
) -> BolasStatus {
    guard(|| {
        let (body, def) = (BodyId::from_bits(body), Definition::read("def", def)?);
        Ok(in_world!(mut world, world.sync_body(body, &def.build()?))?)
    })
}

/// Removes a body and its ties. Its obstacles stop where they are.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_remove_body(
    world: Option<&mut BolasWorld>,
    body: BolasBodyId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.remove_body(BodyId::from_bits(body)))?))
}

/// Reads a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_body_state(
    world: Option<&BolasWorld>,
    body: BolasBodyId,
    out: *mut BolasBodyState,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        in_world!(world, {
            let body = world.body(BodyId::from_bits(body))?;
            Ok(BolasBodyState {
                placement: body.placement().into(),
                drawn_placement: body.drawn_placement().into(),
                velocity: body.velocity().into(),
                angular_velocity: body.angular_velocity().into(),
                impulse: body.impulse().into(),
            })
        })
    })
}

/// Ties a particle to the point of a body at which it is now.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_tie(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
    body: BolasBodyId,
    id: Option<&mut BolasStickId>,
) -> BolasStatus {
    let (particle, body) = (ParticleId::from_bits(particle), BodyId::from_bits(body));
    report(id, || Ok(in_world!(mut world, world.tie(particle, body))?.to_bits()))
}

/// Makes an obstacle the shape of a body: it moves with the body, and ropes under it bear its weight.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_tie_obstacle(
    world: Option<&mut BolasWorld>,
    obstacle: BolasObstacleId,
    body: BolasBodyId,
) -> BolasStatus {
    let (obstacle, body) = (ObstacleId::from_bits(obstacle), BodyId::from_bits(body));
    guard(|| Ok(in_world!(mut world, world.tie_obstacle(obstacle, body))?))
}

/// What ropes and particles gave an obstacle in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_impulse_on(
    world: Option<&BolasWorld>,
    obstacle: BolasObstacleId,
    out: Option<&mut BolasImpulse>,
) -> BolasStatus {
    guard(|| {
        let obstacle = ObstacleId::from_bits(obstacle);
        *need("out", out)? = in_world!(world, world.impulse_on(obstacle)?.into());
        Ok(())
    })
}
