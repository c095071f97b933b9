//! In 2D: a hand rips a corner from a sheet, and a swipe cuts a net in two.

use bolas::{Cloth, Event, Swipe, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81])?;
    let hung = |x| Cloth::grid([x, 2.0], [3.0, 0.0], [0.0, -2.0], [31, 21]).pin_top_edge();
    let sheet = world.add_cloth(&hung(0.0).break_force(30.0))?;
    let net = world.add_cloth(&hung(6.0).shear(0.0))?;
    let corner = world.cloth(sheet)?.particle(-1)?;

    for step in 1..=120 {
        world.grab(corner, [3.0 + step as f32 / 120.0, -step as f32 / 60.0], 200.0)?;
        world.step(1.0 / 60.0)?;
        for event in world.events() {
            if let Event::ClothTore { position, force, .. } = event {
                println!("tore at {position:.2?} under {force:.0} N");
            }
        }
    }

    world.swipe(&Swipe::line([5.5, 1.4], [9.5, 0.6]))?;
    for (name, cloth) in [("sheet", sheet), ("net", net)] {
        // A renderer uploads the triangles again when the revision changes.
        let cloth = world.cloth(cloth)?;
        println!("{name}: revision {}, {} vertices", cloth.revision(), cloth.vertex_count());
    }
    Ok(())
}
