use crate::*;
use bolas::Rope;

#[test]
fn a_heavy_load_neither_stretches_the_rope_nor_changes_its_period() {
    let mut world = world();
    let start = [5.0 * 0.05_f32.sin(), -5.0 * 0.05_f32.cos()];
    let rope =
        world.add_rope(&Rope::new([0.0, 0.0], start).segments(20).weight(-1, 100.0)).unwrap();
    let mut swing = Vec::new();
    for step in 0..900 {
        run(&mut world, 1);
        swing.push(tip(&world, rope)[0]);
        assert!(stretch(&world, rope) < 1e-3);
        if step > 3 {
            assert_close(
                world.particle(end(&world, rope, 0)).unwrap().pin_force()[1],
                -990.8,
                0.01,
            );
        }
    }
    assert_close(period(&swing, DT), 4.49, 0.01);
}

fn span() -> Rope<2> {
    Rope::new([0.0, 0.0], [10.0, 0.0]).length(12.0).mass(12.0).segments(60).pins([0, -1])
}

#[test]
fn a_slack_rope_starts_as_a_catenary_and_stays_there() {
    let mut world = world();
    let rope = world.add_rope(&span().sleeps(false)).unwrap();
    let start = positions(&world, rope);
    run(&mut world, 120);
    assert!(apart(&start, &positions(&world, rope)) < 1e-4);
    assert_close(-start[30][1], 2.9234, 0.01);
    let [level, down] = world.particle(end(&world, rope, 0)).unwrap().pin_force();
    assert_close(level, 46.06, 0.01);
    assert_close(down, -6.0 * G, 0.001);
    assert_close(world.rope(rope).unwrap().tensions().nth(30).unwrap(), 46.06, 0.01);
}

#[test]
fn any_slack_rope_starts_at_rest_whatever_its_pins_weights_and_up_axis() {
    let mut dice = Dice(1);
    for case in 0..150 {
        let mut point = |size: f32| [0; 3].map(|_| dice.between(-size, size));
        let (gravity, from, to) = (point(8.0), point(5.0), point(5.0));
        let length = distance(from, to) * dice.between(1.0, 2.0);
        let segments = 8 + dice.below(80);
        let rope = Rope::new(from, to).length(length).segments(segments).pins([0, -1]);
        let rope =
            rope.weight(dice.below(segments) as i32, dice.between(0.0, 100.0) * (case % 2) as f32);
        let mut world = World::new(gravity).unwrap();
        let rope =
            world.add_rope(&rope.compliance(if case % 3 == 0 { 1e-3 } else { 0.0 })).unwrap();
        let start = positions(&world, rope);
        run(&mut world, 30);
        let moved = apart(&start, &positions(&world, rope));
        assert!(moved < 1e-3 * length, "case {case} moved {moved}");
    }
}

#[test]
fn a_slack_rope_between_pins_in_line_with_gravity_has_its_length() {
    for to in [[0.0, 0.0], [0.0, -1.0], [0.0, 2.03], [0.01, 0.0]] {
        for segments in [2, 3, 20, 21] {
            let mut world = world();
            let rope = Rope::new([0.0, 0.0], to).length(4.0).segments(segments).pins([0, -1]);
            let rope = world.add_rope(&rope).unwrap();
            assert!(stretch(&world, rope) < 1e-4, "{to:?} in {segments}");
            run(&mut world, 30);
            assert!(stretch(&world, rope) < 1e-3, "{to:?} in {segments}");
        }
    }
}

