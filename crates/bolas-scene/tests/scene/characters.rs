//! Characters from glTF files.

use crate::runner::Model;
use crate::{assert_near, seeded};
use base64::prelude::{BASE64_STANDARD, Engine};
use bolas_scene::{RunOptions, Scene};
use proptest::prelude::*;
use serde_json::{Value, json};

const TAIL: &str = "[[chain]]\nroots = 'tail.0'\ntip = 0\n";

/// Runs a scene whose character is the first of some files. `text` starts inside that table.
fn run_with(
    files: &[(&str, &[u8])],
    text: &str,
    options: &RunOptions,
) -> Result<bolas_scene::Report, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let (name, text) = (
        folder.path().join("scene.toml"),
        format!("[[character]]\nfile = '{}'\n{text}", files[0].0),
    );
    Scene::read(name.to_str().unwrap(), text.as_bytes())
        .and_then(|scene| scene.run(options))
        .map_err(|error| error.to_string())
}

fn to_json(report: &bolas_scene::Report) -> Value {
    let mut json = Vec::new();
    report.write_json(&mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}

fn run(files: &[(&str, &[u8])], text: &str, steps: usize) -> Result<Value, String> {
    run_with(files, text, &RunOptions::new().steps(steps)).map(|report| to_json(&report))
}

fn runner() -> Vec<u8> {
    let (model, json) = Model::runner();
    model.glb(&json)
}

fn bone<'a>(report: &'a Value, name: &str, frame: usize) -> &'a Value {
    let character = &report["characters"][0];
    &character["frames"][frame]
        [character["bones"].as_array().unwrap().iter().position(|own| own == name).unwrap()]
}

fn numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn a_clip_plays_and_loops_at_the_characters_place_size_and_speed() {
    let text = "animation = 'wag'\nposition = [5, 0, 0]\nscale = 2\nspeed = 3";
    let report = run(&[("a.glb", &runner())], text, 150).unwrap();
    // A quarter of the way through the clip, the tail is turned by half a radian.
    for frame in [30, 150] {
        let (sin, cos) = 0.5_f64.sin_cos();
        assert_near(
            bone(&report, "tail.5", frame),
            &[5.0 - 1.2 * sin, 2.88, -0.24 - 1.2 * cos],
            1e-4,
        );
    }
}

#[test]
fn a_tail_needs_only_its_name_to_follow_its_animation_and_to_swing_at_a_run() {
    for (clip, least, most) in [("Wag", 0.0, 0.01), ("Run", 0.02, 0.3)] {
        let [free, posed] = [TAIL, ""].map(|chain| {
            run(&[("a.glb", &runner())], &format!("animation = '{clip}'\n{chain}"), 180).unwrap()
        });
        let apart = (60..180).map(|frame| {
            let [a, b] = [&free, &posed]
                .map(|report| glam::DVec3::from_slice(&numbers(bone(report, "tail.5", frame))));
            a.distance(b)
        });
        let apart = apart.fold(0.0, f64::max);
        assert!((least..most).contains(&apart), "{clip}: {apart}");
    }
}

#[test]
fn colliders_and_ropes_hang_on_bones_by_name_and_a_run_resumes() {
    let text = format!(
        "animation = 'Run'\n{TAIL}[[collider]]\nbone = 'shin.L'\nshape = 'capsule'\nfrom = 'shin.L'\nto = 'foot.L'\nradius = 0.1\n\
         [[rope]]\nbone = 'hips'\nfrom = [0.085, 1, -0.3]\nto = [0.085, 0.2, -0.3]"
    );
    let files: &[(_, &[u8])] = &[("a.glb", &runner())];
    let whole = run(files, &text, 90).unwrap();
    assert_near(&whole["anchors"][1]["frames"][50], &numbers(bone(&whole, "shin.L", 50)), 1e-5);
    assert!(
        whole["colliders"][0]["impulses"]
            .as_array()
            .unwrap()
            .iter()
            .any(|own| numbers(own) != [0.0; 3])
    );

    let half = run_with(files, &text, &RunOptions::new().steps(40).save(true)).unwrap();
    let rest = to_json(
        &run_with(files, &text, &RunOptions::new().steps(90).resume(half.saved().to_vec()))
            .unwrap(),
    );
    assert_eq!(rest["characters"][0]["frames"][50], whole["characters"][0]["frames"][90]);
}

