//! Gives the results that must be the same on every target. It shares its scripts with the
//! library's tests, whose own dependencies would make each target compile the library twice.

#[path = "../../bolas/tests/golden/edge_values.rs"]
mod edge_values;
#[path = "../../bolas/tests/golden/scenarios.rs"]
mod scenarios;
#[path = "../../bolas/tests/shipping/stored_worlds.rs"]
mod stored_worlds;

use bolas::World;
use std::error::Error;
use std::fs;
use stored_worlds::{dressed, flat, play_dressed, play_flat, play_solid, solid};

type Outcome = Result<(), Box<dyn Error>>;

const USAGE: &str = "usage: bolas-targets hashes THREADS | save NAME | resume NAME NEW_NAME";

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["hashes", threads] => {
            edge_values::check();
            print!("{}", scenarios::hashes(threads.parse()?));
            Ok(())
        }
        ["save", name] => {
            let (mut flat, mut solid, mut dressed) = (flat()?, solid()?, dressed()?);
            play_flat(&mut flat)?;
            play_solid(&mut solid)?;
            play_dressed(&mut dressed)?;
            save(&flat, name, "flat")?;
            save(&solid, name, "solid")?;
            save(&dressed, name, "dressed")
        }
        ["resume", name, new_name] => {
            resume::<2>(name, new_name, "flat")?;
            resume::<3>(name, new_name, "solid")?;
            resume::<3>(name, new_name, "dressed")
        }
        _ => Err(USAGE.into()),
    }
}

fn file(name: &str, script: &str) -> String {
    format!("{name}-{script}.snapshot")
}

fn save<const D: usize>(world: &World<D>, name: &str, script: &str) -> Outcome {
    Ok(fs::write(file(name, script), world.save())?)
}

/// Opens a snapshot, plays it for a second, and saves it again.
fn resume<const D: usize>(name: &str, new_name: &str, script: &str) -> Outcome {
    let mut world = World::new([0.0; D])?;
    world.restore(&fs::read(file(name, script))?)?;
    (0..60).try_for_each(|_| world.step(1.0 / 60.0))?;
    save(&world, new_name, script)
}