#[test]
fn an_over_pulled_rope_is_straight_even_and_still_and_says_so() {
    for gap in [5.0, 5.01, 7.5] {
        for dragged in [false, true] {
            let mut world = world();
            let start = if dragged { 4.0 } else { gap };
            let rope = Rope::new([0.0, 0.0], [start, 0.0]).length(5.0).pins([0, -1]).sleeps(false);
            let rope = world.add_rope(&rope).unwrap();
            for step in 1..=30 {
                world
                    .move_pin(
                        end(&world, rope, -1),
                        [start + (gap - start) * step as f32 / 30.0, 0.0],
                    )
                    .unwrap();
                run(&mut world, 1);
            }
            run(&mut world, 120);
            let even: Vec<_> = (0..=20).map(|index| [gap * index as f32 / 20.0, 0.0]).collect();
            let (off, speed) = (apart(&even, &positions(&world, rope)), top_speed(&world, rope));
            assert!(off < 0.01 && speed < 1e-3, "{gap}, {dragged}: {off} off at {speed}");
            assert!((world.rope(rope).unwrap().over_pull() - (gap - 5.0)).abs() < 1e-4);
        }
    }
}

#[test]
fn a_long_frame_drops_time_and_says_so() {
    let mut world = world();
    let rope = world.add_rope(&span()).unwrap();
    let start = positions(&world, rope);
    let long = world.advance(5.0).unwrap();
    assert_eq!(long.steps, 8);
    assert!((long.dropped - (5.0 - 8.0 * DT)).abs() < 1e-9);
    let empty = world.advance(0.0).unwrap();
    assert_eq!((empty.steps, empty.dropped), (0, 0.0));
    assert!(apart(&start, &world.rope(rope).unwrap().drawn_positions().collect::<Vec<_>>()) < 1e-3);
}

#[test]
fn compliance_is_hookes_law_at_any_segment_count_and_step() {
    for (segments, dt) in [(1, DT), (10, 1.0 / 30.0), (80, 1.0 / 240.0)] {
        let mut world = world();
        let cord =
            Rope::new([0.0, 0.0], [0.0, -2.0]).mass(0.01).segments(segments).compliance(0.01);
        let cord = world.add_rope(&cord.weight(-1, 10.0).damping(0.0)).unwrap();
        let bounce: Vec<f32> = (0..(8.0 / dt) as usize)
            .map(|_| {
                world.step(dt).unwrap();
                tip(&world, cord)[1] + 2.0 + 0.981
            })
            .collect();
        assert_close(period(&bounce, dt), std::f32::consts::TAU * 0.1_f32.sqrt(), 0.01);
        assert_close(bounce.iter().copied().fold(0.0, f32::min), -0.981, 0.02);
        assert_eq!(world.rope(cord).unwrap().over_pull(), 0.0);
    }
}

#[test]
fn bad_definitions_name_their_field() {
    let rope = || Rope::new([0.0, 0.0], [1.0, 0.0]);
    let cases = [
        (Rope::new([f32::NAN, 0.0], [1.0, 0.0]), "from"),
        (Rope::new([1.0, 0.0], [1.0, 0.0]), "to"),
        (Rope::through([[0.0, 0.0]]), "points"),
        (Rope::through([[0.0, 0.0], [0.0, 0.0]]), "points"),
        (rope().length(-1.0), "length"),
        (rope().segments(0), "segments"),
        (rope().segments(usize::MAX), "segments"),
        (rope().mass(0.0), "mass"),
        (rope().pins([21]), "pins"),
        (rope().pins([-22]), "pins"),
        (rope().weight(3, -1.0), "weights"),
        (rope().radius(f32::INFINITY), "radius"),
        (rope().damping(-0.1), "damping"),
        (rope().drag(f32::NAN), "drag"),
        (rope().internal_damping(-1.0), "internal_damping"),
        (rope().compliance(-1.0), "compliance"),
        (rope().bend(-1.0), "bend"),
        (rope().pose(f32::NAN), "pose"),
        (rope().friction(-1.0), "friction"),
        (rope().layers([64]), "layers"),
        (rope().break_force(0.0), "break_force"),
        (rope().anchor(bolas::AnchorId::from_bits(7)), "anchor"),
    ];
    let mut world = world();
    for (rope, field) in cases {
        assert_eq!(world.add_rope(&rope).unwrap_err().field(), field);
    }
    assert_eq!(world.ropes().count(), 0);
    assert_eq!(world.step(0.0).unwrap_err().field(), "dt");
    assert_eq!(world.advance(f64::NAN).unwrap_err().field(), "elapsed");
}
