//! Where a box or a capsule could first touch something, whichever way it has turned by then.

use super::environment::Environment;
use super::nearby::Nearby;
use super::outcome::Doubt;
use super::prediction::Prediction;
use super::setup::Setup;
use crate::common::error::Result;
use crate::common::math::{Real, to_dvec};
use crate::flight::engine::State;

impl<const D: usize> Setup<'_, D> {
    /// Ends trust before the first step in which the ball around the body is within the engine's
    /// contact distance of anything.
    pub(super) fn doubt_the_shape<T: Real>(&self, prediction: &mut Prediction<T, D>) -> Result<()> {
        let steps = (prediction.trusted_steps() + 1).min(prediction.positions().len() - 1);
        let Prediction { path, scratch, .. } = prediction;
        let state = |step: usize| State {
            position: to_dvec(path.positions[step]),
            velocity: to_dvec(path.velocities[step]),
        };
        let environment = self.environment(state(0));
        let radius = self.shot.outer_radius() + environment.touching;
        let mut nearby = Nearby::new(Environment { radius, ..environment }, &mut scratch.cache);
        let could_touch = |&step: &usize| {
            let (from, to) = (state(step).position, state(step + 1).position);
            let span = [step as f64 * path.dt, (step + 1) as f64 * path.dt];
            nearby.begin(false, from, span[0]);
            nearby.cover(from, to, 0.0, span);
            nearby.near(from, to, 0.0).any(|part| {
                part.gap::<D>(from, span[0]).distance <= 0.0
                    || part.first_touch([from, to], span).is_some()
            })
        };
        if let Some(step) = (0..steps).find(could_touch) {
            path.doubt(step, Doubt::BodyShape);
        }
        nearby.error.take().map_or(Ok(()), Err).inspect_err(|_| path.clear())
    }
}
