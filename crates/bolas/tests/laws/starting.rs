//! A slack rope starts lying on whatever is under it.

use super::*;
use bolas::{Obstacle, Rope};

fn assert_lies_calmly<const D: usize>(world: &mut World<D>, rope: &Rope<D>) {
    let rope = world.add_rope(rope).unwrap();
    let start: Vec<_> = world.rope(rope).unwrap().positions().collect();
    assert!(start.iter().filter(|place| place[1] < 0.05).count() > start.len() / 5);
    for _ in 0..90 {
        let view = world.rope(rope).unwrap();
        assert!(
            view.positions().all(|place| place[1] > -0.01) && stretch(world, rope).abs() < 0.005
        );
        // Falling by a segment would be faster than this.
        let most = (2.0 * G * view.rest_length() / (start.len() - 1) as f32).sqrt();
        assert!(view.velocities().all(|velocity| size(velocity) < most));
        run(world, 1);
    }
}

#[test]
fn a_slack_cable_starts_on_a_floor_of_any_thickness() {
    for thickness in [0.001, 0.2, 30.0] {
        for (length, segments) in [(4.0, 20), (8.0, 40), (8.0, 21), (15.0, 90)] {
            let (depth, mut world) = (thickness / 2.0, solid());
            world
                .obstacles_mut()
                .add(&Obstacle::cuboid([0.0, -depth, 0.0], [20.0, depth, 20.0]))
                .unwrap();
            let rope =
                Rope::new([0.0, 1.0, 0.0], [2.0, 0.5, 0.0]).length(length).segments(segments);
            assert_lies_calmly(&mut world, &rope.radius(0.01).pins([0, -1]));

            let mut world = flat();
            world.obstacles_mut().add(&Obstacle::cuboid([0.0, -depth], [20.0, depth])).unwrap();
            let rope = Rope::new([0.0, 1.0], [2.0, 0.5]).length(length).segments(segments);
            assert_lies_calmly(&mut world, &rope.radius(0.01).pins([0, -1]));
        }
    }
}

#[test]
fn a_cable_that_hangs_clear_is_left_as_it_hangs() {
    let rope = Rope::new([0.0, 1.0], [2.0, 1.0]).length(2.5).pins([0, -1]);
    let shapes = [false, true].map(|has_floor| {
        let mut world = flat();
        if has_floor {
            world.obstacles_mut().add(&Obstacle::plane([0.0; 2], [0.0, 1.0])).unwrap();
        }
        let rope = world.add_rope(&rope).unwrap();
        world.rope(rope).unwrap().positions().collect::<Vec<_>>()
    });
    assert_eq!(shapes[0], shapes[1]);
}
