//! The `bolas` command: run scenes, predict and aim shots, fit engines, write formulas, draw pictures.

mod args;
mod commands;
mod console;
mod formula;
mod numbers;
mod output;
mod picture;

use std::process::ExitCode;

/// Why a command could not be carried out, in words for its user.
type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

const NO_SOLUTION: u8 = 1;
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let matches = args::command().get_matches();
    let outcome = match matches.subcommand() {
        Some(("run", flags)) => commands::run(flags),
        Some(("predict", flags)) => commands::predict(flags),
        Some(("aim", flags)) => commands::aim(flags),
        Some(("fit", flags)) => commands::fit(flags),
        Some(("formula", flags)) => commands::formula(flags),
        Some(("engines", _)) => commands::engines(),
        Some((_, flags)) => commands::completions(flags),
        None => unreachable!("a subcommand is required"),
    };
    outcome.unwrap_or_else(|error| {
        console::remark(format_args!("error: {error}"));
        ExitCode::from(BAD_INPUT)
    })
}
