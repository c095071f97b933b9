//! Aims at the edges of what makes sense: no NaN, and no false answer.

use crate::{assert_near, distance, engine, origin};
use bolas::{Aim, Solution, engines};
use std::f64::consts::FRAC_PI_2;

fn is_finite(it: &Solution<f64, 2>) -> bool {
    let scalars = [it.time, it.miss, it.angle_margin, it.speed_margin, it.elevation()];
    let vectors = [it.from, it.velocity, it.muzzle_velocity, it.direction, it.position];
    vectors.into_iter().flatten().chain(scalars).all(f64::is_finite)
}

fn every_kind(aim: Aim<'_, f64, 2>) -> Vec<Aim<'_, f64, 2>> {
    let mut aims =
        vec![aim.least_speed(), aim.time(1e-4), aim.time(1.0), aim.apex(0.0), aim.apex(5.0)];
    aims.extend([0.0, 10.0, 1e9].map(|speed| aim.speed(speed)));
    aims.extend([-FRAC_PI_2, 0.0, 0.7, FRAC_PI_2].map(|angle| aim.angle(angle)));
    aims
}

#[test]
fn odd_targets_give_true_solutions_or_a_finite_closest_shot() {
    let targets = [[0.0, 0.0], [0.0, -5.0], [0.0, 5.0], [1e-9, 0.0], [10.0, 0.0], [1e12, 1e12]];
    for (info, to) in engines().iter().flat_map(|info| targets.map(|to| (info, to))) {
        for (gravity, drag) in [(-10.0, 0.0), (0.0, 0.0), (-10.0, 0.01)] {
            let (engine, shot) = (engine(info.name()).gravity([0.0, gravity]), origin().drag(drag));
            for (kind, aim) in
                every_kind(shot.aim_at(to).max_time(3.0).budget(8000)).iter().enumerate()
            {
                let context = format!("{} {to:?} {gravity} {drag} {kind}", info.name());
                let answer = match aim.solve(&engine) {
                    Err(error) if gravity == 0.0 && error.field() == "apex" => continue,
                    answer => answer.unwrap(),
                };
                assert_ne!(answer.is_reachable(), answer.closest().is_some(), "{context}");
                assert!(
                    answer.solutions().iter().chain(answer.closest()).all(is_finite),
                    "{context}"
                );
                for solution in answer.solutions() {
                    let flight = solution.launch(&shot).flight(&engine).unwrap();
                    let miss = distance(flight.at_time(solution.time).unwrap().position, to);
                    assert!(miss <= 1e-5 + 1e-6 * to[0], "{context}: {miss} {solution:?}");
                }
            }
        }
    }
}

#[test]
fn a_drop_hits_what_is_below_and_nothing_else() {
    let drop = |to| origin().aim_at(to).speed(0.0).solve(&engine("ideal")).unwrap();
    assert_near([drop([0.0, -5.0]).solutions()[0].time], [1.0], 1e-7);
    assert_near([drop([0.5, -5.0]).closest().unwrap().miss], [0.5], 1e-6);
}

#[test]
fn a_target_at_the_muzzle_is_hit_on_the_way_back_or_else_at_once() {
    let aim = origin().aim_at([0.0, 0.0]).speed(10.0);
    let answer = aim.solve(&engine("ideal")).unwrap();
    let [back] = answer.solutions() else { panic!("{answer:?}") };
    assert_near([back.time, back.velocity[1]], [2.0, 10.0], 1e-9);
    assert_eq!(aim.solve(&engine("ideal").gravity([0.0, 0.0])).unwrap().solutions()[0].time, 0.0);
}

#[test]
fn firing_straight_up_at_a_point_above_takes_the_least_speed() {
    let answer = origin().aim_at([0.0, 5.0]).angle(FRAC_PI_2).solve(&engine("ideal")).unwrap();
    assert_near(answer.solutions()[0].velocity, [0.0, 10.0], 1e-7);
}

#[test]
fn a_speed_over_the_cap_is_flown_at_the_cap() {
    let answer = origin().aim_at([240.0, -5.0]).speed(500.0).solve(&engine("box2d-2.4")).unwrap();
    assert_near([answer.solutions()[0].time], [2.0], 0.02);
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    let aim = origin().aim_at([5.0, 0.0]);
    let (lost, wild) = (|_| [f64::NAN, 0.0], |_, _, _| [f64::INFINITY, 0.0]);
    for (field, aim) in [
        ("speed", aim),
        ("speed", aim.speed(-1.0)),
        ("angle", aim.angle(2.0)),
        ("time", aim.time(0.0)),
        ("time", aim.time(5.0).max_time(4.0)),
        ("apex", aim.apex(f64::NAN)),
        ("to", origin().aim_at([f64::NAN, 0.0]).speed(1.0)),
        ("max_time", aim.speed(9.0).max_time(1e9)),
        ("up", aim.speed(9.0).up([0.0, 0.0])),
        ("bounces", aim.speed(9.0).bounces(17)),
        ("elevation_limits", aim.speed(9.0).elevation_limits(1.0, 0.0)),
        ("speed_limits", aim.speed(9.0).speed_limits(5.0, 4.0)),
        ("target_path", aim.speed(9.0).target_path(&lost)),
        ("force", aim.speed(9.0).force(&wild).budget(999)),
    ] {
        assert_eq!(aim.solve(&engine("rapier")).unwrap_err().field(), field);
    }
}
