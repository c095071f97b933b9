//! Aims whose answers are known from arithmetic.

use crate::{assert_near, distance, engine, flown, origin};
use bolas::{Answer, Engine, Fields, Planet, Shot, Unreachable};

#[test]
fn a_timed_shot_allows_for_godots_default_damping() {
    let godot = engine("godot").gravity([0.0, -9.8]);
    let answer = origin().aim_at([20.0, 0.0]).time(2.0).solve(&godot).unwrap();
    assert_near(answer.solutions()[0].velocity, [11.04341, 10.22541], 3e-5);
    assert!(answer.is_complete());
}

#[test]
fn a_jump_reaches_its_height_with_no_fudge_factor() {
    for to in [[6.0, 0.0], [0.0, 0.0], [3.0, 5.0], [0.0, 5.0]] {
        let answer = origin().aim_at(to).apex(5.0).solve(&engine("box2d-2.4")).unwrap();
        let [jump] = answer.solutions() else { panic!("{answer:?}") };
        assert_near([jump.velocity[1]], [10.08333], 1e-5);
        assert_near(flown(&engine("box2d-2.4"), &Fields::new(), &origin(), jump), to, 1e-6);
    }
    let above = origin().aim_at([3.0, 6.0]).apex(5.0).solve(&engine("box2d-2.4")).unwrap();
    assert_near([above.closest().unwrap().miss], [1.0], 0.01);
}

#[test]
fn out_of_range_gives_the_closest_shot_and_the_edge_gives_one() {
    let aim = |x| origin().aim_at([x, 0.0]).speed(10.0).solve(&engine("ideal")).unwrap();
    let beyond = aim(11.0);
    assert_eq!((beyond.is_reachable(), beyond.reason()), (false, Some(Unreachable::OutOfRange)));
    // Every point that can be reached is under y = 5 - x²/20.
    let envelope = (0..200_000).map(|k| f64::from(k) * 1e-4).map(|x| [x, 5.0 - x * x / 20.0]);
    let least = envelope.map(|point| distance(point, [11.0, 0.0])).fold(f64::MAX, f64::min);
    assert_near([beyond.closest().unwrap().miss], [least], 1e-5);

    let edge = aim(10.0);
    let [only] = edge.solutions() else { panic!("{edge:?}") };
    assert_near([only.elevation().to_degrees()], [45.0], 1e-4);
    assert_eq!((aim(10.0001).solutions().len(), aim(9.9999).solutions().len()), (0, 2));
}

#[test]
fn a_target_straight_above_is_hit_on_the_way_up_and_down() {
    let answer = origin().aim_at([0.0, 10.0]).speed(20.0).solve(&engine("ideal")).unwrap();
    let [up, down] = answer.solutions() else { panic!("{answer:?}") };
    assert_near([up.time, down.time], [0.585786, 3.414214], 1e-6);
    assert_eq!([up.velocity, down.velocity], [[0.0, 20.0]; 2]);
}

#[test]
fn drag_invents_no_angles_past_the_longest_range() {
    let (box2d, shell) = (engine("box2d-2.4"), origin().drag(0.02));
    let answer = shell.aim_at([40.0, 0.0]).speed(40.0).solve(&box2d).unwrap();
    let [low, high] = answer.solutions() else { panic!("{answer:?}") };
    assert_near([low, high].map(|arc| arc.elevation().to_degrees()), [14.3626, 63.4633], 1e-4);

    let far = shell.aim_at([60.0, 0.0]).speed(40.0);
    let answer = far.solve(&box2d).unwrap();
    assert_eq!(answer.reason(), Some(Unreachable::OutOfRange));
    assert!((3.0..5.55).contains(&answer.closest().unwrap().miss));
    assert_near(far.longest_range(&box2d).unwrap().unwrap().position, [54.4585, 0.0], 1e-4);
    let count = |x| shell.aim_at([x, 0.0]).speed(40.0).solve(&box2d).unwrap().solutions().len();
    assert_eq!([count(54.44), count(54.47)], [2, 0]);
}

#[test]
fn an_approaching_target_is_led_on_both_arcs() {
    let aim = origin().aim_at([30.0, 0.0]).speed(20.0);
    let path = |time| [30.0 - 5.0 * time, 0.0];
    for aim in [aim.target_velocity([-5.0, 0.0]), aim.target_path(&path)] {
        let answer = aim.solve(&engine("ideal")).unwrap();
        let [low, high] = answer.solutions() else { panic!("{answer:?}") };
        assert_near([low.time, high.time], [1.250094, 3.967037], 1e-6);
        assert_near(low.velocity, [18.99820, 6.25047], 1e-5);
        assert_near(high.velocity, [2.56232, 19.83518], 1e-5);
    }
}

#[test]
fn the_longest_range_from_a_height_is_not_at_45_degrees() {
    let aim = Shot::at([0.0, 20.0]).aim_at([-1.0, 0.0]).speed(20.0);
    let longest = aim.longest_range(&engine("ideal")).unwrap().unwrap();
    assert_near(longest.position, [-40.0 * 2.0_f64.sqrt(), 0.0], 1e-6);
    let too_high = origin().aim_at([1.0, 21.0]).speed(20.0).longest_range(&engine("ideal"));
    assert_eq!(too_high, Ok(None));
}

#[test]
fn the_least_speed_is_the_textbooks() {
    let answer = origin().aim_at([30.0, 40.0]).least_speed().solve(&engine("ideal")).unwrap();
    assert_near([answer.solutions()[0].speed()], [(10.0_f64 * (40.0 + 50.0)).sqrt()], 1e-9);
}

