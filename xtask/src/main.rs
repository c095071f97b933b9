//! Builds and tests the C library, the C# package, the npm package, the playground, the Godot add-on
//! and the Roblox package: `cargo xtask TASK`.

mod api;
mod c;
mod case;
mod csharp;
mod fetch;
mod godot;
#[cfg(test)]
mod layout;
mod lua;
mod luau;
#[cfg(test)]
mod parity;
mod shell;
mod size;
mod sources;
mod targets;
mod tasks;
mod toolchain;
mod tools;

use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "\
usage: cargo xtask TASK

  install-c PREFIX [--target T]    build the C library and install it, for Rust target T if given
  test-c                           build and run C, C++ and Lua programs against an installed copy
  test-targets [NAME...]           test C#, ARM and Windows, and build for iOS and Android
  lint-targets                     compile the C# package, check its format, and lint the workflows
  playground [--port N] [--host]   build the playground and serve it
  build-web                        build the npm package and the playground's static site
  test-web                         lint and test both, in Node and in Chromium
  bench-web                        time the `ropes` scene in WebAssembly and natively
  build-godot                      build the Godot add-on and its demo project, in target/godot
  lint-godot                       check the format of the add-on and its scripts, and lint those
  test-godot                       lint and build it, and test it in a real Godot
  bench-godot                      time it beside the library alone, and beside Godot's own nodes
  build-luau                       build the Roblox model and its example place, in target/roblox
  lint-luau                        check the Roblox package's format, and lint it
  test-luau                        lint, type-check, build and test it, in a real Luau
  bench-luau                       time it beside plain Verlet, interpreted and native";

fn main() -> ExitCode {
    if let Some(outcome) = size::as_wrapper() {
        return exit_code(outcome);
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments.as_slice() {
        ["install-c", prefix] if !prefix.starts_with('-') => c::install(Path::new(prefix), None),
        ["install-c", prefix, "--target", target] | ["install-c", "--target", target, prefix] => {
            c::install(Path::new(prefix), Some(target))
        }
        ["test-c"] => c::test(),
        ["test-targets", names @ ..] => targets::test(names),
        ["lint-targets"] => targets::lint(),
        ["playground", server_options @ ..] => tasks::playground(server_options),
        ["build-web"] => tasks::build(),
        ["test-web"] => tasks::test(),
        ["bench-web"] => tasks::bench(),
        ["build-godot"] => godot::build(),
        ["lint-godot"] => godot::lint(),
        ["test-godot"] => godot::test(),
        ["bench-godot"] => godot::bench(),
        ["build-luau"] => luau::build(),
        ["lint-luau"] => luau::lint(),
        ["test-luau"] => luau::test(),
        ["bench-luau"] => luau::bench(),
        ["help" | "-h" | "--help"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    exit_code(outcome)
}

fn exit_code(outcome: shell::Result) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("error: {problem}");
            ExitCode::FAILURE
        }
    }
}
