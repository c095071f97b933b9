//! Engines and shots, which every call about flight starts from.

use crate::bridge::Result;
use crate::input::Input;
use crate::options::{Options, set};
use crate::output::{Record, list, word};
use bolas::{DampingLaw, Engine, EngineInfo, Evidence, Shot, StepOrder};
use wasm_bindgen::prelude::*;

fn engine<const D: usize>(input: &Input) -> Result<Engine<D>> {
    if input.is_text() {
        return Ok(Engine::named(&input.text()?)?);
    }
    let mut options = input.options()?;
    let mut engine = match options.one_of(&["name", "order", "coefficients"])? {
        ("name", name) => Engine::named(&name.text()?)?,
        ("order", order) => Engine::from_rule(
            order.named(StepOrder::ALL, StepOrder::name)?,
            options.required("dampingLaw", |law| law.named(DampingLaw::ALL, DampingLaw::name))?,
        ),
        (_, coefficients) => Engine::from_coefficients(
            options.required("dt", Input::number)?,
            coefficients.vector::<4>()?,
        ),
    };
    set!(engine, options, {
        "gravity" => gravity(vector::<D>),
        "dt" => dt(number),
        "substeps" => substeps(count),
        "maxSpeed" => max_speed(number),
        "lengthUnit" => length_unit(number),
        "singlePrecision" => single_precision(flag),
        "continuous" => continuous(flag),
        "reboundThreshold" => rebound_threshold(number),
    });
    options.finish()?;
    Ok(engine)
}

/// An engine and a shot, read as far as the launch point, which tells 2D from 3D.
pub(crate) struct Throw {
    engine: Input,
    from: Input,
    shot: Options,
}

impl Throw {
    pub(crate) fn new(engine: JsValue, shot: &JsValue) -> Result<Self> {
        let mut shot = Options::new("shot", shot)?;
        let from = shot.take("from").ok_or_else(|| shot.missing("from"))?;
        Ok(Self { engine: Input::new("engine", engine), from, shot })
    }

    pub(crate) fn is_2d(&self) -> Result<bool> {
        Ok(self.from.dimension()? == 2)
    }

    #[inline(never)]
    pub(crate) fn read<const D: usize>(self) -> Result<(Engine<D>, Shot<f64, D>)> {
        let mut options = self.shot;
        let mut shot = Shot::at(self.from.vector::<D>()?);
        set!(shot, options, {
            "velocity" => velocity(vector::<D>),
            "radius" => radius(number),
            "damping" => damping(number),
            "deceleration" => deceleration(number),
            "gravityScale" => gravity_scale(number),
            "drag" => drag(number),
            "restitution" => restitution(number),
            "friction" => friction(number),
            "spin" => spin(number),
            "angularVelocity" => angular_velocity(vector::<3>),
            "angularDamping" => angular_damping(number),
            "magnus" => magnus(number),
            "halfExtents" => half_extents(vector::<D>),
            "orientation" => orientation(number),
            "mass" => mass(number),
            "inertia" => inertia(number),
            "fixedRotation" => fixed_rotation(flag),
            "axisDamping" => axis_damping(vector::<D>),
            "axisDeceleration" => axis_deceleration(vector::<D>),
            "maxVelocity" => max_velocity(vector::<D>),
            "restitutionCombine" => restitution_combine(combine),
            "frictionCombine" => friction_combine(combine),
            "layers" => layers(layers),
        });
        options.finish()?;
        Ok((engine(&self.engine)?, shot))
    }
}

fn describe(info: &EngineInfo) -> Record {
    let evidence = match info.evidence() {
        Evidence::Run => "run",
        Evidence::Read => "read",
        _ => "defined",
    };
    Record::new()
        .with("name", word(info.name()))
        .with("aliases", list(info.aliases().iter().map(|alias| word(alias))))
        .with("evidence", word(evidence))
        .with("checked", word(info.checked()))
        .vector("gravity2d", info.gravity::<2>())
        .vector("gravity3d", info.gravity::<3>())
        .with("dt", info.dt())
        .with("substeps", info.substeps())
        .with("damping", info.damping())
        .with("maxSpeed", info.max_speed().unwrap_or(f64::INFINITY))
        .with("restitution", info.restitution())
        .with("friction", info.friction())
}

#[wasm_bindgen]
pub fn engines() -> JsValue {
    list(bolas::engines().iter().map(describe))
}
