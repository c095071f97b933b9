//! The C library: installing it, and testing what was installed.

mod install;

pub(crate) use install::{copy, install};

use crate::shell::root;
use std::path::PathBuf;

fn source(path: &str) -> PathBuf {
    root().join("crates/bolas-ffi").join(path)
}
