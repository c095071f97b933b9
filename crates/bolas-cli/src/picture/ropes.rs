//! Ropes, coloured by tension.

use super::clock::{Clock, Playback};
use super::geometry::{Bounds, point};
use super::labels::Label;
use super::svg::{self, Px};
use super::{Canvas, evenly, marks, palette};
use bolas_scene::internal::{Recording, RopeFrame, RopeRecord, StickRecord};
use glam::DVec3;

/// The bytes that all ropes together may take.
const BUDGET: usize = 640_000;
const BUDGET_BESIDE_CLOTH: usize = 160_000;
const MOST_ROPES: usize = 100;
/// Of a rope repeated too often to draw, the first few copies are shown, and so shown large.
const MOST_COPIES: usize = 24;
/// With more ropes than this, trails and masses would be clutter.
const FEW: usize = 6;

#[derive(Clone, Copy)]
struct Detail {
    /// Frames a second.
    rate: f64,
    /// The most segments drawn of one rope, and the most pieces of one colour each.
    segments: usize,
    pieces: usize,
}

/// The first of these that fits the budget is used.
const DETAILS: [Detail; 8] = [
    Detail { rate: 30.0, segments: 120, pieces: 20 },
    Detail { rate: 30.0, segments: 60, pieces: 12 },
    Detail { rate: 30.0, segments: 32, pieces: 8 },
    Detail { rate: 20.0, segments: 24, pieces: 6 },
    Detail { rate: 15.0, segments: 16, pieces: 4 },
    Detail { rate: 10.0, segments: 12, pieces: 3 },
    Detail { rate: 6.0, segments: 8, pieces: 2 },
    Detail { rate: 2.0, segments: 6, pieces: 1 },
];
pub(super) const BEST_RATE: f64 = DETAILS[0].rate;

/// The ropes that are drawn.
pub(super) fn chosen(recording: &Recording) -> Vec<&RopeRecord> {
    let mut ropes: Vec<_> =
        recording.motion.ropes.iter().filter(|rope| !rope.frames.is_empty()).collect();
    if ropes.len() > MOST_ROPES {
        ropes.retain(|rope| rope.copy < MOST_COPIES);
    }
    evenly(ropes.len(), MOST_ROPES).map(|index| ropes[index]).collect()
}

pub(super) fn bounds(ropes: &[&RopeRecord]) -> Bounds {
    let frames = ropes.iter().flat_map(|rope| &rope.frames);
    Bounds::around(frames.flat_map(|frame| frame.positions.iter().map(point)))
}

/// The top of the legend. Brief peaks are left above it, or they would make the rest one colour.
pub(super) fn tension_range(ropes: &[&RopeRecord], sticks: &[StickRecord]) -> f64 {
    let of_ropes = ropes.iter().map(|rope| {
        rope.frames.iter().map(|frame| frame.tension.iter().copied().fold(0.0, f32::max)).collect()
    });
    let of_sticks = sticks
        .iter()
        .map(|stick| stick.tensions.iter().flatten().map(|force| force.abs()).collect());
    let usual_peak = |mut peaks: Vec<f32>| {
        peaks.sort_by(f32::total_cmp);
        peaks.get(peaks.len() * 4 / 5).copied().map_or(0.0, f64::from)
    };
    let peak = of_ropes.chain(of_sticks).map(usual_peak).fold(0.0, f64::max);
    let power = 10f64.powf(peak.log10().floor());
    let tops = [1.0, 1.2, 1.6, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0].map(|top| top * power);
    tops.into_iter().find(|&top| top >= peak && top > 0.0).unwrap_or(1.0)
}

fn most_segments(rope: &RopeRecord) -> usize {
    rope.frames.iter().map(|frame| frame.tension.len()).max().unwrap_or(0)
}

fn detail(ropes: &[&RopeRecord], playback: Playback, budget: usize) -> Detail {
    let bytes = |detail: &Detail| {
        let per_frame = ropes.iter().map(|rope| {
            let segments = most_segments(rope).min(detail.segments);
            let marks = rope.frames[0].marks.len().min(marks::MOST_MARKS);
            9 * segments + 22 * segments.min(detail.pieces) + 12 * marks
        });
        per_frame.sum::<usize>() * playback.clock(detail.rate).steps.len()
    };
    DETAILS.into_iter().find(|detail| bytes(detail) <= budget).unwrap_or(DETAILS[DETAILS.len() - 1])
}

pub(super) fn draw(canvas: &mut Canvas<'_>, ropes: &[&RopeRecord], tension_range: f64) {
    let budget =
        if canvas.recording.motion.cloths.is_empty() { BUDGET } else { BUDGET_BESIDE_CLOTH };
    let detail = detail(ropes, canvas.playback, budget);
    let clock = canvas.playback.clock(detail.rate);
    let mut ropes = ropes.to_vec();
    let depth = |rope: &RopeRecord| bounds(&[rope]).center().dot(canvas.view.toward);
    ropes.sort_by_cached_key(|rope| (depth(rope) * canvas.view.scale) as i64);
    let few = ropes.len() <= FEW;
    for rope in ropes {
        let frames = clock.sample(|step| canvas.recording.frame_at(step));
        let exists = frames.iter().map(|&frame| rope.frame(frame).is_some()).collect();
        let frames = frames.into_iter().map(|frame| rope.nearest_frame(frame)).collect();
        let drawing = Drawing { rope, clock: &clock, frames, exists, few };
        if few {
            drawing.shadow(canvas);
        }
        drawing.body(canvas, detail, tension_range);
        marks::draw(canvas, &drawing);
        drawing.label(canvas);
    }
}

