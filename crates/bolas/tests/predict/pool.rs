//! A shot that strikes a resting ball.

use crate::{RULED, assert_near, ball, engine, run, seeded, set_of};
use bolas::{Doubt, Obstacle, Predictor};
use proptest::prelude::*;

fn resting(center: [f64; 2]) -> Obstacle<2> {
    Obstacle::ball(center, 0.25).dynamic(true)
}

#[test]
fn a_full_hit_shares_the_speed_by_the_restitution() {
    for name in &RULED[..4] {
        let (engine, obstacles) = (engine(name, [0.0; 2]), set_of(&[resting([2.02, 0.0])]));
        let predictor = Predictor::new(&engine).obstacles(&obstacles).steps(60).pool(true);
        let path = run(predictor, ball([0.0; 2], [4.0, 0.0]));
        let struck = path.struck().unwrap();
        assert_near(path.velocities()[60], [4.0 * (1.0 - 0.6) / 2.0, 0.0], 1e-6);
        assert_near(struck.velocities()[60], [4.0 * (1.0 + 0.6) / 2.0, 0.0], 1e-6);
        assert_eq!((path.doubt(), struck.doubt(), path.hits().len()), (None, None, 1), "{name}");
        assert_eq!(struck.positions()[20], [2.02, 0.0]);
    }
}

#[test]
fn trust_ends_at_a_third_ball_and_at_a_ball_that_is_not_known_to_be_alike() {
    let (rapier, chipmunk) = (engine("rapier", [0.0; 2]), engine("chipmunk", [0.0; 2]));
    let (two, larger) = (
        set_of(&[resting([2.0, 0.0]), resting([4.0, 0.0])]),
        set_of(&[resting([2.0, 0.0]).radius(0.3)]),
    );
    let (pool, shot) = (Predictor::new(&rapier).steps(80).pool(true), ball([0.0; 2], [4.0, 0.0]));
    let mut path = run(pool.obstacles(&two), shot);
    assert_eq!(path.struck().unwrap().doubt(), Some(Doubt::DynamicObstacle));
    for predictor in [
        pool.obstacles(&larger),
        pool.obstacles(&two).pool(false),
        Predictor::new(&chipmunk).obstacles(&two).pool(true),
    ] {
        predictor.predict_into(&shot, &mut path).unwrap();
        assert!(path.struck().is_none() && path.doubt() == Some(Doubt::DynamicObstacle));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_cut_shot_keeps_momentum_and_gains_no_energy(
        name in prop::sample::select(&RULED[..4]),
        (offset, speed, spin) in (-0.4..0.4, 1.5..6.0, -10.0..10.0),
    ) {
        let (engine, obstacles) = (engine(name, [0.0; 2]), set_of(&[resting([1.0, offset])]));
        let predictor = Predictor::new(&engine).obstacles(&obstacles).steps(60).pool(true);
        let path = run(predictor, ball([0.0; 2], [speed, 0.0]).spin(spin));
        let ([a, b], [c, d]) = (path.velocities()[60], path.struck().unwrap().velocities()[60]);
        assert_near([a + c, b + d], [speed, 0.0], 1e-9);
        let spinning = 0.5 * (0.25 * spin) * (0.25 * spin);
        prop_assert!(c > 0.0 && a * a + b * b + c * c + d * d < speed * speed + spinning);
    }
}
