//! What acts on a world's particles from outside during a step.

use super::colliders::Colliders;
use super::material::Scope;
use crate::common::fields::FieldSet;
use crate::common::obstacles::{PieceId, Solid};
use crate::common::reuse::reusing_clone;
use crate::common::shape::Bounds;
use glam::{DVec3, Vec3};

/// Smooth noise on the wind, which travels with it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gusts {
    /// The largest change along each axis, as a fraction of the wind's speed. 0 for z in 2D.
    pub(crate) strength: Vec3,
    /// Gusts per second.
    pub(crate) rate: f64,
}

/// Gravity, planets, regions and wind.
#[derive(Debug, Default)]
pub(crate) struct Forces {
    pub(crate) gravity: Vec3,
    pub(crate) fields: FieldSet,
    pub(crate) gusts: Gusts,
}

reusing_clone!(Forces: gravity, fields, gusts);

/// Geometry that the game keeps itself, and lends for one step.
pub(crate) trait ExternalColliders: Sync {
    /// Visits the pieces that may reach into a region during a span of the clock.
    fn visit(&self, region: &Bounds, span: [f64; 2], visit: &mut dyn FnMut(PieceId, &Solid));
}

pub(crate) type External<'a> = Option<&'a dyn ExternalColliders>;

/// All that can be hit in a step.
#[derive(Clone, Copy)]
pub(crate) struct StepColliders<'a> {
    own: &'a Colliders,
    pub(crate) external: External<'a>,
}

impl StepColliders<'_> {
    /// Visits the pieces that may reach into a region during a span of the clock.
    #[inline]
    pub(crate) fn visit(
        self,
        scope: Scope,
        region: &Bounds,
        span: [f64; 2],
        visit: &mut dyn FnMut(PieceId, &Solid),
    ) {
        self.own.visit(scope, region, span, visit);
        if let Some(external) = self.external {
            external.visit(region, span, visit);
        }
    }
}

pub(crate) struct Environment<'a> {
    pub(crate) dt: f32,
    /// Whether the world is 2D.
    pub(crate) flat: bool,
    /// The step's start and end on the obstacles' clock.
    pub(crate) span: [f64; 2],
    pub(crate) gravity: Vec3,
    pub(crate) fields: &'a FieldSet,
    pub(crate) gusts: Gusts,
    /// The most passes that the world's budget leaves for any part.
    pub(crate) max_passes: u16,
    /// The same for the line solver, whose passes do less.
    pub(crate) max_line_passes: u16,
    /// Whether what is stepped is too far off to be looked at closely.
    pub(crate) is_distant: bool,
    /// `None` when there is nothing to hit.
    pub(crate) colliders: Option<StepColliders<'a>>,
}

impl<'a> Environment<'a> {
    pub(crate) fn new(
        forces: &'a Forces,
        own: &'a Colliders,
        external: External<'a>,
        dt: f64,
    ) -> Self {
        let (Forces { gravity, fields, gusts }, now) = (forces, own.obstacles.time());
        let can_hit = !own.is_empty() || external.is_some();
        Self {
            dt: dt as f32,
            flat: own.is_flat(),
            span: [now, now + dt],
            gravity: *gravity,
            fields,
            gusts: *gusts,
            max_passes: u16::MAX,
            max_line_passes: u16::MAX,
            is_distant: false,
            colliders: can_hit.then_some(StepColliders { own, external }),
        }
    }

    /// The obstacles' clock, a fraction of the way through the step.
    #[inline]
    pub(crate) fn time_at(&self, fraction: f64) -> f64 {
        self.span[0] + (self.span[1] - self.span[0]) * fraction
    }

    #[inline]
    pub(crate) fn is_gusty(&self) -> bool {
        self.gusts.strength != Vec3::ZERO && self.fields.wind != DVec3::ZERO
    }
}
