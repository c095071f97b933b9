//! A batch in memory: one row for each particle and the segment that starts at it.
//!
//! Masses are counted in segment masses. An impulse here is a force times the squared implicit part
//! of the sub-step, so its unit is a mass times a length, and that of a stiffness is a mass.

use crate::common::lanes::{LANES, Lanes, Lanes3, LanesSym, Wide, Wide3, WideSym, only, positive};
use crate::common::min_max::MinMax;
use crate::common::simd::Trickle;
use fearless_simd::prelude::*;
use glam::DVec3;

/// The most unknowns that a segment has: two across it, its extension, and its twist.
pub(super) const MAX_UNKNOWNS: usize = 4;

/// Which unknowns and terms a rope needs. Only ropes of one form are solved together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Form {
    /// Whether segments may change their length. They must if the rope is elastic, or if it has a
    /// pin beyond its first particle and so can be pulled too far.
    pub(super) extends: bool,
    pub(super) bends: bool,
    /// Whether it is a rod. Its segments have all the unknowns, even if they do not extend.
    pub(super) twists: bool,
}

/// The state of a row that lasts from one sub-step to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    /// The displacement since the step began.
    pub(super) moved: Lanes3,
    pub(super) velocity: Lanes3,
    pub(super) mean_velocity: Lanes3,
    pub(super) acceleration: Lanes3,
    /// It is 0 at a pin, and past the end of a rope.
    pub(super) mass: Lanes,
    /// The integral of the segment's tension over time.
    pub(super) load: Lanes,
    /// It is written back in one quad with the velocity.
    pub(super) radius: Lanes,
}

/// What a pass of the solve reads and writes. Displacements count from the sub-step's start.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    /// The segment at the sub-step's start.
    pub(super) span: Lanes3,
    /// The rest length and its reciprocal. Both are 0 where there is no segment.
    pub(super) rest: Lanes,
    pub(super) per_rest: Lanes,
    /// The displacement with no impulses, and the one that would end at rest.
    pub(super) free: Lanes3,
    pub(super) coast: Lanes3,
    /// The stiffness with which the particle is drawn toward `free`: its mass, with drag and the
    /// pose spring included.
    pub(super) inertia: Lanes,
    /// The current solution: the displacement, and the segment's tension in newtons.
    pub(super) shift: Lanes3,
    pub(super) tension: Lanes,
    /// Two directions across the segment, and the one along it, when the pass began.
    pub(super) axes: [Lanes3; 3],
    /// The segment's own stiffness across and along itself, and its impulse on each axis.
    pub(super) stiffness: [Lanes; 2],
    pub(super) impulse: [Lanes; MAX_UNKNOWNS],
}

/// What elimination leaves of a row for back substitution. `sweep.rs` has the equations.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Factor {
    pub(super) pull: Lanes,
    pub(super) pull_by_shift: Lanes3,
    pub(super) unknowns: [FactorRow; MAX_UNKNOWNS],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FactorRow {
    /// In a rod, back substitution leaves the unknown here.
    pub(super) value: Lanes,
    pub(super) by_shift: Lanes3,
    pub(super) lower: [Lanes; MAX_UNKNOWNS - 1],
}

/// The terms of a row in a rope that resists bending.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Joint {
    /// The reciprocal of the length of rope that the joint at this row's particle stands for, or 0 if
    /// there is none.
    pub(super) per_length: Lanes,
    /// In a rod, the lower triangle of the segment's further stiffness.
    pub(super) stiffness: [[Lanes; MAX_UNKNOWNS]; MAX_UNKNOWNS],
    /// How each of this segment's unknowns is drawn along by each of the last segment's.
    pub(super) coupling: [[Lanes; MAX_UNKNOWNS]; MAX_UNKNOWNS],
    pub(super) pull_by_unknown: [Lanes; MAX_UNKNOWNS],
}

/// A value for only some of the rows.
#[derive(Clone, Debug, Default)]
pub(super) struct Sparse<T> {
    values: Vec<T>,
    is_used: Vec<bool>,
}

impl<T: Clone + Default> Sparse<T> {
    #[inline(always)]
    fn clear(&mut self, rows: usize) {
        grow(&mut self.is_used, rows);
        self.is_used[..rows].fill(false);
    }

    #[inline(always)]
    pub(super) fn get(&self, row: usize) -> Option<&T> {
        if self.is_used[row] { Some(&self.values[row]) } else { None }
    }

    /// A row's value, and whether it had one. If not, the caller must set it.
    #[inline(always)]
    fn entry(&mut self, row: usize) -> (&mut T, bool) {
        grow(&mut self.values, self.is_used.len());
        (&mut self.values[row], std::mem::replace(&mut self.is_used[row], true))
    }
}

/// The terms that contacts and pins add to the rows.
#[derive(Clone, Debug, Default)]
pub(super) struct Terms {
    /// The stiffness and the impulse on a particle.
    pub(super) particles: Sparse<(LanesSym, Lanes3)>,
    /// The stiffness of a segment, in its own axes.
    pub(super) segments: Sparse<LanesSym>,
}

impl Terms {
    #[inline(always)]
    pub(super) fn clear(&mut self, rows: usize) {
        self.particles.clear(rows);
        self.segments.clear(rows);
    }

