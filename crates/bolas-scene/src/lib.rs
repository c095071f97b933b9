//! Scene files for bolas.
