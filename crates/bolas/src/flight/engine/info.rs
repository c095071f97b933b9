//! What is known of one engine.

use super::rule::Integrator;

/// The engines that need code of their own somewhere, for contacts or for a quirk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Ideal,
    Verlet,
    Box2d22,
    Box2d24,
    Box2d31,
    Box2d32,
    Rapier,
    Chipmunk,
    Jolt,
    Havok,
    /// Godot 4 with either of its engines, so that only free flight is known.
    Godot,
    GodotPhysics,
    GodotJolt,
    /// A Godot script that calls `move_and_collide`.
    GodotScript,
    Matter,
    Phaser,
    Other,
}

/// How an engine's rule for free flight was established.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// The rule is a definition: there is no outside engine to compare it with.
    Defined,
    /// The real engine was run, and the tests replay its recordings or run it live.
    Run,
    /// The rule was read from the engine's source. That version was not run.
    Read,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cap {
    Speed(f64),
    DistancePerStep(f64),
}

impl Cap {
    pub(super) fn speed(self, step: f64) -> f64 {
        match self {
            Self::Speed(speed) => speed,
            Self::DistancePerStep(distance) => distance / step,
        }
    }
}

/// A body slower than `speed` for `time` seconds is frozen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sleep {
    pub(crate) speed: f64,
    pub(crate) time: f64,
}

pub(super) const fn sleep(speed: f64, time: f64) -> Option<Sleep> {
    Some(Sleep { speed, time })
}

/// One entry of [`engines`](crate::engines): an engine's names, its defaults and how it was
/// checked.
#[derive(Debug, PartialEq)]
pub struct EngineInfo {
    pub(super) name: &'static str,
    pub(super) aliases: &'static [&'static str],
    pub(super) evidence: Evidence,
    pub(super) checked: &'static str,
    pub(crate) family: Family,
    pub(super) integrator: Integrator,
    pub(super) single_precision: bool,
    /// The y component of the default gravity, in 2D and in 3D.
    pub(super) gravity: [f64; 2],
    pub(super) dt: f64,
    pub(super) substeps: usize,
    pub(super) damping: f64,
    pub(super) cap: Cap,
    pub(super) sleep: Option<Sleep>,
    pub(super) restitution: f64,
    pub(super) friction: f64,
}

impl EngineInfo {
    /// The full name. It always refers to the same rule, in later versions too.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Other names for the same rule.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }

    /// The name without its version, if that is an alias; else the full name.
    pub fn short_name(&self) -> &'static str {
        self.aliases.first().unwrap_or(&self.name)
    }

    /// Whether the real engine was run.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// The version that was run or read, in words.
    pub fn checked(&self) -> &'static str {
        self.checked
    }

    /// The default gravity.
    pub fn gravity<const D: usize>(&self) -> [f64; D] {
        std::array::from_fn(|axis| if axis == 1 { self.gravity[usize::from(D > 2)] } else { 0.0 })
    }

    /// The default step, in seconds.
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// The default number of sub-steps.
    pub fn substeps(&self) -> usize {
        self.substeps
    }

    /// A body's default damping, as the engine's own parameter.
    pub fn damping(&self) -> f64 {
        self.damping
    }

    /// The default speed cap at the default step. Phaser has none, but limits each axis to 10,000.
    pub fn max_speed(&self) -> Option<f64> {
        Some(self.cap.speed(self.dt)).filter(|speed| speed.is_finite())
    }

    /// When the engine freezes a slow body, in its own unit of length.
    pub(crate) fn sleep(&self, dimensions: usize) -> Option<Sleep> {
        // Godot counts pixels in 2D and metres in 3D.
        let is_godot = matches!(self.family, Family::Godot | Family::GodotPhysics);
        if is_godot && dimensions == 3 { sleep(0.1, 0.5) } else { self.sleep }
    }

    /// A body's default angular damping.
    pub(crate) fn angular_damping(&self, dimensions: usize) -> f64 {
        match self.family {
            Family::GodotPhysics if dimensions == 2 => 1.0,
            Family::GodotPhysics | Family::GodotJolt | Family::Jolt => self.damping,
            _ => 0.0,
        }
    }

    /// A shape's default restitution.
    pub fn restitution(&self) -> f64 {
        self.restitution
    }

    /// A shape's default friction.
    pub fn friction(&self) -> f64 {
        self.friction
    }
}
