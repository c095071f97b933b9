//! The C library: installing it, and testing what was installed.

pub(crate) mod abi;
mod calls;
mod install;
#[cfg(test)]
mod setters;
pub(crate) mod syntax;
mod test;

pub(crate) use install::{copy, install, install_with};
pub(crate) use test::{
    configure_cross, copy_tests, expect, expect_golden_hashes, test, write_snippets,
};

use crate::shell::root;
use std::path::PathBuf;

fn source(path: &str) -> PathBuf {
    root().join("crates/bolas-ffi").join(path)
}
