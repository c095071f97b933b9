//! The LuaJIT module: making it, and testing it with the LÖVE example and the printed formulas.

mod declarations;
mod formulas;
mod manual;
mod methods;
mod module;
mod runners;

use crate::api::Api;
use crate::c::copy;
use crate::shell::{Result, cargo, root, run, target_folder};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) const MODULE: &str = "share/lua/5.1/bolas.lua";
const EXAMPLE: &str = "share/bolas/love";

fn source(path: &str) -> PathBuf {
    root().join("crates/bolas-ffi/lua").join(path)
}

/// Generates `bolas.lua` in `prefix`, and installs the LÖVE example there.
pub(crate) fn install(prefix: &Path) -> Result {
    let module = prefix.join(MODULE);
    fs::create_dir_all(module.parent().unwrap_or(prefix))?;
    fs::write(&module, module::source(&Api::load()?, &source("bolas"))?)?;

    // The example is a whole game, with its own copy of the module and the library.
    let game = prefix.join(EXAMPLE);
    copy(&source("love"), game.parent().unwrap_or(prefix))?;
    let libraries =
        ["lib/libbolas.so", "lib/libbolas.dylib", "bin/bolas.dll"].map(|it| prefix.join(it));
    libraries
        .iter()
        .filter(|file| file.exists())
        .chain([&module])
        .try_for_each(|file| copy(file, &game))
}

/// `scratch` is a folder outside the checkout.
pub(crate) fn test(prefix: &Path, scratch: &Path) -> Result {
    let folder = scratch.join("lua");
    copy(&source("tests"), &folder)?;
    let luajit = |folder: &Path| {
        let mut command = Command::new("luajit");
        let path = format!("{};./?.lua", prefix.join(MODULE).with_file_name("?.lua").display());
        command.current_dir(folder).env("LUA_PATH", path);
        command
    };
    for options in [&["main.lua"][..], &["main.lua", "--no-jit"]] {
        run(luajit(&folder.join("tests")).args(options))?;
    }

    copy(&prefix.join(EXAMPLE), &folder)?;
    run(love().arg(folder.join("love")).arg("--check").current_dir(&folder))?;

    run(cargo().args(["build", "--quiet", "--package", "bolas-cli"]))?;
    let program = target_folder().join(format!("debug/bolas{EXE_SUFFIX}"));
    let cli = formulas::Cli { program: &program, folder: &folder };
    formulas::test(&cli)?;
    manual::test(&cli, &mut luajit(&folder))
}

/// The command that runs LÖVE, on a virtual display if `xvfb-run` is installed.
fn love() -> Command {
    if !runners::is_installed("xvfb-run") {
        return Command::new("love");
    }
    let mut command = Command::new("xvfb-run");
    command.args(["--auto-servernum", "love"]);
    command
}
