//! The predict module.
