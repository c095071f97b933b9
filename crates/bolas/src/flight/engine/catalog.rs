//! The named engines: their rules, their defaults and how each was checked.

use super::info::{Cap, EngineInfo, Evidence, Family, Sleep, sleep};
use super::rule::DampingLaw::{
    Exponential, KeptPerSecond, Linear, LostPerFrame, LostPerSecond, Reciprocal,
};
use super::rule::Integrator::{Exact, Rule};
use super::rule::StepOrder::{
    AccelerateDampMove, AccelerateMoveDamp, DampAccelerateMove, MoveDampAccelerate,
};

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

const GODOT: EngineInfo = EngineInfo {
    integrator: Rule(DampAccelerateMove, Linear),
    gravity: [980.0, -9.8],
    damping: 0.1,
    sleep: sleep(2.0, 0.5),
    friction: 1.0,
    ..USUAL
};

/// Nominally 0.03, but a body at 0.04 froze.
const JOLT_SLEEP: Option<Sleep> = sleep(0.06, 0.5);

static ENGINES: [EngineInfo; 23] = [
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
        sleep: JOLT_SLEEP,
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
        ..GODOT
    },
    EngineInfo {
        name: "matter-0.20",
        aliases: &["matter"],
        checked: "Matter.js 0.20.0",
        family: Family::Matter,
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
    EngineInfo {
        name: "godot-physics-4.6",
        aliases: &["godot-physics"],
        checked: "Godot 4.6.3, its own 2D and 3D physics",
        family: Family::GodotPhysics,
        ..GODOT
    },
    EngineInfo {
        name: "godot-jolt-4.6",
        aliases: &["godot-jolt"],
        checked: "Godot 4.6.3 with Jolt",
        family: Family::GodotJolt,
        // Jolt has no 2D, so a flat shot is in metres too.
        gravity: [-9.8; 2],
        cap: Cap::Speed(500.0),
        sleep: JOLT_SLEEP,
        ..GODOT
    },
    EngineInfo {
        name: "godot-move-and-collide-4.6",
        aliases: &["godot-move-and-collide"],
        checked: "Godot 4.6.3, a script that calls move_and_collide in 2D",
        family: Family::GodotScript,
        damping: 0.0,
        sleep: None,
        restitution: 1.0,
        friction: 0.0,
        ..GODOT
    },
    EngineInfo {
        name: "rapier-js-0.19",
        checked: "Rapier's JavaScript build 0.19.3, 2D",
        integrator: Rule(AccelerateMoveDamp, Reciprocal),
        substeps: 4,
        sleep: sleep(0.4, 2.0),
        ..USUAL
    },
    EngineInfo {
        name: "defold",
        evidence: Evidence::Read,
        checked: "Defold's modified Box2D 2.2",
        family: Family::Box2d22,
        integrator: Rule(AccelerateDampMove, LostPerSecond),
        gravity: [-10.0; 2],
        ..BOX2D_2
    },
];
