//! [`bolas`] in a Rapier world: nothing is typed twice, and there is no second world to keep.
//!
//! The modules `dim2` and `dim3` have the same contents, and each has a feature of its name.
//!
//! | To | Use |
//! |---|---|
//! | Draw where a body will go, or aim it | `Preview` |
//! | Hang bodies from ropes, and drape ropes and cloth on colliders | `Coupling` |
//! | Give the colliders or the settings to any other call of `bolas` | `Colliders`, `engine` |

#![forbid(unsafe_code)]
#![allow(clippy::duplicate_mod, reason = "Rapier's two crates share their names but no trait")]

#[cfg(feature = "dim2")]
pub mod dim2;
#[cfg(feature = "dim3")]
pub mod dim3;

#[cfg(all(doctest, feature = "dim2", feature = "dim3"))]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
mod manual {}
