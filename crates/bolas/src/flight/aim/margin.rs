//! How much aiming error a solution tolerates.

use super::launch::{Candidate, Jacobian, Launch, pushed};
use super::problem::Problem;
use super::simulate::Model;

impl Problem<'_> {
    /// The errors in direction (radians) and in speed (a fraction) with which a launch still hits.
    #[inline]
    pub(super) fn margins(&self, found: &Candidate) -> [f64; 2] {
        let reach = self.hit_radius(found.launch.time);
        let estimate = self.estimated_margins(found, reach);
        if self.warm_start || self.terrain.is_none() && self.has_uniform_forces() {
            return estimate;
        }
        self.flown_margins(found, reach, estimate)
    }

    #[inline]
    fn hit_radius(&self, time: f64) -> f64 {
        match self.target_radius {
            Some(radius) => radius + self.radius,
            None => self.radius.max(0.01 * self.target(time).distance(self.from)),
        }
    }

    /// A linearised estimate. An error in the launch moves the arrival by the Jacobian times that
    /// error, and only the component across the path causes a miss.
    #[inline]
    fn estimated_margins(&self, found: &Candidate, reach: f64) -> [f64; 2] {
        let (closing, speed) = (found.arrival.closing, found.launch.speed);
        let inverse = 1.0 / (closing.length_squared() + 1e-200);
        let (turning, speeding, bend) = match found.jacobian {
            Jacobian::Diagonal { along, across } => {
                let lengthwise = found.launch.direction.dot(closing);
                let lengthwise = (lengthwise * lengthwise * inverse).min(1.0);
                let crosswise = if self.dimensions == 2 { lengthwise } else { 1.0 };
                let bend = across.abs() * speed;
                (bend * crosswise.sqrt(), along * speed * (1.0 - lengthwise).sqrt(), bend)
            }
            Jacobian::Measured(columns) => {
                let changes = columns.map(|change| change.truncate() * speed);
                let [faster, higher, aside] =
                    changes.map(|change| change - closing * (change.dot(closing) * inverse));
                // The larger eigenvalue, for the worst mix of the two turns.
                let [a, b, c] =
                    [higher.length_squared(), higher.dot(aside), aside.length_squared()];
                let worst = 0.5 * (a + c) + (0.25 * (a - c) * (a - c) + b * b).sqrt();
                (worst.sqrt(), faster.length(), changes[1].length())
            }
        };
        // turning x + bend x² = reach. At the edge of range the first term is zero.
        let angle = 2.0 * reach / (turning + (turning * turning + 4.0 * bend * reach).sqrt());
        [angle, reach / speeding].map(|margin| if reach > 0.0 { margin.min(1.0) } else { 0.0 })
    }

    /// Among obstacles and planets, the estimate is cut down until flights at its edges do hit.
    fn flown_margins(&self, found: &Candidate, reach: f64, [angle, speed]: [f64; 2]) -> [f64; 2] {
        let launch = &found.launch;
        let [_, above, side] = self.axes(launch.direction);
        let turns = [above, -above, side, -side];
        let turned = |angle: f64| {
            turns[..2 * (self.dimensions - 1)].iter().all(|axis| {
                let turned = pushed(launch, *axis * (launch.speed * libm::tan(angle)));
                self.passes_within(&Launch { speed: launch.speed, ..turned }, reach)
            })
        };
        let sped = |fraction: f64| {
            let speeds = [1.0 + fraction, 1.0 - fraction].map(|factor| factor * launch.speed);
            speeds.into_iter().all(|speed| self.passes_within(&Launch { speed, ..*launch }, reach))
        };
        [largest_passing(angle, &turned), largest_passing(speed, &sped)]
    }

    fn passes_within(&self, launch: &Launch, reach: f64) -> bool {
        let steps = ((1.5 * launch.time / self.dt) as usize + 2).min(self.max_steps() + 1);
        let mut passes = false;
        self.follow(Model::Bouncing, launch, steps, |leg| {
            passes = self.nearest_in(leg, self.gaps(leg)).1.length_squared() <= reach * reach;
            !passes
        });
        passes
    }
}

/// About the largest value up to `most` that passes, or 0 if even a thousandth of it fails.
fn largest_passing(most: f64, passes: &dyn Fn(f64) -> bool) -> f64 {
    let mut halvings = (0..10).map(|halvings| most / f64::from(1 << halvings));
    let Some(passing) = halvings.find(|value| passes(*value)) else { return 0.0 };
    let finer = |passing: f64, factor: &f64| {
        Some(passing * factor).filter(|v| passes(*v)).unwrap_or(passing)
    };
    if passing == most { most } else { [1.41, 1.19, 1.09].iter().fold(passing, finer) }
}
