//! The WebAssembly of `bolas/flight`: that of `lib.rs`, without ropes, cloth and snapshots.

#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]
#![allow(dead_code, reason = "some helpers serve only the modules that are left out")]

mod aim;
mod bridge;
mod engine;
mod fields;
mod fit;
mod flight;
mod input;
mod obstacles;
mod options;
mod output;
mod predict;
mod space;
