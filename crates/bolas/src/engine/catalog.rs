//! The named engines: their rules, their defaults and how each was checked.

use super::DampingLaw::{
    Exponential, KeptPerSecond, Linear, LostPerFrame, LostPerSecond, Reciprocal,
};
use super::Integrator::{self, Exact, Rule};
use super::StepOrder::{
    AccelerateDampMove, AccelerateMoveDamp, DampAccelerateMove, MoveDampAccelerate,
};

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
    Godot,
    Phaser,
    Other,
}

/// What an engine's rule of flight rests on.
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

/// One entry of [`engines`]: an engine's names, its defaults and how it was checked.
#[derive(Debug, PartialEq)]
pub struct EngineInfo {
    name: &'static str,
    aliases: &'static [&'static str],
    evidence: Evidence,
    checked: &'static str,
    pub(crate) family: Family,
    pub(super) integrator: Integrator,
    pub(super) single_precision: bool,
    /// Along y, in 2D and in 3D.
    gravity: [f64; 2],
    pub(super) dt: f64,
    pub(super) substeps: usize,
    pub(super) damping: f64,
    pub(super) cap: Cap,
    sleep: Option<Sleep>,
    restitution: f64,
    friction: f64,
}

impl EngineInfo {
    /// The full name, which means one rule for good.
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
        if self.family == Family::Godot && dimensions == 3 { sleep(0.1, 0.5) } else { self.sleep }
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

/// Every named engine.
pub fn engines() -> &'static [EngineInfo] {
    &ENGINES
}

pub(super) static IDEAL: &EngineInfo = &ENGINES[0];

pub(super) static CUSTOM: EngineInfo = EngineInfo {
    name: "custom",
    evidence: Evidence::Defined,
    checked: "described by the caller",
    single_precision: false,
    ..USUAL
};

const USUAL: EngineInfo = EngineInfo {
    name: "",
    aliases: &[],
    evidence: Evidence::Run,
    checked: "",
    family: Family::Other,
    integrator: Rule(DampAccelerateMove, Reciprocal),
    single_precision: true,
    gravity: [-9.81; 2],
    dt: 1.0 / 60.0,
    substeps: 1,
    damping: 0.0,
    cap: Cap::Speed(f64::INFINITY),
    sleep: None,
    restitution: 0.0,
    friction: 0.5,
};

const BOX2D_2: EngineInfo =
    EngineInfo { cap: Cap::DistancePerStep(2.0), sleep: sleep(0.01, 0.5), friction: 0.2, ..USUAL };

const BOX2D_3: EngineInfo = EngineInfo {
    gravity: [-10.0; 2],
    substeps: 4,
    cap: Cap::Speed(400.0),
    sleep: sleep(0.05, 0.5),
    friction: 0.6,
    ..USUAL
};

const fn sleep(speed: f64, time: f64) -> Option<Sleep> {
    Some(Sleep { speed, time })
}

