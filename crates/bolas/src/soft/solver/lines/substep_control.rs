//! Sub-step control for the line solver.
//!
//! Strain and mass scaling both fall with the square of the sub-step count. The count rises at once
//! when either is too large. It falls slowly and only with room to spare, so that a cloth at rest
//! keeps one count. A skirt among moving limbs has no rest to keep. Its count rises ahead of their
//! blows, and falls quickly after them.

use super::integrate::Outcome;
use super::plan::Plan;
use super::stretch::Strain;

const MIN_SUBSTEPS: f32 = 4.0;
/// A mesh of triangles may take twice as many, since each of its sub-steps costs less.
const MAX_SUBSTEPS: f32 = 48.0;

/// The strain that straight lines are held to, on average and at worst.
const MEAN_STRAIN: f32 = 6e-4;
const WORST_STRAIN: f32 = 0.04;
/// Lines that are not straight cannot do as well, so they are allowed this much more strain for
/// each unit of `mean_turn`.
const STRAIN_PER_TURN: f32 = 0.03;
/// The stretch that the edges of triangles are held to, on average and at worst.
const TRIANGLE_MEAN_STRAIN: f32 = 0.0023;
const TRIANGLE_WORST_STRAIN: f32 = 0.3;
/// The fraction of the particles whose mass may be scaled.
const MAX_SCALED_FRACTION: f32 = 0.08;
/// Radians that an edge may turn in one sub-step.
const TURN_PER_SUBSTEP: f32 = 0.25;
/// A cloth is nearly still if no edge turns by this many radians in a step.
const STILL_TURN: f32 = 0.02;
/// Sub-steps are added until the stiffness ratio, `w λ / length`, is at most this in a line that
/// hangs at rest.
const HANGING_STIFFNESS_RATIO: f32 = 0.35;
/// Sub-steps are added until [`Forecast::bending`], per sub-step, is at most this.
const BENDING: f32 = 0.06;
/// The count falls if this fraction of it would do.
const SLACK: f32 = 0.7;
/// A skirt is jostled once limbs pass it by this many edge lengths in a step. It then gets a
/// number of sub-steps for each, and the last two stand in for `TURN_PER_SUBSTEP` and `SLACK`.
const JOSTLING: f32 = 0.25;
const SUBSTEPS_PER_JOSTLE: f32 = 5.0;
const JOSTLED_TURN: f32 = 0.4;
const JOSTLED_SLACK: f32 = 0.85;

/// What is known of a step before it is taken.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forecast {
    /// The sub-step count that the last step planned for this one.
    pub(super) planned: u8,
    /// The fall from rest in one step, in edge lengths, times the edges in a line.
    pub(super) hanging: f32,
    /// The square of the phase, in radians, through which a hinge with a side particle would
    /// oscillate in the step.
    pub(super) bending: f32,
    /// Whether any edge is solved by itself, which takes shorter sub-steps than a line does.
    pub(super) has_triangles: bool,
    /// How many times the soft forces must be found in the step, apart from bending.
    pub(super) soft: f32,
    /// How far a change of velocity will carry a particle, in edge lengths.
    pub(super) velocity_jump: f32,
    /// How many edge lengths an obstacle, or the cloth itself, will pass by.
    pub(super) passing: f32,
    /// The same for the obstacles alone, if it is a skirt or a sleeve. Those cannot give way to a
    /// limb, as a cape does.
    pub(super) jostling: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SubstepCount {
    pub(super) substeps: u8,
    /// How many times the soft forces are found.
    pub(super) intervals: u8,
    /// The sub-step count for the next step.
    pub(super) planned: u8,
    pub(super) is_finite: bool,
    is_jostled: bool,
}

fn clamp_substeps(substeps: f32, has_triangles: bool) -> u8 {
    substeps.ceil().clamp(MIN_SUBSTEPS, MAX_SUBSTEPS * if has_triangles { 2.0 } else { 1.0 }) as u8
}

impl SubstepCount {
    pub(super) fn new(forecast: &Forecast, budget: u16) -> Self {
        let bending = (forecast.bending / BENDING).sqrt();
        let least = (forecast.hanging / HANGING_STIFFNESS_RATIO).sqrt().max(bending);
        // With no plan from an earlier step, the count is a multiple of the estimate.
        let planned = if forecast.planned == 0 {
            least * if forecast.has_triangles { 7.5 } else { 2.0 }
        } else {
            forecast.planned.into()
        };
        let wanted = planned
            .max(least)
            .max(4.0 * forecast.velocity_jump.sqrt())
            .max(forecast.passing)
            .max(forecast.jostling * SUBSTEPS_PER_JOSTLE);
        let substeps = clamp_substeps(wanted, forecast.has_triangles)
            .min(budget.try_into().unwrap_or(u8::MAX));
        let intervals = (bending.max(forecast.soft).ceil() as u8).clamp(1, substeps);
        Self {
            substeps,
            intervals,
            is_jostled: forecast.jostling > JOSTLING && !forecast.has_triangles,
            ..Self::default()
        }
    }

    /// The least count that the next step may have.
    fn fewer(&self) -> f32 {
        let count = f32::from(self.substeps);
        count - (count * if self.is_jostled { 0.25 } else { 0.125 }).max(1.0)
    }

    /// The count falls only if sub-steps this many times as long would bear the load. Each change
    /// of the count rocks a still cloth, which eases the load for a moment, so that looks further.
    pub(super) fn foresight(&self, strain: &Strain) -> f32 {
        if strain.turn < STILL_TURN { 1.5 } else { f32::from(self.substeps) / self.fewer() }
    }

    pub(super) fn plan_next(
        &mut self,
        plan: &Plan,
        [strain, triangles]: [&Strain; 2],
        outcome: &Outcome,
    ) {
        let allowed = MEAN_STRAIN + STRAIN_PER_TURN * plan.lines.mean_turn;
        // The stretch of triangles lags behind their load, so it gets a stronger answer.
        let lagging = triangles.mean / TRIANGLE_MEAN_STRAIN;
        let excess = (strain.mean / allowed)
            .max(strain.worst / WORST_STRAIN)
            .max(lagging * lagging.max(1.0))
            .max(triangles.worst / TRIANGLE_WORST_STRAIN)
            .max(outcome.scaled_fraction / MAX_SCALED_FRACTION);
        let count = f32::from(self.substeps);
        let turn = if self.is_jostled { JOSTLED_TURN } else { TURN_PER_SUBSTEP };
        let needed = (count * excess.min(4.0).sqrt()).max(strain.turn.max(triangles.turn) / turn);
        let fewer = self.fewer();
        let kept = match self.is_jostled {
            // A count that fell only to rise again would keep a loaded cloth shaking.
            _ if outcome.loaded_fraction > MAX_SCALED_FRACTION => count,
            true => (needed / JOSTLED_SLACK).clamp(fewer, count),
            false if needed < SLACK * fewer => fewer,
            false => count,
        };
        self.planned = clamp_substeps(needed.max(kept), triangles.turn > 0.0);
        self.is_finite = outcome.is_finite && (strain.mean + triangles.mean).is_finite();
    }
}
