//! Winches and spools.

use super::*;
use bolas::{Body, Rope};

/// A rope that hangs straight down with a load, with its winch's particle and its load's.
fn hoist(length: f32, segments: usize, load: f32) -> (World<2>, RopeId, [ParticleId; 2]) {
    let mut world = flat();
    let rope = Rope::new([0.0, 0.0], [0.0, -length]).segments(segments).weight(-1, load);
    let rope = world.add_rope(&rope.damping(0.0)).unwrap();
    let ends = [0, -1].map(|end| particle(&world, rope, end));
    (world, rope, ends)
}

#[test]
fn a_steady_winch_feels_the_weight() {
    for (load, segments, from, to, speed) in [
        (1000.0, 40, 20.0, 2.0, 1.0),
        (80.0, 20, 20.0, 2.0, 4.0),
        (80.0, 7, 15.0, 1.0, 3.0),
        (200.0, 10, 5.0, 30.0, 2.0),
        (200.0, 130, 5.0, 30.0, 3.0),
    ] {
        let (mut world, rope, [drum, hook]) = hoist(from, segments, load);
        world.reel(drum, to, speed).unwrap();
        run(&mut world, 40);
        for _ in 0..140 {
            run(&mut world, 1);
            let mass = load + world.rope(rope).unwrap().rest_length() / from;
            assert_close(pin_force(&world, drum), mass * G, 0.1);
            assert_close(velocity(&world, hook)[1].abs(), speed, 0.02);
        }
    }
}

#[test]
fn paying_out_never_pushes() {
    for speed in [6.0, 20.0, 200.0] {
        let (mut world, _, [drum, hook]) = hoist(3.0, 12, 80.0);
        world.reel(drum, 30.0, speed).unwrap();
        run(&mut world, 30);
        assert_close(velocity(&world, hook)[1], -G / 2.0, 0.03);
    }
}

#[test]
fn a_long_line_has_few_particles_and_gets_its_detail_back() {
    for (from, to) in [(0.5, 40.0), (0.2, 25.0), (3.0, 90.0)] {
        let (mut world, rope, [drum, _]) = hoist(from, 20, 80.0);
        world.reel(drum, to, 10.0).unwrap();
        for _ in 0..660 {
            run(&mut world, 1);
            assert!(world.rope(rope).unwrap().particles().len() <= 129);
        }
        assert_close(world.rope(rope).unwrap().length(), to, 0.001);
        world.reel(drum, from, 3.0).unwrap();
        run(&mut world, 20 * to as usize + 90);
        assert_close(world.rope(rope).unwrap().length(), from, 0.001);
        assert!(world.rope(rope).unwrap().particles().len() >= 8);
    }
}

#[test]
fn a_blocked_winch_stalls_and_says_so_once() {
    for (slack, speed) in [(0.01, 0.5), (0.5, 1.5), (1.5, 6.0)] {
        let mut world = flat();
        let rope = Rope::new([0.0, 0.0], [8.0, 0.0]).length(8.0 + slack).pins([0, -1]);
        let rope = world.add_rope(&rope).unwrap();
        world.reel(particle(&world, rope, 0), 6.0, speed).unwrap();
        let mut events = 0;
        for _ in 0..240 {
            run(&mut world, 1);
            events += stalls(&world);
            assert!(stretch(&world, rope) < 0.005);
        }
        assert_eq!(events, 1);
        assert_close(world.rope(rope).unwrap().rest_length(), 8.0, 0.002);
    }
}

#[test]
fn a_winch_with_a_force_limit_lifts_only_what_it_can_and_drops_nothing() {
    for load in [5.0, 300.0] {
        for share in [0.8, 1.2] {
            let (mut world, rope, [drum, hook]) = hoist(10.0, 20, load);
            world.set_winch_force(rope, share * (load + 1.0) * G).unwrap();
            world.reel(drum, 1.0, 20.0).unwrap();
            run(&mut world, 60);
            let rise = (share - 1.0).max(0.0) * G / 2.0;
            assert!((position(&world, hook)[1] + 10.0 - rise).abs() <= 0.1 * rise + 1e-3);
        }
    }
}

