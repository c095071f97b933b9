//! The direct throws are blocked, so the ball goes round by the walls.

use bolas::{Engine, Obstacle, Obstacles, Shot};

fn main() -> bolas::Result<()> {
    let engine = Engine::named("box2d-3.1")?;
    let mut room = Obstacles::new();
    room.add(&Obstacle::plane([0.0, 0.0], [0.0, 1.0]))?;
    room.add(&Obstacle::plane([0.0, 8.0], [0.0, -1.0]))?;
    room.add(&Obstacle::plane([16.0, 0.0], [-1.0, 0.0]))?;
    room.add(&Obstacle::cuboid([7.0, 2.5], [0.3, 2.5]))?;

    let ball = Shot::at([0.0_f64, 1.5]).radius(0.2).restitution(0.8).friction(0.1);
    let aim = ball.aim_at([12.0, 1.0]).speed(20.0).target_radius(0.3).max_time(3.0);
    let answer = aim.obstacles(&room).bounces(2).solve(&engine)?;

    for arc in answer.blocked() {
        let degrees = arc.solution.elevation().to_degrees();
        println!("{degrees:6.2}°: blocked at {:.2?} by {:?}", arc.position, arc.struck);
    }
    for shot in answer.solutions() {
        let [degrees, margin] = [shot.elevation(), shot.angle_margin].map(f64::to_degrees);
        println!("{degrees:6.2}° ±{margin:.2}°: {} bounces, {:.2} s", shot.bounces, shot.time);
    }
    let safest = answer.solutions().iter().max_by(|a, b| a.angle_margin.total_cmp(&b.angle_margin));
    if let Some(safest) = safest {
        println!("The safest launch is {:.3?}.", safest.velocity);
    }
    Ok(())
}
