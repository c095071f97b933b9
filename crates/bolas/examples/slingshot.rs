//! The dots of a slingshot's aim guide, for a game that runs Box2D 3.

use bolas::{Engine, Shot};

fn main() -> bolas::Result<()> {
    let engine = Engine::named("box2d-3.1")?.gravity([0.0, -10.0]);
    let flight = Shot::new([0.0, 1.0], [8.0, 12.0]).damping(0.1).flight(&engine)?;

    println!("A dot every 2 m:");
    for [x, y] in flight.dots_by_distance(2.0)?.take_while(|[_, y]| *y >= 0.0) {
        println!("{x:7.3} {y:7.3}");
    }
    if let Some(top) = flight.apex() {
        println!("It peaks at {:.3?} after {:.3} s.", top.position, top.time);
    }
    if let Some(landing) = flight.plane_crossings([0.0, 0.0], [0.0, 1.0])?.last() {
        println!("It lands at x = {:.3} after {:.3} s.", landing.position[0], landing.time);
    }
    Ok(())
}
