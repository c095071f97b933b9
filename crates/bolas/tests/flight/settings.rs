//! Names, defaults and refusals.

use crate::{engine, seeded};
use bolas::{Engine, Evidence, Shot, engines};
use proptest::prelude::*;

#[test]
fn every_name_and_alias_finds_its_engine_in_any_case() {
    for info in engines() {
        for name in info.aliases().iter().chain([&info.name()]) {
            assert_eq!(engine::<2>(&name.to_uppercase()).info(), info);
        }
    }
    assert_eq!(engine::<2>("rapier").info().name(), "rapier-0.36");
    assert_eq!(engine::<2>("box2d-2.2").info().evidence(), Evidence::Read);
}

#[test]
fn a_wrong_name_gets_a_useful_suggestion() {
    for (typed, advice) in [
        ("rapeir", "`rapier`"),
        ("rapier3d", "`rapier`"),
        ("Box2D", "`box2d-3.1`"),
        ("Unity", "`physx`"),
        ("", "phaser-arcade"),
    ] {
        let message = Engine::<2>::named(typed).unwrap_err().to_string();
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn defaults_are_the_engines_own() {
    assert_eq!(engine("godot").current_gravity(), [0.0, 980.0]);
    assert_eq!(engine("godot").current_gravity(), [0.0, -9.8, 0.0]);
    assert_eq!(engine("ideal").current_gravity(), [0.0, -9.81]);
    assert_eq!(engine::<3>("avian").current_dt(), 1.0 / 64.0);
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    let shot = Shot::new([0.0, 0.0], [1.0, 1.0]);
    let rapier = engine("rapier");
    let fitted = Engine::from_coefficients(0.02, [1.0, 0.02, 0.02, 0.0004]);
    for (field, shot, engine) in [
        ("from", Shot::new([f64::NAN, 0.0], [0.0, 0.0]), rapier),
        ("velocity", shot.velocity([0.0, f64::INFINITY]), rapier),
        ("radius", shot.radius(-1.0), rapier),
        ("damping", shot.damping(-0.1), rapier),
        ("damping", shot.damping(1.5), engine("bullet")),
        ("damping", shot.damping(0.6), engine("matter").dt(1.0 / 30.0)),
        ("damping", shot.damping(0.1), fitted),
        ("deceleration", shot.deceleration(5.0), rapier),
        ("deceleration", shot.deceleration(5.0).damping(0.5), engine("phaser-arcade")),
        ("layers", shot.layers([1, 64]), rapier),
        ("spin", shot.angular_velocity([1.0, 0.0, 0.0]), rapier),
        ("dt", shot, rapier.dt(0.0)),
        ("dt", shot, fitted.dt(1.0 / 60.0)),
        ("substeps", shot, rapier.substeps(0)),
        ("substeps", shot, rapier.substeps(usize::MAX)),
        ("substeps", shot, fitted.substeps(2)),
        ("max_speed", shot, rapier.max_speed(-1.0)),
        ("coefficients", shot, Engine::from_coefficients(0.02, [1.1, 0.02, 0.02, 0.0])),
    ] {
        assert_eq!(shot.flight(&engine).unwrap_err().field(), field);
    }
    let flight = shot.flight(&rapier).unwrap();
    assert_eq!(flight.dots_by_time(0.0).err().unwrap().field(), "interval");
    assert_eq!(flight.dots_by_distance(f64::NAN).err().unwrap().field(), "spacing");
    assert_eq!(flight.at_time(-1.0).unwrap_err().field(), "time");
}

fn extreme() -> impl Strategy<Value = f64> {
    prop::sample::select(vec![0.0, 1e-300, 1e-30, 1e-9, 0.5, 1.0, 60.0, 1e6, 1e30])
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn extreme_settings_are_refused_or_give_finite_answers(
        info in prop::sample::select(engines().iter().collect::<Vec<_>>()),
        [speed, gravity, scale, dt, damping, drag] in prop::array::uniform6(extreme()),
    ) {
        let engine = engine(info.name()).gravity([0.0, -gravity]).dt(dt);
        let shot = Shot::new([0.0, 1.0], [speed, speed]).gravity_scale(scale).damping(damping);
        if let Ok(flight) = shot.drag(drag).flight(&engine) {
            let points = [flight.position(1), flight.position(500), flight.velocity(500)];
            let mut values = points.into_iter().chain(flight.dots_by_step(7).take(5)).flatten();
            prop_assert!(values.all(f64::is_finite));
        }
    }
}

#[test]
fn the_cap_in_use_follows_the_step_the_unit_and_the_setting() {
    let box2d = Engine::<2>::named("box2d-2.4").unwrap().dt(0.02).length_unit(30.0);
    assert_eq!(box2d.current_max_speed(), Some(3000.0));
    assert_eq!(box2d.max_speed(7.0).current_max_speed(), Some(7.0));
    assert_eq!(box2d.max_speed(f64::INFINITY).current_max_speed(), None);
    assert_eq!(Engine::<2>::ideal().current_max_speed(), None);
}
