//! Finds a Rust toolchain that can build for another target.

use crate::fetch;
use crate::shell::{Result, ask, cargo, root, run, target_folder};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The version that is fetched where rustup cannot add a target.
const FETCHED_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

/// How to build for this machine, which is the default, or for another.
#[derive(Default)]
pub(crate) struct Toolchain {
    pub(crate) target: Option<String>,
    /// A linker for the target, in place of the one in Cargo's own settings.
    pub(crate) linker: Option<String>,
    /// The prefix of a toolchain that compiles the target's standard library from source.
    from_source: Option<PathBuf>,
}

impl Toolchain {
    /// Uses the installed Rust if it has the target or rustup can add it, and otherwise conda-forge's.
    pub(crate) fn for_target(target: &str) -> Result<Self> {
        let own = Path::new("rustc");
        ask(Command::new(own).args(["--print", "cfg", "--target", target])).ok_or(format!(
            "`{target}` is not a Rust target. `rustc --print target-list` names them"
        ))?;
        let prefix = fetch::home("rust");
        let is_fetched = prefix.join("lib/rustlib/src").is_dir();
        let add = || run(Command::new("rustup").args(["target", "add", target])).is_ok();
        let mut toolchain = Self { target: Some(target.into()), ..Self::default() };
        if has_target(own, target) || !is_fetched && add() && has_target(own, target) {
            return Ok(toolchain);
        }
        if !is_fetched {
            if !fetch::has_conda() {
                return Err(missing_target(target).into());
            }
            fetch::conda(&prefix, &["rust", "rust-src"].map(|it| format!("{it}={FETCHED_RUST}")))?;
        }
        if target.ends_with("windows-gnu") {
            compile_startup_objects(&prefix, target)?;
        }
        toolchain.from_source = Some(prefix);
        Ok(toolchain)
    }

    /// Other targets have a folder of their own, so that two compilers never rebuild each other's work.
    fn target_folder(&self) -> PathBuf {
        if self.target.is_some() { target_folder().join("cross") } else { target_folder() }
    }

    /// Where [`Self::cargo`] leaves what it builds.
    pub(crate) fn built(&self) -> PathBuf {
        self.target_folder().join(self.target.as_deref().unwrap_or_default()).join("release")
    }

    /// A release build, by a Cargo command such as `build`.
    pub(crate) fn cargo(&self, verb: &str) -> Command {
        let mut command = cargo();
        if let Some(prefix) = &self.from_source {
            command = Command::new(prefix.join("bin/cargo"));
            use_fetched_compiler(&mut command, &prefix.join("bin/rustc"));
            command.current_dir(root()).env("RUSTC_BOOTSTRAP", "1");
            command.arg("-Zbuild-std=std,panic_unwind");
        }
        command.args([verb, "--release", "--target-dir"]).arg(self.target_folder());
        if let Some(target) = &self.target {
            command.args(["--target", target]);
            command.envs(self.linker.iter().map(|linker| (linker_variable(target), linker)));
        }
        command
    }
}

pub(crate) fn has_target(rustc: &Path, target: &str) -> bool {
    let libraries = ask(Command::new(rustc).args(["--print", "target-libdir", "--target", target]));
    libraries.is_some_and(|folder| Path::new(&folder).is_dir())
}

pub(crate) fn missing_target(target: &str) -> String {
    format!(
        "Rust's {target} target is missing. Add it with `rustup target add {target}`, or install \
         micromamba, and this command will fetch a toolchain from conda-forge"
    )
}

/// conda's compiler looks for conda's linker, which is on the path only in an active environment.
pub(crate) fn use_fetched_compiler(cargo: &mut Command, rustc: &Path) {
    let host = ask(Command::new(rustc).args(["--print", "host-tuple"])).unwrap_or_default();
    cargo.env("RUSTC", rustc).env(linker_variable(&host), "cc");
}

fn linker_variable(target: &str) -> String {
    format!("CARGO_TARGET_{}_LINKER", target.to_uppercase().replace('-', "_"))
}

/// Every MinGW program links these two objects, which Cargo does not build with the standard library.
fn compile_startup_objects(prefix: &Path, target: &str) -> Result {
    let folder = prefix.join("lib/rustlib").join(target).join("lib");
    fs::create_dir_all(&folder)?;
    for name in ["rsbegin", "rsend"] {
        let object = folder.join(format!("{name}.o"));
        if !object.exists() {
            run(Command::new(prefix.join("bin/rustc"))
                .env("RUSTC_BOOTSTRAP", "1")
                .args(["--target", target, "--emit=obj", "--cap-lints=allow", "-o"])
                .arg(object)
                .arg(prefix.join(format!("lib/rustlib/src/rust/library/rtstartup/{name}.rs"))))?;
        }
    }
    Ok(())
}
