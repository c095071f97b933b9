//! A cape from a mesh with a seam down its back, on a character of capsules that runs and stops.

use bolas::{Anchor, Cloth, Obstacle, World};

/// Two halves of 7 by 16 vertices, as an exporter would split them at a UV seam.
fn cape() -> Cloth<3> {
    let vertices = (0..2 * 112).map(|at| {
        let (column, row) = (at / 112 * 6 + at % 7, at % 112 / 7);
        let (angle, flare) = ((column - 6) as f32 * 0.2, 0.2 + 0.015 * row as f32);
        [-flare * angle.cos(), 1.5 - 0.07 * row as f32, flare * angle.sin()]
    });
    let cells = (0..2 * 112).filter(|at| at % 7 < 6 && at % 112 < 105);
    Cloth::mesh(vertices, cells.map(|at| [at, at + 7, at + 8, at + 1])).pins((0..7).chain(112..119))
}

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81, 0.0])?;
    let chest = world.add_anchor(&Anchor::new([0.0; 3]))?;
    let torso = Obstacle::capsule([0.0, 0.3, 0.0], [0.0, 1.4, 0.0], 0.17);
    let torso = world.obstacles_mut().add(&torso)?;
    world.attach_obstacle(torso, chest)?;
    let cape = world.add_cloth(&cape().mass(0.6).silk().anchor(chest))?;
    let cloth = world.cloth(cape)?;
    println!("{} vertices on {} particles", cloth.vertex_count(), cloth.particles().len());

    for frame in 1..=240 {
        let x = 4.0 * (frame as f32 / 60.0).min(2.0);
        world.move_anchor(chest, [x, 0.0, 0.0])?;
        world.advance(1.0 / 60.0)?;
        if frame % 20 == 0 {
            let cloth = world.cloth(cape)?;
            let (hem, strain) = (world.particle(cloth.particle(111)?)?, cloth.mean_strain());
            let behind = x - hem.position()[0];
            println!("hem {behind:.2} m behind, strain {:.3}%", 100.0 * strain);
        }
    }
    Ok(())
}
