//! Compiles Jolt and the shim as one unit, which lets the compiler inline across Jolt's files.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The folders of Jolt that soft bodies and capsules need.
const FOLDERS: &[&str] = &[
    "Core",
    "Geometry",
    "Math",
    "ObjectStream",
    "Physics",
    "Physics/Body",
    "Physics/Collision",
    "Physics/Collision/BroadPhase",
    "Physics/Collision/Shape",
    "Physics/Constraints",
    "Physics/SoftBody",
];

/// Jolt's own flags for AVX2. With `-fwhole-program`, GCC optimises only what the shim reaches.
const FLAGS: &str = "-mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -mfma -mfpmath=sse \
    -fno-rtti -fno-exceptions -fwhole-program";

fn jolt_source() -> PathBuf {
    let cargo = env::var("CARGO").expect("Cargo runs this script");
    let output = Command::new(cargo).args(["metadata", "--format-version=1"]).output();
    let output = output.expect("Cargo starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata = String::from_utf8_lossy(&output.stdout);
    let mut strings = metadata.split('"');
    let manifest =
        strings.find(|text| text.contains("oxijolt-sys-") && text.ends_with("Cargo.toml"));
    Path::new(manifest.expect("oxijolt-sys is fetched")).with_file_name("vendor/JoltPhysics")
}

fn main() {
    println!("cargo::rerun-if-changed=src/shim.cpp");
    let source = jolt_source();
    let mut files: Vec<PathBuf> = FOLDERS
        .iter()
        .flat_map(|folder| fs::read_dir(source.join("Jolt").join(folder)).expect("Jolt has it"))
        .map(|entry| entry.expect("the folder is readable").path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "cpp"))
        .collect();
    files.sort();
    files.push(fs::canonicalize("src/shim.cpp").expect("the shim is there"));
    let includes = files.iter().map(|file| format!("#include \"{}\"\n", file.display()));
    let unit = Path::new(&env::var("OUT_DIR").expect("Cargo sets it")).join("unit.cpp");
    fs::write(&unit, includes.collect::<String>()).expect("the build folder is writable");

    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").opt_level(3).debug(false).warnings(false);
    build.define("NDEBUG", None).flags(FLAGS.split_whitespace());
    build.include(source).file(unit).compile("jolt_shim");
}
