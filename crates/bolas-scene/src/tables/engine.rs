//! `[engine]`: whose steps shots and aims follow.

use crate::error::Result;
use crate::input::{Field, Key, Kind, Origin, Table};
use bolas::{DampingLaw, Engine, StepOrder};

/// The keys that are flags too.
pub(crate) const SETTINGS: &[Key] = &[
    Key::new(
        "substeps",
        Kind::Number,
        "Parts that the engine cuts each step into [default: its own]",
    ),
    Key::new("max_speed", Kind::Number, "The engine's speed cap [default: its own]"),
    Key::new(
        "length_unit",
        Kind::Number,
        "How many of your units make one of the engine's [default: 1]",
    ),
];
const RULE_KEYS: [&str; 8] = [
    "name",
    "coefficients",
    "dt",
    "order",
    "damping_law",
    "single_precision",
    "continuous",
    "rebound_threshold",
];

/// An engine's table, or just its name. Its errors may lie with a key of `scene`.
pub(crate) fn read<const D: usize>(
    field: Field<'_>,
    scene: &Origin,
) -> Result<(Engine<D>, Origin)> {
    if !field.is_table() {
        return Ok((named(field)?, scene.clone()));
    }
    let table = field.table(&[&RULE_KEYS, &Key::names(&[SETTINGS])[..]].concat())?;
    let engine = rule(table)?;
    let engine =
        table.set(engine, "substeps", |field| field.count(1, usize::MAX), Engine::substeps)?;
    let engine = table.set(engine, "max_speed", Field::limit, Engine::max_speed)?;
    let engine = table.set(engine, "length_unit", Field::number, Engine::length_unit)?;
    let engine = table.set(engine, "single_precision", Field::switch, Engine::single_precision)?;
    let engine = table.set(engine, "continuous", Field::switch, Engine::continuous)?;
    let engine =
        table.set(engine, "rebound_threshold", Field::number, Engine::rebound_threshold)?;
    Ok((engine, scene.clone().within(&table.origin())))
}

fn rule<const D: usize>(table: Table<'_>) -> Result<Engine<D>> {
    if let (Some(dt), None) = (table.field("dt"), table.field("coefficients")) {
        let fault = dt.fault("belongs in [engine] only beside `coefficients`");
        return Err(fault.help("move it to the top of the file, above the first [heading]"));
    }
    if let (Some(law), None) = (table.field("damping_law"), table.field("order")) {
        return Err(law.fault("needs `order` beside it"));
    }
    Ok(match table.one_of(&["name", "coefficients", "order"])? {
        None => Engine::ideal(),
        Some(("name", name)) => named(name)?,
        Some(("order", order)) => Engine::from_rule(
            order.named(StepOrder::ALL, StepOrder::name)?,
            table.need("damping_law")?.named(DampingLaw::ALL, DampingLaw::name)?,
        ),
        Some((_, coefficients)) => {
            Engine::from_coefficients(table.need("dt")?.seconds()?, coefficients.numbers()?)
        }
    })
}

fn named<const D: usize>(name: Field<'_>) -> Result<Engine<D>> {
    name.locate(Engine::named(name.text()?))
}