#[test]
fn the_same_model_gives_the_same_run_however_it_is_saved() {
    let ((model, mut json), text) = (Model::runner(), format!("animation = 0\n{TAIL}"));
    let clean = run(&[("a.glb", &runner())], &text, 20).unwrap();
    json["buffers"][0]["uri"] = json!("my%20data.bin");
    let pretty = format!("\u{feff}{json:#}\n").replace('\n', "\r\n");
    assert_eq!(
        run(&[("a.gltf", pretty.as_bytes()), ("my data.bin", &model.buffer)], &text, 20).unwrap(),
        clean
    );
    assert!(
        run(&[("a.gltf", pretty.as_bytes())], &text, 20).unwrap_err().contains("needs my data.bin")
    );
    json["buffers"][0]["uri"] = json!(format!(
        "data:application/octet-stream;base64,{}",
        BASE64_STANDARD.encode(&model.buffer)
    ));
    assert_eq!(run(&[("a.gltf", json.to_string().as_bytes())], &text, 20).unwrap(), clean);
}

#[test]
fn steps_splines_and_matrices_follow_the_specification() {
    // The times 0 and 1, then a spline from 0 to 1 along x that leaves at a slope of 4.
    let mut values = [0.0_f32; 20];
    (values[1], values[8], values[14]) = (1.0, 4.0, 1.0);
    let data = BASE64_STANDARD.encode(values.map(f32::to_le_bytes).as_flattened());
    for (interpolation, offset, count, x) in
        [("CUBICSPLINE", 8, 6, 1.0), ("STEP", 32, 2, 4.0), ("LINEAR", 32, 2, 2.0)]
    {
        let json = json!({
            "asset": { "version": "2.0" },
            "nodes": [{ "matrix": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0, 0, 7, 1], "children": [1] }, { "name": "end" }],
            "animations": [{
                "channels": [{ "sampler": 0, "target": { "node": 1, "path": "translation" } }],
                "samplers": [{ "input": 0, "output": 1, "interpolation": interpolation }],
            }],
            "accessors": [
                { "bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR" },
                { "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": "VEC3" },
            ],
            "bufferViews": [{ "buffer": 0, "byteLength": 80 }],
            "buffers": [{ "byteLength": 80, "uri": format!("data:;base64,{data}") }],
        });
        let report = run(&[("a.gltf", json.to_string().as_bytes())], "animation = 0", 30).unwrap();
        assert_near(bone(&report, "end", 30), &[0.0, 2.0 * x, 7.0], 1e-5);
    }
}

#[test]
fn mistakes_and_bad_files_are_explained() {
    let (whole, (model, mut json)) = (runner(), Model::runner());
    let mut misspelt = json.clone();
    misspelt["animations"][0]["channels"][1]["target"]["path"] = json!("Rotation");
    let misspelt = model.glb(&misspelt);
    json["accessors"][0]["count"] = json!(u64::MAX);
    json["accessors"][4]["count"] = json!(1_000_000_000);
    let (huge, crowded) = (model.glb(&json), format!("[{}]", "{},".repeat(1_100_000)));
    for (bytes, text, message) in [
        (&whole[..], "animation = 'Rnu'", "did you mean `Run`?"),
        (&whole, "animation = 2", "the file has 2"),
        (&whole, "[[chain]]\nroots = ['tial.0']", "did you mean `tail.0`?"),
        (&whole, "[[chain]]\nroots = ['tail.0', 'tail.2']", "already in a chain"),
        (&whole, "[[chain]]\nroots = 'tail.0'\nstiffness = [1, -1]", "`stiffness`"),
        (
            &whole,
            "[[collider]]\nshape = 'sphere'\nbone = 'haed'\ncenter = 'head'\nradius = 1",
            "did you mean `head`?",
        ),
        (&whole, "scale = 0", "`scale` must be above 0"),
        (&whole, "speed = -1", "`speed`"),
        (&whole[..whole.len() - 9], "", "is cut short"),
        (b"v 0 0 0", "", "is not glTF 2"),
        (&misspelt, "animation = 0", "unknown path"),
        (&huge, "", "more than the limit"),
        (crowded.as_bytes(), "", "more than the limit"),
    ] {
        let error = run(&[("a.glb", bytes)], text, 1).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

/// Each number in a JSON value.
fn numbers_in(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers_in).collect(),
        Value::Object(entries) => entries.values_mut().flat_map(numbers_in).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_model_is_refused_or_runs_to_finite_numbers(
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(vec![0_u64, 1, 2, 7, 66, 5121, 1 << 31, u64::MAX])), 0..4),
        flips in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4),
    ) {
        let (model, mut json) = Model::runner();
        let mut numbers = numbers_in(&mut json);
        edits.iter().for_each(|(at, value)| **at.get_mut(&mut numbers) = json!(value));
        let mut bytes = model.glb(&json);
        flips.iter().for_each(|(at, value)| *at.get_mut(&mut bytes) = *value);
        if let Ok(report) = run_with(&[("a.glb", &bytes)], &format!("animation = 0\n{TAIL}"), &RunOptions::new().steps(3)) {
            prop_assert!(!to_json(&report)["characters"][0]["frames"].to_string().contains("null"));
        }
    }
}
