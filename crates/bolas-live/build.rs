//! Builds the bridge to the system's Box2D 2.4, whose interface is C++.

fn main() {
    println!("cargo::rerun-if-changed=src/box2d_2.cpp");
    cc::Build::new().cpp(true).file("src/box2d_2.cpp").compile("box2d_2_bridge");
    // The full name, because Box2D 3's static library is called box2d too.
    println!("cargo::rustc-link-lib=dylib:+verbatim=libbox2d.so.2");
}
