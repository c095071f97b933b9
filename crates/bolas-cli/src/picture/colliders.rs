//! Colliders: still, travelling, spinning or carried.

use super::canvas::Canvas;
use super::labels::Label;
use super::outline::{self, Face};
use super::palette;
use super::shape::Shape;
use super::svg::{self, Px, put};
use bolas_scene::internal::{Collider, Outline};
use glam::{DVec2, DVec3};

const EDGE_WIDTH: f64 = 1.2;
/// The points of a spinning shape, over all frames, that the picture can afford.
const SPIN_BUDGET: usize = 5_000;

/// In 3D, the polygons of `cloth` that are behind a collider are drawn before it.
pub(super) fn draw(canvas: &mut Canvas<'_>, cloth: &mut super::cloths::PendingPolygons) {
    let (view, recording) = (&canvas.view, canvas.recording);
    let bounds = |collider: &Collider| Shape::of(recording, collider, 0.0).bounds();
    // In 3D, floors and walls are faint, so that the grid shows. So is whatever keeps things
    // inside it. The rest go from far to near.
    let (walls, mut solids): (Vec<_>, Vec<_>) =
        canvas.recording.scenery.colliders.iter().partition(|collider| {
            let bounds = bounds(collider);
            let is_large = bounds.is_empty() || bounds.size().length() > view.room.size().length();
            collider.inside || !view.flat && is_large
        });
    let (flat, toward, end) = (view.flat, view.toward, recording.steps as f64 * recording.dt);
    let depth = |solid: &Collider| {
        let at = |part: u8| {
            Shape::of(recording, solid, end * f64::from(part) / 16.0).place(solid.center)
        };
        (0..=16).map(at).sum::<DVec3>().dot(toward) / 17.0
    };
    if !flat {
        solids.sort_by_cached_key(|solid| (depth(solid) * view.scale) as i64);
    }
    let (fill, edge) = (palette::SOLID, palette::SOLID_EDGE);
    for (colliders, opacity, by_depth) in
        [(walls, 0.3, false), (solids, if flat { 1.0 } else { 0.9 }, !flat)]
    {
        put!(
            canvas.plot,
            r#"<g fill="{fill}" fill-opacity="{opacity}" stroke="{edge}" stroke-width="{EDGE_WIDTH}">"#
        );
        for collider in colliders {
            if by_depth {
                cloth.draw_behind(depth(collider), &mut canvas.plot);
            }
            draw_one(canvas, collider);
        }
        canvas.plot.push_str("</g>\n");
    }
}

fn draw_one(canvas: &mut Canvas<'_>, collider: &Collider) {
    let Canvas { view, plot, labels, recording, playback, .. } = canvas;
    let pivot_at = |step: usize| DVec3::from(collider.route.at(step as f64 * recording.dt));
    let (shape, spins) = (
        Shape::of(recording, collider, 0.0),
        collider.spin != [0.0; 3] || collider.carrier.is_some(),
    );
    let clock = (spins || collider.route.keys.len() > 1).then(|| playback.clock(30.0));
    let route = clock.as_ref().map_or(Vec::new(), |clock| clock.sample(pivot_at));
    let travel = route.iter().map(|pivot| pivot.distance(route[0])).fold(0.0, f64::max);
    let around = shape.bounds().grown(travel + collider.rounding);
    let pixels_away = around.distance(view.room) * view.scale;
    if !spins && !around.is_empty() && pixels_away > super::view::WIDTH / 2.0 {
        return;
    }

    let faces = outline::faces(shape, view, travel + collider.rounding);
    let layers = layers(collider, collider.rounding * view.scale);
    let mut drawn = String::new();
    match &clock {
        Some(clock) if spins => {
            let points: usize = faces.iter().map(|face| face.edge.len()).sum();
            let fraction = SPIN_BUDGET as f64 / (points.max(1) * clock.steps.len()) as f64;
            let clock = playback.clock(30.0 * fraction.clamp(0.01, 1.0));
            let shapes = [(
                "d",
                clock.sample(|step| {
                    let faces = outline::faces(
                        Shape::of(recording, collider, step as f64 * recording.dt),
                        view,
                        0.0,
                    );
                    faces.into_iter().map(|face| face.data).collect()
                }),
            )];
            for style in &layers {
                svg::element(&mut drawn, &clock, ("path", style), &shapes, "");
            }
        }
        _ => layers.iter().for_each(|style| still(&mut drawn, &faces, style)),
    }
    if travel > 0.0 && !around.is_empty() {
        let mut route: Vec<DVec2> = route.iter().map(|&pivot| view.project(pivot)).collect();
        route.dedup();
        put!(
            plot,
            r#"<path d="{}" fill="none" stroke-dasharray="3 5" opacity=".6"/>"#,
            svg::line(route)
        );
    }
    match &clock {
        Some(clock) if !spins => {
            svg::moving(plot, clock, |step| view.shift(pivot_at(step) - route[0]), &drawn)
        }
        _ => plot.push_str(&drawn),
    }

    faces.iter().for_each(|face| labels.avoid_line(&face.edge, 0.5));
    if let Some(name) = &collider.name {
        let anchors = outline::anchors(&faces, view);
        labels.add(Label { words: name.clone(), colour: palette::MUTED, anchors, radius: 0.0 });
    }
}

/// The styles in which the shape is drawn, one over the other. A thick stroke makes the rounding.
fn layers(collider: &Collider, rounding: f64) -> Vec<String> {
    let is_chain = matches!(collider.outline, Outline::Chain { .. });
    let fill = if is_chain { r#" fill="none""# } else { "" };
    if rounding > EDGE_WIDTH {
        let (outer, inner) = (Px(2.0 * rounding), Px(2.0 * (rounding - EDGE_WIDTH)));
        let inside = format!(r#"stroke-width="{inner}" stroke="{}"{fill}"#, palette::SOLID);
        vec![format!(r#"stroke-width="{outer}"{fill}"#), inside]
    } else if is_chain {
        vec![format!(r#"stroke-width="3"{fill}"#)]
    } else {
        vec![String::new()]
    }
}

fn still(out: &mut String, faces: &[Face], style: &str) {
    for face in faces {
        put!(out, r#"<path d="{}" {style}"#, face.data);
        if let Some(light) = face.light {
            put!(out, r#" fill="{}""#, palette::lit(light));
        }
        out.push_str("/>");
    }
}
