use crate::*;
use bolas::{Anchor, Placement, Rope, Teleport};
use std::f32::consts::{PI, TAU};

#[test]
fn a_tail_does_not_depend_on_the_frame_rate() {
    let tips = [30, 60, 144, 240].map(|rate| {
        let mut world = world();
        let hips = world.add_anchor(&Anchor::new([0.0, 0.0])).unwrap();
        let tail = world.add_rope(&Rope::new([0.0, 0.0], [0.0, -1.0]).anchor(hips)).unwrap();
        for frame in 1..=2 * rate {
            world
                .move_anchor(hips, [0.05 * (TAU * frame as f32 / rate as f32).sin(), 0.0])
                .unwrap();
            world.advance(1.0 / f64::from(rate)).unwrap();
        }
        tip(&world, tail)
    });
    assert!(tips.iter().all(|a| tips.iter().all(|b| distance(*a, *b) < 0.01)), "{tips:?}");
    assert!(tips[0][0].abs() > 0.01);
}

#[test]
fn a_teleport_takes_attached_obstacles_along_at_once() {
    for (mode, steps) in [(Teleport::Keep, 0), (Teleport::Keep, 3), (Teleport::Reset, 3)] {
        let mut world = world();
        let hips = world.add_anchor(&Anchor::new([0.0, 0.0])).unwrap();
        let ball = world.obstacles_mut().add(&bolas::Obstacle::ball([1.0, 0.0], 0.2)).unwrap();
        world.attach_obstacle(ball, hips).unwrap();
        run(&mut world, steps);
        world.teleport(hips, [10.0, 5.0], mode).unwrap();
        assert_eq!(world.obstacles().center::<f32>(ball).unwrap(), [11.0, 5.0]);
    }
}

#[test]
fn a_teleport_keeps_or_resets_the_motion() {
    let start = || {
        let mut world = World::new([0.0, -G, 0.0]).unwrap();
        let head = world.add_anchor(&Anchor::new([0.0; 3])).unwrap();
        let hair =
            world.add_rope(&Rope::new([0.1, 0.0, 0.0], [0.1, -1.0, 0.0]).anchor(head)).unwrap();
        world.push(end(&world, hair, -1), [0.1, 0.0, 0.05]).unwrap();
        run(&mut world, 20);
        (world, head, hair)
    };
    let there = Placement::at([100.0, 0.0, 0.0]).rotation([0.0, 1.0, 0.0, 0.0]);
    let ((mut twin, ..), (mut kept, head, hair), (mut reset, ..)) = (start(), start(), start());
    kept.teleport(head, there, Teleport::Keep).unwrap();
    reset.teleport(head, there, Teleport::Reset).unwrap();
    for _ in 0..60 {
        [&mut twin, &mut kept, &mut reset].into_iter().for_each(|world| run(world, 1));
        let moved: Vec<_> =
            positions(&twin, hair).iter().map(|[x, y, z]| [100.0 - x, *y, -z]).collect();
        assert!(apart(&moved, &positions(&kept, hair)) < 1e-4);
        assert!(
            top_speed(&reset, hair) < 1e-3 && distance(tip(&reset, hair), [99.9, -1.0, 0.0]) < 1e-4
        );
    }
}

#[test]
fn a_pin_keeps_up_with_a_fast_anchor() {
    let mut world = world();
    let car = world.add_anchor(&Anchor::new([0.0, 0.0])).unwrap();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [0.0, -1.0]).anchor(car)).unwrap();
    for step in 1..=120 {
        let x = step as f32 * 0.5;
        world.move_anchor(car, [x, 0.0]).unwrap();
        run(&mut world, 1);
        let points = positions(&world, rope);
        assert!(distance(points[0], [x, 0.0]) < 1e-5 * x);
        assert_close(distance(points[0], points[1]), 0.05, 0.05);
    }
}

