//! Input at and past the edges.

use crate::{ALSO_RULED, RULED, ball, engine, floor, fly, run, seeded};
use bolas::{Obstacle, Obstacles, Prediction, Predictor, Shot, Sweep};
use proptest::prelude::*;

#[test]
fn a_bad_setting_is_refused_by_name_and_keeps_the_last_path() {
    let (engine, shot) = (engine("rapier", [0.0, -10.0]), ball([0.0; 2], [1.0; 2]));
    let with_threshold = engine.rebound_threshold(0.5);
    let good = Predictor::new(&engine);
    let mut path = run(good, shot);
    let bad = [
        ("steps", good.steps(usize::MAX), shot),
        ("max_length", good.max_length(-1.0), shot),
        ("tolerance", good.tolerance(f64::NAN), shot),
        ("radius", good, shot.radius(-1.0)),
        ("half_extents", good, shot.half_extents([1.0, -1.0])),
        ("inertia", good, shot.inertia(0.0)),
        ("mass", good, shot.mass(f64::NAN)),
        ("magnus", good, shot.magnus(f64::INFINITY)),
        ("orientation", good, shot.orientation(f64::NAN)),
        ("max_velocity", good, shot.max_velocity([9.0, 9.0])),
        ("rebound_threshold", Predictor::new(&with_threshold), shot),
    ];
    for (field, predictor, shot) in bad {
        assert_eq!(predictor.predict_into(&shot, &mut path).unwrap_err().field(), field);
        assert_eq!(path.positions().len(), 241);
    }
    assert_eq!(run(good.steps(0), shot).positions(), [[0.0; 2]]);
}

#[test]
fn a_ball_that_starts_inside_something_or_squeezed_stays_finite_and_near() {
    let vice = vec![floor(), Obstacle::plane([0.0, 0.3], [0.0, -1.0])];
    for name in RULED.into_iter().chain(["ideal", "godot"]) {
        for obstacles in [vec![Obstacle::ball([0.0, 0.15], 1.0), floor()], vice.clone()] {
            let path =
                fly(&engine(name, [0.0, -10.0]), &obstacles, ball([0.0, 0.15], [0.0; 2]), 120);
            assert!(path.positions().iter().flatten().all(|part| part.abs() < 10.0), "{name}");
        }
    }
}

fn size() -> impl Strategy<Value = f64> {
    prop::sample::select(vec![0.0, 0.0, 1e-300, 1e-30, 1e-9, 0.3, 1.0, 1.0, 1.0, 7.0, 1e9, 1e30])
}

fn number() -> impl Strategy<Value = f64> {
    (size(), any::<bool>()).prop_map(|(size, negative)| if negative { -size } else { size })
}

fn wild_obstacle() -> impl Strategy<Value = Obstacle<3>> {
    let vector = || prop::array::uniform3(number());
    (0..6, 0..6, vector(), vector(), vector(), size()).prop_map(|(shape, motion, a, b, c, size)| {
        let obstacle = match shape {
            0 => Obstacle::ball(a, size),
            1 => Obstacle::plane(a, b),
            2 => Obstacle::cuboid(a, b.map(f64::abs)),
            3 => Obstacle::capsule(a, b, size),
            4 => Obstacle::triangle([a, b, c]),
            _ => Obstacle::chain([a, b, c]),
        };
        match motion {
            0 => obstacle.velocity(c),
            1 => obstacle.angular_velocity(c),
            2 => obstacle.track([(0.0, a), (size, c)]),
            _ => obstacle,
        }
    })
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn wild_numbers_give_a_finite_path_or_an_error(
        name in prop::sample::select([&RULED[..], &ALSO_RULED, &["ideal", "godot"]].concat()),
        obstacles in prop::collection::vec(wild_obstacle(), 1..4),
        [from, velocity, gravity, spin] in prop::array::uniform4(prop::array::uniform3(number())),
        [radius, restitution, friction, dt] in prop::array::uniform4(size()),
    ) {
        let mut set = Obstacles::new();
        obstacles.iter().for_each(|obstacle| drop(set.add(obstacle)));
        if let Some(touch) = Sweep::new(from, velocity, radius).during(0.0, dt).cast(&set).unwrap() {
            prop_assert!([touch.point(), touch.normal(), [touch.fraction(); 3]].as_flattened().iter().all(|x| x.is_finite()));
        }
        let engine = engine(name, gravity).dt(dt.clamp(1e-9, 1.0));
        let shot = Shot::new(from, velocity).radius(radius).angular_velocity(spin).restitution(restitution).friction(friction);
        let mut path = Prediction::new();
        if Predictor::new(&engine).obstacles(&set).steps(12).predict_into(&shot, &mut path).is_ok() {
            let hits = path.hits().iter().flat_map(|hit| [hit.point, hit.normal, hit.position, hit.outgoing, [hit.time; 3]]);
            let all = path.positions().iter().chain(path.velocities()).copied().chain(hits);
            prop_assert!(all.flatten().all(f64::is_finite));
            prop_assert_eq!(path.positions().len(), 13);
        }
    }

    #[test]
    fn so_do_they_in_2d_with_any_body(
        name in prop::sample::select([&ALSO_RULED[..4], &["planck", "rapier"]].concat()),
        [from, velocity, gravity, center] in prop::array::uniform4(prop::array::uniform2(number())),
        [half, other] in prop::array::uniform2(prop::array::uniform2(size())),
        [radius, restitution, friction, mass, inertia] in prop::array::uniform5(size()),
        [spin, magnus] in prop::array::uniform2(number()),
        (is_box, is_peg) in any::<(bool, bool)>(),
    ) {
        let mut set = Obstacles::new();
        let obstacle = if is_peg { Obstacle::ball(center, other[0]) } else { Obstacle::cuboid(center, other) };
        for obstacle in [obstacle, Obstacle::plane(center, [0.0, 1.0])] {
            set.add(&obstacle).unwrap();
        }
        let shot = Shot::new(from, velocity).spin(spin).magnus(magnus).restitution(restitution).friction(friction);
        let shot = if is_box { shot.half_extents(half).mass(mass).inertia(inertia) } else { shot.radius(radius) };
        if let Ok(path) = Predictor::new(&engine(name, gravity)).obstacles(&set).steps(12).predict(&shot) {
            let hits = path.hits().iter().flat_map(|hit| [hit.point, hit.normal, hit.position, hit.outgoing]);
            let all = path.positions().iter().chain(path.velocities()).copied().chain(hits);
            prop_assert!(all.flatten().all(f64::is_finite));
        }
    }
}
