//! The native half of `cargo xtask bench-web`: one run of `scenes/ropes.toml`, reported as JSON.

use bolas::{Rope, World};
use std::time::Instant;

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81, 0.0])?;
    let mut ropes = Vec::new();
    for index in 0..1000 {
        let z = (f64::from(index) * 0.1) as f32;
        let rope = Rope::new([0.0, 0.0, z], [2.0, 0.0, z]).segments(32).mass(0.32);
        ropes.push(world.add_rope(&rope.damping(0.0).internal_damping(0.0))?);
    }
    let mut milliseconds = Vec::new();
    for _ in 0..300 {
        let start = Instant::now();
        world.step(1.0 / 60.0)?;
        milliseconds.push(start.elapsed().as_secs_f64() * 1e3);
    }
    let last: Vec<f64> = world.rope(ropes[999])?.positions().flatten().map(f64::from).collect();
    println!(r#"{{"milliseconds": {milliseconds:?}, "lastRope": {last:?}}}"#);
    Ok(())
}
