//! The obstacles module.
