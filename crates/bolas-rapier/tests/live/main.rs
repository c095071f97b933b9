//! The adapter against real Rapier, with the same tests in both dimensions.

#![allow(clippy::duplicate_mod, reason = "Rapier's two crates share their names but no trait")]

#[cfg(feature = "dim2")]
mod dim2;
#[cfg(feature = "dim3")]
mod dim3;
