//! Tests of what lies outside the published crates: the manual and the shipped scenes.

mod links;
mod reference;
mod shipped;

use bolas_scene::{RunOptions, Scene};
use serde_json::Value;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().into()
}

#[track_caller]
fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(path)).unwrap().replace("\r\n", "\n")
}

#[track_caller]
fn report(text: &str) -> Value {
    let scene = Scene::read(root().join("scenes/a.toml").to_str().unwrap(), text.as_bytes());
    let report = scene.and_then(|scene| scene.run(&RunOptions::new()));
    let mut json = Vec::new();
    report.unwrap_or_else(|error| panic!("{error}")).write_json(&mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}