/// A rope at each tick of a clock.
pub(super) struct Drawing<'a> {
    rope: &'a RopeRecord,
    pub(super) clock: &'a Clock,
    /// Before the rope exists, its first frame stands in, unseen.
    pub(super) frames: Vec<&'a RopeFrame>,
    pub(super) exists: Vec<bool>,
    /// Whether there are few enough ropes for fine detail.
    pub(super) few: bool,
}

pub(super) fn position(frame: &RopeFrame, particle: usize) -> DVec3 {
    point(frame.positions.at_or_last(particle))
}

/// The particles at the ends of the drawn segments. There are as many in every frame, however many
/// the rope has then, so that the browser can blend one frame into the next.
fn corners(frame: &RopeFrame, segments: usize) -> Vec<usize> {
    let last = frame.tension.len().max(1);
    let mut corners: Vec<_> = (0..=segments).map(|corner| corner * last / segments).collect();
    // The rope has a kink at each pin and weight.
    for particle in
        frame.marks.iter().map(|mark| mark.particle as usize).filter(|_| segments < last)
    {
        let nearest = (particle * segments + last / 2) / last;
        if (1..segments).contains(&nearest) {
            corners[nearest] = particle;
        }
    }
    corners
}

impl Drawing<'_> {
    fn body(&self, canvas: &mut Canvas<'_>, detail: Detail, tension_range: f64) {
        let Canvas { view, plot, labels, .. } = canvas;
        let segments = most_segments(self.rope).clamp(1, detail.segments);
        let pieces = segments.min(detail.pieces);
        let mut animations = vec![[("d", Vec::new()), ("stroke", Vec::new())]; pieces];
        for frame in &self.frames {
            let corners = corners(frame, segments);
            let places: Vec<_> =
                corners.iter().map(|&at| view.project(position(frame, at))).collect();
            labels.avoid_line(&places, 0.3);
            for (piece, [(_, shapes), (_, colours)]) in animations.iter_mut().enumerate() {
                let (first, last) = (piece * segments / pieces, (piece + 1) * segments / pieces);
                let within = frame.tension.iter().skip(corners[first]);
                let within = within.take(corners[last].saturating_sub(corners[first]).max(1));
                let count = within.len().max(1) as f64;
                let mean = within.map(|&force| f64::from(force)).sum::<f64>() / count;
                shapes.push(svg::line(places[first..=last].iter().copied()));
                colours.push(palette::tension(mean / tension_range));
            }
        }
        let mut drawn = String::new();
        for animated in &animations {
            svg::element(&mut drawn, self.clock, ("path", ""), animated, "");
        }
        let width = (2.0 * self.rope.radius * view.scale).max(if self.few { 3.5 } else { 2.0 });
        let style = format!(r#"class="rope" stroke-width="{}""#, Px(width));
        svg::element(plot, self.clock, ("g", &style), &[svg::visibility(&self.exists)], &drawn);
    }

    /// On the floor of a 3D view, where it shows the rope's depth.
    fn shadow(&self, Canvas { view, plot, .. }: &mut Canvas<'_>) {
        if view.flat {
            return;
        }
        let shapes = self.frames.iter().map(|frame| {
            let corners = corners(frame, 12).into_iter();
            svg::line(corners.map(|at| view.project(view.on_floor(position(frame, at)))))
        });
        let style = r##"stroke="#000" stroke-width="3" stroke-opacity=".4""##;
        svg::element(
            plot,
            self.clock,
            ("path", style),
            &[("d", shapes.collect()), svg::visibility(&self.exists)],
            "",
        );
    }

    fn label(&self, Canvas { view, labels, .. }: &mut Canvas<'_>) {
        let Some(name) = self.rope.name.as_ref().filter(|_| self.rope.copy == 0) else { return };
        let frame = self.frames[0];
        let pins = frame
            .marks
            .iter()
            .filter(|mark| mark.mass.is_none())
            .map(|mark| mark.particle as usize);
        // The middle of a rope that spans a gap, or else where it hangs from.
        let (count, spans) = (frame.tension.len(), pins.clone().count() > 1);
        let middles = [count / 2, count / 3, 2 * count / 3].into_iter().filter(|_| spans);
        let particles = middles.chain(pins.take(2)).chain([0]);
        let anchors = particles.map(|particle| view.project(position(frame, particle))).collect();
        labels.add(Label { words: name.clone(), colour: palette::INK, anchors, radius: 6.0 });
    }
}
