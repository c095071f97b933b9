//! The ropes of `tests/bench.gd` with no nodes. Prints the microseconds of a step, and of its tubes.

use bolas::{Mesh, Obstacle, Rope, Skin, World};
use std::time::Instant;

const ROPES: usize = 100;
const STEPS: u32 = 240;

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.8, 0.0])?;
    world
        .obstacles_mut()
        .add(&Obstacle::cuboid([0.0, -0.5, 0.0], [50.0, 0.5, 50.0]).friction(1.0))?;
    let mut ropes = Vec::new();
    for index in 0..ROPES {
        let z = 0.2 * index as f32;
        let rope = Rope::new([0.0, 2.5, z], [2.0, 2.5, z]).radius(0.02);
        ropes.push(world.add_rope(&rope)?);
    }
    let (skin, mut mesh, mut times) = (Skin::new().per_segment(2).sides(6), Mesh::new(), [0.0; 2]);
    for _ in 0..STEPS {
        let start = Instant::now();
        world.step(1.0 / 60.0)?;
        let stepped = Instant::now();
        for &rope in &ropes {
            mesh.clear();
            world.rope(rope)?.tube(&skin, &mut mesh)?;
        }
        times = [
            times[0] + (stepped - start).as_secs_f64(),
            times[1] + stepped.elapsed().as_secs_f64(),
        ];
    }
    let [step, tubes] = times.map(|seconds| seconds * 1e6 / f64::from(STEPS));
    println!("{step} {tubes}");
    Ok(())
}
