//! The aim module.
