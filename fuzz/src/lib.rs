//! What the fuzz targets share.

use bolas_scene::{RunOptions, Scene};

/// Runs a few steps of a scene. It may be refused, but a report must hold no NaN.
pub fn run(scene: &Scene) {
    let options = RunOptions::new().steps(scene.steps().min(4)).threads(1);
    let Ok(report) = scene.run(&options) else { return };
    report.write_json(std::io::sink()).expect("a sink takes everything");
    // JSON writes NaN as null, like an absent value, so look at the record. Skip its strings.
    let text = format!("{:?}", report.recording()).replace("\\\\", "").replace("\\\"", "");
    assert!(!text.split('"').step_by(2).any(|numbers| numbers.contains("NaN")));
}