static ENGINES: [EngineInfo; 18] = [
    EngineInfo {
        name: "ideal",
        evidence: Evidence::Defined,
        checked: "exact continuous motion",
        family: Family::Ideal,
        integrator: Exact,
        single_precision: false,
        restitution: 1.0,
        friction: 0.0,
        ..USUAL
    },
    EngineInfo {
        name: "verlet",
        evidence: Evidence::Defined,
        checked: "this library's free particles",
        family: Family::Verlet,
        integrator: Rule(DampAccelerateMove, Exponential),
        single_precision: false,
        ..USUAL
    },
    EngineInfo {
        name: "box2d-2.2",
        evidence: Evidence::Read,
        checked: "Box2D before 2.3.0",
        family: Family::Box2d22,
        integrator: Rule(AccelerateDampMove, Linear),
        ..BOX2D_2
    },
    EngineInfo {
        name: "box2d-2.4",
        checked: "Box2D 2.4.1",
        family: Family::Box2d24,
        integrator: Rule(AccelerateDampMove, Reciprocal),
        ..BOX2D_2
    },
    EngineInfo { name: "box2d-3.1", checked: "Box2D 3.1.1", family: Family::Box2d31, ..BOX2D_3 },
    EngineInfo {
        name: "box2d-3.2",
        checked: "Box2D 3.2 development snapshot (boxdd-sys 0.6.0)",
        family: Family::Box2d32,
        ..BOX2D_3
    },
    EngineInfo {
        name: "rapier-0.36",
        aliases: &["rapier"],
        checked: "Rapier 0.36.1, 2D and 3D",
        family: Family::Rapier,
        integrator: Rule(AccelerateMoveDamp, Reciprocal),
        substeps: 4,
        cap: Cap::Speed(400.0),
        sleep: sleep(0.05, 0.5),
        ..USUAL
    },
    EngineInfo {
        name: "avian-0.8",
        aliases: &["avian"],
        checked: "Avian 0.8.0, 3D",
        dt: 1.0 / 64.0,
        substeps: 6,
        sleep: sleep(0.15, 0.5),
        ..USUAL
    },
    EngineInfo {
        name: "chipmunk-7.0",
        aliases: &["chipmunk"],
        checked: "Chipmunk 7.0.3",
        family: Family::Chipmunk,
        integrator: Rule(MoveDampAccelerate, KeptPerSecond),
        single_precision: false,
        damping: 1.0,
        friction: 0.0,
        ..USUAL
    },
    EngineInfo {
        name: "bullet-3.24",
        aliases: &["bullet"],
        checked: "Bullet 3.24",
        integrator: Rule(DampAccelerateMove, LostPerSecond),
        gravity: [-10.0; 2],
        sleep: sleep(0.8, 2.0),
        ..USUAL
    },
    EngineInfo {
        name: "jolt-js-1.1",
        aliases: &["jolt"],
        checked: "Jolt, as built in jolt-physics 1.1.2",
        family: Family::Jolt,
        integrator: Rule(AccelerateDampMove, Linear),
        damping: 0.05,
        cap: Cap::Speed(500.0),
        // Nominally 0.03, but a body at 0.04 froze.
        sleep: sleep(0.06, 0.5),
        friction: 0.2,
        ..USUAL
    },
    EngineInfo {
        name: "physx-5.6",
        aliases: &["physx"],
        checked: "PhysX 5.6.1, PGS and TGS solvers",
        integrator: Rule(AccelerateDampMove, Linear),
        cap: Cap::Speed(1e16),
        // The threshold of 0.005 is an energy per unit mass.
        sleep: sleep(0.1, 0.4),
        ..USUAL
    },
    EngineInfo {
        name: "havok-1.3",
        aliases: &["havok"],
        checked: "Havok, Babylon's build 1.3.14",
        family: Family::Havok,
        integrator: Rule(AccelerateMoveDamp, Linear),
        substeps: 4,
        cap: Cap::Speed(200.0),
        // Unpublished: a body at 0.04 froze in 9 steps, and one at 0.12 did not.
        sleep: sleep(0.12, 0.13),
        ..USUAL
    },
    EngineInfo {
        name: "godot-4",
        aliases: &["godot"],
        evidence: Evidence::Read,
        checked: "Godot 4; the same rule was run in Godot 3.2.3, 2D",
        family: Family::Godot,
        integrator: Rule(DampAccelerateMove, Linear),
        gravity: [980.0, -9.8],
        damping: 0.1,
        sleep: sleep(2.0, 0.5),
        friction: 1.0,
        ..USUAL
    },
    EngineInfo {
        name: "matter-0.20",
        aliases: &["matter"],
        checked: "Matter.js 0.20.0",
        integrator: Rule(DampAccelerateMove, LostPerFrame),
        single_precision: false,
        gravity: [1000.0; 2],
        damping: 0.01,
        friction: 0.1,
        ..USUAL
    },
    EngineInfo {
        name: "planck-1.4",
        aliases: &["planck"],
        checked: "Planck 1.4.2",
        family: Family::Box2d24,
        integrator: Rule(AccelerateDampMove, Reciprocal),
        single_precision: false,
        ..BOX2D_2
    },
    EngineInfo {
        name: "cannon-0.20",
        aliases: &["cannon", "cannon-es"],
        checked: "cannon-es 0.20.0",
        integrator: Rule(DampAccelerateMove, LostPerSecond),
        single_precision: false,
        damping: 0.01,
        friction: 0.3,
        ..USUAL
    },
    EngineInfo {
        name: "phaser-arcade-4.3",
        aliases: &["phaser-arcade"],
        checked: "Phaser 4.3.0, Arcade physics",
        family: Family::Phaser,
        integrator: Rule(AccelerateDampMove, KeptPerSecond),
        single_precision: false,
        gravity: [0.0; 2],
        friction: 0.0,
        ..USUAL
    },
];
