//! `Rope2D` and `Rope3D`. All ropes of one physics space share a world, which steps them together.

mod edits;
mod ends;
mod member;
mod node;
mod picture;
mod settings;
mod space;
