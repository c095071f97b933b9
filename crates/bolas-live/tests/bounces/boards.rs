//! Whether `trusted_steps` tells the truth, and is still of use, on a thousand random boards of each
//! kind.

use crate::levels::{Dice, KINDS, board};
use crate::trial::{Trial, seeds, summarise};
use bolas_live::{ENGINES_2D, ENGINES_3D, LiveEngine};

const STEPS: usize = 240;

/// Prints a row of the table, and says whether it meets the targets.
fn judge<const D: usize>(live: &LiveEngine<D>, kind: &str) -> bool {
    let level = |seed| {
        let mut level = board(kind, &mut Dice::new(seed));
        level.rebound_threshold =
            level.rebound_threshold.filter(|_| live.name.starts_with("box2d"));
        level
    };
    let trials: Vec<_> = seeds().map(|seed| Trial::new(live, &level(seed), STEPS)).collect();
    let (held, bounces) = summarise(live.name, kind, &trials);
    held >= 0.995 && bounces >= 2
}

fn judge_all(kinds: &[&str]) {
    let mut results = Vec::new();
    for kind in kinds {
        results.extend(ENGINES_2D.iter().map(|live| judge(live, kind)));
        results.extend(ENGINES_3D.iter().map(|live| judge(live, kind)));
    }
    assert!(results.iter().all(|&met| met));
}

#[test]
fn the_real_ball_stays_within_the_tolerance_while_it_is_trusted() {
    judge_all(&KINDS[..1]);
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn so_does_a_slow_ball_or_one_of_any_size_or_setting() {
    judge_all(&KINDS[1..]);
}
