//! Named engines, and the game's own.

use super::fit::Quality;
use crate::abi::*;
use bolas::{DampingLaw, Engine, StepOrder};
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;

/// The physics engine that a game runs, with the settings of its world.
pub struct BolasEngine {
    pub(super) any: Dimensional<Engine<2>, Engine<3>>,
    name: CString,
    quality: Quality,
}

impl BolasEngine {
    pub(super) fn new(any: Dimensional<Engine<2>, Engine<3>>, quality: Quality) -> Self {
        let name = each!(&any, |engine| engine.info().name());
        Self { any, name: CString::new(name).unwrap_or_default(), quality }
    }
}

/// The order of the stages in each of an engine's sub-steps.
#[repr(C)]
pub enum BolasStepOrder {
    /// Not given.
    None = 0,
    /// As in Box2D 3, Bullet and Godot.
    DampAccelerateMove = 1,
    /// As in Box2D 2, Jolt and PhysX.
    AccelerateDampMove = 2,
    /// As in Rapier and Havok. The damping comes once, after the last sub-step.
    AccelerateMoveDamp = 3,
    /// As in Chipmunk.
    MoveDampAccelerate = 4,
}

/// How an engine turns its damping c into the share of velocity kept over a time h.
#[repr(C)]
pub enum BolasDampingLaw {
    /// Not given.
    None = 0,
    /// 1 / (1 + h c), as in Box2D since 2.3.
    Reciprocal = 1,
    /// max(0, 1 - h c), as in Godot, Jolt and PhysX.
    Linear = 2,
    /// exp(-h c).
    Exponential = 3,
    /// (1 - c)^h, as in Bullet.
    LostPerSecond = 4,
    /// c^h, as in Chipmunk.
    KeptPerSecond = 5,
    /// 1 - 60 h c, as in Matter.js.
    LostPerFrame = 6,
}

/// The number type that an engine computes in.
#[repr(C)]
pub enum BolasPrecision {
    /// That of its usual build, or double for an engine of your own.
    Usual = 0,
    /// float.
    Single = 1,
    /// double.
    Double = 2,
}

/// Whether an engine sweeps a fast ball, so that it cannot pass through a wall.
#[repr(C)]
pub enum BolasContinuous {
    /// As it does by default.
    Usual = 0,
    /// It does.
    On = 1,
    /// It does not, as in Unity's Discrete mode.
    Off = 2,
}

/// One step of an engine under an acceleration g: v' = a v + b g, and p' = p + c v + d g.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct BolasCoefficients {
    a: f64,
    b: f64,
    c: f64,
    d: f64,
}

/// An engine. Give its name, or its order and damping_law, or its coefficients and dt.
#[repr(C)]
pub struct BolasEngineDef {
    size: u32,
    /// Such as "box2d-2.4", in any letter case. bolas_engines lists them.
    name: *const c_char,
    order: MaybeUninit<BolasStepOrder>,
    damping_law: MaybeUninit<BolasDampingLaw>,
    /// They include the damping, so a shot must not set its own.
    coefficients: BolasCoefficients,
    /// In units/s^2. Default: the engine's own, else (0, -9.81).
    gravity: BolasDVec,
    /// The fixed step in seconds. Default: the engine's own, else 1/60.
    dt: f64,
    /// How many parts it cuts each step into. Default: the engine's own.
    substeps: u32,
    precision: MaybeUninit<BolasPrecision>,
    /// The speed to which it slows a faster body. Default: the engine's own. INFINITY removes it.
    max_speed: f64,
    /// How many of your units make one of the engine's, such as 32 pixels to a metre. Default 1.
    /// It scales the engine's speed cap and contact distances, but not gravity.
    length_unit: f64,
    /// The closing speed under which a contact does not bounce. Default: the engine's own.
    rebound_threshold: f64,
    continuous: MaybeUninit<BolasContinuous>,
}

impl Definition for BolasEngineDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            name: std::ptr::null(),
            order: MaybeUninit::new(BolasStepOrder::None),
            damping_law: MaybeUninit::new(BolasDampingLaw::None),
            coefficients: BolasCoefficients::default(),
            gravity: BolasDVec::UNSET,
            dt: BOLAS_DEFAULT,
            substeps: BOLAS_DEFAULT_COUNT,
            precision: MaybeUninit::new(BolasPrecision::Usual),
            max_speed: BOLAS_DEFAULT,
            length_unit: BOLAS_DEFAULT,
            rebound_threshold: BOLAS_DEFAULT,
            continuous: MaybeUninit::new(BolasContinuous::Usual),
        }
    }
}

