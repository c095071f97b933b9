//! An aim guide among planets, and a whole fan of launches at once.

use bolas::{Engine, Fields, Planet, Predictor, Shot, Volley};

fn main() -> bolas::Result<()> {
    let engine = Engine::named("box2d-2.4")?.gravity([0.0, 0.0]);
    let fields = Fields::new()
        .planet(Planet::inverse_square([0.0, 0.0], 400.0).radius(3.0))
        .planet(Planet::inverse_square([30.0, 6.0], 150.0).radius(2.0));
    let probe = Shot::new([-10.0, 0.0], [0.0, 6.8]);

    // The game pulls its real body by `fields.acceleration(position)` before each step.
    let path = Predictor::new(&engine).fields(&fields).steps(600).max_bounces(0).predict(&probe)?;
    for [x, y] in path.positions().iter().step_by(60) {
        println!("{x:8.3} {y:8.3}");
    }

    let speeds: Vec<f64> = (0..12).map(|k| 2.0 + 0.6 * f64::from(k)).collect();
    let mut volley = Volley::new(900).every(30);
    volley.fly(&engine, &fields, &probe, speeds.iter().map(|&speed| [0.0, speed]))?;
    for (shot, speed) in speeds.iter().enumerate() {
        match volley.crash(shot) {
            Some(crash) => {
                println!("{speed:.1} m/s: hits planet {} in step {}", crash.planet, crash.step)
            }
            None => println!("{speed:.1} m/s: still flying after {} dots", volley.dots(shot).len()),
        }
    }
    Ok(())
}
