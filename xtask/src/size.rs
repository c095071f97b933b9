//! Chooses between speed and size for each function of the library in the npm package.
//!
//! Stable Rust has one level of optimisation for a whole crate. At the levels for size LLVM unrolls
//! no loops, and the kernels take twice as long. But LLVM can read attributes for single functions
//! from a file. So Cargo calls this program in place of `rustc`. It compiles `bolas` once without
//! optimising, to learn the functions' names, and then again with that file. The attributes are
//! only hints, and change no result.

use crate::shell::Result;
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Goal {
    Speed,
    /// As `opt-level = "s"`.
    Balance,
    /// As `opt-level = "z"`.
    Size,
}

/// The first rule with a text that is in a function's name decides its goal, and the rest are made
/// small. A name includes its generic arguments, so an iterator's code goes with its closure.
const RULES: &[(Goal, &[&str])] = &[
    // These plan a cloth's lines and copy it in, which is little of a step's time.
    (Goal::Size, &["lines::plan::", "lines::topology::", "lines::tracing::", "lines::edge_plan::"]),
    (
        Goal::Size,
        &["lines::load::", "lines::hanging_depth::", "lines::members::", "LineSolver>::load"],
    ),
    // These run once for each of a few parts, or only now and then.
    (Goal::Size, &["lines::hinges::", "schedule::splices::", "collision::wraps::"]),
    (Goal::Size, &["network::load::", "network::sliders::", "network::wraps::"]),
    // These are scalar, so they have few loops to unroll.
    (Goal::Balance, &["lines::broad_phase::", "lines::soft_pairs::", "chain::heap::"]),
    (Goal::Speed, &["solver::chain::", "solver::lines::", "solver::rod_terms::"]),
    (Goal::Speed, &["collision::wide_", "common::lanes::", "fearless_simd::"]),
    (Goal::Balance, &["soft::solver::", "soft::collision::", "soft::render::"]),
    (Goal::Balance, &["shape::convex::", "shape::closest::", "shape::bounds::"]),
    (Goal::Balance, &["shape::mesh::arrange", "shape::mesh::fit_boxes"]),
    (Goal::Speed, &["tree::Node>::misses"]),
];

/// Names the folder for temporary files, and tells this program that Cargo is its caller.
const SCRATCH: &str = "BOLAS_SIZE_SCRATCH";

/// Makes a Cargo command compile the workspace's crates through [`compile`].
pub(crate) fn wrap(cargo: &mut Command, scratch: &Path) -> Result {
    cargo.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(SCRATCH, scratch);
    Ok(())
}

/// A flag for `rustc` that changes with this file, since Cargo does not watch a wrapper for changes.
pub(crate) fn version_flag() -> String {
    let mut hasher = DefaultHasher::new();
    include_str!("size.rs").hash(&mut hasher);
    format!("--cfg=size_rules_{:x}", hasher.finish())
}

/// Does the compiler's work, if Cargo has called this program for that.
pub(crate) fn as_wrapper() -> Option<Result> {
    let (scratch, words) = (env::var_os(SCRATCH)?, env::args_os().skip(1).collect::<Vec<_>>());
    let (rustc, arguments) = words.split_first()?;
    Some(compile(rustc, arguments, Path::new(&scratch)))
}

fn compile(rustc: &OsString, arguments: &[OsString], scratch: &Path) -> Result {
    if !arguments.windows(2).any(|pair| pair == ["--crate-name", "bolas"]) {
        return finish(Command::new(rustc).args(arguments));
    }
    if scratch.exists() {
        fs::remove_dir_all(scratch)?;
    }
    fs::create_dir_all(scratch)?;
    let (listing, table) = (scratch.join("bolas.ll"), scratch.join("attributes.csv"));
    // An incremental build inlines nothing before LLVM, which alone knows each function's goal.
    let incremental = format!("-Cincremental={}", scratch.display());

    // Cargo must not hear from this run that the crate is ready.
    let is_output = |word: &&OsString| {
        let word = word.to_string_lossy();
        ["--emit=", "--json=", "--error-format="].iter().any(|flag| word.starts_with(flag))
    };
    finish(
        Command::new(rustc)
            .args(arguments.iter().filter(|word| !is_output(word)))
            .args([&incremental, "-Cno-prepopulate-passes", "--cap-lints=allow"])
            .arg(format!("--emit=llvm-ir={}", listing.display())),
    )?;
    fs::write(&table, attributes(&fs::read_to_string(listing)?))?;
    finish(
        Command::new(rustc)
            .args(arguments)
            .arg(incremental)
            .arg(format!("-Cllvm-args=-forceattrs-csv-path={}", table.display())),
    )?;
    Ok(fs::remove_dir_all(scratch)?)
}

fn finish(rustc: &mut Command) -> Result {
    let status = rustc.status()?;
    if status.success() { Ok(()) } else { Err(format!("`rustc` failed ({status})").into()) }
}

fn goal(name: &str) -> Goal {
    let rule = RULES.iter().find(|(_, texts)| texts.iter().any(|text| name.contains(text)));
    rule.map_or(Goal::Size, |&(goal, _)| goal)
}

/// Lines of `symbol,attribute` for the functions that a listing of LLVM's code defines.
fn attributes(listing: &str) -> String {
    let (mut table, mut name) = (String::new(), "");
    for line in listing.lines() {
        // The compiler writes each function's readable name in a comment above it.
        if line.starts_with("; ") && !line.starts_with("; Function Attrs") {
            name = line;
        }
        let defined = line
            .strip_prefix("define ")
            .and_then(|rest| rest.split(['@', '(']).find(|word| word.starts_with("_R")));
        let Some(symbol) = defined else { continue };
        let attributes: &[&str] = match goal(name) {
            Goal::Speed => &[],
            Goal::Balance => &["optsize"],
            Goal::Size => &["optsize", "minsize"],
        };
        table.extend(attributes.iter().map(|attribute| format!("{symbol},{attribute}\n")));
    }
    table
}

#[test]
fn only_kernels_are_left_to_be_optimised_for_speed() {
    let listing = "\
; bolas::soft::solver::chain::sweep::solve
; Function Attrs: nounwind
define internal void @_Rsolve(ptr %self) {
; call bolas::soft::render::tube
  call void @_Rtube()
}
; bolas::soft::render::tube
define range(i8 0, 2) i8 @_Rtube() {
}
; bolas::soft::snapshot::container::save
define void @_Rsave() {
}
; core::panicking::panic
declare void @_Rpanic()
";
    assert_eq!(attributes(listing), "_Rtube,optsize\n_Rsave,optsize\n_Rsave,minsize\n");
}
