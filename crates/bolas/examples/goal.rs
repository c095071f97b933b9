//! A football hits a net at 26 m/s, and the net takes its speed.

use bolas::{Body, Cloth, Obstacle, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81, 0.0])?;
    let net = Cloth::grid([-2.0, 2.0, 0.0], [4.0, 0.0, 0.0], [0.0, -2.0, 0.0], [25, 13]);
    let rim = (0..25 * 13).filter(|at| at % 25 % 24 == 0 || at / 25 % 12 == 0);
    world.add_cloth(&net.mass(2.0).pins(rim))?;

    // The body has the mass, and its obstacle is the shape that the net touches.
    let ball = world.add_body(&Body::new([0.3, 1.0, 2.0], 0.43).velocity([0.0, 1.0, -26.0]))?;
    let shape = world.obstacles_mut().add(&Obstacle::ball([0.3, 1.0, 2.0], 0.11))?;
    world.tie_obstacle(shape, ball)?;

    for _ in 0..12 {
        world.step(1.0 / 60.0)?;
        let ball = world.body(ball)?;
        let (gap, speed) = (ball.placement().position()[2], -ball.velocity()[2]);
        println!("{gap:5.2} m from the net, closing at {speed:5.1} m/s");
    }
    Ok(())
}
