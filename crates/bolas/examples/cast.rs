//! A lure is cast from a free spool, and takes the line with it.

use bolas::{Rope, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81])?;
    let line = Rope::new([0.0, 2.6], [0.8, 3.2]).mass(1e-4).weight(-1, 0.02).damping(0.0);
    let line = world.add_rope(&line)?;
    let (reel, lure) = (world.rope(line)?.particle(0)?, world.rope(line)?.particle(-1)?);
    world.set_velocity(lure, [16.0, 12.0])?;
    world.spool(reel, 100.0, 0.0)?;

    while world.particle(lure)?.position()[1] > 0.0 {
        world.step(1.0 / 60.0)?;
    }
    let (range, out) = (world.particle(lure)?.position()[0], world.rope(line)?.rest_length());
    println!("it lands {range:.1} m away, with {out:.1} m of line out");
    Ok(())
}
