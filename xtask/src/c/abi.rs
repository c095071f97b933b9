//! Compares the installed ABI with `abi.txt`, which may only ever grow.

use super::source;
use super::syntax::{defines, type_name, typedef};
use crate::api::{Api, Declaration, Enum, Struct};
use crate::shell::{Result, output, root, run};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

const PREAMBLE: &str = "\
// What programs built against a release rely on. Layouts are in bytes, with 64-bit pointers.
// `BLESS=1 cargo xtask test-c` records additions, and refuses any other change.
";

pub(super) fn check(api: &Api, prefix: &Path, scratch: &Path) -> Result {
    check_symbols(api, prefix)?;
    if size_of::<usize>() != 8 {
        eprintln!("abi.txt is for 64-bit pointers, so it is not checked here");
        return Ok(());
    }
    let current = describe(api, prefix, scratch)?;
    let frozen = fs::read_to_string(source("abi.txt"))?.replace('\r', "");
    let frozen = frozen.trim_start_matches(PREAMBLE);
    let breaks = breaks(frozen, &current);
    if !breaks.is_empty() {
        return Err(
            format!("these changes would break built programs:\n{}", breaks.join("\n")).into()
        );
    }
    if frozen != current {
        if std::env::var_os("BLESS").is_none() {
            return Err("the ABI has grown: record it with `BLESS=1 cargo xtask test-c`".into());
        }
        fs::write(source("abi.txt"), format!("{PREAMBLE}{current}"))?;
    }
    Ok(())
}

/// Checks that the shared library exports exactly the described functions, and that C++ wraps each.
fn check_symbols(api: &Api, prefix: &Path) -> Result {
    let library = prefix.join("lib/libbolas.so");
    let symbols = output(Command::new("nm").args(["--dynamic", "--defined-only"]).arg(library))?;
    let exported: BTreeSet<_> =
        symbols.lines().filter_map(|line| line.rsplit(' ').next()).collect();
    let declared: BTreeSet<_> = api.functions.iter().map(|function| &*function.name).collect();
    if let Some(name) = exported.symmetric_difference(&declared).next() {
        return Err(format!("only one of the source and libbolas.so has `{name}`").into());
    }
    let files = fs::read_dir(prefix.join("include/bolas"))?;
    let wrapper: String =
        files.map(|file| fs::read_to_string(file?.path())).collect::<std::io::Result<_>>()?;
    let mut wrapped: BTreeSet<_> =
        wrapper.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    wrapped.insert("bolas_version");
    match declared.difference(&wrapped).next() {
        Some(name) => Err(format!("the C++ headers do not wrap `{name}`").into()),
        None => Ok(()),
    }
}

/// Lists the ABI in sorted lines. The layouts come from compiling the installed header.
pub(crate) fn describe(api: &Api, prefix: &Path, scratch: &Path) -> Result<String> {
    fs::write(scratch.join("layouts.c"), measuring_program(&unmeasured(api)))?;
    let mut compile = Command::new("cc");
    compile.args(["layouts.c", "-o", "layouts", "-I"]).arg(prefix.join("include"));
    run(compile.current_dir(scratch))?;

    let layouts = output(&mut Command::new(scratch.join("layouts")))?;
    let mut lines: BTreeSet<String> = layouts.lines().map(Into::into).collect();
    lines.extend(defines(api));
    let has_no_members = |it: &&_| !matches!(it, Declaration::Struct(_) | Declaration::Enum(_));
    lines.extend(api.types.iter().filter(has_no_members).map(typedef));
    for Enum { name, values, .. } in api.enums() {
        lines.extend(values.iter().map(|it| format!("enum {name} {} = {}", it.name, it.value)));
    }
    lines.extend(api.functions.iter().map(|function| {
        let kinds: Vec<_> = function.parameters.iter().map(|it| type_name(&it.ty)).collect();
        format!(
            "function {}({}) -> {}",
            function.name,
            kinds.join(", "),
            type_name(&function.returns)
        )
    }));
    Ok(lines.into_iter().map(|line| line + "\n").collect())
}

/// The lines about structs, with 0 for every size and offset.
fn unmeasured(api: &Api) -> String {
    let mut lines = String::new();
    for Struct { name, members, .. } in api.structs() {
        let growth = if api.may_grow(name) { "growing" } else { "fixed" };
        lines += &format!("struct {name} {growth} 0\n");
        for field in members.iter().filter(|member| !member.is_padding()) {
            lines += &format!("struct {name} at 0: {} {}\n", type_name(&field.ty), field.name);
        }
    }
    lines
}

