//! The tasks.

use crate::shell::{Result, cargo, root, run, script, workshop};
use crate::tools::{self, TARGET};
use std::fs;
use std::process::Command;

/// Builds the npm package in `crates/bolas-wasm`, ready for `npm pack`.
fn package() -> Result {
    tools::node_modules()?;
    let bindgen = tools::wasm_bindgen()?;
    let (built, package) = (workshop().join("build"), root().join("crates/bolas-wasm"));
    run(tools::wasm_cargo()?
        .args(["build", "--package", "bolas-wasm", "--profile", "wasm", "--target", TARGET])
        .arg("--target-dir")
        .arg(&built)
        // This replaces the user's flags, which are meant for their own processor.
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128"))?;
    run(Command::new(bindgen)
        .arg(built.join(TARGET).join("wasm/bolas_wasm.wasm"))
        .args(["--target", "web", "--out-name", "glue", "--omit-default-module-path"])
        .args(["--remove-name-section", "--remove-producers-section", "--out-dir"])
        .arg(package.join("js")))?;

    let dist = package.join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    run(&mut script("build:package"))?;
    fs::rename(package.join("js/glue_bg.wasm"), dist.join("bolas.wasm"))?;
    fs::remove_file(package.join("js/glue_bg.wasm.d.ts"))?;
    fs::copy(package.join("js/glue.js"), dist.join("glue.js"))?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(root().join(licence), package.join(licence))?;
    }
    Ok(())
}

pub(crate) fn build() -> Result {
    package()?;
    run(&mut script("build:site"))
}

pub(crate) fn playground(server_options: &[&str]) -> Result {
    build()?;
    run(script("serve").args(server_options))
}

pub(crate) fn test() -> Result {
    let chromium = tools::chromium()?;
    build()?;
    run(&mut script("lint"))?;
    run(&mut script("check"))?;
    run(script("test").env("CHROMIUM", chromium))
}

pub(crate) fn bench() -> Result {
    package()?;
    let built = workshop().join("native");
    run(cargo()
        .args(["build", "--release", "--package", "bolas-wasm", "--example", "native_ropes"])
        .arg("--target-dir")
        .arg(&built))?;
    run(&mut script("check"))?;
    run(script("bench").arg(built.join("release/examples/native_ropes")))
}
