//! A shot that strikes a resting ball, with both balls beside the real ones.

use crate::levels::{Dice, board, cut};
use crate::trial::{Trial, seeds, summarise};
use bolas::Predictor;
use bolas_live::{ENGINES_2D, ENGINES_3D, Level, LiveEngine};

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

fn judge<const D: usize>(live: &LiveEngine<D>) -> bool {
    let (mut shots, mut struck) = (Vec::new(), Vec::new());
    for seed in seeds().take(300) {
        let level = table(live, &mut Dice::new(seed));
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
    struck.len() > 250 && held >= 0.98 && also_held >= 0.98 && bounces >= 1
}

#[test]
fn both_balls_stay_within_the_tolerance_while_they_are_trusted() {
    let flat = ENGINES_2D.iter().filter(|live| live.name != "chipmunk").map(judge);
    let results: Vec<_> = flat.chain(ENGINES_3D.iter().map(judge)).collect();
    assert!(results.iter().all(|&met| met));
}