/// A C program that prints a list's lines about structs, with its own compiler's sizes and offsets.
fn measuring_program(list: &str) -> String {
    let print = |line: &str| {
        let (text, number) = match line.split(' ').collect::<Vec<_>>()[..] {
            ["struct", name, growth, _] => {
                (format!("{name} {growth} %zu"), format!("sizeof({name})"))
            }
            ["struct", name, "at", _, .., field] => (
                format!("{name} at %03zu:{}", line.split_once(':')?.1),
                format!("offsetof({name}, {field})"),
            ),
            _ => return None,
        };
        Some(format!("printf(\"struct {text}\\n\", {number});\n"))
    };
    let prints: String = list.lines().filter_map(print).collect();
    format!("#include <bolas.h>\n#include <stdio.h>\nint main(void) {{\n{prints}}}\n")
}

/// Checks that today's header keeps each release's layouts on another target. `compile_and_run`
/// builds `layouts.c` in `scratch` with a folder of headers, and returns what it prints.
pub(crate) fn check_releases(
    api: &Api,
    include: &Path,
    scratch: &Path,
    compile_and_run: impl Fn(&Path) -> Result<String>,
) -> Result {
    let measure = |list: &str, include: &Path| {
        fs::write(scratch.join("layouts.c"), measuring_program(list))?;
        compile_and_run(include)
    };
    let current = measure(&unmeasured(api), include)?;
    let releases = fs::read_to_string(root().join(".ci/releases/list"))?;
    let releases = releases.lines().filter(|line| !line.starts_with('#'));
    for (version, commit) in releases.filter_map(|line| line.split_once(' ')) {
        let released = |file: &str| {
            let object = format!("{commit}:crates/bolas-ffi/{file}");
            output(Command::new("git").args(["show", &object]).current_dir(root()))
        };
        let include = scratch.join(version);
        fs::create_dir(&include)?;
        fs::write(include.join("bolas.h"), released("include/bolas.h")?)?;
        let breaks = breaks(&measure(&released("abi.txt")?, &include)?, &current).join("\n");
        if !breaks.is_empty() {
            let advice = "A `reserved` member before a new field keeps it out of old padding";
            return Err(
                format!("these would break programs of {version}:\n{breaks}\n{advice}").into()
            );
        }
    }
    Ok(())
}

/// A struct's name, whether it may grow, and its size, from the line that gives them.
fn size_line(line: &str) -> Option<(&str, (bool, usize))> {
    match line.split(' ').collect::<Vec<_>>()[..] {
        ["struct", name, growth, size] => Some((name, (growth == "growing", size.parse().ok()?))),
        _ => None,
    }
}

/// The lines that were lost, and the new fields that lie inside an old struct.
fn breaks(frozen: &str, current: &str) -> Vec<String> {
    let [old, new] = [frozen, current].map(|text| text.lines().collect::<BTreeSet<_>>());
    let [old_sizes, new_sizes] = [frozen, current]
        .map(|text| text.lines().filter_map(size_line).collect::<BTreeMap<_, _>>());
    let has_grown = |line: &str| {
        size_line(line).is_some_and(|(name, (may_grow, size))| {
            may_grow && new_sizes.get(name).is_some_and(|&new| new > (true, size))
        })
    };
    // An old program leaves arbitrary bytes in a struct's padding, so a new field must not lie in it.
    let is_inside_old_struct = |line: &str| {
        let (name, rest) = line.strip_prefix("struct ")?.split_once(" at ")?;
        Some(rest.split_once(':')?.0.parse::<usize>().ok()? < old_sizes.get(name)?.1)
    };
    let lost = old.difference(&new).filter(|line| !has_grown(line));
    let inside = new.difference(&old).filter(|line| is_inside_old_struct(line) == Some(true));
    lost.map(|line| format!("- {line}")).chain(inside.map(|line| format!("+ {line}"))).collect()
}

#[cfg(test)]
mod tests {
    use super::breaks;

    const FROZEN: &str = "function f(float) -> void\nstruct Def at 000: bool a\n\
                          struct Def growing 8\nstruct Vec fixed 12\n";

    #[test]
    fn additions_at_the_end_break_nothing() {
        let grown = FROZEN.replace("growing 8", "growing 16\nstruct Def at 008: double b");
        assert_eq!(breaks(FROZEN, &(grown + "function g() -> void\n")), [""; 0]);
    }

    #[test]
    fn any_other_change_is_a_break() {
        for (old, new, expected) in [
            ("f(float)", "f(double)", "- function f(float) -> void"),
            ("fixed 12", "fixed 16", "- struct Vec fixed 12"),
            ("growing 8", "growing 4", "- struct Def growing 8"),
            ("bool a", "bool a\nstruct Def at 001: bool b", "+ struct Def at 001: bool b"),
        ] {
            assert_eq!(breaks(FROZEN, &FROZEN.replace(old, new)), [expected]);
        }
    }
}
