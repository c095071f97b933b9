//! Builds, lints, tests and times the Godot add-on.

use crate::c::copy;
use crate::fetch;
use crate::shell::{Result, ask, cargo, in_scratch, output, root, run, target_folder};
use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const GDTOOLKIT: &str = "gdtoolkit==4.5.0";
/// Each physics engine's dimension, and its name in a project's settings.
const ENGINES: [(&str, &str); 3] =
    [("2", "DEFAULT"), ("3", "GodotPhysics3D"), ("3", "Jolt Physics")];
/// What Godot prints when something is left at its exit, or when the extension fails.
const ALARMS: [&str; 5] = ["leaked", "still in use", "panic", "SCRIPT ERROR", "handle_crash"];

fn package() -> PathBuf {
    root().join("crates/bolas-godot")
}

fn workshop() -> PathBuf {
    target_folder().join("godot")
}

fn copy_contents(from: &Path, to: &Path) -> Result {
    fs::read_dir(from)?.try_for_each(|entry| copy(&entry?.path(), to))
}

fn own_cargo(task: &str) -> Command {
    let mut command = cargo();
    command.current_dir(package()).args([task, "--locked", "--release", "--target-dir"]);
    command.arg(workshop().join("build"));
    command
}

/// Makes `addons/bolas`, and beside it the demo project, which holds a copy.
pub(crate) fn build() -> Result {
    run(&mut own_cargo("build"))?;
    let (addon, demo) = (workshop().join("addons/bolas"), workshop().join("demo"));
    copy_contents(&package().join("addon"), &addon)?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        copy(&root().join(licence), &addon)?;
    }
    let library = workshop().join(format!("build/release/{DLL_PREFIX}bolas_godot{DLL_SUFFIX}"));
    copy(&library, &addon.join(format!("bin/{OS}-{ARCH}")))?;
    copy(&package().join("demo"), &workshop())?;
    copy(&addon, &demo.join("addons"))?;
    println!("Copy {} into your project's `addons` folder.", addon.display());
    println!("The demo project is {}.", demo.display());
    Ok(())
}

pub(crate) fn lint() -> Result {
    let home = fetch::home("gdtoolkit");
    if ask(Command::new(home.join("bin/gdlint")).arg("--version")).is_none() {
        run(Command::new("python3").args(["-m", "venv"]).arg(&home))?;
        run(Command::new(home.join("bin/pip")).args([
            "install",
            "--quiet",
            GDTOOLKIT,
            "setuptools<81",
        ]))?;
    }
    let scripts = [package(), root().join("crates/bolas-live/hosted/fly.gd")];
    run(Command::new(home.join("bin/gdformat")).arg("--check").args(&scripts))?;
    run(Command::new(home.join("bin/gdlint")).args(&scripts))?;
    run(cargo().current_dir(package()).args(["fmt", "--check"]))
}

/// A new project that holds the built add-on and the tests.
struct Project {
    godot: String,
    folder: PathBuf,
}

impl Project {
    fn new(folder: PathBuf, files: Option<&Path>) -> Result<Self> {
        fetch::debian(&["xvfb", "xauth", "libgl1", "libgl1-mesa-dri"])?;
        let godot =
            output(Command::new(root().join(".ci/godot")).arg(workshop()))?.trim().to_owned();
        copy(&workshop().join("addons"), &folder)?;
        copy(&package().join("tests"), &folder)?;
        match files {
            Some(files) => copy_contents(files, &folder)?,
            None => fs::write(folder.join("project.godot"), "config_version=5\n")?,
        }
        let project = Self { godot, folder };
        // The editor finds the add-on, as it does when a user opens the project.
        project.run(project.command(true).args(["--editor", "--quit-after", "30"]))?;
        Ok(project)
    }

    fn command(&self, has_window: bool) -> Command {
        // A test that waits for a signal which never comes would otherwise never end.
        let mut command = Command::new("timeout");
        command.arg("900");
        if has_window {
            command.args(["xvfb-run", "--auto-servernum", &self.godot]);
            command.args(["--rendering-method", "gl_compatibility", "--audio-driver", "Dummy"]);
        } else {
            command.args([&self.godot, "--headless"]);
        }
        // Godot's own settings and caches stay in the scratch folder.
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            command.env(variable, self.folder.join(".home"));
        }
        command.arg("--path").arg(&self.folder);
        command
    }

    fn run(&self, command: &mut Command) -> Result {
        let outcome = command.output()?;
        let [said, complaints] =
            [&outcome.stdout, &outcome.stderr].map(|text| String::from_utf8_lossy(text));
        print!("{said}");
        if outcome.status.success() && !ALARMS.iter().any(|alarm| complaints.contains(alarm)) {
            return Ok(());
        }
        Err(format!("Godot failed ({}):\n{complaints}", outcome.status).into())
    }

    /// Runs the tests in some files of the `tests` folder.
    fn play(&self, (dimension, engine): (&str, &str), has_window: bool, suites: &[&str]) -> Result {
        println!("\n{dimension}D, {engine}: {}", suites.join(", "));
        // An untyped declaration is an error, so loading a script checks its types.
        let settings = format!(
            "[physics]\n3d/physics_engine=\"{engine}\"\n[debug]\ngdscript/warnings/untyped_declaration=2\n"
        );
        fs::write(self.folder.join("override.cfg"), settings)?;
        let mut command = self.command(has_window);
        command.env("BOLAS_DIMENSION", dimension);
        command.env("BOLAS_PLAIN_ROPES", workshop().join("build/release/examples/plain-ropes"));
        self.run(
            command.args(["--fixed-fps", "60", "--script", "tests/main.gd", "--"]).args(suites),
        )
    }
}

pub(crate) fn test() -> Result {
    lint()?;
    build()?;
    run(own_cargo("clippy").args(["--all-targets", "--", "-D", "warnings"]))?;
    run(own_cargo("doc").arg("--no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    in_scratch("godot", |scratch| {
        let empty = Project::new(scratch.join("empty"), None)?;
        for engine in ENGINES {
            empty.play(engine, false, &["guides", "ropes", "lifecycle"])?;
            empty.play(engine, true, &["pictures"])?;
        }
        ENGINES[1..].iter().try_for_each(|&engine| empty.play(engine, false, &["characters"]))?;

        let demo = Project::new(scratch.join("demo"), Some(&package().join("demo")))?;
        demo.play(ENGINES[0], true, &["demos"])?;
        for name in ["slingshot.png", "bridge.png", "cape.png"] {
            copy(&demo.folder.join(name), &workshop())?;
        }
        println!("Pictures of the demos are in {}.", workshop().display());
        Ok(())
    })
}

pub(crate) fn bench() -> Result {
    build()?;
    run(own_cargo("build").args(["--example", "plain-ropes"]))?;
    in_scratch("godot", |scratch| {
        let project = Project::new(scratch.join("empty"), None)?;
        ENGINES[1..].iter().try_for_each(|&engine| project.play(engine, false, &["bench"]))?;
        project.play(ENGINES[2], true, &["bench:ropes"])
    })
}
