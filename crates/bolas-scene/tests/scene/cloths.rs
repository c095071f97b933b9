//! Cloth in scenes, and the OBJ files that it is read from.

use crate::{assert_near, report};
use bolas_scene::{RunOptions, Scene};
use serde_json::{Value, json};

const SHEET: &str =
    "[[cloth]]\norigin = [0, 0, 0]\nacross = [2, 0, 0]\ndown = [0, -1, 0]\nresolution = [5, 3]\n";
const SQUARES: &str =
    "v 0 0 0\nv 1 0 0\nv 2 0 0\nv 0 -1 0\nv 1 -1 0\nv 2 -1 0\nf 1 2 5 4\nf 2 3 6 5\n";

fn with_mesh(obj: &str) -> Result<Value, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.obj"), obj).unwrap();
    let text = "steps = 20\ngravity = [0, -9, 3]\ncloth = [{ mesh = 'a.obj', pins = { within = [[-1, -0.1, -1], [3, 1, 1]] } }]";
    let scene = Scene::read(folder.path().join("s.toml").to_str().unwrap(), text.as_bytes());
    let (report, mut json) = (scene.and_then(|scene| scene.run(&RunOptions::new())), Vec::new());
    report.map_err(|error| error.to_string())?.write_json(&mut json).unwrap();
    Ok(serde_json::from_slice::<Value>(&json).unwrap()["cloths"][0].take())
}

#[test]
fn a_grid_is_in_rows_and_its_pins_bear_its_weight() {
    let report = report(format!("gravity = [0, -10, 0]\n{SHEET}mass = 3\npins = 'top-edge'"));
    let cloth = &report["cloths"][0];
    assert_near(&cloth["frames"][240][7], &[1.0, -0.5, 0.0], 1e-3);
    let pins = cloth["pin_forces"][240].as_array().unwrap();
    let load: f64 = pins.iter().map(|pin| pin["force"][1].as_f64().unwrap()).sum();
    assert!(pins.len() == 5 && (load + 30.0).abs() < 0.3, "{load}");
}

#[test]
fn a_swipe_drops_the_foot_of_a_cloth_and_a_pin_follows_its_track() {
    let pins = "pins = [0, { at = 4, track = [{ time = 0, position = [2, 0, 0] }, { time = 1, position = [1.5, 0, 0] }] }]";
    let blade = "from = [[-1, -0.5, -1], [3, -0.5, -1]]\nto = [[-1, -0.5, 1], [3, -0.5, 1]]";
    let report =
        report(format!("steps = 90\n{SHEET}{pins}\n[[edit]]\ntime = 0\ndo = 'swipe'\n{blade}"));
    assert_eq!(report["events"][1]["kind"], json!("cloth_cut"));
    assert_near(&report["cloths"][0]["frames"][90][4], &[1.5, 0.0, 0.0], 1e-5);
    assert!(report["cloths"][0]["frames"][90][12][1].as_f64() < Some(-3.0));
}

#[test]
fn an_obj_file_means_the_same_however_a_tool_wrote_it() {
    let forms = [
        SQUARES.replace('\n', "\r\n"),
        format!(
            "\u{feff}# Blender\nmtllib missing.mtl\no A\nvn 0 0 1\nusemtl C:\\\ns off\n{SQUARES}l 1 2"
        ),
        SQUARES.replace("f 1 2 5 4", "f -6 -5 -2 -3\no B\ng b"),
        SQUARES.replace("f 1 2 5 4", "f\t1//1  2//1 \\\n 5//1 4//1 # a quad"),
        SQUARES.replace("v 1 0 0", "v 1,0 +0.0 0e0 0.5 0.5 0.5"),
        SQUARES.replace("f 1 2 5 4", "f 1/1/1 2/2/1 5/-1/1 4/4/1"),
        SQUARES.replace("f 1 2 5 4", "vt nan nan\nvt -1.#IND00 0\nf 1/0/1 2/1/1 5/2/1 4/0/1"),
        SQUARES.replace("f 1 2 5 4", "g left \\\nf b \\\nv\ng folder\\\nf 1 2 5 4#1"),
    ];
    for form in forms {
        assert!(with_mesh(&form).unwrap() == with_mesh(SQUARES).unwrap(), "{form}");
    }
}

#[test]
fn a_seam_keeps_both_texture_coordinates_and_stays_shut() {
    let seamed = SQUARES
        .replace("f 1 2 5 4\nf 2 3 6 5", "vt 0 0\nvt 1 1\nf 1/1 2/1 5/1 4/1\nf 2/2 3/2 6/2 5/2");
    let cloth = with_mesh(&seamed).unwrap();
    assert_eq!([&cloth["uvs"][4], &cloth["uvs"][7]], [&json!([0.0, 0.0]), &json!([1.0, 1.0])]);
    assert_eq!(cloth["frames"][20][4], cloth["frames"][20][7]);
}

#[test]
fn a_bad_obj_file_is_refused_at_its_own_line() {
    for (line, words) in [
        ("f 1 2 7", "reaches past"),
        ("f 0 1 2", "count from 1"),
        ("f 1 2", "three corners"),
        ("v 1 nan 0", "finite"),
        ("v 1 0 -1.#IND00", "finite"),
        ("v 1 0 1.#J", "finite"),
        ("v 1 2", "3 numbers"),
    ] {
        let error = with_mesh(&format!("{SQUARES}{line}")).unwrap_err();
        assert!(error.contains("a.obj:9") && error.contains(words), "{error}");
    }
    assert!(with_mesh("solid cape").unwrap_err().contains("no faces"));
}

#[test]
fn too_many_vertices_or_values_are_refused_before_they_are_stored() {
    let texts =
        [SHEET.replace("[5, 3]", "[2000, 2000]"), format!("wind = [{}]", "1,\n".repeat(1_000_000))];
    for text in texts {
        let error = Scene::read("s", text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains("past the limit"), "{error}");
    }
}

#[test]
fn garments_and_their_colliders_are_read() {
    let lowest = |text: String| {
        let report = report(format!("steps = 240\n{text}"));
        let places = report["cloths"][0]["frames"][240].as_array().unwrap();
        json!(places.iter().map(|place| place[1].as_f64().unwrap()).fold(f64::MAX, f64::min))
    };
    let sag = 9.81 / (4.0 * std::f64::consts::PI).powi(2);
    assert_near(&lowest(format!("{SHEET}preset = 'skirt'")), &[-1.0 - sag], 2e-3);
    assert_near(&lowest(format!("{SHEET}preset = 'skirt'\npose = 4")), &[-1.0 - sag / 4.0], 2e-3);
    let room = "[[collider]]\nshape = 'box'\ncenter = [0, 0, 0]\nhalf_extents = [9, 2, 9]\ninside = true\n";
    assert_near(&lowest(format!("{room}{SHEET}radius = 0.1")), &[-1.9], 2e-3);
}
