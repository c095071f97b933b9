//! The targets that run here under QEMU or Wine.

use crate::api::Api;
use crate::c::{self, abi, copy, expect_golden_hashes};
use crate::fetch;
use crate::shell::{Result, output, run};
use crate::toolchain::Toolchain;
use std::fs;
use std::path::Path;
use std::process::Command;

pub(super) struct Machine {
    pub(super) name: &'static str,
    target: &'static str,
    /// The prefix of its C compiler's name.
    gnu_name: &'static str,
    emulator: &'static str,
    packages: &'static [&'static str],
}

pub(super) const EMULATED: [Machine; 3] = [
    Machine {
        name: "arm64",
        target: "aarch64-unknown-linux-gnu",
        gnu_name: "aarch64-linux-gnu",
        emulator: "qemu-aarch64",
        packages: &["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross", "qemu-user"],
    },
    Machine {
        name: "windows",
        target: "x86_64-pc-windows-gnu",
        gnu_name: "x86_64-w64-mingw32",
        emulator: "wine",
        packages: &["gcc-mingw-w64-x86-64-win32", "wine", "wine64", "luajit"],
    },
    Machine {
        name: "arm32",
        target: "armv7-unknown-linux-gnueabihf",
        gnu_name: "arm-linux-gnueabihf",
        emulator: "qemu-arm",
        packages: &["gcc-arm-linux-gnueabihf", "libc6-dev-armhf-cross", "qemu-user"],
    },
];

/// The package whose program prints the golden hashes, and saves and opens snapshots.
const REPLAYER: &str = "bolas-targets";

impl Machine {
    pub(super) fn test(&self, scratch: &Path) -> Result {
        fetch::debian(&[self.packages, &["cmake", "make"]].concat())?;
        let mut toolchain = Toolchain::for_target(self.target)?;
        toolchain.linker = Some(self.compiler());
        let prefix = scratch.join("prefix");
        c::install_with(&prefix, &toolchain)?;
        c::copy_tests(&Api::load()?, scratch)?;
        if self.is_windows() {
            self.prepare_windows(&prefix, scratch)?;
        }
        let outcome = self
            .check_layouts(&prefix, scratch)
            .and_then(|()| self.test_rust(&toolchain, scratch))
            .and_then(|()| self.test_c(&prefix, scratch));
        if self.is_windows() {
            // Wine's server outlives its programs, and writes to its folder as it leaves.
            run(self.with_wine(Command::new("wineserver"), scratch).arg("--wait"))?;
        }
        outcome
    }

    fn is_windows(&self) -> bool {
        self.emulator == "wine"
    }

    fn compiler(&self) -> String {
        format!("{}-gcc", self.gnu_name)
    }

    fn with_wine(&self, mut command: Command, scratch: &Path) -> Command {
        command.env("WINEPREFIX", scratch.join("wine")).env("WINEDEBUG", "-all");
        // Otherwise Wine offers to download its .NET and its browser.
        command.env("WINEDLLOVERRIDES", "mscoree=;mshtml=");
        command
    }

    fn file_name(&self, program: &str) -> String {
        format!("{program}{}", if self.is_windows() { ".exe" } else { "" })
    }

    /// Runs one of the target's programs in `scratch`.
    fn program(&self, name: &str, scratch: &Path) -> Command {
        let mut command = Command::new(self.emulator);
        command.current_dir(scratch);
        if self.is_windows() {
            command = self.with_wine(command, scratch);
        } else {
            command.arg("-L").arg(Path::new("/usr").join(self.gnu_name));
        }
        command.arg(scratch.join(self.file_name(name)));
        command
    }

    fn prepare_windows(&self, prefix: &Path, scratch: &Path) -> Result {
        copy(&prefix.join("bin/bolas.dll"), scratch)?;
        run(Command::new(self.compiler())
            .args(["-shared", "cross/bcryptprimitives.c", "-o", "bcryptprimitives.dll"])
            .current_dir(scratch))?;
        run(Command::new("luajit")
            .arg(scratch.join("cross/finds_the_dll.lua"))
            .arg(prefix.join(crate::lua::MODULE))
            .current_dir(prefix))
    }

    /// Compares the layouts of each release's header with today's, as this target lays them out.
    fn check_layouts(&self, prefix: &Path, scratch: &Path) -> Result {
        abi::check_releases(&Api::load()?, &prefix.join("include"), scratch, |include| {
            let mut compile = Command::new(self.compiler());
            compile.args(["-std=c99", "layouts.c", "-o", "layouts", "-I"]).arg(include);
            run(compile.current_dir(scratch))?;
            output(&mut self.program("layouts", scratch))
        })?;
        eprintln!("on {}, no released struct has changed", self.name);
        Ok(())
    }

    fn test_rust(&self, toolchain: &Toolchain, scratch: &Path) -> Result {
        let host = Toolchain::default();
        for toolchain in [&host, toolchain] {
            run(toolchain.cargo("build").args(["--package", REPLAYER]))?;
        }
        copy(&toolchain.built().join(self.file_name(REPLAYER)), scratch)?;
        let there = || self.program(REPLAYER, scratch);
        for threads in ["1", "3"] {
            let who = format!("Rust on {} with {threads} threads", self.name);
            expect_golden_hashes(&who, there().args(["hashes", threads]))?;
        }

        let here = |arguments: &[&str]| {
            run(Command::new(host.built().join(REPLAYER)).args(arguments).current_dir(scratch))
        };
        here(&["save", "here"])?;
        here(&["resume", "here", "resumed-here"])?;
        run(there().args(["save", "there"]))?;
        run(there().args(["resume", "here", "resumed-there"]))?;
        let scripts = ["flat", "solid", "dressed"];
        for (stage, script) in scripts.into_iter().flat_map(|it| [("", it), ("resumed-", it)]) {
            let [here, there] =
                ["here", "there"].map(|place| format!("{stage}{place}-{script}.snapshot"));
            if fs::read(scratch.join(&here))? != fs::read(scratch.join(&there))? {
                return Err(format!("on {}, {there} differs from {here}", self.name).into());
            }
        }
        eprintln!("{} opens this machine's snapshots, and goes on to the same bytes", self.name);
        Ok(())
    }

    /// Builds the C tests through the installed CMake package, with each kind of library.
    fn test_c(&self, prefix: &Path, scratch: &Path) -> Result {
        let system = if self.is_windows() { "Windows" } else { "Linux" };
        output(
            c::configure_cross(prefix, scratch)
                .arg(format!("-DCMAKE_SYSTEM_NAME={system}"))
                .arg(format!("-DCMAKE_C_COMPILER={}", self.compiler())),
        )?;
        output(Command::new("cmake").args(["--build", "build"]).current_dir(scratch))?;
        run(&mut self.program("tests_shared", scratch))?;
        for (kind, threads) in [("static", "1"), ("shared", "3")] {
            let mut program = self.program(&format!("tests_{kind}"), scratch);
            let who = format!("C on {} with the {kind} library", self.name);
            expect_golden_hashes(&who, program.arg(threads))?;
        }
        Ok(())
    }
}
