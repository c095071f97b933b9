//! Puts the picture together: chooses the view, draws each layer in order, and writes the page.

use super::canvas::Canvas;
use super::clock::Playback;
use super::labels::Labels;
use super::svg::{Escaped, Px};
use super::view::{View, WIDTH};
use super::{
    aims, cloths, colliders, events, extent, frame, grid, loads, palette, parts, planets, regions,
    ropes, shots, skeletons,
};
use bolas_scene::internal::Recording;

const FONTS: &str = "system-ui,-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif";

/// The steps between the rope frames that a picture can use.
pub(crate) fn frame_stride(steps: usize, dt: f64) -> usize {
    Playback::new(steps, dt).stride(ropes::BEST_RATE)
}

/// `name` is the heading, unless the scene has a title.
pub(crate) fn draw(recording: &Recording, name: &str) -> String {
    let (ropes, simulated) = (ropes::chosen(recording), &recording.simulated);
    let mut paths = shots::paths(recording);
    let mut notes = left_out(&[
        (ropes.len(), recording.simulated.ropes.len(), "ropes"),
        (paths.len(), recording.shots.len(), "shots"),
        (aims::chosen(recording).count(), recording.aims.len(), "aims"),
        (simulated.cloths.len().min(cloths::MOST_CLOTHS), simulated.cloths.len(), "cloths"),
        (simulated.particles.len().min(parts::MOST_PARTS), simulated.particles.len(), "particles"),
        (simulated.sticks.len().min(parts::MOST_PARTS), simulated.sticks.len(), "sticks"),
        (simulated.bodies.len().min(parts::MOST_PARTS), simulated.bodies.len(), "bodies"),
    ]);
    paths.extend(aims::paths(recording, paths.len()));
    paths.extend(shots::predictions(recording, paths.len()));

    let action = ropes::bounds(&ropes)
        .union(parts::bounds(recording))
        .union(cloths::bounds(recording))
        .union(skeletons::bounds(recording))
        .union(aims::target_bounds(recording));
    let action = paths.iter().fold(action, |all, path| all.union(path.bounds()));
    let (room, centers) = extent::extent(recording, action);
    let view = View::new(recording, room, centers);
    let flown = paths
        .iter()
        .filter(|path| path.from_step.is_none())
        .map(|path| path.record.positions.len().saturating_sub(1))
        .max();
    let last_step = match flown {
        Some(longest) if recording.frame_steps.is_empty() => longest,
        _ => recording.steps.max(flown.unwrap_or(0)),
    };
    let mut canvas = Canvas {
        recording,
        labels: Labels::new(&view),
        height: view.max.y + frame::FOOTER,
        view,
        playback: Playback::new(last_step, recording.dt),
        plot: String::new(),
        margin: String::new(),
    };

    // From back to front.
    grid::draw(&mut canvas);
    regions::draw(&mut canvas);
    planets::draw(&mut canvas);
    let mut cloth = cloths::prepare(&canvas, &mut notes);
    colliders::draw(&mut canvas, &mut cloth);
    cloth.draw_behind(f64::INFINITY, &mut canvas.plot);
    cloths::draw_marks(&mut canvas);
    skeletons::draw(&mut canvas);
    paths.iter().for_each(|path| path.draw(&mut canvas, paths.len()));
    let range = ropes::tension_range(&ropes, &simulated.sticks);
    ropes::draw(&mut canvas, &ropes, range);
    parts::draw(&mut canvas, range);
    if !ropes.is_empty() || !simulated.sticks.is_empty() {
        frame::tension_legend(&mut canvas, range);
    }
    if recording.scenery.picture.forces {
        loads::draw(&mut canvas, range);
    }
    events::draw(&mut canvas);
    aims::draw_targets(&mut canvas);
    paths.iter().for_each(|path| path.draw_ball(&mut canvas, paths.len()));

    let title = recording.scenery.picture.title.as_deref().unwrap_or(name);
    let caption = frame::caption(&canvas, &notes);
    frame::heading(&mut canvas, title, &caption);
    frame::wind(&mut canvas);
    frame::scale(&mut canvas);
    frame::time_bar(&mut canvas);
    shots::draw_key(&mut canvas);
    page(canvas, title, &caption)
}

fn left_out(counts: &[(usize, usize, &str)]) -> Vec<String> {
    let thinned = counts.iter().filter(|(drawn, all, _)| drawn < all);
    thinned.map(|(drawn, all, things)| format!("{drawn} of {all} {things} drawn")).collect()
}

fn page(
    Canvas { view, labels, plot, mut margin, height, .. }: Canvas<'_>,
    title: &str,
    caption: &str,
) -> String {
    labels.draw(&mut margin);
    let (height, size) = (Px(height), view.max - view.min);
    let [x, y, plot_width, plot_height] = [view.min.x, view.min.y, size.x, size.y].map(Px);
    let area = format!(r#"x="{x}" y="{y}" width="{plot_width}" height="{plot_height}" rx="6""#);
    let (title, caption) = (Escaped(title), Escaped(caption));
    let (page_colour, plot_colour) = (palette::PAGE, palette::PLOT);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="{FONTS}" fill="none" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title><desc>{caption}</desc>
<rect width="{WIDTH}" height="{height}" rx="12" fill="{page_colour}"/>
<rect {area} fill="{plot_colour}"/><clipPath id="plot"><rect {area}/></clipPath>
<g clip-path="url(#plot)">
{plot}</g>
{margin}</svg>
"#
    )
}
