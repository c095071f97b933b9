use crate::*;
use bolas::{Obstacle, Rope};

fn sleeper() -> (World<2>, RopeId) {
    let mut world = world();
    world.obstacles_mut().add(&Obstacle::ball([50.0, 0.0], 1.0)).unwrap();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [0.0, -2.0])).unwrap();
    run(&mut world, 40);
    assert!(world.rope(rope).unwrap().is_asleep());
    (world, rope)
}

#[test]
fn a_rope_wakes_when_it_is_touched_moved_or_blown() {
    let disturbances: [fn(&mut World<2>, RopeId); 7] = [
        |world, _| world.set_wind([5.0, 0.0]).unwrap(),
        |world, _| world.set_gravity([1.0, -G]).unwrap(),
        |world, rope| world.move_pin(end(world, rope, 0), [0.5, 0.0]).unwrap(),
        |world, rope| world.push(end(world, rope, -1), [0.1, 0.0]).unwrap(),
        |world, rope| world.grab(end(world, rope, -1), [1.0, -1.0], 100.0).unwrap(),
        |world, _| _ = world.obstacles_mut().add(&Obstacle::ball([0.1, -1.0], 0.3)).unwrap(),
        |world, _| {
            _ = world
                .obstacles_mut()
                .add(&Obstacle::ball([-2.0, -1.0], 0.3).velocity([5.0, 0.0]))
                .unwrap()
        },
    ];
    for (index, disturb) in disturbances.into_iter().enumerate() {
        let (mut world, rope) = sleeper();
        disturb(&mut world, rope);
        run(&mut world, 28);
        assert!(tip(&world, rope)[0].abs() > 0.01, "disturbance {index}");
    }
}

#[test]
fn what_moves_far_away_wakes_nothing() {
    let (mut world, rope) = sleeper();
    world.obstacles_mut().add(&Obstacle::ball([9.0, 0.0], 1.0).velocity([1.0, 0.0])).unwrap();
    world.move_pin(end(&world, rope, 0), [0.0, 0.0]).unwrap();
    run(&mut world, 60);
    assert!(world.rope(rope).unwrap().is_asleep());
}

#[test]
fn a_sleeping_rope_falls_when_its_floor_is_removed() {
    let mut world = world();
    let floor = world.obstacles_mut().add(&Obstacle::cuboid([0.0, -1.0], [5.0, 1.0])).unwrap();
    let rope = world.add_rope(&Rope::new([0.0, 0.1], [1.0, 0.1]).pins([])).unwrap();
    run(&mut world, 90);
    assert!(world.rope(rope).unwrap().is_asleep());
    world.obstacles_mut().remove(floor).unwrap();
    run(&mut world, 30);
    assert!(tip(&world, rope)[1] < -1.0);
}
