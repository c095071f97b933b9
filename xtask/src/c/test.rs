//! `test-c`: builds and runs programs outside the checkout, against an installed prefix.

use super::{abi, calls, copy, install, source};
use crate::api::Api;
use crate::shell::{Result, ask, cargo, in_scratch, output, root, run};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const STRICT_C: [&str; 5] = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror"];

pub(crate) fn test() -> Result {
    find_tools()?;
    run(cargo().args(["test", "--package", "bolas-ffi", "--package", "xtask"]))?;
    in_scratch("c", test_in)
}

fn find_tools() -> Result {
    let mut probes =
        ["cc", "c++", "nm", "cmake", "pkg-config"].map(|tool| (tool, "--version")).to_vec();
    probes.push(("pkg-config", "box2d"));
    match probes.iter().find(|(tool, question)| ask(Command::new(tool).arg(question)).is_none()) {
        Some((tool, question)) => Err(format!(
            "`{tool} {question}` failed. On Debian: apt install g++ cmake pkg-config libbox2d-dev"
        )
        .into()),
        None => Ok(()),
    }
}

fn test_in(scratch: &Path) -> Result {
    // The prefix is moved after installing, to catch any file that holds its absolute path.
    let prefix = scratch.join("prefix");
    install(&scratch.join("first-place"), None)?;
    fs::rename(scratch.join("first-place"), &prefix)?;
    for folder in ["tests/cpp", "examples"] {
        copy(&source(folder), scratch)?;
    }
    write_snippets("c.md", &scratch.join("manual"))?;

    let api = Api::load()?;
    abi::check(&api, &prefix, scratch)?;
    copy_tests(&api, scratch)?;
    test_c(&prefix, scratch)?;
    test_cpp(&prefix, scratch)?;
    crate::lua::test(&prefix, scratch)
}

/// Saves each block of code in a page of the manual, under the name in its first line's comment.
pub(crate) fn write_snippets(name: &str, folder: &Path) -> Result {
    fs::create_dir(folder)?;
    let page = fs::read_to_string(root().join("docs").join(name))?;
    for block in page.split("```").skip(1).step_by(2).filter(|block| !block.starts_with("sh")) {
        let (_language, code) = block.split_once('\n').unwrap_or_default();
        let comment = code.lines().next().and_then(|line| line.split_once(' '));
        match comment {
            Some(("//" | "#", name)) => fs::write(folder.join(name), code)?,
            _ => return Err(format!("{name}: this code does not name its file:\n{code}").into()),
        }
    }
    Ok(())
}

fn pkg_config(prefix: &Path, options: &[&str]) -> Result<Vec<String>> {
    let mut command = Command::new("pkg-config");
    command.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig")).args(options).arg("bolas");
    Ok(output(&mut command)?.split_whitespace().map(Into::into).collect())
}

/// Copies the C tests, with the calls that are generated for them.
pub(crate) fn copy_tests(api: &Api, scratch: &Path) -> Result {
    for folder in ["tests/c", "tests/cross"] {
        copy(&source(folder), scratch)?;
    }
    let fixture = fs::read_to_string(scratch.join("c/every_function.c"))?;
    Ok(fs::write(scratch.join("c/calls.inc"), calls::every_call(api, &fixture))?)
}

/// Configures the copied tests for another target. It finds the package as the manual says to.
pub(crate) fn configure_cross(prefix: &Path, scratch: &Path) -> Command {
    let mut command = Command::new("cmake");
    command.current_dir(scratch).args(["-S", "cross", "-B", "build"]);
    command.arg(format!("-Dbolas_DIR={}", prefix.join("lib/cmake/bolas").display()));
    command
}

/// Runs a program that should print the golden hashes.
pub(crate) fn expect_golden_hashes(who: &str, program: &mut Command) -> Result {
    let golden = fs::read_to_string(root().join("crates/bolas/tests/golden/hashes.txt"))?;
    let hashes = output(program)?;
    if !hashes.lines().eq(golden.lines()) {
        return Err(format!("{who} gave\n{hashes}and not\n{golden}").into());
    }
    eprintln!("{who} gives all {} golden hashes", golden.lines().count());
    Ok(())
}

fn test_c(prefix: &Path, scratch: &Path) -> Result {
    let folder = scratch.join("c");
    let files: Vec<PathBuf> = fs::read_dir(&folder)?.flatten().map(|file| file.path()).collect();
    let files = files.iter().filter(|file| file.extension().is_some_and(|kind| kind == "c"));
    let flags = pkg_config(prefix, &["--cflags", "--libs"])?;
    let cc = || {
        let mut command = Command::new("cc");
        command.current_dir(&folder).args(STRICT_C);
        command
    };
    run(cc()
        .args(["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-o", "tests"])
        .args(files.filter_map(|file| file.file_name()))
        .args(&flags)
        .arg("-lm"))?;
    let program = |name: &str| {
        let mut command = Command::new(folder.join(name));
        command.env("LD_LIBRARY_PATH", prefix.join("lib"));
        command
    };
    run(&mut program("tests"))?;

    for threads in ["1", "3"] {
        expect_golden_hashes(&format!("C with {threads} threads"), program("tests").arg(threads))?;
    }

    run(cc()
        .args(["../manual/main.c", "../manual/tiles.c", "../manual/tail.c", "-lm", "-o", "manual"])
        .args(&flags))?;
    expect(&mut program("manual"), "21 points, sagging to 3.0")?;
    let flags = pkg_config(prefix, &["--cflags", "--libs", "--static"])?;
    let flags = flags.iter().map(|flag| if flag == "-lbolas" { "-l:libbolas.a" } else { flag });
    run(cc().args(["../manual/main.c", "-o", "manual-static"]).args(flags))?;
    expect(&mut Command::new(folder.join("manual-static")), "21 points, sagging to 3.0")
}

fn test_cpp(prefix: &Path, scratch: &Path) -> Result {
    let cmake = || {
        let mut command = Command::new("cmake");
        command.current_dir(scratch);
        command
    };
    let jobs = std::thread::available_parallelism().map_or(1, usize::from).to_string();
    output(
        cmake()
            .args(["-S", "cpp", "-B", "build"])
            .arg(format!("-DCMAKE_PREFIX_PATH={}", prefix.display())),
    )?;
    run(cmake().args(["--build", "build", "--parallel", &jobs]))?;

    let program = |name: &str| Command::new(scratch.join("build/bin").join(name));
    for name in ["wrapper_static", "wrapper_shared", "aim_guide", "crate", "cocos"] {
        run(&mut program(name))?;
    }
    expect(&mut program("game"), "it is at x = 20.00")?;

    // It runs in the scratch folder, so that a core dump is deleted along with it.
    let aborted = program("wrapper_shared").arg("box2e").current_dir(scratch).output()?;
    let said = String::from_utf8_lossy(&aborted.stderr);
    if aborted.status.code().is_some() || !said.starts_with("bolas: `") || !said.contains("box2e") {
        return Err(format!("without exceptions, value() did not abort and say why: {said}").into());
    }
    Ok(())
}

pub(crate) fn expect(program: &mut Command, words: &str) -> Result {
    let said = output(program)?;
    print!("{said}");
    if said.contains(words) { Ok(()) } else { Err(format!("it should say \"{words}\"").into()) }
}
