//! Ropes coloured by tension, with their pins and weights.

use super::clock::{Clock, Playback};
use super::geometry::{Bounds, point};
use super::labels::Label;
use super::svg::{self, Px, put};
use super::{Canvas, evenly, palette};
use crate::numbers::short;
use bolas_scene::internal::{Recording, RopeRecord};
use glam::DVec2;

/// The bytes that all ropes together may take.
const BUDGET: usize = 640_000;
const MOST_ROPES: usize = 100;
/// Of a rope repeated too often to draw, the first few copies are shown, and so shown large.
const MOST_COPIES: usize = 24;
const MOST_MARKS: usize = 40;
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
    let mut ropes: Vec<_> = recording.ropes.iter().collect();
    if ropes.len() > MOST_ROPES {
        ropes.retain(|rope| rope.copy < MOST_COPIES);
    }
    evenly(ropes.len(), MOST_ROPES).map(|index| ropes[index]).collect()
}

pub(super) fn bounds(ropes: &[&RopeRecord]) -> Bounds {
    let frames = ropes.iter().flat_map(|rope| &rope.frames);
    Bounds::around(frames.flat_map(|frame| frame.positions.iter().map(point)))
}

/// The top of the legend: above all but the briefest peaks, which would leave the rest one colour.
pub(super) fn tension_range(ropes: &[&RopeRecord]) -> f64 {
    let usual_peak = |rope: &&RopeRecord| {
        let peaks =
            rope.frames.iter().map(|frame| frame.tension.iter().copied().fold(0.0, f32::max));
        let mut peaks: Vec<_> = peaks.collect();
        peaks.sort_by(f32::total_cmp);
        peaks.get(peaks.len() * 19 / 20).copied().map_or(0.0, f64::from)
    };
    let peak = ropes.iter().map(usual_peak).fold(0.0, f64::max);
    let power = 10f64.powf(peak.log10().floor());
    let tops = [1.0, 1.2, 1.6, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0].map(|top| top * power);
    tops.into_iter().find(|&top| top >= peak && top > 0.0).unwrap_or(1.0)
}

fn most_segments(rope: &RopeRecord) -> usize {
    rope.frames.iter().map(|frame| frame.tension.len()).max().unwrap_or(0)
}

fn detail(ropes: &[&RopeRecord], playback: Playback) -> Detail {
    let bytes = |detail: &Detail| {
        let per_frame = ropes.iter().map(|rope| {
            let segments = most_segments(rope).min(detail.segments);
            let marks = rope.weights.len().min(MOST_MARKS) + 1;
            9 * segments + 22 * segments.min(detail.pieces) + 12 * marks
        });
        per_frame.sum::<usize>() * playback.clock(detail.rate).steps.len()
    };
    DETAILS.into_iter().find(|detail| bytes(detail) <= BUDGET).unwrap_or(DETAILS[DETAILS.len() - 1])
}

pub(super) fn draw(canvas: &mut Canvas<'_>, ropes: &[&RopeRecord], tension_range: f64) {
    let detail = detail(ropes, canvas.playback);
    let clock = canvas.playback.clock(detail.rate);
    let mut ropes = ropes.to_vec();
    let depth = |rope: &RopeRecord| bounds(&[rope]).center().dot(canvas.view.toward);
    ropes.sort_by_cached_key(|rope| (depth(rope) * canvas.view.scale) as i64);
    for &rope in &ropes {
        let drawing = Drawing { rope, clock: &clock, detail, few: ropes.len() <= FEW };
        if drawing.few {
            drawing.trails(canvas);
        }
        drawing.body(canvas, tension_range);
        drawing.weights(canvas);
        drawing.pins(canvas);
        drawing.label(canvas);
    }
}

struct Drawing<'a> {
    rope: &'a RopeRecord,
    clock: &'a Clock,
    detail: Detail,
    few: bool,
}

