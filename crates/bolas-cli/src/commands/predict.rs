//! `bolas predict`: one shot's path as a table.

use super::delivery::Delivery;
use super::input;
use crate::console;
use crate::numbers::{self, counted};
use crate::status::Result;
use bolas_scene::RunOptions;
use bolas_scene::internal::{PathRecord, Points, Query, Recording};
use clap::ArgMatches;
use std::io::{self, Write};
use std::process::ExitCode;

pub(crate) fn predict(flags: &ArgMatches) -> Result<ExitCode> {
    let delivery = Delivery::new(flags, "Prediction")?;
    let report = input::query_scene(Query::Shot, flags)?.run(&RunOptions::new())?;
    let every = flags.get_one("every").copied().unwrap_or(1);
    delivery.deliver(&report, |out, recording| {
        let shot = &recording.shots[0];
        table(out, recording, &shot.path, every)?;
        remarks(recording, shot.engine, &shot.path)
            .iter()
            .try_for_each(|line| writeln!(out, "{line}"))
    })?;
    Ok(ExitCode::SUCCESS)
}

/// Decimals that give the largest of these numbers about seven figures.
fn decimals(points: &Points<f64>) -> usize {
    let largest =
        points.rows().flatten().fold(0.0_f64, |largest, number| largest.max(number.abs()));
    if largest == 0.0 { 0 } else { (7.0 - largest.log10().floor()).clamp(2.0, 12.0) as usize }
}

fn table(
    out: &mut dyn Write,
    recording: &Recording,
    path: &PathRecord,
    every: usize,
) -> io::Result<()> {
    let axes = ..recording.dimension;
    let headings = [&["step", "time"], &["x", "y", "z"][axes], &["vx", "vy", "vz"][axes]].concat();
    let mut rows = vec![headings.into_iter().map(String::from).collect::<Vec<_>>()];
    let columns = [&path.positions, &path.velocities].map(|points| (points, decimals(points)));
    let time_decimals = (2.0 - recording.dt.log10().floor()).max(0.0) as usize;
    let last = path.positions.len() - 1;
    for step in 0..=last {
        let hits = path.hits.iter().skip(path.hits.partition_point(|hit| hit.step < step));
        let hits: Vec<_> =
            hits.take_while(|hit| hit.step == step).map(|hit| recording.name_of(hit.of)).collect();
        if step % every != 0 && step != last && hits.is_empty() {
            continue;
        }
        let mut row = vec![
            step.to_string(),
            format!("{:.time_decimals$}", path.duration.min(step as f64 * recording.dt)),
        ];
        for (points, decimals) in columns {
            row.extend(
                points
                    .at_or_last(step)
                    .coordinates()
                    .iter()
                    .map(|n| format!("{:.decimals$}", n + 0.0)),
            );
        }
        if !hits.is_empty() {
            row.push(format!("hits {}", console::printable(&hits.join(", "))));
        }
        rows.push(row);
    }
    console::table(out, &rows, |column| column < 2 + 2 * recording.dimension)
}

/// What a reader should know before relying on a path.
pub(super) fn remarks(recording: &Recording, engine: &str, path: &PathRecord) -> Vec<String> {
    let mut lines = Vec::new();
    let last = path.positions.len() - 1;
    if let Some(hit) = path.hits.first() {
        let (hits, name) =
            (counted(path.hits.len(), "hit"), console::printable(&recording.name_of(hit.of)));
        lines.push(format!(
            "{hits}, the first on {name} at {} in step {}",
            numbers::vector(hit.point, 6),
            hit.step
        ));
    }
    match path.ending {
        "hit" => lines.push(format!("stopped by a hit in step {last}")),
        "length" => lines.push(format!("stopped by its length limit in step {last}")),
        "rest" => lines.push(format!("came to rest at step {last}")),
        _ => {}
    }
    if let Some(doubt) = path.doubt {
        let why = match doubt {
            "sleep" => "the engine would put the ball to sleep",
            "ideal_bounce" => "it first bounces",
            "body_shape" => "the box could first touch something",
            "dynamic_obstacle" => "it touches a dynamic collider",
            _ => "the engine's rounding may have grown past the tolerance",
        };
        lines.push(format!("trusted up to step {} of {last}, where {why}", path.trusted_steps));
    }
    if path.ideal_bounce {
        lines.push(ideal_bounces(engine));
    }
    lines
}

pub(super) fn ideal_bounces(engine: &str) -> String {
    format!("the bounces are ideal ones: bolas has no contact rule for {engine} here")
}
