//! The bones of characters that have no mesh to draw.

use super::canvas::Canvas;
use super::geometry::{Bounds, point};
use super::parts::{MOST_PARTS, chosen};
use super::sampling::evenly;
use super::{palette, svg};
use bolas_scene::internal::{CharacterRecord, Recording};

fn bare(recording: &Recording) -> Vec<&CharacterRecord> {
    recording.simulated.characters.iter().filter(|own| own.skin().is_none()).collect()
}

pub(super) fn bounds(recording: &Recording) -> Bounds {
    let frames = bare(recording).into_iter().flat_map(|own| &own.frames);
    Bounds::around(frames.flat_map(|frame| frame.iter().map(point)))
}

pub(super) fn draw(canvas: &mut Canvas<'_>) {
    let (recording, mut bones) = (canvas.recording, Vec::new());
    for character in bare(recording) {
        let ends = |bone: usize| Some((character, [character.parents[bone]?, bone]));
        bones.extend(evenly(character.parents.len(), MOST_PARTS).filter_map(ends));
    }
    let style = format!(r#"class="bone" stroke="{}" stroke-width="2""#, palette::MUTED);
    let (bones, clock) = chosen(canvas, &bones);
    for (character, ends) in bones {
        let lines = clock.sample(|step| {
            let frame = &character.frames[recording.frame_at(step)];
            svg::line(ends.map(|end| canvas.view.project(point(frame.at_or_last(end)))))
        });
        svg::element(&mut canvas.plot, &clock, ("path", &style), &[("d", lines)], "");
    }
}
