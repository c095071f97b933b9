//! Ways of asking for the same path, which take different routes through the code.

use crate::{
    ALSO_RULED, RULED, assert_near, ball, engine, floor, fly, pegs, run, seeded, set_of, unit,
    worst_gap,
};
use bolas::{Engine, Fields, Obstacle, Planet, Prediction, Predictor, Shot, Struck, engines};
use proptest::prelude::*;

const DOWN: [f64; 2] = [0.0, -10.0];

#[test]
fn an_empty_world_gives_the_closed_form_in_every_engine() {
    for info in engines() {
        for speed in [8.0, 700.0] {
            let (engine, shot) =
                (engine(info.name(), DOWN), Shot::new([0.0, 1.0], [speed, 12.0]).damping(0.01));
            let (path, flight) =
                (run(Predictor::new(&engine), shot), shot.flight(&engine).unwrap());
            let closed: Vec<_> = (0..=240).map(|step| flight.position(step)).collect();
            assert!(worst_gap(path.positions(), &closed) < 1e-9 * speed, "{}", info.name());
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// A force, even of zero, rules out taking free steps several at a time.
    #[test]
    fn steps_taken_together_equal_steps_taken_alone(
        name in prop::sample::select([&RULED[..], &ALSO_RULED, &["ideal"]].concat()),
        (x, velocity, damping) in (-6.0..6.0, prop::array::uniform2(-9.0..9.0), 0.0..1.0),
    ) {
        let (engine, obstacles) = (engine(name, DOWN).length_unit(unit(name)), set_of(&pegs()));
        let predictor = Predictor::new(&engine).obstacles(&obstacles).steps(150);
        let shot = ball([x, 14.0], velocity).damping(if name == "matter" { damping / 60.0 } else { damping });
        let (together, alone) = (run(predictor, shot), run(predictor.force(&|_, _, _| [0.0; 2]), shot));
        prop_assert!(worst_gap(together.positions(), alone.positions()) < 1e-6);
        prop_assert_eq!(together.hits().len(), alone.hits().len());
        let untrusted = run(predictor.tolerance(f64::INFINITY), shot);
        prop_assert!(worst_gap(together.positions(), untrusted.positions()) < 1e-6);
    }

    /// A speed cap that is near, though never reached, rules out the quick solve of a single
    /// contact.
    #[test]
    fn a_lone_contact_is_solved_like_any_other(
        name in prop::sample::select(vec!["box2d-3.1", "box2d-3.2", "rapier"]),
        (x, spin, substeps, damping) in (-0.8..0.8, -50.0..50.0, 1usize..7, 0.0..1.0),
    ) {
        let engine = engine(name, DOWN).substeps(substeps);
        let obstacles = [Obstacle::ball([0.0, 0.5], 0.5), floor()];
        let shot = ball([x, 2.5], [0.0, -2.0]).spin(spin).damping(damping).angular_damping(damping);
        let [quick, general] = [engine, engine.max_speed(12.0)].map(|engine| fly(&engine, &obstacles, shot, 120));
        prop_assert!(worst_gap(quick.positions(), general.positions()) < 1e-6);
    }
}

#[test]
fn pixels_with_y_down_give_the_same_bounces_as_metres() {
    for name in RULED.into_iter().chain([
        "ideal",
        "godot-physics",
        "godot-move-and-collide",
        "phaser-arcade",
    ]) {
        let path = |scale: f64| {
            let size = scale.abs();
            let engine = engine(name, [0.0, -10.0 * scale]).length_unit(size * unit(name));
            let obstacles = [
                Obstacle::ball([0.6 * size, scale], 0.5 * size),
                Obstacle::cuboid([0.0, -scale], [64.0 * size, size]),
            ];
            let shot = ball([0.0, 5.0 * scale], [size, 0.0]).radius(0.25 * size);
            let path = fly(&engine, &obstacles, shot, 240);
            path.positions().iter().map(|[x, y]| [x / size, y / scale]).collect::<Vec<_>>()
        };
        assert!(worst_gap(&path(1.0), &path(-32.0)) < 1e-6, "{name}");
    }
}

#[test]
fn the_order_of_adding_and_a_late_clock_do_not_change_a_path() {
    let engine = engine("rapier", DOWN);
    let paddle = Obstacle::cuboid([0.0, 14.0], [2.0, 0.1]).spin(1.0).velocity([0.2, 0.0]);
    let shot = ball([0.5, 16.0], [0.0, 0.0]);
    let first = fly(&engine, &[pegs(), vec![paddle.clone()]].concat(), shot, 200);
    let mut late = set_of(&pegs().into_iter().rev().collect::<Vec<_>>());
    late.set_time(86_400.0).unwrap();
    late.add(&paddle).unwrap();
    let second = run(Predictor::new(&engine).obstacles(&late).steps(200), shot);
    assert!(first.hits().len() > 2 && worst_gap(first.positions(), second.positions()) < 1e-6);
}

#[test]
fn a_solid_planet_is_a_peg_that_pulls() {
    let (engine, shot) = (engine("box2d-3.1", [0.0; 2]), ball([0.0, 6.0], [2.0, 0.0]));
    let planet = Planet::inverse_square([0.0, 0.0], 150.0);
    let solid = Fields::new().planet(Planet::constant([90.0, 0.0], 0.0)).planet(planet.radius(2.0));
    let landed = run(Predictor::new(&engine).fields(&solid), shot);
    let (hollow, peg) = (Fields::new().planet(planet), set_of(&[Obstacle::ball([0.0, 0.0], 2.0)]));
    let pull = |at, _, _| hollow.acceleration(at).unwrap();
    let by_hand = run(Predictor::new(&engine).force(&pull).obstacles(&peg), shot);
    assert_eq!(landed.hits()[0].struck, Struck::Planet(1));
    assert!(worst_gap(landed.positions(), by_hand.positions()) < 1e-9);
}

#[test]
fn a_reused_prediction_remembers_nothing_and_serves_f32() {
    let (engine, obstacles) = (Engine::named("box2d-3.2").unwrap(), set_of(&pegs()));
    let predictor = Predictor::new(&engine).obstacles(&obstacles);
    let shot = |x: f32| Shot::new([x, 14.0], [1.0, 0.0]).radius(0.25).restitution(0.5);
    let (mut reused, mut fresh) = (Prediction::new(), Prediction::new());
    for x in [3.0, -2.0, 0.25] {
        predictor.predict_into(&shot(x), &mut reused).unwrap();
    }
    predictor.predict_into(&shot(0.25), &mut fresh).unwrap();
    assert_eq!((reused.positions(), reused.hits()), (fresh.positions(), fresh.hits()));
    assert_eq!(reused.trusted_steps(), fresh.trusted_steps());
    let wide = fly(
        &engine,
        &pegs(),
        Shot::new([0.25, 14.0], [1.0, 0.0]).radius(0.25).restitution(0.5),
        240,
    );
    assert_near(fresh.positions()[240].map(f64::from), wide.positions()[240], 1e-5);
}

#[test]
fn each_engine_mixes_materials_by_its_own_rule() {
    let pairs = [
        ("box2d-2.4", 0.8),
        ("box2d-3.2", 0.8),
        ("rapier", 0.6),
        ("chipmunk", 0.32),
        ("ideal", 0.6),
        ("havok", 0.8),
        ("phaser-arcade", 0.4),
    ];
    for (name, mixed) in pairs {
        let shot = ball([0.0, 1.0], [0.0, -5.0]).restitution(0.4);
        let path = fly(&engine(name, [0.0; 2]), &[floor().restitution(0.8)], shot, 60);
        assert_near(path.velocities()[60], [0.0, 5.0 * mixed], 1e-9);
    }
}
