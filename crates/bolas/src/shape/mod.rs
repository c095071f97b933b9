//! The shape module.
