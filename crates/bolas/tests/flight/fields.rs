//! Planets, regions, wind and drag, as a volley flies through them.

use crate::{assert_near, distance, engine, seeded};
use bolas::{Engine, ErrorKind, Fields, Planet, Region, Shot, Volley};
use proptest::prelude::*;

fn path(engine: Engine<2>, fields: &Fields<2>, from: [f64; 2], launch: [f64; 2]) -> Vec<[f64; 2]> {
    let mut volley = Volley::new(377);
    volley.fly(&engine.gravity([0.0, 0.0]), fields, &Shot::new(from, launch), [launch]).unwrap();
    volley.dots(0).collect()
}

fn sun() -> Planet<2> {
    Planet::inverse_square([0.0, 0.0], 1000.0)
}

#[test]
fn an_orbit_in_box2d_closes_as_the_engines_does() {
    let orbit = path(engine("box2d-2.4"), &Fields::new().planet(sun()), [10.0, 0.0], [0.0, 10.0]);
    assert_near(orbit[377], [10.00005, -0.01088], 1e-5);
    assert!(orbit.iter().all(|&point| (9.91..10.09).contains(&distance(point, [0.0; 2]))));
}

#[test]
fn an_ideal_orbit_is_a_true_circle() {
    let orbit = path(Engine::ideal(), &Fields::new().planet(sun()), [10.0, 0.0], [0.0, 10.0]);
    let (sin, cos) = f64::sin_cos(377.0 / 60.0);
    assert_near(orbit[377], [10.0 * cos, 10.0 * sin], 1e-6);
}

#[test]
fn an_ideal_fall_through_air_follows_the_closed_form() {
    let engine = Engine::ideal().gravity([0.0, -10.0]);
    let flight = Shot::new([0.0, 0.0], [0.0, 0.0]).drag(0.1).flight(&engine).unwrap();
    assert_near(flight.position(180), [0.0, -10.0 * 3.0_f64.cosh().ln()], 1e-7);
}

#[test]
fn pulls_ranges_and_regions_add_up() {
    let fields = Fields::new()
        .planet(sun().range(20.0))
        .planet(Planet::constant([10.0, 50.0], 3.0).range(50.0))
        .region(Region::cuboid([30.0, 0.0], [1.0, 2.0], [0.0, 7.0]))
        .region(Region::ball([30.0, 2.0], 1.0, [2.0, 0.0]));
    let at = |point| fields.acceleration::<f64>(point).unwrap();
    assert_near(at([10.0, 0.0]), [-10.0, 3.0], 1e-12);
    assert_eq!(
        [at([30.0, -1.5]), at([0.0, -21.0]), at([0.0, 0.0])],
        [[0.0, 7.0], [0.0; 2], [0.0; 2]]
    );
    assert_eq!(fields.clone().cleared(), Fields::new());
    let bad = fields.planet(Planet::constant([0.0, 0.0], f64::NAN));
    assert_eq!(bad.acceleration([0.0, 0.0]).unwrap_err().field(), "pull");
}

#[test]
fn a_fast_shot_stops_on_a_small_planet_and_a_departing_one_does_not() {
    let fields = Fields::new().planet(sun()).planet(Planet::constant([0.0, 50.0], 0.0).radius(0.5));
    let shot = Shot::new([-40.0, 50.0], [0.0, 0.0]).radius(0.1);
    let weightless = engine("chipmunk").gravity([0.0, 0.0]);
    let mut volley = Volley::new(60).every(5);
    volley.fly(&weightless, &fields, &shot, [[330.0, 0.0], [-330.0, 0.0]]).unwrap();
    let crash = volley.crash(0).unwrap();
    assert_eq!((crash.step, crash.planet, volley.dots(0).len()), (8, 1, 3));
    assert_near([distance(volley.dots(0).last().unwrap(), [0.0, 50.0])], [0.6], 1e-12);
    assert_eq!((volley.crash(1), volley.dots(1).len(), volley.dots(2).len()), (None, 13, 0));

    let standing = Shot::new([0.0, 50.5], [0.0, 0.0]).radius(0.1);
    volley.fly(&weightless, &fields, &standing, [[0.0, 9.0]]).unwrap();
    assert_eq!(volley.crash(0), None);
}

#[test]
fn an_endless_volley_is_refused() {
    let mut volley = Volley::new(1000);
    let shot = Shot::new([0.0, 0.0], [0.0, 0.0]);
    let endless = std::iter::repeat([1.0, 1.0]);
    let error = volley.fly(&engine("rapier"), &Fields::new(), &shot, endless).unwrap_err();
    assert_eq!((error.kind(), volley.len()), (ErrorKind::TooLarge, 0));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_lane_matches_box2d_stepped_by_hand(
        launches in prop::collection::vec([-15.0..15.0, -15.0..15.0, -15.0..15.0], 1..30),
        cap in 10.0..40.0,
    ) {
        let wind = [2.0, 0.0, -1.0];
        let fields = Fields::new()
            .wind(wind)
            .planet(Planet::inverse_square([9.0, 3.0, 1.0], 90.0).range(12.0))
            .planet(Planet::constant([-9.0, 0.0, 4.0], 2.0))
            .region(Region::cuboid([0.0, -6.0, 0.0], [9.0, 2.0, 5.0], [0.0, 12.0, 0.0]))
            .region(Region::ball([0.0, 6.0, 0.0], 4.0, [5.0, 0.0, 0.0]));
        let engine = engine("box2d-2.4").gravity([0.0, -10.0, 0.0]).max_speed(cap);
        let mut volley = Volley::new(100).every(100);
        let shot = Shot::new([0.0; 3], [0.0; 3]).drag(0.01);
        volley.fly(&engine, &fields, &shot, launches.iter().copied()).unwrap();
        for (index, mut v) in launches.into_iter().enumerate() {
            let mut p = [0.0; 3];
            for _ in 0..100 {
                let (pull, airspeed) = (fields.acceleration(p).unwrap(), distance(v, wind));
                let gravity = engine.current_gravity();
                v = [0, 1, 2].map(|k| v[k] + (gravity[k] + pull[k] - 0.01 * airspeed * (v[k] - wind[k])) / 60.0);
                v = v.map(|part| part * f64::min(1.0, cap / distance(v, [0.0; 3])));
                p = [0, 1, 2].map(|k| p[k] + v[k] / 60.0);
            }
            assert_near(volley.dots(index).last().unwrap(), p, 1e-7);
        }
    }
}
