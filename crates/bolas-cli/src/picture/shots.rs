//! Shots, as paths. A few are labelled in the plot, and many in a key below it.

use super::canvas::Canvas;
use super::palette;
use super::paths::DrawnPath;
use super::sampling::evenly;
use super::svg::{self, put};
use crate::numbers;
use bolas_scene::internal::{Recording, ShotRecord};
use glam::DVec2;

const MOST_SHOTS: usize = 64;
/// With more shots than this, labels in the plot would crowd each other.
const MOST_LABELLED: usize = 6;
const KEY_COLUMNS: usize = 3;
const KEY_ROW_HEIGHT: f64 = 20.0;

/// The shots that are drawn, with their colours and labels.
fn chosen(
    recording: &Recording,
) -> impl Iterator<Item = (&ShotRecord, &'static str, Option<String>)> {
    let engines_differ =
        recording.shots.iter().any(|shot| shot.engine != recording.shots[0].engine);
    evenly(recording.shots.len(), MOST_SHOTS).enumerate().map(move |(nth, index)| {
        let shot = &recording.shots[index];
        (shot, palette::path(nth), shot.name.clone().or(engines_differ.then(|| shot.engine.into())))
    })
}

fn has_key(recording: &Recording) -> bool {
    chosen(recording).filter(|(.., label)| label.is_some()).count() > MOST_LABELLED
}

pub(super) fn paths(recording: &Recording) -> Vec<DrawnPath<'_>> {
    let in_plot = !has_key(recording);
    let paths = chosen(recording).map(|(shot, colour, label)| DrawnPath {
        from_step: None,
        record: &shot.path,
        colour,
        label: label.filter(|_| in_plot),
        rejected: false,
    });
    let struck = chosen(recording).filter_map(|(shot, colour, _)| {
        let record = shot.path.struck.as_deref()?;
        Some(DrawnPath { from_step: None, record, colour, label: None, rejected: false })
    });
    paths.chain(struck).collect()
}

/// `first` is the index of the first colour.
pub(super) fn predictions(
    recording: &Recording,
    first: usize,
) -> impl Iterator<Item = DrawnPath<'_>> {
    let all = &recording.simulated.predictions;
    evenly(all.len(), MOST_SHOTS).zip(first..).map(|(index, colour)| DrawnPath {
        record: &all[index].path,
        colour: palette::path(colour),
        label: all[index].name.clone(),
        rejected: false,
        from_step: Some(all[index].step),
    })
}

/// Lists the shots at the foot of the page, with where each ends, since their paths may overlap.
pub(super) fn draw_key(Canvas { recording, view, margin, height, .. }: &mut Canvas<'_>) {
    if !has_key(recording) {
        return;
    }
    let entries: Vec<_> = chosen(recording)
        .filter_map(|(shot, colour, label)| Some((shot, colour, label?)))
        .collect();
    let rows = entries.len().div_ceil(KEY_COLUMNS);
    let width = (view.max.x - view.min.x + 30.0) / KEY_COLUMNS as f64;
    let muted = format!(r#"font-size="12" fill="{}""#, palette::MUTED);
    for column in 0..KEY_COLUMNS.min(entries.len().div_ceil(rows)) {
        let right = view.min.x + (column + 1) as f64 * width - 30.0;
        svg::text(margin, DVec2::new(right, *height + 6.0), "end", &muted, "ends at");
    }
    for (index, (shot, colour, label)) in entries.into_iter().enumerate() {
        let cell =
            DVec2::new((index / rows) as f64 * width, (index % rows + 1) as f64 * KEY_ROW_HEIGHT);
        let at = DVec2::new(view.min.x, *height + 6.0) + cell;
        let end = numbers::vector(shot.path.positions.at_or_last(usize::MAX), 4);
        let label = svg::shortened(&label, 12.0, width - 50.0 - svg::text_width(&end, 12.0));
        let dot = svg::dots([at + DVec2::new(4.0, -4.0)]);
        put!(margin, r#"<path d="{dot}" stroke="{colour}" stroke-width="8"/>"#);
        svg::text(
            margin,
            at + DVec2::X * 15.0,
            "start",
            &format!(r#"font-size="12" fill="{colour}""#),
            &label,
        );
        svg::text(margin, at + DVec2::X * (width - 30.0), "end", &muted, &end);
    }
    *height += (rows + 1) as f64 * KEY_ROW_HEIGHT + 6.0;
}
