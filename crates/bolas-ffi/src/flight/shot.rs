//! The thing that is thrown.

use crate::abi::*;
use bolas::Shot;

/// A ball or a point, and how it is launched.
#[repr(C)]
pub struct BolasShotDef {
    size: u32,
    from: BolasDVec,
    /// In units/s. An aim ignores it.
    velocity: BolasDVec,
    /// It matters only against obstacles.
    radius: f64,
    /// The body's linear damping, exactly as you give it to the engine. Default: the engine's own.
    damping: f64,
    /// Phaser's plain drag: the speed that each axis loses every second.
    deceleration: f64,
    /// Multiplies gravity for this body. Default 1.
    gravity_scale: f64,
    /// Air drag that the game applies each step: an acceleration of -drag |v - wind| (v - wind).
    drag: f64,
    /// Default: the engine's own. If an obstacle gives none, this is the pair's value.
    restitution: f64,
    /// Default: the engine's own. If an obstacle gives none, this is the pair's value.
    friction: f64,
    /// In rad/s, from x toward y. It changes bounces, not flight.
    spin: f64,
    /// Spin about any axis, for 3D. If it is not 0 it replaces spin.
    angular_velocity: BolasDVec,
    /// The body's angular damping, as you give it to the engine.
    angular_damping: f64,
    /// A bit for each obstacle layer that it hits. Default: all.
    layers: u64,
}

impl Definition for BolasShotDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            from: BolasDVec::ZERO,
            velocity: BolasDVec::ZERO,
            radius: 0.0,
            damping: BOLAS_DEFAULT,
            deceleration: 0.0,
            gravity_scale: 1.0,
            drag: 0.0,
            restitution: BOLAS_DEFAULT,
            friction: BOLAS_DEFAULT,
            spin: 0.0,
            angular_velocity: BolasDVec::ZERO,
            angular_damping: 0.0,
            layers: u64::MAX,
        }
    }
}

pub(super) unsafe fn read_shot<const D: usize>(shot: *const BolasShotDef) -> Result<Shot<f64, D>> {
    let def = Definition::read("shot", shot)?;
    let mut shot = Shot::new(def.from.read::<D>("from")?, def.velocity.read::<D>("velocity")?);
    set!(shot, def: radius, damping, deceleration, gravity_scale, drag);
    set!(shot, def: restitution, friction, spin, angular_damping);
    if let Some(spin) = def.angular_velocity.nonzero() {
        shot = shot.angular_velocity(spin);
    }
    Ok(if def.layers == u64::MAX { shot } else { shot.layers(layers(def.layers)) })
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_shot_def_init(def: *mut BolasShotDef, size: usize) -> BolasStatus {
    Definition::init(def, size)
}
