//! Flies and aims a body among what the project and the scene hold.

use super::areas::{AreaIndex, Areas, Conditions};
use super::project::Project;
use super::projectile::Projectile;
use super::terrain::{SOLID, Terrain};
use crate::convert::{array, vector};
use crate::level::Scanner;
use crate::problem::{Problem, Result};
use bolas::{Doubt, Engine, Hit, ObstacleId, Prediction, Predictor, Shot, Struck};
use godot::prelude::*;
use std::rc::Rc;

/// The most one-way shapes that a path is followed through.
const MOST_ONE_WAYS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Launch {
    pub(super) velocity: Vector3,
    pub(super) duration: f32,
    pub(super) max_bounces: Option<usize>,
    pub(super) tolerance: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub(super) position: Vector3,
    pub(super) velocity: Vector3,
    pub(super) radius: f32,
    /// The target's own body, which blocks no shot.
    pub(super) body: Option<Rid>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounce {
    pub(super) step: usize,
    pub(super) point: Vector3,
    pub(super) normal: Vector3,
    pub(super) owner: Option<InstanceId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Path {
    pub(super) points: Vec<Vector3>,
    pub(super) bounces: Vec<Bounce>,
    pub(super) trusted_steps: usize,
    /// Why trust ends, or nothing if it does not.
    pub(super) doubt: &'static str,
}

impl Path {
    fn end_trust(&mut self, step: usize, doubt: &'static str) {
        if step < self.trusted_steps {
            (self.trusted_steps, self.doubt) = (step, doubt);
        }
    }
}

/// What a guide keeps while it is in the tree.
pub(super) struct Forecaster<const D: usize> {
    project: Result<Project<D>>,
    areas: Rc<AreaIndex>,
    scanner: Scanner<D>,
}

impl<const D: usize> Forecaster<D> {
    pub(super) fn new(tree: &Gd<SceneTree>) -> Self {
        Self { project: Project::read(), areas: AreaIndex::shared(tree), scanner: Scanner::new() }
    }

    fn with_situation<T>(
        &mut self,
        body: &Projectile<D>,
        work: impl FnOnce(&Situation<D>) -> Result<T>,
    ) -> Result<T> {
        let project = self.project.as_ref().map_err(Problem::clone)?;
        let areas = Areas::read(&self.areas, body);
        let start = areas.at(body.position, body.position);
        let engine =
            project.engine().gravity(array::<D>(start.acceleration)).continuous(body.is_continuous);
        work(&Situation {
            body,
            engine,
            areas,
            start,
            terrain: Terrain::new(&mut self.scanner, body, project),
        })
    }

    pub(super) fn predict(&mut self, body: Gd<Node>, launch: Launch) -> Result<Path> {
        self.with_situation(&Projectile::read(body)?, |situation| situation.predict(launch))
    }

    /// The launches that hit, quickest first. With no `speed`, the slowest.
    pub(super) fn aim(
        &mut self,
        body: Gd<Node>,
        target: Target,
        speed: Option<f32>,
        bounces: usize,
        duration: f32,
    ) -> Result<Vec<Vector3>> {
        let mut body = Projectile::read(body)?;
        body.ignored.extend(target.body);
        self.with_situation(&body, |situation| {
            let force = |position, velocity, time| situation.force(position, velocity, time);
            let aim = situation.shot(Vector3::ZERO).aim_at(array(target.position));
            let aim = aim.target_velocity(array(target.velocity)).obstacles(&situation.terrain);
            let aim = aim.bounces(bounces).max_time(duration);
            let aim = if target.radius > 0.0 { aim.target_radius(target.radius) } else { aim };
            let aim = if situation.areas.is_uniform() { aim } else { aim.force(&force) };
            let aim = match speed {
                Some(speed) => aim.speed(speed),
                None => aim.least_speed(),
            };
            let answer = aim.solve(&situation.engine)?;
            Ok(answer.solutions().iter().map(|solution| vector(solution.velocity)).collect())
        })
    }
}

struct Situation<'a, const D: usize> {
    body: &'a Projectile<D>,
    engine: Engine<D>,
    areas: Areas<'a, D>,
    /// The conditions at the launch, which the engine and the shot are given as their own.
    start: Conditions,
    terrain: Terrain<'a, D>,
}

impl<const D: usize> Situation<'_, D> {
    fn shot(&self, velocity: Vector3) -> Shot<f32, D> {
        self.body
            .shot(velocity)
            .damping(self.start.damping[0])
            .angular_damping(self.start.damping[1])
    }

    fn conditions(
        &self,
        position: [f32; D],
        velocity: [f32; D],
        is_first_step: bool,
    ) -> Conditions {
        let last_move = if is_first_step { 0.0 } else { self.engine.current_dt() as f32 };
        self.areas.at(vector(position), vector(position) - vector(velocity) * last_move)
    }

    /// Godot's step is `v (1 - h c) + h a`, so a change of damping is the acceleration `-Δc v`.
    fn force(&self, position: [f32; D], velocity: [f32; D], time: f32) -> [f32; D] {
        let here = self.conditions(position, velocity, time == 0.0);
        let drag = vector(velocity) * (here.damping[0] - self.start.damping[0]);
        array(here.acceleration - self.start.acceleration - drag)
    }

    fn predict(&self, launch: Launch) -> Result<Path> {
        let force = |position, velocity, time| self.force(position, velocity, time);
        let steps = (f64::from(launch.duration) / self.engine.current_dt()).round() as usize;
        let mut predictor = Predictor::new(&self.engine).obstacles(&self.terrain).steps(steps);
        if !self.areas.is_uniform() {
            predictor = predictor.force(&force);
        }
        if let Some(most) = launch.max_bounces {
            predictor = predictor.max_bounces(most);
        }
        if let Some(tolerance) = launch.tolerance {
            predictor = predictor.tolerance(tolerance);
        }
        let shot = self.shot(launch.velocity);
        let prediction = predictor.predict(&shot)?;
        let mut path = Path {
            trusted_steps: prediction.trusted_steps(),
            doubt: self.doubt_of(&prediction),
            ..Path::default()
        };
        self.doubt_areas(&prediction, &mut path);

        // Trust ends at the first one-way shape. The rest is drawn as it will likely go: through such
        // shapes from their open side, until the body turns back.
        let mut leg = prediction;
        for _ in 0..MOST_ONE_WAYS {
            let Some((hit, side)) =
                leg.hits().iter().find_map(|hit| Some((*hit, self.side_passed(hit)?)))
            else {
                break;
            };
            let mut fly_on = |leg: &Prediction<f32, D>, step: usize, shot: Shot<f32, D>| {
                self.append(leg, step, &mut path);
                let shot = shot.from(leg.positions()[step]).velocity(leg.velocities()[step]);
                predictor.steps(steps.saturating_sub(path.points.len())).predict(&shot)
            };
            let through = fly_on(&leg, hit.step.saturating_sub(2), shot.layers([SOLID]))?;
            let turn =
                through.velocities().iter().position(|&velocity| vector(velocity).dot(side) < 0.0);
            leg = match turn.filter(|&step| step > 0) {
                Some(step) => fly_on(&through, step, shot)?,
                None => through,
            };
        }
        self.append(&leg, leg.positions().len(), &mut path);
        Ok(path)
    }

    /// Adds to a path what a leg does before `end`.
    fn append(&self, leg: &Prediction<f32, D>, end: usize, path: &mut Path) {
        path.bounces.extend(leg.hits().iter().filter(|hit| hit.step <= end).map(|hit| Bounce {
            step: path.points.len() + hit.step,
            point: vector(hit.point),
            normal: vector(hit.normal),
            owner: obstacle_of(hit).and_then(|obstacle| self.terrain.source(obstacle)?.owner),
        }));
        path.points.extend(leg.positions()[..end].iter().copied().map(vector));
    }

    /// The solid side of a one-way shape, if this is a hit on one from another side.
    fn side_passed(&self, hit: &Hit<f32, D>) -> Option<Vector3> {
        let side = self.terrain.source(obstacle_of(hit)?)?.solid_side?;
        (vector(hit.normal).dot(side) <= 0.0 || vector(hit.incoming).dot(side) > 0.0)
            .then_some(side)
    }

    fn doubt_of(&self, prediction: &Prediction<f32, D>) -> &'static str {
        match prediction.doubt() {
            None => "",
            Some(Doubt::Sleep) => "sleep",
            Some(Doubt::IdealBounce) if self.body.is_continuous => "settings",
            Some(Doubt::IdealBounce) => "level_shape",
            Some(Doubt::BodyShape) => "body_shape",
            Some(Doubt::DynamicObstacle) => {
                let mut sources = prediction
                    .hits()
                    .iter()
                    .filter_map(|hit| self.terrain.source(obstacle_of(hit)?));
                sources.find_map(|source| source.doubt).unwrap_or("moving_body")
            }
            Some(_) => "rounding",
        }
    }

    /// Ends trust where areas do something that the prediction does not follow.
    fn doubt_areas(&self, prediction: &Prediction<f32, D>, path: &mut Path) {
        if self.areas.is_uniform() {
            return;
        }
        let mut states = prediction.positions().iter().zip(prediction.velocities());
        if !self.body.is_ball() {
            // Only a ball's overlap with an area is known.
            if let Some(step) = states.position(|(&at, _)| self.areas.is_near_any(vector(at))) {
                path.end_trust(step, "area");
            }
            return;
        }
        // Other damping changes the spin, and Jolt's rebound, which both show at the next bounce.
        let change = states.position(|(&at, &velocity)| {
            self.conditions(at, velocity, false).damping != self.start.damping
        });
        let Some(change) = change else { return };
        if let Some(hit) = prediction.hits().iter().find(|hit| hit.step >= change) {
            path.end_trust(hit.step.saturating_sub(1), "area");
        }
    }
}

fn obstacle_of<const D: usize>(hit: &Hit<f32, D>) -> Option<ObstacleId> {
    if let Struck::Obstacle(obstacle) = hit.struck { Some(obstacle) } else { None }
}
