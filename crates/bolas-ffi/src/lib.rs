//! The C ABI. `include/bolas.h` is generated from this crate, comments included.
//!
//! # Safety
//!
//! Every function has the same contract: a pointer is null or points to what its type and its count
//! say, and a handle has not been destroyed. Everything else is checked.
//!
//! # Growing
//!
//! `abi.txt` lists what programs rely on. Functions and enum values may be added. A definition or a
//! record may gain fields, at or past its old size, so that they never lie in old padding. Where
//! a 32-bit target has such padding, a `reserved` member comes first.

// The contract above is stated once, and is all that any unsafe operation here rests on.
#![allow(clippy::missing_safety_doc, unsafe_op_in_unsafe_fn)]

pub mod abi;
pub mod flight;
pub mod world;
