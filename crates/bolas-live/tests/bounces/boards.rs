//! Whether `trusted_steps` tells the truth, and is still of use, on a thousand random boards.

use crate::levels::{Dice, board};
use crate::{Trial, quantile};
use bolas_live::{ENGINES_2D, ENGINES_3D, LiveEngine};

const BOARDS: u64 = 1000;
const STEPS: usize = 240;

/// Prints a row of the table, and says whether it meets the targets.
fn judge<const D: usize>(live: &LiveEngine<D>) -> bool {
    let trials: Vec<_> =
        (0..BOARDS).map(|seed| Trial::new(live, &board(&mut Dice::new(seed)), STEPS)).collect();
    let held = trials.iter().filter(|trial| trial.trust_held()).count() as f64 / BOARDS as f64;
    let median = |of: &dyn Fn(&Trial<D>) -> usize| quantile(trials.iter().map(of), 0.5);
    let bounces = median(&|trial| trial.bounces_before(trial.path.trusted_steps()));
    let really = median(&|trial| {
        trial.misses.iter().take_while(|&&miss| miss <= trial.path.tolerance()).count() - 1
    });
    let steps = median(&|trial| trial.path.trusted_steps());
    println!("| `{}` {D}D | {:.1}% | {bounces} | {steps} | {really} |", live.name, 100.0 * held);
    held >= 0.98 && bounces >= 2
}

#[test]
fn the_real_ball_stays_within_the_tolerance_while_it_is_trusted() {
    println!(
        "| Engine | Within tolerance | Trusted bounces | Trusted steps | Steps that matched |"
    );
    let results: Vec<_> =
        ENGINES_2D.iter().map(judge).chain(ENGINES_3D.iter().map(judge)).collect();
    assert!(results.iter().all(|&met| met));
}