impl Drawing<'_> {
    /// Where a particle is on the page. A negative one counts from the end.
    fn place(&self, canvas: &Canvas<'_>, step: usize, particle: isize) -> DVec2 {
        let positions = &self.rope.frames[canvas.recording.frame_at(step)].positions;
        canvas.view.project(point(positions.at_or_last(from_start(particle, positions.len()))))
    }

    /// The particles at the ends of the drawn segments. There are as many in every frame, however
    /// many the rope has then, so that the browser can blend one frame into the next.
    fn corners(&self, particles: usize, segments: usize) -> Vec<usize> {
        let last = particles.saturating_sub(1);
        let mut corners: Vec<_> = (0..=segments).map(|corner| corner * last / segments).collect();
        // The rope has a kink at each pin and weight.
        for &particle in self.rope.pins.iter().chain(self.rope.weights.iter().map(|(at, _)| at)) {
            let particle = from_start(particle, particles).min(last);
            let nearest = (particle * segments + last / 2) / last.max(1);
            if (1..segments).contains(&nearest) {
                corners[nearest] = particle;
            }
        }
        corners
    }

    fn body(&self, canvas: &mut Canvas<'_>, tension_range: f64) {
        let segments = most_segments(self.rope).clamp(1, self.detail.segments);
        let pieces = segments.min(self.detail.pieces);
        let frames = self.clock.sample(|step| {
            let frame = &self.rope.frames[canvas.recording.frame_at(step)];
            let corners = self.corners(frame.positions.len(), segments);
            let place = |&corner: &usize| self.place(canvas, step, corner as isize);
            (corners.iter().map(place).collect::<Vec<_>>(), corners, &frame.tension)
        });
        let width =
            (2.0 * self.rope.radius * canvas.view.scale).max(if self.few { 3.5 } else { 2.0 });
        put!(canvas.plot, r#"<g class="rope" stroke-width="{}">"#, Px(width));
        for piece in 0..pieces {
            let (first, last) = (piece * segments / pieces, (piece + 1) * segments / pieces);
            let (mut shapes, mut colours) = (Vec::new(), Vec::new());
            for (places, corners, tension) in &frames {
                let within = tension.iter().skip(corners[first]);
                let within = within.take(corners[last].saturating_sub(corners[first]).max(1));
                let count = within.len().max(1) as f64;
                let mean = within.map(|&force| f64::from(force)).sum::<f64>() / count;
                shapes.push(svg::line(places[first..=last].iter().copied()));
                colours.push(palette::tension(mean / tension_range));
            }
            let animated = [("d", shapes), ("stroke", colours)];
            svg::element(&mut canvas.plot, self.clock, ("path", ""), &animated, "");
        }
        canvas.plot.push_str("</g>\n");
        for (places, ..) in &frames {
            canvas.labels.avoid_line(places, 0.3);
        }
    }

    /// Faint marks of where the rope goes, so that any one frame shows the motion.
    fn trails(&self, canvas: &mut Canvas<'_>) {
        let Canvas { view, recording, .. } = canvas;
        let mut data = String::new();
        let mut particles: Vec<_> = self.rope.weights.iter().take(FEW).map(|&(at, _)| at).collect();
        if particles.is_empty() {
            particles.push(-1);
        }
        let mut shadows = Vec::new();
        if !view.flat {
            shadows = self.clock.sample(|step| {
                let positions = &self.rope.frames[recording.frame_at(step)].positions;
                let corners = self.corners(positions.len(), 12).into_iter();
                svg::line(
                    corners.map(|at| view.project(view.on_floor(point(positions.at_or_last(at))))),
                )
            });
        }
        for particle in particles {
            data += &svg::line(self.clock.sample(|step| self.place(canvas, step, particle)));
        }
        put!(canvas.plot, r#"<path d="{data}" stroke="{}" opacity=".22"/>"#, palette::MUTED);
        if !shadows.is_empty() {
            let style = r##"stroke="#000" stroke-width="3" opacity=".35""##;
            svg::element(&mut canvas.plot, self.clock, ("path", style), &[("d", shadows)], "");
        }
    }

    fn mark(&self, canvas: &mut Canvas<'_>, particle: isize, radius: f64, content: &str) {
        let mut drawn = String::new();
        svg::moving(&mut drawn, self.clock, |step| self.place(canvas, step, particle), content);
        canvas.plot.push_str(&drawn);
        for &step in &self.clock.steps {
            canvas.labels.avoid_mark(self.place(canvas, step, particle), radius, 0.6);
        }
    }

    fn weights(&self, canvas: &mut Canvas<'_>) {
        let weights = &self.rope.weights;
        for (particle, mass) in evenly(weights.len(), MOST_MARKS).map(|index| weights[index]) {
            // Large enough to hold its mass as a number, where there is room for that.
            let words = short(mass);
            let roomy = self.few && weights.len() <= FEW;
            let radius =
                if roomy { (svg::text_width(&words, 10.0) / 2.0 + 4.0).max(9.0) } else { 4.5 };
            let (fill, edge) = (palette::INK, palette::PLOT);
            let mut content = format!(
                r#"<circle class="weight" r="{}" fill="{fill}" stroke="{edge}" stroke-width="1.5"/>"#,
                Px(radius)
            );
            if roomy {
                let style = format!(r#"font-size="10" font-weight="700" fill="{edge}""#);
                svg::text(&mut content, DVec2::Y * 3.6, "middle", &style, &words);
            }
            self.mark(canvas, particle, radius, &content);
        }
    }

    fn pins(&self, canvas: &mut Canvas<'_>) {
        let radius = if self.few { 4.5 } else { 2.5 };
        let pins = &self.rope.pins;
        for index in evenly(pins.len(), MOST_MARKS) {
            self.mark(canvas, pins[index], radius, &pin(radius));
        }
    }

    fn label(&self, canvas: &mut Canvas<'_>) {
        let Some(name) = self.rope.name.as_ref().filter(|_| self.rope.copy == 0) else { return };
        let count = self.rope.frames[0].positions.len() as isize;
        // The middle of a rope that spans a gap, or else where it hangs from.
        let spanning =
            [count / 2, count / 3, 2 * count / 3].into_iter().filter(|_| self.rope.pins.len() > 1);
        let particles = spanning.chain(self.rope.pins.iter().copied().take(2)).chain([0]);
        let anchors = particles.map(|particle| self.place(canvas, 0, particle)).collect();
        canvas.labels.add(Label {
            words: name.clone(),
            colour: palette::INK,
            anchors,
            radius: 6.0,
        });
    }
}

pub(super) fn pin(radius: f64) -> String {
    let (fill, edge, width) = (palette::PLOT, palette::INK, Px(radius * 0.45));
    format!(
        r#"<circle class="pin" r="{radius}" fill="{fill}" stroke="{edge}" stroke-width="{width}"/>"#
    )
}

fn from_start(particle: isize, count: usize) -> usize {
    if particle < 0 { count.saturating_add_signed(particle) } else { particle as usize }
}
