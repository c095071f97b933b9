//! Generates the C# package's `Runtime/Generated`. It is committed, so that the package can be used from
//! a checkout, and this test keeps it current.

mod callbacks;
mod definitions;
mod handles;
mod methods;
mod native;
mod syntax;
mod values;

use super::source;
use crate::api::Api;
use crate::shell::Result;
use std::fs;

const REFRESH: &str = "BLESS=1 cargo test -p xtask csharp";

fn files(api: &Api) -> Result<[(&'static str, String); 5]> {
    Ok([
        ("Native", native::write(api)),
        ("Values", values::write(api)?),
        ("Definitions", definitions::write(api)?),
        ("Callbacks", callbacks::write(api)),
        ("Handles", handles::write(api)?),
    ])
}

/// A whole file, indented by its braces, which stand alone on their lines.
fn file(code: &str) -> String {
    let mut text = format!(
        "// Generated from the C library's source. To refresh it: {REFRESH}\n\n#nullable enable\n\
         using System;\nusing System.Runtime.InteropServices;\n\nnamespace Bolas\n{{\n"
    );
    let mut depth = 1;
    for line in code.trim().lines().map(str::trim) {
        depth -= usize::from(line == "}");
        if !line.is_empty() {
            text += &format!("{}{line}\n", "    ".repeat(depth));
        } else if !text.ends_with("{\n") && !text.ends_with("\n\n") {
            text += "\n";
        }
        depth += usize::from(line == "{");
    }
    text + "}\n"
}

#[test]
fn the_committed_csharp_is_current() {
    for (name, code) in files(&Api::load().unwrap()).unwrap() {
        let (path, generated) = (source(&format!("Runtime/Generated/{name}.cs")), file(&code));
        if std::env::var_os("BLESS").is_some() {
            fs::write(&path, &generated).unwrap();
        }
        let committed = fs::read_to_string(&path).unwrap();
        assert!(
            committed.lines().eq(generated.lines()),
            "{name}.cs is out of date: run `{REFRESH}`"
        );
    }
}

#[test]
fn the_package_has_the_librarys_version() {
    let version = format!("\"version\": {:?}", env!("CARGO_PKG_VERSION"));
    assert!(fs::read_to_string(source("package.json")).unwrap().contains(&version));
}
