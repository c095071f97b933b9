//! Finds the tools, installs those that it can, and says how to get the rest.

use crate::fetch;
use crate::shell::{Result, ask, cargo, npm, root, run, workshop};
use crate::toolchain::{has_target, missing_target, use_fetched_compiler};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";
/// Used only where rustup cannot add the target.
const CONDA_RUST: &str = "1.96.0";
const OLDEST_NODE: [u32; 2] = [20, 19];

/// Installs the locked npm packages, unless they are there already.
pub(crate) fn node_modules() -> Result {
    let found = ask(Command::new("node").arg("--version")).unwrap_or_else(|| "none".into());
    let version =
        found.trim_start_matches('v').split('.').map_while(|part| part.parse::<u32>().ok());
    if version.lt(OLDEST_NODE) {
        let [major, minor] = OLDEST_NODE;
        let need = format!("Node.js {major}.{minor} or later is needed (found: {found})");
        return Err(format!("{need}. Install it, with npm, from https://nodejs.org").into());
    }
    ask(npm().arg("--version")).ok_or("npm is missing. It comes with Node.js")?;

    let lock = fs::read(root().join("playground/package-lock.json"))?;
    let stamp = root().join("playground/node_modules/.installed-from");
    if fs::read(&stamp).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    run(npm().args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"]))?;
    Ok(fs::write(stamp, lock)?)
}

/// A cargo whose compiler has the WebAssembly target.
pub(crate) fn wasm_cargo() -> Result<Command> {
    let prefix = workshop().join("rust");
    let (own, conda) = (Path::new("rustc"), prefix.join("bin/rustc"));
    if has_target(own, TARGET) {
        return Ok(cargo());
    }
    if !has_target(&conda, TARGET) {
        let added = run(Command::new("rustup").args(["target", "add", TARGET]));
        if added.is_ok() && has_target(own, TARGET) {
            return Ok(cargo());
        }
        if !fetch::has_conda() {
            return Err(missing_target(TARGET).into());
        }
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")];
        fetch::conda(&prefix, &packages)?;
    }
    let mut command = cargo();
    use_fetched_compiler(&mut command, &conda);
    Ok(command)
}

/// The `wasm-bindgen` program, which must be of the very version of the crate.
pub(crate) fn wasm_bindgen() -> Result<PathBuf> {
    let id = ask(cargo().args(["pkgid", "wasm-bindgen"])).unwrap_or_default();
    let (_, version) = id.rsplit_once('@').ok_or("Cargo.lock has no wasm-bindgen")?;
    let fits = |program: &Path| {
        let answer = ask(Command::new(program).arg("--version")).unwrap_or_default();
        answer.split_whitespace().nth(1) == Some(version)
    };
    let home = workshop().join("bindgen");
    let (own, installed) = (PathBuf::from("wasm-bindgen"), home.join("bin/wasm-bindgen"));
    if fits(&own) {
        return Ok(own);
    }
    if !fits(&installed) {
        // It runs for seconds, so optimising it would cost far more than it saves.
        run(cargo()
            .args(["install", "wasm-bindgen-cli", "--debug", "--bin", "wasm-bindgen"])
            .args(["--version", version, "--root"])
            .arg(home))?;
    }
    Ok(installed)
}

/// The browser named by `CHROMIUM`, or else the first on the path.
pub(crate) fn chromium() -> Result<PathBuf> {
    if let Some(given) = std::env::var_os("CHROMIUM") {
        return Ok(given.into());
    }
    let path = std::env::var_os("PATH").unwrap_or_default();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let found = std::env::split_paths(&path)
        .flat_map(|folder| names.map(|name| folder.join(name)))
        .find(|program| program.is_file());
    Ok(found.ok_or(
        "Chromium is missing. Install it (on Debian: `apt install chromium`), or set CHROMIUM to \
         the path of a Chromium or Chrome program",
    )?)
}
