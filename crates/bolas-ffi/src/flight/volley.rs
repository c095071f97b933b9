//! Many launches of one shot, flown together.

use super::engine::BolasEngine;
use super::fields::BolasFields;
use super::shot::{BolasShotDef, read_shot};
use crate::abi::*;
use bolas::{Fields, Volley};

/// Many launches of one shot, flown together in SIMD lanes, for a fan of guides or an AI's search.
/// They stop at planets and ignore obstacles. Keep it: once it has grown, nothing is allocated.
pub struct BolasVolley(Dimensional<Volley<f64, 2>, Volley<f64, 3>>);

/// How far a volley flies its shots, and what it records.
#[repr(C)]
pub struct BolasVolleyDef {
    size: u32,
    /// The steps that each shot flies. It must be given.
    steps: u32,
    /// Records steps 0, every, 2 * every and so on, and the last. Default 1.
    every: u32,
}

impl Definition for BolasVolleyDef {
    fn defaults() -> Self {
        Self { size: 0, steps: BOLAS_DEFAULT_COUNT, every: 1 }
    }
}

/// A volley as a whole.
#[repr(C)]
pub struct BolasVolleyState {
    /// How many shots it last flew.
    shot_count: u32,
}

/// One of a volley's shots meeting a planet's surface.
#[repr(C)]
#[derive(Default)]
pub struct BolasCrash {
    /// The step during which it touches, from 1.
    step: u32,
    /// The planet, numbered from 0 in the order added.
    planet: u32,
}

fn index_in<const D: usize>(volley: &Volley<f64, D>, shot: u32) -> Result<usize> {
    if shot as usize >= volley.len() {
        let problem = format_args!("is {shot}, but the volley has {} shots", volley.len());
        return Err(Failure::invalid("shot", problem));
    }
    Ok(shot as usize)
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_volley_def_init(
    def: *mut BolasVolleyDef,
    size: usize,
) -> BolasStatus {
    Definition::init(def, size)
}

/// Makes a volley that has flown no shots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_volley_create(
    dimension: u32,
    def: *const BolasVolleyDef,
    out: Option<&mut *mut BolasVolley>,
) -> BolasStatus {
    create(out, || {
        let def = Definition::read("def", def)?;
        let steps = def.steps.given().ok_or_else(|| Failure::invalid("steps", "must be given"))?;
        if def.every == 0 {
            return Err(Failure::invalid("every", "must be at least 1, not 0"));
        }
        let every = def.every.given().unwrap_or(1);
        Ok(BolasVolley(dimensional!(dimension, Volley::<f64, D>::new(steps).every(every))))
    })
}

/// Frees a volley. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_volley_destroy(volley: *mut BolasVolley) {
    destroy(volley);
}

/// Flies a shot once for each of the velocities, which replace its own. A volley records at most 16
/// million dots. `fields` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_volley_fly(
    volley: Option<&mut BolasVolley>,
    engine: Option<&BolasEngine>,
    fields: Option<&BolasFields>,
    shot: *const BolasShotDef,
    velocities: *const BolasDVec,
    count: usize,
) -> BolasStatus {
    guard(|| {
        each!(&mut need("volley", volley)?.0, |volley| {
            let (engine, empty) = (need("engine", engine)?.any.get("engine")?, Fields::new());
            let fields = fields.map_or(Ok(&empty), BolasFields::get)?;
            let velocities = BolasDVec::read_all::<D>("velocities", velocities, count)?;
            Ok(volley.fly(engine, fields, &read_shot(shot)?, velocities)?)
        })
    })
}

/// Reads a volley.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_volley_state(
    volley: Option<&BolasVolley>,
    out: *mut BolasVolleyState,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        let shot_count = narrow(each!(&need("volley", volley)?.0, |volley| volley.len()));
        Ok(BolasVolleyState { shot_count })
    })
}

/// Lists the recorded positions of one shot, which counts from 0. They end where it crashes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_volley_dots(
    volley: Option<&BolasVolley>,
    shot: u32,
    out: *mut BolasDVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        each!(&need("volley", volley)?.0, |volley| list.fill(volley.dots(index_in(volley, shot)?)))
    })
}

/// The planet that stopped one shot. None is found if it flew all its steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_volley_crash(
    volley: Option<&BolasVolley>,
    shot: u32,
    out: *mut BolasCrash,
    size: usize,
    found: Option<&mut bool>,
) -> BolasStatus {
    search(out, size, found, || {
        let crash =
            each!(&need("volley", volley)?.0, |volley| volley.crash(index_in(volley, shot)?));
        Ok(crash.map(|crash| BolasCrash { step: narrow(crash.step), planet: narrow(crash.planet) }))
    })
}
