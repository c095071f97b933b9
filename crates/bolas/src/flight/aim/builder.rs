//! The public builder of an aim.

use super::answer::{Answer, Solution};
use super::request::{Request, longest_range, solve_request};
use super::settings::{Mode, Settings};
use crate::common::error::Result;
use crate::common::fields::{FieldSet, Fields, Force, NO_FIELDS, adapt_force};
use crate::common::math::{Real, to_dvec};
use crate::common::obstacles::{ErasedGeometry, Geometry};
use crate::flight::engine::Engine;
use crate::flight::free::{Shot, ShotDef};
use glam::DVec3;

type OwnForce<'a, T, const D: usize> = &'a dyn Fn([T; D], [T; D], T) -> [T; D];

/// A shot, a target and one thing that is known about the launch: its [`speed`](Self::speed), its
/// [`angle`](Self::angle), the flight's [`time`](Self::time), its [`apex`](Self::apex), or that it
/// has the [`least_speed`](Self::least_speed). The last of these to be called counts.
///
/// ```
/// use bolas::{Engine, Shot};
/// let engine = Engine::named("rapier")?;
/// let shell = Shot::at([0.0, 1.0]).damping(0.1);
/// let answer = shell.aim_at([20.0, 0.0]).speed(18.0).solve(&engine)?;
/// let [low, high] = answer.solutions() else { panic!("out of range") };
/// assert!(low.time < high.time);
/// let dots = low.launch(&shell).flight(&engine)?.dots_by_step(6);
/// # Ok::<(), bolas::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Aim<'a, T, const D: usize> {
    shot: ShotDef,
    settings: Settings,
    fields: &'a FieldSet,
    target_path: Option<&'a dyn Fn(T) -> [T; D]>,
    force: Option<OwnForce<'a, T, D>>,
    obstacles: Option<&'a dyn Geometry<D>>,
}

impl<T, const D: usize> std::fmt::Debug for Aim<'_, T, D> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut out = out.debug_struct("Aim");
        out.field("shot", &self.shot).field("settings", &self.settings).finish_non_exhaustive()
    }
}

impl<T: Real, const D: usize> Shot<T, D> {
    /// Starts an aim that brings this shot's centre to the point `to`. Its velocity plays no part.
    pub fn aim_at<'a>(&self, to: impl Into<[T; D]>) -> Aim<'a, T, D> {
        Aim {
            shot: self.velocity([T::from_f64(0.0); D]).def,
            settings: Settings::new(to_dvec(to)),
            fields: &NO_FIELDS,
            target_path: None,
            force: None,
            obstacles: None,
        }
    }
}

impl<'a, T: Real, const D: usize> Aim<'a, T, D> {
    fn by(mut self, mode: Mode) -> Self {
        self.settings.mode = Some(mode);
        self
    }

    /// Asks for every arc with this muzzle speed, in units/s.
    pub fn speed(self, speed: T) -> Self {
        self.by(Mode::Speed(speed.into()))
    }

    /// Asks for every launch at this elevation: radians above the level, from -π/2 to π/2.
    pub fn angle(self, elevation: T) -> Self {
        self.by(Mode::Angle(elevation.into()))
    }

    /// Asks for the launch that arrives after this many seconds.
    pub fn time(self, seconds: T) -> Self {
        self.by(Mode::Time(seconds.into()))
    }

    /// Asks for the launch that rises to this height above the shot's position, and hits there or
    /// on its way down.
    pub fn apex(self, height: T) -> Self {
        self.by(Mode::Apex(height.into()))
    }

    /// Asks for the slowest launch that hits.
    pub fn least_speed(self) -> Self {
        self.by(Mode::LeastSpeed)
    }

    /// The target's velocity at launch, in units/s. Default: at rest.
    pub fn target_velocity(mut self, velocity: impl Into<[T; D]>) -> Self {
        self.settings.target_velocity = to_dvec(velocity);
        self
    }

    /// The target's constant acceleration, in units/s². Default: none.
    pub fn target_acceleration(mut self, acceleration: impl Into<[T; D]>) -> Self {
        self.settings.target_acceleration = to_dvec(acceleration);
        self
    }

    /// Where the target is at each number of seconds after launch. It replaces the target's
    /// position, velocity and acceleration.
    pub fn target_path(mut self, path: &'a dyn Fn(T) -> [T; D]) -> Self {
        self.target_path = Some(path);
        self
    }

    /// The target's radius. A shot counts as a hit, for the margins, while its ball still touches
    /// the target, and nothing that it meets after touching blocks it. Default: a point, which is
    /// hit within the shot's radius or 1% of the distance, whichever is more. Solutions still aim
    /// at the centre.
    pub fn target_radius(mut self, radius: T) -> Self {
        self.settings.target_radius = Some(radius.into());
        self
    }

    /// The shooter's velocity, which is added to the muzzle's, in units/s. Default: at rest.
    pub fn shooter_velocity(mut self, velocity: impl Into<[T; D]>) -> Self {
        self.settings.shooter_velocity = to_dvec(velocity);
        self
    }

    /// Makes the shot's position a turret's pivot. The shot starts this far from it: along the
    /// barrel, above the barrel and, in 3D, along `barrel × up` (to the right, if the axes are
    /// right-handed). Default: at the pivot.
    pub fn muzzle_offset(mut self, offset: impl Into<[T; D]>) -> Self {
        self.settings.muzzle_offset = to_dvec(offset);
        self
    }

