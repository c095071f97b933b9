//! The summary of a run that `bolas run` prints for a person.

use crate::console;
use crate::numbers::{self, counted, short, step_length};
use bolas_scene::internal::{Recording, RopeRecord, SimulationRecord};
use std::io::{self, Write};

/// The summary lists this many of each kind of thing.
const MOST_LISTED: usize = 20;

/// Formats a title such as `shot 0 "bird"`. The number is its place in the report's list.
pub(super) fn title(kind: &str, index: usize, name: Option<&String>) -> String {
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

pub(super) fn write(out: &mut dyn Write, recording: &Recording) -> io::Result<()> {
    let Recording { steps, dt, dimension, shots, aims, simulated, .. } = recording;
    let SimulationRecord { ropes, events, .. } = simulated;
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
    list(out, "rope", with_repeats(ropes), |(title, copies)| vec![describe_rope(&title, copies)])?;
    list(out, "cloth", simulated.cloths.iter().enumerate(), |(index, cloth)| {
        let vertices = cloth.frames.last().map_or(0, |frame| frame.positions.len());
        let (title, [mean, worst]) = (
            title("cloth", index, cloth.name.as_ref()),
            [cloth.mean_strain, cloth.worst_strain].map(|fraction| 100.0 * fraction),
        );
        let skipped = (cloth.skipped_faces > 0).then(|| {
            format!("left out {}, doubled or of no area", counted(cloth.skipped_faces, "face"))
        });
        let unpinned = cloth.unpinned_pieces.first().map(|vertex| {
            let pieces = counted(cloth.unpinned_pieces.len(), "separate piece");
            format!("no pin holds {pieces} of the mesh, starting at vertex {vertex}")
        });
        let heading = format!(
            "{title}: {vertices} vertices, mean strain at most {mean:.4}%, worst thread {worst:.2}%"
        );
        [heading].into_iter().chain(skipped).chain(unpinned).collect()
    })?;
    list(out, "character", simulated.characters.iter().enumerate(), |(index, character)| {
        let title = title("character", index, character.name.as_ref());
        vec![format!("{title}: {}", counted(character.bones.len(), "bone"))]
    })?;
    for (kind, movers) in [("particle", &simulated.particles), ("body", &simulated.bodies)] {
        list(out, kind, movers.iter().enumerate(), |(index, mover)| {
            let ends = mover.frames.last().map(|&end| numbers::vector(end, 6));
            Vec::from_iter(
                ends.map(|end| {
                    format!("{}: ends at {end}", title(kind, index, mover.name.as_ref()))
                }),
            )
        })?;
    }
    list(out, "prediction", simulated.predictions.iter().enumerate(), |(index, prediction)| {
        let (title, miss) =
            (title("prediction", index, prediction.name.as_ref()), short(prediction.worst_miss));
        vec![format!("{title}: made after step {}, and followed within {miss}", prediction.step)]
    })?;
    list(out, "event", events, |event| vec![format!("step {}: {}", event.step, event.kind)])
}

/// Groups each rope with its repeats, under a title such as `rope 0 "hair" and 99 repeats`.
pub(super) fn with_repeats(ropes: &[RopeRecord]) -> impl Iterator<Item = (String, &[RopeRecord])> {
    let mut index = 0;
    ropes.chunk_by(|_, rope| rope.copy > 0 && rope.piece_of.is_none()).map(move |copies| {
        let mut title = title("rope", index, copies[0].name.as_ref());
        if copies.len() > 1 {
            title += &format!(" and {}", counted(copies.len() - 1, "repeat"));
        }
        index += copies.len();
        (title, copies)
    })
}

fn describe_rope(title: &str, copies: &[RopeRecord]) -> String {
    let last_frames = || copies.iter().filter_map(|rope| rope.frames.last());
    let segments = last_frames().next().map_or(0, |frame| frame.tension.len());
    let tension = last_frames().flat_map(|frame| &frame.tension).copied().fold(0.0, f32::max);
    let stretch = copies.iter().map(|rope| rope.worst_stretch).fold(0.0, f32::max);
    format!(
        "{title}: {}, stretched at most {:.4}%, tension at the end up to {}",
        counted(segments, "segment"),
        100.0 * stretch,
        short(tension.into()),
    )
}
