//! Running programs, and the places that they work in.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

pub(crate) fn target_folder() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// Where the WebAssembly build and the tools installed for it are kept.
pub(crate) fn workshop() -> PathBuf {
    target_folder().join("web")
}

/// Does some work in a new folder outside the checkout, which is kept only if the work fails.
pub(crate) fn in_scratch(name: &str, work: impl FnOnce(&Path) -> Result) -> Result {
    let scratch = std::env::temp_dir().join(format!("bolas-test-{name}-{}", std::process::id()));
    std::fs::create_dir(&scratch)?;
    work(&scratch)
        .map_err(|problem| format!("{problem}\nThe files are kept in {}", scratch.display()))?;
    Ok(std::fs::remove_dir_all(scratch)?)
}

/// Runs a command in view of the user.
pub(crate) fn run(command: &mut Command) -> Result {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().map_err(|error| format!("could not start `{line}`: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{line}` failed ({status})").into()) }
}

/// What a command prints. If it fails, the error holds all that it said.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output =
        command.output().map_err(|error| format!("could not start `{program}`: {error}"))?;
    let [said, complaint] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    if !output.status.success() {
        return Err(format!("`{program}` failed ({}):\n{said}{complaint}", output.status).into());
    }
    Ok(said.into())
}

/// What a command prints, if it exists and succeeds.
pub(crate) fn ask(command: &mut Command) -> Option<String> {
    let output = command.stderr(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub(crate) fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root());
    command
}

/// npm, in the folder that holds every JavaScript tool.
pub(crate) fn npm() -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.current_dir(root().join("playground"));
    command
}

/// One of the scripts of `playground/package.json`.
pub(crate) fn script(name: &str) -> Command {
    let mut command = npm();
    command.args(["run", "--silent", name, "--"]);
    command
}
