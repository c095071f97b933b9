//! A shot that strikes a resting ball, with both balls beside the real ones.

use crate::levels::{Dice, board, cut, slab};
use crate::trial::{Trial, seeds, summarise};
use bolas::Predictor;
use bolas_live::{Collider, ENGINES_2D, ENGINES_3D, Level, LiveEngine};

const STEPS: usize = 120;

/// A table with a ball in the shot's way.
fn table<const D: usize>(live: &LiveEngine<D>, dice: &mut Dice) -> Level<D> {
    let mut level = board::<D>("slow", dice);
    level.rebound_threshold = level.rebound_threshold.filter(|_| live.name.starts_with("box2d"));
    let (ball, speed) = (&mut level.ball, dice.between(0.5, 2.5));
    (ball.from, ball.velocity) = (cut([-0.4, 0.0, 0.0]), cut([speed, 0.0, 0.0]));
    level.resting = Some(cut([dice.within(0.15), dice.within(1.6 * ball.radius), 0.0]));
    level
}

/// The two balls on a floor under gravity. In 2D that is a view from the side.
fn floor<const D: usize>(live: &LiveEngine<D>, dice: &mut Dice) -> Level<D> {
    let mut level = table(live, dice);
    let radius = level.ball.radius;
    let cloth = Collider::new(slab(20.0, 0.5), cut([0.0, -0.5, 0.0]));
    level.colliders = vec![Collider { friction: dice.between(0.1, 0.4), ..cloth }];
    // A threshold under one step's gravity would keep a ball hopping.
    level.rebound_threshold = None;
    // In Box2D 2.4 a ball rests on a polygon's skin, less the slop.
    let height = radius + if live.name == "box2d-2.4" { 0.005 } else { 0.0 };
    (level.gravity, level.ball.from) = (cut([0.0, -10.0, 0.0]), cut([-0.4, height, 0.0]));
    level.resting = Some(cut([dice.within(0.15), height, dice.within(1.6 * radius)]));
    level
}

/// Returns the shares of cue balls and of struck balls whose trust held, and the median of the cue
/// ball's trusted bounces.
fn play<const D: usize>(
    live: &LiveEngine<D>,
    level: fn(&LiveEngine<D>, &mut Dice) -> Level<D>,
) -> ([f64; 2], usize) {
    let (mut shots, mut struck) = (Vec::new(), Vec::new());
    for seed in seeds() {
        let level = level(live, &mut Dice::new(seed));
        let (engine, obstacles) = (live.engine(&level), level.obstacles());
        let predictor = Predictor::new(&engine).obstacles(&obstacles).steps(STEPS).pool(true);
        let path = predictor.predict(&live.shot(&level.ball)).unwrap();
        struck.extend(
            path.struck().map(|path| Trial::of(path.clone(), &live.fly_struck(&level, STEPS))),
        );
        shots.push(Trial::of(path, &live.fly(&level, STEPS)));
    }
    let ((held, bounces), (also_held, _)) =
        (summarise(live.name, "cue", &shots), summarise(live.name, "struck", &struck));
    assert!(6 * struck.len() > 5 * shots.len(), "most shots strike the ball");
    ([held, also_held], bounces)
}

fn play_all(
    flat: fn(&LiveEngine<2>, &mut Dice) -> Level<2>,
    solid: fn(&LiveEngine<3>, &mut Dice) -> Level<3>,
) -> Vec<([f64; 2], usize)> {
    let with_pairs = ENGINES_2D.iter().filter(|live| live.name != "chipmunk");
    let results = with_pairs.map(|live| play(live, flat));
    results.chain(ENGINES_3D.iter().map(|live| play(live, solid))).collect()
}

#[test]
fn both_balls_stay_within_the_tolerance_while_they_are_trusted() {
    for ([cue, struck], bounces) in play_all(table, table) {
        assert!(cue >= 0.995 && struck >= 0.995 && bounces >= 1);
    }
}

#[test]
fn so_do_balls_that_gravity_holds_on_a_floor() {
    for ([cue, struck], _) in play_all(floor, floor) {
        assert!(cue >= 0.995 && struck >= 0.995);
    }
}