    #[inline(always)]
    pub(super) fn add_to_particle<S: Simd>(
        &mut self,
        row: usize,
        stiffness: WideSym<S>,
        impulse: Wide3<S>,
    ) {
        let (own, was_used) = self.particles.entry(row);
        if was_used {
            own.0.add(stiffness);
            own.1.add(impulse);
        } else {
            own.0.set(stiffness);
            own.1.set(impulse);
        }
    }

    #[inline(always)]
    pub(super) fn add_to_segment<S: Simd>(&mut self, row: usize, stiffness: WideSym<S>) {
        match self.segments.entry(row) {
            (own, true) => own.add(stiffness),
            (own, false) => own.set(stiffness),
        }
    }
}

/// Makes working memory long enough. It never shrinks, so that a short rope between two long ones
/// costs nothing.
#[inline(always)]
pub(super) fn grow<T: Clone + Default>(list: &mut Vec<T>, count: usize) {
    #[cold]
    fn resize<T: Clone + Default>(list: &mut Vec<T>, count: usize) {
        list.resize(count, T::default());
    }
    if list.len() < count {
        resize(list, count);
    }
}

/// A row in which some lane has a pin.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PinRow {
    pub(super) row: usize,
    /// The particle's mass, or 0 in a lane with no pin here.
    pub(super) mass: Lanes,
    pub(super) velocity: Lanes3,
    /// The stiffness that holds it in this pass.
    pub(super) stiffness: Lanes,
    /// The rope's force on the pin, and its integral over time with the weight.
    pub(super) force: Lanes3,
    pub(super) force_sum: Lanes3,
}

/// Each lane's constants for a step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Constants {
    /// The x, y and z of the first particle. Other positions count from there.
    pub(super) origins: [[f64; LANES]; 3],
    pub(super) segment_count: Lanes,
    pub(super) pin_count: Lanes,
    /// The usual segment's length and mass.
    pub(super) size: Lanes,
    pub(super) unit: Lanes,
    /// The mass of the particles that can move.
    pub(super) total_mass: Lanes,
    pub(super) radius: Lanes,
    pub(super) compliance: Lanes,
    pub(super) viscosity: Lanes,
    pub(super) rigidity: Lanes,
    pub(super) damping: Lanes,
    pub(super) drag: Lanes,
    /// The speed of the fastest particle after the last step.
    pub(super) speed: Lanes,
}

/// Each lane's constants for a sub-step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Settings {
    pub(super) h: Lanes,
    pub(super) implicit: Lanes,
    /// The fractions of the step at which the sub-step starts and ends.
    pub(super) fractions: [Lanes; 2],
    pub(super) impulse_per_newton: Lanes,
    pub(super) newtons: Lanes,
    /// The viscous impulse between neighbours for each unit of strain.
    pub(super) viscosity: Lanes,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Batch {
    /// The number of particles in the longest rope. The lists may be longer.
    pub(super) count: usize,
    pub(super) form: Form,
    pub(super) constants: Constants,
    pub(super) settings: Settings,
    pub(super) rows: Vec<Row>,
    pub(super) states: Vec<State>,
    pub(super) factors: Vec<Factor>,
    /// Each particle's position when the step began. It is valid only if anything needs it.
    pub(super) places: Vec<Lanes3>,
    /// This is valid only if the form bends.
    pub(super) joints: Vec<Joint>,
    pub(super) terms: Terms,
    /// The last comes first.
    pub(super) pins: Vec<PinRow>,
    /// The next batch's particles, which the sweeps prefetch as they go.
    pub(super) next_nodes: Trickle,
}

impl Batch {
    /// A particle's position when the sub-step began.
    #[inline(always)]
    pub(super) fn place<S: Simd>(&self, simd: S, row: usize) -> Wide3<S> {
        self.places[row].get(simd) + self.states[row].moved.get(simd)
    }
}

impl Constants {
    #[inline(always)]
    pub(super) fn origin(&self, lane: usize) -> DVec3 {
        DVec3::new(self.origins[0][lane], self.origins[1][lane], self.origins[2][lane])
    }

    /// About 1 for a rope with no weights, and near 0 for one under a heavy load.
    #[inline(always)]
    pub(super) fn lightness<S: Simd>(&self, simd: S) -> Wide<S> {
        (self.segment_count.get(simd) / self.total_mass.get(simd)).at_most(Wide::splat(simd, 1.0))
    }
}

impl Batch {
    /// The stiffness with which either segment at a particle resists turning, at most.
    #[inline(always)]
    pub(super) fn stiffness_across<S: Simd>(&self, simd: S, row: usize) -> Wide<S> {
        let [before, after] = [row.max(1) - 1, row.min(self.count - 2)];
        self.turning_stiffness(simd, before).at_least(self.turning_stiffness(simd, after))
    }

    #[inline(always)]
    fn turning_stiffness<S: Simd>(&self, simd: S, row: usize) -> Wide<S> {
        let mut own = self.rows[row].stiffness[0].get(simd);
        if self.form.twists {
            own += self.joints[row].stiffness[0][0].get(simd);
        }
        only(positive(self.rows[row].rest.get(simd)), own)
    }
}
