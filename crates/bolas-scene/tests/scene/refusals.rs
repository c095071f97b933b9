//! Bad scenes are refused at the right line, with the key named.

use bolas_scene::{RunOptions, Scene};
use proptest::prelude::*;
use std::io::Read;

const SHOT: &str = "[[shot]]\nfrom = [0, 0]\nvelocity = [1, 1]\n";
const ROPE: &str = "[[rope]]\nfrom = [0, 0]\nto = [1, 0]\n";

#[track_caller]
fn assert_refused(text: &str, line: usize, words: &[&str]) {
    let outcome =
        Scene::read("scene.toml", text.as_bytes()).and_then(|scene| scene.run(&RunOptions::new()));
    let error = outcome.err().unwrap_or_else(|| panic!("accepted: {text}"));
    assert_eq!(error.line(), Some(line), "{error}");
    for word in words.iter().chain([&format!("scene.toml:{line}:").as_str()]) {
        assert!(error.to_string().contains(word), "no `{word}` in: {error}");
    }
}

#[test]
fn an_unknown_key_or_name_gets_the_nearest_known_one() {
    assert_refused("steps = 1\ngravty = [0, 1]", 2, &["`gravty`", "`gravity`?"]);
    assert_refused("[[shots]]", 1, &["`shot`?"]);
    assert_refused(&format!("{SHOT}vel = 1"), 4, &["`velocity`?"]);
    assert_refused(&format!("{SHOT}gravity = [0, 1]"), 4, &["top of the file"]);
    assert_refused(&format!("{ROPE}weights = [{{ at = 1, mas = 2 }}]"), 4, &["`mass`?"]);
    assert_refused("[[collider]]\nshape = 'cirlce'", 2, &["`shape`", "`circle`?"]);
    assert_refused("[[collider]]\nshape = 'circle'\nnormal = [0, 1]", 3, &["`normal`", "circle"]);
    assert_refused("[engine]\nname = 'rapeir'", 2, &["`rapier`?"]);
    assert_refused("\n[engine]\ndt = 0.02", 3, &["`dt`", "top of the file"]);
}

#[test]
fn a_wrong_value_is_shown_in_place() {
    assert_refused("dt = 1/60", 1, &["`dt`", "\"1/60\""]);
    assert_refused("dt = '1/0'", 1, &["`dt`"]);
    assert_refused("steps = 2\ndt = 0", 2, &["`dt`"]);
    assert_refused("steps = 2.5", 1, &["`steps`", "whole"]);
    assert_refused("steps = -1", 1, &["`steps`", "at least 0"]);
    assert_refused("gravity = [0, nan]", 1, &["`gravity`", "finite"]);
    assert_refused("gravity = [0, 1, 2]\nwind = [1, 0]", 2, &["`wind`", "2D or 3D"]);
    assert_refused("newer = true\nformat = 2", 2, &["format 1"]);
    assert_refused("steps = 1\nSteps = 2", 2, &["twice"]);
    assert_refused("[shot]\nfrom = [0, 0]", 1, &["[[shot]]"]);
    assert_refused("\n[[shot]]\nfrom = [0, 0]", 2, &["needs `velocity`"]);
    assert_refused(&format!("{SHOT}radius = '1'"), 4, &["`radius`", "quotes"]);
    assert_refused("[[planet]]\nposition = [0, 0]\ngm = 1\npull = 1", 4, &["`pull`", "`gm`"]);
}

#[test]
fn the_librarys_refusals_find_their_key_in_the_right_table() {
    assert_refused(&format!("{SHOT}{SHOT}damping = -1"), 7, &["`damping`"]);
    assert_refused(&format!("{SHOT}max_length = -1"), 4, &["`max_length`"]);
    assert_refused(&format!("{ROPE}{ROPE}mass = -1"), 7, &["`mass`"]);
    assert_refused(&format!("{ROPE}segments = 4\npins = [5]"), 5, &["`pins`"]);
    assert_refused(
        &format!("{ROPE}mass = 1\nweights = [{{ at = 1, mass = -1 }}]"),
        5,
        &["`weights`"],
    );
    assert_refused("[[planet]]\nposition = [0, 0]\ngm = 1\nradius = -1", 4, &["`radius`"]);
    assert_refused(
        "[[collider]]\nshape = 'plane'\npoint = [0, 0]\nnormal = [0, 0]",
        4,
        &["`normal`"],
    );
    assert_refused("[engine]\nname = 'rapier'\nsubsteps = 99999", 3, &["`substeps`", "limit"]);
}

#[test]
fn sizes_past_a_limit_are_refused_before_they_are_allocated() {
    assert_refused("steps = 1_000_000_000_000", 1, &["`steps`", "limit"]);
    assert_refused(&format!("{ROPE}segments = 1e15"), 4, &["`segments`", "limit"]);
    let many =
        |count| format!("{ROPE}segments = 1000\nrepeat = {{ count = {count}, offset = [0, 1] }}");
    assert_refused(&many(1_000_000), 5, &["`repeat`", "particles"]);
    assert_refused(&format!("steps = 900\n{}", many(1000)), 1, &["would record", "--every"]);
    assert_refused(&format!("steps = 900000\n{}", many(1000)), 1, &["particle steps"]);
    assert_refused(&format!("steps = 1000000\n{}", SHOT.repeat(20)), 1, &["would record"]);
    assert_refused(&format!("shot = [{}]", "{},".repeat(200_001)), 1, &["200000 tables"]);
    let endless = Scene::read("stream", b"#".chain(std::io::repeat(b' '))).unwrap_err();
    assert!(endless.to_string().contains("size limit"));
}

#[test]
fn a_fault_on_a_very_long_line_is_quoted_briefly() {
    let text = format!(
        "collider = [{}{{ shap = 1 }}]",
        "{ shape = 'circle', center = [0, 0], radius = 1 }, ".repeat(300)
    );
    let message = Scene::read("scene.toml", text.as_bytes()).unwrap_err().to_string();
    assert!(message.len() < 600 && message.contains("shap = 1"), "{message}");
}

proptest! {
    #![proptest_config(crate::seeded(250))]

    #[test]
    fn a_damaged_scene_is_refused_or_gives_a_finite_report(
        place in any::<prop::sample::Index>(),
        cut in 0..6_usize,
        patch in r#"0|-1|1e30|-1e30|1e-30|inf|nan|\[\]|\{\}|"é"|[\[\]{},="\n\ré#.]{0,3}"#,
    ) {
        let mut text = crate::format::FIXTURE.to_string();
        let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
        let start = *place.get(&digits);
        let number = text[start..].find(|c: char| !c.is_ascii_digit() && c != '.').unwrap();
        text.replace_range(start..(start + number + cut.saturating_sub(4)).min(text.len()), &patch);
        let outcome = Scene::read("scene.toml", text.as_bytes()).and_then(|scene| scene.run(&RunOptions::new().steps(3)));
        match outcome {
            Ok(report) => {
                let mut json = Vec::new();
                report.write_json(&mut json).unwrap();
                let json = String::from_utf8(json).unwrap();
                prop_assert!(!json.contains("[null") && !json.contains(",null"), "{}", text);
            }
            Err(error) => prop_assert!(error.line().is_some(), "{}", error),
        }
    }
}
