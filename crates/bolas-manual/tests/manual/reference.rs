//! The manual's tables of keys and defaults, against the scene reader.

use crate::{read, report};
use bolas_scene::Scene;

const TABLES: [&str; 16] = [
    "[engine]",
    "[picture]",
    "[[planet]]",
    "[[region]]",
    "[[collider]]",
    "[[shot]]",
    "[[aim]]",
    "[[rope]]",
    "[[cloth]]",
    "[[anchor]]",
    "[[character]]",
    "[[chain]]",
    "[[body]]",
    "[[particle]]",
    "[[stick]]",
    "[[edit]]",
];

fn section(page: &str, heading: &str) -> String {
    let text = read(format!("docs/{page}.md"));
    let found = text.split("\n## ").find(|section| section.starts_with(heading));
    found.unwrap_or_else(|| panic!("{page} has no {heading}")).into()
}

fn section_of(table: &str) -> String {
    section("scenes", &format!("`{table}`"))
}

/// A key that is like no other is answered with the whole list.
fn keys_of(table: &str) -> Vec<String> {
    let refusal = Scene::read("s", format!("{table}\nqqqq = 1").as_bytes()).unwrap_err();
    refusal.to_string().split_once("one of: ").unwrap().1.split(", ").map(String::from).collect()
}

/// From the tables that have a column of defaults: each row's keys, and that cell.
fn rows(section: &str) -> Vec<(Vec<&str>, &str)> {
    let mut rows = Vec::new();
    for table in section.split("\n\n").filter(|block| block.starts_with('|')) {
        let mut lines =
            table.lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
        let column = lines.next().unwrap().iter().position(|title| *title == "Default");
        if let Some(column) = column {
            let keys = |cells: &[_]| str::split(cells[1], '`').skip(1).step_by(2).collect();
            rows.extend(lines.skip(1).map(|cells| (keys(&cells), cells[column])));
        }
    }
    rows
}

/// The defaults that are given as plain values, as lines of TOML.
fn defaults(section: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (keys, cell) in rows(section).into_iter().filter(|(_, cell)| !cell.contains('[')) {
        let values: Vec<_> = cell.split(", ").map(|value| value.trim_matches('`')).collect();
        let pairs = keys.iter().zip(values.iter().cycle());
        let is_plain = |value: &str| value.parse::<f64>().is_ok() || value.parse::<bool>().is_ok();
        // A vector's default is given as 0 too.
        let is_vector = |key: &str| key.ends_with("velocity");
        let plain = pairs.filter(|(key, value)| is_plain(value) && !is_vector(key));
        lines.extend(plain.map(|(key, value)| format!("{key} = {value}\n")));
    }
    lines
}

#[test]
fn the_examples_run() {
    let page = read("docs/scenes.md");
    let examples: Vec<_> =
        page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 2);
    for example in examples {
        assert_eq!(report(example)["format"], 1);
    }
}

#[test]
fn every_key_is_in_its_own_section() {
    let top = section("scenes", "Top level");
    for key in keys_of("") {
        let is_table = TABLES.iter().any(|table| table.trim_matches(['[', ']']) == key);
        assert!(is_table || top.contains(&format!("`{key}`")), "{key}");
    }
    for table in TABLES {
        let shared = match table {
            "[[aim]]" => section_of("[[shot]]"),
            "[[edit]]" => section_of("[[stick]]"),
            _ => String::new(),
        };
        let text = section_of(table) + &shared;
        for key in keys_of(table).iter().filter(|key| *key != "name") {
            assert!(text.contains(&format!("`{key}`")), "{table} lacks {key}");
        }
    }
}

#[test]
fn every_documented_key_is_read() {
    let sections = TABLES.map(|table| (table, section_of(table)));
    for (table, text) in sections.into_iter().chain([("", section("scenes", "Top level"))]) {
        let known = keys_of(table);
        for key in rows(&text).into_iter().flat_map(|(keys, _)| keys) {
            assert!(known.iter().any(|known| known == key), "{table} has no {key}");
        }
    }
}

#[test]
fn writing_out_the_documented_defaults_changes_nothing() {
    // Everything lands on a slope in a wind, so that air and friction count.
    let stage = "steps = 40\nwind = [2, 0, 1]\nengine = 'rapier'
        collider = [{ shape = 'plane', point = [0, -0.5, 0], normal = [0.2, 1, 0] }]\n";
    let rope = "from = [0, 0, 0]\nto = [2, 0, 0]";
    let cloth = "origin = [0, 0, 0]\nacross = [1, 0, 0]\ndown = [0, 0, 1]\npins = [0]";
    let cases = [
        ("[[shot]]", "from = [0, 0, 0]\nvelocity = [1, 0, 0]", section_of("[[shot]]")),
        ("[[rope]]", rope, section("ropes", "A rope")),
        ("[[cloth]]", cloth, section("cloth", "Material")),
        ("[[body]]", "position = [0, 0, 0]", section_of("[[body]]")),
        ("[[particle]]", "position = [0, 0, 0]", section_of("[[particle]]")),
    ];
    for (table, required, text) in cases {
        let (bare, lines) = (format!("{stage}{table}\n{required}\n"), defaults(&text));
        assert!(lines.len() >= 4, "{table} has only {lines:?}");
        assert!(report(&bare) == report(&(bare + &lines.concat())), "{table}: {lines:?}");
    }
}
