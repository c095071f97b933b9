//! A sheet falls over a sphere and settles.

use bolas::{Cloth, Obstacle, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81, 0.0])?;
    let sphere = world.obstacles_mut().add(&Obstacle::ball([0.0; 3], 0.5))?;
    let sheet = Cloth::grid([-1.0, 0.7, -1.0], [2.0, 0.0, 0.0], [0.0, 0.0, 2.0], [40, 40]);
    let sheet = world.add_cloth(&sheet)?;

    let length = |[x, y, z]: [f32; 3]| (x * x + y * y + z * z).sqrt();
    for step in 1..=300 {
        world.step(1.0 / 60.0)?;
        if step % 30 == 0 {
            let cloth = world.cloth(sheet)?;
            let gap = cloth.positions().map(length).fold(f32::MAX, f32::min) - 0.5;
            let speed = cloth.velocities().map(length).fold(0.0, f32::max);
            let weight = -60.0 * world.impulse_on(sphere)?.linear[1];
            println!("gap {:.1} mm, top speed {speed:.3} m/s, {weight:.2} N on it", 1e3 * gap);
        }
    }
    Ok(())
}
