//! An aim guide for a board of pegs: `cargo run -p bolas --example pegs`.

use bolas::{Engine, Obstacle, Obstacles, Predictor, Shot};

fn main() -> bolas::Result<()> {
    // Once, when the level loads: the game's engine, and the same shapes that it was given.
    let engine = Engine::named("box2d-3.1")?.gravity([0.0, -10.0]);
    let mut obstacles = Obstacles::new();
    obstacles.add(&Obstacle::cuboid([0.0, -0.5], [9.0, 0.5]).restitution(0.1))?;
    for wall in [-8.5, 8.5] {
        obstacles.add(&Obstacle::cuboid([wall, 7.0], [0.5, 7.0]))?;
    }
    for row in 0..6 {
        for column in 0..7 {
            let center = [f64::from(2 * column + row % 2) - 6.5, 2.0 + 1.6 * f64::from(row)];
            obstacles.add(&Obstacle::ball(center, 0.35).restitution(0.7))?;
        }
    }

    // Every frame, as the player aims.
    let shot = Shot::new([0.0, 13.0], [2.2, -1.0]).radius(0.25).restitution(0.5).friction(0.2);
    let path = Predictor::new(&engine).obstacles(&obstacles).steps(300).predict(&shot)?;
    for (step, [x, y]) in path.positions().iter().enumerate().step_by(15) {
        let dot = if step <= path.trusted_steps() { "solid" } else { "faded" };
        println!("step {step:3}: {dot} dot at ({x:6.2}, {y:5.2})");
    }
    for hit in path.hits() {
        println!("hit at step {:3}, at ({:6.2}, {:5.2})", hit.step, hit.point[0], hit.point[1]);
    }
    if let Some(doubt) = path.doubt() {
        println!("trust ends at step {}: {doubt:?}", path.trusted_steps());
    }
    Ok(())
}
