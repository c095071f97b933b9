//! A flag flaps in a steady wind, and fills a mesh for drawing.

use bolas::{Cloth, Mesh, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81, 0.0])?;
    world.set_wind([8.0, 0.0, 0.0])?;
    // Its first row runs down the pole.
    let flag = Cloth::grid([0.0, 3.0, 0.0], [0.0, -1.0, 0.0], [1.5, 0.0, 0.0], [20, 30]);
    let flag = world.add_cloth(&flag.mass(0.3).pin_top_edge())?;

    let mut mesh = Mesh::new();
    for frame in 1..=240 {
        world.advance(1.0 / 60.0)?;
        mesh.clear();
        world.cloth(flag)?.surface(&mut mesh)?;
        if frame % 15 == 0 {
            let mut pull = 0.0;
            for &pin in &world.cloth(flag)?.particles()[..20] {
                pull += world.particle(pin)?.pin_force()[0];
            }
            println!("corner at {:5.2?}, {pull:.1} N on the pole", mesh.positions[29 * 20]);
        }
    }
    Ok(())
}
