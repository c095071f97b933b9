//! An unknown engine, from logs of its flights.

use super::engine::BolasEngine;
use crate::abi::*;
use bolas::{Engine, Fitter, FlightLog, Sample};
use std::ffi::CString;
use std::ptr::null;

/// One free flight, logged at the engine's steps. Each array that is given has sample_count items.
#[repr(C)]
pub struct BolasFlightLogDef {
    size: u32,
    sample_count: usize,
    positions: *const BolasDVec,
    /// May be NULL, if launch_velocity is given.
    velocities: *const BolasDVec,
    /// How many steps had run. May be NULL. Without steps or times, samples are consecutive steps.
    steps: *const u32,
    /// The physics clock, in seconds. May be NULL.
    times: *const f64,
    /// The exact velocity given to the body at step 0. Default: from velocities.
    launch_velocity: BolasDVec,
}

impl Definition for BolasFlightLogDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            sample_count: 0,
            positions: null(),
            velocities: null(),
            steps: null(),
            times: null(),
            launch_velocity: BolasDVec::UNSET,
        }
    }
}

impl BolasFlightLogDef {
    unsafe fn build<const D: usize>(self) -> Result<FlightLog<D>> {
        let count = |absent: bool| if absent { 0 } else { self.sample_count };
        let positions = BolasDVec::read_all::<D>("positions", self.positions, self.sample_count)?;
        let mut velocities = BolasDVec::read_all::<D>(
            "velocities",
            self.velocities,
            count(self.velocities.is_null()),
        )?;
        let mut steps = slice("steps", self.steps, count(self.steps.is_null()))?.iter();
        let mut times = slice("times", self.times, count(self.times.is_null()))?.iter();
        let mut log = FlightLog::new(positions.map(|position| {
            let sample = Sample::new(position);
            let sample = velocities.next().map_or(sample, |velocity| sample.velocity(velocity));
            let sample = steps.next().map_or(sample, |&step| sample.step(step.into()));
            times.next().map_or(sample, |&time| sample.time(time))
        }));
        set!(log, self: ; launch_velocity);
        Ok(log)
    }
}

/// Flights of one body, from which to find its engine and its damping.
#[repr(C)]
pub struct BolasFitDef {
    size: u32,
    /// The acceleration that the body had.
    gravity: BolasDVec,
    /// The engine's fixed step in seconds. Default: from the logs' times, else 1/60.
    dt: f64,
    logs: *const BolasFlightLogDef,
    log_count: usize,
}

impl Definition for BolasFitDef {
    fn defaults() -> Self {
        Self { size: 0, gravity: BolasDVec::ZERO, dt: BOLAS_DEFAULT, logs: null(), log_count: 0 }
    }
}

/// How well a fitted engine matches its logs.
#[derive(Default)]
pub(super) struct Quality {
    pub(super) residual: f64,
    pub(super) uncertainty: f64,
    pub(super) notes: CString,
}

impl BolasFitDef {
    unsafe fn fit<const D: usize>(&self, quality: &mut Quality) -> Result<Engine<D>> {
        let mut fitter = Fitter::new(self.gravity.read::<D>("gravity")?);
        set!(fitter, self: dt);
        // The array's stride is its items' size in the caller's header.
        slice("logs", self.logs.cast::<u32>(), self.log_count)?;
        let mut next = self.logs;
        for _ in 0..self.log_count {
            let log = Definition::read("logs", next)?;
            next = next.byte_add(log.size as usize);
            fitter = fitter.log(log.build()?);
        }
        let fit = fitter.fit()?;
        let notes = CString::new(fit.notes().join("\n")).unwrap_or_default();
        *quality = Quality { residual: fit.residual(), uncertainty: fit.uncertainty(), notes };
        Ok(fit.engine())
    }
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_flight_log_def_init(
    def: *mut BolasFlightLogDef,
    size: usize,
) -> BolasStatus {
    Definition::init(def, size)
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_fit_def_init(def: *mut BolasFitDef, size: usize) -> BolasStatus {
    Definition::init(def, size)
}

/// Makes the engine that flew the logs. It holds the body's damping, so a shot must not set its own.
/// Logs that cannot decide the fit give BOLAS_ERROR_UNDECIDED, with the cause.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_engine_fit(
    dimension: u32,
    def: *const BolasFitDef,
    out: Option<&mut *mut BolasEngine>,
) -> BolasStatus {
    create(out, || {
        let (def, mut quality) = (Definition::read("def", def)?, Quality::default());
        let engine = dimensional!(dimension, def.fit::<D>(&mut quality)?);
        Ok(BolasEngine::new(engine, quality))
    })
}
