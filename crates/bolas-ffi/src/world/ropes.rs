//! Ropes: adding, reading, cutting and reeling.

use super::BolasWorld;
use super::rope::BolasRopeDef;
use crate::abi::*;
use bolas::{ParticleId, RopeId};

/// A rope as a whole.
#[repr(C)]
pub struct BolasRopeState {
    /// One more than its segments.
    particle_count: u32,
    length: f32,
    /// Its length with no load.
    rest_length: f32,
    radius: f32,
    /// The length by which what holds it has forced it to stretch, or 0.
    over_pull: f32,
    is_asleep: bool,
}

/// Checks a rope and adds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_add_rope(
    world: Option<&mut BolasWorld>,
    def: *const BolasRopeDef,
    id: Option<&mut BolasRopeId>,
) -> BolasStatus {
    report(id, || {
        Ok(in_world!(mut world, world.add_rope(&Definition::read("def", def)?.build()?))?.to_bits())
    })
}

/// Removes a rope, with its particles and the sticks that hold them.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_remove_rope(
    world: Option<&mut BolasWorld>,
    rope: BolasRopeId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.remove_rope(RopeId::from_bits(rope)))?))
}

/// Cuts a rope in the middle of a segment. `rope` goes on naming the piece that holds its start.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_cut(
    world: Option<&mut BolasWorld>,
    rope: BolasRopeId,
    segment: u32,
    piece: Option<&mut BolasRopeId>,
) -> BolasStatus {
    let rope = RopeId::from_bits(rope);
    report(piece, || Ok(in_world!(mut world, world.cut(rope, segment as usize))?.to_bits()))
}

/// Winds a rope in or out at one of its ends, at up to `speed`, until it is `length` long.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_reel(
    world: Option<&mut BolasWorld>,
    end: BolasParticleId,
    length: f32,
    speed: f32,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.reel(ParticleId::from_bits(end), length, speed))?))
}

/// Lets a rope run off a spool at one of its ends while it pulls with more than `drag`, until it is
/// `length` long.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_spool(
    world: Option<&mut BolasWorld>,
    end: BolasParticleId,
    length: f32,
    drag: f32,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.spool(ParticleId::from_bits(end), length, drag))?))
}

/// Winds a rope at one of its ends so that it is `length` long after the next step or advance.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_length(
    world: Option<&mut BolasWorld>,
    end: BolasParticleId,
    length: f32,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.set_length(ParticleId::from_bits(end), length))?))
}

/// Gives a rope the material of a definition, while it goes on moving as it was. The shape, length,
/// mass, weights, pins and anchor are not read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_set_rope_material(
    world: Option<&mut BolasWorld>,
    rope: BolasRopeId,
    def: *const BolasRopeDef,
) -> BolasStatus {
    guard(|| {
        let (rope, def) = (RopeId::from_bits(rope), Definition::read("def", def)?);
        Ok(in_world!(mut world, world.set_rope_material(rope, &def.build()?))?)
    })
}

/// Sets the most force with which a winch winds a rope in.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_winch_force(
    world: Option<&mut BolasWorld>,
    rope: BolasRopeId,
    max_force: f32,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.set_winch_force(RopeId::from_bits(rope), max_force))?))
}

/// Lists every rope, with the pieces that cuts and breaks have made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_ropes(
    world: Option<&BolasWorld>,
    out: *mut BolasRopeId,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(world.ropes().map(RopeId::to_bits)))
    })
}

/// Reads a rope.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_state(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    out: *mut BolasRopeState,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        in_world!(world, {
            let rope = world.rope(RopeId::from_bits(rope))?;
            Ok(BolasRopeState {
                particle_count: narrow(rope.particles().len()),
                length: rope.length(),
                rest_length: rope.rest_length(),
                radius: rope.radius(),
                over_pull: rope.over_pull(),
                is_asleep: rope.is_asleep(),
            })
        })
    })
}

/// The particle at an index that counts from 0 at the start, or from -1 at the end.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_rope_particle(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    index: i32,
    out: Option<&mut BolasParticleId>,
) -> BolasStatus {
    guard(|| {
        let out = need("out", out)?;
        *out = 0;
        *out = in_world!(world, world.rope(RopeId::from_bits(rope))?.particle(index))?.to_bits();
        Ok(())
    })
}

/// Lists its particles, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_particles(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    out: *mut BolasParticleId,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(
            world,
            list.fill(
                world.rope(RopeId::from_bits(rope))?.particles().iter().map(|id| id.to_bits())
            )
        )
    })
}

/// Lists each particle's position after the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_positions(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(world.rope(RopeId::from_bits(rope))?.positions()))
    })
}

/// Lists each particle's velocity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_velocities(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(world.rope(RopeId::from_bits(rope))?.velocities()))
    })
}

/// Lists each segment's tension, averaged over the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_tensions(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    out: *mut f32,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(world.rope(RopeId::from_bits(rope))?.tensions()))
    })
}
