//! Flight through still, empty space, in closed form.

use super::engine::BolasEngine;
use super::shot::{BolasShotDef, read_shot};
use crate::abi::*;
use bolas::Moment;

/// One instant of a flight.
#[repr(C)]
#[derive(Default)]
pub struct BolasMoment {
    /// Seconds since launch.
    time: f64,
    position: BolasDVec,
    velocity: BolasDVec,
}

impl<const D: usize> From<Moment<f64, D>> for BolasMoment {
    fn from(moment: Moment<f64, D>) -> Self {
        Self {
            time: moment.time,
            position: moment.position.into(),
            velocity: moment.velocity.into(),
        }
    }
}

/// Evaluates an expression on a shot's flight.
macro_rules! fly {
    ($engine:ident, $shot:ident, |$flight:ident| $body:expr) => {
        each!(&need("engine", $engine)?.any, |engine| {
            let $flight = read_shot::<D>($shot)?.flight(engine)?;
            $body
        })
    };
}

/// Writes `count` dots: the positions at steps 0, every, 2 * every and so on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_flight_dots_by_step(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    every: u32,
    out: *mut BolasDVec,
    count: usize,
) -> BolasStatus {
    guard(|| {
        let mut written = 0;
        let list = List::new(out, count, Some(&mut written))?;
        fly!(engine, shot, |flight| list.fill(flight.dots_by_step(every as usize).take(count)))
    })
}

/// Writes `count` dots: the positions at launch and then every `interval` seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_flight_dots_by_time(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    interval: f64,
    out: *mut BolasDVec,
    count: usize,
) -> BolasStatus {
    guard(|| {
        let mut written = 0;
        let list = List::new(out, count, Some(&mut written))?;
        fly!(engine, shot, |flight| list.fill(flight.dots_by_time(interval)?.take(count)))
    })
}

/// Writes dots at launch and then every `spacing` units along the path, until the buffer is full or
/// the shot comes to rest. *count is how many were written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_flight_dots_by_distance(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    spacing: f64,
    out: *mut BolasDVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        fly!(engine, shot, |flight| list.fill(flight.dots_by_distance(spacing)?.take(capacity)))
    })
}

/// The shot after `step` steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_flight_at_step(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    step: u32,
    out: *mut BolasMoment,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        let dt = each!(&need("engine", engine)?.any, |engine| engine.current_dt());
        Ok(fly!(engine, shot, |flight| BolasMoment {
            time: f64::from(step) * dt,
            position: flight.position(step as usize).into(),
            velocity: flight.velocity(step as usize).into(),
        }))
    })
}

/// The shot `time` seconds after launch. Between two steps it is where a game draws it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_flight_at_time(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    time: f64,
    out: *mut BolasMoment,
    size: usize,
) -> BolasStatus {
    record(out, size, || Ok(fly!(engine, shot, |flight| flight.at_time(time)?.into())))
}

/// The highest point, or the launch if the shot never rises. None is found without gravity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_flight_apex(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    out: *mut BolasMoment,
    size: usize,
    found: Option<&mut bool>,
) -> BolasStatus {
    search(out, size, found, || Ok(fly!(engine, shot, |flight| flight.apex().map(Into::into))))
}

/// Lists the moments at which the shot is `height` above its launch point: at most two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_flight_height_crossings(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    height: f64,
    out: *mut BolasMoment,
    size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::of_records(out, size, capacity, count)?;
        fly!(engine, shot, |flight| list.fill(flight.height_crossings(height)?))
    })
}

/// Lists the moments at which the shot's centre is on a plane, or a line in 2D: at most two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_flight_plane_crossings(
    engine: Option<&BolasEngine>,
    shot: *const BolasShotDef,
    point: BolasDVec,
    normal: BolasDVec,
    out: *mut BolasMoment,
    size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::of_records(out, size, capacity, count)?;
        fly!(engine, shot, |flight| {
            let (point, normal) = (point.read::<D>("point")?, normal.read::<D>("normal")?);
            list.fill(flight.plane_crossings(point, normal)?)
        })
    })
}
