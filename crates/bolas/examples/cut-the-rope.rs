//! A swipe frees a swinging sweet, which then follows the dots that were shown for it.

use bolas::{Engine, Rope, Shot, Swipe, World};

fn main() -> bolas::Result<()> {
    let gravity = [0.0, -9.81];
    let mut world = World::new(gravity)?;
    let rope = Rope::new([0.0, 6.0], [-3.0, 5.0]).mass(0.01).weight(-1, 2.0).damping(0.0);
    let rope = world.add_rope(&rope)?;
    let sweet = world.rope(rope)?.particle(-1)?;
    while world.particle(sweet)?.position()[0] < 1.2 {
        world.step(1.0 / 60.0)?;
    }

    // The guide: where the sweet would fly if the rope let go now.
    let now = world.particle(sweet)?;
    let guide =
        Shot::new(now.position(), now.velocity()).flight(&Engine::ideal().gravity(gravity))?;

    let cuts = world.swipe(&Swipe::line([0.0, 3.5], [2.0, 3.5]))?;
    println!("the swipe made {} cut", cuts.len());
    for [x, y] in guide.dots_by_step(10).take(7) {
        let [sweet_x, sweet_y] = world.particle(sweet)?.position();
        let off = 1000.0 * (sweet_x - x).hypot(sweet_y - y);
        println!("dot at ({x:.2}, {y:5.2}): the sweet is {off:.1} mm from it");
        (0..10).try_for_each(|_| world.step(1.0 / 60.0))?;
    }
    Ok(())
}
