//! Scenes as games have them: what a sprinter wears, and what falls on furniture.

pub(crate) mod clip;
pub(crate) mod crowd;
mod groom;
pub(crate) mod outfits;
pub(crate) mod props;
pub(crate) mod shirt;
mod spring_bones;
pub(crate) mod sprinter;
pub(crate) mod stage;

use crate::turns::{Entry, in_turn};
use clip::Clip;
use spring_bones::SpringBones;

fn print_hair(clip: &Clip) {
    println!(
        "| `hair` | Mean, ms | Worst, ms | Stretch | Times spring bones |\n|---|---|---|---|---|"
    );
    let records = in_turn(
        sprinter::STEPS,
        &[
            &|| Box::new(SpringBones::hair(clip)),
            &|| Box::new(outfits::hair(clip, |strand| strand)),
            &|| Box::new(outfits::hair(clip, |strand| strand.max_passes(1))),
        ],
    );
    for (solver, record) in ["Spring bones", "bolas", "bolas, `max_passes(1)`"].iter().zip(&records)
    {
        println!("| {solver} | {} | {} |", record.cells(), record.times(&records[0]));
    }
}

fn print_scenes(steps: usize, names: &[&str], scenes: &[Entry]) {
    for (name, record) in names.iter().zip(in_turn(steps, scenes)) {
        println!("| `{name}` | {} |", record.cells());
    }
}

pub(crate) fn run() {
    let clip = &sprinter::clip(sprinter::SPRINT);
    print_hair(clip);
    println!("\n| Scene | Mean, ms | Worst, ms | Stretch |\n|---|---|---|---|");
    print_scenes(
        sprinter::STEPS,
        &["tails", "skirt", "cape", "shirt"],
        &[
            &|| Box::new(outfits::tails(clip)),
            &|| Box::new(outfits::skirt(clip)),
            &|| Box::new(outfits::cape(clip)),
            &|| Box::new(outfits::shirt(clip)),
        ],
    );
    print_scenes(
        props::STEPS,
        &["tablecloth", "crates", "heap"],
        &[&|| Box::new(props::tablecloth()), &|| Box::new(props::crates()), &|| {
            Box::new(props::heap(30))
        }],
    );
}
