//! Finds the Luau tools on the path, or else installs them under the target folder.

use crate::fetch;
use crate::shell::{Result, ask, cargo, npm, run, target_folder};
use std::path::{Path, PathBuf};
use std::process::Command;

const ROJO: &str = "7.7.1";
const SELENE: &str = "0.29.0";
const STYLUA: &str = "2.5.2";

/// Where a tool is installed or built.
pub(super) fn home(name: &str) -> PathBuf {
    target_folder().join("luau").join(name)
}

fn exists(program: &str) -> bool {
    ask(Command::new(program).arg("--version")).is_some()
}

/// The first copy of a tool that accepts `trial`: the path's, an installed one, or a new one.
fn find(name: &str, trial: &[&str], install: impl FnOnce(&Path) -> Result) -> Result<PathBuf> {
    let home = home(name);
    let places =
        [name.into(), home.join("bin").join(name), home.join("node_modules/.bin").join(name)];
    let found = || places.iter().find(|place| ask(Command::new(place).args(trial)).is_some());
    if found().is_none() {
        install(&home)?;
    }
    Ok(found()
        .ok_or(format!("{name} was installed in {}, but does not run", home.display()))?
        .clone())
}

/// These tools run for a moment, so optimising them would cost far more than it saves.
fn compile(home: &Path, arguments: &[&str]) -> Result {
    let mut command = cargo();
    command.env("CARGO_PROFILE_DEV_DEBUG", "false").args(["install", "--locked", "--debug"]);
    run(command.args(arguments).arg("--root").arg(home))
}

pub(super) fn rojo() -> Result<PathBuf> {
    find("rojo", &["--version"], |home| compile(home, &["rojo", "--version", ROJO]))
}

pub(super) fn selene() -> Result<PathBuf> {
    find("selene", &["--version"], |home| {
        if !fetch::has_conda() {
            return compile(home, &["selene", "--version", SELENE]);
        }
        fetch::conda(home, &[format!("selene={SELENE}")])
    })
}

/// Some builds of StyLua cannot read Luau, so the trial formats an empty Luau file.
pub(super) fn stylua() -> Result<PathBuf> {
    find("stylua", &["--syntax", "Luau", "-"], |home| {
        if !exists("npm") {
            return compile(home, &["stylua", "--version", STYLUA, "--features", "luau"]);
        }
        let install = ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix"];
        run(npm().args(install).arg(home).arg(format!("@johnnymorganz/stylua-bin@{STYLUA}")))
    })
}

/// Luau is written in C++. Only root may install a compiler, so anyone else is told how.
pub(super) fn cpp_compiler() -> Result {
    if cfg!(windows) || std::env::var_os("CXX").is_some() || exists("c++") {
        return Ok(());
    }
    if !exists("apt-get") || ask(Command::new("id").arg("-u")).as_deref() != Some("0") {
        return Err("a C++ compiler is missing. Install one (on Debian: `apt install g++`)".into());
    }
    run(Command::new("apt-get").args(["update", "-qq"]))?;
    run(Command::new("apt-get").args(["install", "-y", "-qq", "g++"]))
}
