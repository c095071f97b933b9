//! Builds C# programs outside the checkout, and runs them under .NET and Mono.

use super::dotnet::Dotnet;
use super::{PACKAGE, install, source};
use crate::api::Api;
use crate::c::{self, copy, expect, expect_golden_hashes};
use crate::fetch;
use crate::shell::{Result, output, run};
use std::fs;
use std::path::Path;
use std::process::Command;

/// The assembly cannot be called `Bolas`, which on Windows is the native library's file name.
const ASSEMBLY: &str = "Bolas.Runtime.dll";

/// What the tests use of Mono's own libraries.
const MONO_LIBRARIES: [&str; 4] =
    ["mscorlib.dll", "System.Numerics.dll", "System.Core.dll", "Facades/netstandard.dll"];

pub(crate) fn lint(scratch: &Path) -> Result {
    let dotnet = Dotnet::find()?;
    let check_format = ["format", "whitespace", "--folder", "--verify-no-changes"];
    run(dotnet.command().args(check_format).current_dir(source("")))?;
    install(scratch)?;
    compile(&dotnet, scratch)
}

/// Compiles the package that is installed in `scratch`, with its tests and the manual's program.
fn compile(dotnet: &Dotnet, scratch: &Path) -> Result {
    copy(&source("Tests~"), scratch)?;
    c::write_snippets("csharp.md", &scratch.join("manual"))?;
    let [runtime, samples] =
        ["Runtime", "Samples~"].map(|folder| format!("-recurse:{PACKAGE}/{folder}/*.cs"));
    let reference = format!("-reference:{ASSEMBLY}");
    // Comments must be well formed, but a member whose name says everything has none (1591).
    dotnet.compile(scratch, ASSEMBLY, &[&runtime, "-doc:Bolas.Runtime.xml", "-nowarn:1591"])?;
    dotnet.compile(scratch, "tests.exe", &[&reference, "Tests~/*.cs"])?;
    dotnet.compile(scratch, "manual.exe", &[&reference, "manual/*.cs"])?;
    dotnet.compile(scratch, "godot.dll", &[&runtime, "Tests~/Godot/*.cs", "-define:GODOT"])?;
    let unity = ["Tests~/Unity/*.cs", "Tests~/Check.cs", "-define:UNITY_5_3_OR_NEWER"];
    dotnet.compile(scratch, "unity.exe", &[&[&*runtime, &samples][..], &unity].concat())
}

pub(crate) fn test(scratch: &Path) -> Result {
    fetch::debian(&["mono-devel"])?;
    let dotnet = Dotnet::find()?;
    c::install(scratch, None)?;
    compile(&dotnet, scratch)?;
    // As in a game, the native library lies beside the assemblies.
    copy(&scratch.join("lib/libbolas.so"), scratch)?;

    let abi = scratch.join("abi.txt");
    fs::write(&abi, c::abi::describe(&Api::load()?, scratch, scratch)?)?;
    let dotnet = || dotnet.command();
    let runtimes: [(&str, &dyn Fn() -> Command); 2] =
        [(".NET", &dotnet), ("Mono", &|| Command::new("mono"))];
    for (name, runtime) in runtimes {
        let program = |file: &str| {
            let mut command = runtime();
            command.arg(scratch.join(file));
            command
        };
        run_tests(name, || program("tests.exe"))?;
        run(program("tests.exe").arg("layouts").arg(&abi))?;
        run(&mut program("unity.exe"))?;
        expect(&mut program("manual.exe"), "21 points, sagging to 3.0")?;
    }
    test_ahead_of_time(scratch)
}

fn run_tests(runtime: &str, program: impl Fn() -> Command) -> Result {
    run(program().arg("test"))?;
    ["1", "3"].into_iter().try_for_each(|threads| {
        let who = format!("C# under {runtime} with {threads} threads");
        expect_golden_hashes(&who, program().args(["hashes", threads]))
    })
}

/// Runs the tests with Mono's just-in-time compiler forbidden, as it is on iOS and consoles.
fn test_ahead_of_time(scratch: &Path) -> Result {
    let folder = scratch.join("ahead-of-time");
    let installed = MONO_LIBRARIES.map(|name| Path::new("/usr/lib/mono/4.5").join(name));
    let own = [ASSEMBLY, "tests.exe"].map(|name| scratch.join(name));
    installed.iter().chain(&own).try_for_each(|assembly| copy(assembly, &folder))?;
    let mono = |option: &str| {
        let mut command = Command::new("mono");
        command.current_dir(&folder).env("MONO_PATH", &folder).arg(option);
        command
    };
    for assembly in Vec::from_iter(fs::read_dir(&folder)?) {
        output(mono("--aot=full").arg(assembly?.path()))?;
    }
    copy(&scratch.join("libbolas.so"), &folder)?;
    run_tests("Mono, compiled ahead of time,", || {
        let mut command = mono("--full-aot");
        command.arg("tests.exe");
        command
    })
}
