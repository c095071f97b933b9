//! Launches that hit a target.

use super::answer::{BolasAnswer, BolasSolution};
use super::engine::BolasEngine;
use super::fields::BolasFields;
use super::geometry::{BolasGeometry, among};
use super::obstacles::BolasObstacles;
use super::predict::{BolasForceFn, adapt_force};
use super::shot::{BolasShotDef, read_shot};
use crate::abi::*;
use bolas::Aim;
use std::f64::consts::FRAC_PI_2;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

/// Sets *position to where the target is, `time` seconds after launch.
pub type BolasTargetPathFn =
    Option<unsafe extern "C" fn(context: *mut c_void, time: f64, position: *mut BolasDVec)>;

/// A target, and one thing that is known about the launch: speed, angle, time, apex or least_speed.
#[repr(C)]
pub struct BolasAimDef {
    size: u32,
    /// Asks for the slowest launch that hits.
    least_speed: bool,
    /// Where to bring the shot's centre.
    to: BolasDVec,
    /// Asks for every arc with this muzzle speed. Default: not given.
    speed: f64,
    /// Asks for every launch at this many radians above the level. Default: not given.
    angle: f64,
    /// Asks for the launch that arrives after this many seconds. Default: not given.
    time: f64,
    /// Asks for the launch that rises this high above the shot. Default: not given.
    apex: f64,
    target_velocity: BolasDVec,
    target_acceleration: BolasDVec,
    /// The target's size, for the margins. Default: the shot's radius or 1% of the distance.
    target_radius: f64,
    /// It is added to the muzzle's velocity.
    shooter_velocity: BolasDVec,
    /// Makes the shot's position a turret's pivot. The shot starts this far from it: along the
    /// barrel, above the barrel and, in 3D, along barrel x up.
    muzzle_offset: BolasDVec,
    /// The lowest and highest elevation, in radians. Default: any.
    elevation_limits: [f64; 2],
    /// The least and greatest muzzle speed. Default: any.
    speed_limits: [f64; 2],
    /// The direction from which elevation and height are measured. Default: against gravity.
    up: BolasDVec,
    /// The longest flight to consider, in seconds. Default 30.
    max_time: f64,
    /// The most bounces allowed on the way, up to 16.
    bounces: u32,
    /// How many engine steps a search may fly in all. Default four million.
    budget: u32,
    /// What may block the shot, or bank it.
    obstacles: *const BolasObstacles,
    /// Planets, wind and regions.
    fields: *const BolasFields,
    force: BolasForceFn,
    /// It replaces the target's position, velocity and acceleration.
    target_path: BolasTargetPathFn,
    /// Passed to force and target_path.
    context: *mut c_void,
    /// Not used. It fills what was padding on 32-bit ARM, where a new field must not lie.
    reserved: u32,
    /// Starts from the launches that the answer already holds, and searches for no new route while
    /// one of them still hits. The margins are then the estimates for open air.
    warm_start: bool,
    /// The game's own geometry, beside the obstacles or in their place.
    geometry: *const BolasGeometry,
}

impl Definition for BolasAimDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            least_speed: false,
            to: BolasDVec::ZERO,
            speed: BOLAS_DEFAULT,
            angle: BOLAS_DEFAULT,
            time: BOLAS_DEFAULT,
            apex: BOLAS_DEFAULT,
            target_velocity: BolasDVec::ZERO,
            target_acceleration: BolasDVec::ZERO,
            target_radius: BOLAS_DEFAULT,
            shooter_velocity: BolasDVec::ZERO,
            muzzle_offset: BolasDVec::ZERO,
            elevation_limits: [BOLAS_DEFAULT; 2],
            speed_limits: [BOLAS_DEFAULT; 2],
            up: BolasDVec::UNSET,
            max_time: BOLAS_DEFAULT,
            bounces: 0,
            budget: BOLAS_DEFAULT_COUNT,
            obstacles: null(),
            fields: null(),
            force: None,
            target_path: None,
            context: null_mut(),
            reserved: 0,
            warm_start: false,
            geometry: null(),
        }
    }
}

