//! A rider hangs from a pulley that runs down a cable.

use bolas::{Particle, Rope, Stick, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81])?;
    let cable = Rope::new([0.0, 7.0], [20.0, 4.5]).length(20.3).mass(4.0).pins([0, -1]);
    let cable = world.add_rope(&cable)?;
    let rider = world.add_particle(&Particle::new([1.0, 5.5]).mass(80.0))?;

    // A stick hangs him from the cable. As an eyelet, it lets the cable slide through its top.
    let hanger = world.add_stick(&Stick::new(world.rope(cable)?.particle(1)?, rider))?;
    world.make_eyelet(hanger, 0.02)?;

    for _ in 0..8 {
        (0..30).try_for_each(|_| world.step(1.0 / 60.0))?;
        let ([x, y], [speed, _]) =
            (world.particle(rider)?.position(), world.particle(rider)?.velocity());
        println!("at ({x:.1}, {y:.1}), going at {speed:.1} m/s");
    }
    Ok(())
}
