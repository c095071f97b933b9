//! A target hides behind a planet, and shots curve round to it.

use bolas::{Engine, Fields, Planet, Shot};

fn main() -> bolas::Result<()> {
    let engine = Engine::named("rapier")?.gravity([0.0, 0.0]);
    let fields = Fields::new()
        .planet(Planet::inverse_square([14.0, 0.0], 900.0).radius(3.0))
        .planet(Planet::inverse_square([26.0, 14.0], 500.0).radius(2.0));
    let probe = Shot::at([0.0_f64, 0.0]).radius(0.1);
    let aim = probe.aim_at([30.0, 0.0]).fields(&fields).max_time(8.0);

    let answer = aim.speed(11.0).solve(&engine)?;
    for shot in answer.solutions() {
        let [x, y] = shot.direction;
        let [degrees, margin] = [y.atan2(x), shot.angle_margin].map(f64::to_degrees);
        println!("{degrees:8.3}° ±{margin:.3}°: arrives after {:.2} s", shot.time);
    }
    println!("The search flew {} steps.", answer.steps_flown());

    if let Some(gentlest) = aim.least_speed().solve(&engine)?.solutions().first() {
        println!("The slowest launch found is {:.3?}.", gentlest.velocity);
    }
    Ok(())
}
