//! Benchmarks beside peers: `cargo run --release -p bolas-bench -- [GROUP...]`.

mod aim;
mod characters;
mod cliffs;
mod cloth;
mod obstacles;
mod peers;
mod pegs;
mod planets;
mod ropes;
mod scale;
mod terrain;
mod timing;
mod turns;

use std::process::ExitCode;

const GROUPS: &[(&str, fn())] = &[
    ("characters", characters::run),
    ("crowd", characters::crowd::run),
    ("cliffs", cliffs::run),
    ("ropes", ropes::run),
    ("obstacles", obstacles::run),
    ("scale", scale::run),
    ("cloth", cloth::run),
    ("pegs", pegs::run),
    ("planets", planets::run),
    ("aim", aim::run),
    ("terrain", terrain::run),
];

fn main() -> ExitCode {
    let asked: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = GROUPS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = asked.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("no group `{unknown}`; the groups are {}", names.join(", "));
        return ExitCode::from(2);
    }
    for (name, run) in GROUPS {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            println!("\n# {name}\n");
            run();
        }
    }
    ExitCode::SUCCESS
}