#[test]
fn a_target_that_dives_past_can_be_hit_four_ways() {
    let aim = origin().aim_at([1.0, 30.0]).target_velocity([0.0, -60.0]).speed(25.0);
    let answer = aim.solve(&engine("ideal")).unwrap();
    let gap = |t: f64| (30.0 - 60.0 * t + 5.0 * t * t).hypot(1.0) - 25.0 * t;
    let times = (0..30_000).map(|k| f64::from(k) * 1e-3);
    let roots: Vec<f64> = times.filter(|&t| gap(t) * gap(t + 1e-3) < 0.0).collect();
    assert_eq!([roots.len(), answer.solutions().len()], [4, 4]);
    for (root, solution) in roots.iter().zip(answer.solutions()) {
        assert_near([solution.time], [*root], 1e-3);
    }
}

#[test]
fn a_falling_target_is_hit_by_aiming_straight_at_it() {
    let aim = origin().aim_at([30.0, 40.0]).target_acceleration([0.0, -10.0]).speed(25.0);
    let answer = aim.solve(&engine("ideal")).unwrap();
    assert_near(answer.solutions()[0].velocity, [15.0, 20.0], 1e-9);
}

#[test]
fn limits_drop_arcs_and_say_so_when_none_is_left() {
    let aim = origin().aim_at([20.0, 0.0]).speed(20.0);
    let mortar = aim.elevation_limits(0.8, 1.5).solve(&engine("ideal")).unwrap();
    let [high] = mortar.solutions() else { panic!("{mortar:?}") };
    assert_near([high.elevation().to_degrees()], [75.0], 1e-7);

    let stiff = aim.elevation_limits(0.3, 1.0).solve(&engine("ideal")).unwrap();
    assert_eq!(stiff.reason(), Some(Unreachable::OutsideLimits));
    assert_near([stiff.closest().unwrap().elevation()], [0.3], 1e-12);

    let weak = aim.least_speed().speed_limits(0.0, 14.0).solve(&engine("ideal")).unwrap();
    assert_eq!(weak.reason(), Some(Unreachable::OutsideLimits));
    let flat = aim.least_speed().elevation_limits(0.0, 15_f64.to_radians());
    assert_near([flat.solve(&engine("ideal")).unwrap().solutions()[0].speed()], [20.0], 0.01);
}

#[test]
fn the_muzzle_sits_on_the_turned_barrel() {
    let rapier = Engine::named("rapier").unwrap();
    let shell = Shot::at([1.0, 2.0, 3.0]);
    let aim = shell.aim_at([1.0, 0.0, -30.0]).muzzle_offset([3.0, 0.0, 0.5]).angle(0.0);
    let level = aim.solve(&rapier).unwrap().solutions()[0];
    let [x, _, z] = level.direction;
    assert_near(level.from, [1.0 + 3.0 * x - 0.5 * z, 2.0, 3.0 + 3.0 * z + 0.5 * x], 1e-12);
    assert_near(flown(&rapier, &Fields::new(), &shell, &level), [1.0, 0.0, -30.0], 1e-6);
}

#[test]
fn an_error_of_the_whole_margin_just_grazes_the_target() {
    let rapier = engine("rapier");
    for shell in [origin().damping(0.3), origin().drag(0.01)] {
        let answer =
            shell.aim_at([25.0, 2.0]).speed(28.0).target_radius(0.3).solve(&rapier).unwrap();
        assert_eq!(answer.solutions().len(), 2);
        for arc in answer.solutions() {
            let miss = |angle: f64, speed: f64| {
                let shot = shell.velocity([speed * angle.cos(), speed * angle.sin()]);
                let dots = shot.flight(&rapier).unwrap().dots_by_distance(0.01).unwrap();
                dots.take(9000).map(|dot| distance(dot, [25.0, 2.0])).fold(f64::MAX, f64::min)
            };
            for sign in [1.0, -1.0] {
                let turned = miss(arc.elevation() + sign * arc.angle_margin, 28.0);
                let sped = miss(arc.elevation(), 28.0 * (1.0 + sign * arc.speed_margin));
                assert_near([turned, sped], [0.3, 0.3], 0.04);
            }
        }
    }
}

#[test]
fn a_callers_force_and_single_precision_work_together() {
    let engine = Engine::named("box2d-2.4").unwrap().gravity([0.0, 0.0]);
    let pull = |_, _, _| [0.0_f32, -10.0];
    let mut answer = Answer::new();
    let aim = Shot::at([0.0_f32, 0.0]).aim_at([20.0, 0.0]).speed(18.0).max_time(5.0);
    aim.force(&pull).solve_into(&engine, &mut answer).unwrap();
    let plain = aim.solve(&engine.gravity([0.0, -10.0])).unwrap();
    let times = |answer: &Answer<f32, 2>| [0, 1].map(|arc| f64::from(answer.solutions()[arc].time));
    assert_near(times(&answer), times(&plain), 1e-5);
}

#[test]
fn a_shot_is_curved_both_ways_round_a_planet_and_the_budget_is_kept() {
    let fields = Fields::new().planet(Planet::inverse_square([10.0, 0.0], 1000.0).radius(3.0));
    let space = engine("rapier").gravity([0.0, 0.0]);
    let aim = origin().aim_at([20.0, 0.0]).speed(10.5).fields(&fields).max_time(4.0);
    let answer = aim.solve(&space).unwrap();
    for side in [1.0, -1.0] {
        let arc = answer.solutions().iter().find(|arc| arc.velocity[1] * side > 0.0).unwrap();
        assert_near(flown(&space, &fields, &origin(), arc), [20.0, 0.0], 1e-5);
    }
    assert!(!answer.is_complete());
    let starved = aim.budget(100).solve(&space).unwrap();
    assert_eq!(starved.reason(), Some(Unreachable::BudgetSpent));
    assert!(starved.steps_flown() <= 100 && starved.closest().is_some());
}
