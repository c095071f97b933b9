//! A shot and the resting ball that it strikes, simulated together.

use super::nearby::Nearby;
use super::outcome::Doubt;
use super::part::Part;
use super::prediction::Prediction;
use super::rules::{Pair, Side};
use super::setup::{Limits, Setup};
use super::simulation::Simulation;
use crate::common::error::Result;
use crate::common::math::{Real, to_dvec};
use crate::common::shape::Core;
use crate::flight::engine::State;
use glam::DVec3;

impl<const D: usize> Setup<'_, D> {
    /// If the first dynamic obstacle that a predicted shot hits is a resting ball like itself,
    /// predicts it again with that ball set free.
    pub(super) fn strike<T: Real>(
        &self,
        start: State,
        limits: &Limits,
        prediction: &mut Prediction<T, D>,
    ) -> Result<()> {
        let Some(part) = self.resting_ball(start, prediction) else { return Ok(()) };
        let Prediction { path, scratch, struck, has_struck } = prediction;
        let struck = struck.get_or_insert_default();
        let at_rest = State { position: part.motion.pose.origin, velocity: DVec3::ZERO };
        let mut balls = [
            Simulation::new(self, limits, start, path, scratch),
            Simulation::new(self, limits, at_rest, &mut struck.path, &mut struck.scratch),
        ];
        (balls[1].ball.spin, balls[1].twin.spin) = (DVec3::ZERO, DVec3::ZERO);
        for ball in &mut balls {
            ball.nearby.skip(part.key.struck);
            ball.expect_contacts();
        }
        self.play(&mut balls, &part, limits.steps);
        let played = balls[0].check().and(balls[1].check()).and_then(|()| self.dynamics.check());
        *has_struck = played.is_ok();
        played.inspect_err(|_| path.clear())
    }

    fn resting_ball<T: Real>(
        &self,
        start: State,
        prediction: &mut Prediction<T, D>,
    ) -> Option<Part> {
        let hit = *prediction.hits().iter().find(|hit| !hit.exact)?;
        let mut nearby = Nearby::new(self.environment(start), &mut prediction.scratch.cache);
        let (point, time) = (to_dvec(hit.point), hit.time.into());
        nearby.cover(point, point, 0.0, [time; 2]);
        let part = nearby.pieces_of(hit.struck).next()?;
        let is_alike = matches!(part.core, Core::Point)
            && (part.rounding - self.body.radius).abs() < 1e-5 * self.body.radius;
        let is_known = self.doubt.is_none()
            && self.rule.has_pairs::<D>(self.dynamics.stepper)
            && !nearby.has_sweeps();
        (is_known && is_alike && part.dynamic && part.motion.is_still()).then(|| part.clone())
    }

    fn play<T: Real>(&self, balls: &mut [Simulation<T, D>; 2], part: &Part, steps: usize) {
        let (mut pair, mut twins) = (Pair::new(part), Pair::new(part));
        let mut has_met_again = false;
        let touching = self.rule.margins()[0] * self.dynamics.stepper.length_unit;
        for step in 0..steps {
            let going = balls.each_ref().map(|ball| ball.goes_on(step));
            if !(going[0] || going[1] && pair.is_awake) {
                break;
            }
            let (befores, had_parted) = (
                balls.each_ref().map(|ball| ball.ball.state),
                pair.is_awake && pair.contact.is_none(),
            );
            if balls.iter().any(|ball| ball.has_twin) {
                self.step_both(balls, &mut twins, step, true);
            }
            let frees = self.step_both(balls, &mut pair, step, false);
            let is_touching =
                pair.contact.as_ref().is_some_and(|contact| contact.touching || contact.loaded);
            // The engine's history of two moving balls is not followed, so neither is a second meeting.
            has_met_again |= had_parted && pair.contact.is_some();
            // So the engine may find it in any step in which the gap is small enough.
            let may_touch = pair.contact.as_ref().is_some_and(|contact| contact.gap < touching);
            for (index, ball) in balls.iter_mut().enumerate().filter(|(index, _)| going[*index]) {
                if has_met_again && (is_touching || may_touch) {
                    ball.doubt(step, Doubt::DynamicObstacle);
                }
                if index == 1 && !pair.is_awake {
                    ball.wait(step);
                } else {
                    ball.record(
                        step,
                        befores[index],
                        frees[index].velocity - befores[index].velocity,
                    );
                }
            }
            // While either can still affect the other, neither is trusted for longer.
            let doubt = balls.iter().find_map(|ball| ball.path.doubt);
            if let Some((_, doubt)) = doubt.filter(|_| is_touching || !pair.is_awake) {
                balls.iter_mut().for_each(|ball| ball.doubt(step, doubt));
            }
        }
    }

    /// Moves the two balls, or their twins, through a step. Returns where free steps would end.
    fn step_both<T: Real>(
        &self,
        balls: &mut [Simulation<T, D>; 2],
        pair: &mut Pair,
        index: usize,
        is_twin: bool,
    ) -> [State; 2] {
        let time = index as f64 * self.dynamics.stepper.dt;
        let [a, b] =
            balls.each_mut().map(|Simulation { ball, twin, nearby, events, path, .. }| {
                let (ball, positions) = (if is_twin { twin } else { ball }, &path.positions);
                // A path that has ended is no longer recorded.
                let history = move |step: usize| to_dvec(positions[step.min(positions.len() - 1)]);
                events.clear();
                self.report_spin(ball, time);
                (self.dynamics.step(ball.state, time), history, ball, nearby, events)
            });
        let steps = [self.step(index, &a.1, a.0), self.step(index, &b.1, b.0)];
        let mut sides = [
            Side { step: &steps[0], ball: a.2, nearby: a.3, events: a.4 },
            Side { step: &steps[1], ball: b.2, nearby: b.3, events: b.4 },
        ];
        if !self.rule.step_pair(&mut sides, pair) {
            for Side { step, ball, nearby, events } in &mut sides[..1 + usize::from(pair.is_awake)]
            {
                self.report_spin(ball, time);
                self.advance(step, ball, false, nearby, events);
            }
        }
        [a.0, b.0]
    }
}
