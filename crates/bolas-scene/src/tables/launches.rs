//! Flies an aim's launches, to have their paths.

use super::shot::Body;
use super::top::Stage;
use crate::error::Result;
use crate::limits;
use crate::record::Launch;
use bolas::{Predictor, Solution};

pub(super) struct Flights<'a, const D: usize> {
    pub(super) body: &'a Body<D>,
    pub(super) stage: &'a Stage<D>,
    pub(super) points_left: &'a mut u64,
    /// The most steps of any so far.
    pub(super) longest: usize,
}

impl<const D: usize> Flights<'_, D> {
    /// The path is cut off at `end`, where the shot is after `seconds`.
    pub(super) fn launch(
        &mut self,
        predictor: Predictor<'_, f64, D>,
        solution: &Solution<f64, D>,
        seconds: f64,
        end: [f64; D],
    ) -> Result<Launch> {
        let steps = (seconds / self.body.engine.current_dt() - 1e-9).ceil().min(1e15) as u64;
        // One more for the target's path.
        let points = (steps + 1) * (limits::POINTS_PER_SHOT_STEP + 1);
        *self.points_left = self.points_left.checked_sub(points).ok_or_else(|| {
            let limit = limits::RECORDED_POINTS;
            let message = format!(
                "a flight of {steps} steps takes the run past the limit of {limit} recorded points"
            );
            self.body
                .origin
                .place_of("max_time")
                .fault(message)
                .help("lower `max_time`, or raise `dt`")
        })?;
        self.longest = self.longest.max(steps as usize);

        let mut path = self.body.fly(
            predictor.steps(steps as usize),
            &solution.launch(&self.body.shot),
            self.stage,
        )?;
        path.positions.replace_last(end);
        path.hits.retain(|hit| hit.time < seconds);
        path.duration = seconds;
        Ok(Launch {
            velocity: solution.velocity.into(),
            muzzle_velocity: solution.muzzle_velocity.into(),
            time: solution.time,
            miss: solution.miss,
            from: solution.from.into(),
            position: solution.position.into(),
            speed: solution.speed(),
            elevation: solution.elevation().to_degrees(),
            bounces: solution.bounces,
            angle_margin: solution.angle_margin.to_degrees(),
            speed_margin: solution.speed_margin,
            path,
        })
    }
}
