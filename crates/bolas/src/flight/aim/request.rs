//! Checks an aim's input and solves it. From here down, nothing is compiled in other crates.

use super::answer::{Answer, Solution};
use super::problem::Problem;
use super::progress::Stage;
use super::settings::{Mode, Settings};
use super::terrain::{Paths, Surfaces, Terrain};
use super::{range, solve};
use crate::common::error::{Error, Result, check};
use crate::common::fields::{FieldSet, Force};
use crate::common::math::Real;
use crate::common::obstacles::ErasedGeometry;
use crate::common::precompiled::precompiled;
use crate::flight::engine::EngineDef;
use crate::flight::free::{Dynamics, ShotDef};
use glam::DVec3;
use std::cell::Cell;

/// An aim and an engine, unchecked and with no type parameters.
pub(super) struct Request<'a> {
    pub(super) engine: &'a EngineDef,
    pub(super) shot: &'a ShotDef,
    pub(super) settings: &'a Settings,
    pub(super) fields: &'a FieldSet,
    pub(super) force: Option<Force<'a>>,
    pub(super) target_path: Option<&'a dyn Fn(f64) -> DVec3>,
    pub(super) obstacles: Option<&'a dyn ErasedGeometry>,
    /// If given, the call goes on with an unfinished aim, and pauses after about this many steps.
    pub(super) steps: Option<usize>,
}

type Longest<T, const D: usize> = Option<Solution<T, D>>;

precompiled! {
    /// See [`Aim::solve_into`](crate::Aim::solve_into).
    pub(super) fn solve_request(&Request<'_>, &mut Answer) = fill_answer
}

precompiled! {
    /// See [`Aim::longest_range`](crate::Aim::longest_range).
    pub(super) fn longest_range(&Request<'_>, &mut Longest) = fill_longest
}

fn fill_answer<T: Real, const D: usize>(
    request: &Request<'_>,
    answer: &mut Answer<T, D>,
) -> Result<()> {
    let paused = answer.progress.paused.take().filter(|_| request.steps.is_some());
    let resumed = paused.as_deref().map(|(shot, settings)| Request { shot, settings, ..*request });
    let request = resumed.as_ref().unwrap_or_else(|| {
        answer.clear(request.settings.warm_start);
        request
    });
    let (mut paths, steps) = (answer.paths.take(), request.steps.unwrap_or(usize::MAX));
    let solved =
        request.with_problem(&mut paths, &mut |problem| solve::solve(problem, answer, steps));
    answer.paths = paths;
    if !matches!(answer.progress.stage, Stage::Done) {
        let numbers = (*request.shot, *request.settings);
        answer.progress.paused = Some(paused.unwrap_or_else(|| Box::new(numbers)));
    }
    solved.inspect_err(|_| answer.clear(false))
}

fn fill_longest<T: Real, const D: usize>(
    request: &Request<'_>,
    longest: &mut Longest<T, D>,
) -> Result<()> {
    if !matches!(request.settings.mode, Some(Mode::Speed(_))) {
        return Err(Error::invalid("speed", "is needed to find the longest range"));
    }
    request.with_problem::<D>(&mut None, &mut |problem| {
        *longest = range::longest(problem).map(|found| Solution::new(problem, &found, [0.0; 2]));
    })
}

impl Request<'_> {
    /// Checks everything, runs `work`, and then reports any bad value from the caller's code.
    #[inline(never)]
    fn with_problem<const D: usize>(
        &self,
        paths: &mut Paths<D>,
        work: &mut dyn FnMut(&Problem),
    ) -> Result<()> {
        let (stepper, start) = self.shot.resolve(self.engine, D)?;
        self.settings.check()?;
        self.fields.check()?;
        let (mode, max_time) = self.settings.mode_and_time(stepper.dt)?;
        let dynamics = Dynamics::new(&stepper, self.shot.drag, self.fields, self.force)
            .with_spin(self.shot, None, D);
        let path_error = Cell::new(None);
        let path = self.target_path.map(|path| {
            let path_error = &path_error;
            move |time| {
                let point = check::vector("target_path", path(time));
                point.map_err(|error| path_error.set(Some(error))).unwrap_or_default()
            }
        });
        let surfaces = Surfaces::new(self.shot, &dynamics, self.obstacles, paths);
        work(&Problem {
            settings: self.settings,
            mode,
            dimensions: D,
            dynamics: &dynamics,
            terrain: surfaces.as_ref().map(|surfaces| surfaces as &dyn Terrain),
            from: start.position,
            radius: self.shot.radius,
            up: self.settings.up(stepper.gravity, mode)?,
            dt: stepper.dt,
            max_time,
            target_path: path.as_ref().map(|path| path as &dyn Fn(f64) -> DVec3),
            steps_flown: Cell::new(0),
            work: Cell::new(0),
        });
        dynamics.check()?;
        surfaces.as_ref().map_or(Ok(()), Surfaces::check)?;
        path_error.take().map_or(Ok(()), Err)
    }
}
