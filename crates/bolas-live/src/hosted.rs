//! Engines that run in another process: in Node, or in Godot. Each is handed a file of levels, and
//! writes a file of the ball's positions.
//!
//! Run `npm ci` in the folder `hosted` first. `GODOT` names Godot 4, if it is not `godot`.

use crate::level::{Collider, Level, Shape};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::Command;

/// The positions of each level's ball after 0 to `steps` steps, in the engine with this name.
/// `folder` is for the files that are exchanged.
///
/// # Panics
/// If the engine cannot be run.
pub fn fly_hosted<const D: usize>(
    name: &str,
    levels: &[Level<D>],
    steps: usize,
    folder: &Path,
) -> Vec<Vec<[f64; D]>> {
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("hosted");
    let [input, output] = ["levels.json", "paths.json"].map(|file| folder.join(file));
    let levels: Vec<_> = levels.iter().map(describe).collect();
    fs::create_dir_all(folder).expect("a folder for the files");
    fs::write(&input, json!({ "engine": name, "steps": steps, "levels": levels }).to_string())
        .expect("room for the levels");
    let mut command =
        if name.starts_with("godot") { godot(name, &scripts, folder) } else { node(&scripts) };
    let ran = command.args([&input, &output]).output().expect("Node and Godot 4 on the path");
    assert!(ran.status.success(), "{name}: {}", String::from_utf8_lossy(&ran.stderr));
    let paths: Vec<Vec<Vec<f64>>> =
        serde_json::from_slice(&fs::read(&output).expect("the paths")).expect("lists of numbers");
    fs::remove_file(output).expect("the paths");
    let position = |parts: &Vec<f64>| std::array::from_fn(|axis| parts[axis]);
    paths.iter().map(|path| path.iter().map(position).collect()).collect()
}

fn node(scripts: &Path) -> Command {
    let mut command = Command::new("node");
    command.arg(scripts.join("fly.mjs"));
    command
}

/// Godot takes its physics engine from the project's settings, so each run has a project.
fn godot(name: &str, scripts: &Path, project: &Path) -> Command {
    let engine = if name == "godot-jolt" { "Jolt Physics" } else { "GodotPhysics3D" };
    let settings = format!("config_version=5\n[physics]\n3d/physics_engine=\"{engine}\"\n");
    fs::write(project.join("project.godot"), settings).expect("room for the project");
    fs::copy(scripts.join("fly.gd"), project.join("fly.gd")).expect("room for the script");
    let mut command = Command::new(std::env::var_os("GODOT").unwrap_or("godot".into()));
    command
        .args(["--headless", "--fixed-fps", "60", "--path"])
        .arg(project)
        .args(["-s", "fly.gd", "--"]);
    command
}

fn numbers(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

fn describe<const D: usize>(level: &Level<D>) -> Value {
    let ball = &level.ball;
    let shape = ball.half_extents.map_or(Shape::Ball(ball.radius), Shape::Cuboid);
    let body = Collider {
        restitution: ball.restitution,
        friction: ball.friction,
        ..Collider::new(shape, ball.from)
    };
    json!({
        "gravity": numbers(&level.gravity),
        "dt": f64::from(level.dt),
        "continuous": level.continuous,
        "reboundThreshold": level.rebound_threshold.map(f64::from),
        "colliders": level.colliders.iter().map(describe_collider).collect::<Vec<_>>(),
        "ball": describe_collider(&body),
        "velocity": numbers(&ball.velocity),
        "spin": f64::from(ball.spin),
        "damping": f64::from(ball.damping),
        "angularDamping": f64::from(ball.angular_damping),
        "fixedRotation": ball.fixed_rotation,
    })
}

fn describe_collider<const D: usize>(collider: &Collider<D>) -> Value {
    let (shape, size) = match &collider.shape {
        Shape::Ball(radius) => ("ball", numbers(&[*radius])),
        Shape::Cuboid(half) => ("box", numbers(half)),
        Shape::Capsule(half, radius) => ("capsule", numbers(&[*half, *radius])),
        Shape::Polygon(points) => ("polygon", numbers(points.as_flattened())),
        Shape::Chain(points) => ("chain", numbers(points.as_flattened())),
        Shape::Plane => ("plane", Vec::new()),
    };
    json!({
        "shape": shape,
        "size": size,
        "center": numbers(&collider.center),
        "angle": f64::from(collider.angle),
        "restitution": f64::from(collider.restitution),
        "friction": f64::from(collider.friction),
    })
}
