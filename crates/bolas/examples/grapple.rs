//! A runner jumps, fires a line at a beam, swings while reeling in, and lets go.

use bolas::{Particle, Rope, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81])?;
    let hero = world.add_particle(&Particle::new([0.0, 5.0]).velocity([6.0, 3.0]).mass(80.0))?;
    let tell = |world: &World<2>, what: &str| -> bolas::Result<()> {
        let (position, [x, y]) =
            (world.particle(hero)?.position(), world.particle(hero)?.velocity());
        println!("{:.2} s: {what} at {position:.1?}, going {:.1} m/s", world.time(), x.hypot(y));
        Ok(())
    };
    (0..30).try_for_each(|_| world.step(1.0 / 60.0))?;

    tell(&world, "hooks the beam")?;
    let line =
        world.add_rope(&Rope::new([9.0, 11.0], world.particle(hero)?.position()).mass(0.3))?;
    let (hook, end) = (world.rope(line)?.particle(0)?, world.rope(line)?.particle(-1)?);
    let grip = world.join(end, hero)?;
    world.reel(hook, 7.0, 1.5)?;

    let mut hardest: f32 = 0.0;
    while world.particle(hero)?.position()[0] < 13.5 && world.time() < 5.0 {
        world.step(1.0 / 60.0)?;
        hardest = hardest.max(world.stick(grip)?.tension());
    }
    tell(&world, "lets go")?;
    println!("the line pulled with at most {hardest:.0} N");
    world.remove_stick(grip)?;

    while world.particle(hero)?.velocity()[1] > 0.0 {
        world.step(1.0 / 60.0)?;
    }
    tell(&world, "tops out")
}
