//! The Rust snippets of the README and the manual, as documentation tests.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/snippets.rs"));
