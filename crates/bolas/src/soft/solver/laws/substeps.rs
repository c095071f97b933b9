//! Sub-step control: how finely a step is divided, how a sub-step weighs its history, and when a
//! solve has converged.
//!
//! Every rule reads one rope or one island alone, so nothing else in the world changes its result.

use crate::soft::model::{RawRope, RopeState, Stepping};
use glam::DVec3;

/// A solve has converged only if no segment is off its length by more than this fraction.
pub(crate) const WORST_STRAIN: f32 = 8e-4;
/// The segments must also be off by no more than this fraction on average.
pub(crate) const MEAN_STRAIN: f32 = 5e-5;
const MAX_PASSES: u32 = 24;

/// A sub-step whose lengths took this many passes held a shock, such as a rope snapping taut.
/// Carrying that history forward would add energy, so the next sub-step is first-order.
pub(crate) const SHOCK_PASSES: u32 = 3;

/// A compressed stick's geometric stiffness is negative. Newton's method settles on a buckled shape
/// if it is given this multiple of the magnitude instead.
pub(crate) const COMPRESSION_STIFFENING: f32 = 2.0;

const MAX_SUBSTEPS: u8 = 16;
/// A solve that takes more passes than this is near to failing, and one that fails can add energy or
/// cut through a peg. It gets more sub-steps, but no more than these: it may have no solution.
const STRUGGLE_PASSES: u16 = 10;
const STRUGGLE_SUBSTEPS: u8 = 6;
/// Radians that a segment may turn in one sub-step.
const TURN_PER_SUBSTEP: f32 = 0.5;
/// Below this many radians in a step, one sub-step loses no visible energy.
pub(crate) const CALM_TURN: f32 = 0.03;
/// The same for a light rope with a pose or with friction, which loses more energy to those.
pub(crate) const DAMPED_CALM_TURN: f32 = 0.3;
/// The fraction of its energy that a whirling rope with no damping may lose in a second.
const WHIRLING_LOSS: f32 = 0.004;
/// Below this many radians a second, the usual sub-steps lose less than that.
const SLOWEST_WHIRL: f32 = 8.0;

/// One rope's or island's division of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SubstepControl {
    pub(crate) substeps: u8,
    /// The length of a sub-step.
    pub(crate) h: f32,
    /// The length of the last sub-step, or 0 after a shock.
    last: f32,
    /// Whether every sub-step is first-order, which damps fast ringing.
    pub(crate) is_first_order: bool,
    /// The most passes in the whole step.
    budget: u16,
}

impl SubstepControl {
    #[inline]
    pub(crate) fn whole(dt: f32) -> Self {
        Self { substeps: 1, h: dt, last: 0.0, is_first_order: true, budget: u16::MAX }
    }

    /// `rate` is the fastest that any segment turns, in radians a second.
    /// One sub-step is enough if that is less than `calm_turn` in a step.
    #[inline]
    pub(crate) fn new(
        stepping: &Stepping,
        rate: f32,
        calm_turn: f32,
        dt: f32,
        budget: u16,
    ) -> Self {
        let turn = rate * dt;
        let wanted =
            if turn < calm_turn { 1 } else { ((turn / TURN_PER_SUBSTEP).ceil() as u8).max(2) };
        // The second-order formula is unstable if sub-steps lengthen quickly.
        let before = stepping.substeps.min(MAX_SUBSTEPS);
        let least = if before > 2 { (2 * before).div_ceil(3) } else { 1 };
        let substeps = wanted.clamp(least, MAX_SUBSTEPS).min(budget.try_into().unwrap_or(u8::MAX));
        let h = dt / f32::from(substeps);
        Self {
            substeps,
            h,
            last: if h < 2.2 * stepping.substep { stepping.substep } else { 0.0 },
            is_first_order: false,
            budget,
        }
    }

    /// The division for two ropes that must keep in step.
    pub(crate) fn shared_with(self, other: Self) -> Self {
        let (budget, dt) = (self.budget.min(other.budget), self.h * f32::from(self.substeps));
        let finer = if other.substeps > self.substeps { other } else { self };
        let substeps = finer.substeps.min(budget.try_into().unwrap_or(u8::MAX));
        let h = if substeps == finer.substeps { finer.h } else { dt / f32::from(substeps) };
        let last = if self.last == other.last && h < 2.2 * self.last { self.last } else { 0.0 };
        Self {
            substeps,
            h,
            last,
            is_first_order: self.is_first_order || other.is_first_order,
            budget,
        }
    }

    /// The implicit part `b` of the sub-step, in the backward differentiation formula
    /// `x' = x + (h - b) mean_velocity + b v'` and `v' = v + (h - b) acceleration + b a'`. It is
    /// `h` for backward Euler, and `2h/3` for BDF2 with equal sub-steps.
    #[inline]
    pub(crate) fn implicit_part(&self) -> f32 {
        if self.is_first_order || self.last == 0.0 {
            return self.h;
        }
        self.h * (self.last + self.h) / (self.last + 2.0 * self.h)
    }

