//! What to predict with, and when to stop.

use super::prediction::Prediction;
use super::request::{Request, predict};
use super::setup::Limits;
use crate::common::error::Result;
use crate::common::fields::{FieldSet, Fields, Force, NO_FIELDS, adapt_force};
use crate::common::math::{Real, from_dvec, to_dvec};
use crate::common::obstacles::Geometry;
use crate::flight::engine::{Engine, State};
use crate::flight::free::{Shot, SpinForce};
use glam::DVec3;
use std::fmt;

type OwnForce<'a, T, const D: usize> = &'a dyn Fn([T; D], [T; D], T) -> [T; D];
type OwnSpinForce<'a, T, const D: usize> = &'a dyn Fn([T; D], [T; D], [T; 3], T) -> [T; D];

/// Predicts shots through fields and off obstacles, step for step with their engine.
///
/// It only borrows and costs nothing to make, so make one where you need it.
///
/// ```
/// use bolas::{Engine, Obstacle, Obstacles, Predictor, Shot};
/// let engine = Engine::named("box2d-3.1")?;
/// let mut obstacles = Obstacles::new();
/// obstacles.add(&Obstacle::cuboid([0.0, -1.0], [100.0, 1.0]))?;
/// let shot = Shot::new([0.0, 5.0], [3.0, 2.0]).radius(0.25).restitution(0.6);
///
/// let path = Predictor::new(&engine).obstacles(&obstacles).steps(180).predict(&shot)?;
/// for [x, y] in &path.positions()[..=path.trusted_steps()] { /* draw */ }
/// assert_eq!(path.hits()[0].step, 72);
/// # Ok::<(), bolas::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Predictor<'a, T, const D: usize> {
    engine: &'a Engine<D>,
    fields: &'a FieldSet,
    geometry: &'a dyn Geometry<D>,
    force: Option<OwnForce<'a, T, D>>,
    spin_force: Option<OwnSpinForce<'a, T, D>>,
    pool: bool,
    limits: Limits,
}

impl<T, const D: usize> fmt::Debug for Predictor<'_, T, D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = out.debug_struct("Predictor");
        out.field("engine", self.engine).field("limits", &self.limits).finish_non_exhaustive()
    }
}

impl<'a, T: Real, const D: usize> Predictor<'a, T, D> {
    /// Predicts 240 steps of this engine, in still and empty space.
    pub fn new(engine: &'a Engine<D>) -> Self {
        let limits = Limits { tolerance: None, ..Limits::steps(240) };
        Self {
            engine,
            fields: &NO_FIELDS,
            geometry: &(),
            force: None,
            spin_force: None,
            pool: false,
            limits,
        }
    }

    /// Planets, wind and regions. A planet with a radius is solid to every shot, and takes the
    /// ball's own materials.
    pub fn fields(self, fields: &'a Fields<D>) -> Self {
        Self { fields: &fields.set, ..self }
    }

    /// What the shot can hit: [`Obstacles`](crate::Obstacles), or the game's own [`Geometry`].
    pub fn obstacles(self, geometry: &'a dyn Geometry<D>) -> Self {
        Self { geometry, ..self }
    }

    /// The game's own force, as an acceleration, from the ball's position, its velocity and the
    /// seconds since launch. It is held for a whole step, as an engine holds it. It is also
    /// called for places beside the path, so it should depend on its arguments alone.
    pub fn force(self, acceleration: &'a dyn Fn([T; D], [T; D], T) -> [T; D]) -> Self {
        Self { force: Some(acceleration), ..self }
    }

    /// Like [`force`](Self::force), for a force that depends on the spin too. The arguments are
    /// the position, the velocity, the angular velocity in rad/s (along z in 2D) and the time. If
    /// both are given, both act.
    pub fn spin_force(self, acceleration: OwnSpinForce<'a, T, D>) -> Self {
        Self { spin_force: Some(acceleration), ..self }
    }

    /// Whether each [dynamic](crate::Obstacle::dynamic) ball of the shot's own radius is a ball at
    /// rest with the shot's mass and settings, as in pool. Default `false`. In Rapier and Box2D the
    /// first one that is struck then moves, and [`Prediction::struck`] has its path.
    pub fn pool(self, pool: bool) -> Self {
        Self { pool, ..self }
    }

    /// The most steps to take, up to ten million. Default 240.
    pub fn steps(mut self, steps: usize) -> Self {
        self.limits.steps = steps;
        self
    }

    /// Stops at the hit that follows this many bounces, so 0 stops at the first hit.
    /// Default: no limit.
    #[doc(alias = "stop_at_first_hit")]
    pub fn max_bounces(mut self, bounces: usize) -> Self {
        self.limits.bounces = bounces;
        self
    }

    /// Stops once the path is this long. Default: no limit.
    pub fn max_length(mut self, length: T) -> Self {
        self.limits.length = length.into();
        self
    }

    /// Whether to stop once the engine would put the ball to sleep. In an engine that never does,
    /// that is when it has all but stopped for half a second. Default `false`.
    pub fn stop_at_rest(mut self, stop: bool) -> Self {
        self.limits.at_rest = stop;
        self
    }

    /// How far the real ball may be from the path while it is
    /// [trusted](Prediction::trusted_steps). Default: 4% of the radius, or for a point a
    /// thousandth of one second's flight. Infinity skips the estimate of rounding, which is about
    /// a quarter of the work.
    pub fn tolerance(mut self, distance: T) -> Self {
        self.limits.tolerance = Some(distance.into());
        self
    }

    /// The path of `shot`, which is launched at the obstacles' own time.
    ///
    /// # Errors
    /// A setting that is out of range is refused by name. So is a bad answer from the game's own
    /// force or geometry.
    pub fn predict(&self, shot: &Shot<T, D>) -> Result<Prediction<T, D>> {
        let mut prediction = Prediction::new();
        self.predict_into(shot, &mut prediction)?;
        Ok(prediction)
    }

    /// [`predict`](Self::predict), reusing a prediction's memory, so that it allocates nothing
    /// once warm.
    ///
    /// # Errors
    /// As for `predict`. A bad setting leaves `prediction` as it was, and a bad answer empties it.
    pub fn predict_into(&self, shot: &Shot<T, D>, prediction: &mut Prediction<T, D>) -> Result<()> {
        let force = self.force.map(adapt_force);
        let force = force.as_ref().map(|force| force as Force);
        let spin_force = self.spin_force.map(|force| {
            move |state: State, spin: DVec3, time: f64| {
                let (position, velocity) = (from_dvec(state.position), from_dvec(state.velocity));
                to_dvec(force(position, velocity, from_dvec(spin), T::from_f64(time)))
            }
        });
        let spin_force = spin_force.as_ref().map(|force| force as SpinForce);
        let (engine, geometry) = (&self.engine.def, &self.geometry);
        let (fields, limits) = (self.fields, &self.limits);
        let (shot, pool) = (&shot.def, self.pool);
        predict(
            &Request { engine, shot, fields, geometry, force, spin_force, pool, limits },
            prediction,
        )
    }
}
