//! Reading an aim's answer.

use super::prediction::obstacle_and_planet;
use crate::abi::*;
use bolas::{Answer, Blocked, Solution, Unreachable};

/// The launches that hit, or why there are none. Keep one and fill it again every frame.
pub struct BolasAnswer(pub(super) Dimensional<Answer<f64, 2>, Answer<f64, 3>>);

/// Why an aim has no solution.
#[repr(C)]
pub enum BolasUnreachable {
    /// No reason is known: it has one, or nothing was asked.
    None = 0,
    /// No launch of the kind asked for gets there within the longest time allowed.
    OutOfRange = 1,
    /// A launch would hit, but not within the limits on elevation and speed.
    OutsideLimits = 2,
    /// Every launch that would hit is blocked.
    Blocked = 3,
    /// The search spent its budget first.
    BudgetSpent = 4,
}

/// An answer as a whole.
#[repr(C)]
pub struct BolasAnswerState {
    solution_count: u32,
    blocked_count: u32,
    reason: BolasUnreachable,
    /// How much of the budget was used.
    steps_flown: u32,
    /// Whether these are all the solutions there are. If not, they are those that a search found.
    is_complete: bool,
}

/// One launch, verified by flying it.
#[repr(C)]
#[derive(Default)]
pub struct BolasSolution {
    /// Where to put the body: the shot's position plus the muzzle offset.
    from: BolasDVec,
    /// The velocity to give it: the muzzle's plus the shooter's.
    velocity: BolasDVec,
    muzzle_velocity: BolasDVec,
    /// Where the barrel points, as a unit vector.
    direction: BolasDVec,
    /// The barrel's angle above the level, in radians.
    elevation: f64,
    /// The muzzle speed.
    speed: f64,
    /// Seconds from launch to arrival.
    time: f64,
    /// Where the shot is then.
    position: BolasDVec,
    /// Its distance from the target then.
    miss: f64,
    /// The error in direction, in radians, with which it still hits.
    angle_margin: f64,
    /// The same for the muzzle speed, as a share of it.
    speed_margin: f64,
    bounces: u32,
}

impl<const D: usize> From<&Solution<f64, D>> for BolasSolution {
    fn from(solution: &Solution<f64, D>) -> Self {
        Self {
            from: solution.from.into(),
            velocity: solution.velocity.into(),
            muzzle_velocity: solution.muzzle_velocity.into(),
            direction: solution.direction.into(),
            elevation: solution.elevation(),
            speed: solution.speed(),
            time: solution.time,
            position: solution.position.into(),
            miss: solution.miss,
            angle_margin: solution.angle_margin,
            speed_margin: solution.speed_margin,
            bounces: narrow(solution.bounces),
        }
    }
}

/// A launch that would hit, if something were not in the way.
#[repr(C)]
pub struct BolasBlocked {
    /// Where the body would start.
    from: BolasDVec,
    /// The velocity that it would be given.
    velocity: BolasDVec,
    /// The obstacle that it meets first, or 0.
    obstacle: BolasObstacleId,
    /// The planet that it meets first, or -1.
    planet: i32,
    /// When, in seconds from launch.
    time: f64,
    /// Where the shot's centre is then.
    position: BolasDVec,
}

impl<const D: usize> From<&Blocked<f64, D>> for BolasBlocked {
    fn from(arc: &Blocked<f64, D>) -> Self {
        let (obstacle, planet) = obstacle_and_planet(arc.struck);
        let (from, velocity) = (arc.solution.from.into(), arc.solution.velocity.into());
        Self { from, velocity, obstacle, planet, time: arc.time, position: arc.position.into() }
    }
}

/// Makes an empty answer, for bolas_aim_solve.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_answer_create(
    dimension: u32,
    out: Option<&mut *mut BolasAnswer>,
) -> BolasStatus {
    create(out, || Ok(BolasAnswer(dimensional!(dimension, Answer::<f64, D>::new()))))
}

/// Frees an answer. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_answer_destroy(answer: *mut BolasAnswer) {
    destroy(answer);
}

/// Reads an answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_answer_state(
    answer: Option<&BolasAnswer>,
    out: *mut BolasAnswerState,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        Ok(each!(&need("answer", answer)?.0, |answer| BolasAnswerState {
            solution_count: narrow(answer.solutions().len()),
            blocked_count: narrow(answer.blocked().len()),
            reason: match answer.reason() {
                None => BolasUnreachable::None,
                Some(Unreachable::OutsideLimits) => BolasUnreachable::OutsideLimits,
                Some(Unreachable::Blocked) => BolasUnreachable::Blocked,
                Some(Unreachable::BudgetSpent) => BolasUnreachable::BudgetSpent,
                Some(_) => BolasUnreachable::OutOfRange,
            },
            steps_flown: narrow(answer.steps_flown()),
            is_complete: answer.is_complete(),
        }))
    })
}

/// Lists the launches that hit, quickest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_answer_solutions(
    answer: Option<&BolasAnswer>,
    out: *mut BolasSolution,
    size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::of_records(out, size, capacity, count)?;
        each!(&need("answer", answer)?.0, |answer| list.fill(answer.solutions()))
    })
}

/// Lists the arcs that were dropped because something is in their way, quickest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_answer_blocked(
    answer: Option<&BolasAnswer>,
    out: *mut BolasBlocked,
    size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::of_records(out, size, capacity, count)?;
        each!(&need("answer", answer)?.0, |answer| list.fill(answer.blocked()))
    })
}

/// If there is no solution: the launch within the limits that came closest, with its miss.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_answer_closest(
    answer: Option<&BolasAnswer>,
    out: *mut BolasSolution,
    size: usize,
    found: Option<&mut bool>,
) -> BolasStatus {
    search(out, size, found, || {
        Ok(each!(&need("answer", answer)?.0, |answer| answer.closest().map(Into::into)))
    })
}
