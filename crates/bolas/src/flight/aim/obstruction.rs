//! Whether something solid stops a launch before it reaches the target.

use super::launch::Candidate;
use super::problem::Problem;
use super::terrain::Stop;

/// Engines begin a contact up to this far from the surface, in their own unit of length.
const SKIN: f64 = 0.012;

impl Problem<'_> {
    /// What stops a launch before it arrives, beyond the bounces that it is meant to make.
    #[inline]
    pub(super) fn obstruction(
        &self,
        Candidate { launch, arrival, .. }: &Candidate,
    ) -> Option<Stop> {
        let terrain = self.terrain?;
        // Some engines stop a ball at a surface in one step, and report the hit in the next.
        let steps = (launch.time / self.dt).ceil() as usize + 1;
        let (flown, stop) =
            terrain.follow(self.start(launch), steps, arrival.route.bounces, &mut |_| false);
        self.worked(flown);
        let stop = stop?;
        let stepper = self.dynamics.stepper;
        let skin = if stepper.is_continuous() { 0.0 } else { SKIN * stepper.length_unit };
        let depth = (stop.point - arrival.position).dot(stop.normal) + self.radius;
        let is_buried = depth > skin + 2.0 * self.tolerance(launch.time);
        let falls_short = (arrival.position - stop.position).dot(stop.incoming) > 0.0;
        let too_soon = stop.time < launch.time - self.dt
            || is_buried && (falls_short || stop.time < launch.time);
        let reach = self.target_radius.map(|radius| (radius + self.radius + skin) * (1.0 + 1e-6));
        let touches_it =
            reach.is_some_and(|reach| stop.position.distance(self.target(stop.time)) <= reach);
        (too_soon && !touches_it).then_some(stop)
    }

    /// Whether a hit is within the limits and has nothing in its way.
    pub(super) fn allows(&self, found: &Candidate) -> bool {
        self.is_within_limits(&found.launch) && self.obstruction(found).is_none()
    }
}
