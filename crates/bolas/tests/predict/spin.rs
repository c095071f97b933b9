//! Forces that depend on spin.

use crate::{assert_near, ball, distance, engine, floor, run, set_of, worst_gap};
use bolas::{Fields, Predictor, Shot, Volley};

#[test]
fn a_steady_spin_bends_a_shot_into_a_circle() {
    // The velocity turns at magnus * spin = 0.5 rad/s, so the radius is 4 / 0.5.
    let shot = Shot::new([0.0; 2], [4.0, 0.0]).spin(10.0).magnus(0.05);
    let path = run(Predictor::new(&engine("ideal", [0.0; 2])), shot);
    assert_near(path.positions()[240], [8.0 * 2_f64.sin(), 8.0 * (1.0 - 2_f64.cos())], 1e-6);
    assert_eq!(shot.flight(&engine("ideal", [0.0; 2])).unwrap_err().field(), "magnus");
}

#[test]
fn the_curve_fades_with_the_spin() {
    // With damping c, the velocity turns by magnus * spin * (1 - exp(-c t)) / c.
    let shot =
        Shot::new([0.0; 2], [4.0, 0.0]).radius(0.1).spin(10.0).magnus(0.05).angular_damping(2.0);
    let path = run(Predictor::new(&engine("ideal", [0.0; 2])), shot);
    let turn = 0.25 * (1.0 - (-8_f64).exp());
    assert_near(path.velocities()[240], [4.0 * turn.cos(), 4.0 * turn.sin()], 1e-6);
}

#[test]
fn a_force_sees_the_spin_that_a_bounce_gave() {
    let (engine, obstacles) = (engine("rapier", [0.0, -10.0]), set_of(&[floor()]));
    let (predictor, shot) =
        (Predictor::new(&engine).obstacles(&obstacles).steps(100), ball([0.0, 2.0], [6.0, 0.0]));
    let lift = |_, [x, y]: [f64; 2], [_, _, spin]: [f64; 3], _| [-0.02 * spin * y, 0.02 * spin * x];
    let [plain, built_in, by_hand] =
        [(predictor, shot), (predictor, shot.magnus(0.02)), (predictor.spin_force(&lift), shot)]
            .map(|(predictor, shot)| run(predictor, shot));
    let bounce = plain.hits()[0].step;
    assert!(worst_gap(&plain.positions()[..bounce], &built_in.positions()[..bounce]) < 1e-9);
    assert!(worst_gap(built_in.positions(), by_hand.positions()) < 1e-9);
    // The bounce gives topspin, which makes the ball dive.
    assert!(built_in.positions()[bounce + 20][1] < plain.positions()[bounce + 20][1] - 0.01);
}

#[test]
fn a_curved_shot_can_be_aimed_and_flown_in_a_volley() {
    let (engine, to) = (engine("box2d-3.1", [0.0, -10.0]), [10.0, 1.0]);
    let shot = ball([0.0; 2], [0.0; 2]).spin(20.0).magnus(0.01).angular_damping(0.5);
    let velocity = shot.aim_at(to).time(1.0).solve(&engine).unwrap().solutions()[0].velocity;
    let path = run(Predictor::new(&engine).steps(60), shot.velocity(velocity));
    assert!(distance(path.positions()[60], to) < 1e-4);
    let mut volley = Volley::new(60);
    volley.fly(&engine, &Fields::new(), &shot, [velocity]).unwrap();
    assert_near(volley.dots(0).last().unwrap(), path.positions()[60], 1e-9);
}
