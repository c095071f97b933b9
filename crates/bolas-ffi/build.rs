//! Gives the shared library a name of its own. Without one, programs record the path that they
//! were linked against, and cannot be moved.

fn main() {
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("VENDOR") == "apple" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libbolas.dylib");
    } else if target("FAMILY") == "unix" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libbolas.so");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
