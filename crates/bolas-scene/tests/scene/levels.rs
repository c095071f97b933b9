//! Meshes, heightfields and hulls as colliders.

use bolas_scene::{RunOptions, Scene};
use serde_json::Value;

/// An L at a height of 1, listed from a corner whose fan would cover the notch at x, z > 1.
const ELL: &str = "v 2 1 0\nv 2 1 1\nv 1 1 1\nv 1 1 2\nv 0 1 2\nv 0 1 0\nv 0 0 0\nf 1 2 3 4 5 6\n";

/// The height at which a point that is dropped at `x` and `z` lands, if it does.
fn landing(collider: &str, x: f64, z: f64) -> Result<Option<f64>, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.obj"), ELL).unwrap();
    let text = format!(
        "steps = 90\nshot = [{{ from = [{x}, 5, {z}], velocity = [0, 0, 0] }}]\n[[collider]]\n{collider}"
    );
    let scene = Scene::read(folder.path().join("s.toml").to_str().unwrap(), text.as_bytes());
    let (report, mut json) = (scene.and_then(|scene| scene.run(&RunOptions::new())), Vec::new());
    report.map_err(|error| error.to_string())?.write_json(&mut json).unwrap();
    let report: Value = serde_json::from_slice(&json).unwrap();
    let height = report["shots"][0]["hits"][0]["point"][1].as_f64();
    Ok(height.map(|height| (height * 1e6).round() / 1e6))
}

#[test]
fn a_concave_face_of_a_file_keeps_its_notch_and_its_hull_does_not() {
    let (mesh, hull) = ("shape = 'mesh'\nmesh = 'a.obj'", "shape = 'hull'\nmesh = 'a.obj'");
    assert_eq!(landing(mesh, 0.5, 1.8), Ok(Some(1.0)));
    assert_eq!(landing(mesh, 1.1, 1.2), Ok(None));
    assert_eq!(landing(hull, 1.1, 1.2), Ok(Some(1.0)));
    let placed = format!("{mesh}\nscale = 2\norigin = [0, 0.5, 0]");
    assert_eq!(landing(&placed, 1.1, 1.2), Ok(Some(2.5)));
}

#[test]
fn a_level_can_be_written_out_and_its_mistakes_are_named() {
    let mesh = "shape = 'mesh'\nvertices = [[0, 2, 0], [4, 2, 0], [0, 2, 4]]\nindices = ";
    assert_eq!(landing(&format!("{mesh}[[0, 1, 2]]"), 1.0, 1.0), Ok(Some(2.0)));
    assert!(landing(&format!("{mesh}[[0, 1, 3]]"), 1.0, 1.0).unwrap_err().contains("vertex 3"));
    let field =
        "shape = 'heightfield'\ncenter = [0, 0, 0]\nscale = [4, 2, 4]\ncolumns = 2\nheights = ";
    assert_eq!(landing(&format!("{field}[0, 1, 0, 1]"), 1.0, 0.5), Ok(Some(1.5)));
    assert!(landing(&format!("{field}[0, 1, 0]"), 1.0, 0.5).unwrap_err().contains("rows of 2"));
}