#[test]
fn a_winch_stalls_on_a_body_that_its_engine_holds_back() {
    for (mass, speed) in [(70.0, 3.0), (5.0, 1.0), (900.0, 0.5)] {
        let mut world = flat();
        let rope = world.add_rope(&Rope::new([0.0, 8.0], [0.0, 0.0])).unwrap();
        let [drum, hook] = [0, -1].map(|end| particle(&world, rope, end));
        let state = |height: f32, rise: f32| Body::new([0.0, height], mass).velocity([0.0, rise]);
        let body = world.add_body(&state(0.0, 0.0)).unwrap();
        world.tie(hook, body).unwrap();
        world.reel(drum, 1.0, speed).unwrap();
        // The engine's body rises until it is stuck in a gap.
        let (mut height, mut rise, mut events, dt) = (0.0, 0.0, 0, DT as f32);
        for _ in 0..300 {
            world.sync_body(body, &state(height, rise)).unwrap();
            run(&mut world, 1);
            let impulse = world.body(body).unwrap().impulse().linear[1];
            rise = (rise + impulse / mass - G * dt).min((1.0 - height) / dt);
            (height, events) = (height + rise * dt, events + stalls(&world));
            // The default limit, and the force that stops it in a step. Sub-steps can double both.
            let jolt = 2.0 * (mass + 1.0) * (10.0 * (G + speed / 0.4) + speed / dt);
            assert!(pin_force(&world, drum) < jolt, "{} of {jolt}", pin_force(&world, drum));
            assert!(distance(position(&world, hook), [0.0, height]) < 0.1);
        }
        assert_eq!(events, 1);
    }
}

#[test]
fn a_lure_from_a_free_spool_flies_nearly_as_far_as_alone() {
    for (launch, lure) in [([16.0, 12.0], 0.02), ([10.0, 6.0], 0.01), ([22.0, 15.0], 0.05)] {
        let mut world = flat();
        let line = Rope::new([0.0, 2.6], [1.6, 3.8]).mass(1e-4).weight(-1, lure).damping(0.0);
        let line = world.add_rope(&line).unwrap();
        let [reel, hook] = [0, -1].map(|end| particle(&world, line, end));
        world.set_velocity(hook, launch).unwrap();
        world.spool(reel, 200.0, 0.0).unwrap();
        let range = launch[0] * (launch[1] + (launch[1] * launch[1] + 2.0 * G * 3.8).sqrt()) / G;
        while position(&world, hook)[1] > 0.0 {
            run(&mut world, 1);
        }
        let share = (position(&world, hook)[0] - 1.6) / range;
        assert!((0.9..1.02).contains(&share), "{share} of {range}");
    }
}

#[test]
fn a_spool_slips_at_its_drag_and_stops_at_its_length() {
    for share in [0.0, 0.5, 0.9, 1.2] {
        let (mut world, rope, [drum, hook]) = hoist(2.0, 20, 500.0);
        world.spool(drum, 4.0, share * 501.0 * G).unwrap();
        run(&mut world, 30);
        let fall = (1.0 - share).max(0.0) * G / 2.0;
        assert!((velocity(&world, hook)[1] + fall).abs() <= 0.03 * fall + 1e-3);
        run(&mut world, 300);
        let length = if share < 1.0 { 4.0 } else { 2.0 };
        assert_close(world.rope(rope).unwrap().rest_length(), length, 1e-3);
        assert!(share < 1.0 || world.rope(rope).unwrap().is_asleep());
    }
}

#[test]
fn a_length_that_is_set_each_frame_is_followed_smoothly_at_any_frame_rate() {
    for rate in [24.0, 60.0, 144.0] {
        let (mut world, rope, [drum, _]) = hoist(4.0, 20, 50.0);
        let length = |time: f32| 3.0 + time.cos();
        for frame in 1..=(6.0 * rate) as usize {
            let time = frame as f32 / rate;
            world.set_length(drum, length(time)).unwrap();
            world.advance(1.0 / f64::from(rate)).unwrap();
            // The last step ended up to one step before the frame did.
            assert!((world.rope(rope).unwrap().length() - length(time)).abs() < 0.02);
            // A frame's whole change of speed comes in one step, and a jerk can read 1.6 times too high.
            let jerk = 1.6 * (60.0 / rate).ceil() / G + 0.03;
            assert!(
                time < 0.2 || (pin_force(&world, drum) / (51.0 * G) - 1.0).abs() < jerk,
                "{rate} {time} {}",
                pin_force(&world, drum)
            );
        }
    }
}

#[test]
fn bad_winch_settings_name_their_field() {
    let (mut world, rope, [drum, _]) = hoist(4.0, 20, 1.0);
    assert_eq!(world.spool(drum, 5.0, -1.0).unwrap_err().field(), "drag");
    assert_eq!(world.set_length(drum, f32::NAN).unwrap_err().field(), "length");
    assert_eq!(world.set_length(particle(&world, rope, 3), 1.0).unwrap_err().field(), "end");
    assert_eq!(world.set_winch_force(rope, 0.0).unwrap_err().field(), "max_force");
}
