//! Makes a documentation test of each Rust snippet, named by its page and line.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// These need an engine, so their own crates test them.
const TESTED_ELSEWHERE: [&str; 2] = ["bevy", "rapier"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../README.md");
    println!("cargo::rerun-if-changed=../../docs");
    let mut tests = tests_of("readme", &fs::read_to_string("../../README.md")?);
    for entry in fs::read_dir("../../docs")? {
        let path = entry?.path();
        if let Some(page) = page_name(&path).filter(|page| !TESTED_ELSEWHERE.contains(page)) {
            tests += &tests_of(&page.replace('-', "_"), &fs::read_to_string(&path)?);
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("snippets.rs"), tests)
}

fn page_name(path: &Path) -> Option<&str> {
    path.file_name()?.to_str()?.strip_suffix(".md")
}

fn tests_of(page: &str, text: &str) -> String {
    let mut tests = String::new();
    let mut lines = text.lines().zip(1..);
    while let Some((fence, number)) = lines.find(|(line, _)| line.starts_with("```rust")) {
        let code = lines.by_ref().map(|(line, _)| line).take_while(|line| *line != "```");
        let code = code.collect::<Vec<_>>().join("\n");
        // Added here, so that a page can use `?` and show nothing but the game's own code.
        let is_whole = code.contains("fn main(") || code.contains("Ok::<");
        let ending = if is_whole { "" } else { "Ok::<(), bolas::Error>(())" };
        let block = format!("{fence}\n{code}\n{ending}\n```");
        tests += &format!("#[doc = {block:?}]\nmod {page}_line_{number} {{}}\n");
    }
    tests
}
