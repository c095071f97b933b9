//! One throw under every engine, each with its own default damping and sub-steps.

use bolas::{Engine, Shot, engines};

fn main() -> bolas::Result<()> {
    let shot = Shot::new([0.0_f64, 0.0], [10.0, 10.0]);
    println!("{:18} {:>8} {:>8}   off the parabola after 2 s", "engine", "x", "y");
    for info in engines() {
        let engine = Engine::named(info.name())?.gravity([0.0, -10.0]).dt(1.0 / 60.0);
        let [x, y] = shot.flight(&engine)?.position(120);
        println!("{:18} {x:8.3} {y:8.3} {:8.3} m", info.name(), (x - 20.0).hypot(y));
    }
    Ok(())
}
