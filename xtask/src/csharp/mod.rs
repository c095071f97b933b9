//! The C# package: generating it, installing it, and testing what was installed.

mod dotnet;
#[cfg(test)]
mod generate;
mod test;

pub(crate) use test::{lint, test};

use crate::c::copy;
use crate::shell::{Result, root};
use std::path::{Path, PathBuf};

const PACKAGE: &str = "share/bolas/csharp";

fn source(path: &str) -> PathBuf {
    root().join("csharp").join(path)
}

pub(crate) fn install(prefix: &Path) -> Result {
    let parts = ["package.json", "Runtime", "Samples~"].map(source);
    let licences = ["LICENSE-MIT", "LICENSE-APACHE"].map(|name| root().join(name));
    parts.iter().chain(&licences).try_for_each(|part| copy(part, &prefix.join(PACKAGE)))
}
