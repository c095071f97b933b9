//! Dots, the apex and crossings.

use crate::{assert_near, distance, engine, seeded};
use bolas::{Engine, Shot, engines};
use proptest::prelude::*;

fn ideal() -> Engine<2> {
    Engine::ideal().gravity([0.0, -10.0])
}

#[test]
fn single_precision_callers_need_no_casts() -> bolas::Result<()> {
    let flight =
        Shot::new((0.0_f32, 1.0), [8.0, 12.0]).damping(0.1).flight(&engine("box2d-3.1"))?;
    let dots: Vec<[f32; 2]> = flight.dots_by_step(6).take(21).collect();
    assert_eq!((dots[0], dots[20]), ([0.0, 1.0], flight.position(120)));
    Ok(())
}

#[test]
fn dots_by_time_lie_on_the_chords_between_steps() {
    let flight = Shot::new([0.0, 0.0], [5.0, 9.0]).flight(&engine("avian")).unwrap();
    let dot = flight.dots_by_time(2.25 / 64.0).unwrap().nth(3).unwrap();
    let [before, after] = [6, 7].map(|step| flight.position(step));
    assert_near(dot, [0, 1].map(|axis| 0.25 * before[axis] + 0.75 * after[axis]), 1e-13);
}

#[test]
fn dots_by_distance_match_the_arc_length_of_a_parabola() {
    let flight = Shot::new([0.0, 0.0], [10.0, 0.0]).flight(&ideal()).unwrap();
    for (index, [x, _]) in flight.dots_by_distance(1.5).unwrap().take(30).enumerate() {
        let slope: f64 = x / 10.0;
        let length = 5.0 * (slope * slope.hypot(1.0) + slope.asinh());
        assert!((length - 1.5 * index as f64).abs() < 1e-4, "dot {index} is at {length}");
    }
}

#[test]
fn dots_by_distance_end_when_the_shot_stops_and_not_before() {
    let weightless = ideal().gravity([0.0, 0.0]);
    let coasting = Shot::new([0.0, 0.0], [10.5, 0.0]).damping(1.0).flight(&weightless).unwrap();
    assert_eq!(coasting.dots_by_distance(1.0).unwrap().count(), 11);
    let dropped = Shot::new([0.0, 0.0], [0.0, 0.0]).flight(&engine("chipmunk")).unwrap();
    assert_near(dropped.dots_by_distance(1.0).unwrap().nth(3).unwrap(), [0.0, -3.0], 1e-12);
}

#[test]
fn the_apex_and_crossings_of_a_parabola_are_the_textbooks() {
    let flight = Shot::new([0.0, 1.0], [3.0, 10.05]).flight(&ideal()).unwrap();
    assert_near(flight.apex().unwrap().position, [3.015, 1.0 + 5.050125], 1e-12);
    let times = |height| flight.height_crossings(height).unwrap().map(|at| at.time).collect();
    let root = |height: f64| (10.05 * 10.05 - 20.0 * height).sqrt() / 10.0;
    for height in [0.0, 2.0, 5.0501] {
        let found: Vec<f64> = times(height);
        let expected = [1.005 - root(height), 1.005 + root(height)];
        assert_near(found.try_into().unwrap(), expected, 1e-10);
    }
    assert_near(times(-4.0).try_into().unwrap(), [1.005 + root(-4.0)], 1e-12);
    assert!(times(5.06).is_empty());
}

#[test]
fn up_is_against_gravity_whichever_way_that_is() {
    let flight = Shot::new([0.0, 0.0], [600.0, -600.0]).flight(&engine("matter")).unwrap();
    let highest = flight.dots_by_step(1).take(99).map(|[_, y]| y).fold(0.0, f64::min);
    assert_near([flight.apex().unwrap().position[1]], [highest], 1e-9);
    let downward = Shot::new([0.0, 0.0], [1.0, 5.0]).flight(&engine("matter")).unwrap();
    assert_eq!(downward.apex().unwrap().time, 0.0);
}

#[test]
fn without_gravity_there_is_no_apex_but_planes_are_still_crossed() {
    let flight = Shot::new([0.0, 0.0], [4.0, 1.0]).flight(&ideal().gravity([0.0, 0.0])).unwrap();
    assert!(flight.apex().is_none());
    assert_eq!(flight.height_crossings(1.0).err().unwrap().field(), "gravity");
    let wall = |x| flight.plane_crossings([x, 0.0], [-2.0, 0.0]).unwrap().collect::<Vec<_>>();
    assert_near(wall(10.0)[0].position, [10.0, 2.5], 1e-12);
    assert!(wall(-1.0).is_empty());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn crossings_are_those_that_a_walk_along_the_steps_finds(
        info in prop::sample::select(engines().iter().collect::<Vec<_>>()),
        velocity in [-20.0..20.0, -20.0..20.0],
        height in -10.0..10.0,
        drag in prop::option::of(0.0..0.05),
        cap in prop::option::of(8.0..30.0),
    ) {
        let engine = engine(info.name()).gravity([0.0, -10.0]);
        let engine = cap.map_or(engine, |cap: f64| engine.max_speed(cap));
        let flight = Shot::new([0.0, 0.0], velocity).drag(drag.unwrap_or(0.0)).flight(&engine).unwrap();
        let path: Vec<[f64; 2]> = flight.dots_by_step(1).take(900).collect();
        let walked = path.windows(2).filter(|p| (p[0][1] < height) != (p[1][1] < height));
        let found: Vec<_> = flight.height_crossings(height).unwrap().collect();
        prop_assert_eq!(found.len(), walked.clone().count());
        for (moment, chord) in found.iter().zip(walked) {
            prop_assert!((moment.position[1] - height).abs() < 1e-9);
            prop_assert!(distance(moment.position, chord[0]) <= distance(chord[0], chord[1]) + 1e-3);
        }
    }
}
