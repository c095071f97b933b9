//! A winch on the ground lifts a crate of 500 kg over a pulley.

use bolas::{Body, Obstacle, Rope, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81])?;
    let pulley = world.obstacles_mut().add(&Obstacle::ball([0.0, 5.0], 0.4).friction(0.0))?;

    // Up one side, around the pulley and down the other.
    let side = |x: f32| (0..25).map(move |index| [x, 1.0 + 0.16 * index as f32]);
    let over = (0..=8).map(|index| (index as f32 * std::f32::consts::PI / 8.0).sin_cos());
    let over = over.map(|(sine, cosine)| [-0.43 * cosine, 5.0 + 0.43 * sine]);
    let cable = Rope::through(side(-0.43).chain(over).chain(side(0.43).rev())).radius(0.02);
    let cable = world.add_rope(&cable)?;
    let (drum, hook) = (world.rope(cable)?.particle(0)?, world.rope(cable)?.particle(-1)?);

    let cargo = world.add_body(&Body::new([0.43, 0.6], 500.0).inertia(50.0))?;
    world.tie(hook, cargo)?;
    world.reel(drum, world.rope(cable)?.rest_length() - 3.0, 1.0)?;

    for _ in 0..8 {
        (0..30).try_for_each(|_| world.step(1.0 / 60.0))?;
        let [_, height] = world.body(cargo)?.placement().position();
        let [_, pull] = world.particle(drum)?.pin_force();
        let load = -60.0 * world.impulse_on(pulley)?.linear[1];
        println!("crate at {height:.2} m, winch pulls {pull:.0} N, pulley bears {load:.0} N");
    }
    Ok(())
}