    /// With no history, the tension that a solve starts from is a poor guess too. Lengths converge
    /// before forces do, so such a sub-step takes more passes than its lengths ask for.
    #[inline]
    pub(crate) fn least_passes(&self) -> u32 {
        if self.last == 0.0 && !self.is_first_order { 3 } else { 1 }
    }

    /// The most passes for a sub-step: its share of what the earlier ones have left of the budget.
    #[inline]
    pub(crate) fn max_passes(&self, taken: u16, substep: u8) -> u32 {
        if self.budget == u16::MAX {
            return MAX_PASSES;
        }
        u32::from((self.budget - taken) / u16::from(self.substeps - substep)).min(MAX_PASSES)
    }

    #[inline]
    pub(crate) fn finish_substep(&mut self, shocked: bool) {
        self.last = if shocked { 0.0 } else { self.h };
    }

    #[inline]
    pub(crate) fn remember(&self, stepping: &mut Stepping, passes: u16) {
        let has_struggled = passes > STRUGGLE_PASSES * u16::from(self.substeps);
        // The next step takes at least two thirds of the count that is remembered.
        let substeps = if has_struggled { self.finer() * 3 / 2 } else { 0 };
        (stepping.substep, stepping.substeps) = (self.last, substeps.max(self.substeps));
    }

    #[inline]
    fn finer(&self) -> u8 {
        (2 * self.substeps).min(STRUGGLE_SUBSTEPS)
    }

    /// The division with which to take the step again, if a sub-step of this one did not converge.
    pub(crate) fn retried(&self) -> Option<Self> {
        let (substeps, dt) = (STRUGGLE_SUBSTEPS, self.h * f32::from(self.substeps));
        let finer = Self { substeps, h: dt / f32::from(substeps), last: 0.0, ..*self };
        (self.budget == u16::MAX && 2 * self.substeps <= substeps).then_some(finer)
    }

    /// The fractions of the step at which a sub-step starts and ends.
    pub(crate) fn fractions(&self, substep: u8) -> [f64; 2] {
        [substep, substep + 1].map(|count| f64::from(count) / f64::from(self.substeps))
    }
}

/// The turn in a step below which one sub-step does for a light rope. Its fastest segment then loses
/// energy at the rate `turn⁴ / dt`, which is a quarter of what `damping` takes.
#[inline]
pub(crate) fn calm_turn(damping: f32, dt: f32) -> f32 {
    (0.5 * damping * dt).sqrt().sqrt().clamp(CALM_TURN, DAMPED_CALM_TURN)
}

/// Whether a rope that cannot stretch is pulled straight between two pins. Second-order sub-steps
/// would leave it vibrating.
pub(crate) fn is_taut(rope: &RopeState) -> bool {
    let (mut pin, mut rest) = (None, 0.0);
    let rests = rope.segments().iter().map(|segment| f64::from(segment.rest)).chain([0.0]);
    for (index, (node, next_rest)) in rope.nodes().iter().zip(rests).enumerate() {
        if node.is_pinned() {
            let is_straight = |(at, place): (usize, DVec3)| {
                index > at + 1 && place.distance(node.exact()) > rest * (1.0 - 2e-4)
            };
            if rope.properties.compliance == 0.0 && pin.is_some_and(is_straight) {
                return true;
            }
            (pin, rest) = (Some((index, node.exact())), 0.0);
        }
        rest += next_rest;
    }
    false
}

/// The rate at which a rope that whirls as a whole must be stepped, to lose less energy than its own
/// damping takes. At the angular speed `ω`, BDF2 loses the fraction `ω (ω h)³` in a second, or a little less.
#[inline]
pub(crate) fn whirling_rate(rope: &RopeState) -> f32 {
    let (first, last) = (&rope.nodes()[0], &rope.nodes()[rope.segment_count()]);
    let length = rope.properties.mean_length * rope.segment_count() as f32;
    if (last.velocity - first.velocity).length_squared() < (SLOWEST_WHIRL * length).powi(2)
        || rope.mount.is_some() && rope.weight(rope.segment_count()) == 0.0
    {
        return 0.0;
    }
    let span = last.position - first.position;
    let spin = span.cross(last.velocity - first.velocity).length()
        / span.length_squared().max(length * length);
    TURN_PER_SUBSTEP * spin * libm::cbrtf(spin / (WHIRLING_LOSS + rope.material.damping))
}

/// The rate at which no rope passes another by more than a segment in a sub-step.
pub(crate) fn crossing_rate(rope: &RopeState) -> f32 {
    rope.stepping.speed / (2.0 * rope.properties.mean_length)
}
