//! The tasks for the npm package and the playground.

use crate::shell::{Result, cargo, root, run, script, workshop};
use crate::size;
use crate::tools::{self, TARGET};
use std::fs;
use std::process::Command;

/// The kernels use SIMD explicitly, so vectorising other loops would only add to the download. So
/// would unrolling loops of unknown length, and inlining the largest `#[inline]` functions. A
/// threshold of 270 makes stiff ropes 15% slower.
const FLAGS: [&str; 6] = [
    "-Ctarget-feature=+simd128",
    "-Cno-vectorize-loops",
    "-Cllvm-args=-unroll-runtime=false",
    "-Cllvm-args=-inlinehint-threshold=300",
    // Loop strength reduction gives each pointer a counter of its own, which only adds code here.
    "-Cllvm-args=-disable-lsr",
    // These names include generic arguments, which `size.rs` reads.
    "-Csymbol-mangling-version=v0",
];

/// Builds the npm package in `crates/bolas-wasm`, ready for `npm pack`.
fn package() -> Result {
    tools::node_modules()?;
    let bindgen = tools::wasm_bindgen()?;
    let (built, package) = (workshop().join("build"), root().join("crates/bolas-wasm"));
    // This replaces the user's flags, which are meant for their own processor.
    let flags = format!("{}\x1f{}", FLAGS.join("\x1f"), size::version_flag());
    let build = || -> Result<Command> {
        let mut cargo = tools::wasm_cargo()?;
        cargo.args(["build", "--package", "bolas-wasm", "--profile", "wasm", "--target", TARGET]);
        cargo.arg("--target-dir").arg(&built).env("CARGO_ENCODED_RUSTFLAGS", &flags);
        Ok(cargo)
    };
    let mut whole = build()?;
    size::wrap(&mut whole, &workshop().join("size"))?;
    run(whole.args(["--lib", "--config", "profile.wasm.package.bolas.opt-level=2"]))?;
    run(build()?.args(["--example=flight_only", "--features=bolas/small-download"]))?;

    let (sources, dist) = (package.join("js"), package.join("dist"));
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    // Both are compiled from the same TypeScript, each against its own glue.
    for (module, project, folder) in [
        ("examples/flight_only.wasm", "tsconfig.flight.json", dist.join("flight")),
        ("bolas_wasm.wasm", "tsconfig.json", dist),
    ] {
        run(Command::new(&bindgen)
            .arg(built.join(TARGET).join("wasm").join(module))
            .args(["--target", "web", "--out-name", "glue", "--omit-default-module-path"])
            .args(["--remove-producers-section", "--out-dir"])
            .arg(&sources))?;
        run(script("build:package").arg(package.join(project)))?;
        // Editors read the comments from the declarations, so the scripts need none.
        let bare = ["--removeComments", "--declaration", "false"];
        run(script("build:package").arg(package.join(project)).args(bare))?;
        run(script("shrink").args([sources.join("glue_bg.wasm"), folder.join("bolas.wasm")]))?;
        fs::remove_file(sources.join("glue_bg.wasm"))?;
        fs::remove_file(sources.join("glue_bg.wasm.d.ts"))?;
        run(script("minify").args([sources.join("glue.js"), folder.join("glue.js")]))?;
    }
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
