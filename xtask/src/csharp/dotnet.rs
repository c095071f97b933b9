//! The .NET SDK. Its compiler is called directly, since a project file would need NuGet.

use crate::fetch;
use crate::shell::{Result, ask, output};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const SDK: &str = "dotnet-sdk=8.0.408";
/// The libraries that Unity, Mono and .NET all have.
const STANDARD: &str = "../packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll";

/// Lets a program that was compiled for .NET Standard run on any later .NET.
const RUNTIME_CONFIG: &str = r#"{ "runtimeOptions": {
    "framework": { "name": "Microsoft.NETCore.App", "version": "6.0.0" },
    "rollForward": "Major"
} }"#;

pub(super) struct Dotnet {
    program: PathBuf,
    compiler: PathBuf,
    standard: PathBuf,
}

impl Dotnet {
    pub(super) fn find() -> Result<Self> {
        let suits = |program: &Path| Self::at(program).is_some();
        let program = fetch::program("dotnet", (SDK, "lib/dotnet/dotnet"), suits)?;
        Ok(Self::at(&program).ok_or("the .NET SDK has stopped working")?)
    }

    fn at(program: &Path) -> Option<Self> {
        let sdks = ask(Command::new(program).arg("--list-sdks"))?;
        let (version, folder) = sdks.lines().last()?.trim_end_matches(']').split_once(" [")?;
        let compiler = Path::new(folder).join(version).join("Roslyn/bincore/csc.dll");
        let standard = Path::new(folder).join(STANDARD);
        standard.exists().then(|| Self { program: program.into(), compiler, standard })
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        for setting in ["CLI_TELEMETRY_OPTOUT", "NOLOGO", "SYSTEM_GLOBALIZATION_INVARIANT"] {
            command.env(format!("DOTNET_{setting}"), "1");
        }
        command
    }

    /// Compiles `name` in `folder`, in Unity's version of the language and with warnings as errors.
    pub(super) fn compile(&self, folder: &Path, name: &str, arguments: &[&str]) -> Result {
        let kind = if name.ends_with(".exe") { "exe" } else { "library" };
        output(
            self.command()
                .current_dir(folder)
                .arg(&self.compiler)
                .args(["-nologo", "-noconfig", "-nostdlib", "-langversion:9", "-unsafe"])
                .args(["-optimize", "-warn:9999", "-warnaserror"])
                .args([format!("-target:{kind}"), format!("-out:{name}")])
                .arg(format!("-reference:{}", self.standard.display()))
                .args(arguments),
        )?;
        Ok(fs::write(folder.join(name).with_extension("runtimeconfig.json"), RUNTIME_CONFIG)?)
    }
}
