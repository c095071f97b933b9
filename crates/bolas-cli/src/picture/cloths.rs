//! Cloths, as lit polygons. Each is one element that moves, so their order is fixed for the whole
//! run, by mean depth.

use super::canvas::Canvas;
use super::clock::{Clock, Playback};
use super::geometry::{Bounds, point};
use super::labels::Label;
use super::patches::{self, Corner};
use super::sampling::evenly;
use super::svg::{self, Xy};
use super::view::View;
use super::{marks, palette};
use bolas_scene::internal::{ClothFrame, ClothRecord, Recording, SimulationRecord};
use glam::{DVec2, DVec3};

pub(super) const MOST_CLOTHS: usize = 16;
/// The bytes that all cloths may take, with no ropes and with some.
const BUDGETS: [usize; 2] = [800_000, 620_000];
/// The bytes that a polygon takes once, and the bytes that it takes for each tick.
const PATCH_BYTES: [usize; 2] = [290, 29];
/// Frames a second. Detail is given up only when the rate has fallen to leave this few ticks.
const RATES: [f64; 6] = [30.0, 15.0, 10.0, 7.5, 5.0, 3.0];
const FEW_TICKS: usize = 64;
/// In a torn cloth, a coarse polygon whose outline has grown by this factor spans a tear.
const SPANS_TEAR: f64 = 1.4;
const MOST_PINS: usize = 8;

/// Polygons still to be drawn, each with its depth. The farthest is the last.
pub(super) struct PendingPolygons(Vec<(f64, String)>);

