//! Ropes and cloth on meshes, heightfields and hulls.

use crate::{G, apart, positions, run};
use bolas::{Cloth, Obstacle, Rope, World};

const RADIUS: f32 = 0.02;

/// A roof with its ridge along z at a height of 1, and slopes of 1 in 4, made in each way.
fn roofs() -> [Obstacle<3>; 3] {
    let heights = [0.0, 1.0, 0.0, 0.0, 1.0, 0.0];
    let corners: [[f32; 3]; 6] = std::array::from_fn(|at| {
        [(at % 3) as f32 * 4.0 - 4.0, heights[at], (at / 3) as f32 * 8.0 - 4.0]
    });
    let fine = (0..17 * 17).map(|at| 1.0 - ((at % 17) as f32 - 8.0).abs() / 8.0);
    [
        Obstacle::mesh(corners, [[0, 3, 1], [3, 4, 1], [1, 4, 2], [4, 5, 2]]),
        Obstacle::heightfield([0.0; 3], [8.0, 1.0, 8.0], 17, fine),
        Obstacle::hull(corners),
    ]
}

fn world_with(roof: &Obstacle<3>) -> World<3> {
    let mut world = World::new([0.0, -G, 0.0]).unwrap();
    world.obstacles_mut().add(&roof.clone().friction(1.0)).unwrap();
    world
}

/// How far a point is above the nearer slope.
fn clearance([x, y, _]: [f32; 3]) -> f32 {
    (y - 1.0 + x.abs() / 4.0) / 0.25_f32.hypot(1.0)
}

fn rope() -> Rope<3> {
    Rope::new([-1.05, 1.3, 0.1], [1.05, 1.3, 0.3]).segments(15).radius(RADIUS).pins([])
}

fn cloth() -> Cloth<3> {
    Cloth::grid([-0.9, 1.2, 1.0], [1.8, 0.0, 0.0], [0.0, 0.0, 1.0], [10, 6]).radius(RADIUS).pins([])
}

#[test]
fn ropes_and_cloth_lie_over_a_ridge_and_not_through_it() {
    for (index, roof) in roofs().iter().enumerate() {
        let mut world = world_with(roof);
        let (rope, cloth) = (world.add_rope(&rope()).unwrap(), world.add_cloth(&cloth()).unwrap());
        run(&mut world, 150);
        let sheet: Vec<[f32; 3]> = world.cloth(cloth).unwrap().positions().collect();
        for line in sheet.chunks(10).chain([&positions(&world, rope)[..]]) {
            assert!(line.iter().all(|&at| clearance(at) > 0.5 * RADIUS), "{index}: {line:?}");
            let ends = [line[0], line[line.len() - 1]];
            assert!(ends.iter().all(|&at| clearance(at) < 2.0 * RADIUS), "{index}: {ends:?}");
            // No particle is over the ridge, so only the segment between two can keep it out.
            let [a, b] = *line.array_windows().find(|[a, b]| a[0] < 0.0 && b[0] >= 0.0).unwrap();
            let over_ridge = a[1] + (b[1] - a[1]) * a[0] / (a[0] - b[0]);
            assert!(over_ridge > 1.0, "{index}: {over_ridge}");
        }
    }
}

#[test]
fn a_snapshot_holds_a_level_and_goes_on_with_the_same_bits() {
    for roof in roofs() {
        let (mut world, mut twin) = (world_with(&roof), World::new([0.0; 3]).unwrap());
        let rope = world.add_rope(&rope()).unwrap();
        world.add_cloth(&cloth()).unwrap();
        run(&mut world, 20);
        twin.restore(&world.save()).unwrap();
        run(&mut world, 20);
        run(&mut twin, 20);
        assert_eq!(apart(&positions(&world, rope), &positions(&twin, rope)), 0.0);
        assert!(world.save() == twin.save());
    }
}
