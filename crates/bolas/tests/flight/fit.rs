//! Fits of logs as people make them, and of logs that cannot decide.

use crate::{assert_near, distance, engine, seeded};
use bolas::{Engine, ErrorKind, Fit, Fitter, Flight, FlightLog, Sample, Shot, engines};
use proptest::prelude::*;

const GRAVITY: [f64; 2] = [0.0, -9.81];
const LAUNCH: [f64; 2] = [8.137, 12.291];

fn throw(name: &str, launch: [f64; 2], damping: f64) -> Flight<f64, 2> {
    Shot::new([0.0, 1.0], launch).damping(damping).flight(&engine(name).gravity(GRAVITY)).unwrap()
}

fn rounded(vector: [f64; 2], decimals: i32) -> [f64; 2] {
    vector.map(|value| (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals))
}

fn full_log(flight: &Flight<f64, 2>, rows: usize, decimals: i32) -> FlightLog<2> {
    FlightLog::new((0..rows).map(|step| {
        Sample::new(rounded(flight.position(step), decimals))
            .velocity(rounded(flight.velocity(step), decimals))
    }))
}

fn fit(log: FlightLog<2>) -> bolas::Result<Fit<2>> {
    Fitter::new(GRAVITY).log(log).fit()
}

/// How far the fit is off on a throw that it never saw, as a fraction of that throw's reach.
fn error_on_another_throw(fit: &Fit<2>, name: &str, damping: f64) -> f64 {
    let real = throw(name, [-14.0, 3.0], damping).position(120);
    let fitted = Shot::new([0.0, 1.0], [-14.0, 3.0]).flight(&fit.engine()).unwrap().position(120);
    distance(real, fitted) / distance(real, [0.0, 1.0])
}

#[track_caller]
fn assert_undecided(result: bolas::Result<Fit<2>>, cause: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undecided);
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn positions_need_the_launch_velocity_to_tell_box2d_from_chipmunk() {
    for (name, damping, fall) in [("box2d-2.4", 0.0, 1.0 / 3600.0), ("chipmunk", 1.0, 0.0)] {
        let flight = throw(name, LAUNCH, damping);
        let log = FlightLog::new((0..100).map(|step| Sample::new(flight.position(step))));
        assert_undecided(fit(log.clone()), "Box2D from Chipmunk");
        let found = fit(log.launch_velocity(LAUNCH)).unwrap();
        assert_near(found.coefficients(), [1.0, 1.0 / 60.0, 1.0 / 60.0, fall], 1e-10);
    }
}

#[test]
fn a_log_that_starts_after_the_launch_or_counts_frames_is_placed_rightly() {
    let flight = throw("rapier", LAUNCH, 0.3);
    for (first, offset) in [(1, 0), (7, 0), (0, 1), (0, 52_000)] {
        let row = |step| Sample::new(flight.position(step)).step(step as u64 + offset);
        let found = fit(FlightLog::new((first..120).map(row)).launch_velocity(LAUNCH));
        let found = found.unwrap();
        assert!(error_on_another_throw(&found, "rapier", 0.3) < 1e-6, "{first}, {offset}");
    }
}

#[test]
fn the_step_is_read_from_rounded_times_with_gaps() {
    let flight = throw("avian", LAUNCH, 0.2);
    let row = |step: usize| {
        let time = rounded([17.3 + step as f64 / 64.0, 0.0], 3)[0];
        Sample::new(flight.position(step)).velocity(flight.velocity(step)).time(time)
    };
    let found = fit(FlightLog::new((0..150).filter(|step| step % 11 != 5).map(row))).unwrap();
    assert_eq!(found.dt(), 1.0 / 64.0);
    assert!(error_on_another_throw(&found, "avian", 0.2) < 1e-8 && found.notes().is_empty());
}

#[test]
fn the_step_is_found_when_a_frame_has_about_four_and_not_when_times_are_only_rounded() {
    let step_of = |dt: f64, gaps: &[usize], decimals| {
        let engine = engine("verlet").gravity(GRAVITY).dt(dt);
        let flight = Shot::new([0.0, 1.0], LAUNCH).flight(&engine).unwrap();
        let row = |row: usize| {
            let step: usize = gaps.iter().cycle().take(row).sum();
            let time = rounded([3.0 + step as f64 * dt, 0.0], decimals)[0];
            Sample::new(flight.position(step)).velocity(flight.velocity(step)).time(time)
        };
        fit(FlightLog::new((0..121).map(row))).unwrap().dt()
    };
    assert_eq!(step_of(1.0 / 240.0, &[4, 4, 5, 3, 4], 6), 1.0 / 240.0);
    assert_eq!(step_of(1.0 / 240.0, &[4, 4, 4, 5], 6), 1.0 / 240.0);
    for (dt, decimals) in [(1.0 / 30.0, 2), (1.0 / 60.0, 2), (1.0 / 120.0, 3), (0.015, 3)] {
        assert_near([step_of(dt, &[1], decimals)], [dt], 1e-9);
    }
}

