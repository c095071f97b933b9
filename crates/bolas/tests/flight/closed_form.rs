//! The closed form against arithmetic done by other means.

use crate::{assert_near, distance, engine, seeded};
use bolas::{DampingLaw, Engine, Shot, StepOrder, engines};
use proptest::prelude::*;

fn lob(name: &str) -> (Engine<2>, Shot<f64, 2>) {
    (engine(name).gravity([0.0, -10.0]), Shot::new([0.0, 0.0], [10.0, 10.0]))
}

#[test]
fn stepped_engines_fall_below_the_textbook_parabola() {
    for (name, y) in [("box2d-2.4", -0.166667), ("box2d-3.1", -0.041667), ("ideal", 0.0)] {
        let (engine, shot) = lob(name);
        assert_near(shot.flight(&engine).unwrap().position(120), [20.0, y], 1e-6);
    }
}

#[test]
fn godots_default_damping_is_not_forgotten() {
    let (engine, shot) = lob("godot");
    let flight = shot.flight(&engine.gravity([0.0, -9.8])).unwrap();
    assert_near(flight.position(120), [18.11035, -0.40822], 5e-5);
}

#[test]
fn the_same_damping_moves_differently_in_each_engine() {
    for (name, expected) in [
        ("godot", [4.20114, 1.30171]),
        ("jolt", [4.20114, 1.39835]),
        ("box2d-3.1", [4.31769, 1.45286]),
        ("rapier", [4.44426, 1.56222]),
    ] {
        let (engine, shot) = lob(name);
        let end = |engine| shot.damping(2.0).flight(&engine).unwrap().position(60);
        assert_near(end(engine), expected, 5e-5);
        assert_near(end(engine.single_precision(false)), expected, 1e-5);
    }
}

#[test]
fn matter_flies_in_pixels_with_y_down_and_air_friction() {
    let flight = Shot::new([0.0, 0.0], [600.0, -600.0]).flight(&engine("matter")).unwrap();
    assert_near(flight.position(60), [448.315, -26.967], 1e-3);
}

#[test]
fn old_box2d_subtracts_its_damping_where_the_new_divides() {
    let (engine, shot) = lob("box2d-2.2");
    let velocity = |damping| shot.damping(damping).flight(&engine).unwrap().velocity(1);
    assert_near(velocity(6.0), [9.0, 0.9 * (10.0 - 1.0 / 6.0)], 1e-6);
    assert_near(velocity(100.0), [0.0, 0.0], 1e-300);
}

#[test]
fn the_ideal_engine_solves_damped_motion_between_steps_too() {
    let (engine, shot) = lob("ideal");
    let flight = shot.damping(0.7).flight(&engine).unwrap();
    for time in [0.004, 0.3217, 9.99] {
        let reach = (1.0 - f64::exp(-0.7 * time)) / 0.7;
        let expected = [10.0 * reach, 10.0 * reach - 10.0 * (time - reach) / 0.7];
        assert_near(flight.at_time(time).unwrap().position, expected, 1e-11);
    }
}

#[test]
fn an_engine_described_by_rule_or_coefficients_matches_its_named_twin() {
    let (named, shot) = lob("rapier");
    let expected = shot.damping(0.4).flight(&named).unwrap().position(200);
    let by_rule = Engine::from_rule(StepOrder::AccelerateMoveDamp, DampingLaw::Reciprocal)
        .substeps(4)
        .single_precision(true)
        .gravity([0.0, -10.0]);
    assert_eq!(shot.damping(0.4).flight(&by_rule).unwrap().position(200), expected);
    let by_numbers = Engine::from_coefficients(1.0 / 60.0, named.coefficients(Some(0.4)).unwrap());
    assert_eq!(shot.flight(&by_numbers.gravity([0.0, -10.0])).unwrap().position(200), expected);
}

#[test]
fn pixels_fly_like_metres_once_the_unit_is_given() {
    let metres = Shot::new([0.0, 0.0], [100.0, 90.0]).flight(&lob("box2d-2.4").0).unwrap();
    let in_pixels = engine("box2d-2.4").gravity([0.0, 320.0]).length_unit(32.0);
    let pixels = Shot::new([0.0, 0.0], [3200.0, -2880.0]).flight(&in_pixels).unwrap();
    let [x, y] = metres.position(90);
    assert!(x < 140.0, "the cap must act");
    assert_near(pixels.position(90), [32.0 * x, -32.0 * y], 1e-8);
}

#[test]
fn a_step_in_the_far_future_is_finite_and_returns_at_once() {
    for info in engines() {
        let (engine, shot) = lob(info.name());
        for shot in [shot, shot.drag(0.02), shot.drag(1e9)] {
            let end = shot.flight(&engine).unwrap().position(usize::MAX);
            assert!(end.iter().all(|value| value.is_finite()), "{}: {end:?}", info.name());
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn undamped_box2d_follows_its_known_formula(v in [-50.0..50.0, -50.0..50.0], n in 0..300_usize) {
        let flight = Shot::new([1.0, 2.0], v).flight(&lob("box2d-2.4").0).unwrap();
        let (steps, dt) = (n as f64, 1.0 / 60.0);
        let fall = (steps * steps + steps) / 2.0 * dt * dt * 10.0;
        let expected = [1.0 + steps * dt * v[0], 2.0 + steps * dt * v[1] - fall];
        assert_near(flight.position(n), expected, 1e-12);
    }

    #[test]
    fn jumping_to_a_step_equals_stepping_there(
        info in prop::sample::select(engines().iter().collect::<Vec<_>>()),
        velocity in [-40.0..40.0, -40.0..40.0, -40.0..40.0],
        gravity in [-9.0..9.0, -9.0..9.0, -9.0..9.0],
        exponent in -14.0..0.0_f64,
        substeps in 1..7_usize,
        cap in prop::option::of(5.0..80.0),
        step in 0..900_usize,
    ) {
        let engine = engine(info.name()).gravity(gravity).substeps(substeps);
        let engine = cap.map_or(engine, |cap: f64| engine.max_speed(cap));
        let shot = Shot::new([0.0; 3], velocity).damping(10_f64.powf(exponent));
        let flight = shot.flight(&engine).unwrap();
        let stepped = flight.dots_by_step(1).nth(step).unwrap();
        assert_near(flight.position(step), stepped, 1e-11 * (1.0 + distance(stepped, [0.0; 3])));
    }
}
