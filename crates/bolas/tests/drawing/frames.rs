use crate::*;
use bolas::{Anchor, Placement, RopeFrame, Teleport};

fn turned([x, y, z, w]: [f32; 4], vector: [f32; 3]) -> [f32; 3] {
    let once = cross([x, y, z], vector);
    let twice = cross([x, y, z], once);
    std::array::from_fn(|axis| vector[axis] + 2.0 * (w * once[axis] + twice[axis]))
}

/// How far a frame has turned about its own tangent since another.
fn twist(from: &RopeFrame<3>, to: &RopeFrame<3>) -> f32 {
    let binormal = |frame: &RopeFrame<3>| cross(frame.tangent, frame.normal);
    let sine = dot(to.normal, binormal(from)) - dot(from.normal, binormal(to));
    sine.atan2(dot(to.normal, from.normal) + dot(binormal(to), binormal(from)))
}

#[test]
fn smooth_points_pass_through_the_particles_and_keep_to_a_circle() {
    let (world, rope) = afloat(&helix(0.0, 20));
    let rope = world.rope(rope).unwrap();
    assert!(rope.smooth_points(8).step_by(8).eq(rope.drawn_positions()));
    // The straight segments are 0.011 off.
    for point in rope.smooth_points(8) {
        assert_near([distance(point, [0.0; 3])], [1.0], 0.001);
    }
    assert_eq!([0, usize::MAX].map(|count| rope.smooth_points(count).count()), [21, 1281]);
}

#[test]
fn a_short_segment_between_long_ones_makes_no_loop() {
    let (world, rope) = afloat(&Rope::through([[0.0, 0.0], [5.0, 0.0], [5.01, 0.0], [5.02, 5.0]]));
    let across: Vec<f32> = world.rope(rope).unwrap().smooth_points(16).map(|[x, _]| x).collect();
    assert!(across[..33].is_sorted());
}

#[test]
fn frames_on_a_helix_lag_its_curvature_by_its_torsion() {
    let (world, rope) = afloat(&helix(0.5, 60));
    let frames: Vec<_> = world.rope(rope).unwrap().frames(4).step_by(4).collect();
    let lag = |frame: &RopeFrame<3>| {
        let inward = [-frame.position[0], -frame.position[1], 0.0];
        dot(frame.normal, cross(frame.tangent, inward)).atan2(dot(frame.normal, inward))
    };
    for (index, frame) in frames.iter().enumerate().take(59).skip(1) {
        let wanted = lag(&frames[1]) - 0.3 * (index - 1) as f32 * 0.5 / 1.25_f32.sqrt();
        assert!((lag(frame) - wanted).cos() > 0.999, "frame {index}");
        assert_near(turned(frame.rotation(), [1.0, 0.0, 0.0]), frame.tangent, 1e-5);
        assert_near(turned(frame.rotation(), [0.0, 1.0, 0.0]), frame.normal, 1e-5);
    }
}

#[test]
fn frames_do_not_flip_whichever_way_a_rope_whirls() {
    let starts = [[1.0, 0.0, 0.01], [0.0, 1.0, 0.01], [0.01, 0.0, 1.0]];
    for (turn, anchored) in (0..6).map(|case| (case / 2, case % 2 == 1)) {
        let mut world = World::new([0.0; 3]).unwrap();
        let mut rope = Rope::new([0.0; 3], starts[turn]).segments(2).weight(-1, 50.0);
        if anchored {
            rope = rope.anchor(world.add_anchor(&Anchor::new([0.0; 3])).unwrap());
        }
        let rope = world.add_rope(&rope).unwrap();
        let tip = world.rope(rope).unwrap().particle(-1).unwrap();
        world.set_velocity(tip, starts[(turn + 1) % 3].map(|part| 4.0 * part)).unwrap();
        // A slight pull keeps it from coming round to the very same directions.
        world.set_gravity([0.2, 0.2, 0.2]).unwrap();
        let mut last = world.rope(rope).unwrap().frames(1).next().unwrap();
        for _ in 0..600 {
            world.advance(0.011).unwrap();
            let frame = world.rope(rope).unwrap().frames(1).next().unwrap();
            assert!(
                twist(&last, &frame).abs() < 0.1,
                "{turn} {anchored}: {}",
                twist(&last, &frame)
            );
            last = frame;
        }
    }
}

#[test]
fn bones_roll_with_their_anchor_at_either_end_and_through_a_teleport() {
    for pin in [0, -1] {
        let mut world = World::new([0.0; 3]).unwrap();
        let anchor = world.add_anchor(&Anchor::new([0.0; 3]).motion_share(0.0)).unwrap();
        let tail = world.add_rope(&helix(0.2, 8).pins([pin]).anchor(anchor).pose(10.0)).unwrap();
        let at_rest: Vec<_> = world.rope(tail).unwrap().bones().collect();
        let check = |world: &World<3>, rotation: [f32; 4]| {
            for (bone, rest) in world.rope(tail).unwrap().bones().zip(&at_rest) {
                assert_near(bone.tangent, turned(rotation, rest.tangent), 0.02);
                assert_near(bone.normal, turned(rotation, rest.normal), 0.02);
            }
        };
        for step in 1..=200 {
            let (sine, cosine) = (0.01 * step as f32).sin_cos();
            let rotation = [0.6 * sine, 0.8 * sine, 0.0, cosine];
            world.move_anchor(anchor, Placement::at([0.0; 3]).rotation(rotation)).unwrap();
            world.step(DT).unwrap();
            check(&world, rotation);
        }
        let away = Placement::at([9.0; 3]).rotation([0.0, 0.0, 0.6, 0.8]);
        world.teleport(anchor, away, Teleport::Reset).unwrap();
        check(&world, away.to_rotation());
    }
}

#[test]
fn a_flat_ropes_normal_is_always_to_its_left() {
    let (world, rope) = afloat(&Rope::through([[0.0, 0.0], [-1.0, 0.0], [0.0, 0.0], [0.0, 1.0]]));
    let rope = world.rope(rope).unwrap();
    for frame in rope.frames(4).chain(rope.bones()) {
        assert_near(frame.normal, [-frame.angle().sin(), frame.angle().cos()], 1e-6);
    }
}

#[test]
fn a_cut_neither_turns_nor_slides_the_texture_of_either_piece() {
    let (mut world, rope) = afloat(&helix(0.5, 30).pins([]));
    world.step(DT).unwrap();
    let whole: Vec<_> = world.rope(rope).unwrap().bones().collect();
    let piece = world.cut(rope, 20).unwrap();
    let [head, tail] = [rope, piece].map(|id| world.rope(id).unwrap().bones());
    for (after, before) in head.chain(tail.skip(1)).zip(&whole) {
        assert_near(after.normal, before.normal, 1e-3);
        assert_near([after.distance], [before.distance], 1e-4);
    }
}

#[test]
fn the_texture_travels_with_a_rope_that_is_wound_in() {
    let mut world = World::new([0.0, -9.81]).unwrap();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [0.0, -6.0]).weight(-1, 5.0)).unwrap();
    world.reel(world.rope(rope).unwrap().particle(0).unwrap(), 2.0, 2.0).unwrap();
    for _ in 0..200 {
        world.step(DT).unwrap();
        assert_near([world.rope(rope).unwrap().frames(1).last().unwrap().distance], [6.0], 1e-3);
    }
    assert_near([world.rope(rope).unwrap().frames(1).next().unwrap().distance], [4.0], 1e-2);
}
