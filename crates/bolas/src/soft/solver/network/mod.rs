//! The network solver, for branches, loops, rag dolls, stiff ropes, attached bodies and ropes that
//! touch each other. `step.rs` lists its stages.
//!
//! A whole island is one sparse system, solved directly in `f64`, so a heavy load on a light
//! junction stretches nothing. Lengths and contacts are very stiff springs here; `f64` has the
//! digits for that, where the `f32` chain solver must work with impulses.

mod bending;
mod bones;
mod contacts;
mod flows;
mod integrate;
mod jacobian;
mod links;
mod load;
mod newton;
mod ordering;
mod rods;
mod sliders;
mod state;
mod step;
mod store;
mod substep;
mod system;
mod workspace;
mod wraps;

pub(crate) use workspace::Network;
