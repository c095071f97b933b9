//! Particles, alone or in ropes and cloth.

use super::BolasWorld;
use crate::abi::*;
use bolas::{ClothId, Particle, ParticleId};

/// A point mass, to join to others with sticks.
#[repr(C)]
pub struct BolasParticleDef {
    size: u32,
    position: BolasVec,
    velocity: BolasVec,
    /// Default 1.
    mass: f32,
    /// Its size against obstacles.
    radius: f32,
    /// How quickly its velocity approaches the wind's, per second.
    damping: f32,
    /// Air resistance: an acceleration of -drag |v - wind| (v - wind).
    drag: f32,
    /// Default 0.4.
    friction: f32,
    /// A bit for each obstacle layer that it hits. Default: all.
    layers: u64,
    /// Whether it starts held in place.
    pinned: bool,
}

impl Definition for BolasParticleDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            position: BolasVec::ZERO,
            velocity: BolasVec::ZERO,
            mass: UNSET,
            radius: 0.0,
            damping: 0.0,
            drag: 0.0,
            friction: UNSET,
            layers: u64::MAX,
            pinned: false,
        }
    }
}

impl BolasParticleDef {
    fn build<const D: usize>(self) -> Result<Particle<D>> {
        let mut particle = Particle::new(self.position.read::<D>("position")?);
        set!(particle, self: mass, radius, damping, drag, friction, pinned; velocity);
        Ok(particle.layers(layers(self.layers)))
    }
}

/// A particle as it is now.
#[repr(C)]
pub struct BolasParticleState {
    position: BolasVec,
    /// Where to draw it: after bolas_world_advance, between the last two steps.
    drawn_position: BolasVec,
    velocity: BolasVec,
    /// The force on its pin, averaged over the last step. 0 if it is free.
    pin_force: BolasVec,
    mass: f32,
    radius: f32,
    /// The cloth that it is in, or 0.
    cloth: BolasClothId,
    /// The rope that it is in now, or 0.
    rope: BolasRopeId,
    /// Its index in that rope.
    index: u32,
    is_pinned: bool,
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_particle_def_init(
    def: *mut BolasParticleDef,
    size: usize,
) -> BolasStatus {
    Definition::init(def, size)
}

/// Checks a particle and adds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_add_particle(
    world: Option<&mut BolasWorld>,
    def: *const BolasParticleDef,
    id: Option<&mut BolasParticleId>,
) -> BolasStatus {
    report(id, || {
        let def = Definition::read("def", def)?;
        Ok(in_world!(mut world, world.add_particle(&def.build()?))?.to_bits())
    })
}

/// Reads a particle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_particle_state(
    world: Option<&BolasWorld>,
    particle: BolasParticleId,
    out: *mut BolasParticleState,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        in_world!(world, {
            let particle = world.particle(ParticleId::from_bits(particle))?;
            let (rope, index) = particle.rope().map_or((0, 0), |(rope, at)| (rope.to_bits(), at));
            Ok(BolasParticleState {
                position: particle.position().into(),
                drawn_position: particle.drawn_position().into(),
                velocity: particle.velocity().into(),
                pin_force: particle.pin_force().into(),
                mass: particle.mass(),
                radius: particle.radius(),
                cloth: particle.cloth().map_or(0, ClothId::to_bits),
                rope,
                index: narrow(index),
                is_pinned: particle.is_pinned(),
            })
        })
    })
}

/// Removes a particle that belongs to no rope or cloth, with its sticks.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_remove_particle(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.remove_particle(ParticleId::from_bits(particle)))?))
}

/// Holds a particle where it is.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_pin(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.pin(ParticleId::from_bits(particle)))?))
}

/// Lets a particle go, from a pin or an anchor, with the velocity that it had there.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_unpin(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.unpin(ParticleId::from_bits(particle)))?))
}

/// Says where a pin is at the end of the coming step or frame. A free particle becomes a pin.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_move_pin(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
    position: BolasVec,
) -> BolasStatus {
    let particle = ParticleId::from_bits(particle);
    guard(|| Ok(in_world!(mut world, world.move_pin(particle, position.read::<D>("position")?))?))
}

/// Draws a particle toward a point until it is released. Call it each frame to drag. Unlike a pin,
/// a hand cannot over-pull a rope.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_grab(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
    target: BolasVec,
    max_force: f32,
) -> BolasStatus {
    let particle = ParticleId::from_bits(particle);
    guard(|| {
        Ok(in_world!(mut world, world.grab(particle, target.read::<D>("target")?, max_force))?)
    })
}

/// Ends a grab, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_release(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.release(ParticleId::from_bits(particle)))?))
}

/// Strikes a particle with an impulse: mass times a change of velocity. A pin ignores it.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_push(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
    impulse: BolasVec,
) -> BolasStatus {
    let particle = ParticleId::from_bits(particle);
    guard(|| Ok(in_world!(mut world, world.push(particle, impulse.read::<D>("impulse")?))?))
}

/// Sets a free particle's velocity. A pin ignores it.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_velocity(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
    velocity: BolasVec,
) -> BolasStatus {
    let particle = ParticleId::from_bits(particle);
    guard(|| {
        Ok(in_world!(mut world, world.set_velocity(particle, velocity.read::<D>("velocity")?))?)
    })
}

/// Sets a particle's whole mass, such as to hang a weight on a rope.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_mass(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
    mass: f32,
) -> BolasStatus {
    let particle = ParticleId::from_bits(particle);
    guard(|| Ok(in_world!(mut world, world.set_mass(particle, mass))?))
}

/// Sets a particle's size against obstacles.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_radius(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
    radius: f32,
) -> BolasStatus {
    let particle = ParticleId::from_bits(particle);
    guard(|| Ok(in_world!(mut world, world.set_radius(particle, radius))?))
}
