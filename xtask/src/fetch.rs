//! Installs programs from Debian and from conda-forge, through the mirrors that the system names.

use crate::shell::{Result, ask, run, target_folder};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Installs those of the Debian packages that are missing.
pub(crate) fn debian(packages: &[&str]) -> Result {
    let is_missing = |package: &&&str| {
        let status = ask(Command::new("dpkg-query").args(["-W", "-f=${Status}", package]));
        !status.is_some_and(|status| status.contains("ok installed"))
    };
    let missing: Vec<&str> = packages.iter().filter(is_missing).copied().collect();
    if missing.is_empty() {
        return Ok(());
    }
    ask(Command::new("apt-get").arg("--version"))
        .ok_or(format!("this needs Debian, and its packages {}", missing.join(" ")))?;
    let is_root = ask(Command::new("id").arg("-u")).as_deref() == Some("0");
    let apt = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
        command
    };
    run(apt().arg("update"))?;
    run(apt().args(["install", "-y", "--no-install-recommends"]).args(missing))
}

pub(crate) fn has_conda() -> bool {
    ask(Command::new("micromamba").arg("--version")).is_some()
}

/// Makes an environment in `prefix` that holds the packages, each given as `name=version`.
pub(crate) fn conda(prefix: &Path, packages: &[String]) -> Result {
    let create = ["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"];
    run(Command::new("micromamba").args(create).arg(prefix).args(packages))
}

/// Where a fetched tool is kept.
pub(crate) fn home(tool: &str) -> PathBuf {
    target_folder().join("tools").join(tool)
}

/// The program on the path if `suits` accepts it, or else the one at `inside` conda-forge's package.
pub(crate) fn program(
    name: &str,
    (package, inside): (&str, &str),
    suits: impl Fn(&Path) -> bool,
) -> Result<PathBuf> {
    let places = [name.into(), home(name).join(inside)];
    let found = || places.iter().find(|place| suits(place)).cloned();
    if let Some(program) = found() {
        return Ok(program);
    }
    if !has_conda() {
        let advice = "Install it, or install micromamba, and this task will fetch it";
        return Err(format!("{package} is missing. {advice} from conda-forge").into());
    }
    conda(&home(name), &[package.into()])?;
    Ok(found().ok_or(format!("{package} was fetched, but does not run"))?)
}
