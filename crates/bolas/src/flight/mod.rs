//! The flight module.
