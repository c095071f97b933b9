//! The phones, whose libraries can be built here but not linked or run.

use crate::api::Api;
use crate::shell::{Result, output};
use crate::{c, fetch};
use std::fs;
use std::path::Path;

pub(super) const MOBILE: [(&str, &str); 2] =
    [("ios", "aarch64-apple-ios"), ("android", "aarch64-linux-android")];

/// Installs the library, and checks that it holds every function and that CMake finds it.
pub(super) fn build(target: &str, scratch: &Path) -> Result {
    fetch::debian(&["cmake", "make"])?;
    let (api, prefix) = (Api::load()?, scratch.join("prefix"));
    c::install(&prefix, Some(target))?;

    // An archive starts with an index of the symbols that it defines, as strings that end in 0.
    let archive = fs::read(prefix.join("lib/libbolas.a"))?;
    let index = String::from_utf8_lossy(first_member(&archive).ok_or("it is not an archive")?);
    if let Some(lost) = api.functions.iter().find(|it| !index.contains(&format!("{}\0", it.name))) {
        return Err(format!("the library for {target} lacks `{}`", lost.name).into());
    }
    c::copy_tests(&api, scratch)?;
    output(c::configure_cross(&prefix, scratch).arg("-DONLY_FIND=ON"))?;
    eprintln!("the static library for {target} has all {} functions", api.functions.len());
    Ok(())
}

/// After the 8 bytes that name the format, a member has a header of 60 with its size at 48.
fn first_member(archive: &[u8]) -> Option<&[u8]> {
    let member = archive.strip_prefix(b"!<arch>\n")?;
    let size: usize = str::from_utf8(member.get(48..58)?).ok()?.trim().parse().ok()?;
    member.get(60..60 + size)
}
