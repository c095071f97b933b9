//! How each engine combines the restitution and friction of a ball and a surface.

use super::part::PairMaterial;
use crate::common::obstacles::{Combine, Material};
use crate::flight::engine::{EngineInfo, Family, Stepper};
use crate::flight::free::ShotDef;

#[derive(Clone, Copy, Debug)]
enum Law {
    Named(Combine),
    GeometricMean,
    SumUpToOne,
    /// The ball's value is used alone.
    Ball,
    /// The surface's value is used alone. The ideal engine does this when the shot gives no value,
    /// since it has no default to combine.
    Surface,
}

impl Law {
    /// An engine's own laws, for restitution and for friction.
    fn defaults(shot: &ShotDef, info: &EngineInfo) -> [Self; 2] {
        let [average, min, multiply, max] =
            [Combine::Average, Combine::Min, Combine::Multiply, Combine::Max].map(Self::Named);
        match info.family {
            Family::Ideal => {
                [shot.restitution, shot.friction].map(|own| own.map_or(Self::Surface, |_| average))
            }
            Family::Box2d22
            | Family::Box2d24
            | Family::Box2d31
            | Family::Box2d32
            | Family::Jolt => [max, Self::GeometricMean],
            Family::Chipmunk => [multiply; 2],
            Family::Godot | Family::GodotPhysics | Family::GodotJolt => [Self::SumUpToOne, min],
            Family::Matter | Family::Havok => [max, min],
            Family::Phaser | Family::GodotScript => [Self::Ball; 2],
            Family::Other if matches!(info.short_name(), "bullet" | "cannon") => [multiply; 2],
            _ => [average; 2],
        }
    }

    #[inline]
    fn combine(self, ball: f64, surface: f64) -> f64 {
        match self {
            Self::Named(Combine::Average) => (ball + surface) / 2.0,
            Self::Named(Combine::Max) => ball.max(surface),
            Self::Named(Combine::Min) => ball.min(surface),
            Self::Named(Combine::Multiply) => ball * surface,
            Self::GeometricMean => (ball * surface).sqrt(),
            Self::SumUpToOne => (ball + surface).min(1.0),
            Self::Ball => ball,
            Self::Surface => surface,
        }
    }
}

/// Each pair holds the entry for restitution, and then that for friction.
#[derive(Clone, Copy, Debug)]
pub(super) struct MaterialCombiner {
    ball: [f64; 2],
    declared: [Option<Combine>; 2],
    defaults: [Law; 2],
}

impl MaterialCombiner {
    pub(super) fn new(shot: &ShotDef, stepper: &Stepper) -> Self {
        let info = stepper.info;
        let ball = [
            shot.restitution.unwrap_or(info.restitution()),
            shot.friction.unwrap_or(info.friction()),
        ];
        Self { ball, declared: shot.combine, defaults: Law::defaults(shot, info) }
    }

    #[inline]
    pub(super) fn combine(&self, surface: Material) -> PairMaterial {
        let combine = |index: usize, value: Option<f64>| {
            let Some(value) = value else { return self.ball[index] };
            let declared = self.declared[index].max(surface.combine[index]);
            declared.map_or(self.defaults[index], Law::Named).combine(self.ball[index], value)
        };
        PairMaterial {
            restitution: combine(0, surface.restitution),
            friction: combine(1, surface.friction),
        }
    }
}
