//! Aims that are spread over frames, or start from the last frame's answer.

use crate::{assert_near, engine, flown, origin};
use bolas::{Aim, Answer, Fields, Obstacle, Obstacles, Planet, Shot, Unreachable};

fn room() -> Obstacles<2> {
    let mut room = Obstacles::new();
    room.add(&Obstacle::plane([0.0, -1.0], [0.0, 1.0])).unwrap();
    room.add(&Obstacle::plane([30.0, 0.0], [-1.0, 0.0])).unwrap();
    room
}

fn ball() -> Shot<f64, 2> {
    origin().radius(0.2).restitution(0.8)
}

fn planet() -> Fields<2> {
    Fields::new().planet(Planet::inverse_square([12.0, 12.0], 900.0).radius(2.0))
}

#[test]
fn an_aim_in_slices_gives_the_answer_of_one_call_and_keeps_to_each_slice() {
    const SLICE: usize = 2_000;
    let (rapier, room, planet) = (engine("rapier"), room(), planet());
    let aim = ball().aim_at([25.0, 2.0]).max_time(3.0).budget(120_000);
    let banked = aim.obstacles(&room).bounces(2);
    for aim in [banked.speed(25.0), banked.least_speed(), aim.fields(&planet).speed(25.0)] {
        let (whole, mut answer) = (aim.solve(&rapier).unwrap(), Answer::new());
        let (mut calls, mut spent) = (1, 0);
        while !aim.advance(&rapier, &mut answer, SLICE).unwrap() {
            // A few dozen flights of 180 steps.
            assert!(answer.steps_flown() - spent <= SLICE + 36 * 180);
            assert_eq!(answer.reason(), None);
            (calls, spent) = (calls + 1, answer.steps_flown());
        }
        assert!(whole.is_reachable() && calls > 10);
        assert_eq!(answer.solutions(), whole.solutions());
        assert_eq!(
            (answer.blocked(), answer.steps_flown()),
            (whole.blocked(), whole.steps_flown())
        );
    }
}

#[test]
fn an_unfinished_aim_keeps_its_target_until_it_ends_or_another_is_solved() {
    let (rapier, planet, mut answer) = (engine("rapier"), planet(), Answer::new());
    let aim =
        |x| origin().aim_at([x, 2.0]).speed(25.0).fields(&planet).max_time(2.0).budget(30_000);
    let finish = |aim: Aim<f64, 2>, answer: &mut Answer<f64, 2>| {
        while !aim.advance(&rapier, answer, 0).unwrap() {}
        answer.solutions()[0].position
    };
    assert!(!aim(25.0).advance(&rapier, &mut answer, 100).unwrap());
    assert_near(finish(aim(20.0).budget(1), &mut answer), [25.0, 2.0], 1e-5);
    assert_near(finish(aim(20.0), &mut answer), [20.0, 2.0], 1e-5);
    assert!(!aim(25.0).advance(&rapier, &mut answer, 100).unwrap());
    aim(15.0).solve_into(&rapier, &mut answer).unwrap();
    assert_near(answer.solutions()[0].position, [15.0, 2.0], 1e-5);
}

#[test]
fn a_warm_start_follows_a_moving_target_for_a_tenth_of_a_search() {
    let (rapier, planet, mut answer) = (engine("rapier"), planet(), Answer::new());
    let mut cold = 0;
    for frame in 0..60 {
        let to = [25.0 - 0.05 * f64::from(frame), 2.0];
        let aim = origin().aim_at(to).speed(25.0).fields(&planet).max_time(3.0).warm_start(true);
        aim.solve_into(&rapier, &mut answer).unwrap();
        cold = cold.max(answer.steps_flown());
        assert!(answer.is_reachable() && (frame == 0 || 10 * answer.steps_flown() < cold));
        for solution in answer.solutions() {
            assert_near(flown(&rapier, &planet, &origin(), solution), to, 1e-4);
        }
    }
}

#[test]
fn a_warm_start_through_drag_agrees_with_a_cold_one_into_range_and_out_of_it() {
    let (rapier, room, mut warm) = (engine("rapier"), room(), Answer::new());
    let mut counts = Vec::new();
    for x in (0..80).map(|frame: i32| 12.0 + 0.4 * f64::from((frame - 40).abs())) {
        let aim = ball().drag(0.03).aim_at([x, 1.0]).speed(20.0).obstacles(&room);
        let cold = aim.solve(&rapier).unwrap();
        aim.warm_start(true).solve_into(&rapier, &mut warm).unwrap();
        assert_eq!(
            (warm.solutions().len(), warm.reason()),
            (cold.solutions().len(), cold.reason())
        );
        for (warm, cold) in warm.solutions().iter().zip(cold.solutions()) {
            assert_near(warm.velocity, cold.velocity, 1e-3);
        }
        counts.push(cold.solutions().len());
    }
    assert!(counts.contains(&0) && counts.contains(&2));
}

#[test]
fn a_warm_start_searches_again_once_its_route_is_blocked() {
    let (ideal, mut room, mut answer) =
        (engine("ideal").gravity([0.0, 0.0]), Obstacles::new(), Answer::new());
    let mut solve = |room: &Obstacles<2>| {
        let aim = ball().aim_at([10.0, 0.0]).speed(10.0).max_time(3.0).bounces(1).warm_start(true);
        aim.obstacles(room).solve_into(&ideal, &mut answer).unwrap();
        answer.solutions().first().map(|solution| solution.bounces).ok_or(answer.reason())
    };
    assert_eq!(solve(&room), Ok(0));
    room.add(&Obstacle::ball([5.0, 0.0], 0.5)).unwrap();
    assert_eq!(solve(&room), Err(Some(Unreachable::Blocked)));
    room.add(&Obstacle::plane([0.0, 5.0], [0.0, -1.0])).unwrap();
    assert_eq!(solve(&room), Ok(1));
}
