//! A winch hauls a climber up a cliff, on a rope that runs over its sharp edge.

use bolas::{Obstacle, Rope, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81])?;
    world.obstacles_mut().add(&Obstacle::cuboid([-5.0, -5.0], [5.0, 5.0]))?;
    let along = (0..=20).map(|index| 0.5 * index as f32 - 5.0);
    let rope = Rope::through(along.map(|at| [at.min(0.0) + 0.02, 0.02 - at.max(0.0)]));
    let rope = world.add_rope(&rope.radius(0.02).weight(-1, 80.0))?;
    let (drum, climber) = (world.rope(rope)?.particle(0)?, world.rope(rope)?.particle(-1)?);
    world.reel(drum, 5.5, 1.0)?;

    for _ in 0..10 {
        (0..30).try_for_each(|_| world.step(1.0 / 60.0))?;
        let (depth, pull) =
            (-world.particle(climber)?.position()[1], world.particle(drum)?.pin_force()[0]);
        println!("{depth:.2} m below the edge; with friction, the winch pulls {pull:.0} N");
    }
    Ok(())
}