#[test]
fn a_drawn_pin_advances_evenly_and_can_meet_the_latest_pose() {
    let mut world = world();
    let runner = world.add_anchor(&Anchor::new([0.0, 0.0])).unwrap();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [0.0, -1.0]).anchor(runner)).unwrap();
    let mut last = 0.0;
    for frame in 1..=288 {
        let x = frame as f32 * 10.0 / 144.0;
        world.move_anchor(runner, [x, 0.0]).unwrap();
        world.advance(1.0 / 144.0).unwrap();
        let view = world.rope(rope).unwrap();
        let drawn = view.drawn_positions().next().unwrap()[0];
        assert!(
            frame < 4 || (drawn - last - 0.069444).abs() < 1e-5,
            "frame {frame}: {}",
            drawn - last
        );
        last = drawn;
        let met: Vec<_> = view.meeting_pins().drawn_positions().collect();
        assert!(distance(met[0], [x, 0.0]) < 1e-5 && distance(met[0], met[1]) < 0.0501);
    }
}

#[test]
fn steady_motion_does_not_bow_a_rope_with_only_internal_damping() {
    let mut world = world();
    let truck = world.add_anchor(&Anchor::new([0.0, 0.0])).unwrap();
    world.move_anchor(truck, [20.0 / 60.0, 0.0]).unwrap();
    run(&mut world, 1);
    let rope = Rope::new([20.0 / 60.0, 0.0], [20.0 / 60.0 + 2.0, 0.0]).length(3.0).pins([0, -1]);
    let rope = world.add_rope(&rope.anchor(truck).damping(0.0).internal_damping(5.0)).unwrap();
    let shape = |world: &World<2>| {
        let points = positions(world, rope);
        points.iter().map(|[x, y]| [x - points[0][0], *y]).collect::<Vec<_>>()
    };
    let at_rest = shape(&world);
    for step in 2..300 {
        world.move_anchor(truck, [step as f32 * 20.0 / 60.0, 0.0]).unwrap();
        run(&mut world, 1);
    }
    assert!(apart(&at_rest, &shape(&world)) < 1e-3);
}

/// The most that a hanging rope's tip leaves the plumb line while its anchor darts about.
fn lag(anchor: Anchor<2>) -> f32 {
    let mut world = world();
    let anchor = world.add_anchor(&anchor).unwrap();
    let rope =
        world.add_rope(&Rope::new([0.0, 0.0], [0.0, -1.0]).anchor(anchor).drag(0.05)).unwrap();
    let lags = (1..120).map(|step| {
        let x = (step as f32 / 10.0).sin();
        world.move_anchor(anchor, [x, 0.0]).unwrap();
        run(&mut world, 1);
        distance(tip(&world, rope), [x, -1.0])
    });
    lags.fold(0.0, f32::max)
}

#[test]
fn a_rope_feels_only_its_share_of_the_anchors_motion() {
    let anchor = Anchor::new([0.0, 0.0]);
    let [whole, none, little, less] =
        [1.0, 0.0, 0.02, 0.01].map(|share| lag(anchor.motion_share(share)));
    assert!(whole > 1.0 && none < 1e-3, "{whole} {none}");
    assert_close(little, 2.0 * less, 0.05);
    assert!(lag(anchor.max_speed(0.1)) < 0.15);
}

#[test]
fn pins_turn_with_their_anchor_and_fly_off_when_let_go() {
    let mut world = World::new([0.0, 0.0]).unwrap();
    let hub = world.add_anchor(&Anchor::new([0.0, 0.0])).unwrap();
    let stone = world.add_particle(&bolas::Particle::new([1.0, 0.0])).unwrap();
    world.attach(stone, hub).unwrap();
    for step in 1..=30 {
        world.move_anchor(hub, Placement::at([0.0, 0.0]).angle(PI * step as f32 / 60.0)).unwrap();
        run(&mut world, 1);
    }
    assert!(distance(world.particle(stone).unwrap().position(), [0.0, 1.0]) < 1e-6);
    world.remove_anchor(hub).unwrap();
    run(&mut world, 60);
    assert!(distance(world.particle(stone).unwrap().position(), [-PI, 1.0]) < 0.1);
}

#[test]
fn a_dropped_frame_does_not_whip_a_rope_on_a_moving_anchor() {
    let mut world = world();
    let runner = world.add_anchor(&Anchor::new([0.0, 0.0])).unwrap();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [0.0, -1.0]).anchor(runner)).unwrap();
    world.move_anchor(runner, [5.0, 0.0]).unwrap();
    world.advance(5.0).unwrap();
    assert!(
        top_speed(&world, rope) < 1.5 && distance(positions(&world, rope)[0], [5.0, 0.0]) < 1e-5
    );
}
