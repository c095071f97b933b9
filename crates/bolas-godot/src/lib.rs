//! Godot 4 nodes for aim guides, ropes, cloth and bone chains.
//!
//! This crate converts between Godot and `bolas`, and holds no physics. The doc comments of its
//! classes become the class reference in Godot's editor.

mod convert;
mod guide;
mod level;
mod link;
mod problem;
mod rig;
mod rope;
mod surface;

use godot::prelude::*;

struct Bolas;

// SAFETY: this is the library's only entry point, and it changes none of the bindings' defaults.
#[gdextension(entry_symbol = bolas_godot_init)]
unsafe impl ExtensionLibrary for Bolas {}
