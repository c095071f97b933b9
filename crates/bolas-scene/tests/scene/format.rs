//! The format stays what it was, however a file is saved.

use crate::{assert_near, report};

pub(crate) const FIXTURE: &str = include_str!("fixtures/format-1.toml");

#[test]
fn a_format_one_scene_keeps_its_meaning() {
    let report = report(FIXTURE);
    assert_eq!((&report["format"], &report["shots"][0]["name"]), (&1.into(), &"bird".into()));
    assert_near(&report["shots"][0]["positions"][120], &[20.0, -1.0 / 24.0], 1e-9);
    let solution = &report["aims"][0]["solutions"][0];
    assert_near(&solution["velocity"], &[10.0, 10.0 + 1.0 / 48.0], 1e-6);
    assert_near(&solution["muzzle_velocity"], &[9.0, 10.0 + 1.0 / 48.0], 1e-6);
    // The catenary of length 12 across 10.
    assert_near(&report["ropes"][0]["frames"][120][30], &[5.0, 5.0 - 2.9234], 0.01);
    assert_near(&report["ropes"][2]["frames"][120][0], &[21.0, 10.0], 1e-6);
    for list in ["cloths", "events"] {
        assert_eq!(report[list], serde_json::json!([]));
    }
}

#[test]
fn the_defaults_are_the_documented_ones() {
    let bare =
        "shot = [{ from = [0, 0], velocity = [1, 2] }]\n[[rope]]\nfrom = [0, 0]\nto = [5, 0]\n";
    let top = "format = 1\ngravity = [0, -9.81]\ndt = '1/60'\nsteps = 240\nwind = [0, 0]\nengine = 'ideal'\n";
    let floor = "[[collider]]\nshape = 'plane'\npoint = [0, -4]\nnormal = [0, 1]";
    let rope =
        "length = 5\nsegments = 20\nmass = 1\npins = [0]\nradius = 0.02\ndamping = 0.1\ndrag = 0
        internal_damping = 0.2\nbend = 0\ncompliance = 0\nbreak_force = inf\nfriction = 0.4
        hits_ropes = false\nsleeps = true\n";
    assert!(report(format!("{bare}{floor}")) == report(format!("{top}{bare}{rope}{floor}")));
}

#[test]
fn line_endings_encodings_and_letter_case_change_nothing() {
    let scene = FIXTURE.replace("steps = 120", "steps = 5").replace("bird", "pájaro");
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{scene}").encode_utf16().flat_map(order).collect()
    };
    let shouted = scene
        .replace("box2d", "Box2D")
        .replace("\"circle\"", "\"CIRCLE\"")
        .replace("gravity", "Gravity");
    let forms: [Vec<u8>; 7] = [
        scene.replace('\n', "\r\n").into(),
        scene.replace('\n', "\r").into(),
        format!("\u{feff}{scene}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        scene.chars().map(|c| c as u8).collect(),
        shouted.replacen("[[rope]]", "[[Rope]]", 1).into(),
    ];
    let expected = report(&scene);
    for (index, form) in forms.into_iter().enumerate() {
        assert!(report(form) == expected, "form {index}");
    }
}

#[test]
fn inline_tables_mean_the_same_as_headings() {
    let inline = r#"engine = { name = "rapier" }
        shot = [{ from = [0, 1.0], velocity = [8e0, 12] }, { from = [0, 0], velocity = [1, 1] }]"#;
    let headed = "[[shot]]\nfrom = [0, 1]\nvelocity = [8, 12]\n[engine]\nname = 'rapier'\n[[shot]]\nfrom = [0, 0]\nvelocity = [1, 1]";
    assert!(report(inline) == report(headed));
}
