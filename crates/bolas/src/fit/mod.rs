//! The fit module.