impl PendingPolygons {
    /// Draws those that are behind a depth.
    pub(super) fn draw_behind(&mut self, depth: f64, plot: &mut String) {
        let behind = self.0.split_off(self.0.partition_point(|patch| patch.0 >= depth));
        if !behind.is_empty() {
            // Coordinates are in half pixels, so that they are whole numbers. The stroke hides the
            // cracks between polygons.
            plot.push_str(r#"<g class="cloth" transform="scale(.5)" fill="currentColor" fill-opacity="1" stroke="currentColor" stroke-width="1.6">"#);
            plot.extend(behind.into_iter().rev().map(|patch| patch.1));
            plot.push_str("</g>\n");
        }
    }
}

/// The cloths, and then the characters' meshes, which are drawn in the same way.
fn chosen(recording: &Recording) -> impl Iterator<Item = &ClothRecord> {
    let SimulationRecord { cloths, characters, .. } = &recording.simulated;
    let skins = evenly(characters.len(), MOST_CLOTHS).filter_map(|index| characters[index].skin());
    evenly(cloths.len(), MOST_CLOTHS)
        .map(|index| &cloths[index])
        .chain(skins)
        .filter(|cloth| !cloth.frames.is_empty())
}

pub(super) fn bounds(recording: &Recording) -> Bounds {
    let frames = chosen(recording).flat_map(|cloth| &cloth.frames);
    Bounds::around(frames.flat_map(|frame| frame.positions.iter().map(point)))
}

/// The clock, and how many polygons each cloth may have.
fn detail(recording: &Recording, playback: Playback) -> (Clock, usize) {
    let budget = BUDGETS[usize::from(!recording.simulated.ropes.is_empty())]
        / chosen(recording).count().max(1);
    let wanted =
        chosen(recording).map(|cloth| cloth.frames[0].triangles.len() * 6 / 10).max().unwrap_or(0);
    let at_rate = |rate| {
        let clock = playback.clock(rate);
        let most = budget / (PATCH_BYTES[0] + PATCH_BYTES[1] * clock.steps.len());
        (clock, most.max(2))
    };
    let fits = |(clock, most): &(Clock, usize)| *most >= wanted || clock.steps.len() <= FEW_TICKS;
    RATES.into_iter().map(at_rate).find(fits).unwrap_or_else(|| at_rate(RATES[RATES.len() - 1]))
}

/// Builds the polygons of every cloth. It adds to `notes` if any is drawn coarser than it is.
pub(super) fn prepare(
    Canvas { recording, view, playback, .. }: &Canvas<'_>,
    notes: &mut Vec<String>,
) -> PendingPolygons {
    let ((clock, most), mut pending, mut any_coarse) =
        (detail(recording, *playback), Vec::new(), false);
    for (index, cloth) in chosen(recording).enumerate() {
        let frames = clock.sample(|step| &cloth.frames[recording.frame_at(step)]);
        let (patches, is_coarse) = patches::of(cloth, most);
        let hides = is_coarse && frames[0].triangles != frames[frames.len() - 1].triangles;
        any_coarse |= is_coarse;
        pending.extend(
            patches.iter().map(|patch| draw_patch(view, &clock, &frames, patch, index, hides)),
        );
    }
    notes.extend(any_coarse.then(|| "cloth drawn coarser than it is".into()));
    pending.sort_by(|a, b| b.0.total_cmp(&a.0));
    PendingPolygons(pending)
}

fn draw_patch(
    view: &View,
    clock: &Clock,
    frames: &[&ClothFrame],
    patch: &[Corner],
    cloth: usize,
    hides: bool,
) -> (f64, String) {
    let light_direction = (view.vertical * 0.8 + view.toward * 0.6 - view.right * 0.8).normalize();
    let (mut depth, mut shapes, mut colours, mut perimeters) =
        (0.0, Vec::new(), Vec::new(), Vec::new());
    for frame in frames {
        let corners: Vec<_> = patch.iter().map(|corner| corner.at(frame)).collect();
        let sides = || {
            corners
                .iter()
                .zip(corners.iter().cycle().skip(1))
                .map(|(&a, &b)| [a, b].map(|at| at - corners[0]))
        };
        let normal = sides().map(|[a, b]| a.cross(b)).sum::<DVec3>().normalize_or(view.toward);
        let facing = normal.dot(view.toward);
        // A cloth that is seen face on has no folds to light, so a pattern shows how it moves.
        let light = match patch[0] {
            Corner::Of(triangle, _) if view.flat => 0.45 + 0.1 * (triangle / 2 % 3) as f64,
            Corner::Vertex(vertex) if view.flat => 0.45 + 0.1 * (vertex % 3) as f64,
            _ => 0.5 + 0.5 * normal.dot(light_direction) * facing.signum(),
        };
        colours.push(palette::cloth(cloth, light));
        shapes.push(svg::line(corners.iter().map(|&at| (view.project(at) * 2.0).round())) + "z");
        perimeters.push(sides().map(|[a, b]| a.distance(b)).sum::<f64>());
        depth +=
            corners.iter().sum::<DVec3>().dot(view.toward) / (corners.len() * frames.len()) as f64;
    }
    let seen: Vec<_> =
        perimeters.iter().map(|&perimeter| perimeter <= SPANS_TEAR * perimeters[0]).collect();
    let mut animated = vec![("d", shapes), ("color", colours)];
    animated.extend((hides && seen.contains(&false)).then(|| svg::visibility(&seen)));
    let mut markup = String::new();
    svg::element(&mut markup, clock, ("path", ""), &animated, "");
    (depth, markup)
}

/// A few of each cloth's pins, and its name.
pub(super) fn draw_marks(Canvas { recording, view, playback, plot, labels, .. }: &mut Canvas<'_>) {
    let (clock, _) = detail(recording, *playback);
    for cloth in chosen(recording) {
        let frames = clock.sample(|step| &cloth.frames[recording.frame_at(step)]);
        let place = |frame: &ClothFrame, vertex| -> DVec2 {
            view.project(Corner::Vertex(vertex).at(frame))
        };
        let pins = &frames[0].pins;
        for vertex in evenly(pins.len(), MOST_PINS).map(|index| pins[index].at) {
            let places = frames.iter().map(|frame| Xy(place(frame, vertex)).to_string()).collect();
            let seen: Vec<_> =
                frames.iter().map(|frame| frame.pins.iter().any(|pin| pin.at == vertex)).collect();
            svg::element(
                plot,
                &clock,
                ("g", ""),
                &[("transform", places), svg::visibility(&seen)],
                &marks::pin(3.0).1,
            );
        }
        for frame in &frames {
            evenly(frame.positions.len(), 200)
                .for_each(|vertex| labels.avoid_mark(place(frame, vertex), 6.0, 0.4));
        }
        if let Some(name) = &cloth.name {
            labels.add(Label {
                words: name.clone(),
                colour: palette::INK,
                anchors: vec![place(frames[0], 0)],
                radius: 6.0,
            });
        }
    }
}
