//! A hammock of 2 kg on four ropes catches a ball of 70 kg, and its posts report the load.

use bolas::{Body, Cloth, Obstacle, Rope, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81, 0.0])?;
    let hammock = Cloth::grid([-1.0, 1.2, -0.6], [2.0, 0.0, 0.0], [0.0, 0.0, 1.2], [21, 13]);
    let hammock = world.add_cloth(&hammock.mass(2.0).canvas())?;
    let mut posts = Vec::new();
    for vertex in [0, 20, -21, -1] {
        let corner = world.cloth(hammock)?.particle(vertex)?;
        let [x, y, z] = world.particle(corner)?.position();
        let rope = Rope::new([1.5 * x, 2.0, z], [x, y, z]).segments(8).mass(0.1);
        let rope = world.add_rope(&rope)?;
        world.join(world.rope(rope)?.particle(-1)?, corner)?;
        posts.push(world.rope(rope)?.particle(0)?);
    }

    // The body has the mass, and its obstacle is the shape that the cloth touches.
    let ball = world.add_body(&Body::new([0.0, 1.5, 0.0], 70.0).inertia(1.75))?;
    let shape = world.obstacles_mut().add(&Obstacle::ball([0.0, 1.5, 0.0], 0.25))?;
    world.tie_obstacle(shape, ball)?;

    for step in 1..=240 {
        world.step(1.0 / 60.0)?;
        if step % 20 == 0 {
            let mut load = 0.0;
            for &post in &posts {
                load -= world.particle(post)?.pin_force()[1];
            }
            let height = world.body(ball)?.placement().position()[1];
            let strain = 100.0 * world.cloth(hammock)?.mean_strain();
            println!("ball at {height:.2} m, {load:4.0} N on the posts, strain {strain:.3}%");
        }
    }
    Ok(())
}
