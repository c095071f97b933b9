//! The thing that is thrown.

use super::combine::{BolasCombine, read_combine};
use crate::abi::*;
use bolas::Shot;
use std::mem::MaybeUninit;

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
    /// In rad/s, from x toward y.
    spin: f64,
    /// Spin about any axis, for 3D. If it is not 0 it replaces spin.
    angular_velocity: BolasDVec,
    /// The body's angular damping, as you give it to the engine. Default: the engine's own.
    angular_damping: f64,
    /// A bit for each obstacle layer that it hits. Default: all.
    layers: u64,
    /// Curve from spin: an acceleration of magnus spin x (v - wind). The closed form refuses it.
    magnus: f64,
    /// Makes it a box, or with a radius a capsule. Trust ends where it could first touch something,
    /// except in Matter.js and Phaser.
    half_extents: BolasDVec,
    /// Its angle at the launch, in radians. It matters only in Matter.js.
    orientation: f64,
    /// It matters only in Matter.js. Default: what its default density gives.
    mass: f64,
    /// The moment of inertia divided by the mass. Default: a solid ball's.
    inertia: f64,
    /// Phaser's damping for each axis. It replaces damping.
    axis_damping: BolasDVec,
    /// Phaser's plain drag for each axis. It replaces deceleration.
    axis_deceleration: BolasDVec,
    /// Phaser's limit on the speed along each axis.
    max_velocity: BolasDVec,
    restitution_combine: MaybeUninit<BolasCombine>,
    friction_combine: MaybeUninit<BolasCombine>,
    /// Whether it cannot spin.
    fixed_rotation: bool,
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
            angular_damping: BOLAS_DEFAULT,
            layers: u64::MAX,
            magnus: 0.0,
            half_extents: BolasDVec::ZERO,
            orientation: 0.0,
            mass: BOLAS_DEFAULT,
            inertia: BOLAS_DEFAULT,
            axis_damping: BolasDVec::UNSET,
            axis_deceleration: BolasDVec::UNSET,
            max_velocity: BolasDVec::UNSET,
            restitution_combine: MaybeUninit::new(BolasCombine::None),
            friction_combine: MaybeUninit::new(BolasCombine::None),
            fixed_rotation: false,
        }
    }
}

pub(super) unsafe fn read_shot<const D: usize>(shot: *const BolasShotDef) -> Result<Shot<f64, D>> {
    let def = Definition::read("shot", shot)?;
    let mut shot = Shot::new(def.from.read::<D>("from")?, def.velocity.read::<D>("velocity")?);
    set!(shot, def: radius, damping, deceleration, gravity_scale, drag);
    set!(shot, def: restitution, friction, spin, angular_damping, magnus);
    set!(shot, def: orientation, mass, inertia, fixed_rotation; half_extents);
    set!(shot, def: ; axis_damping, axis_deceleration, max_velocity);
    if let Some(rule) = read_combine("restitution_combine", &def.restitution_combine)? {
        shot = shot.restitution_combine(rule);
    }
    if let Some(rule) = read_combine("friction_combine", &def.friction_combine)? {
        shot = shot.friction_combine(rule);
    }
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
