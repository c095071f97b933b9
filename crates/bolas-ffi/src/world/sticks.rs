//! Sticks, joints and ties.

use super::BolasWorld;
use crate::abi::*;
use bolas::{ParticleId, Stick, StickId};

/// Keeps two particles a fixed distance apart. Sticks make branches, loops, nets and rag dolls.
#[repr(C)]
pub struct BolasStickDef {
    size: u32,
    from: BolasParticleId,
    to: BolasParticleId,
    /// At 0 it is a joint. Default: the distance between the particles.
    length: f32,
    /// How far it gives for each newton.
    compliance: f32,
    /// The pull or push above which it breaks. Default: never.
    break_force: f32,
}

impl Definition for BolasStickDef {
    fn defaults() -> Self {
        Self { size: 0, from: 0, to: 0, length: UNSET, compliance: 0.0, break_force: UNSET }
    }
}

/// A stick, a joint or a tie as it is now.
#[repr(C)]
pub struct BolasStickState {
    from: BolasParticleId,
    /// 0 for a tie to a body.
    to: BolasParticleId,
    /// Averaged over the last step. It is negative where a stick is squeezed.
    tension: f32,
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_stick_def_init(def: *mut BolasStickDef, size: usize) -> BolasStatus {
    Definition::init(def, size)
}

/// Checks a stick and adds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_add_stick(
    world: Option<&mut BolasWorld>,
    def: *const BolasStickDef,
    id: Option<&mut BolasStickId>,
) -> BolasStatus {
    report(id, || {
        let def = Definition::read("def", def)?;
        let mut stick = Stick::new(ParticleId::from_bits(def.from), ParticleId::from_bits(def.to));
        set!(stick, def: length, compliance, break_force);
        Ok(in_world!(mut world, world.add_stick(&stick))?.to_bits())
    })
}

/// Knots two particles together, such as the ends of two ropes: a stick of length 0.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_join(
    world: Option<&mut BolasWorld>,
    from: BolasParticleId,
    to: BolasParticleId,
    id: Option<&mut BolasStickId>,
) -> BolasStatus {
    let (from, to) = (ParticleId::from_bits(from), ParticleId::from_bits(to));
    report(id, || Ok(in_world!(mut world, world.join(from, to))?.to_bits()))
}

/// Makes a stick, a joint or a tie into an eyelet, which its rope slides through.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_make_eyelet(
    world: Option<&mut BolasWorld>,
    stick: BolasStickId,
    friction: f32,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.make_eyelet(StickId::from_bits(stick), friction))?))
}

/// Removes a stick, a joint or a tie.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_remove_stick(
    world: Option<&mut BolasWorld>,
    stick: BolasStickId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.remove_stick(StickId::from_bits(stick)))?))
}

/// Lists every stick, joint and tie.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_sticks(
    world: Option<&BolasWorld>,
    out: *mut BolasStickId,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(world.sticks().map(StickId::to_bits)))
    })
}

/// Reads a stick, a joint or a tie.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_stick_state(
    world: Option<&BolasWorld>,
    stick: BolasStickId,
    out: *mut BolasStickState,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        let stick = in_world!(world, world.stick(StickId::from_bits(stick)))?;
        let (from, to) = stick.particles();
        let to = to.map_or(0, ParticleId::to_bits);
        Ok(BolasStickState { from: from.to_bits(), to, tension: stick.tension() })
    })
}