    /// The lowest and highest elevation that the turret can take, in radians. Default: any.
    pub fn elevation_limits(mut self, lowest: T, highest: T) -> Self {
        self.settings.elevation_limits = Some([lowest.into(), highest.into()]);
        self
    }

    /// The least and greatest muzzle speed, in units/s. Default: any.
    pub fn speed_limits(mut self, least: T, greatest: T) -> Self {
        self.settings.speed_limits = [least.into(), greatest.into()];
        self
    }

    /// The direction from which elevation and height are measured. Default: against gravity, or
    /// +y without any.
    pub fn up(mut self, direction: impl Into<[T; D]>) -> Self {
        self.settings.up = Some(to_dvec(direction));
        self
    }

    /// The longest flight to consider, in seconds. Default 30. Searches are quicker with less.
    pub fn max_time(mut self, seconds: T) -> Self {
        self.settings.max_time = Some(seconds.into());
        self
    }

    /// Planets, regions and wind. Default: none.
    pub fn fields(mut self, fields: &'a Fields<D>) -> Self {
        self.fields = &fields.set;
        self
    }

    /// Your own acceleration, from the shot's position, its velocity and the seconds since launch.
    pub fn force(mut self, force: OwnForce<'a, T, D>) -> Self {
        self.force = Some(force);
        self
    }

    /// What may block the shot, or bank it. Default: nothing.
    pub fn obstacles(mut self, obstacles: &'a dyn Geometry<D>) -> Self {
        self.obstacles = Some(obstacles);
        self
    }

    /// The most bounces allowed on the way, up to 16. Default 0. Any more makes the aim a search.
    pub fn bounces(mut self, most: usize) -> Self {
        self.settings.bounces = most;
        self
    }

    /// How many engine steps a search may fly in all. Default four million. With less it is
    /// quicker and coarser. Aims in closed form use none.
    pub fn budget(mut self, steps: usize) -> Self {
        self.settings.budget = steps;
        self
    }

    /// Starts from the launches that the answer already holds, as last frame's aim at a moving target
    /// left them. Default `false`.
    ///
    /// While one of them still leads to a solution, no new route is searched for. The margins are
    /// the estimates for open air, since flying them would cost many times the rest.
    pub fn warm_start(mut self, is_warm: bool) -> Self {
        self.settings.warm_start = is_warm;
        self
    }

    /// Finds the launches. Finding none is an ordinary [`Answer`], not an error.
    ///
    /// # Errors
    /// A setting that is out of range, or a closure's value that is not finite, is refused by name.
    pub fn solve(&self, engine: &Engine<D>) -> Result<Answer<T, D>> {
        let mut answer = Answer::new();
        self.solve_into(engine, &mut answer).map(|()| answer)
    }

    /// [`solve`](Self::solve), reusing an answer's memory. An aim in closed form then allocates
    /// nothing.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve). The answer is then empty.
    pub fn solve_into(&self, engine: &Engine<D>, answer: &mut Answer<T, D>) -> Result<()> {
        self.with_request(engine, None, |request| solve_request(request, answer))
    }

    /// [`solve_into`](Self::solve_into), spread over frames: flies about `steps` engine steps, and
    /// returns whether the answer is finished. If it is not, call again with the same answer.
    ///
    /// The finished answer is the one that `solve` gives. An unfinished aim keeps the shot and the
    /// numbers of its first call, but reads the engine, the obstacles, the fields and the closures
    /// in each. A call may run over by a few dozen flights.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve). The answer is then empty.
    pub fn advance(
        &self,
        engine: &Engine<D>,
        answer: &mut Answer<T, D>,
        steps: usize,
    ) -> Result<bool> {
        self.with_request(engine, Some(steps), |request| solve_request(request, answer))?;
        Ok(answer.progress.paused.is_none())
    }

    /// The farthest that the shot can land at its [`speed`](Self::speed), toward the target and at
    /// the target's height. Obstacles and the target's motion play no part. `None` if it cannot
    /// come down through that height.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), and if no speed was given.
    pub fn longest_range(&self, engine: &Engine<D>) -> Result<Option<Solution<T, D>>> {
        let mut longest = None;
        self.with_request(engine, None, |request| longest_range(request, &mut longest))?;
        Ok(longest)
    }

    /// Calls `work` with this aim, its closures and geometry adapted to the types used inside.
    #[inline]
    fn with_request(
        &self,
        engine: &Engine<D>,
        steps: Option<usize>,
        work: impl FnOnce(&Request<'_>) -> Result<()>,
    ) -> Result<()> {
        let force = self.force.map(adapt_force);
        let path = self.target_path.map(|path| move |time| to_dvec(path(T::from_f64(time))));
        work(&Request {
            engine: &engine.def,
            shot: &self.shot,
            settings: &self.settings,
            fields: self.fields,
            force: force.as_ref().map(|force| force as Force),
            target_path: path.as_ref().map(|path| path as &dyn Fn(f64) -> DVec3),
            obstacles: self.obstacles.as_ref().map(|geometry| geometry as &dyn ErasedGeometry),
            steps,
        })
    }
}
