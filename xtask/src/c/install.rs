//! `install-c`: the libraries, the headers, and the files by which CMake and pkg-config find them.

use super::source;
use crate::shell::{Result, ask, output, root, run};
use crate::toolchain::Toolchain;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const PACKAGE_FILES: [(&str, &str); 3] = [
    ("lib/pkgconfig", "bolas.pc"),
    ("lib/cmake/bolas", "bolas-config.cmake"),
    ("lib/cmake/bolas", "bolas-config-version.cmake"),
];

const BOTH_KINDS: &str = "staticlib,cdylib";

/// `target` is a Rust target to build for in place of this machine.
pub(crate) fn install(prefix: &Path, target: Option<&str>) -> Result {
    if prefix.as_os_str().is_empty() {
        return Err("PREFIX must name a folder".into());
    }
    // This comes before the slow build, so that an unwritable prefix fails at once.
    create_folder(&prefix.join("lib"))?;
    install_with(prefix, &target.map_or(Ok(Toolchain::default()), Toolchain::for_target)?)
}

pub(crate) fn install_with(prefix: &Path, toolchain: &Toolchain) -> Result {
    let (built, target) = (toolchain.built(), toolchain.target.as_deref());
    let [static_name, shared_name] = library_names(target)?;
    // A phone's shared library needs its SDK's linker. The static one needs only Rust.
    let is_phone = target.is_some_and(|it| it.contains("-ios") || it.contains("-android"));
    let system_libraries = build(toolchain, if is_phone { "staticlib" } else { BOTH_KINDS })?;
    let has_shared = !is_phone || try_shared(toolchain)?;

    // Windows keeps a shared library with the programs, and links through an import library.
    let shared_folder = if shared_name.ends_with(".dll") { "bin" } else { "lib" };
    let import_name = [format!("{shared_name}.lib"), format!("lib{shared_name}.a")]
        .into_iter()
        .find(|name| built.join(name).exists());
    copy(&built.join(&static_name), &prefix.join("lib"))?;
    if has_shared {
        copy(&built.join(&shared_name), &prefix.join(shared_folder))?;
    }
    if let Some(name) = &import_name {
        copy(&built.join(name), &prefix.join("lib"))?;
    }
    copy(&source("include"), prefix)?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        copy(&root().join(licence), &prefix.join("share/doc/bolas"))?;
    }

    let values = [
        ("@VERSION@", env!("CARGO_PKG_VERSION").to_owned()),
        ("@SYSTEM_LIBRARIES@", system_libraries),
        ("@STATIC@", format!("lib/{static_name}")),
        ("@SHARED@", format!("{shared_folder}/{shared_name}")),
        ("@IMPORT@", format!("lib/{}", import_name.unwrap_or(shared_name))),
    ];
    for (folder, name) in PACKAGE_FILES {
        let template = fs::read_to_string(source(&format!("package/{name}.in")))?;
        let text = values.iter().fold(template, |text, (key, value)| text.replace(key, value));
        fs::write(create_folder(&prefix.join(folder))?.join(name), text)?;
    }
    crate::lua::install(prefix)?;
    crate::csharp::install(prefix)?;
    eprintln!("installed bolas in {}", prefix.display());
    Ok(())
}

/// What the static and the shared library are called on the target.
fn library_names(target: Option<&str>) -> Result<[String; 2]> {
    let names = ask(Command::new("rustc")
        .args(["--print=file-names", "--crate-name=bolas", "--crate-type=staticlib,cdylib", "-"])
        .args(target.map(|target| format!("--target={target}")))
        .current_dir(root())
        .stdin(Stdio::null()));
    let names = names.unwrap_or_default();
    let is_static = |name: &&str| name.ends_with(".a") || name.ends_with(".lib");
    match (names.lines().find(is_static), names.lines().find(|name| !is_static(name))) {
        (Some(archive), Some(shared)) => Ok([archive.into(), shared.into()]),
        _ => Err("rustc cannot build both a static and a shared library for this target. \
                  `rustc --print target-list` names the targets that it knows"
            .into()),
    }
}

fn compile(toolchain: &Toolchain, kinds: &str) -> Command {
    let mut command = toolchain.cargo("rustc");
    command.args(["--package", "bolas-ffi", "--lib", "--crate-type", kinds]);
    command
}

/// Whether the shared library could be built. The wrong linker complains at length, so that is saved.
fn try_shared(toolchain: &Toolchain) -> Result<bool> {
    let Err(problem) = output(&mut compile(toolchain, BOTH_KINDS)) else { return Ok(true) };
    let log = toolchain.built().join("bolas-shared.log");
    fs::write(&log, problem.to_string())?;
    eprintln!("no shared library, which needs this target's linker: see {}", log.display());
    Ok(false)
}

/// Builds these kinds of library, and returns the system libraries that the static one needs.
fn build(toolchain: &Toolchain, kinds: &str) -> Result<String> {
    let list = create_folder(&toolchain.built())?.join("bolas-system-libraries.txt");
    run(compile(toolchain, kinds)
        .args(["--", "--print"])
        .arg(format!("native-static-libs={}", list.display())))?;
    let list = fs::read_to_string(&list).map_err(|error| about(&list, error))?;
    // MSVC's `/defaultlib` is dropped: it looks like a path, and a game chooses its own C runtime.
    let libraries = list.split_whitespace().filter(|word| !word.starts_with('/'));
    Ok(libraries.collect::<Vec<_>>().join(" "))
}

fn about(path: &Path, error: std::io::Error) -> String {
    format!("{}: {error}", path.display())
}

fn create_folder(folder: &Path) -> Result<PathBuf> {
    fs::create_dir_all(folder).map_err(|error| about(folder, error))?;
    Ok(folder.into())
}

/// Copies a file or a folder into `folder`, under its own name.
pub(crate) fn copy(from: &Path, folder: &Path) -> Result {
    let to = create_folder(folder)?.join(from.file_name().ok_or("nothing to copy")?);
    if from.is_dir() {
        return fs::read_dir(from)?.try_for_each(|entry| copy(&entry?.path(), &to));
    }
    // Writing over a library in place would crash the programs that have it loaded.
    _ = fs::remove_file(&to);
    fs::copy(from, &to).map_err(|error| format!("{} to {}", from.display(), about(&to, error)))?;
    Ok(())
}
