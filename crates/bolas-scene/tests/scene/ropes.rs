//! Ropes in scenes: their frames, pins, repeats and events.

use crate::{assert_near, report, report_with};
use bolas_scene::{RunOptions, Scene};
use serde_json::{Value, json};

const HANGING: &str = "[[rope]]\nfrom = [0, 0]\nto = [0, -2]\nsegments = 4\n";

fn count(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn every_nth_frame_and_the_last_are_those_of_the_full_run() {
    let scene = "steps = 10\nrope = [{ from = [0, 0, 0], to = [2, 0, 1] }]";
    let (full, thinned) = (report(scene), report_with(scene, &RunOptions::new().every(4)));
    assert_eq!(thinned["frame_steps"], json!([0, 4, 8, 10]));
    for (frame, step) in [0, 4, 8, 10].into_iter().enumerate() {
        for list in ["frames", "velocities"] {
            assert_eq!(thinned["ropes"][0][list][frame], full["ropes"][0][list][step]);
        }
    }
    assert_eq!(report_with(scene, &RunOptions::new().every(5))["frame_steps"], json!([0, 5, 10]));
    assert_eq!(count(&report_with(scene, &RunOptions::new().steps(0))["ropes"][0]["frames"]), 1);
}

#[test]
fn tension_is_the_weight_below_each_segment() {
    let report = report(format!(
        "gravity = [0, -10]\n{HANGING}mass = 4\nweights = [{{ at = -1, mass = 10 }}]"
    ));
    assert_near(&report["ropes"][0]["tension"], &[135.0, 125.0, 115.0, 105.0], 0.5);
}

#[test]
fn a_pin_follows_its_track_and_repeats_shift_the_track_too() {
    let track = "[{ time = 0, position = [0, 0] }, { time = 1, position = [3, 0] }]";
    let report = report(format!(
        "{HANGING}pins = [{{ at = 0, track = {track} }}]\nrepeat = {{ count = 3, offset = [0, 5] }}"
    ));
    assert_eq!(count(&report["ropes"]), 3);
    for (step, x) in [(0, 0.0), (20, 1.0), (60, 3.0), (200, 3.0)] {
        assert_near(&report["ropes"][2]["frames"][step][0], &[x, 10.0], 1e-5);
    }
}

#[test]
fn a_break_is_one_event_and_adds_a_piece_whose_frames_line_up() {
    let report = report(format!(
        "steps = 60\n{HANGING}weights = [{{ at = -1, mass = 60 }}]\nbreak_force = 500"
    ));
    let (event, piece) = (&report["events"][0], &report["ropes"][1]);
    assert_eq!(
        (count(&report["events"]), &event["kind"], &event["piece"]),
        (1, &json!("break"), &json!(1))
    );
    let step = event["step"].as_u64().unwrap() as usize;
    assert_eq!((count(&piece["frames"]), &piece["piece_of"]), (61, &json!(0)));
    assert_eq!(count(&piece["frames"][step - 1]), 0);
    assert_eq!(count(&piece["frames"][step]) + count(&report["ropes"][0]["frames"][step]), 7);
    assert!(piece["frames"][60].as_array().unwrap().last().unwrap()[1].as_f64() < Some(-6.0));
}

#[test]
fn an_over_pulled_rope_says_so_once() {
    let report = report("rope = [{ from = [0, 0], to = [7.5, 0], length = 5, pins = [0, -1] }]");
    assert_eq!((count(&report["events"]), &report["events"][0]["kind"]), (1, &json!("over_pull")));
    assert_near(&report["events"][0]["length"], &[2.5], 0.01);
}

#[test]
fn ropes_meet_the_scenes_colliders_and_wind() {
    let last = |world: &str, keys: &str| {
        let rope =
            format!("[[rope]]\nfrom = [0, 1]\nto = [1, 1]\npins = []\nradius = 0.05\n{keys}");
        report(format!("{world}\n{rope}"))["ropes"][0].take()
    };
    let floor = "collider = [{ shape = 'plane', point = [0, 0], normal = [0, 1] }]";
    assert_near(&last(floor, "")["frames"][240][10], &[0.5, 0.05], 0.01);
    assert!(last(floor, "layers = [1]")["frames"][240][10][1].as_f64() < Some(-10.0));
    assert_near(
        &last("gravity = [0, 0]\nwind = [3, 0]", "damping = 5")["velocities"][240][10],
        &[3.0, 0.0],
        0.01,
    );
}

#[test]
fn a_world_stepped_by_hand_matches_the_report() {
    let text = "steps = 30\nrope = [{ from = [0, 0], to = [2, 0], repeat = { count = 2, offset = [5, 0] } }]";
    let scene = Scene::read("scene.toml", text.as_bytes()).unwrap();
    assert!(scene.world::<3>().is_err());
    let mut world = scene.world::<2>().unwrap();
    let ropes: Vec<_> = world.ropes().collect();
    (0..scene.steps()).for_each(|_| world.step(scene.dt()).unwrap());
    let reported: Vec<[f32; 2]> =
        serde_json::from_value(report(text)["ropes"][1]["frames"][30].take()).unwrap();
    assert_eq!(world.rope(ropes[1]).unwrap().positions().collect::<Vec<_>>(), reported);
}
