//! Launches that hit a target.

use crate::bridge::Result;
use crate::engine::Throw;
use crate::fields::fields;
use crate::input::{Callback, Input};
use crate::options::{Options, set};
use crate::output::{Record, list, word};
use crate::predict::{force, struck};
use crate::space::{AnyWorld, Space};
use bolas::{Aim, Answer, Blocked, Obstacles, Solution, Unreachable};
use wasm_bindgen::prelude::*;

#[derive(Clone, Copy)]
enum Wanted {
    Solutions,
    /// The solutions, if they are found within this many more steps.
    Progress(usize),
    LongestRange,
}

impl Wanted {
    fn within(steps: Option<JsValue>) -> Result<Self> {
        let progress = |steps| Input::new("steps", steps).count().map(Self::Progress);
        steps.map_or(Ok(Self::Solutions), progress)
    }
}

/// What an aim keeps from one call to the next, in each dimension.
#[wasm_bindgen]
#[derive(Default)]
pub struct Answers(Answer<f64, 2>, Answer<f64, 3>);

#[wasm_bindgen]
impl Answers {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `steps` counts only if the aim `pauses`.
    pub fn aim(
        &mut self,
        engine: JsValue,
        shot: &JsValue,
        options: &JsValue,
        pauses: bool,
        steps: JsValue,
    ) -> Result<JsValue> {
        self.in_the_open(
            Throw::new(engine, shot)?,
            options,
            Wanted::within(pauses.then_some(steps))?,
        )
    }

    pub fn aim_among(
        &mut self,
        space: &Space,
        engine: JsValue,
        shot: &JsValue,
        options: &JsValue,
        pauses: bool,
        steps: JsValue,
    ) -> Result<JsValue> {
        let (throw, wanted) = (Throw::new(engine, shot)?, Wanted::within(pauses.then_some(steps))?);
        match &space.0 {
            AnyWorld::Two(world) => {
                among(Some(world.obstacles()), throw, options, wanted, &mut self.0)
            }
            AnyWorld::Three(world) => {
                among(Some(world.obstacles()), throw, options, wanted, &mut self.1)
            }
        }
    }

    fn in_the_open(&mut self, throw: Throw, options: &JsValue, wanted: Wanted) -> Result<JsValue> {
        if throw.is_2d()? {
            among(None, throw, options, wanted, &mut self.0)
        } else {
            among(None, throw, options, wanted, &mut self.1)
        }
    }
}

#[wasm_bindgen]
pub fn longest_range(engine: JsValue, shot: &JsValue, options: &JsValue) -> Result<JsValue> {
    Answers::new().in_the_open(Throw::new(engine, shot)?, options, Wanted::LongestRange)
}

fn among<const D: usize>(
    obstacles: Option<&Obstacles<D>>,
    throw: Throw,
    options: &JsValue,
    wanted: Wanted,
    answer: &mut Answer<f64, D>,
) -> Result<JsValue> {
    let (engine, shot) = throw.read::<D>()?;
    let mut options = Options::new("aim", options)?;
    let fields = options.optional("fields", fields::<D>)?.unwrap_or_default();
    let own_force = options.optional("force", Input::callback)?;
    let own_path = options.optional("targetPath", Input::callback)?;
    let force = own_force.as_ref().map(force);
    let path = own_path.as_ref().map(|path| |time: f64| path.call::<D>(&[time.into()]));

    let mut aim = shot.aim_at(options.required("to", Input::vector::<D>)?).fields(&fields);
    if let Some(obstacles) = obstacles {
        aim = aim.obstacles(obstacles);
    }
    if let Some(force) = &force {
        aim = aim.force(force);
    }
    if let Some(path) = &path {
        aim = aim.target_path(path);
    }
    let aim = with_settings(aim, options)?;

    let outcome = match wanted {
        Wanted::Solutions => aim.solve_into(&engine, answer).map(|()| describe(answer).into()),
        Wanted::Progress(steps) => {
            aim.advance(&engine, answer, steps).map(|done| done.then(|| describe(answer)).into())
        }
        Wanted::LongestRange => {
            aim.longest_range(&engine).map(|far| far.as_ref().map(solution).into())
        }
    };
    own_force.iter().chain(&own_path).try_for_each(Callback::rethrow)?;
    Ok(outcome?)
}

fn with_settings<const D: usize>(
    mut aim: Aim<'_, f64, D>,
    mut options: Options,
) -> Result<Aim<'_, f64, D>> {
    aim = match options.one_of(&["speed", "angle", "time", "apex", "leastSpeed"])? {
        ("speed", speed) => aim.speed(speed.number()?),
        ("angle", elevation) => aim.angle(elevation.number()?),
        ("time", seconds) => aim.time(seconds.number()?),
        ("apex", height) => aim.apex(height.number()?),
        (_, least) if least.flag()? => aim.least_speed(),
        (_, least) => return Err(least.refuse("must be true, or left out")),
    };
    set!(aim, options, {
        "targetVelocity" => target_velocity(vector::<D>),
        "targetAcceleration" => target_acceleration(vector::<D>),
        "targetRadius" => target_radius(number),
        "shooterVelocity" => shooter_velocity(vector::<D>),
        "muzzleOffset" => muzzle_offset(vector::<D>),
        "up" => up(vector::<D>),
        "maxTime" => max_time(number),
        "bounces" => bounces(count),
        "budget" => budget(count),
        "warmStart" => warm_start(flag),
    });
    if let Some([lowest, highest]) = options.optional("elevationLimits", Input::vector)? {
        aim = aim.elevation_limits(lowest, highest);
    }
    if let Some([least, greatest]) = options.optional("speedLimits", Input::vector)? {
        aim = aim.speed_limits(least, greatest);
    }
    options.finish()?;
    Ok(aim)
}

fn describe<const D: usize>(answer: &Answer<f64, D>) -> Record {
    let reason = answer.reason().map(|reason| match reason {
        Unreachable::OutsideLimits => "outside-limits",
        Unreachable::Blocked => "blocked",
        Unreachable::BudgetSpent => "budget-spent",
        _ => "out-of-range",
    });
    Record::new()
        .with("solutions", list(answer.solutions().iter().map(solution)))
        .with("blocked", list(answer.blocked().iter().map(blocked)))
        .with("reason", reason.map(word))
        .with("closest", answer.closest().map(solution))
        .with("complete", answer.is_complete())
}

fn blocked<const D: usize>(arc: &Blocked<f64, D>) -> Record {
    struck(arc.struck)
        .with("solution", solution(&arc.solution))
        .with("time", arc.time)
        .vector("position", arc.position)
}

fn solution<const D: usize>(solution: &Solution<f64, D>) -> JsValue {
    Record::new()
        .vector("from", solution.from)
        .vector("velocity", solution.velocity)
        .vector("muzzleVelocity", solution.muzzle_velocity)
        .vector("direction", solution.direction)
        .with("elevation", solution.elevation())
        .with("speed", solution.speed())
        .with("time", solution.time)
        .vector("position", solution.position)
        .with("miss", solution.miss)
        .with("bounces", solution.bounces)
        .with("angleMargin", solution.angle_margin)
        .with("speedMargin", solution.speed_margin)
        .into()
}
