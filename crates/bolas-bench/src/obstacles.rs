//! What contacts cost, and what sleep saves, beside the free `ropes` scene.

use crate::peers::{GRAVITY, Solver, best_time};
use crate::ropes::{Bolas, ROPES, STEPS};
use bolas::{Obstacle, Rope, World};

/// A thousand ropes of 32 segments, each dropped on its own log or crate, which lies on a floor.
fn dropped(sleeps: bool) -> Bolas {
    let mut world = World::new([0.0, -GRAVITY, 0.0]).expect("gravity is valid");
    let floor = Obstacle::plane([0.0; 3], [0.0, 1.0, 0.0]);
    world.obstacles_mut().add(&floor).expect("the floor is valid");
    let ropes = (0..1000).map(|index| {
        let (x, z, size) =
            ((index % 10) as f32 * 3.0, (index / 10) as f32, 0.15 + (index % 7) as f32 * 0.02);
        let obstacle = if index % 2 == 0 {
            Obstacle::capsule([x, size, z - 0.2], [x, size, z + 0.2], size)
        } else {
            Obstacle::cuboid([x, size, z], [size, size, 0.3])
        };
        world.obstacles_mut().add(&obstacle).expect("the obstacle is valid");
        let rope = Rope::new([x - 1.0, 0.6, z], [x + 1.0, 0.6, z]).segments(32).mass(0.32).pins([]);
        world.add_rope(&rope.sleeps(sleeps)).expect("the rope is valid")
    });
    let ropes = ropes.collect();
    Bolas { world, ropes }
}

fn after(steps: usize, mut ropes: Bolas) -> Bolas {
    (0..steps).for_each(|_| ropes.step());
    ropes
}

pub(crate) fn run() {
    let free = Bolas::read(ROPES);
    let free = best_time(5, STEPS, || free.clone());
    println!("| 1,000 ropes | ms a step | Of the free scene | Asleep | Worst stretch |");
    println!("|---|---|---|---|---|");
    println!("| free (`ropes`) | {:.4} | 1 | | |", free * 1e3);
    let cases = [
        ("falling on obstacles, first 2 s", dropped(false), 120),
        ("lying over obstacles, kept awake", after(STEPS, dropped(false)), STEPS),
        ("lying over obstacles, left to sleep", after(4 * STEPS, dropped(true)), STEPS),
    ];
    for (name, start, steps) in cases {
        let seconds = best_time(3, steps, || start.clone());
        let end = after(steps, start);
        let views = end.ropes.iter().map(|&id| end.world.rope(id).expect("its own rope"));
        let asleep = views.clone().filter(|rope| rope.is_asleep()).count();
        let stretch =
            views.map(|rope| (rope.length() / rope.rest_length() - 1.0).abs()).fold(0.0, f32::max);
        println!(
            "| {name} | {:.4} | {:.3} | {asleep} | {:.4}% |",
            seconds * 1e3,
            seconds / free,
            stretch * 100.0
        );
    }
}
