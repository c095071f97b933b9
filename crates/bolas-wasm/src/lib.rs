//! The WebAssembly inside the npm package `bolas`.
//!
//! It turns options objects into the library's definitions, and results into plain objects. What
//! it exports is private to the package: the public API, with its types, is in `js/`.

#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

mod aim;
mod bodies;
mod bound_mesh;
mod bridge;
mod characters;
mod cloth;
mod engine;
mod fields;
mod fit;
mod flight;
mod input;
mod obstacles;
mod options;
mod output;
mod particles;
mod predict;
mod queries;
mod ropes;
mod space;
mod world;
