//! No target that a shot can reach is called unreachable, and one that it cannot costs little.

use crate::dice::Dice;
use crate::{distance, engine, flown, origin};
use bolas::{Engine, Fields, Prediction, Predictor, Shot, Unreachable};

/// `BOLAS_AIMS=5000` tries many more.
fn cases(usual: usize) -> usize {
    std::env::var("BOLAS_AIMS").map_or(usual, |count| count.parse().unwrap())
}

fn between(dice: &mut Dice, low: f32, high: f32) -> f64 {
    dice.between(low, high).into()
}

fn vector<const D: usize>(dice: &mut Dice, size: f64) -> [f64; D] {
    std::array::from_fn(|_| size * between(dice, -1.0, 1.0))
}

/// Flies a shot for a time, and aims at where it is in each of some ways. Returns those that fail.
fn lost<const D: usize>(
    (engine, fields): (&Engine<D>, &Fields<D>),
    shot: Shot<f64, D>,
    (velocity, time): ([f64; D], f64),
    kinds: &[&'static str],
) -> Vec<String> {
    let (mut path, steps) = (Prediction::new(), (time / engine.current_dt()) as usize + 2);
    let predictor = Predictor::new(engine).fields(fields).steps(steps);
    predictor.predict_into(&shot.velocity(velocity), &mut path).unwrap();
    let (to, speed) = (path.at_time(time).unwrap().position, distance(velocity, [0.0; D]));
    let aim = shot.aim_at(to).fields(fields);
    let is_lost = |kind: &&&str| {
        let aim = match **kind {
            "speed" => aim.speed(speed),
            "angle" => aim.angle((velocity[1] / speed).asin()),
            "time" => aim.time(time),
            _ => aim.least_speed().speed_limits(0.0, 1.001 * speed),
        };
        let answer = aim.solve(engine).unwrap();
        for solution in answer.solutions() {
            let miss = distance(flown(engine, fields, &shot, solution), to);
            assert!(miss < 1e-5 * (1.0 + speed * solution.time), "{solution:?}");
        }
        !answer.is_reachable()
    };
    let describe = |kind| {
        let (name, gravity) = (engine.info().name(), engine.current_gravity());
        format!("{kind} {name} g {gravity:?} v {velocity:?} for {time} to {to:?} {shot:?}\n")
    };
    kinds.iter().filter(is_lost).map(describe).collect()
}

fn lost_in_the_air<const D: usize>(dice: &mut Dice) -> Vec<String> {
    let name = ["ideal", "rapier", "box2d-3.1", "godot"][dice.below(4)];
    let fall = [0.0, -2.0, -10.0, -10.0][dice.below(4)];
    let engine = Engine::named(name).unwrap().gravity(std::array::from_fn(|k| [0.0, fall, 0.0][k]));
    let size = between(dice, 1.0, 5.0).exp();
    let shot = Shot::at([0.0; D]).drag(between(dice, -4.0, 1.5).exp() / size);
    let shot = shot.damping(between(dice, -0.5, 0.5).max(0.0));
    let blow = size * between(dice, -0.3, 0.3).max(0.0);
    let fields = Fields::new().wind(vector::<D>(dice, blow));
    let launch = (vector(dice, size), between(dice, -2.0, 2.5).exp());
    lost((&engine, &fields), shot, launch, &["speed"])
}

#[test]
fn every_point_of_a_flight_through_drag_and_wind_is_in_range() {
    let dice = &mut Dice(1);
    let both = |_| [lost_in_the_air::<2>(dice), lost_in_the_air::<3>(dice)].concat();
    let lost: Vec<String> = (0..cases(200)).flat_map(both).collect();
    assert!(lost.is_empty(), "{} lost:\n{}", lost.len(), lost.concat());
}

#[test]
fn every_point_of_a_flight_under_arcades_drag_is_in_range() {
    let dice = &mut Dice(2);
    let one = |_| {
        // In pixels, from above or from the side. The drag may stop either axis, or outweigh gravity.
        let engine = engine("phaser-arcade").gravity([0.0, [0.0, -300.0, -900.0][dice.below(3)]]);
        let shot = origin().deceleration(between(dice, 3.0, 6.5).exp());
        let launch = (vector(dice, 700.0), between(dice, 0.1, 4.0));
        lost((&engine, &Fields::new()), shot, launch, &["speed", "angle", "time", "least"])
    };
    let lost: Vec<String> = (0..cases(60)).flat_map(one).collect();
    assert!(lost.is_empty(), "{} lost:\n{}", lost.len(), lost.concat());
}

#[test]
fn a_speed_limit_just_above_the_least_speed_does_not_hide_it() {
    let arcade = engine("phaser-arcade").gravity([0.0, -300.0]);
    let launch = ([291.2, 26.6], 3.67);
    let lost = lost((&arcade, &Fields::new()), origin().deceleration(55.9), launch, &["least"]);
    assert!(lost.is_empty(), "{lost:?}");
}

#[test]
fn the_edge_of_range_through_drag_is_sharp_and_needs_no_search() {
    for name in ["box2d-3.1", "ideal"] {
        let (engine, shell) = (engine(name), origin().drag(0.01));
        let aim = |x| shell.aim_at([x, 0.0]).speed(20.0);
        let range = aim(1.0).longest_range(&engine).unwrap().unwrap().position[0];
        let solve = |share: f64| aim(share * range).solve(&engine).unwrap();
        let inside = solve(0.98);
        assert_eq!([inside.solutions().len(), solve(0.9999).solutions().len()], [2, 2], "{name}");
        for beyond in [1.0001, 1.02, 1.3, 5.0].map(solve) {
            assert_eq!(beyond.reason(), Some(Unreachable::OutOfRange));
            let (spent, usual) = (beyond.steps_flown(), inside.steps_flown());
            assert!(spent <= 3 * usual, "{name}: {spent} steps against {usual}");
        }
    }
}

#[test]
fn a_bullet_has_its_high_arc_only_if_that_comes_down_in_time() {
    let (ideal, bullet) = (engine("ideal"), origin().drag(0.001));
    let solve = |speed, seconds| {
        bullet.aim_at([300.0, 0.0]).speed(speed).max_time(seconds).solve(&ideal).unwrap()
    };
    // Straight up and down, at a terminal speed of 100, takes 10 (atan(v / 100) + asinh(v / 100)) s.
    for (speed, seconds, arcs) in
        [(300.0, 31.0, 2), (300.0, 25.0, 1), (900.0, 30.0, 1), (900.0, 44.0, 2)]
    {
        let answer = solve(speed, seconds);
        assert_eq!(answer.solutions().len(), arcs, "{speed} {seconds}");
        // A search would fly 72 launches for all of that time.
        assert!((answer.steps_flown() as f64) < 10.0 * 60.0 * seconds, "{answer:?}");
    }
}
