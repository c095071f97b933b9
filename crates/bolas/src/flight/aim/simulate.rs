//! Flying a launch step by step, for the aims that have no closed form.

use super::launch::{Arrival, Candidate, Jacobian, Launch, Leg, Route};
use super::problem::Problem;
use super::settings::Mode;
use crate::common::math::from_dvec;
use crate::flight::engine::{Engine, State};
use crate::flight::free::Dynamics;
use glam::DVec3;

/// A flight that something stops is carried on for this many steps, so that a target on a surface
/// can be approached from both sides. Such a hit is checked for obstruction afterward.
const OVERRUN: f64 = 8.0;

/// A coarse flight that needs more strides than this is given up.
const MOST_STRIDES: usize = 256;

/// The model with which a launch is simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Model {
    /// The engine's own steps, ignoring everything solid.
    Free,
    /// The engine's own steps and bounces.
    Bouncing,
    /// A few long steps of continuous motion. It is cheap, and accurate to a percent or two.
    Coarse,
}

impl Model {
    /// The model that found a hit.
    pub(super) fn of(hit: &Candidate) -> Self {
        if hit.arrival.route.bounces > 0 { Self::Bouncing } else { Self::Free }
    }
}

impl Problem<'_> {
    /// Calls `visit` with each leg of up to `steps` steps while it returns true. A bouncing flight
    /// ends at one bounce too many. Returns the number of steps flown.
    #[inline]
    pub(super) fn follow(
        &self,
        model: Model,
        launch: &Launch,
        steps: usize,
        mut visit: impl FnMut(&Leg) -> bool,
    ) -> usize {
        let mut from = self.start(launch);
        if let (Model::Bouncing, Some(terrain)) = (model, self.terrain) {
            return self.worked(terrain.follow(from, steps, self.bounces, &mut visit).0);
        }
        for step in 0..steps {
            let time = step as f64 * self.dt;
            let to = self.dynamics.step(from, time);
            if !visit(&Leg { time, until: time + self.dt, from, to, route: Route::default() }) {
                return self.worked(step + 1);
            }
            from = to;
        }
        self.worked(steps)
    }

    /// The shot at the launch's time of arrival. `None` if it bounces too often, or the budget is
    /// spent.
    pub(super) fn arrive(&self, model: Model, launch: &Launch) -> Option<Arrival> {
        if model == Model::Coarse {
            return self.arrive_coarsely(launch);
        }
        let steps = (launch.time / self.dt) as usize + 1;
        if !self.spend(steps) {
            return None;
        }
        let by_apex = matches!(self.mode, Mode::Apex(_));
        if model == Model::Free && !by_apex {
            self.worked(steps);
            let (from, time) =
                (self.dynamics.after(self.start(launch), steps - 1), (steps - 1) as f64 * self.dt);
            let to = self.dynamics.step(from, time);
            let leg = Leg { time, until: time + self.dt, from, to, route: Route::default() };
            let (state, velocity) = self.along(&leg, launch.time);
            return Some(self.arrival(launch.time, state.position, velocity));
        }
        let (mut last, mut highest) = (None, f64::NEG_INFINITY);
        let nearly = launch.time - if model == Model::Free { self.dt } else { OVERRUN * self.dt };
        self.follow(model, launch, steps, |leg| {
            let goes_on = leg.until < launch.time;
            if by_apex && goes_on {
                highest = highest.max(self.top_of(leg.from, leg.to, leg.until - leg.time));
            }
            if leg.until >= nearly {
                last = Some(*leg);
            }
            goes_on
        });
        let leg = last?;
        let (state, velocity) = self.along(&leg, launch.time);
        highest = highest.max(self.top_of(leg.from, state, launch.time - leg.time));
        let arrival =
            Arrival { route: leg.route, ..self.arrival(launch.time, state.position, velocity) };
        Some(self.with_apex(arrival, highest))
    }

    /// Flies a launch to where it is nearest the target, or where something stops it.
    pub(super) fn nearest_approach(&self, launch: Launch) -> Candidate {
        let start = self.start(&launch);
        let mut best = (0.0, self.arrival(0.0, start.position, start.velocity));
        let by_time = matches!(self.mode, Mode::Time(_));
        self.follow(Model::Bouncing, &launch, self.max_steps(), |leg| {
            let gaps = self.gaps(leg);
            let (time, gap) = self.nearest_in(leg, gaps);
            let time = if by_time { leg.until } else { time }.min(self.max_time);
            if by_time || gap.length_squared() < best.1.error.length_squared() {
                let (state, velocity) = self.along(leg, time);
                best = (
                    time,
                    Arrival { route: leg.route, ..self.arrival(time, state.position, velocity) },
                );
            }
            let leaving = gaps[1].length_squared() > gaps[0].length_squared();
            by_time || self.bounces > 0 || !(leaving && self.has_fallen_past(leg.to, gaps[1]))
        });
        Candidate {
            launch: Launch { time: best.0, ..launch },
            arrival: best.1,
            jacobian: Jacobian::NONE,
        }
    }

    /// From the target to the shot, at both ends of a leg.
    #[inline]
    pub(super) fn gaps(&self, leg: &Leg) -> [DVec3; 2] {
        [leg.from.position - self.target(leg.time), leg.to.position - self.target(leg.until)]
    }

    /// The state at `time` within a leg, and the rate at which its position changes there.
    pub(super) fn along(&self, leg: &Leg, time: f64) -> (State, DVec3) {
        if self.dynamics.stepper.is_continuous() {
            let state = self.dynamics.integrate(leg.from, leg.time, time - leg.time);
            return (state, state.velocity);
        }
        let lasts = leg.until - leg.time;
        (
            leg.from.lerp(leg.to, (time - leg.time) / lasts),
            (leg.to.position - leg.from.position) / lasts,
        )
    }

    fn arrive_coarsely(&self, launch: &Launch) -> Option<Arrival> {
        let Dynamics { stepper, drag, fields, .. } = *self.dynamics;
        let damping = -libm::log(stepper.map.vv.max(1e-9)) / self.dt;
        let ideal = Engine::<3>::ideal().gravity(from_dvec::<f64, 3>(stepper.gravity));
        let ideal = ideal.def.stepper(Some(damping), 0.0, 1.0).ok()?;
        let dynamics = Dynamics::new(&ideal, drag, fields, None);
        let terminal_speed = (stepper.gravity.length() / drag).sqrt();
        // A stepped engine differs from continuous motion by about as much as long strides do.
        let fineness = if stepper.is_continuous() { 0.3 } else { 1.2 };
        let (mut state, mut left, mut highest) = (self.start(launch), launch.time, f64::MIN);
        for strides in 1..=MOST_STRIDES {
            // A stride is a fraction of the time in which the air changes the velocity.
            let airspeed = (state.velocity - fields.wind).length().max(terminal_speed);
            let lasts =
                (fineness / (damping + 2.0 * drag * airspeed)).min(0.34 * launch.time).min(left);
            let next = dynamics.nystrom_step(state, 0.0, lasts, &dynamics.nystrom_maps(lasts));
            highest = highest.max(top_of_curve(self.up, state, next, lasts));
            (state, left) = (next, left - lasts);
            if left <= 0.0 {
                let arrival = self.arrival(launch.time, state.position, state.velocity);
                return self
                    .spend(self.worked(4 * strides))
                    .then(|| self.with_apex(arrival, highest));
            }
        }
        self.spend(self.worked(4 * MOST_STRIDES));
        None
    }

    /// The greatest height along `up` between two states.
    fn top_of(&self, from: State, to: State, lasts: f64) -> f64 {
        if self.dynamics.stepper.is_continuous() {
            return top_of_curve(self.up, from, to, lasts);
        }
        from.position.dot(self.up).max(to.position.dot(self.up))
    }

    fn with_apex(&self, mut arrival: Arrival, highest: f64) -> Arrival {
        if let Mode::Apex(height) = self.mode {
            arrival.error.w = highest - self.from.dot(self.up) - height;
        }
        arrival
    }

    /// When, in a leg, the shot is nearest the target, taking both to move in straight lines.
    /// `gaps` go from the target to the shot at the leg's ends. Returns the time and the gap then.
    #[inline]
    pub(super) fn nearest_in(&self, leg: &Leg, [start, end]: [DVec3; 2]) -> (f64, DVec3) {
        let change = end - start;
        let fraction =
            (-start.dot(change) / (change.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        (leg.time + fraction * (leg.until - leg.time), start + change * fraction)
    }

    /// Whether a shot that is leaving the target has fallen past it for good.
    #[inline]
    pub(super) fn has_fallen_past(&self, state: State, gap: DVec3) -> bool {
        let gravity = self.dynamics.stepper.gravity;
        gap.dot(gravity) > 0.0
            && state.velocity.dot(gravity) > 0.0
            && self.target_velocity.dot(gravity) <= 0.0
            && self.target_is_steady()
            && self.has_uniform_forces()
            && self.dynamics.fields.wind.dot(gravity) >= 0.0
    }

    /// Whether a hit is numerical noise, because the steps are too long for the forces: drag throws
    /// the shot back faster than it came, or it grazes a planet's centre. It then crosses the
    /// target only by chance, and the real engine's rounding would send it elsewhere.
    #[inline]
    pub(super) fn is_noise(&self, found @ Candidate { launch, .. }: &Candidate) -> bool {
        let Dynamics { stepper, drag, fields, .. } = *self.dynamics;
        let mut noise =
            drag * launch.speed.min(stepper.max_speed) * self.dt > 2.0 && !stepper.is_continuous();
        if !noise && !fields.planets.is_empty() {
            self.follow(Model::of(found), launch, (launch.time / self.dt) as usize, |leg| {
                noise = self.grazes_a_centre(leg.to.position);
                !noise
            });
        }
        noise
    }

    #[inline]
    pub(super) fn grazes_a_centre(&self, point: DVec3) -> bool {
        self.dynamics.fields.planets.iter().any(|planet| planet.is_too_near(point, self.dt))
    }

    /// Whether drag and a steady wind are all that bend the shot, and the target keeps its velocity.
    pub(super) fn has_smooth_air(&self) -> bool {
        let has_corners = self.dynamics.drag == 0.0 || self.dynamics.stepper.deceleration > 0.0;
        self.has_uniform_forces() && self.target_is_steady() && !has_corners
    }

    /// Whether a speed is well above those of the target, the shooter and the wind together.
    pub(super) fn outruns_drift(&self, speed: f64) -> bool {
        let drift = self.target_velocity.length() + self.shooter_velocity.length();
        drift + self.dynamics.fields.wind.length() < 0.5 * speed
    }

    /// Whether the forces are the same everywhere.
    #[inline]
    pub(super) fn has_uniform_forces(&self) -> bool {
        self.dynamics.fields.is_empty() && self.dynamics.own_force.is_none()
    }
}

/// The top of a smooth path, taking its climb to change evenly between two states.
fn top_of_curve(up: DVec3, from: State, to: State, lasts: f64) -> f64 {
    let [low, high] = [from, to].map(|state| state.position.dot(up));
    let [before, after] = [from, to].map(|state| state.velocity.dot(up));
    if before > 0.0 && after < 0.0 {
        // From whichever end is nearer the top, so that the result is continuous.
        let fraction = before / (before - after);
        let [forward, back] =
            [low + 0.5 * before * fraction * lasts, high - 0.5 * after * (1.0 - fraction) * lasts];
        return forward + (back - forward) * fraction;
    }
    low.max(high)
}