const ORDERS: [Option<StepOrder>; 5] = [
    None,
    Some(StepOrder::DampAccelerateMove),
    Some(StepOrder::AccelerateDampMove),
    Some(StepOrder::AccelerateMoveDamp),
    Some(StepOrder::MoveDampAccelerate),
];

const LAWS: [Option<DampingLaw>; 7] = [
    None,
    Some(DampingLaw::Reciprocal),
    Some(DampingLaw::Linear),
    Some(DampingLaw::Exponential),
    Some(DampingLaw::LostPerSecond),
    Some(DampingLaw::KeptPerSecond),
    Some(DampingLaw::LostPerFrame),
];

impl BolasEngineDef {
    unsafe fn build<const D: usize>(self) -> Result<Engine<D>> {
        let order = self.order.pick("order", ORDERS)?;
        let law = self.damping_law.pick("damping_law", LAWS)?;
        let by_numbers = self.coefficients != BolasCoefficients::default();
        let rule = (
            if order.is_some() { "order" } else { "damping_law" },
            order.is_some() || law.is_some(),
        );
        one_of([("name", !self.name.is_null()), rule, ("coefficients", by_numbers)])?;
        let missing =
            |field, with| Failure::invalid(field, format_args!("is needed with `{with}`"));
        let mut engine = match (order, law) {
            (Some(order), Some(law)) => Engine::from_rule(order, law),
            (Some(_), None) => return Err(missing("damping_law", "order")),
            (None, Some(_)) => return Err(missing("order", "damping_law")),
            _ if by_numbers => {
                let BolasCoefficients { a, b, c, d } = self.coefficients;
                let dt = self.dt.given().ok_or_else(|| missing("dt", "coefficients"))?;
                Engine::from_coefficients(dt, [a, b, c, d])
            }
            _ if self.name.is_null() => return Err(Failure::null("name")),
            _ => Engine::named(&CStr::from_ptr(self.name).to_string_lossy())?,
        };
        set!(engine, self: dt, substeps, max_speed, length_unit, rebound_threshold; gravity);
        if let Some(on) = self.continuous.pick("continuous", [None, Some(true), Some(false)])? {
            engine = engine.continuous(on);
        }
        if let Some(single) = self.precision.pick("precision", [None, Some(true), Some(false)])? {
            engine = engine.single_precision(single);
        }
        // The core checks an engine only when it is used. Checking now makes `_create` report it.
        engine.coefficients(None)?;
        Ok(engine)
    }
}

/// An engine's settings. Its strings last as long as the engine.
#[repr(C)]
pub struct BolasEngineState {
    /// Its full name, or "custom".
    name: *const c_char,
    dimension: u32,
    gravity: BolasDVec,
    dt: f64,
    /// If it was fitted: the greatest distance between a logged position and the fitted path.
    residual: f64,
    /// If it was fitted: how far noise may put another throw off, as a share of its distance.
    uncertainty: f64,
    /// If it was fitted: what the fit assumed or doubts, a sentence on each line. Usually empty.
    notes: *const c_char,
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_engine_def_init(
    def: *mut BolasEngineDef,
    size: usize,
) -> BolasStatus {
    Definition::init(def, size)
}

/// Checks an engine and makes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_engine_create(
    dimension: u32,
    def: *const BolasEngineDef,
    out: Option<&mut *mut BolasEngine>,
) -> BolasStatus {
    create(out, || {
        let def = Definition::read("def", def)?;
        Ok(BolasEngine::new(dimensional!(dimension, def.build::<D>()?), Quality::default()))
    })
}

/// Frees an engine. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_engine_destroy(engine: *mut BolasEngine) {
    destroy(engine);
}

/// Reads an engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_engine_state(
    engine: Option<&BolasEngine>,
    out: *mut BolasEngineState,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        let BolasEngine { any, name, quality } = need("engine", engine)?;
        Ok(BolasEngineState {
            name: name.as_ptr(),
            dimension: any.dimension(),
            gravity: each!(any, |engine| engine.current_gravity().into()),
            dt: each!(any, |engine| engine.current_dt()),
            residual: quality.residual,
            uncertainty: quality.uncertainty,
            notes: quality.notes.as_ptr(),
        })
    })
}

/// One step below the speed cap, for a body with this damping, which may be BOLAS_DEFAULT.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_engine_coefficients(
    engine: Option<&BolasEngine>,
    damping: f64,
    out: Option<&mut BolasCoefficients>,
) -> BolasStatus {
    guard(|| {
        let engine = &need("engine", engine)?.any;
        let [a, b, c, d] = each!(engine, |engine| engine.coefficients(damping.given()))?;
        *need("out", out)? = BolasCoefficients { a, b, c, d };
        Ok(())
    })
}
