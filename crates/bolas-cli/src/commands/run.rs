//! `bolas run`: a whole scene, and a summary of it for a person.

use super::Delivery;
use crate::numbers::{self, counted, short, step_length};
use crate::output::{Format, Output};
use crate::{Result, console, picture};
use bolas_scene::internal::{Motion, Recording, RopeRecord};
use bolas_scene::{RunOptions, Scene};
use clap::ArgMatches;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The summary lists this many of each kind of thing.
const MOST_LISTED: usize = 20;
/// Room for the most particles that a scene may have.
const MOST_SAVED_BYTES: u64 = 400 << 20;

pub(crate) fn run(flags: &ArgMatches) -> Result<ExitCode> {
    let mut delivery = Delivery::new(flags, "Scene")?;
    if let Some(path) = flags.get_one::<PathBuf>("save") {
        delivery.outputs.push(Output::of_format(path, Format::Saved, super::scene_path(flags))?);
    }
    let (name, reader) = super::open(super::scene_path(flags).unwrap_or(Path::new("-")))?;
    let scene = Scene::read(&name, reader)?;

    let steps = flags.get_one("steps").copied().unwrap_or(scene.steps());
    let wants = |format| delivery.outputs.iter().any(|output| output.format == format);
    let needs_frames = delivery.json || wants(Format::Json) || wants(Format::Csv);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = flags.get_one("threads").map_or(cores, |&most| cores.min(most));
    let mut options = RunOptions::new().steps(steps).threads(threads).save(wants(Format::Saved));
    if let Some(path) = flags.get_one::<PathBuf>("resume") {
        options = options.resume(read_saved(path)?);
    }
    let options = match flags.get_one("every") {
        Some(&every) if needs_frames || wants(Format::Svg) => options.every(every),
        None if needs_frames => options,
        None if wants(Format::Svg) => {
            options.every_at_least(picture::frame_stride(steps, scene.dt()))
        }
        _ => options.every(steps),
    };
    let report = console::with_progress(|progress| scene.run_with_progress(&options, progress))?;
    delivery.deliver(&report, summary)?;
    Ok(ExitCode::SUCCESS)
}

fn read_saved(path: &Path) -> Result<Vec<u8>> {
    let ((name, reader), mut bytes) = (super::open(path)?, Vec::new());
    let read = reader.take(MOST_SAVED_BYTES + 1).read_to_end(&mut bytes);
    if read.map_err(|error| format!("cannot read {name}: {error}"))? as u64 > MOST_SAVED_BYTES {
        return Err(
            format!("{name} is past the size limit of {} MiB", MOST_SAVED_BYTES >> 20).into()
        );
    }
    Ok(bytes)
}

/// As `shot 0 "bird"`. The number is its place in the report's list.
fn title(kind: &str, index: usize, name: Option<&String>) -> String {
    let name = name.map_or(String::new(), |name| format!(" \"{}\"", console::printable(name)));
    format!("{kind} {index}{name}")
}

fn list<T>(
    out: &mut dyn Write,
    noun: &str,
    items: impl IntoIterator<Item = T>,
    mut describe: impl FnMut(T) -> Vec<String>,
) -> io::Result<()> {
    let mut items = items.into_iter();
    for item in items.by_ref().take(MOST_LISTED) {
        writeln!(out, "{}", describe(item).join("\n  "))?;
    }
    match items.count() {
        0 => Ok(()),
        more => writeln!(out, "... and {}", counted(more, &format!("more {noun}"))),
    }
}

fn summary(out: &mut dyn Write, recording: &Recording) -> io::Result<()> {
    let Recording { steps, dt, dimension, shots, aims, motion, .. } = recording;
    let Motion { ropes, events, .. } = motion;
    let (length, gravity) = (short(*steps as f64 * dt), numbers::vector(recording.gravity, 6));
    writeln!(
        out,
        "{} of {} s ({length} s) in {dimension}D, gravity {gravity}",
        counted(*steps, "step"),
        step_length(*dt)
    )?;
    if shots.is_empty() && aims.is_empty() && recording.frame_steps.is_empty() {
        writeln!(out, "nothing moves: add a [[shot]], an [[aim]], a [[rope]] or a [[cloth]]")?;
    }
    list(out, "shot", shots.iter().enumerate(), |(index, shot)| {
        let end = numbers::vector(shot.path.positions.at_or_last(usize::MAX), 6);
        let heading = format!(
            "{}: ends at {end} under {}",
            title("shot", index, shot.name.as_ref()),
            shot.engine
        );
        [vec![heading], super::predict::remarks(recording, shot.engine, &shot.path)].concat()
    })?;
    list(out, "aim", aims.iter().enumerate(), |(index, aim)| {
        let mut lines = super::aim::summary(recording, aim);
        lines[0] = format!("{}: {}", title("aim", index, aim.name.as_ref()), lines[0]);
        lines
    })?;
    let mut next = 0;
    list(
        out,
        "rope",
        ropes.chunk_by(|_, rope| rope.copy > 0 && rope.piece_of.is_none()),
        |copies| {
            next += copies.len();
            vec![describe_rope(next - copies.len(), copies)]
        },
    )?;
    list(out, "cloth", motion.cloths.iter().enumerate(), |(index, cloth)| {
        let vertices = cloth.frames.last().map_or(0, |frame| frame.positions.len());
        let (title, [mean, worst]) = (
            title("cloth", index, cloth.name.as_ref()),
            [cloth.mean_strain, cloth.worst_strain].map(|share| 100.0 * share),
        );
        let skipped = (cloth.skipped_faces > 0).then(|| {
            format!("left out {}, doubled or of no area", counted(cloth.skipped_faces, "face"))
        });
        let heading = format!(
            "{title}: {vertices} vertices, mean strain at most {mean:.4}%, worst thread {worst:.2}%"
        );
        [heading].into_iter().chain(skipped).collect()
    })?;
    for (kind, movers) in [("particle", &motion.particles), ("body", &motion.bodies)] {
        list(out, kind, movers.iter().enumerate(), |(index, mover)| {
            let ends = mover.frames.last().map(|&end| numbers::vector(end, 6));
            Vec::from_iter(
                ends.map(|end| {
                    format!("{}: ends at {end}", title(kind, index, mover.name.as_ref()))
                }),
            )
        })?;
    }
    list(out, "prediction", motion.predictions.iter().enumerate(), |(index, prediction)| {
        let (title, miss) =
            (title("prediction", index, prediction.name.as_ref()), short(prediction.worst_miss));
        vec![format!("{title}: made after step {}, and followed within {miss}", prediction.step)]
    })?;
    list(out, "event", events, |event| vec![format!("step {}: {}", event.step, event.what)])
}

/// A rope, with all its repeats.
fn describe_rope(index: usize, copies: &[RopeRecord]) -> String {
    let last_frames = || copies.iter().filter_map(|rope| rope.frames.last());
    let segments = last_frames().next().map_or(0, |frame| frame.tension.len());
    let tension = last_frames().flat_map(|frame| &frame.tension).copied().fold(0.0, f32::max);
    let stretch = copies.iter().map(|rope| rope.worst_stretch).fold(0.0, f32::max);
    format!(
        "{}{}: {}, stretched at most {:.4}%, tension at the end up to {}",
        title("rope", index, copies[0].name.as_ref()),
        if copies.len() > 1 {
            format!(" and {}", counted(copies.len() - 1, "repeat"))
        } else {
            String::new()
        },
        counted(segments, "segment"),
        100.0 * stretch,
        short(tension.into()),
    )
}
