//! Anchors, bodies, sticks and edits in scenes.

use crate::{assert_near, report};
use bolas_scene::{RunOptions, Scene};
use serde_json::{Value, json};

const HANGING: &str = "gravity = [0, -10]
    rope = [{ name = 'line', from = [0, 0], to = [0, -2], segments = 4, damping = 4 }]\n";
const END: &str = "particle = { rope = 'line', at = -1 }";

fn edited(edits: &str) -> Value {
    report(format!("{HANGING}edit = [{}]", edits.replace("END", END)))
}

#[test]
fn a_child_anchor_turns_with_its_parent_and_a_teleport_is_not_felt() {
    let scene = |jump: &str| {
        report(format!(
            "steps = 120\nanchor = [{{ track = [{{ time = 0, position = [0, 0] }}, {{ time = 1, angle = 90 }}, {jump}] }},
                {{ name = 'hand', parent = 0, position = [1, 0] }}]
            rope = [{{ anchor = 'hand', from = [1, 0], to = [1, -2] }}]"
        ))
    };
    let (stayed, jumped) =
        (scene(""), scene("{ time = 1.5, position = [0, 50], teleport = 'keep' }"));
    assert_near(&stayed["ropes"][0]["frames"][60][0], &[0.0, 1.0], 1e-6);
    let [x, y]: [f64; 2] =
        serde_json::from_value(stayed["ropes"][0]["frames"][120][20].clone()).unwrap();
    assert_near(&jumped["ropes"][0]["frames"][120][20], &[x, y + 50.0], 1e-3);
    let reset = scene("{ time = 1.5, position = [0, 50], angle = 0, teleport = 'reset' }");
    assert_near(&reset["ropes"][0]["frames"][120][20], &[1.0, 48.0], 1e-3);
}

#[test]
fn pins_sticks_and_colliders_report_the_weights_that_they_bear() {
    let report = report(format!(
        "{HANGING}body = [{{ position = [0, -2.5], mass = 30 }}]
        stick = [{{ from = {{ rope = 0, at = -1 }}, body = 0 }}]
        particle = [{{ position = [5, -9], mass = 6 }}]
        collider = [{{ shape = 'plane', point = [0, -9], normal = [0, 1] }}]"
    ));
    assert_near(&report["ropes"][0]["pin_forces"][240][0]["force"], &[0.0, -310.0], 3.0);
    assert_near(&report["sticks"][0]["tensions"][240], &[300.0], 3.0);
    assert_near(&report["colliders"][0]["impulses"][240], &[0.0, -1.0], 0.01);
}

#[test]
fn each_edit_takes_the_ropes_end_where_it_should() {
    for (edits, end) in [
        ("{ time = 0, do = 'reel', particle = { near = [0, 1] }, length = 1 }", [0.0, -1.0]),
        ("{ time = 0, do = 'grab', END, target = [1, -1], max_force = 500 }", [1.0, -1.0]),
        (
            "{ time = 0, do = 'grab', END, target = [1, -1], max_force = 500 }, { time = 0.5, do = 'release', END }",
            [0.0, -2.0],
        ),
        (
            "{ time = 0, do = 'pin', END, track = [{ time = 0, position = [0, -2] }, { time = 1, position = [1, 0] }] }",
            [1.0, 0.0],
        ),
        ("{ time = 0, do = 'gravity', acceleration = [10, 0] }", [2.0, 0.0]),
        ("{ time = 0, do = 'wind', velocity = [1.875, 0] }", [1.2, -1.6]),
        (
            "{ time = 0, do = 'cut', rope = 'line', segment = 1 }, { time = 0, do = 'join', from = { rope = 0, now = -1 }, to = { rope = 1, at = 0 } }",
            [0.0, -2.0],
        ),
    ] {
        let report = edited(edits);
        let last =
            report["ropes"].as_array().unwrap().last().unwrap()["frames"][240].as_array().unwrap();
        assert_near(last.last().unwrap(), &end, 0.05);
    }
}

#[test]
fn a_swipe_is_reported_with_its_cut_and_a_removed_piece_keeps_its_frames_in_line() {
    let report = edited(
        "{ time = 2, do = 'remove', rope = 1 }, { time = 1, do = 'swipe', from = [-1, -1.2], to = [1, -1.2] }",
    );
    assert_eq!(
        report["events"][0],
        json!({ "step": 61, "kind": "edit", "edit": 1, "do": "swipe" })
    );
    assert_eq!(
        (&report["events"][1]["kind"], &report["events"][1]["segment"]),
        (&json!("cut"), &json!(2))
    );
    let sizes = [60, 61, 120, 121, 240]
        .map(|frame| report["ropes"][1]["frames"][frame].as_array().unwrap().len());
    assert_eq!(sizes, [0, 3, 3, 0, 0]);
}

#[test]
fn a_pushed_particle_follows_its_prediction() {
    let report = report(
        "particle = [{ position = [0, 0, 0], mass = 2 }]
        edit = [{ time = 0, do = 'push', particle = 0, impulse = [2, 0, 4] }, { time = 1, do = 'predict', particle = 0 }]",
    );
    assert_near(&report["particles"][0]["frames"][60][2], &[2.0], 1e-5);
    assert_near(&report["predictions"][0]["worst_miss"], &[0.0], 1e-4);
}

#[test]
fn an_edit_that_cannot_be_made_is_shown_in_place() {
    for (edit, words) in [
        ("do = 'cut', rope = 'lime', segment = 0", "did you mean `line`?"),
        ("do = 'cut', rope = 3, segment = 0", "does not exist at 1.000 s"),
        ("do = 'cut', rope = 0, segment = 9", "`segment` is 9"),
        ("do = 'cut', rope = 0, speed = 9", "unknown key `speed`"),
        ("do = 'unpin', particle = { rope = 0, at = -6 }", "`at` is -6"),
        ("do = 'unpin', particle = 0", "there are only 0"),
        ("do = 'reel', particle = { rope = 0, at = 1 }, length = 1", "first or the last"),
    ] {
        let text = format!("{HANGING}edit = [{{ time = 1, {edit} }}]");
        let error = Scene::read("s", text.as_bytes())
            .and_then(|scene| scene.run(&RunOptions::new()))
            .unwrap_err();
        assert!(error.line() == Some(3) && error.to_string().contains(words), "{error}");
    }
}
