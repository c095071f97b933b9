//! A ball of 200 kg rolls across a rope bridge of 10 kg, whose posts report the load.

use bolas::{Body, Obstacle, Rope, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81])?;
    let bridge = Rope::new([0.0, 0.0], [10.0, -1.0]).length(10.15).segments(50).mass(10.0);
    let bridge = world.add_rope(&bridge.pins([0, -1]).radius(0.05))?;
    let post = world.rope(bridge)?.particle(0)?;

    // The body has the mass, and its obstacle is the shape that ropes touch.
    let ball = world.add_body(&Body::new([0.5, 0.45], 200.0).radius(0.5))?;
    let shape = world.obstacles_mut().add(&Obstacle::ball([0.5, 0.45], 0.5))?;
    world.tie_obstacle(shape, ball)?;

    for step in 1..=600 {
        world.step(1.0 / 60.0)?;
        let [x, y] = world.body(ball)?.placement().position();
        if x > 10.0 {
            println!("across in {:.2} s", world.time());
            break;
        }
        if step % 20 == 0 {
            let ([across, down], rope) = (world.particle(post)?.pin_force(), world.rope(bridge)?);
            let (load, stretch) = (across.hypot(down), rope.length() / rope.rest_length() - 1.0);
            println!(
                "ball at ({x:.2}, {y:5.2}), post {load:5.0} N, stretch {:.3}%",
                100.0 * stretch
            );
        }
    }
    Ok(())
}