#[test]
fn a_wrong_step_is_pointed_out() {
    let found = fit(full_log(&throw("avian", LAUNCH, 0.0), 100, 9)).unwrap();
    assert!(found.notes()[0].contains("check `dt`"), "{:?}", found.notes());
}

#[test]
fn a_first_step_without_gravity_is_left_out() {
    let flight = throw("godot", LAUNCH, 0.1);
    let before = Sample::new([-LAUNCH[0] / 60.0, 1.0 - LAUNCH[1] / 60.0]).velocity(LAUNCH);
    let rest = (0..100).map(|n| Sample::new(flight.position(n)).velocity(flight.velocity(n)));
    let found = fit(FlightLog::new([before].into_iter().chain(rest))).unwrap();
    assert!(error_on_another_throw(&found, "godot", 0.1) < 1e-8);
    assert!(found.notes()[0].contains("first row"));
}

#[test]
fn logs_that_cannot_decide_are_told_why() {
    let lob = throw("box2d-3.1", LAUNCH, 0.2);
    assert_undecided(fit(full_log(&throw("rapier", [0.0, 12.0], 0.2), 100, 9)), "straight up");
    assert_undecided(fit(full_log(&lob, 3, 9)), "too short");
    assert_undecided(fit(full_log(&lob, 9, 3)), "too short");
    assert_undecided(fit(full_log(&lob, 100, 1)), "too few digits");
    assert_undecided(fit(full_log(&lob, 100, 0)), "too few digits");
    assert_undecided(fit(full_log(&throw("box2d-2.4", [90.0, -75.0], 0.0), 200, 6)), "speed cap");
    assert_undecided(Fitter::new([0.0, 9.81]).log(full_log(&lob, 99, 9)).fit(), "`gravity`");
    assert_undecided(Fitter::new([0.0, 0.0]).log(full_log(&lob, 99, 9)).fit(), "`gravity`");
    let dragged = Shot::new([0.0, 1.0], LAUNCH).drag(0.05).flight(&Engine::ideal()).unwrap();
    assert_undecided(fit(full_log(&dragged, 150, 6)), "quadratic drag");
}

#[test]
fn a_bounce_is_found_where_it_is_in_the_log_that_has_it() {
    let flight = throw("box2d-2.4", LAUNCH, 0.0);
    for rows in [157, 170, 240] {
        let mirrored = (0..rows).map(|step| {
            let ([x, y], [vx, vy]) = (flight.position(step), flight.velocity(step));
            Sample::new([x, y.abs()]).velocity([vx, vy * y.signum()])
        });
        let fitter = Fitter::new(GRAVITY).log(full_log(&flight, 50, 9));
        let result = fitter.log(FlightLog::new(mirrored)).fit();
        assert_undecided(result.clone(), "number 2 has a bounce");
        assert_undecided(result, "(step 154)");
    }
}

#[test]
fn broken_rows_are_refused_with_their_number() {
    let row = |step: u64| Sample::new([step as f64, 0.0]).velocity([1.0, 0.0]).step(step);
    let backward = fit(FlightLog::new((0..9).chain(2..9).map(row))).unwrap_err();
    assert!(backward.to_string().contains("row 10"), "{backward}");
    let nan = fit(FlightLog::new((0..9).map(row).chain([row(9).velocity([f64::NAN, 0.0])])));
    assert!(nan.unwrap_err().to_string().contains("not finite in row 10"));
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_rounded_log_is_fitted_well_or_refused(
        info in prop::sample::select(engines().iter().collect::<Vec<_>>()),
        launch in [2.0..20.0, -5.0..20.0],
        damping in prop::sample::select(vec![0.0, 0.001, 0.02, 0.1]),
        rows in 8..200_usize,
        decimals in 1..8,
    ) {
        let damping = if info.damping() == 1.0 { 1.0 - damping } else { damping };
        let log = full_log(&throw(info.name(), launch, damping), rows, decimals);
        match Fitter::new(GRAVITY).dt(info.dt()).log(log).fit() {
            Ok(found) => {
                let error = error_on_another_throw(&found, info.name(), damping);
                prop_assert!(error < 2e-3, "off by {}, claimed {}", error, found.uncertainty());
            }
            Err(error) => {
                prop_assert!(error.to_string().contains("too "), "{}", error);
                prop_assert!(decimals < 4 || rows < 60, "{}", error);
            }
        }
    }
}