impl BolasAimDef {
    fn with_settings<'a, const D: usize>(
        &self,
        mut aim: Aim<'a, f64, D>,
    ) -> Result<Aim<'a, f64, D>> {
        let given = |number: f64| number.given().is_some();
        one_of([
            ("speed", given(self.speed)),
            ("angle", given(self.angle)),
            ("time", given(self.time)),
            ("apex", given(self.apex)),
            ("least_speed", self.least_speed),
        ])?;
        set!(aim, self: speed, angle, time, apex, target_radius, max_time, bounces, budget, warm_start);
        set!(aim, self: ; target_velocity, target_acceleration, shooter_velocity, muzzle_offset, up);
        if self.least_speed {
            aim = aim.least_speed();
        }
        if let limits @ ([Some(_), _] | [_, Some(_)]) = self.elevation_limits.map(f64::given) {
            aim = aim
                .elevation_limits(limits[0].unwrap_or(-FRAC_PI_2), limits[1].unwrap_or(FRAC_PI_2));
        }
        if let limits @ ([Some(_), _] | [_, Some(_)]) = self.speed_limits.map(f64::given) {
            aim = aim.speed_limits(limits[0].unwrap_or(0.0), limits[1].unwrap_or(f64::INFINITY));
        }
        Ok(aim)
    }

    /// Builds the aim and passes it to `ask`. It cannot be returned, as it borrows local closures.
    unsafe fn ask<const D: usize, T>(
        &self,
        shot: *const BolasShotDef,
        ask: impl FnOnce(Aim<'_, f64, D>) -> Result<T>,
    ) -> Result<T> {
        let force = adapt_force::<D>(self.force, self.context);
        let path = self.target_path.map(|path| {
            move |time: f64| {
                let mut position = BolasDVec::ZERO;
                path(self.context, time, &mut position);
                position.parts::<D>()
            }
        });
        let mut aim = self.with_settings(read_shot::<D>(shot)?.aim_at(self.to.read::<D>("to")?))?;
        if let Some(fields) = self.fields.as_ref() {
            aim = aim.fields(fields.get()?);
        }
        if let Some(force) = &force {
            aim = aim.force(force);
        }
        if let Some(path) = &path {
            aim = aim.target_path(path);
        }
        among(self.obstacles, self.geometry, |geometry| match geometry {
            Some(geometry) => ask(aim.obstacles(geometry)),
            None => ask(aim),
        })
    }
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_aim_def_init(def: *mut BolasAimDef, size: usize) -> BolasStatus {
    Definition::init(def, size)
}

/// Fills an answer with the launches that hit. Finding none is an ordinary answer, not an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_aim_solve(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    def: *const BolasAimDef,
    answer: Option<&mut BolasAnswer>,
) -> BolasStatus {
    guard(|| {
        let (def, answer) = (Definition::read("def", def)?, need("answer", answer)?);
        each!(&need("engine", engine)?.any, |engine| {
            def.ask(shot, |aim| Ok(aim.solve_into(engine, answer.0.get_mut("answer")?)?))
        })
    })
}

/// As bolas_aim_solve, spread over frames: flies about `steps` engine steps. Until it has
/// finished, call again with the same answer. The aim keeps the shot and the numbers of its first call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_aim_advance(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    def: *const BolasAimDef,
    answer: Option<&mut BolasAnswer>,
    steps: u32,
    finished: Option<&mut bool>,
) -> BolasStatus {
    guard(|| {
        let (def, answer) = (Definition::read("def", def)?, need("answer", answer)?);
        let finished = need("finished", finished)?;
        *finished = each!(&need("engine", engine)?.any, |engine| {
            def.ask(shot, |aim| {
                Ok(aim.advance(engine, answer.0.get_mut("answer")?, steps as usize)?)
            })
        })?;
        Ok(())
    })
}

/// The farthest that the shot can land at its speed, toward the target and at the target's height.
/// None is found if it cannot come down through that height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_aim_longest_range(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    def: *const BolasAimDef,
    out: *mut BolasSolution,
    size: usize,
    found: Option<&mut bool>,
) -> BolasStatus {
    search(out, size, found, || {
        let def = Definition::read("def", def)?;
        each!(&need("engine", engine)?.any, |engine| {
            def.ask(shot, |aim| Ok(aim.longest_range(engine)?.as_ref().map(Into::into)))
        })
    })
}
