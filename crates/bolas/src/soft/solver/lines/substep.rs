//! The sub-step that an island is taking.

use crate::soft::model::Environment;

/// One sub-step, or the interval for which soft forces are held.
#[derive(Clone, Copy)]
pub(super) struct Substep<'a> {
    pub(super) environment: &'a Environment<'a>,
    pub(super) h: f32,
    /// The fractions of the step at which the sub-step starts and ends.
    pub(super) fractions: [f32; 2],
    /// An impulse is a force times `h²`, in the island's unit of mass.
    pub(super) impulse_per_newton: f32,
    /// What its impulses count for among those of the step. It is 1 for a sub-step, and less for an
    /// interval of the soft forces.
    pub(super) share: f32,
}

impl<'a> Substep<'a> {
    /// One of `count` equal parts of the step, where masses are counted in `unit`s.
    pub(super) fn new(environment: &'a Environment<'a>, count: u8, unit: f32) -> Self {
        let h = environment.dt / f32::from(count);
        Self { environment, h, fractions: [0.0; 2], impulse_per_newton: h * h / unit, share: 1.0 }
    }
}
