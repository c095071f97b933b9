//! Sub-step control for the line solver.
//!
//! Strain and mass scaling both fall with the square of the sub-step count. The count rises at once
//! when either is too large. It falls slowly and only with room to spare, so that a cloth at rest
//! keeps one count.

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
/// Sub-steps are added until the stiffness ratio, `w λ / length`, is at most this in a line that
/// hangs at rest.
const HANGING_STIFFNESS_RATIO: f32 = 0.35;
/// Sub-steps are added until [`Forecast::bending`], per sub-step, is at most this.
const BENDING: f32 = 0.06;
/// The count falls if this fraction of it would do.
const SLACK: f32 = 0.7;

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
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SubstepCount {
    pub(super) substeps: u8,
    /// How many times the soft forces are found.
    pub(super) intervals: u8,
    /// The sub-step count for the next step.
    pub(super) planned: u8,
    pub(super) is_finite: bool,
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
        let wanted =
            planned.max(least).max(4.0 * forecast.velocity_jump.sqrt()).max(forecast.passing);
        let substeps = clamp_substeps(wanted, forecast.has_triangles)
            .min(budget.try_into().unwrap_or(u8::MAX));
        let intervals = (bending.max(forecast.soft).ceil() as u8).clamp(1, substeps);
        Self { substeps, intervals, ..Self::default() }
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
        let needed = (count * excess.min(4.0).sqrt())
            .max(strain.turn.max(triangles.turn) / TURN_PER_SUBSTEP);
        let fewer = count - (count / 8.0).max(1.0);
        self.planned = clamp_substeps(
            if needed < SLACK * fewer { fewer } else { needed.max(count) },
            triangles.turn > 0.0,
        );
        self.is_finite = outcome.is_finite && (strain.mean + triangles.mean).is_finite();
    }
}
