//! Which contact rule an engine follows, and the numbers that each rule implies.

use super::distances::*;
use crate::flight::engine::{Family, State, Stepper};
use crate::flight::free::ShotDef;
use crate::flight::predict::body::MassProperties;
use glam::DVec3;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

/// Whether this build has pool, and the rules of Godot's own physics.
pub(in crate::flight::predict) const IS_COMPLETE: bool =
    !cfg!(all(feature = "small-download", target_family = "wasm"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::flight::predict) enum Rule {
    Ideal,
    Box2d24,
    Box2d31,
    Box2d32,
    Rapier,
    Chipmunk,
    Godot,
    GodotScript,
    Jolt,
    Matter,
    Arcade,
}

impl Rule {
    pub(in crate::flight::predict) fn of<const D: usize>(
        shot: &ShotDef,
        stepper: &Stepper,
    ) -> Self {
        let has_size = shot.inner_radius::<D>() > 0.0;
        let is_rounded_box = shot.is_box() && shot.radius > 0.0;
        match stepper.info.family {
            Family::Box2d24 => Self::Box2d24,
            Family::Box2d31 => Self::Box2d31,
            Family::Box2d32 => Self::Box2d32,
            Family::Rapier => Self::Rapier,
            // The other rules sweep nothing.
            _ if stepper.sweeps == Some(true) && stepper.info.family != Family::GodotScript => {
                Self::Ideal
            }
            Family::Chipmunk => Self::Chipmunk,
            // These engines have no points, and a point that is not swept would hit almost nothing.
            _ if !has_size => Self::Ideal,
            Family::GodotPhysics if IS_COMPLETE => Self::Godot,
            Family::Jolt | Family::GodotJolt if D == 3 => Self::Jolt,
            Family::GodotScript if D == 2 && IS_COMPLETE => Self::GodotScript,
            Family::Matter if D == 2 && !is_rounded_box => Self::Matter,
            Family::Phaser if D == 2 && !is_rounded_box => Self::Arcade,
            _ => Self::Ideal,
        }
    }

    /// Whether this is the engine's own rule, rather than a stand-in.
    pub(in crate::flight::predict) fn is_exact(self, stepper: &Stepper) -> bool {
        self != Self::Ideal || stepper.info.family == Family::Ideal
    }

    /// Whether it bounces a box as well as a ball.
    pub(in crate::flight::predict) fn has_boxes(self) -> bool {
        matches!(self, Self::Matter | Self::Arcade)
    }

    /// Two gaps: that under which the engine solves a contact, and that under which it tracks a
    /// surface which a slow ball is not yet touching.
    #[inline]
    pub(in crate::flight::predict) fn margins(self) -> [f64; 2] {
        match self {
            Self::Ideal | Self::Chipmunk | Self::Godot => [0.0; 2],
            Self::GodotScript => [SAFE_MARGIN; 2],
            Self::Jolt => [JOLT_SPECULATIVE; 2],
            Self::Matter => [MATTER_ROUNDING; 2],
            Self::Arcade => [ARCADE_ROUNDING; 2],
            Self::Box2d24 => [SKIN; 2],
            Self::Box2d31 => [TOUCHING; 2],
            Self::Box2d32 | Self::Rapier => [TOUCHING, WATCHED],
        }
    }

    /// A step whose chord keeps this far from everything is a free one.
    #[inline]
    pub(in crate::flight::predict) fn margin(
        self,
        from: State,
        to: State,
        stepper: &Stepper,
    ) -> f64 {
        let slow = (to.position - from.position).length() < Self::slow_stride(stepper.length_unit);
        let bulge = self.bulge(to.velocity - from.velocity, stepper.dt);
        self.margins()[usize::from(slow)] * stepper.length_unit + bulge
    }

    /// If the ball moves less than this in a step, the engine may recycle a contact in that step or
    /// the next.
    #[inline]
    pub(in crate::flight::predict) fn slow_stride(unit: f64) -> f64 {
        1.5 * TOUCHING * unit
    }

    /// If a ball with this spin moves less than this in a step, the engine looks for surfaces only
    /// at the start of the step.
    #[inline]
    pub(in crate::flight::predict) fn unswept_stride(
        self,
        radius: f64,
        spin: DVec3,
        dt: f64,
    ) -> f64 {
        match self {
            Self::Box2d31 | Self::Box2d32 | Self::Rapier => {
                radius * (0.5 - spin.abs().element_sum() * dt)
            }
            _ => 0.0,
        }
    }

    /// An upper bound on how far the ball strays from the chord of a free step with this gain in
    /// velocity. Only the ideal rule follows a curve.
    #[inline]
    pub(in crate::flight::predict) fn bulge(self, gain: DVec3, dt: f64) -> f64 {
        if self == Self::Ideal { gain.abs().element_sum() * dt / 4.0 } else { 0.0 }
    }

    /// How near a point may come to a sheet. `size` is the magnitude of the shot's coordinates and
    /// speeds, which sets the rounding error.
    pub(in crate::flight::predict) fn least_reach(self, unit: f64, size: f64) -> f64 {
        if self == Self::Ideal { 1e-10 * size } else { SLOP * unit }
    }

    /// The fastest spin that the engine lets a ball keep.
    #[inline]
    pub(super) fn most_spin(self, body: &MassProperties, dt: f64) -> f64 {
        match self {
            _ if body.radius == 0.0 => f64::INFINITY,
            Self::Box2d24 => FRAC_PI_2 / dt,
            Self::Box2d31 | Self::Box2d32 | Self::Rapier => FRAC_PI_4 / dt,
            Self::Jolt => FRAC_PI_4 * 60.0,
            _ => f64::INFINITY,
        }
    }

    /// The value of `Environment::turning_step`, for a sub-step `h`.
    pub(in crate::flight::predict) fn turning_step<const D: usize>(self, h: f64) -> f64 {
        match self {
            Self::Box2d31 | Self::Box2d32 | Self::Rapier => h / (D - 1) as f64,
            _ => 0.0,
        }
    }

    /// Whether the engine adds up a step's moves before it rounds them into the position.
    pub(in crate::flight::predict) fn sums_its_moves(self) -> bool {
        matches!(self, Self::Box2d31 | Self::Box2d32)
    }

    /// How many times the usual rounding error a step has. Matter.js takes a velocity from the
    /// difference of two positions, and moves each corner of a body separately.
    pub(in crate::flight::predict) fn rounding_factor(self) -> f64 {
        if self == Self::Matter { 1000.0 } else { 1.0 }
    }

    /// The share of the tolerance by which the twin may stray. Every bounce has discontinuities,
    /// which the twin sees only on its own side of the ball. In Matter.js rounding is tiny, so a twin
    /// that strays at all has met a tie.
    pub(in crate::flight::predict) fn twin_share(self) -> f64 {
        match self {
            Self::Matter => 1e-3,
            Self::Godot => 0.25,
            Self::Box2d31 | Self::Box2d32 => 0.3,
            Self::Jolt | Self::Box2d24 => 0.4,
            Self::Rapier | Self::Chipmunk => 0.5,
            _ => 1.0,
        }
    }

    /// Whether a twin is flown on each side of the ball. The first bounce of Godot's script has so
    /// large an error that the side without a twin often meets another obstacle. In Box2D 2.4, the
    /// errors of two ties can cancel in one twin, while the real ball has only one of them.
    pub(in crate::flight::predict) fn needs_two_twins(self, ties: u32) -> bool {
        IS_COMPLETE && self == Self::GodotScript || ties > 1
    }

    /// Whether the speed of the ball's rim counts against sleep. Where an engine judges spin in
    /// another way, leaving it out ends trust early rather than late.
    pub(in crate::flight::predict) fn spin_keeps_awake(self) -> bool {
        !matches!(self, Self::Ideal | Self::Godot | Self::Jolt)
    }

    /// Rapier compares half of a body's speed with its threshold for sleep.
    pub(in crate::flight::predict) fn sleep_leniency(self) -> f64 {
        if self == Self::Rapier { 2.0 } else { 1.0 }
    }
}
